#include "c64/hardware/cia.hpp"

#include <algorithm>

namespace demoscope::c64 {
namespace {

// Registers. Each begins a pair, but the clock has four, and the interrupts' follows the serial
// one.
constexpr int kPorts = 0x0;
constexpr int kDirections = 0x2;
constexpr int kTimerA = 0x4;
constexpr int kTimerB = 0x6;
constexpr int kTimeOfDay = 0x8;
constexpr int kSerial = 0xc;
constexpr int kInterruptControl = 0xd;
constexpr int kTimerControls = 0xe;

// Bits of the control registers that are not the timer's own.
constexpr unsigned kCountsPin = 0x20;
constexpr unsigned kSendsSerial = 0x40;   ///< In the first.
constexpr unsigned kFiftyHertz = 0x80;    ///< In the first.
constexpr unsigned kCountsTimerA = 0x40;  ///< In the second.
constexpr unsigned kSetsAlarm = 0x80;     ///< In the second.

// Bits of the interrupt register, after one for each timer.
constexpr unsigned kTimerBFlag = 0x02;
constexpr unsigned kAlarmFlag = 0x04;
constexpr unsigned kSerialFlag = 0x08;
constexpr unsigned kAnyFlag = 0x80;

// Bits of `since_read_`.
constexpr unsigned kReadNow = 0x01;
constexpr unsigned kReadLastCycle = 0x02;
constexpr unsigned kReadLately = 0x07;

/// From the running out that puts the last bit on the serial pin, to its flag.
constexpr int kSerialDelay = 4;

}  // namespace

Cia::Cia(Timing timing) : mains_period_(timing.cycles_per_second / (timing == kPal ? 50 : 60)) {}

void Cia::act() {
  run_to(next_action_);
  plan();
}

void Cia::plan() { next_action_ = std::min(clock_ + quiet_cycles() + 1, kNever); }

void Cia::run_to(Clock now) {
  while (clock_ < now) {
    const Clock quiet = std::min(quiet_cycles(), now - clock_);
    if (quiet == 0) tick();
    for (CiaTimer& timer : timers_) timer.run(quiet);
    clock_ += quiet;
  }
}

Clock Cia::quiet_cycles() const {
  if (line_falls_ || (since_read_ | sent_) != 0 || asks()) return 0;
  Clock quiet = time_.running() ? mains_period_ - 1 - clock_ % mains_period_ : kNever;
  for (int which = 0; which < 2; ++which) {
    if (is_heard(which)) quiet = std::min(quiet, timers_[which].quiet_cycles());
  }
  return quiet;
}

bool Cia::is_heard(int which) const {
  const bool sending = serial_waits_ || half_bits_left_ > 0;
  return !timers_[which].runs_free() || (flags_ >> which & 1) == 0 ||
         (which == 0 && (sending || second_counts_first()));
}

bool Cia::second_counts_first() const {
  return timers_[1].started() && (timers_[1].control() & kCountsTimerA) != 0;
}

void Cia::tick() {
  if (timers_[0].tick()) {
    flags_ |= 1;
    if (second_counts_first()) timers_[1].count_once();
    shift_out();
  }
  const bool second_ran_out = timers_[1].tick();
  if (second_ran_out) flags_ |= kTimerBFlag;
  if ((sent_ & 1) != 0) flags_ |= kSerialFlag;
  sent_ >>= 1;
  ++clock_;
  if (time_.running() && clock_ % mains_period_ == 0 &&
      time_.count_mains((timers_[0].control() & kFiftyHertz) != 0 ? 5 : 6)) {
    flags_ |= kAlarmFlag;
  }

  line_low_ = line_low_ || line_falls_;
  line_falls_ = asks();
  // A fault of the chip: a read just then loses timer B's flag, though not its interrupt.
  if (second_ran_out && (since_read_ & kReadNow) != 0) flags_ &= std::uint8_t(~kTimerBFlag);
  since_read_ = since_read_ << 1 & kReadLately;
}

void Cia::shift_out() {
  if ((timers_[0].control() & kSendsSerial) == 0) return;
  if (half_bits_left_ == 0 && serial_waits_) {
    half_bits_left_ = 16;
    serial_waits_ = false;
  }
  if (half_bits_left_ > 0 && --half_bits_left_ == 1) sent_ |= 1 << kSerialDelay;
}

std::uint8_t Cia::shown(int index) const {
  const int half = index & 1;
  switch (index - half) {
    case kPorts:
      return half == 0 ? port(0) : timers_[1].on_port(timers_[0].on_port(port(1), 0x40), 0x80);
    case kDirections: return directions_[half];
    case kTimerA: return std::uint8_t(timers_[0].counter() >> 8 * half);
    case kTimerB: return std::uint8_t(timers_[1].counter() >> 8 * half);
    case kSerial: {
      const bool lingers = was_asking_ && (since_read_ & kReadLastCycle) != 0;
      return half == 0 ? serial_ : std::uint8_t(flags_ | (line_low_ || lingers ? kAnyFlag : 0));
    }
    case kTimerControls: return timers_[half].control();
    default: return time_.peek(index - kTimeOfDay);
  }
}

std::uint8_t Cia::peek(int index, Clock now) const {
  Cia later = *this;
  later.run_to(now);
  return later.shown(index);
}

std::uint8_t Cia::read(int index, Clock now) {
  run_to(now);
  const std::uint8_t value = shown(index);
  if (index == kInterruptControl) {
    since_read_ |= kReadNow;
    was_asking_ = line_low_ || line_falls_;
    flags_ = 0;
    line_low_ = line_falls_ = false;
  } else if (index >= kTimeOfDay && index < kSerial) {
    time_.note_read(index - kTimeOfDay);
  }
  plan();
  return value;
}

void Cia::write(int index, std::uint8_t value, Clock now) {
  run_to(now);
  const int half = index & 1;
  switch (index - half) {
    case kPorts: ports_[half] = value; break;
    case kDirections: directions_[half] = value; break;
    case kTimerA: timers_[0].set_latch(half, value); break;
    case kTimerB: timers_[1].set_latch(half, value); break;
    case kSerial:
      if (half == 1) {
        mask_ = std::uint8_t((value & kAnyFlag) != 0 ? mask_ | (value & 0x1f) : mask_ & ~value);
        // Only the writes of an instruction that has just read it are soon enough to stop that.
        if (since_read_ != 0 && !asks()) line_falls_ = false;
      } else {
        serial_ = value;
        serial_waits_ = (timers_[0].control() & kSendsSerial) != 0;
      }
      break;
    case kTimerControls:
      if (half == 0 && (value & kSendsSerial) == 0) {
        serial_waits_ = false;
        half_bits_left_ = 0;
      }
      timers_[half].set_control(value, (value & (kCountsPin | half * kCountsTimerA)) == 0);
      break;
    default:
      if (time_.write(index - kTimeOfDay, value, (timers_[1].control() & kSetsAlarm) != 0)) {
        flags_ |= kAlarmFlag;
      }
  }
  plan();
}

}  // namespace demoscope::c64
