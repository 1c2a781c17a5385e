#include "c64/hardware/display.hpp"
#include "core/inlining.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace demoscope::c64 {
namespace {

/// Where a colour number of a cell gets its colour. The first four are the background registers.
enum class Ink : std::uint8_t {
  background_0,
  background_1,
  background_2,
  background_3,
  colour_ram,
  colour_ram_low,
  code_low,
  code_high,
  black
};

DEMOSCOPE_INLINE inline std::array<Ink, 4> inks_of(DisplayMode mode, std::uint8_t code) {
  using enum Ink;
  switch (mode) {
    case DisplayMode::text: return {background_0, black, black, colour_ram};
    case DisplayMode::multicolour_text:
      return {background_0, background_1, background_2, colour_ram_low};
    case DisplayMode::bitmap: return {code_low, black, black, code_high};
    case DisplayMode::multicolour_bitmap: return {background_0, code_high, code_low, colour_ram};
    case DisplayMode::extended_text: return {Ink(code >> 6), black, black, colour_ram};
    case DisplayMode::invalid: break;
  }
  return {black, black, black, black};
}

DEMOSCOPE_INLINE inline std::uint8_t ink_colour(Ink ink, const VicRegisters& registers,
                                                std::uint8_t code, std::uint8_t colour) {
  switch (ink) {
    case Ink::colour_ram: return colour;
    case Ink::colour_ram_low: return colour & 7;
    case Ink::code_low: return code & 0x0f;
    case Ink::code_high: return code >> 4;
    case Ink::black: return 0;
    default: return registers[vic::kBackground + int(ink)];
  }
}

int sprite_colour_register(int sprite, int number) {
  return number == 2 ? vic::kSpriteColours + sprite : vic::kSpriteShared + number / 2;
}

/// The pixels of a line that are not border.
struct Opening {
  explicit Opening(const Scanline& line) {
    const bool narrow = !line.registers.has(vic::kControlX, vic::kFullSize);
    left = kWindowLeft + (narrow ? 7 : 0);
    right = line.all_border ? left : kWindowLeft + kColumns * 8 - (narrow ? 9 : 0);
  }
  int left;
  int right;
};

const Scanline& line_in_view(std::span<const Scanline> lines, int y) {
  // NTSC has fewer lines than the view, and its last is repeated.
  return lines[std::min<std::size_t>(kFirstViewLine + y, lines.size() - 1)];
}

/// Calls `visit(x, sprite, number)` for each pixel at which a sprite is seen.
void for_each_sprite_pixel(const Scanline& line, Opening opening, auto visit) {
  if (line.shown_sprites == 0) return;
  // The foremost sprite claims a pixel even where it then hides behind the graphics.
  std::array<bool, kViewWidth> claimed{};
  for (int sprite = 0; sprite < kSprites; ++sprite) {
    if (!line.shows(sprite)) continue;
    const Planes<std::uint64_t> planes = line.sprite_planes(sprite);
    const int left = line.sprite_left(sprite);
    const bool behind = line.registers.has(vic::kSpriteBehind, 1U << sprite);
    const std::uint64_t hidden = behind ? line.foreground(left) : 0;
    for (std::uint64_t shape = planes.high | planes.low; shape != 0; shape &= shape - 1) {
      const int bit = std::countr_zero(shape);
      const int x = left + 63 - bit;
      if (x < opening.left || x >= opening.right || std::exchange(claimed[x], true)) continue;
      if ((hidden >> bit & 1) == 0) visit(x, sprite, planes.number_at(x - left));
    }
  }
}

// Drawing.

/// For each byte, eight pixels of all ones or all zeros.
constexpr auto kPixelMasks = [] {
  std::array<std::uint64_t, 256> masks{};
  for (std::size_t byte = 0; byte < masks.size(); ++byte) {
    for (int x = 0; x < 8; ++x) {
      const int place = std::endian::native == std::endian::little ? x : 7 - x;
      if ((byte << x & 0x80) != 0) masks[byte] |= std::uint64_t{0xff} << 8 * place;
    }
  }
  return masks;
}();

/// The mode is a constant so that each one's choice of inks is made by the compiler.
template <DisplayMode kMode>
void draw_cells(const Scanline& line, std::uint8_t* __restrict pixels) {
  constexpr bool kPairs =
      kMode == DisplayMode::multicolour_text || kMode == DisplayMode::multicolour_bitmap;
  for (int column = 0; column < kColumns; ++column) {
    const std::uint8_t code = line.codes[column];
    const std::array<Ink, 4> inks = inks_of(kMode, code);
    const auto fill = [&](int number) {
      return ink_colour(inks[number], line.registers, code, line.colours[column]) *
             std::uint64_t{0x0101010101010101};
    };
    const auto choose = [](std::uint8_t bits, std::uint64_t set, std::uint64_t clear) {
      return clear ^ ((set ^ clear) & kPixelMasks[bits]);
    };
    const auto [high, low] = planes_of(line.graphics[column], kPairs && line.multicolour(column));
    const std::uint64_t cell =
        kPairs ? choose(high, choose(low, fill(3), fill(2)), choose(low, fill(1), fill(0)))
               : choose(high, fill(3), fill(0));
    std::memcpy(pixels + column * 8, &cell, sizeof cell);
  }
}

void draw_line(const Scanline& line, std::uint8_t* pixels) {
  using enum DisplayMode;
  static constexpr std::array kDrawers{draw_cells<text>,          draw_cells<multicolour_text>,
                                       draw_cells<bitmap>,        draw_cells<multicolour_bitmap>,
                                       draw_cells<extended_text>, draw_cells<invalid>};
  const Opening opening(line);
  if (!line.all_border) {
    std::fill_n(pixels + kWindowLeft, 8, line.registers[vic::kBackground]);
    kDrawers[std::size_t(line.registers.mode())](line, pixels + line.graphics_left());
    for_each_sprite_pixel(line, opening, [&](int x, int sprite, int number) {
      pixels[x] = line.registers[sprite_colour_register(sprite, number)];
    });
  }
  std::fill(pixels, pixels + opening.left, line.registers[vic::kBorder]);
  std::fill(pixels + opening.right, pixels + kViewWidth, line.registers[vic::kBorder]);
}

// Tracing.

struct PixelOrigin {
  enum class Part : std::uint8_t { border, scroll_gap, cell, sprite };
  Part part = Part::border;
  int index = 0;   ///< The column or the sprite.
  int number = 0;  ///< The colour number.
  Cell bits;       ///< Those that hold that number.
  Cell colour;
};

Cell colour_register(int index) { return {std::uint16_t(kVicBase + index), 0x0f}; }

Cell bits_of_pixel(int address, int pixel, bool multicolour) {
  return {std::uint16_t(address), std::uint8_t(multicolour ? 0xc0 >> (pixel & 6) : 0x80 >> pixel)};
}

Cell code_cell(const Scanline& line, int column, std::uint8_t mask) {
  return line.idle ? Cell{} : Cell{std::uint16_t(line.screen + line.cell(column)), mask};
}

Cell ink_cell(Ink ink, const Scanline& line, int column) {
  switch (ink) {
    case Ink::colour_ram:
    case Ink::colour_ram_low:
      return line.idle ? Cell{} : Cell{std::uint16_t(kColourRam + line.cell(column)), 0x0f};
    case Ink::code_low: return code_cell(line, column, 0x0f);
    case Ink::code_high: return code_cell(line, column, 0xf0);
    case Ink::black: return {};
    default: return colour_register(vic::kBackground + int(ink));
  }
}

PixelOrigin graphics_origin(const Scanline& line, int x) {
  const int offset = x - line.graphics_left();
  if (offset < 0) {
    return {.part = PixelOrigin::Part::scroll_gap, .colour = colour_register(vic::kBackground)};
  }
  const int column = offset / 8;
  const int number = line.cell_planes(column).number_at(offset % 8);
  const Ink ink = inks_of(line.registers.mode(), line.codes[column])[number];
  return {PixelOrigin::Part::cell, column, number,
          bits_of_pixel(line.graphics_address(column), offset % 8, line.multicolour(column)),
          ink_cell(ink, line, column)};
}

std::array<PixelOrigin, kViewWidth> origins_of(const Scanline& line) {
  std::array<PixelOrigin, kViewWidth> origins;
  origins.fill({.colour = colour_register(vic::kBorder)});
  const Opening opening(line);
  for (int x = opening.left; x < opening.right; ++x) origins[x] = graphics_origin(line, x);
  for_each_sprite_pixel(line, opening, [&](int x, int sprite, int number) {
    const int scale = line.registers.has(vic::kSpriteWide, 1U << sprite) ? 2 : 1;
    const int pixel = (x - line.sprite_left(sprite)) / scale;
    const bool multicolour = line.registers.has(vic::kSpriteMulticolour, 1U << sprite);
    origins[x] = {PixelOrigin::Part::sprite, sprite, number,
                  bits_of_pixel(line.sprites[sprite].address + pixel / 8, pixel % 8, multicolour),
                  colour_register(sprite_colour_register(sprite, number))};
  });
  return origins;
}

PixelCells cells_of(const PixelOrigin& origin, const Scanline& line) {
  if (origin.bits.mask == 0) return {origin.colour};
  // What is written under the character ROM is never shown.
  const Cell bits = in_char_rom_window(origin.bits.address) ? Cell{} : origin.bits;
  const bool chosen_by_code =
      origin.part == PixelOrigin::Part::cell && !line.registers.has(vic::kControlY, vic::kBitmap);
  return {bits, chosen_by_code ? code_cell(line, origin.index, 0xff) : Cell{}, origin.colour};
}

std::string explain_bits(Cell bits, std::uint8_t byte) {
  const int low = std::countr_zero(bits.mask);
  const int width = std::popcount(bits.mask);
  const std::string which =
      width == 1 ? fmt::format("bit {} is", low) : fmt::format("bits {} and {} are", low + 1, low);
  return fmt::format("${:04x}{} was %{:08b}; {} {:0{}b}.", bits.address,
                     in_char_rom_window(bits.address) ? " (character ROM)" : "", byte, which,
                     (byte & bits.mask) >> low, width);
}

std::vector<std::string> explain_cell(const PixelOrigin& origin, const Scanline& line) {
  const int cell = line.cell(origin.index);
  const std::string place = fmt::format("Cell {},{}", cell % kColumns, cell / kColumns);
  const std::string bits = explain_bits(origin.bits, line.graphics[origin.index]);
  if (line.idle) return {"Outside the rows of cells the chip repeats one byte.", bits};
  if (line.registers.has(vic::kControlY, vic::kBitmap)) {
    return {fmt::format("{} of the bitmap, row {}.", place, line.glyph_row), bits};
  }
  return {fmt::format("{} at ${:04x} holds char {}; this is its row {}.", place, line.screen + cell,
                      line.codes[origin.index], line.glyph_row),
          bits};
}

std::vector<std::string> explain_shape(const PixelOrigin& origin, const Scanline& line) {
  switch (origin.part) {
    case PixelOrigin::Part::border: return {"This is the border."};
    case PixelOrigin::Part::scroll_gap: return {"Fine scroll has moved the cells to the right."};
    case PixelOrigin::Part::cell: return explain_cell(origin, line);
    case PixelOrigin::Part::sprite: break;
  }
  const SpriteRow& row = line.sprites[origin.index];
  return {fmt::format("Sprite {}, row {}.", origin.index, row.row),
          explain_bits(origin.bits, row.bytes[origin.bits.address - row.address])};
}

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

void draw_view(std::span<const Scanline> lines, Picture& picture) {
  picture.width = kViewWidth;
  picture.height = kViewHeight;
  picture.palette = c64_palette();
  picture.pixels.resize(std::size_t{kViewWidth} * kViewHeight);
  for (int y = 0; y < kViewHeight; ++y) {
    draw_line(line_in_view(lines, y), &picture.pixels[y * kViewWidth]);
  }
}

std::vector<PixelCells> map_view(std::span<const Scanline> lines, Rect area) {
  std::vector<PixelCells> cells;
  cells.reserve(static_cast<std::size_t>(area.width) * area.height);
  for (int y = area.y; y < area.y + area.height; ++y) {
    const Scanline& line = line_in_view(lines, y);
    const auto origins = origins_of(line);
    for (int x = area.x; x < area.x + area.width; ++x) cells.push_back(cells_of(origins[x], line));
  }
  return cells;
}

std::vector<std::string> explain_view_pixel(std::span<const Scanline> lines, Point pixel) {
  const Scanline& line = line_in_view(lines, pixel.y);
  const PixelOrigin origin = origins_of(line)[pixel.x];
  std::array<std::uint8_t, kViewWidth> pixels{};
  draw_line(line, pixels.data());

  std::vector<std::string> stages = explain_shape(origin, line);
  const std::string from =
      origin.colour.mask == 0 ? "The chip" : fmt::format("${:04x}", origin.colour.address);
  stages.push_back(fmt::format("{} gave colour {} ({}) on raster line {}.", from, pixels[pixel.x],
                               colour_name(pixels[pixel.x]), &line - lines.data()));
  return stages;
}

}  // namespace demoscope::c64
