// Frames, `t()` and the CPU budget.
//
// The console shows a cart in one of two ways. *By budget*, a frame ends when its cycles run out,
// and shows memory as it stands. Once a cart flips it is shown *by picture*: all the work of a
// picture is done in its first frame, and the picture is then held for as many frames as that cost,
// so memory is always what is on show. A cart that spends `kPatience` budgets without a flip goes
// back to being shown by budget.
#pragma once

#include <cstdint>

#include "core/setup.hpp"
#include "pico8/hardware/fixed.hpp"

namespace demoscope::pico8 {

class Clock {
 public:
  static constexpr int kCyclesPerSecond = 8'388'608;
  static constexpr int kPatience = 30;

  /// The cycles until the machine must next take stock. The virtual machine counts them down.
  std::int32_t left = 0;

  Clock() = default;
  Clock(CpuMode mode, bool by_picture);

  [[nodiscard]] int frame() const { return frame_; }
  /// The pictures a second that the cart asked for; a frame is 1/30 or 1/60 s regardless.
  [[nodiscard]] int rate() const { return rate_; }
  [[nodiscard]] int frames_per_second() const { return rate_ > 30 ? 60 : 30; }
  [[nodiscard]] Fixed time() const { return {time_}; }
  /// The cycles run in this frame.
  [[nodiscard]] int spent() const { return allowance_ - left; }
  /// Of this frame, or of the picture that it holds.
  [[nodiscard]] double load() const;
  /// For `stat`: the shares of a budget used since the last flip, and the pictures shown a second.
  [[nodiscard]] Fixed total_share() const { return share(earlier_cycles_ + spent()); }
  [[nodiscard]] Fixed system_share() const { return share(system_cycles_); }
  [[nodiscard]] int achieved_rate() const { return frames_per_second() / picture_frames_; }

  /// Returns whether the cart runs in this frame.
  bool begin_frame();
  /// The frame ends because the cart flipped, or flipped and then waited.
  void flip(int flips);
  /// The frame ends because `left` ran out.
  void run_out();
  /// The frame ends because the cart is over.
  void halt();
  /// The frame ends because the cart asked to be run again.
  void restart();
  void skip_to(int frame);

  /// Notes that cycles which are charged to `left` are the system's.
  void count_system(int cycles) { system_cycles_ += cycles; }
  /// Sets how much longer the cart may run, but not how long it has run.
  void allow_only(int cycles) {
    allowance_ = spent() + cycles;
    left = cycles;
    ration_ = withheld_ = 0;
  }
  /// Keeps back all but that many cycles until `end_ration`, so that the cart soon pauses.
  void ration(int cycles);
  /// Returns whether some had been kept back.
  bool end_ration();
  void set_rate(int rate);
  /// Shows by picture from now on.
  void hold_frame();
  /// Goes back to showing as it did at the start, without waiting for patience to run out.
  void expect_no_flips() { by_picture_ = unlimited_; }

  /// In the console's own loop, a picture that was late is followed by two updates.
  void begin_picture(int rate);
  enum class Update : std::uint8_t { none, first, catching_up };
  /// Returns which update comes before the next draw, if any does.
  Update begin_update();

 private:
  [[nodiscard]] int budget() const;
  [[nodiscard]] int ticks_per_frame() const { return 60 / frames_per_second(); }
  [[nodiscard]] Fixed share(std::int64_t cycles) const;
  [[nodiscard]] int frames_for(int cycles) const;
  void allow();
  void set_time(std::int64_t ticks);

  std::int32_t unlimited_ = 0;
  std::int32_t by_picture_ = 0;
  std::int32_t rate_ = 30;
  std::int32_t frame_ = 0;
  std::int32_t time_ = 0;
  std::int32_t allowance_ = 0;
  std::int32_t ration_ = 0;  ///< 0 if there is none.
  std::int32_t withheld_ = 0;
  std::int32_t debt_ = 0;  ///< By budget: how far earlier frames overran.
  std::int32_t frames_to_hold_ = 0;
  std::int32_t held_cycles_ = 0;  ///< What the picture being held cost; 0 if none is.
  std::int32_t picture_frames_ = 1;
  std::int32_t updates_done_ = 0;
  std::int32_t last_update_at_ = 0;
  std::int32_t was_late_ = 0;
  std::int64_t ticks_ = 0;  ///< Sixtieths of a second, to the end of this frame.
  std::int64_t update_ticks_ =
      -1;  ///< The console's own loop counts updates instead, once it runs.
  std::int64_t earlier_cycles_ = 0;  ///< Since the last flip, in frames before this one.
  std::int64_t system_cycles_ = 0;
};

}  // namespace demoscope::pico8
