// The video chip's timetable for one raster line. Cycles count from 1 here, as they do in Christian
// Bauer's article. The chip has the first half of each, so it sees a store only in the next one.
#pragma once

#include <algorithm>
#include <bit>

#include "c64/hardware/addresses.hpp"
#include "c64/hardware/timing.hpp"

namespace demoscope::c64 {

/// From `first` up to but not including `end`.
struct Cycles {
  int first = 0;
  int end = 0;

  [[nodiscard]] constexpr bool has(int cycle) const { return cycle >= first && cycle < end; }
  [[nodiscard]] constexpr bool empty() const { return first >= end; }
  [[nodiscard]] constexpr int count() const { return end - first; }
  [[nodiscard]] constexpr Cycles within(Cycles other) const {
    return {std::max(first, other.first), std::min(end, other.end)};
  }
};

namespace cycle {

/// The chip asks for the bus this long before it takes it, since the CPU cannot stop on a store.
inline constexpr int kWarning = 3;

inline constexpr Cycles kRefreshes{11, 16};
inline constexpr int kRowRestart = 14;
inline constexpr Cycles kCellFetches{15, 15 + kColumns};  ///< Codes and colours, on a bad line.
inline constexpr Cycles kCellRequests{kCellFetches.first - kWarning, kCellFetches.end};
inline constexpr Cycles kGraphicsFetches{16, 16 + kColumns};
inline constexpr int kRowAdvance = 58;

inline constexpr int kSpriteCrunch = 15;
inline constexpr int kSpriteAdvance = 16;
inline constexpr int kSpriteExpansion = 56;
inline constexpr int kSpriteTurns = kWarning + 2 * kSprites;  ///< How long they all take.

/// How many cycles have passed since the chip first asks for the bus for sprite 0.
constexpr int of_sprite_turns(const Timing& timing, int cycle) {
  const int since = cycle - (timing.sprite_fetches - kWarning);
  return since < 0 ? since + timing.cycles_per_line : since;
}
/// The first of a sprite's two. The later sprites' turns run into the next line.
constexpr int of_sprite_fetch(const Timing& timing, int sprite) {
  const int cycle = timing.sprite_fetches + 2 * sprite;
  return cycle > timing.cycles_per_line ? cycle - timing.cycles_per_line : cycle;
}
/// The cycles in which these sprites ask for the bus, as bits numbered by `of_sprite_turns`: for
/// each, the warning and then two for its bytes.
constexpr unsigned sprite_requests(unsigned sprites) {
  unsigned requests = 0;
  for (; sprites != 0; sprites &= sprites - 1)
    requests |= 0b11111U << 2 * std::countr_zero(sprites);
  return requests;
}

}  // namespace cycle
}  // namespace demoscope::c64
