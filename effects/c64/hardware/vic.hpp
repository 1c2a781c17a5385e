// The VIC-II video chip, exact to the cycle: the 6569 for PAL and the 6567R8 for NTSC.
//
// It runs behind the CPU and catches up when it must. Between two stores its registers stand still,
// so each of its parts takes any stretch of a line in one go, and a quiet line is one stretch. It
// makes no pixels, but takes each line down as a Scanline. It is plain data, and is copied as
// bytes.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "c64/hardware/border.hpp"
#include "c64/hardware/cell_fetcher.hpp"
#include "c64/hardware/collisions.hpp"
#include "c64/hardware/sprite_fetcher.hpp"

namespace demoscope::c64 {

class Vic {
 public:
  explicit Vic(Timing timing) : timing_(timing), raster_(timing.lines - 1) {}

  /// Does the chip's half of every cycle before `end`. How that is cut up makes no difference.
  void run_to(Clock end, const VideoMemory& memory) {
    while (clock_ < end) run_stretch(end, memory);
  }

  // What the CPU finds, and does, in the other half of the last cycle run.

  /// `index` is from 0 to 63.
  [[nodiscard]] std::uint8_t peek(int index) const;
  std::uint8_t read(int index);
  void write(int index, std::uint8_t value);
  void set_light_pen(bool pressed);
  /// For how many cycles, this one included, the CPU may not read. It is to ask again after them.
  [[nodiscard]] int holds_bus_for() const;
  /// What the chip has just fetched, which a read finds where nothing else answers.
  [[nodiscard]] std::uint8_t byte_on_bus(const VideoMemory& memory) const;
  /// `kNever` if it is not asking for an interrupt.
  [[nodiscard]] Clock asking_since() const { return asking_since_; }

  // What lies ahead, unless a register is changed. Each errs on the safe side.

  /// It will not want the bus before this cycle, which is at most a line or so away.
  [[nodiscard]] Clock next_request() const;
  /// It will not ask for an interrupt until it is run this far. That holds up to `next_request`.
  [[nodiscard]] Clock next_interrupt() const;
  /// Whether a read of the raster line in that cycle would find it as it is, and leave no trace.
  [[nodiscard]] bool raster_stands_at(Clock now) const {
    const Clock then = cycle_ + now - clock_;
    return raster_ == line_number_ && then >= 1 && then <= timing_.cycles_per_line &&
           (registers_[vic::kSpriteEnable] == 0 ||
            Cycles{cycle::kSpriteAdvance, timing_.sprite_fetches}.has(int(then)));
  }
  /// A bit for each KB of memory that it may read while the CPU runs.
  [[nodiscard]] std::uint64_t memory_in_use(const VideoMemory& memory) const {
    return cells_.memory_in_use(registers_, memory);
  }

  [[nodiscard]] const Timing& timing() const { return timing_; }
  [[nodiscard]] const VicRegisters& registers() const { return registers_; }
  /// Each as the beam last finished it, so those that it has not passed are the last frame's.
  [[nodiscard]] std::span<const Scanline> lines() const {
    return std::span(lines_).first(timing_.lines);
  }
  /// The one under way, of which only the part behind the beam means anything.
  [[nodiscard]] const Scanline& line() const { return line_; }
  /// The next cycle to be run.
  [[nodiscard]] Beam beam() const { return {line_number_, cycle_ - 1}; }
  /// Fetches every line's bytes again, from memory as it now stands.
  void refetch(const VideoMemory& memory) {
    for (Scanline& line : lines_) line.refetch(memory);
  }

 private:
  void run_stretch(Clock end, const VideoMemory& memory);
  void start_line(const VideoMemory& memory);
  void start_frame();
  void compare_line();
  void end_line();
  [[nodiscard]] int cycles_left() const { return timing_.cycles_per_line + 1 - cycle_; }
  [[nodiscard]] int last_cycle() const {
    return cycle_ == 1 ? timing_.cycles_per_line : cycle_ - 1;
  }

  void overhear(std::uint8_t value);
  void latch_pen(int x);
  [[nodiscard]] bool awaits_collision() const;
  void find_collisions(int up_to_x);
  void raise(std::uint8_t interrupts, Clock when);

  Clock clock_ = 0;  ///< Of the next cycle to run,
  Clock asking_since_ = kNever;
  Timing timing_;
  int cycle_ = 1;        ///< which is this one
  int line_number_ = 0;  ///< of this line.
  int raster_;           ///< The same, but that line 0 starts a cycle late.
  [[maybe_unused]] int alignment_ = 0;
  VicRegisters registers_;
  Scanline line_;
  std::array<Scanline, kPal.lines> lines_{};

  CollisionFinder collisions_;
  CellFetcher cells_;
  SpriteFetcher sprites_;
  Border border_;
  bool raster_matches_ = false;
  bool pen_pressed_ = false;
  bool pen_latched_ = false;  ///< That happens once a frame.
  [[maybe_unused]] std::array<std::uint8_t, 6> padding_{};
};

}  // namespace demoscope::c64
