#include "c64/hardware/cell_shifter.hpp"

#include <span>

namespace demoscope::c64 {
namespace {

struct ForegroundSink {
  const Scanline& line;
  const PixelControls& controls;
  std::span<std::uint64_t> words;

  void whole_cells(int x, int first, int count) const {
    for (int column = first; column < first + count; ++column, x += 8) {
      put(x, planes_of(line.graphics[column], shows_pairs(line, column, controls)).high);
    }
  }
  void pixel(CellPixel pixel) const { put(pixel.x, pixel.number >= 2 ? 0x80 : 0); }
  void gap(int /*x*/, int /*count*/, int /*column*/) const {}

  void put(int x, std::uint8_t eight) const {
    const std::uint64_t pixels = std::uint64_t{eight} << 56;
    words[x / 64] |= pixels >> x % 64;
    if (x % 64 > 56) words[x / 64 + 1] |= pixels << (64 - x % 64);
  }
};

}  // namespace

Foreground::Foreground(const Scanline& line, const PixelRuns& runs) {
  if (line.live_columns == 0) return;
  CellShifter shifter(line);
  runs.for_each(0, kViewWidth, [&](int from, int to, const PixelControls& controls) {
    shifter.run(from, to, controls, ForegroundSink{line, controls, words_});
  });
}

std::uint64_t Foreground::from(int left) const {
  std::uint64_t pixels = 0;
  const int first = left >> 6;
  for (int word = std::max(first, 0); word <= first + 1 && word < int(words_.size()); ++word) {
    pixels |= seen_from(words_[word], left - 64 * word);
  }
  return pixels;
}

}  // namespace demoscope::c64
