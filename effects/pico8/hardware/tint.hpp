// Turns the sheet's colours into the screen's, through transparency, the palettes, the fill pattern
// and the bit planes.
#pragma once

#include <array>
#include <cstring>

#include "pico8/hardware/pixel_words.hpp"

namespace demoscope::pico8 {

/// The nibble to store in the low half, and which of its bits in the high half. Shifted and joined,
/// eight of them are the colours and the mask of a row.
using Texel = std::uint64_t;

class Tint {
 public:
  explicit Tint(const Memory& memory) {
    const auto entries = memory.state<Entries>(at::kDrawPalette);
    const int planes = memory.ram[at::kBitPlanes];
    if ((memory.ram[at::kPatternFlags] & kPatternOnSprites) != 0) [[unlikely]] {
      take_pattern(memory);
    } else if (planes != 0xff ||
               std::memcmp(&entries, kUsualPalettes.data(), sizeof entries) != 0) {
      take_colours(false, entries, entries, planes);
    }
  }
  Tint(const Tint&) = delete;
  Tint& operator=(const Tint&) = delete;

  /// Whether colour 0 is left out, and the rest are copied.
  [[nodiscard]] bool usual() const { return texels_ == kUsualTexels.data(); }
  /// As `pattern_tile`, or 0 if sprites have none.
  [[nodiscard]] PixelWord pattern() const { return pattern_; }
  /// By colour, for where the pattern is clear or `set`.
  [[nodiscard]] const Texel* texels(bool set) const { return texels_ + (set ? 16 : 0); }

 private:
  static constexpr auto kUsualTexels = [] {
    std::array<Texel, 16> texels{};
    for (std::size_t colour = 1; colour < 16; ++colour) texels[colour] = colour | Texel{15} << 32;
    return texels;
  }();

  using Entries = std::array<std::uint8_t, 16>;

  /// Takes the low nibble of each of `colours`, and transparency from the draw palette's `entries`.
  void take_colours(bool set, Entries colours, Entries entries, int planes) {
    // As halves of texels, all sixteen are worked out at once.
    std::array<std::uint32_t, 32> halves;
#pragma GCC unroll 1
    for (std::size_t colour = 0; colour < 16; ++colour) {
      const bool hidden = (entries[colour] & kTransparent) != 0;
      halves[2 * colour] = static_cast<std::uint8_t>(colours[colour] & planes >> 4);
      halves[2 * colour + 1] = static_cast<std::uint8_t>(hidden ? 0 : planes & 15);
    }
    std::memcpy(&own_[set ? 16 : 0], halves.data(), sizeof halves);
    texels_ = own_.data();
  }

  [[gnu::noinline]] void take_pattern(const Memory& memory) {
    pattern_ = pattern_tile(memory);
    const auto entries = memory.state<Entries>(at::kDrawPalette);
    auto pairs = memory.state<Entries>(at::kSecondPalette);
    if (std::memcmp(&entries, kUsualPalettes.data(), sizeof entries) != 0) {
      for (int colour = 0; colour < 16; ++colour)
        pairs[colour] = memory.ram[at::kSecondPalette + drawn_colour(memory, colour)];
    }
    const int planes = memory.ram[at::kBitPlanes];
    take_colours(false, pairs, entries, planes);
#pragma GCC unroll 1
    for (std::uint8_t& pair : pairs) pair >>= 4;
    const bool holes = (memory.ram[at::kPatternFlags] & kPatternHoles) != 0;
    take_colours(true, pairs, entries, holes ? 0 : planes);
  }

  PixelWord pattern_ = 0;
  const Texel* texels_ = kUsualTexels.data();
  std::array<Texel, 32> own_;
};

}  // namespace demoscope::pico8
