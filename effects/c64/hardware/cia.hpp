// The 6526 CIA, exact to the cycle: two ports, two timers, a clock, a serial register and an
// interrupt line. It goes cycle by cycle only around a write or a timer's running out, and leaps
// over the rest. The chip is plain data, copied as bytes.
#pragma once

#include <array>
#include <cstdint>

#include "c64/hardware/cia_timer.hpp"
#include "c64/hardware/time_of_day.hpp"
#include "c64/hardware/timing.hpp"

namespace demoscope::c64 {

class Cia {
 public:
  explicit Cia(Timing timing);

  /// When `interrupting` may next change by itself.
  [[nodiscard]] Clock next_action() const { return next_action_; }
  void act();

  /// `index` is from 0 to 15. A port reads as if nothing were plugged into it.
  [[nodiscard]] std::uint8_t peek(int index, Clock now) const;
  std::uint8_t read(int index, Clock now);
  void write(int index, std::uint8_t value, Clock now);

  [[nodiscard]] bool interrupting() const { return line_low_; }
  /// The pins of port 0 or 1. Those set as inputs float high.
  [[nodiscard]] std::uint8_t port(int which) const {
    return std::uint8_t(ports_[which] | ~directions_[which]);
  }

 private:
  void run_to(Clock now);
  void tick();
  void shift_out();
  void plan();
  [[nodiscard]] bool asks() const { return (flags_ & mask_) != 0 && !line_low_; }
  [[nodiscard]] Clock quiet_cycles() const;
  /// Whether anything would come of that timer's running out.
  [[nodiscard]] bool is_heard(int which) const;
  [[nodiscard]] bool second_counts_first() const;
  [[nodiscard]] std::uint8_t shown(int index) const;

  Clock clock_ = 0;  ///< The first cycle that it has not done.
  Clock next_action_ = kNever;
  Clock mains_period_;
  std::array<CiaTimer, 2> timers_;
  TimeOfDay time_;
  std::array<std::uint8_t, 2> ports_{};
  std::array<std::uint8_t, 2> directions_{};

  std::uint8_t serial_ = 0;
  bool serial_waits_ = false;
  std::uint8_t half_bits_left_ = 0;

  std::uint8_t flags_ = 0;
  std::uint8_t mask_ = 0;
  bool line_low_ = false;
  bool line_falls_ = false;  ///< In the next cycle.
  bool was_asking_ = false;  ///< When the flags were last read.
  // Delay lines, with a bit for each cycle.
  std::uint16_t since_read_ = 0;  ///< Of the flags.
  std::uint16_t sent_ = 0;
};

}  // namespace demoscope::c64
