#include "c64/hardware/pixel_runs.hpp"

#include "c64/hardware/view.hpp"

namespace demoscope::c64 {
namespace {

// Pixels from `x_of_cycle` of a store to the first that it changes, on the 6569.
constexpr int kModeRiseDelay = 4;
constexpr int kModeFallDelay = 6;
constexpr int kBothModesFallDelay = 5;
constexpr int kMulticolourDelay = 4;
constexpr int kGroupingDelay = 7;
constexpr int kScrollDelay = 8;
constexpr int kPriorityDelay = 6;
constexpr int kSpriteWidthDelay = 6;
constexpr int kSpriteMulticolourDelay = 7;

}  // namespace

PixelRuns::PixelRuns(const Scanline& line) : line_(line) {
  if (line.change_count == 0) return;
  VicRegisters registers = line.registers;
  for (const auto [cycle, index, value] : line.changed()) {
    const unsigned flipped = std::exchange(registers[index], value) ^ value;
    const int x = x_of_cycle(cycle);
    switch (index) {
      case vic::kControlY: {
        const unsigned falling = flipped & ~value & vic::kModeBits;
        add(x + kModeRiseDelay, index, flipped & value & vic::kModeBits);
        add(x + (falling == vic::kModeBits ? kBothModesFallDelay : kModeFallDelay), index, falling);
        break;
      }
      case vic::kControlX:
        add(x + kMulticolourDelay, index, flipped & vic::kMulticolour);
        add(x + kGroupingDelay, PixelControls::kGrouping, flipped & vic::kMulticolour);
        add(x + kScrollDelay, index, flipped & vic::kScroll);
        break;
      case vic::kSpriteBehind: add(x + kPriorityDelay, index, flipped); break;
      case vic::kSpriteWide: add(x + kSpriteWidthDelay, index, flipped); break;
      case vic::kSpriteMulticolour: add(x + kSpriteMulticolourDelay, index, flipped); break;
      default:
        if (index >= vic::kBorder) add(x + kColourDelay, index, flipped);
    }
  }
}

void PixelRuns::add(int x, int index, unsigned flipped) {
  if (flipped == 0) return;
  int place = count_++;
  for (; place > 0 && effects_[place - 1].x > x; --place) effects_[place] = effects_[place - 1];
  effects_[place] = {std::int16_t(x), std::uint8_t(index), std::uint8_t(flipped)};
}

unsigned PixelRuns::changing(int index) const {
  unsigned bits = 0;
  for (int place = 0; place < count_; ++place) {
    if (effects_[place].index == index) bits |= effects_[place].flipped;
  }
  return bits;
}

}  // namespace demoscope::c64
