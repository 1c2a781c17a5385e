#pragma once

#include <cstdint>
#include <limits>

#include "core/beam.hpp"

namespace demoscope::c64 {

/// CPU cycles since the machine was switched on.
using Clock = std::int64_t;
inline constexpr Clock kNever = std::numeric_limits<Clock>::max() / 2;

/// A television standard, and the video chip that was made for it.
struct Timing {
  int cycles_per_second = 0;
  int cycles_per_line = 0;
  int lines = 0;
  int sprite_fetches = 0;    ///< The cycle, counted from 1, in which sprite 0's begins.
  int first_blank_line = 0;  ///< From here to the next, the beam is dark on its way to the top.
  int first_lit_line = 0;

  [[nodiscard]] constexpr int cycles_per_frame() const { return cycles_per_line * lines; }
  [[nodiscard]] constexpr Beam beam_at(Clock clock) const {
    const int cycle = int(clock % cycles_per_frame());
    return {cycle / cycles_per_line, cycle % cycles_per_line};
  }
  bool operator==(const Timing&) const = default;
};

inline constexpr Timing kPal{985'248, 63, 312, 58, 300, 16};    // The 6569.
inline constexpr Timing kNtsc{1'022'727, 65, 263, 59, 13, 41};  // The 6567R8.

}  // namespace demoscope::c64
