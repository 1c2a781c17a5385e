// Copies from the sprite sheet to the screen: a pixel at a time for an observer or along a line,
// and otherwise a strip at a time.
#pragma once

#include <array>
#include <cstring>
#include <tuple>
#include <utility>

#include "core/inlining.hpp"
#include "pico8/hardware/sprites.hpp"
#include "pico8/hardware/tint.hpp"

namespace demoscope::pico8 {

/// One axis of a stretch: the sheet's coordinate for each of the screen's from `begin` up to `end`.
class Sampling {
 public:
  int begin = 0;
  int end = 0;

  Sampling(int from, int from_size, int to, int to_size, bool flip, int low, int high) {
    if (to_size < 0) {
      to += to_size;
      to_size = -to_size;
      flip = !flip;
    }
    if (from_size == 0 || to_size == 0) return;
    // Each pixel takes the colour under its middle.
    const std::int64_t stride =
        from_size == to_size ? Fixed::kOne : std::int64_t{from_size} * Fixed::kOne / to_size;
    const std::int64_t advance = flip ? -stride : stride;
    const std::int64_t origin =
        std::int64_t{from} * Fixed::kOne + stride / 2 + stride * (flip ? to + to_size - 1 : -to);
    const auto off_sheet = [&](int at) {
      return static_cast<std::uint64_t>(origin + advance * at) >> 16 >= kScreenSize;
    };
    begin = std::max(to, low);
    end = std::min(to + to_size, high);
    while (begin < end && off_sheet(begin)) ++begin;
    while (begin < end && off_sheet(end - 1)) --end;
    // What is left is on the sheet, so 32 bits hold it.
    origin_ = static_cast<std::uint32_t>(origin);
    advance_ = static_cast<std::uint32_t>(advance);
  }

  [[nodiscard]] int source(int at) const {
    return static_cast<int>((origin_ + advance_ * at) >> 16);
  }
  /// Whether neighbours on the screen are always the same neighbours on the sheet.
  [[nodiscard]] bool one_to_one() const { return advance_ == Fixed::kOne; }

 private:
  std::uint32_t origin_ = 0;
  std::uint32_t advance_ = 0;
};

/// The sheet, the screen and the draw state as a call finds them.
class Stamper {
 public:
  explicit Stamper(Memory& memory)
      : memory_(memory),
        screen_(memory.screen_base()),
        sheet_(memory.sheet_base()),
        clip_(visible_box(memory)),
        tint_(memory) {
    // A zoom of the screen onto itself must not smear what it has just drawn.
    if (sheet_ == screen_) {
      copy_.assign(pixels_, pixels_ + kImageBytes);
      pixels_ = copy_.data();
    }
  }

  [[nodiscard]] Box clip() const { return clip_; }

  /// `source` counts the sheet's pixels in reading order.
  template <bool kTraced>
  void copy_pixel(std::size_t source, std::ptrdiff_t offset, std::uint8_t nibble) const {
    if constexpr (kTraced) {
      std::ignore = memory_.read({static_cast<Address>(sheet_ + source / 2), nibble_of(source)});
    }
    const bool set = tint_.pattern() != 0 && (tile_byte(tint_.pattern(), offset) & nibble) != 0;
    const Texel texel = tint_.texels(set)[pixels_[source / 2] >> source % 2 * 4 & 15] * 0x11;
    const auto mask = static_cast<std::uint8_t>(texel >> 32 & nibble);
    const auto colours = static_cast<std::uint8_t>(texel);
    if constexpr (kTraced) return memory_.store_bits_traced(screen_ + offset, mask, colours);
    memory_.store_bits(screen_ + offset, mask, colours);
  }

  /// Returns how many pixels it covered. `target` is after the camera.
  DEMOSCOPE_FLATTEN int stretch(Rect source, Rect target, Flip flip) const {
    const Sampling across(source.x, source.width, target.x, target.width, flip.x, clip_.left,
                          clip_.right);
    const Sampling down(source.y, source.height, target.y, target.height, flip.y, clip_.top,
                        clip_.bottom);
    const Box area{across.begin, down.begin, across.end, down.end};
    if (area.empty()) return 0;
    if (memory_.traced()) [[unlikely]] {
      copy_pixels(across, down);
    } else if (across.one_to_one() && tint_.usual()) {
      copy_words(across, down);
    } else {
      tint_.pattern() != 0 ? copy_texels<true>(across, down) : copy_texels<false>(across, down);
    }
    return area.area();
  }

 private:
  /// An observer hears of each pixel's source just before its store.
  [[gnu::noinline]] void copy_pixels(Sampling across, Sampling down) const {
    for (int y = down.begin; y < down.end; ++y) {
      for (int x = across.begin; x < across.end; ++x) {
        copy_pixel<true>(down.source(y) * kScreenSize + across.source(x), offset_of({x, y}),
                         nibble_of(x));
      }
    }
  }

  /// Fills a strip from top to bottom. `read(row of the sheet)` is called only when the row
  /// changes, and `ink_of(what it gave, offset in the screen)` for each row.
  template <typename Read, typename InkOf>
  void fill_strip(Strip strip, Sampling down, Read read, InkOf ink_of) const {
    Memory& memory = memory_;
    const std::size_t screen = screen_;
    const std::uint8_t* pixels = pixels_;
    std::ptrdiff_t offset = offset_of({strip.start, down.begin});
    for (int y = down.begin; y < down.end;) {
      const int row = down.source(y);
      const auto found = read(pixels + offset_of({0, row}));
      do {
        const Ink ink = ink_of(found, offset);
        memory.store_bits(screen + offset, ink.mask & strip.covered, ink.colours);
        offset += kRowBytes;
      } while (++y < down.end && down.source(y) == row);
    }
  }

  void copy_words(Sampling across, Sampling down) const {
    for (int left = across.begin; left < across.end; left += Strip::kWidth) {
      const Strip strip(left, std::min(left + Strip::kWidth, across.end));
      const int start = Strip::start_for(across.source(left));
      const int column = left - (across.source(left) - start);
      const auto read = [&](const std::uint8_t* row) {
        PixelWord colours = 0;
        std::memcpy(&colours, row + start / 2, sizeof colours);
        colours = strip.place(colours, column);
        const PixelWord pairs = colours | colours >> 2;
        return Ink{colours, ((pairs | pairs >> 1) & kEveryNibble) * 15};
      };
      fill_strip(strip, down, read, [](Ink ink, std::ptrdiff_t /*offset*/) { return ink; });
    }
  }

  template <bool kPatterned>
  [[gnu::noinline]] DEMOSCOPE_FLATTEN void copy_texels(const Sampling& across,
                                                       const Sampling& down) const {
    constexpr int kGroup = 8;
    // For each column. Any past the end wrap round the sheet, and are masked.
    std::array<std::uint16_t, kScreenSize> bytes;
    std::array<std::uint16_t, kScreenSize> shifts;
    for (int x = 0, count = (across.end - across.begin + kGroup - 1) & -kGroup; x < count; ++x) {
      const auto source = static_cast<std::uint16_t>(across.source(across.begin + x));
      bytes[x] = source / 2 % kRowBytes;
      shifts[x] = static_cast<std::uint16_t>(source % 2 * 4);
    }
    const Texel* clear = tint_.texels(false);
    const Texel* set = tint_.texels(kPatterned);
    for (int left = across.begin, first = 0; left < across.end; left += kGroup, first += kGroup) {
      const Strip strip(left, std::min(left + kGroup, across.end));
      const auto read = [&](const std::uint8_t* row) {
        Texel where_clear = 0;
        Texel where_set = 0;
#pragma GCC unroll 8
        for (int x = 0; x < kGroup; ++x) {
          const int colour = row[bytes[first + x]] >> shifts[first + x] & 15;
          where_clear |= clear[colour] << 4 * x;
          where_set |= set[colour] << 4 * x;
        }
        const auto placed = [&](Texel texels) {
          return Ink{strip.place(texels, left), strip.place(texels, left - kGroup)};
        };
        return std::pair(placed(where_clear), placed(where_set));
      };
      fill_strip(strip, down, read, [&](std::pair<Ink, Ink> inks, std::ptrdiff_t offset) {
        return kPatterned ? inks.first.but(inks.second, tile_word(tint_.pattern(), offset))
                          : inks.first;
      });
    }
  }

  Memory& memory_;
  std::size_t screen_;
  std::size_t sheet_;
  Box clip_;
  const std::uint8_t* pixels_ = &memory_.ram[sheet_];
  Bytes copy_;
  Tint tint_;
};

}  // namespace demoscope::pico8
