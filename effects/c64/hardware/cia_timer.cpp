#include "c64/hardware/cia_timer.hpp"

#include <algorithm>

namespace demoscope::c64 {
namespace {

constexpr unsigned kJustAsked = 0x03;
constexpr unsigned kAboutToCount = 0x04;
constexpr unsigned kCounting = 0x08;
constexpr unsigned kAlwaysCounting = 0x0f;
constexpr unsigned kLoading = 0x02;
constexpr unsigned kJustLoaded = 0x04;

}  // namespace

bool CiaTimer::tick() {
  if ((counts_ & kCounting) != 0) --counter_;
  const bool one_shot = (control_ & kOneShot) != 0;
  just_ran_out_ = counter_ == 0 && (counts_ & kAboutToCount) != 0;
  if (just_ran_out_) {
    ++times_run_out_;
    if (one_shot || was_one_shot_) {
      control_ &= std::uint8_t(~kStarted);
      counts_cycles_ = false;
      counts_ = 0;
    }
  }
  if (just_ran_out_ || (loads_ & kLoading) != 0) {
    counter_ = latch_;
    counts_ &= std::uint8_t(~kAboutToCount);
  }
  counts_ = (counts_ << 1 & kAlwaysCounting) | (counts_cycles_ ? 1 : 0);
  loads_ = loads_ << 1 & (kLoading | kJustLoaded);
  was_one_shot_ = one_shot;
  return just_ran_out_;
}

Clock CiaTimer::quiet_cycles() const {
  if (loads_ != 0 || just_ran_out_ || was_one_shot_ != ((control_ & kOneShot) != 0)) return 0;
  if (counts_ == 0) return kNever;
  return counts_ == kAlwaysCounting && counts_cycles_ ? std::max(counter_ - 1, 0) : 0;
}

bool CiaTimer::runs_free() const {
  return counts_cycles_ && (control_ & kOneShot) == 0 && !was_one_shot_ && loads_ == 0;
}

void CiaTimer::run(Clock cycles) {
  while (cycles > 0) {
    if (const Clock quiet = std::min(quiet_cycles(), cycles); quiet > 0) {
      if (counts_ != 0) counter_ = std::uint16_t(counter_ - quiet);
      cycles -= quiet;
      continue;
    }
    --cycles;
    if (!tick() || !runs_free()) continue;
    times_run_out_ = std::uint16_t(times_run_out_ + cycles / (latch_ + 1));
    cycles %= latch_ + 1;
  }
}

void CiaTimer::set_latch(int half, std::uint8_t value) {
  latch_ = std::uint16_t((latch_ & 0xff00 >> 8 * half) | value << 8 * half);
  if (just_ran_out_ || (loads_ & kJustLoaded) != 0) counter_ = latch_;
  if (half == 1 && !started()) loads_ |= 1;
}

void CiaTimer::set_control(std::uint8_t value, bool counts_cycles) {
  if ((value & kStarted) != 0 && !started()) times_run_out_ = 0;
  if ((value & kLoads) != 0) loads_ |= 1;
  control_ = std::uint8_t(value & ~kLoads);
  counts_cycles_ = counts_cycles && started();
  counts_ = std::uint8_t(counts_cycles_ ? counts_ | kJustAsked : counts_ & ~kJustAsked);
}

std::uint8_t CiaTimer::on_port(std::uint8_t pins, std::uint8_t pin) const {
  if ((control_ & kDrivesPin) == 0) return pins;
  const bool high = (control_ & kToggles) != 0 ? times_run_out_ % 2 == 0 : just_ran_out_;
  return high ? pins | pin : pins & ~pin;
}

}  // namespace demoscope::c64
