// The shift register that turns a line's graphics bytes into colour numbers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "c64/hardware/pixel_runs.hpp"
#include "c64/hardware/planes.hpp"
#include "c64/hardware/view.hpp"

namespace demoscope::c64 {

/// A pixel that is made on its own, where something changes within a cell.
struct CellPixel {
  int x = 0;
  int column = 0;
  int number = 0;
  std::uint8_t bits = 0;  ///< Those of the byte that gave the number.
};

/// Takes a line's pixels from the left. A gap has colour number 0 and no bits behind it; its column
/// is the last one shown, or -1.
template <typename T>
concept CellSink = requires(T sink, int x, int count, int column, CellPixel pixel) {
  sink.whole_cells(x, column, count);
  sink.pixel(pixel);
  sink.gap(x, count, column);
};

inline bool shows_pairs(const Scanline& line, int column, const PixelControls& controls) {
  return controls.groups_pairs() && controls.may_pair(line.cells.colours[column]);
}

class CellShifter {
 public:
  explicit CellShifter(const Scanline& line) : line_(line) {}

  /// For each run of the line in turn, starting no further right than the window does.
  void run(int x, int to, const PixelControls& controls, CellSink auto&& sink) {
    // Switching multicolour on holds the last pixel for one more.
    if (controls.groups_pairs() && !grouping_) pair_starts_ = false;
    grouping_ = controls.groups_pairs();

    while (x < to) {
      const int next = column_ + 1;
      const int load = next < kColumns ? kWindowLeft + 8 * next + controls.scroll() : to;
      if (const int whole = std::min((to - x) / 8, kColumns - next); x == load && whole > 0) {
        sink.whole_cells(x, next, whole);
        column_ += whole;
        x += 8 * whole;
        shifted_ = 8;
        pixel_ = {};
        pair_starts_ = true;
      } else if (x == load) {
        column_ = next;
        shifted_ = 0;
        pair_starts_ = true;
        sink.pixel(shift(x++, controls));
      } else if (shifted_ < 8 || (pixel_.number != 0 && !pair_starts_ && next < kColumns)) {
        // A pair that is out of step outlasts its byte, unless the next load cuts it short.
        sink.pixel(shift(x++, controls));
      } else {
        const int count = std::min(load, to) - x;
        sink.gap(x, count, column_);
        x += count;
        pixel_ = {};
      }
    }
  }

 private:
  CellPixel shift(int x, const PixelControls& controls) {
    const unsigned byte = line_.graphics[column_] << shifted_ & 0xff;
    if (!shows_pairs(line_, column_, controls)) {
      // Where the inks are multicolour's already, a set bit is taken for the first of a pair.
      const bool half_pair = controls.may_pair(line_.cells.colours[column_]);
      pixel_.number = byte < 0x80 ? 0 : half_pair ? 2 : 3;
      pixel_.bits = std::uint8_t(0x80 >> shifted_);
    } else if (pair_starts_) {
      pixel_.number = int(byte >> 6);
      pixel_.bits = std::uint8_t(0xc0 >> shifted_);
    }
    pair_starts_ = !pair_starts_;
    ++shifted_;
    pixel_.x = x;
    pixel_.column = column_;
    return pixel_;
  }

  const Scanline& line_;
  CellPixel pixel_;
  int column_ = -1;
  int shifted_ = 8;
  bool pair_starts_ = true;
  bool grouping_ = false;
};

/// The pixels of the graphics that sprites hit, and can hide behind: colour numbers 2 and 3.
class Foreground {
 public:
  Foreground(const Scanline& line, const PixelRuns& runs);

  /// 64 of them from `left`, the first in the top bit.
  [[nodiscard]] std::uint64_t from(int left) const;

 private:
  std::array<std::uint64_t, kViewWidth / 64> words_{};
};

}  // namespace demoscope::c64
