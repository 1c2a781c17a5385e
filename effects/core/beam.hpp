#pragma once

#include <tuple>

#include "core/picture.hpp"

namespace demoscope {

/// Where the video chip is, on a machine that draws while its program runs. Both count from 0.
struct Beam {
  int line = 0;
  int cycle = 0;

  bool operator==(const Beam&) const = default;
};

/// The pixels that a beam has drawn in this frame. It starts at the left of `first_row`, and from
/// the bottom goes on at the top.
struct Scanned {
  Point next;  ///< The first that it has not drawn. It may be out of view.
  int first_row = 0;

  [[nodiscard]] constexpr bool has(Point pixel) const { return turn_of(pixel) < turn_of(next); }
  [[nodiscard]] constexpr bool empty() const { return !has({0, first_row}); }

 private:
  [[nodiscard]] constexpr std::tuple<bool, int, int> turn_of(Point pixel) const {
    return {pixel.y < first_row, pixel.y, pixel.x};
  }
};

}  // namespace demoscope
