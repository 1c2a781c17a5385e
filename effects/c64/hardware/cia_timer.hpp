// One of a CIA's two timers, after Wolfgang Lorenz's "A Software Model of the CIA6526". What its
// control register asks for reaches the counter through short delay lines, a bit for each cycle.
#pragma once

#include <cstdint>

#include "c64/hardware/timing.hpp"

namespace demoscope::c64 {

class CiaTimer {
 public:
  /// Does one cycle, and says whether it ran out in it.
  bool tick();
  /// How many cycles will pass in which it at most counts down.
  [[nodiscard]] Clock quiet_cycles() const;
  /// Whether it will go round and round with one period, until it is next written.
  [[nodiscard]] bool runs_free() const;
  /// Does any number of cycles quickly, but does not say when it ran out.
  void run(Clock cycles);
  /// Counts once, for the other timer's running out.
  void count_once() { counts_ |= 0x02; }

  void set_latch(int half, std::uint8_t value);
  /// `counts_cycles` is false if the other bits choose another source.
  void set_control(std::uint8_t value, bool counts_cycles);

  [[nodiscard]] std::uint16_t counter() const { return counter_; }
  [[nodiscard]] std::uint8_t control() const { return control_; }
  [[nodiscard]] bool started() const { return (control_ & kStarted) != 0; }
  /// Port B's pins, with `pin` showing this timer if it is to.
  [[nodiscard]] std::uint8_t on_port(std::uint8_t pins, std::uint8_t pin) const;

 private:
  // Bits of the control register.
  static constexpr unsigned kStarted = 0x01;
  static constexpr unsigned kDrivesPin = 0x02;
  static constexpr unsigned kToggles = 0x04;
  static constexpr unsigned kOneShot = 0x08;
  static constexpr unsigned kLoads = 0x10;

  std::uint16_t counter_ = 0xffff;
  std::uint16_t latch_ = 0xffff;
  std::uint8_t control_ = 0;
  std::uint8_t counts_ = 0;  ///< At bit 2 a count can run it out, and at bit 3 it is taken off.
  std::uint8_t loads_ = 0;   ///< At bit 1 the latch is loaded.
  bool counts_cycles_ = false;
  bool was_one_shot_ = false;
  bool just_ran_out_ = false;
  std::uint16_t times_run_out_ = 1;  ///< Since it was started. The pin is high while this is even.
};

}  // namespace demoscope::c64
