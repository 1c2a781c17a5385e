#include "c64/hardware/time_of_day.hpp"

#include <utility>

namespace demoscope::c64 {
namespace {

constexpr int kTenths = 0;
constexpr int kHours = 3;
constexpr std::uint8_t kAfternoon = 0x80;

}  // namespace

bool TimeOfDay::count_mains(int cycles_a_tenth) {
  const bool whole = mains_cycles_ + 1 == cycles_a_tenth;
  mains_cycles_ = std::uint8_t(whole ? 0 : (mains_cycles_ + 1) % 6);
  if (whole) count_tenth();
  return compare();
}

void TimeOfDay::count_tenth() {
  // A digit carries only from its last proper value. Past that it just wraps within its bits.
  const auto carries = [&](int index, int shift, int bits, int last) {
    const int digit = time_[index] >> shift & bits;
    const int next = digit == last ? 0 : (digit + 1) & bits;
    time_[index] = std::uint8_t((time_[index] & ~(bits << shift)) | next << shift);
    return digit == last;
  };
  if (!carries(kTenths, 0, 15, 9)) return;
  for (const int index : {1, 2}) {
    if (!carries(index, 0, 15, 9) || !carries(index, 4, 7, 5)) return;
  }
  std::uint8_t& hours = time_[kHours];
  switch (hours & ~kAfternoon) {
    case 0x09: hours ^= 0x09 ^ 0x10; break;
    case 0x11: hours ^= 0x11 ^ 0x12 ^ kAfternoon; break;
    case 0x12: hours ^= 0x12 ^ 0x01; break;
    default: carries(kHours, 0, 15, -1);
  }
}

bool TimeOfDay::write(int index, std::uint8_t value, bool to_alarm) {
  constexpr Time kBits{0x0f, 0x7f, 0x7f, 0x9f};
  value &= kBits[index];
  if (to_alarm) {
    alarm_[index] = value;
    return compare();
  }
  if (index == kHours) {
    running_ = false;
    // The chip takes any change to twelve o'clock for noon or midnight.
    if ((value & ~kAfternoon) == 0x12) value ^= kAfternoon;
  } else if (index == kTenths && !std::exchange(running_, true)) {
    mains_cycles_ = 0;
  }
  time_[index] = value;
  return compare();
}

void TimeOfDay::note_read(int index) {
  if (index == kHours && !std::exchange(held_, true)) shown_ = time_;
  if (index == kTenths) held_ = false;
}

bool TimeOfDay::compare() { return !std::exchange(at_alarm_, time_ == alarm_) && at_alarm_; }

}  // namespace demoscope::c64
