// Where the playhead goes: the clock, slow motion, stepping and breakpoints.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "core/playback/player.hpp"
#include "core/stopwatch.hpp"

namespace demoscope {
namespace {

/// An effect too heavy for its speed plays slower rather than hold the window for longer.
constexpr double kLongestUpdate = 0.012;
/// After a stall, such as a suspend, playing resumes and does not race to catch up.
constexpr double kLongestTick = 0.25;
constexpr double kSmoothTick = 1.0 / 60;

}  // namespace

void Player::update(double seconds) {
  if (facts_->update()) ++revision_;
  const bool was_slow = in_slow_frame();
  if (settling()) {
    take_over_replay();
    // Only now are the frame's steps known, and a guess may be minutes out at this pace.
    if (!settling() && steps_per_second_) set_clock_from_position();
  }
  take_owed_steps();
  // A slow frame is on show for a moment before the next begins, so that it can be asked about.
  if (!playing_ || was_slow) return;
  if (quarry_.empty()) {
    play_on(std::min(seconds, kLongestTick));
  } else if (!settling()) {
    hunt();
  }
}

std::optional<double> Player::seconds_until_due() const {
  if (in_slow_frame() || thinking()) return kSmoothTick / 2;
  if (!playing_) return settling() ? std::optional(kSmoothTick) : std::nullopt;
  if (!quarry_.empty()) return 0;
  if (speed_ < 1) return kSmoothTick;
  const double into_frame = clock_ - std::floor(clock_);
  const double frames_left = direction_ == Direction::forward ? 1 - into_frame : into_frame;
  return frames_left / (machine().frames_per_second() * speed_);
}

void Player::play(Direction direction) {
  pause();
  steps_owed_ = 0;
  playing_ = true;
  direction_ = direction;
  set_clock_from_position();
}

void Player::pause() {
  playing_ = false;
  quarry_.clear();
}

void Player::set_speed(double speed) {
  speed_ = std::clamp(speed, kSlowest, kFastest);
  steps_per_second_.reset();
}

void Player::set_steps_per_second(double rate) {
  speed_ = kSlowest;
  steps_per_second_ = std::max(rate, 1.0);
}

double Player::steps_per_second_at(double speed) {
  const std::vector<int>* stops = stops_in(position_shown().frame);
  const std::size_t steps = stops ? stops->size() : machine().report().steps;
  return double(steps + 1) * machine().frames_per_second() * speed;
}

void Player::set_breakpoints(std::vector<Breakpoint> breakpoints) {
  breakpoints_ = std::move(breakpoints);
}

void Player::seek(Position position) {
  steps_owed_ = 0;
  move_to(position);
  if (playing_) set_clock_from_position();
}

const std::vector<int>* Player::stops_in(int frame) {
  const FrameFacts::Steps* steps = facts_->steps(timeline(), frame);
  if (!steps) return nullptr;
  return skip_waits_ ? &steps->working : &steps->all;
}

const std::vector<int>* Player::stops_on_clock(int frame) {
  static const std::vector<int> kNone;
  return settling() && !in_slow_frame() ? &kNone : stops_in(frame);
}

void Player::set_clock_from_position() {
  clock_ = position_.frame;
  clock_guessed_ = clock_waits_ = clock_looped_ = false;
  if (position_.whole()) return;
  const std::vector<int>* stops = stops_on_clock(position_.frame);
  clock_guessed_ = stops == nullptr;
  if (!stops) {
    clock_ -= 0.5;
    return;
  }
  const auto done = std::upper_bound(stops->begin(), stops->end(), position_.step) - stops->begin();
  clock_ += (static_cast<double>(done) + 0.5) / static_cast<double>(stops->size() + 1) - 1;
}

std::optional<Position> Player::position_at_clock() {
  const int whole_frames = static_cast<int>(clock_);
  if (speed_ >= 1) return Position{whole_frames};
  const std::vector<int>* stops = stops_on_clock(whole_frames + 1);
  if (!stops) return std::nullopt;
  const auto done =
      static_cast<std::size_t>((clock_ - whole_frames) * static_cast<double>(stops->size() + 1));
  return done == 0 ? Position{whole_frames} : Position{whole_frames + 1, (*stops)[done - 1]};
}

void Player::move_clock(double seconds) {
  const double sign = direction_ == Direction::forward ? 1 : -1;
  const double real_time = machine().frames_per_second();
  if (!steps_per_second_) {
    clock_ += sign * seconds * real_time * speed_;
    return;
  }
  // Each frame has its own rate, by its number of steps; its end counts as one more.
  while (seconds > 0 && !settling() && clock_ >= 0) {
    const double edge = sign > 0 ? std::floor(clock_) + 1 : std::ceil(clock_) - 1;
    const int frame = std::max(1, int(sign > 0 ? edge : edge + 1));
    const std::vector<int>* stops = stops_in(frame);
    if (!stops) return;
    const double rate = std::min(*steps_per_second_ / double(stops->size() + 1), real_time);
    const double to_edge = std::abs(edge - clock_) / rate;
    clock_ = seconds < to_edge ? clock_ + sign * seconds * rate : edge;
    seconds -= to_edge;
  }
}

void Player::play_on(double seconds) {
  if (clock_guessed_ && speed_ < 1) set_clock_from_position();
  if (clock_guessed_ && speed_ < 1) return;
  if (!clock_waits_) move_clock(seconds);
  clock_waits_ = !follow_clock();
}

bool Player::follow_clock() {
  const bool forward = direction_ == Direction::forward;
  if (loop_ && (clock_ >= loop_->last + 1 || clock_ < loop_->first)) {
    const double length = loop_->last - loop_->first + 1;
    const double past = std::fmod(clock_ - loop_->first, length);
    const bool just_left = position_.frame >= loop_->first && position_.frame <= loop_->last + 1;
    clock_ = loop_->first + (!just_left ? 0 : past < 0 ? past + length : past);
    clock_looped_ = true;
  } else if (clock_ < 1 && !forward) {
    pause();
    move_to({1});
    return true;
  }
  const std::optional<Position> target = position_at_clock();
  if (!target) return false;
  if (std::exchange(clock_looped_, false)) {
    move_to(*target);
    return true;
  }

  const Stopwatch busy;
  while (playing_ && (forward ? position_ < *target : position_ > *target)) {
    // Going back, only breakpoints need the frames in between.
    Position next = *target;
    if (forward) next = std::min(next, Position{position_.frame + (position_.whole() ? 1 : 0)});
    if (!forward && !breakpoints_.empty()) next = std::max(next, Position{position_.frame - 1});
    const std::optional<Halt> halt = next_halt(breakpoints_, next);
    if (!halt) return false;
    const Position before = position_;
    move_to(halt->position);
    if (position_ == before) break;
    if (halt->at_breakpoint) pause();
    if (busy.seconds() > kLongestUpdate && position_ != *target) {
      set_clock_from_position();
      break;
    }
  }
  return true;
}

std::optional<Player::Halt> Player::next_halt(const std::vector<Breakpoint>& breakpoints,
                                              Position target) {
  if (breakpoints.empty() || (settling() && !in_slow_frame())) return Halt{target};
  const bool forward = target > position_;
  const int frame = forward ? target.frame : position_.frame;
  const std::vector<int>* steps = facts_->breaks(timeline(), frame, breakpoints);
  if (!steps) return std::nullopt;
  const auto beyond = std::partition_point(steps->begin(), steps->end(), [&](int step) {
    return forward ? Position{frame, step} <= position_ : Position{frame, step} < position_;
  });
  if (beyond == (forward ? steps->end() : steps->begin())) return Halt{target};
  const Position hit{frame, forward ? *beyond : *std::prev(beyond)};
  return (forward ? hit <= target : hit >= target) ? Halt{hit, true} : Halt{target};
}

void Player::run_to(std::vector<Breakpoint> breakpoints, Direction direction) {
  play(direction);
  quarry_ = std::move(breakpoints);
  playing_ = !quarry_.empty();
}

void Player::hunt() {
  const bool forward = direction_ == Direction::forward;
  for (const Stopwatch busy; busy.seconds() < kLongestUpdate && !settling();) {
    const Position next{position_.frame + (!forward ? -1 : position_.whole() ? 1 : 0)};
    const std::optional<Halt> halt = next_halt(quarry_, next);
    if (!halt) return;
    move_to(halt->position);
    if (halt->at_breakpoint || next.frame < 1) return pause();
  }
}

void Player::step_frame(Direction direction) {
  pause();
  steps_owed_ = 0;
  const int change = direction == Direction::backward ? -1 : position_.whole() ? 1 : 0;
  move_to({std::max(1, position_.frame + change)});
}

void Player::step(Direction direction) {
  pause();
  steps_owed_ += int(direction);
  take_owed_steps();
}

void Player::take_owed_steps() {
  for (const Stopwatch busy; steps_owed_ != 0 && busy.seconds() < kLongestUpdate;) {
    const Direction direction = steps_owed_ > 0 ? Direction::forward : Direction::backward;
    if (!try_step(direction)) return;
    steps_owed_ -= int(direction);
  }
}

bool Player::try_step(Direction direction) {
  const bool forward = direction == Direction::forward;
  while (forward && !settling() && (position_.whole() || machine().report().held)) {
    move_to({position_.frame + 1, 0});
  }
  Position from = forward && position_.whole() ? Position{position_.frame + 1, 0} : position_;
  if (settling() && !in_slow_frame()) {
    const int step = from.whole() ? machine().report().steps : from.step + (forward ? 1 : -1);
    move_to(step > 0 ? Position{from.frame, step} : Position{from.frame - 1});
    return true;
  }
  if (!forward) from = position_shown();
  const std::vector<int>* stops = stops_in(from.frame);
  if (!stops) return false;
  if (forward) {
    const auto next = std::upper_bound(stops->begin(), stops->end(), from.step);
    move_to({from.frame, next == stops->end() ? kWholeFrame : *next});
    return true;
  }
  // A frame's last step may itself end the frame, and is then no way back from its end.
  for (auto next = std::lower_bound(stops->begin(), stops->end(), from.step);
       next != stops->begin();) {
    move_to({from.frame, *--next});
    if (position_ < from) return true;
  }
  move_to({from.frame - 1});
  return true;
}

}  // namespace demoscope
