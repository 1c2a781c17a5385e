// The draw state resolved once for a call, and the few strokes that every shape and letter is made
// of. Each stroke stores to a pixel only once.
#pragma once

#include <algorithm>
#include <bit>

#include "core/inlining.hpp"
#include "pico8/hardware/pixel_words.hpp"

namespace demoscope::pico8 {

/// Stores one colour on the usual screen, unobserved, as nearly all drawing does.
class PlainPaint {
 public:
  PlainPaint(Memory& memory, int colour) : memory_(memory), colours_(kEveryNibble * colour) {}

  /// Paints some of the pixels of a byte, a word or a block.
  template <typename Pixels>
  void put(std::ptrdiff_t offset, Pixels covered) const {
    memory_.store_bits(at::kScreen + offset, covered, Pixels(Pixels{} | colours_));
  }

  /// Paints one pixel in each of `count` rows.
  void put_upright(std::ptrdiff_t offset, int count, std::uint8_t nibble) const {
#pragma GCC unroll 2
    for (; count > 0; --count, offset += kRowBytes) {
      memory_.store_again(at::kScreen + offset, nibble, static_cast<std::uint8_t>(colours_));
    }
  }

 private:
  Memory& memory_;
  PixelWord colours_;
};

/// Stores any ink on any page, and tells an observer.
class GeneralPaint {
 public:
  GeneralPaint(Memory& memory, Ink tile)
      : memory_(memory), base_(memory.screen_base()), tile_(tile) {}

  template <typename Pixels>
  void put(std::ptrdiff_t offset, Pixels covered) const {
    const auto part_of = [&](PixelWord tile) {
      if constexpr (sizeof(Pixels) == 1) {
        return tile_byte(tile, offset);
      } else if constexpr (sizeof(Pixels) == 8) {
        return tile_word(tile, offset);
      } else {
        using Rows [[gnu::vector_size(16)]] = std::uint16_t;
        return PixelBlock(Rows{} + tile_row(tile, offset));
      }
    };
    const auto mask = Pixels(covered & part_of(tile_.mask));
    if (memory_.traced()) [[unlikely]] {
      return memory_.store_bits_traced(base_ + offset, mask, part_of(tile_.colours));
    }
    memory_.store_bits(base_ + offset, mask, part_of(tile_.colours));
  }

  void put_upright(std::ptrdiff_t offset, int count, std::uint8_t nibble) const {
    if (memory_.traced()) [[unlikely]] {
      for (; count > 0; --count, offset += kRowBytes) put(offset, nibble);
      return;
    }
    // The tile turns, so that each row's part of it comes to the low byte.
    PixelWord mask = std::rotr(tile_.mask & nibble * 0x0101'0101'0101'0101U, tile_shift(offset));
    PixelWord colours = std::rotr(tile_.colours, tile_shift(offset));
    for (; count > 0; --count, offset += kRowBytes) {
      memory_.store_again(base_ + offset, static_cast<std::uint8_t>(mask),
                          static_cast<std::uint8_t>(colours));
      mask = std::rotr(mask, 16);
      colours = std::rotr(colours, 16);
    }
  }

 private:
  Memory& memory_;
  std::size_t base_;
  Ink tile_;
};

/// The blocks that hold some columns of the screen, side by side and as few as can be.
struct BlockRow {
  /// So many columns always fit in one.
  static constexpr int kOneWide = kBlockPixels - 3;

  int start;  ///< Offsets in a row.
  int end;

  BlockRow(int left, int right) {
    const int width = (right - (left & ~3) + kBlockPixels - 1) & -kBlockPixels;
    start = std::min(left & ~3, kScreenSize - width) >> 1;
    end = start + (width >> 1);
  }

  /// Calls `visit(a block's offset in its row, its pixels from left up to right)`.
  template <typename Visit>
  void cover(std::ptrdiff_t left, std::ptrdiff_t right, Visit visit) const {
    std::ptrdiff_t offset = start;
#pragma GCC unroll 1
    do {
      visit(offset, pixels_between<PixelBlock>(left - 2 * offset, right - 2 * offset));
      offset += sizeof(PixelBlock);
    } while (offset < end);
  }
};

/// Paints the same pixels of `count` rows, and at least one.
template <typename Paint, typename Pixels>
void paint_column(const Paint& paint, std::ptrdiff_t offset, int count, Pixels covered) {
  const std::ptrdiff_t end = offset + std::ptrdiff_t{count} * kRowBytes;
  do {
    paint.put(offset, covered);
    offset += kRowBytes;
  } while (offset != end);
}

template <typename Paint>
[[gnu::noinline]] void paint_wide_box(const Paint paint, std::ptrdiff_t row, int count, int left,
                                      int right) {
  BlockRow(left, right).cover(left, right, [&](std::ptrdiff_t offset, PixelBlock covered) {
    // Told that a block is whole, the compiler stores to it without a load.
    if ((covered[0] & covered[1]) == kWholeWord) {
      return paint_column(paint, row + offset, count, ~PixelBlock{});
    }
    paint_column(paint, row + offset, count, covered);
  });
}

/// `box` is inside the clip.
template <typename Paint>
DEMOSCOPE_INLINE inline void paint_box(const Paint& paint, Box box) {
  if (box.empty()) return;
  const std::ptrdiff_t row = offset_of({0, box.top});
  if (box.width() > Strip::kWidth)
    return paint_wide_box(paint, row, box.height(), box.left, box.right);
  if (box.width() == 1)
    return paint.put_upright(row + box.left / 2, box.height(), nibble_of(box.left));
  const Strip strip(box.left, box.right);
  paint_column(paint, row + strip.offset(), box.height(), strip.covered);
}

/// Paints through a stencil that fills `box`, which is no wider than a strip. `row_at(index)` is a
/// word with a nibble of ones for each pixel to paint.
template <typename Paint, typename RowAt>
DEMOSCOPE_INLINE inline void paint_stencil(const Paint& paint, Box clip, Box box, RowAt row_at) {
  const Box visible = box.within(clip);
  if (visible.empty()) return;
  const Strip strip(visible.left, visible.right);
  std::ptrdiff_t offset = offset_of({strip.start, visible.top});
  for (int y = visible.top - box.top; y < visible.bottom - box.top; ++y, offset += kRowBytes) {
    paint.put(offset, strip.place(row_at(y), box.left) & strip.covered);
  }
}

/// Calls `draw` with the paint that the pen now needs.
template <typename Draw>
auto with_pen(Memory& memory, Draw draw) {
  if (!pen_is_plain(memory)) [[unlikely]] {
    return draw(GeneralPaint(memory, Ink::of_pen(memory)));
  }
  return draw(PlainPaint(memory, drawn_colour(memory, memory.ram[at::kPen])));
}

}  // namespace demoscope::pico8
