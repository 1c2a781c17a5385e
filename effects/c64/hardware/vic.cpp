// The chip's course through a line. What the CPU sees of it is in vic_bus.cpp.
#include "c64/hardware/vic.hpp"

#include <algorithm>
#include <utility>

namespace demoscope::c64 {
namespace {

// In the chip's own X, which is 8 less than the view's.
constexpr int kPenDelay = 4;
constexpr int kPenXAtFrameStart = -86;

}  // namespace

void Vic::run_stretch(Clock end, const VideoMemory& memory) {
  if (cycle_ == 1) start_line(memory);
  if (cycle_ == 2 && line_number_ == 0) start_frame();
  compare_line();

  const bool watching = awaits_collision();
  const bool alone =
      watching || raster_ != line_number_ || cells_.switching(registers_) || border_.closing();
  const int most = alone ? 1 : cycles_left();
  const Cycles cycles{cycle_, cycle_ + int(std::min<Clock>(most, end - clock_))};
  border_.run(cycles, registers_, line_);
  cells_.run(cycles, border_.blanks_graphics(), registers_, memory, line_);
  sprites_.run(cycles, {timing_, registers_, memory, raster_}, line_);

  clock_ += cycles.count();
  cycle_ = cycles.end;
  if (watching) find_collisions(CollisionFinder::x_known_in(cycle_ - 1));
  if (cycle_ > timing_.cycles_per_line) end_line();
}

void Vic::start_line(const VideoMemory& memory) {
  if (line_number_ != 0) raster_ = line_number_;
  line_.registers = registers_;
  line_.bank = memory.bank;
  line_.change_count = 0;
  line_.shown_rows = 0;
  line_.sprites_before = sprites_.fetching();
  border_.start_line(line_);
  cells_.start_line(line_);
}

void Vic::start_frame() {
  raster_ = 0;
  cells_.start_frame();
  pen_latched_ = false;
  if (pen_pressed_) latch_pen(kPenXAtFrameStart);
}

void Vic::compare_line() {
  // Only the moment at which they become equal counts.
  const bool matches = raster_ == registers_.raster_wanted();
  if (matches && !raster_matches_) raise(vic::kRasterInterrupt, clock_);
  raster_matches_ = matches;
  cells_.compare_line(raster_, registers_);
  border_.compare_line(raster_, registers_);
}

void Vic::end_line() {
  find_collisions(CollisionFinder::x_known_in(timing_.cycles_per_line));
  collisions_.end_line(line_, timing_);
  line_.sprites_after = sprites_.fetching();
  lines_[line_number_] = line_;
  cycle_ = 1;
  if (++line_number_ == timing_.lines) line_number_ = 0;
}

void Vic::set_light_pen(bool pressed) {
  const bool ignored = raster_ == timing_.lines - 1;
  if (pressed && !pen_pressed_ && !ignored) latch_pen(x_of_cycle(last_cycle()) + kPenDelay);
  pen_pressed_ = pressed;
}

void Vic::latch_pen(int x) {
  if (std::exchange(pen_latched_, true)) return;
  const int width = std::min(8 * timing_.cycles_per_line, 512);
  registers_[vic::kPenX] = std::uint8_t((x + width) % width / 2);
  registers_[vic::kPenY] = std::uint8_t(line_number_);
  raise(vic::kPenInterrupt, clock_);
}

/// Only a first collision interrupts, so the chip need not go a cycle at a time after it.
bool Vic::awaits_collision() const {
  const unsigned enabled = registers_[vic::kInterruptEnable];
  if ((enabled & (vic::kGraphicsInterrupt | vic::kSpriteInterrupt)) == 0) return false;
  if ((sprites_.fetching() | sprites_.displayed() | line_.shown_rows |
       SpriteFetcher::due(line_number_, registers_)) == 0) {
    return false;
  }
  return ((enabled & vic::kGraphicsInterrupt) != 0 && registers_[vic::kSpritesHitGraphics] == 0) ||
         ((enabled & vic::kSpriteInterrupt) != 0 && registers_[vic::kSpritesHitSprites] == 0);
}

void Vic::find_collisions(int up_to_x) {
  const Collisions known{registers_[vic::kSpritesHitSprites], registers_[vic::kSpritesHitGraphics]};
  const Collisions found = collisions_.find(line_, timing_, up_to_x, known);
  if (known.sprites == 0 && found.sprites != 0) raise(vic::kSpriteInterrupt, clock_ - 1);
  if (known.graphics == 0 && found.graphics != 0) raise(vic::kGraphicsInterrupt, clock_ - 1);
  registers_[vic::kSpritesHitSprites] = found.sprites;
  registers_[vic::kSpritesHitGraphics] = found.graphics;
}

void Vic::raise(std::uint8_t interrupts, Clock when) {
  registers_[vic::kInterrupts] |= interrupts;
  const bool asking = registers_.has(vic::kInterrupts, registers_[vic::kInterruptEnable]);
  asking_since_ = asking ? std::min(asking_since_, when) : kNever;
}

Clock Vic::next_interrupt() const {
  if (asking_since_ != kNever) return kNever;
  if (awaits_collision()) return clock_ + 1;
  const unsigned enabled = registers_[vic::kInterruptEnable];
  if (enabled == 0) return kNever;
  const int wanted = registers_.raster_wanted();
  const bool line_is_starting = raster_ != line_number_;
  if (line_is_starting || (raster_ == wanted && !raster_matches_)) return clock_ + 1;
  const bool quiet = enabled == vic::kRasterInterrupt && wanted != (raster_ + 1) % timing_.lines;
  return quiet ? kNever : clock_ + cycles_left() + 1;
}

}  // namespace demoscope::c64
