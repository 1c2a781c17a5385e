// The part of the video chip that counts its way through the screen. On a bad line it stops the CPU
// and fetches a row of codes and colours; on every line it fetches a byte of graphics for each
// column. FLD, FLI, line crunch and DMA delay all come of making a line bad, or not, out of turn.
#pragma once

#include <cstdint>

#include "c64/hardware/line_cycles.hpp"
#include "c64/hardware/scanline.hpp"

namespace demoscope::c64 {

class CellFetcher {
 public:
  void start_frame() { row_start_ = 0; }
  void start_line(Scanline& line) const;
  /// A frame has bad lines only if the display is on at some moment of line $30.
  void watch_display(int raster, const VicRegisters& registers);
  /// Whether the line is bad is decided anew in every cycle.
  void compare_line(int raster, const VicRegisters& registers);
  [[nodiscard]] bool would_be_bad(int raster, const VicRegisters& registers) const;
  /// Whether the next cycle fetches in a way of its own, and must be run alone.
  [[nodiscard]] bool switching(const VicRegisters& registers) const {
    return (bad_ && idle_) || ((registers[vic::kControlY] ^ last_control_) & vic::kModeBits) != 0;
  }
  void run(Cycles cycles, bool blanked, const VicRegisters& registers, const VideoMemory& memory,
           Scanline& line);

  /// A bit for each KB of memory from which graphics may be fetched, until a register changes.
  [[nodiscard]] std::uint64_t memory_in_use(const VicRegisters& registers,
                                            const VideoMemory& memory) const;

 private:
  void fetch_cells(Cycles cycles, const VicRegisters& registers, const VideoMemory& memory,
                   Scanline& line);
  void fetch_graphics(int first, int count, const VicRegisters& registers,
                      const VideoMemory& memory, Scanline& line);
  void blank_graphics(int first, int count, Scanline& line) const;
  [[nodiscard]] unsigned graphics_address(int ahead, std::uint8_t control, int charset) const;
  [[nodiscard]] unsigned switching_address(const VicRegisters& registers,
                                           const VideoMemory& memory) const;
  void advance_row();

  CellRow row_;
  std::uint16_t row_start_ = 0;  ///< The article's VCBASE,
  std::uint16_t cell_ = 0;       ///< VC,
  std::uint8_t glyph_row_ = 0;   ///< RC
  std::uint8_t place_ = 0;       ///< and VMLI, which is a place in `row_`.
  std::uint16_t bad_line_ = 0;
  std::uint8_t last_control_ = 0;  ///< $D011 in the cycle before.
  std::uint8_t last_code_ = 0;
  bool enabled_ = false;
  bool bad_ = false;
  bool idle_ = true;
  [[maybe_unused]] std::uint8_t padding_ = 0;
};

}  // namespace demoscope::c64
