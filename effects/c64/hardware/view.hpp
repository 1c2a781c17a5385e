// Where the beam's lines and cycles are in the picture.
#pragma once

#include "c64/hardware/timing.hpp"

namespace demoscope::c64 {

/// The full view, and the 320x200 window inside it.
inline constexpr int kViewWidth = 384;
inline constexpr int kViewHeight = 272;
inline constexpr int kFirstViewLine = 16;
inline constexpr int kWindowLeft = 32;
inline constexpr int kFirstWindowLine = 51;

/// The eight pixels that the chip works on in a cycle, counted from 1, begin at this x. They are
/// those of the byte that it fetched in the cycle before.
constexpr int x_of_cycle(int cycle) { return kWindowLeft + 8 * (cycle - 17); }

/// Colours are looked up last of all, so a store to one catches pixels that were already under way.
inline constexpr int kColourDelay = 1;

/// Where a colour first shows if it is stored in that cycle of a `Beam`. It may be outside the
/// view.
constexpr int view_x(int cycle) { return x_of_cycle(cycle + 1) + kColourDelay; }

/// NTSC's picture runs past its last line and into the first few.
constexpr int view_line(const Timing& timing, int row) {
  return (kFirstViewLine + row) % timing.lines;
}

/// -1 for a line that is not seen.
constexpr int view_row(const Timing& timing, int line) {
  const auto lines_between = [&](int from, int to) {
    return (to - from + timing.lines) % timing.lines;
  };
  const int row = lines_between(kFirstViewLine, line);
  const bool lit = lines_between(timing.first_lit_line, line) <
                   lines_between(timing.first_lit_line, timing.first_blank_line);
  return lit && row < kViewHeight ? row : -1;
}

}  // namespace demoscope::c64
