// The part of the video chip that starts each sprite on its line, fetches its rows, and lets each
// go when the beam comes to it. Stretch and crunch come of changing $D017 under its counters.
#pragma once

#include <array>
#include <cstdint>

#include "c64/hardware/line_cycles.hpp"
#include "c64/hardware/scanline.hpp"

namespace demoscope::c64 {

/// What the fetcher needs from the rest of the chip.
struct SpriteContext {
  const Timing& timing;
  const VicRegisters& registers;
  const VideoMemory& memory;
  int raster;
};

/// The pixels around a sprite's fetch, in which it cannot start. A row that is under way stands
/// still from `from`, and is lost at `cut`.
struct SpritePause {
  SpritePause(const Timing& timing, int sprite);

  int from;
  int cut;
  int to;
};

class SpriteFetcher {
 public:
  /// A bit for each sprite whose rows are being fetched.
  [[nodiscard]] std::uint8_t fetching() const { return fetching_; }
  [[nodiscard]] std::uint8_t displayed() const { return displayed_; }
  /// Those that would start on this line, with the registers as they are.
  [[nodiscard]] static std::uint8_t due(int raster, const VicRegisters& registers);
  /// The second of the three bytes last fetched for it.
  [[nodiscard]] std::uint8_t middle_byte(int sprite) const { return rows_[sprite].bytes[1]; }

  void run(Cycles cycles, const SpriteContext& chip, Scanline& line);
  /// The CPU stored `value` in $D017.
  void set_tall(std::uint8_t value, int cycle);
  /// The CPU read or stored a register. A sprite that is not being fetched takes that for its data.
  void overhear(std::uint8_t value, int cycle, const Timing& timing);

 private:
  void run_sprite(int sprite, Cycles cycles, const SpriteContext& chip, Scanline& line);
  void advance(int sprite);
  void start_if_due(int sprite, const SpriteContext& chip);
  void switch_display(int sprite, const SpriteContext& chip);
  void fetch(int sprite, const SpriteContext& chip);
  void idle_turns(Cycles cycles, const SpriteContext& chip);
  void show_if_between(int sprite, int from, int to, const SpriteContext& chip, Scanline& line);

  std::array<SpriteRow, kSprites> rows_{};
  std::array<std::uint8_t, kSprites> row_starts_{};  ///< The article's MCBASE
  std::array<std::uint8_t, kSprites> offsets_{};     ///< and MC.

  // A bit for each sprite.
  std::uint8_t fetching_ = 0;
  std::uint8_t displayed_ = 0;
  std::uint8_t repeating_ = 0;  ///< Tall ones that are to show their row once more.
  std::uint8_t loaded_ = 0;     ///< Their row has not been shown yet.
  std::uint8_t late_ = 0;       ///< They started at the last moment.
  [[maybe_unused]] std::uint8_t padding_ = 0;
};

}  // namespace demoscope::c64
