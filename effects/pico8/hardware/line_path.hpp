// The pixels of a line, as the console steps them: from the upper end, with both coordinates in
// 16.16 and starting at the middle of a pixel.
#pragma once

#include <cstdlib>

#include "core/inlining.hpp"
#include "pico8/hardware/pixel_words.hpp"

namespace demoscope::pico8 {

/// All ones if `value` is negative. Which way a line points is too random to branch on.
constexpr int sign_mask(int value) { return value >> 31; }

/// Both corners are inside it.
constexpr Box box_between(Point corner, Point opposite) {
  const int left = (opposite.x - corner.x) & sign_mask(opposite.x - corner.x);
  const int up = (opposite.y - corner.y) & sign_mask(opposite.y - corner.y);
  return {corner.x + left, corner.y + up, opposite.x - left + 1, opposite.y - up + 1};
}

/// A 16.16 number at each of four steps in a row, which is how many one instruction can work on.
using FourSteps [[gnu::vector_size(16)]] = std::uint32_t;

inline FourSteps four_steps(std::uint32_t start, std::uint32_t stride) {
  return start + (stride & FourSteps{0, ~0U, 0, ~0U}) + (2 * stride & FourSteps{0, 0, ~0U, ~0U});
}

/// The part of a line that is inside a clip.
class LinePath {
 public:
  DEMOSCOPE_INLINE LinePath(Point from, Point to, Box clip, bool patterned = false)
      : reversed_(sign_mask(to.y - from.y)) {
    const Point back{(to.x - from.x) & reversed_, (to.y - from.y) & reversed_};
    from = {from.x + back.x, from.y + back.y};
    to = {to.x - back.x, to.y - back.y};
    steps_ = std::max(std::abs(to.x - from.x), to.y - from.y);
    across_ = Axis(from.x, to.x, steps_);
    down_ = Axis(from.y, to.y, steps_);
    if (clip.contains(from) && clip.contains(to)) {
      shown_ = {0, steps_};
      taken_ = steps_ + 1;
    } else if (!box_between(from, to).within(clip).empty()) {
      // Recordings show no pixel for a place exactly on the screen's left edge, nor on its top
      // edge unless there is a fill pattern.
      const Steps columns = across_.between(clip.left, clip.right, true, steps_);
      const Steps rows = down_.between(clip.top, clip.bottom, !patterned, steps_);
      shown_ = {std::max(columns.first, rows.first), std::min(columns.last, rows.last)};
      taken_ = to.y - from.y < steps_ ? columns.count() : rows.count();
    }
  }

  /// The steps that the console pays for: those between the clip's edges along the longer axis.
  [[nodiscard]] int taken() const { return taken_; }
  /// No more than the clip is wide or high.
  [[nodiscard]] int pixels() const { return shown_.count(); }
  /// How many steps a pixel is from the first end that was given.
  [[nodiscard]] int steps_to(int index) const {
    return reversed_ != 0 ? steps_ - shown_.first - index : shown_.first + index;
  }

  /// Calls `visit(its index, its byte's offset in the image, its nibble)` for each pixel.
  template <typename Visit>
  DEMOSCOPE_INLINE void walk(Visit visit) const {
    // What is left is on the screen, so 32 bits hold it.
    const auto dx = static_cast<std::uint32_t>(across_.stride);
    const auto dy = static_cast<std::uint32_t>(down_.stride);
    FourSteps x = four_steps(static_cast<std::uint32_t>(across_.at(shown_.first)), dx);
    FourSteps y = four_steps(static_cast<std::uint32_t>(down_.at(shown_.first)), dy);
    const std::ptrdiff_t count = pixels();
    for (std::ptrdiff_t first = 0; first < count; first += 4, x += 4 * dx, y += 4 * dy) {
      const FourSteps offsets = (y >> 16) * kRowBytes + (x >> 17);
      const FourSteps nibbles = 0x0f ^ -(x >> 16 & 1);
#pragma GCC unroll 4
      for (int lane = 0; lane < 4; ++lane) {
        if (first + lane == count) return;
        visit(first + lane, offsets[lane], static_cast<std::uint8_t>(nibbles[lane]));
      }
    }
  }

 private:
  struct Steps {
    int first = 0;
    int last = -1;

    [[nodiscard]] int count() const { return std::max(last - first + 1, 0); }
  };

  struct Axis {
    std::int64_t start = 0;
    std::int64_t stride = 0;

    Axis() = default;
    Axis(int from, int to, int steps)
        : start(std::int64_t{from} * Fixed::kOne + Fixed::kOne / 2),
          stride(std::int64_t{to - from} * Fixed::kOne / std::max(steps, 1)) {}

    [[nodiscard]] std::int64_t at(int step) const { return start + stride * step; }

    /// The steps, of those up to `last`, that fall in the pixels from `low` up to `high`.
    [[nodiscard]] Steps between(int low, int high, bool skips_zero, int last) const {
      const std::int64_t least = low == 0 && skips_zero ? 1 : low * Fixed::kOne;
      const std::int64_t most = high * Fixed::kOne - 1;
      // How far it must move to come in, and how far it may before it is out.
      const std::int64_t entry = stride < 0 ? start - most : least - start;
      const std::int64_t exit = entry + most - least;
      const std::int64_t speed = std::abs(stride);
      if (exit < 0 || entry > speed * last) return {};
      return {entry <= 0 ? 0 : static_cast<int>((entry + speed - 1) / speed),
              exit >= speed * last ? last : static_cast<int>(exit / speed)};
    }
  };

  int reversed_;
  int steps_ = 0;
  int taken_ = 0;
  Steps shown_;
  Axis across_;
  Axis down_;
};

}  // namespace demoscope::pico8
