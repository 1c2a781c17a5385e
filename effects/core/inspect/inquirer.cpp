#include "core/inspect/inquirer.hpp"

#include <atomic>

namespace demoscope {

struct Inquirer::Twin {
  ProgramPtr program;
  Setup setup;
  std::atomic<bool> forgotten = false;
  std::optional<Timeline> timeline;  ///< The queue's own.
};

Inquirer::Inquirer(bool in_background) : in_background_(in_background), queue_(in_background) {
  renew_patience();
}

Inquirer::~Inquirer() { forget_run(); }

void Inquirer::renew_patience() {
  constexpr double kHalfAFrame = 0.008;
  patience_ = kHalfAFrame;
}

void Inquirer::forget_run() {
  if (!twin_) return;
  twin_->forgotten = true;
  // It may be the last to hold a long history, which takes a while to free.
  queue_.add([twin = std::exchange(twin_, nullptr)] { twin->timeline.reset(); });
}

std::function<Timeline&()> Inquirer::way_to_twin(Timeline& timeline,
                                                 const std::weak_ptr<void>& interest) {
  if (!in_background_) return [&timeline]() -> Timeline& { return timeline; };
  if (!twin_) {
    twin_ = std::make_shared<Twin>();
    twin_->program = timeline.program();
    twin_->setup = timeline.setup();
  }
  return [twin = twin_, interest, standpoint = timeline.standpoint()]() mutable -> Timeline& {
    const GiveUp cancelled = [&forgotten = twin->forgotten, interest] {
      return forgotten || interest.expired();
    };
    if (cancelled()) throw Timeline::Abandoned();
    if (!twin->timeline) twin->timeline.emplace(twin->program, twin->setup, Timeline::kNoHistory);
    twin->timeline->follow(std::move(standpoint), cancelled);
    return *twin->timeline;
  };
}

}  // namespace demoscope
