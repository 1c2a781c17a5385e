// A store does not reach every part of the pixel pipeline at once. This cuts a line into runs of
// pixels over which all that the pipeline sees of the registers stands still.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "c64/hardware/scanline.hpp"

namespace demoscope::c64 {

/// The registers as one pixel sees them.
struct PixelControls : VicRegisters {
  /// No register, but a later copy of $D016: the multicolour bit chooses the inks before it changes
  /// how the bits are grouped.
  static constexpr int kGrouping = vic::kRegisterCount;

  [[nodiscard]] int scroll() const { return bytes[vic::kControlX] & vic::kScroll; }
  [[nodiscard]] bool groups_pairs() const { return has(kGrouping, vic::kMulticolour); }
  /// Whether a cell of that colour is one to which multicolour applies.
  [[nodiscard]] bool may_pair(std::uint8_t colour) const { return bitmap() || (colour & 8) != 0; }
};

class PixelRuns {
 public:
  /// The line must outlive it.
  explicit PixelRuns(const Scanline& line);

  /// Calls `use(from, to, controls)` for each run of those pixels, from the left.
  void for_each(int from, int to, auto use) const {
    PixelControls controls{line_.registers};
    controls[PixelControls::kGrouping] = controls[vic::kControlX];
    for (int index = 0; index < count_ && effects_[index].x < to; ++index) {
      const Effect effect = effects_[index];
      if (effect.x > from) use(std::exchange(from, effect.x), effect.x, controls);
      controls[effect.index] ^= effect.flipped;
    }
    if (from < to) use(from, to, controls);
  }

  /// The bits of a register that change somewhere in the line, or are set throughout.
  [[nodiscard]] unsigned changing(int index) const;
  [[nodiscard]] unsigned ever_set(int index) const {
    return changing(index) | line_.registers[index];
  }

 private:
  struct Effect {
    std::int16_t x;
    std::uint8_t index;
    std::uint8_t flipped;
  };

  void add(int x, int index, unsigned flipped);

  const Scanline& line_;
  std::array<Effect, 3 * Scanline::kMostChanges> effects_;
  int count_ = 0;
};

}  // namespace demoscope::c64
