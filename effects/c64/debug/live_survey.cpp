#include "c64/debug/live_survey.hpp"

#include <utility>

namespace demoscope::c64 {

void LiveSurvey::follow(const Player& player, bool hold_back) {
  if (std::exchange(generation_, player.generation()) != player.generation()) {
    Setup setup = player.setup();
    setup.events.clear();
    setup.view = View::full;
    if (player.program() != program_ || setup != setup_) mark_stale();
    program_ = player.program();
    setup_ = std::move(setup);
  }

  // The player has started this setup, so it cannot throw.
  if (auto found = job_.take()) latest_ = std::move(*found);
  if (!stale_ || player.settling() || hold_back) return;
  stale_ = false;
  job_.start([program = program_, setup = setup_,
              go_on = Surveying()](const Slice& slice) mutable -> SliceEnd<Survey> {
    if (!go_on) go_on = begin_survey(*program, setup);
    return {go_on([&] { return slice.over(); })};
  });
}

void LiveSurvey::forget() {
  latest_ = {};
  mark_stale();
}

void LiveSurvey::mark_stale() {
  stale_ = true;
  job_.abandon();
}

}  // namespace demoscope::c64
