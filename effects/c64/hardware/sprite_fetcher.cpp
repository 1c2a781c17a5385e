#include "c64/hardware/sprite_fetcher.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "c64/hardware/view.hpp"

namespace demoscope::c64 {
namespace {

constexpr std::uint8_t kEndOfShape = 63;
/// The chip's own X, which sprites are compared with, is this far into a cycle as the cycle starts.
constexpr int kCounterDelay = 4;
/// From the store of a sprite's X to the first pixel at which the new one can match.
constexpr int kPositionDelay = 8;

constexpr int counter_x(int cycle) { return x_of_cycle(cycle) + kCounterDelay; }
constexpr std::uint8_t bit_of(int sprite) { return std::uint8_t(1 << sprite); }

void set_bit(std::uint8_t& bits, int sprite, bool on) {
  bits = std::uint8_t(on ? bits | bit_of(sprite) : bits & ~bit_of(sprite));
}
bool has_bit(std::uint8_t bits, int sprite) { return (bits & bit_of(sprite)) != 0; }

/// Where in the view the chip's X has that value. On PAL it never has the last eight, and this is
/// then beyond the line.
int view_x_of(int x, const Timing& timing) {
  constexpr int kViewStart = -8;
  constexpr int kCounterSize = 512;
  constexpr int kRepeatedUpTo = 0x188;  // NTSC's line is longer than the counter.
  const int width = 8 * timing.cycles_per_line;
  const int along = x - kViewStart + (width > kCounterSize && x >= kRepeatedUpTo ? 8 : 0);
  const bool wraps = along >= x_of_cycle(0) + kPositionDelay + width && along + kViewStart < width;
  return wraps ? along - width : along;
}

}  // namespace

SpritePause::SpritePause(const Timing& timing, int sprite)
    : from(counter_x(cycle::of_sprite_fetch(timing, sprite)) - 1), cut(from + 7), to(from + 12) {}

std::uint8_t SpriteFetcher::due(int raster, const VicRegisters& registers) {
  std::uint8_t sprites = 0;
  for (unsigned left = registers[vic::kSpriteEnable]; left != 0; left &= left - 1) {
    const int sprite = std::countr_zero(left);
    if (registers.sprite_y(sprite) == (raster & 0xff)) sprites |= bit_of(sprite);
  }
  return sprites;
}

void SpriteFetcher::run(Cycles cycles, const SpriteContext& chip, Scanline& line) {
  idle_turns(cycles.within({1, cycle::kSpriteAdvance}), chip);
  const unsigned busy = fetching_ | displayed_ | due(chip.raster, chip.registers);
  for (unsigned left = busy; left != 0; left &= left - 1) {
    run_sprite(std::countr_zero(left), cycles, chip, line);
  }
  idle_turns({std::max(cycles.first, chip.timing.sprite_fetches), cycles.end}, chip);
}

void SpriteFetcher::run_sprite(int sprite, Cycles cycles, const SpriteContext& chip,
                               Scanline& line) {
  // The beam is let along in pieces, since what it finds there changes on the way.
  int beam = x_of_cycle(cycles.first - 1) + kPositionDelay;
  const auto move_beam = [&](int to) {
    if (to > beam) show_if_between(sprite, std::exchange(beam, to), to, chip, line);
  };
  const int turn = cycle::of_sprite_fetch(chip.timing, sprite);
  const auto take_turn = [&] {
    move_beam(counter_x(turn));
    fetch(sprite, chip);
  };
  const int first_turn = chip.timing.sprite_fetches;
  const int first_check = first_turn - cycle::kWarning;

  if (turn < first_turn && cycles.has(turn)) take_turn();
  if (cycles.has(cycle::kSpriteAdvance)) advance(sprite);
  for (const int now : {first_check, first_check + 1}) {
    if (cycles.has(now) && !has_bit(fetching_, sprite)) {
      move_beam(counter_x(now));
      start_if_due(sprite, chip);
      set_bit(late_, sprite, now != first_check && has_bit(fetching_, sprite));
    }
    if (cycles.has(now) && now == cycle::kSpriteExpansion) {
      repeating_ ^= std::uint8_t(fetching_ & chip.registers[vic::kSpriteTall] & bit_of(sprite));
    }
  }
  if (cycles.has(first_turn)) {
    move_beam(counter_x(first_turn));
    switch_display(sprite, chip);
  }
  if (turn >= first_turn && cycles.has(turn)) take_turn();
  move_beam(x_of_cycle(cycles.end - 1) + kPositionDelay);
}

void SpriteFetcher::advance(int sprite) {
  if (!has_bit(fetching_, sprite) || has_bit(repeating_, sprite)) return;
  row_starts_[sprite] = offsets_[sprite];
  if (row_starts_[sprite] == kEndOfShape) set_bit(fetching_, sprite, false);
}

void SpriteFetcher::start_if_due(int sprite, const SpriteContext& chip) {
  if (!has_bit(due(chip.raster, chip.registers), sprite)) return;
  set_bit(fetching_, sprite, true);
  set_bit(repeating_, sprite, false);
  row_starts_[sprite] = 0;
}

void SpriteFetcher::switch_display(int sprite, const SpriteContext& chip) {
  offsets_[sprite] = row_starts_[sprite];
  if (!has_bit(fetching_, sprite)) return set_bit(displayed_, sprite, false);
  if (has_bit(due(chip.raster, chip.registers), sprite)) set_bit(displayed_, sprite, true);
}

void SpriteFetcher::fetch(int sprite, const SpriteContext& chip) {
  if (!has_bit(fetching_, sprite)) return;
  const VideoMemory& memory = chip.memory;
  const int pointer =
      *memory.from(memory.bank + chip.registers.screen() + kSpritePointers + sprite);
  SpriteRow& row = rows_[sprite];
  row.shape = std::uint16_t(memory.bank + pointer * kSpriteSize);
  row.offset = offsets_[sprite];
  row.fetch(memory);
  // The first sprite's warning was then a cycle too short, and the CPU still has the bus.
  if (sprite == 0 && has_bit(late_, sprite)) row.bytes[0] = 0xff;
  set_bit(late_, sprite, false);
  offsets_[sprite] = (offsets_[sprite] + row.bytes.size()) % kSpriteSize;
  set_bit(loaded_, sprite, true);
}

/// A sprite that is not being fetched is filled all the same, from whatever is on the bus. That
/// shows if it starts on this line and stands far enough to the right.
void SpriteFetcher::idle_turns(Cycles cycles, const SpriteContext& chip) {
  if (cycles.empty()) return;
  const int first = cycle::of_sprite_turns(chip.timing, cycles.first) - cycle::kWarning;
  const int end = std::min((first + cycles.count() + 1) / 2, kSprites);
  const std::uint8_t idle_byte = *chip.memory.from(chip.memory.idle_address());
  const unsigned turns = ((1U << std::max(end, 0)) - 1) & ~0U << (first + 1) / 2;
  const auto unfetched = std::uint8_t(turns & ~fetching_);
  for (unsigned left = unfetched; left != 0; left &= left - 1) {
    static constexpr SpriteRow kFloating{.bytes = {0xff, 0, 0xff}};
    SpriteRow& row = rows_[std::countr_zero(left)] = kFloating;
    row.bytes[1] = idle_byte;
  }
  loaded_ |= unfetched;
}

void SpriteFetcher::show_if_between(int sprite, int from, int to, const SpriteContext& chip,
                                    Scanline& line) {
  if (!has_bit(displayed_ & loaded_, sprite)) return;
  const int left = view_x_of(chip.registers.sprite_x(sprite), chip.timing);
  if (left < from || left >= to) return;
  const SpritePause pause(chip.timing, sprite);
  const int width = 8 * chip.timing.cycles_per_line;
  if ((left - pause.from + width) % width < pause.to - pause.from) return;

  const int slot = 2 * sprite + (line.shown_rows >> 2 * sprite & 1);
  line.sprites[slot] = rows_[sprite];
  line.sprites[slot].left = std::int16_t(left);
  line.shown_rows |= std::uint16_t(1 << slot);
  set_bit(loaded_, sprite, false);
}

void SpriteFetcher::set_tall(std::uint8_t value, int cycle) {
  if (cycle == cycle::kSpriteCrunch) {
    for (unsigned left = repeating_ & ~value; left != 0; left &= left - 1) {
      // The row's start is being loaded at this very moment, and gets a mixture of both counters.
      const int sprite = std::countr_zero(left);
      const unsigned start = row_starts_[sprite];
      const unsigned next = offsets_[sprite];
      offsets_[sprite] = std::uint8_t((start & next & 0b101010) | ((start | next) & 0b010101));
    }
  }
  repeating_ &= value;
}

void SpriteFetcher::overhear(std::uint8_t value, int cycle, const Timing& timing) {
  const int turn = cycle::of_sprite_turns(timing, cycle) - cycle::kWarning;
  if (turn < 0 || turn >= 2 * kSprites || has_bit(fetching_, turn / 2)) return;
  rows_[turn / 2].bytes[turn % 2 == 0 ? 0 : 2] = value;
}

}  // namespace demoscope::c64
