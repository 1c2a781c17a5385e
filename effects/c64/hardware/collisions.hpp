#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "c64/hardware/scanline.hpp"
#include "c64/hardware/timing.hpp"
#include "c64/hardware/view.hpp"

namespace demoscope::c64 {

/// A bit for each sprite that has touched another, or the graphics.
struct Collisions {
  std::uint8_t sprites = 0;
  std::uint8_t graphics = 0;
};

/// Looks along a line for collisions, as far as it is asked to and never at a pixel twice.
class CollisionFinder {
 public:
  /// By the end of a cycle the chip has seen those to the left of this.
  static constexpr int x_known_in(int cycle) { return x_of_cycle(cycle); }

  /// Adds to those that are `known`.
  Collisions find(const Scanline& line, const Timing& timing, int up_to_x, Collisions known) {
    const int from = std::exchange(done_to_, up_to_x);
    if (line.shown_rows == 0 && spilling_ == 0) return known;
    return find_between(line, timing, from, up_to_x, known);
  }
  /// After the whole line has been looked along.
  void end_line(const Scanline& line, const Timing& timing);

 private:
  static constexpr int kLineStart = x_of_cycle(0);

  [[nodiscard]] Collisions find_between(const Scanline& line, const Timing& timing, int from,
                                        int to, Collisions known) const;

  /// The pixels of each sprite that run on from the line before, out of sight.
  std::array<std::uint64_t, kSprites> spills_{};
  int done_to_ = kLineStart;
  unsigned spilling_ = 0;
};

}  // namespace demoscope::c64
