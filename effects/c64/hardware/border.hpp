// The border is two flip-flops, which switch only as the beam passes an edge. Moving an edge past
// the beam at that moment leaves the border open.
#pragma once

#include <cstdint>

#include "c64/hardware/line_cycles.hpp"
#include "c64/hardware/scanline.hpp"
#include "c64/hardware/view.hpp"

namespace demoscope::c64 {

class Border {
 public:
  /// Above and below the window the graphics are blanked, even where the sides are open.
  [[nodiscard]] bool blanks_graphics() const { return vertical_; }
  /// The bottom edge was met in mid-line, and takes effect at the left edge or on the next line.
  [[nodiscard]] bool closing() const { return bottom_met_ && !vertical_; }

  void start_line(Scanline& line) const {
    line.opens = covering_ ? kViewWidth : 0;
    line.closes = kViewWidth;
  }

  /// The top and bottom edges are compared in every cycle.
  void compare_line(int raster, const VicRegisters& registers) {
    const int inset = registers.has(vic::kControlY, vic::kFullSize) ? 0 : 4;
    if (raster == kFirstWindowLine + inset && registers.has(vic::kControlY, vic::kDisplayOn)) {
      vertical_ = bottom_met_ = false;
    }
    if (raster == kFirstWindowLine + kRows * kGlyphSize - inset) bottom_met_ = true;
  }

  void run(Cycles cycles, const VicRegisters& registers, Scanline& line) {
    const Sides& sides = registers.has(vic::kControlX, vic::kFullSize) ? kWide : kNarrow;
    if (cycles.has(1) || cycles.has(sides.left.cycle)) vertical_ = bottom_met_;
    if (cycles.has(sides.left.cycle) && covering_ && !vertical_) {
      covering_ = false;
      line.opens = sides.left.x;
    }
    if (cycles.has(sides.right.cycle) && !covering_) {
      covering_ = true;
      line.closes = sides.right.x;
    }
  }

 private:
  struct Edge {
    int cycle;
    std::int16_t x;
  };
  struct Sides {
    Edge left;
    Edge right;
  };
  static constexpr Sides kWide{{17, kWindowLeft}, {57, kWindowLeft + 320}};
  static constexpr Sides kNarrow{{18, kWindowLeft + 7}, {56, kWindowLeft + 311}};

  bool covering_ = true;
  bool vertical_ = true;
  bool bottom_met_ = true;
};

}  // namespace demoscope::c64
