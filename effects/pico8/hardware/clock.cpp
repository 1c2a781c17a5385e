#include "pico8/hardware/clock.hpp"

#include <algorithm>

namespace demoscope::pico8 {

Clock::Clock(CpuMode mode, bool by_picture)
    : unlimited_(mode == CpuMode::unlimited), by_picture_(by_picture || unlimited_ != 0) {}

int Clock::budget() const { return kCyclesPerSecond / frames_per_second(); }

double Clock::load() const { return std::max(held_cycles_, spent()) / double(budget()); }

Fixed Clock::share(std::int64_t cycles) const {
  return {
      static_cast<Raw>(std::min<std::int64_t>(cycles * Fixed::kOne / budget(), Fixed::kLargest))};
}

int Clock::frames_for(int cycles) const {
  return unlimited_ != 0 ? 1 : std::max(1, (cycles + budget() - 1) / budget());
}

void Clock::allow() {
  const int spent_so_far = spent();
  allowance_ = by_picture_ != 0 ? kPatience * budget() : budget() - debt_;
  left = allowance_ - spent_so_far;
  if (ration_ > 0) ration(ration_);
}

void Clock::ration(int cycles) {
  ration_ = cycles;
  withheld_ = std::max(0, left - cycles);
  allowance_ -= withheld_;
  left -= withheld_;
}

bool Clock::end_ration() {
  const int withheld = withheld_;
  allow_only(left + withheld);
  return withheld > 0;
}

void Clock::set_time(std::int64_t ticks) { time_ = static_cast<Raw>(ticks * Fixed::kOne / 60); }

bool Clock::begin_frame() {
  ++frame_;
  ticks_ += ticks_per_frame();
  if (update_ticks_ < 0) set_time(ticks_);
  allowance_ = left = 0;
  if (frames_to_hold_ > 0) {
    --frames_to_hold_;
    return false;
  }
  if (debt_ >= budget()) {
    debt_ -= budget();
    held_cycles_ = budget();
    return false;
  }
  held_cycles_ = 0;
  allow();
  return true;
}

void Clock::flip(int flips) {
  const int work_frames = by_picture_ != 0 ? frames_for(spent()) : 1;
  const int frames_each = std::max(1, 30 / rate_);
  picture_frames_ = std::max(work_frames, frames_each);
  frames_to_hold_ = picture_frames_ - 1 + (flips - 1) * frames_each;
  was_late_ = frames_for(spent() - last_update_at_) > 1;
  held_cycles_ = spent();
  by_picture_ = 1;
  debt_ = last_update_at_ = 0;
  earlier_cycles_ = system_cycles_ = 0;
}

void Clock::run_out() {
  earlier_cycles_ += spent();
  held_cycles_ = spent();
  if (by_picture_ != 0 && unlimited_ == 0) frames_to_hold_ = kPatience - 1;
  by_picture_ = 0;
  debt_ = std::max(0, -left);
  last_update_at_ = 0;
}

void Clock::halt() { debt_ = frames_to_hold_ = 0; }

void Clock::restart() {
  flip(1);
  ticks_ = 0;
  update_ticks_ = -1;
}

void Clock::skip_to(int frame) {
  frame_ = frame;
  ticks_ = std::int64_t{frame} * ticks_per_frame();
  if (update_ticks_ >= 0) update_ticks_ = ticks_;
  set_time(ticks_);
}

void Clock::set_rate(int rate) {
  if (rate < 1 || rate == rate_) return;
  ticks_ -= ticks_per_frame();
  rate_ = rate;
  ticks_ += ticks_per_frame();
  if (update_ticks_ < 0) set_time(ticks_);
  allow();
}

void Clock::hold_frame() {
  by_picture_ = 1;
  allow();
}

void Clock::begin_picture(int rate) {
  const bool first = update_ticks_ < 0;
  if (first || rate > 30) set_rate(std::max(rate, rate_));
  if (first) update_ticks_ = ticks_ - ticks_per_frame();
  if (first) was_late_ = 0;
  updates_done_ = 0;
  hold_frame();
}

Clock::Update Clock::begin_update() {
  if (updates_done_ > was_late_) return Update::none;
  last_update_at_ = spent();
  update_ticks_ += ticks_per_frame() * std::max(1, 30 / rate_);
  set_time(update_ticks_);
  return ++updates_done_ == 1 ? Update::first : Update::catching_up;
}

}  // namespace demoscope::pico8
