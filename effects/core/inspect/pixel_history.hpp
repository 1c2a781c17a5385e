#pragma once

#include <limits>
#include <string>
#include <vector>

#include "core/timeline.hpp"

namespace demoscope {

/// A step that stored to the memory behind a pixel.
struct PixelWrite {
  Position position;
  Step step;
  StepDetail detail;
  Cell cell;
  int before = 0;  ///< The cell's bits, shifted down: on PICO-8, the colour in screen memory.
  int after = 0;
  std::vector<Point> pixels_read;  ///< Those that the step or its arguments read, as `pget` does.
  /// The beam had already drawn the pixel, so this shows only in the next frame.
  bool late = false;
};

struct PixelHistory {
  /// Oldest first: every write in the frame shown so far, or else the last earlier one. Empty if
  /// the pixel was never written.
  std::vector<PixelWrite> writes;
  std::size_t left_out = 0;              ///< How many came before those, past the most asked for.
  std::vector<std::string> explanation;  ///< From memory to the displayed colour.
  int colour = 0;                        ///< Its entry in the picture's palette.
};

/// The history of a pixel of the view, as of `position`. Throws `Error` if it is outside the view.
PixelHistory pixel_history(Timeline& timeline, Position position, Point pixel,
                           std::size_t most_writes = std::numeric_limits<std::size_t>::max());

}  // namespace demoscope
