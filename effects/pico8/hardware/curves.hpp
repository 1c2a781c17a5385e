// Which pixels a circle or an ellipse has.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "pico8/hardware/memory.hpp"

namespace demoscope::pico8 {

/// How far row `depth` of an ellipse, counted from its top, stands in from its side. By the
/// midpoint rule, a pixel belongs if moving it half a pixel towards either axis brings it inside
/// the curve.
inline int ellipse_inset(int across, int down, int depth) {
  if (depth >= down) return 0;
  const auto reach = [&](double y) {
    return std::sqrt(static_cast<double>(down) * down - y * y) * across / down;
  };
  const int y = down - depth;
  return across - static_cast<int>(std::max(reach(y) + 0.5, reach(y - 0.5)));
}

/// An outline is each row's ends, continued as far as the ends of the next row out. This gives the
/// inset at which they stop.
constexpr int inner_inset(int inset, int inset_above) { return std::max(inset_above, inset + 1); }

/// The bytes in a row of a circle's stencil: one block, or two.
constexpr int stencil_stride(int radius) { return radius < 16 ? 16 : 32; }

/// Where a radius's part of each table in `Circles` starts, which leaves room for those below.
constexpr int insets_start(int radius) { return radius * (radius + 1) / 2; }
constexpr int stencil_start(int radius) {
  return kRowBytes + radius * radius * stencil_stride(radius);
}

/// Circles, worked out when the first is drawn.
class Circles {
 public:
  /// Enough to cover the screen from anywhere on it.
  static constexpr int kLargestListed = 200;
  /// Past this, an outline is quicker to walk than its box is to fill.
  static constexpr int kLargestStencil = 31;

  static const Circles& all() {
    static const Circles kAll;
    return kAll;
  }

  /// `ellipse_inset` for each depth up to the radius.
  [[nodiscard]] const std::uint8_t* insets(int radius) const {
    return &insets_[insets_start(radius)];
  }

  /// The circle's box as an image, with nibbles of ones for its pixels, if its left column is
  /// `left`. There is a screen's row to spare before and after.
  [[nodiscard]] const std::uint8_t* stencil(bool filled, int radius, int left) const {
    return &stencils_[filled ? 1 : 0][left & 1][stencil_start(radius)];
  }

 private:
  [[gnu::noinline]] Circles();
  void cut_stencils(int radius);

  std::array<std::uint8_t, insets_start(kLargestListed + 1)> insets_{};
  /// Outlined or filled, then by the half of a byte in which the box starts.
  alignas(16) std::array<
      std::array<std::array<std::uint8_t, stencil_start(kLargestStencil + 1) + kRowBytes>, 2>,
      2> stencils_{};
};

}  // namespace demoscope::pico8
