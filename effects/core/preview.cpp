#include "core/preview.hpp"

#include <algorithm>
#include <utility>

#include "core/stopwatch.hpp"

namespace demoscope {
namespace {

constexpr double kLongestHastyRun = 0.02;

Setup without_events(Setup setup) {
  setup.events.clear();
  return setup;
}

}  // namespace

Preview::Basis Preview::basis_of(Timeline& exact) {
  return {exact.position(), exact.program(), without_events(exact.setup()),
          exact.state_before(exact.machine().position_shown().frame), exact.setup().values};
}

Preview::Preview(Timeline& exact, bool hasty)
    : run_(basis_of(exact)),
      hasty_(hasty),
      cut_short_(exact.broken_off()),
      machine_(run_.program->start(run_.setup)) {
  Bytes state;
  exact.machine().save(state);
  machine_->restore(state);
}

Preview::Preview(const ProgramPtr& program, const Setup& setup, Position position)
    : Preview(Basis{position}, program, setup, /*hasty=*/false) {}

Preview::Preview(Basis basis, const ProgramPtr& program, const Setup& setup, bool hasty,
                 double longest_warm_up)
    : run_(std::move(basis)), hasty_(hasty), longest_warm_up_(longest_warm_up) {
  retune(program, setup);
}

bool Preview::retune(const ProgramPtr& program, const Setup& setup) {
  Setup earlier = std::exchange(run_.setup, without_events(setup));
  earlier.values = run_.setup.values;
  earlier.view = run_.setup.view;
  const bool only_values = std::exchange(run_.program, program) == program && earlier == run_.setup;
  if (only_values && run_.position.frame > 1 && !run_.frame_start.empty()) {
    cut_short_ = false;
    machine_ = at_frame_start();
    if (machine_->patch(run_.setup.values)) {
      run_to_position(deadline());
      return true;
    }
  }
  start_cold();
  return false;
}

void Preview::move_to(Position position) {
  const bool same_frame = position.frame == run_.position.frame;
  run_.position = position;
  if (cut_short_) return;
  const Position reached = machine_->position();
  if (position >= reached && position.frame - reached.frame <= machine_->frames_per_second()) {
    run_to_position(deadline());
  } else if (same_frame) {
    retune(ProgramPtr(run_.program), Setup(run_.setup));
  } else {
    start_cold();
  }
}

void Preview::replay(Observer& observer) const {
  if (run_.frame_start.empty() || cut_short_) return;
  const std::unique_ptr<Machine> machine = at_frame_start();
  machine->patch(run_.setup.values);
  machine->run_unless(deadline(), machine_->position_shown().step, &observer);
}

GiveUp Preview::deadline() const {
  if (!hasty_) return {};
  return [running = Stopwatch()] { return running.seconds() > kLongestHastyRun; };
}

std::unique_ptr<Machine> Preview::at_frame_start() const {
  Setup setup = run_.setup;
  setup.values = run_.frame_start_values;
  std::unique_ptr<Machine> machine = run_.program->start(setup);
  machine->restore(run_.frame_start);
  return machine;
}

void Preview::start_cold() {
  cold_ = true;
  const GiveUp give_up = deadline();
  cut_short_ = false;
  machine_ = run_.program->start(run_.setup);
  if (run_.position.frame > 1) {
    run_frame(kWholeFrame, give_up);
    const int second_back = run_.position.frame - static_cast<int>(machine_->frames_per_second());
    if (second_back > 1 && !cut_short_) machine_->skip_to(second_back);
  }
  run_to_position(give_up);
}

void Preview::run_to_position(const GiveUp& give_up) {
  const Position frame_before{run_.position.frame - 1};
  const Stopwatch warming;
  while (!cut_short_ && machine_->position() < frame_before) {
    run_frame(kWholeFrame, give_up);
    if (!cut_short_ && warming.seconds() > longest_warm_up_) machine_->skip_to(frame_before.frame);
  }
  if (!cut_short_ && machine_->position() < run_.position) run_frame(run_.position.step, give_up);
  machine_->take_output();
}

void Preview::run_frame(int until_step, const GiveUp& give_up) {
  const bool starting = machine_->position().whole();
  Bytes start;
  if (starting) machine_->save(start);
  cut_short_ = !machine_->run_unless(give_up, until_step, nullptr);
  if (!starting || machine_->report().held) return;
  run_.frame_start = std::move(start);
  run_.frame_start_values = run_.setup.values;
}

}  // namespace demoscope
