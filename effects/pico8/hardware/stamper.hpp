// Copies from the sprite sheet to the screen: a pixel at a time for an observer or along a line,
// and otherwise a strip at a time.
#pragma once

#include <array>
#include <span>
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

/// How to gather a strip's pixels from any row of the sheet. Those that are neighbours there too
/// move together, so a sprite at its own size, or near it, takes a load or two.
class Gathering {
 public:
  Gathering(const Sampling& across, Strip strip, int left, int right) {
    for (int x = left; x < right;) {
      const int source = across.source(x);
      int end = across.one_to_one() ? right : x + 1;
      while (end < right && across.source(end) - source == end - x) ++end;
      const int start = Strip::start_for(source);
      runs_[count_++] = {start / 2, 4 * (x - strip.start - (source - start)),
                         pixels_between<PixelWord>(x - strip.start, end - strip.start)};
      x = end;
    }
  }

  [[nodiscard]] PixelWord from(const std::uint8_t* row) const {
    PixelWord colours = 0;
#pragma GCC unroll 1
    for (const Run& run : std::span(runs_).first(count_)) {
      PixelWord word;
      std::memcpy(&word, row + run.offset, sizeof word);
      colours |= std::rotl(word, run.rotation) & run.covered;
    }
    return colours;
  }

 private:
  struct Run {
    int offset;
    int rotation;
    PixelWord covered;
  };

  std::array<Run, Strip::kWidth> runs_;
  std::size_t count_ = 0;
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
    const Ink ink = tint_.pixel(pixels_[source / 2] >> source % 2 * 4 & 15, offset, nibble);
    const auto mask = static_cast<std::uint8_t>(ink.mask & nibble);
    const auto colours = static_cast<std::uint8_t>(ink.colours);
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
    memory_.traced() ? copy_pixels(across, down) : copy_strips(across, down);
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

  void copy_strips(const Sampling& across, const Sampling& down) const {
    Memory& memory = memory_;
    for (int left = across.begin; left < across.end; left += Strip::kWidth) {
      const int right = std::min(left + Strip::kWidth, across.end);
      const Strip strip(left, right);
      const Gathering gathering(across, strip, left, right);
      PixelWord colours = 0;
      Ink ink;
      std::ptrdiff_t offset = offset_of({strip.start, down.begin});
      for (int y = down.begin, last = -1; y < down.end; ++y, offset += kRowBytes) {
        const int row = down.source(y);
        const bool fresh = std::exchange(last, row) != row;
        if (fresh) colours = gathering.from(pixels_ + row * kRowBytes);
        if (fresh || tint_.patterned()) ink = tint_.word(colours, offset);
        memory.store_bits(screen_ + offset, ink.mask & strip.covered, ink.colours);
      }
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
