// Pixels several at a time, for masked stores: a byte of 2, a word of 16 or a block of 32.
//
// A word or a block may start at any multiple of 4 pixels, which keeps it in step with the fill
// pattern. So a small shape is one store to a row, wherever it falls, and takes no branch.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

#include "pico8/hardware/draw_state.hpp"

namespace demoscope::pico8 {

using PixelWord = std::uint64_t;
using PixelBlock [[gnu::vector_size(16)]] = PixelWord;

inline constexpr int kWordPixels = 16;
inline constexpr int kBlockPixels = 32;
inline constexpr PixelWord kEveryNibble = 0x1111'1111'1111'1111;
inline constexpr PixelWord kWholeWord = ~PixelWord{0};

/// For each byte, a nibble of ones for each of its set bits.
template <bool kTopBitFirst>
inline constexpr auto kNibblesOfBits = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    for (int bit = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte] |= 0xfU << 4 * (kTopBitFirst ? 7 - bit : bit);
    }
  }
  return table;
}();

/// The pixels of a block that lie before each place, from `-kScreenSize` to `kScreenSize`.
alignas(PixelBlock) inline constexpr auto kPixelsBefore = [] {
  std::array<std::array<PixelWord, 2>, 2 * kScreenSize + 1> table{};
  for (int place = 1; place <= kScreenSize; ++place) {
    auto& words = table[kScreenSize + place] = table[kScreenSize + place - 1];
    if (place <= kBlockPixels) words[(place - 1) / 16] |= PixelWord{15} << (place - 1) % 16 * 4;
  }
  return table;
}();

/// The pixels of a word or a block from `left` up to `right`, which are counted from its start.
template <typename Pixels>
Pixels pixels_between(std::ptrdiff_t left, std::ptrdiff_t right) {
  const auto before = [](std::ptrdiff_t place) {
    Pixels pixels;
    std::memcpy(&pixels, &kPixelsBefore[kScreenSize + place], sizeof pixels);
    return pixels;
  };
  return before(left) ^ before(right);
}

/// Some columns of the screen that fit in one word.
struct Strip {
  /// So many always fit.
  static constexpr int kWidth = kWordPixels - 3;

  int start;  ///< The word's first column.
  PixelWord covered;

  static int start_for(int left) { return std::min(left & ~3, kScreenSize - kWordPixels); }

  Strip(int left, int right)
      : start(start_for(left)), covered(pixels_between<PixelWord>(left - start, right - start)) {}

  /// Of the word in its row.
  [[nodiscard]] int offset() const { return start >> 1; }
  /// Moves a word whose first pixel belongs in column `x`. What wraps round is not `covered`.
  [[nodiscard]] PixelWord place(PixelWord pixels, int x) const {
    return std::rotl(pixels, 4 * (x - start));
  }
};

/// Where the fill pattern is set: a nibble a pixel, in reading order.
inline PixelWord pattern_tile(const Memory& memory) {
  return kNibblesOfBits<true>[memory.ram[at::kPattern + 1]] |
         PixelWord{kNibblesOfBits<true>[memory.ram[at::kPattern]]} << 32;
}

/// The row of a 4x4 tile that falls at `offset` in an image.
constexpr std::uint16_t tile_row(PixelWord tile, std::ptrdiff_t offset) {
  return static_cast<std::uint16_t>(tile >> (offset >> 2 & 0x30));
}

/// That row, repeated along a word.
constexpr PixelWord tile_word(PixelWord tile, std::ptrdiff_t offset) {
  return tile_row(tile, offset) * PixelWord{0x0001'0001'0001'0001};
}

/// Where in the tile the byte is that falls at `offset`.
constexpr int tile_shift(std::ptrdiff_t offset) {
  return static_cast<int>((offset >> 2 & 0x30) | (offset & 1) * 8);
}
constexpr std::uint8_t tile_byte(PixelWord tile, std::ptrdiff_t offset) {
  return static_cast<std::uint8_t>(tile >> tile_shift(offset));
}

/// What to store at each of 16 pixels: those of a word, or of the pattern's tile.
struct Ink {
  PixelWord colours = 0;
  PixelWord mask = 0;  ///< The bits that are stored, after holes and bit planes.

  /// This, with `other` in the pixels of `where`.
  [[nodiscard]] Ink but(Ink other, PixelWord where) const {
    return {colours ^ ((colours ^ other.colours) & where), mask ^ ((mask ^ other.mask) & where)};
  }

  /// One colour, already through the draw palette.
  static Ink solid(const Memory& memory, int colour) {
    const int planes = memory.ram[at::kBitPlanes];
    return {kEveryNibble * (colour & planes >> 4), kEveryNibble * (planes & 15)};
  }

  /// The tile that shapes are drawn with.
  static Ink of_pen(const Memory& memory) {
    const int pen = memory.ram[at::kPen];
    const int first = drawn_colour(memory, pen);
    const int flags = memory.ram[at::kPatternFlags];
    const int pair = (flags & kPatternSecondPalette) != 0
                         ? memory.ram[at::kSecondPalette + first]
                         : first | drawn_colour(memory, pen >> 4) << 4;
    Ink where_set = solid(memory, pair >> 4);
    if ((flags & kPatternHoles) != 0) where_set.mask = 0;
    return solid(memory, pair & 15).but(where_set, pattern_tile(memory));
  }
};

/// Where in its image the byte that holds a pixel is. The row may be outside it, to step from.
constexpr std::ptrdiff_t offset_of(Point point) {
  return std::ptrdiff_t{point.y} * kRowBytes + (point.x >> 1);
}

inline constexpr std::array<std::uint8_t, 2> kNibbles{0x0f, 0xf0};

/// Which half of its byte a pixel in column `x` is.
constexpr std::uint8_t nibble_of(std::size_t x) { return kNibbles[x & 1]; }

}  // namespace demoscope::pico8
