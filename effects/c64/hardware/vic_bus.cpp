// What the CPU sees of the video chip: its registers, and its hold on the bus.
#include <algorithm>
#include <bit>

#include "c64/hardware/vic.hpp"

namespace demoscope::c64 {
namespace {

bool is_collisions(int index) {
  return index == vic::kSpritesHitSprites || index == vic::kSpritesHitGraphics;
}

bool is_read_only(int index) {
  return index >= vic::kRegisterCount || index == vic::kPenX || index == vic::kPenY ||
         is_collisions(index);
}

/// The rest have only four bits.
bool is_whole_byte(int index) { return index != vic::kInterruptEnable && index < vic::kBorder; }

/// The bits that bear on the picture, and not only on interrupts.
unsigned visible_bits(int index) {
  if (index == vic::kRaster || index == vic::kInterrupts || index == vic::kInterruptEnable)
    return 0;
  return index == vic::kControlY ? 0x7f : 0xff;
}

}  // namespace

std::uint8_t Vic::peek(int index) const {
  if (index >= vic::kRegisterCount) return 0xff;
  const std::uint8_t value = registers_[index];
  switch (index) {
    case vic::kControlY: return std::uint8_t((value & 0x7f) | (raster_ >> 1 & 0x80));
    case vic::kRaster: return std::uint8_t(raster_);
    case vic::kControlX: return value | 0xc0;
    case vic::kMemory: return value | 0x01;
    case vic::kInterrupts: return value | (asking_since_ != kNever ? 0xf0 : 0x70);
    default: return is_whole_byte(index) ? value : value | 0xf0;
  }
}

std::uint8_t Vic::read(int index) {
  const bool collides = is_collisions(index) || index == vic::kInterrupts;
  if (collides && cycle_ > 1) find_collisions(CollisionFinder::x_known_in(last_cycle()));
  const std::uint8_t value = peek(index);
  if (is_collisions(index)) registers_[index] = 0;
  overhear(value);
  return value;
}

void Vic::overhear(std::uint8_t value) {
  if (registers_[vic::kSpriteEnable] != 0) sprites_.overhear(value, last_cycle(), timing_);
}

void Vic::write(int index, std::uint8_t value) {
  overhear(value);
  if (is_read_only(index)) return;
  if (!is_whole_byte(index)) value &= 0x0f;
  if (index == vic::kInterrupts || index == vic::kInterruptEnable) {
    if (cycle_ > 1) find_collisions(CollisionFinder::x_known_in(last_cycle()));
    registers_[index] =
        index == vic::kInterrupts ? registers_[index] & std::uint8_t(~value) : value;
    return raise(0, clock_);
  }
  if (index == vic::kSpriteTall) sprites_.set_tall(value, last_cycle());
  // A store in a line's last cycle is among the registers with which the next begins.
  if (cycle_ > 1 && ((registers_[index] ^ value) & visible_bits(index)) != 0) {
    line_.add({std::uint8_t(last_cycle()), std::uint8_t(index), value});
  }
  registers_[index] = value;
  cells_.watch_display(raster_, registers_);
}

int Vic::holds_bus_for() const {
  const int now = last_cycle();
  if (cycle::kCellRequests.has(now)) {
    return (line_.bad_cycles >> now & 1) != 0 ? cycle::kCellRequests.end - now : 0;
  }
  const int turn = cycle::of_sprite_turns(timing_, now);
  return turn < cycle::kSpriteTurns
             ? std::countr_one(cycle::sprite_requests(sprites_.fetching()) >> turn)
             : 0;
}

Clock Vic::next_request() const {
  int wait = cycles_left() + cycle::kCellRequests.first - 1;
  if (cycle_ < cycle::kCellRequests.end && cells_.would_be_bad(line_number_, registers_)) {
    wait = std::max(cycle::kCellRequests.first - cycle_, 0);
  }
  const unsigned sprites = sprites_.fetching() | SpriteFetcher::due(line_number_, registers_);
  if (sprites == 0) return clock_ + wait;

  const unsigned requests = cycle::sprite_requests(sprites);
  const int turn = cycle::of_sprite_turns(timing_, cycle_);
  const unsigned still_to_come = turn < cycle::kSpriteTurns ? requests >> turn : 0;
  return clock_ + std::min(wait, still_to_come != 0
                                     ? std::countr_zero(still_to_come)
                                     : timing_.cycles_per_line - turn + std::countr_zero(requests));
}

std::uint8_t Vic::byte_on_bus(const VideoMemory& memory) const {
  const int now = last_cycle();
  if (cycle::kGraphicsFetches.has(now)) {
    const int column = now - cycle::kGraphicsFetches.first;
    if (line_.live(column)) return line_.graphics[column];
    return *memory.from(int(memory.idle_address() & address_lines(registers_[vic::kControlY])));
  }
  if (cycle::kRefreshes.has(now)) {
    // Refreshing the RAM counts down through the bank's last page, from the top of the frame.
    const int done = raster_ * cycle::kRefreshes.count() + now - cycle::kRefreshes.first;
    return *memory.from(memory.idle_address() - (done & 0xff));
  }
  const int turn = cycle::of_sprite_turns(timing_, now) - cycle::kWarning;
  if (const int sprite = turn / 2; turn >= 0 && sprite < kSprites) {
    if (turn % 2 == 0) {
      return *memory.from(memory.bank + registers_.screen() + kSpritePointers + sprite);
    }
    if ((sprites_.fetching() >> sprite & 1) != 0) return sprites_.middle_byte(sprite);
  }
  return *memory.from(memory.idle_address());
}

}  // namespace demoscope::c64
