// A Scanline is all that the video chip used for one raster line: its registers, each change to
// them, and the bytes that it fetched. A running machine keeps only these. Pixels are made from
// them when someone looks, and they also say exactly which memory is behind each pixel.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "c64/hardware/vic_registers.hpp"
#include "c64/hardware/video_memory.hpp"

namespace demoscope::c64 {

struct RegisterChange {
  std::uint8_t cycle = 0;  ///< Of the store, from 1.
  std::uint8_t index = 0;
  std::uint8_t value = 0;
};

/// One row of one sprite, and where the beam came to it.
struct SpriteRow {
  static constexpr std::uint8_t kUnfetched = 0xff;

  std::int16_t left = 0;    ///< In the view; it may be outside it.
  std::uint16_t shape = 0;  ///< The address of the sprite's 64 bytes.
  std::uint8_t offset = kUnfetched;
  std::array<std::uint8_t, 3> bytes{};

  /// A crunched sprite's rows are out of step, and may wrap round.
  [[nodiscard]] std::uint16_t address(int byte) const {
    return std::uint16_t(shape + (offset + byte) % kSpriteSize);
  }
  void fetch(const VideoMemory& memory) {
    for (int byte = 0; byte < 3; ++byte) bytes[byte] = *memory.from(address(byte));
  }
};

/// Codes and colours, as the chip keeps them for the eight lines of a row.
struct CellRow {
  /// No screen can be here, since the chip sees the character ROM at this address.
  static constexpr std::uint16_t kNoSource = 0x1fff;

  std::array<std::uint8_t, kColumns> codes{};
  std::array<std::uint8_t, kColumns> colours{};
  std::array<std::uint16_t, kColumns> sources{};  ///< The address of each code.

  [[nodiscard]] bool fetched(int column) const { return sources[column] != kNoSource; }
  [[nodiscard]] int cell(int column) const { return sources[column] & 0x3ff; }
  void fetch(int column, const VideoMemory& memory) {
    codes[column] = *memory.from(sources[column]);
    colours[column] = memory.colours[cell(column)];
  }
};

struct Scanline {
  /// The CPU stores at most twice in six cycles.
  static constexpr int kMostChanges = 22;
  /// A sprite can show once before its turn to be fetched, and once after.
  static constexpr int kMostSpriteRows = 2 * kSprites;

  std::uint64_t bad_cycles = 0;    ///< Bit n: the chip wanted the bus for cells in cycle n.
  std::uint64_t live_columns = 0;  ///< The rest were blanked, as part of the top or bottom border.
  VicRegisters registers;          ///< As the line began.
  CellRow cells;
  std::array<std::uint8_t, kColumns> graphics{};
  std::array<std::uint16_t, kColumns> graphics_addresses{};
  std::array<SpriteRow, kMostSpriteRows> sprites{};  ///< Sprite n's are 2n and 2n + 1.
  std::uint16_t shown_rows = 0;                      ///< A bit for each of them.
  std::uint16_t bank = 0;                            ///< As the line began.
  std::uint16_t cells_line = 0;                      ///< The last bad line, this one included.
  // What is not border, in the view.
  std::int16_t opens = 0;
  std::int16_t closes = 0;
  std::array<RegisterChange, kMostChanges> changes{};
  std::uint8_t change_count = 0;
  std::uint8_t idle_columns = 0;    ///< So many at the left were outside any row of cells.
  std::uint8_t code_before = 0;     ///< The last line's last, which still colours an open border.
  std::uint8_t sprites_before = 0;  ///< Those being fetched as the line began,
  std::uint8_t sprites_after = 0;   ///< and as it ended.
  std::array<std::uint8_t, 7> unused{};

  [[nodiscard]] bool all_border() const { return opens >= closes; }
  [[nodiscard]] bool live(int column) const { return (live_columns >> column & 1) != 0; }
  /// Whether some of a row of cells can be seen.
  [[nodiscard]] bool shows_cells() const {
    return !all_border() && live_columns != 0 && idle_columns < kColumns;
  }
  [[nodiscard]] std::span<const RegisterChange> changed() const {
    return std::span(changes).first(change_count);
  }
  /// With the stores of earlier cycles.
  [[nodiscard]] VicRegisters registers_in(int cycle) const;

  void add(RegisterChange change);
  /// Fetches its bytes again, from memory as it now stands.
  void refetch(const VideoMemory& memory);
};

/// Extended colour holds two address lines low, which is why it has only 64 chars.
constexpr unsigned address_lines(std::uint8_t control_y) {
  return (control_y & vic::kExtendedColour) != 0 ? 0xf9ff : 0xffff;
}

}  // namespace demoscope::c64
