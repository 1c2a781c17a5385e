// A frame's steps as a list to scroll through. Describing a step is slow and a frame may have a
// million, so only their numbers are kept, and those in sight are described.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/timeline.hpp"

namespace demoscope {

struct StepList {
  int frame = 0;
  int steps = 0;
  std::vector<int> matches;  ///< The numbers of those that pass the filter.
};

/// Keeps the steps whose text has every word, in any case, and none of those after a `!`.
StepList list_steps(Timeline& timeline, int frame, std::string_view words, bool hide_waits);

struct DescribedStep : Step {
  std::string text;
  std::string state;
};

/// `numbers` are in order.
std::vector<DescribedStep> describe_steps(Timeline& timeline, int frame,
                                          std::span<const int> numbers);

}  // namespace demoscope
