#include "c64/hardware/sprite_shifter.hpp"

#include <optional>
#include <utility>

#include "c64/hardware/sprite_fetcher.hpp"

namespace demoscope::c64 {
namespace {

constexpr int kWidestSprite = 48;

/// The next pause in a row that starts at `left`.
SpritePause pause_after(int left, const Timing& timing, int sprite) {
  SpritePause pause(timing, sprite);
  if (pause.from <= left) {
    for (int* x : {&pause.from, &pause.cut, &pause.to}) *x += 8 * timing.cycles_per_line;
  }
  return pause;
}

/// Calls `visit(x, number, bits)` for each of the row's pixels in turn.
void shift_row(const Scanline& line, const PixelRuns& runs, const Timing& timing, int slot,
               auto visit) {
  const SpriteRow& row = line.sprites[slot];
  const unsigned mask = 1U << slot / 2;
  const SpritePause pause = pause_after(row.left, timing, slot / 2);
  const std::uint32_t data = row.bytes[0] << 24 | row.bytes[1] << 16 | row.bytes[2] << 8;
  std::uint32_t next_bit = 0x80000000;
  std::uint32_t bits = 0;
  int number = 0;
  bool shifts = true;
  bool pair_starts = true;
  std::optional<bool> was_multicolour;
  const int end = std::min(row.left + 64, pause.cut);
  runs.for_each(row.left, end, [&](int from, int to, const PixelControls& controls) {
    const bool multicolour = controls.has(vic::kSpriteMulticolour, mask);
    if (was_multicolour == !multicolour) pair_starts = false;
    was_multicolour = multicolour;
    for (int x = from; x < to; ++x) {
      if (x < pause.from) {
        if (shifts && (!multicolour || std::exchange(pair_starts, !pair_starts))) {
          bits = multicolour ? next_bit | next_bit >> 1 : next_bit;
          number = ((data & next_bit) != 0 ? 2 : 0) + ((data & bits & ~next_bit) != 0 ? 1 : 0);
        }
        if (shifts) next_bit >>= 1;
        shifts = !shifts || !controls.has(vic::kSpriteWide, mask);
      }
      visit(x, number, bits);
    }
  });
}

/// Each bit twice.
std::uint64_t doubled(std::uint8_t byte) {
  std::uint64_t bits = (byte | byte << 4) & 0x0f0fU;
  bits = (bits | bits << 2) & 0x3333U;
  bits = (bits | bits << 1) & 0x5555U;
  return bits * 3;
}

/// What `shift_row` comes to when nothing disturbs it.
Planes<std::uint64_t> whole_row(const SpriteRow& row, bool multicolour, bool wide) {
  Planes<std::uint64_t> planes;
  int shift = 64;
  for (const std::uint8_t byte : row.bytes) {
    const Planes<std::uint8_t> part = planes_of(byte, multicolour);
    shift -= wide ? 16 : 8;
    planes.high |= (wide ? doubled(part.high) : part.high) << shift;
    if (multicolour) planes.low |= (wide ? doubled(part.low) : part.low) << shift;
  }
  return planes;
}

}  // namespace

SpriteShapes::SpriteShapes(const Scanline& line, const PixelRuns& runs, const Timing& timing) {
  if (line.shown_rows == 0) return;
  const unsigned disturbed =
      runs.changing(vic::kSpriteMulticolour) | runs.changing(vic::kSpriteWide);
  for (unsigned left = line.shown_rows; left != 0; left &= left - 1) {
    const int slot = std::countr_zero(left);
    const SpriteRow& row = line.sprites[slot];
    SpriteShape& shape = shapes_[count_++] = {slot, row.left, {}};
    const unsigned mask = 1U << shape.sprite();
    const bool paused =
        pause_after(row.left, timing, shape.sprite()).from <= row.left + kWidestSprite;
    if ((disturbed & mask) == 0 && !paused) {
      shape.planes = whole_row(row, line.registers.has(vic::kSpriteMulticolour, mask),
                               line.registers.has(vic::kSpriteWide, mask));
      continue;
    }
    shift_row(line, runs, timing, slot, [&](int x, int number, std::uint32_t /*bits*/) {
      shape.planes.high |= std::uint64_t(number / 2) << (63 - (x - row.left));
      shape.planes.low |= std::uint64_t(number % 2) << (63 - (x - row.left));
    });
  }
}

std::uint32_t sprite_bits_at(const Scanline& line, const PixelRuns& runs, const Timing& timing,
                             int slot, int x) {
  std::uint32_t found = 0;
  shift_row(line, runs, timing, slot, [&](int at, int /*number*/, std::uint32_t bits) {
    if (at == x) found = bits;
  });
  return found;
}

SpriteLayer::SpriteLayer(const Scanline& line, const PixelRuns& runs, const Timing& timing)
    : shapes_(line, runs, timing) {
  const std::span<const SpriteShape> shapes = shapes_.all();
  std::optional<Foreground> foreground;
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    const SpriteShape& shape = shapes[index];
    foremost_[index] = shape.solid();
    for (const SpriteShape& other : shapes.first(index)) {
      foremost_[index] &= ~seen_from(other.solid(), shape.left - other.left);
    }
    const bool may_hide = (runs.ever_set(vic::kSpriteBehind) >> shape.sprite() & 1) != 0;
    if (may_hide && !foreground) foreground.emplace(line, runs);
    foreground_[index] = may_hide ? foreground->from(shape.left) : 0;
  }
}

}  // namespace demoscope::c64
