#pragma once

#include <array>
#include <cstdint>

#include "c64/hardware/addresses.hpp"

namespace demoscope::c64 {

enum class DisplayMode : std::uint8_t {
  text,
  multicolour_text,
  bitmap,
  multicolour_bitmap,
  extended_text,
  invalid,  ///< Extended colour with either of the other two bits: black.
};

struct VicRegisters {
  std::array<std::uint8_t, vic::kRegisterCount + 1> bytes{};

  std::uint8_t& operator[](int index) { return bytes[index]; }
  std::uint8_t operator[](int index) const { return bytes[index]; }
  [[nodiscard]] bool has(int index, unsigned bits) const { return (bytes[index] & bits) != 0; }

  [[nodiscard]] bool bitmap() const { return has(vic::kControlY, vic::kBitmap); }
  [[nodiscard]] DisplayMode mode() const {
    const int plain = (bitmap() ? 2 : 0) + (has(vic::kControlX, vic::kMulticolour) ? 1 : 0);
    if (!has(vic::kControlY, vic::kExtendedColour)) return DisplayMode(plain);
    return plain == 0 ? DisplayMode::extended_text : DisplayMode::invalid;
  }
  // Both from the start of the bank.
  [[nodiscard]] int screen() const { return (bytes[vic::kMemory] & 0xf0) << 6; }
  [[nodiscard]] int charset() const { return (bytes[vic::kMemory] & 0x0e) << 10; }

  [[nodiscard]] int raster_wanted() const {
    return bytes[vic::kRaster] | (bytes[vic::kControlY] & 0x80) << 1;
  }
  [[nodiscard]] int sprite_x(int sprite) const {
    return bytes[vic::kSpritePositions + 2 * sprite] | (bytes[vic::kSpriteHighX] >> sprite & 1)
                                                           << 8;
  }
  [[nodiscard]] int sprite_y(int sprite) const {
    return bytes[vic::kSpritePositions + 2 * sprite + 1];
  }
};

}  // namespace demoscope::c64
