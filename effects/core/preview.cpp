#include "core/preview.hpp"

#include <algorithm>
#include <utility>

#include "core/stopwatch.hpp"

namespace demoscope {
namespace {

/// A heavy effect gets less than its second of warming up.
constexpr double kLongestWarmUp = 0.012;
constexpr double kLongestHastyRun = 0.02;

Setup without_events(Setup setup) {
  setup.events.clear();
  return setup;
}

}  // namespace

Preview::Preview(Timeline& exact, bool hasty)
    : program_(exact.program()),
      setup_(without_events(exact.setup())),
      position_(exact.position()),
      hasty_(hasty),
      cut_short_(exact.broken_off()),
      machine_(program_->start(setup_)),
      frame_start_(exact.state_before(exact.machine().position_shown().frame)),
      frame_start_values_(setup_.values) {
  Bytes state;
  exact.machine().save(state);
  machine_->restore(state);
}

Preview::Preview(ProgramPtr program, Setup setup, Position position, bool hasty)
    : program_(std::move(program)),
      setup_(without_events(std::move(setup))),
      position_(position),
      hasty_(hasty) {
  start_cold();
}

bool Preview::retune(const ProgramPtr& program, const Setup& setup) {
  Setup earlier = std::exchange(setup_, without_events(setup));
  earlier.values = setup_.values;
  earlier.view = setup_.view;
  const bool only_values = std::exchange(program_, program) == program && earlier == setup_;
  if (only_values && position_.frame > 1 && !frame_start_.empty()) {
    cut_short_ = false;
    machine_ = at_frame_start();
    if (machine_->patch(setup_.values)) {
      run_to_position(deadline());
      return true;
    }
  }
  start_cold();
  return false;
}

void Preview::move_to(Position position) {
  const bool same_frame = position.frame == position_.frame;
  position_ = position;
  if (cut_short_) return;
  const Position reached = machine_->position();
  if (position >= reached && position.frame - reached.frame <= machine_->frames_per_second()) {
    run_to_position(deadline());
  } else if (same_frame) {
    retune(ProgramPtr(program_), Setup(setup_));
  } else {
    start_cold();
  }
}

void Preview::replay(Observer& observer) const {
  if (frame_start_.empty() || cut_short_) return;
  const std::unique_ptr<Machine> machine = at_frame_start();
  machine->patch(setup_.values);
  machine->run_unless(deadline(), machine_->position_shown().step, &observer);
}

GiveUp Preview::deadline() const {
  if (!hasty_) return {};
  return [running = Stopwatch()] { return running.seconds() > kLongestHastyRun; };
}

std::unique_ptr<Machine> Preview::at_frame_start() const {
  Setup setup = setup_;
  setup.values = frame_start_values_;
  std::unique_ptr<Machine> machine = program_->start(setup);
  machine->restore(frame_start_);
  return machine;
}

void Preview::start_cold() {
  const GiveUp give_up = deadline();
  cut_short_ = false;
  machine_ = program_->start(setup_);
  if (position_.frame > 1) {
    run_frame(kWholeFrame, give_up);
    const int second_back = position_.frame - static_cast<int>(machine_->frames_per_second());
    if (second_back > 1 && !cut_short_) machine_->skip_to(second_back);
  }
  run_to_position(give_up);
}

void Preview::run_to_position(const GiveUp& give_up) {
  const Position frame_before{position_.frame - 1};
  const Stopwatch warming;
  while (!cut_short_ && machine_->position() < frame_before) {
    run_frame(kWholeFrame, give_up);
    if (!cut_short_ && warming.seconds() > kLongestWarmUp) machine_->skip_to(frame_before.frame);
  }
  if (!cut_short_ && machine_->position() < position_) run_frame(position_.step, give_up);
  machine_->take_output();
}

void Preview::run_frame(int until_step, const GiveUp& give_up) {
  const bool starting = machine_->position().whole();
  Bytes start;
  if (starting) machine_->save(start);
  cut_short_ = !machine_->run_unless(give_up, until_step, nullptr);
  if (!starting || machine_->report().held) return;
  frame_start_ = std::move(start);
  frame_start_values_ = setup_.values;
}

}  // namespace demoscope
