#include "c64/hardware/display.hpp"

#include <algorithm>
#include <cstring>

#include "c64/hardware/inks.hpp"
#include "c64/hardware/sprite_shifter.hpp"

namespace demoscope::c64 {
namespace {

/// For each byte, eight pixels of all ones or all zeros.
constexpr auto kPixelMasks = [] {
  std::array<std::array<std::uint8_t, 8>, 256> masks{};
  for (std::size_t byte = 0; byte < masks.size(); ++byte) {
    for (int x = 0; x < 8; ++x) masks[byte][x] = (byte << x & 0x80) != 0 ? 0xff : 0;
  }
  return masks;
}();

DEMOSCOPE_INLINE inline std::uint64_t choose_pixels(std::uint8_t bits, std::uint64_t set,
                                                    std::uint64_t clear) {
  std::uint64_t mask = 0;
  std::memcpy(&mask, kPixelMasks[bits].data(), sizeof mask);
  return clear ^ ((set ^ clear) & mask);
}

/// The mode is a constant so that each one's choice of inks is made by the compiler.
template <DisplayMode kMode>
void draw_cells(const Scanline& line, const PixelControls& controls, int first, int count,
                std::uint8_t* __restrict pixels) {
  constexpr bool kPairs =
      kMode == DisplayMode::multicolour_text || kMode == DisplayMode::multicolour_bitmap;
  for (int column = first; column < first + count; ++column, pixels += 8) {
    const std::uint8_t code = line.cells.codes[column];
    const std::array<Ink, 4> inks = inks_of(kMode, code);
    const auto fill = [&](int number) {
      return ink_colour(inks[number], controls, code, line.cells.colours[column]) *
             std::uint64_t{0x0101010101010101};
    };
    const auto [high, low] =
        planes_of(line.graphics[column], kPairs && shows_pairs(line, column, controls));
    const std::uint64_t cell = kPairs ? choose_pixels(high, choose_pixels(low, fill(3), fill(2)),
                                                      choose_pixels(low, fill(1), fill(0)))
                                      : choose_pixels(high, fill(3), fill(0));
    std::memcpy(pixels, &cell, sizeof cell);
  }
}

struct CellPainter {
  const Scanline& line;
  const PixelControls& controls;
  std::uint8_t* pixels;

  void whole_cells(int x, int first, int count) const {
    using enum DisplayMode;
    static constexpr std::array kDrawers{draw_cells<text>,          draw_cells<multicolour_text>,
                                         draw_cells<bitmap>,        draw_cells<multicolour_bitmap>,
                                         draw_cells<extended_text>, draw_cells<invalid>};
    kDrawers[std::size_t(controls.mode())](line, controls, first, count, pixels + x);
  }
  void pixel(CellPixel pixel) const {
    pixels[pixel.x] = colour_of(pixel.column, pixel.number, line.cells.colours[pixel.column]);
  }
  void gap(int x, int count, int column) const {
    std::fill_n(pixels + x, count, colour_of(column, 0, 0));
  }

  [[nodiscard]] std::uint8_t colour_of(int column, int number, std::uint8_t colour) const {
    const std::uint8_t code = code_in(line, column);
    return ink_colour(inks_of(controls.mode(), code)[number], controls, code, colour);
  }
};

}  // namespace

Palette c64_palette() {
  static constexpr auto kColours = [] {
    constexpr std::array<std::uint32_t, 16> kHex{
        0x000000, 0xffffff, 0x813338, 0x75cec8, 0x8e3c97, 0x56ac4d, 0x2e2c9b, 0xedf171,
        0x8e5029, 0x553800, 0xc46c71, 0x4a4a4a, 0x7b7b7b, 0xa9ff9f, 0x706deb, 0xb2b2b2};
    std::array<Rgb, kHex.size()> colours;
    std::transform(kHex.begin(), kHex.end(), colours.begin(), Rgb::from_hex);
    return colours;
  }();
  return kColours;
}

const char* colour_name(int colour) {
  static constexpr std::array kNames{"black",  "white",       "red",        "cyan",
                                     "purple", "green",       "blue",       "yellow",
                                     "orange", "brown",       "light red",  "dark grey",
                                     "grey",   "light green", "light blue", "light grey"};
  return kNames[colour & 0x0f];
}

std::array<std::uint8_t, 4> char_colours(const VicRegisters& registers, std::uint8_t colour) {
  const bool multicolour = registers.mode() == DisplayMode::multicolour_text;
  const std::array<Ink, 4> inks = inks_of(multicolour ? registers.mode() : DisplayMode::text, 0);
  std::array<std::uint8_t, 4> colours{};
  std::transform(inks.begin(), inks.end(), colours.begin(),
                 [&](Ink ink) { return ink_colour(ink, registers, 0, colour); });
  return colours;
}

void draw_line(const Scanline& line, const Timing& timing, std::uint8_t* pixels) {
  const PixelRuns runs(line);
  if (!line.all_border()) {
    CellShifter cells(line);
    const SpriteLayer sprites(line, runs, timing);
    const int left = std::min<int>(line.opens, kWindowLeft);
    runs.for_each(left, line.closes, [&](int from, int to, const PixelControls& controls) {
      cells.run(from, to, controls, CellPainter{line, controls, pixels});
      sprites.for_each_pixel(from, to, controls, [&](int x, const SpriteShape& shape, int number) {
        pixels[x] = controls[sprite_colour_register(shape.sprite(), number)];
      });
    });
  }
  const auto cover = [&](int from, int to, const PixelControls& controls) {
    std::fill(pixels + from, pixels + to, controls[vic::kBorder]);
  };
  runs.for_each(0, line.opens, cover);
  runs.for_each(line.closes, kViewWidth, cover);
}

void draw_view(const Raster& raster, Picture& picture) {
  picture.width = kViewWidth;
  picture.height = kViewHeight;
  picture.palette = c64_palette();
  picture.pixels.resize(std::size_t{kViewWidth} * kViewHeight);
  for (int row = 0; row < kViewHeight; ++row) {
    std::uint8_t* pixels = &picture.pixels[row * kViewWidth];
    const Scanline* line = raster.line_in_row(row);
    line ? draw_line(*line, raster.timing, pixels) : void(std::fill_n(pixels, kViewWidth, 0));
  }
  if (const int row = raster.beam_row(); row >= 0) {
    std::array<std::uint8_t, kViewWidth> pixels{};
    draw_line(*raster.unfinished, raster.timing, pixels.data());
    std::copy_n(pixels.begin(), raster.beam_x(), &picture.pixels[row * kViewWidth]);
  }
}

}  // namespace demoscope::c64
