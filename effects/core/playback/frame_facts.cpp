#include "core/playback/frame_facts.hpp"

namespace demoscope {

const FrameFacts::Steps* FrameFacts::steps(Timeline* timeline, int frame) {
  if (!steps_[0].is_for(frame)) std::swap(steps_[0], steps_[1]);
  return steps_[0].get(inquirer_, timeline, frame, [frame](Timeline& twin) {
    Steps steps{trace_frame(twin, frame)};
    for (const Step& step : steps.trace.steps) {
      steps.all.push_back(step.number);
      if (!step.waiting) steps.working.push_back(step.number);
    }
    return steps;
  });
}

const StepAccesses* FrameFacts::accesses(Timeline* timeline, Position step) {
  return accesses_.get(inquirer_, timeline, step,
                       [step](Timeline& twin) { return accesses_of(twin, step); });
}

const std::vector<int>* FrameFacts::breaks(Timeline* timeline, int frame,
                                           const std::vector<Breakpoint>& breakpoints) {
  return breaks_.get(
      inquirer_, timeline, {frame, breakpoints},
      [frame, breakpoints](Timeline& twin) { return breaks_in_frame(twin, frame, breakpoints); });
}

bool FrameFacts::update() {
  inquirer_.renew_patience();
  bool come = accesses_.collect();
  come |= breaks_.collect();
  for (auto& each : steps_) come |= each.collect();
  return come;
}

bool FrameFacts::awaited() const {
  return steps_[0].awaited() || steps_[1].awaited() || accesses_.awaited() || breaks_.awaited();
}

void FrameFacts::forget() {
  inquirer_.forget_run();
  steps_ = {};
  accesses_ = {};
  breaks_ = {};
}

}  // namespace demoscope
