// A CIA's clock, which counts the mains: tenths, seconds, minutes and hours, in decimal digits.
#pragma once

#include <array>
#include <cstdint>

namespace demoscope::c64 {

class TimeOfDay {
 public:
  [[nodiscard]] bool running() const { return running_; }
  /// These two say whether the time has just come to equal the alarm's.
  bool count_mains(int cycles_a_tenth);
  bool write(int index, std::uint8_t value, bool to_alarm);

  [[nodiscard]] std::uint8_t peek(int index) const { return (held_ ? shown_ : time_)[index]; }
  /// Reading the hours holds what is shown, until the tenths are read.
  void note_read(int index);

 private:
  using Time = std::array<std::uint8_t, 4>;

  void count_tenth();
  bool compare();

  Time time_{0, 0, 0, 1};
  Time shown_{};
  Time alarm_{};
  std::uint8_t mains_cycles_ = 0;
  bool running_ = false;
  bool held_ = false;
  bool at_alarm_ = false;
};

}  // namespace demoscope::c64
