// Turns the sheet's colours into the screen's, through transparency, the palettes, the fill pattern
// and the bit planes.
#pragma once

#include <array>
#include <cstring>

#include "pico8/hardware/canvas.hpp"

namespace demoscope::pico8 {

class Tint {
 public:
  explicit Tint(const Memory& memory) {
    if ((memory.ram[at::kPatternFlags] & kPatternOnSprites) != 0) [[unlikely]] {
      take_pattern(memory);
      return;
    }
    const int planes = memory.ram[at::kBitPlanes];
    usual_ = planes == 0xff &&
             std::memcmp(&memory.ram[at::kDrawPalette], kUsualPalettes.data(), 16) == 0;
    if (usual_) return;
    for (int colour = 0; colour < 16; ++colour) {
      const int entry = memory.ram[at::kDrawPalette + colour];
      const Texel texel = texel_of(entry & planes >> 4, planes);
      own_[colour] = (entry & kTransparent) != 0 ? 0 : texel;
    }
    texels_ = own_.data();
  }
  Tint(const Tint&) = delete;
  Tint& operator=(const Tint&) = delete;

  [[nodiscard]] bool patterned() const { return pattern_ != 0; }

  /// In both halves of the low byte.
  [[nodiscard]] Ink pixel(std::size_t colour, std::ptrdiff_t offset, std::uint8_t nibble) const {
    if (patterned() && (tile_byte(pattern_, offset) & nibble) != 0) colour += 16;
    const Texel texel = texels_[colour] * 0x11;
    return {texel, texel >> 32};
  }

  /// For the word at `offset` in the screen.
  [[nodiscard]] Ink word(PixelWord colours, std::ptrdiff_t offset) const {
    if (usual_) {
      const PixelWord pairs = colours | colours >> 2;
      return {colours, ((pairs | pairs >> 1) & kEveryNibble) * 15};
    }
    const PixelWord set = tile_row(pattern_, offset);
    const auto half = [&](int first) {
      Texel group = 0;
#pragma GCC unroll 8
      for (int x = 0; x < 8; ++x) {
        group |= (texels_ + (set >> 4 * (x & 3) & 1) * 16)[colours >> 4 * (first + x) & 15]
                 << 4 * x;
      }
      return group;
    };
    const Texel low = half(0);
    const Texel high = half(8);
    return {(low & 0xffffffff) | high << 32, low >> 32 | high >> 32 << 32};
  }

 private:
  /// The nibble to store in the low half, and which of its bits in the high half.
  using Texel = std::uint64_t;

  static constexpr Texel texel_of(PixelWord colour, PixelWord mask) {
    return (colour & 15) | (mask & 15) << 32;
  }
  static constexpr auto kUsualTexels = [] {
    std::array<Texel, 16> texels{};
    for (PixelWord colour = 1; colour < 16; ++colour) texels[colour] = colour | PixelWord{15} << 32;
    return texels;
  }();

  [[gnu::noinline]] void take_pattern(const Memory& memory) {
    pattern_ = pattern_tile(memory);
    for (int colour = 0; colour < 16; ++colour) {
      const int entry = memory.ram[at::kDrawPalette + colour];
      Ink ink = Ink::patterned(memory, memory.ram[at::kSecondPalette + (entry & 15)], 0xf0);
      if ((entry & kTransparent) != 0) ink = {};
      own_[colour] = texel_of(ink.colours, ink.mask);
      own_[16 + colour] = texel_of(ink.colours >> 4, ink.mask >> 4);
    }
    texels_ = own_.data();
  }

  bool usual_ = false;  ///< Colour 0 is left out, and the rest are copied.
  PixelWord pattern_ = 0;
  const Texel* texels_ = kUsualTexels.data();
  std::array<Texel, 32> own_;  ///< Where the pattern is clear, then where it is set.
};

}  // namespace demoscope::pico8
