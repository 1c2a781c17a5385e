// Where each colour number gets its colour.
#pragma once

#include <array>
#include <cstdint>

#include "c64/hardware/scanline.hpp"
#include "core/inlining.hpp"

namespace demoscope::c64 {

/// The first four are the background registers.
enum class Ink : std::uint8_t {
  background_0,
  background_1,
  background_2,
  background_3,
  colour_ram,
  colour_ram_low,
  code_low,
  code_high,
  black
};

/// For the four colour numbers of a cell. Pairs reach a hires mode only as the mode changes.
DEMOSCOPE_INLINE inline std::array<Ink, 4> inks_of(DisplayMode mode, std::uint8_t code) {
  using enum Ink;
  switch (mode) {
    case DisplayMode::text: return {background_0, background_0, colour_ram, colour_ram};
    case DisplayMode::multicolour_text:
      return {background_0, background_1, background_2, colour_ram_low};
    case DisplayMode::bitmap: return {code_low, code_low, code_high, code_high};
    case DisplayMode::multicolour_bitmap: return {background_0, code_high, code_low, colour_ram};
    case DisplayMode::extended_text:
      return {Ink(code >> 6), Ink(code >> 6), colour_ram, colour_ram};
    case DisplayMode::invalid: break;
  }
  return {black, black, black, black};
}

DEMOSCOPE_INLINE inline std::uint8_t ink_colour(Ink ink, const VicRegisters& registers,
                                                std::uint8_t code, std::uint8_t colour) {
  switch (ink) {
    case Ink::colour_ram: return colour;
    case Ink::colour_ram_low: return colour & 7;
    case Ink::code_low: return code & 0x0f;
    case Ink::code_high: return code >> 4;
    case Ink::black: return 0;
    default: return registers[vic::kBackground + int(ink)];
  }
}

/// `column` is -1 to the left of the first.
inline std::uint8_t code_in(const Scanline& line, int column) {
  return column < 0 ? line.code_before : line.cells.codes[column];
}

constexpr int sprite_colour_register(int sprite, int number) {
  return number == 2 ? vic::kSpriteColours + sprite : vic::kSpriteShared + number / 2;
}

}  // namespace demoscope::c64
