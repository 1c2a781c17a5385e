#pragma once

#include <optional>
#include <vector>

#include "core/timeline.hpp"

namespace demoscope {

/// Moments at which the expression is not a number or a truth have no sample.
struct Sample {
  int at = 0;  ///< A step or a frame.
  double value = 0;
};

/// At each step of a frame; of many, those that a plot can show.
std::vector<Sample> plot_over_steps(Timeline& timeline, int frame, const Watched& expression);

/// Each time that a frame works out one of the source's expressions, whether or not a step follows.
struct Workings {
  int count = 0;
  std::optional<int> truths;    ///< How often it was true, if it was ever true or false.
  std::vector<Sample> samples;  ///< By the step that follows. Of many, those that a plot can show.
};
Workings workings_in_frame(Timeline& timeline, int frame, SourceSpan expression);

/// At the end of each frame. It replays them all, so ask for a few at a time.
std::vector<Sample> plot_over_frames(Timeline& timeline, FrameRange frames,
                                     const Watched& expression);

}  // namespace demoscope
