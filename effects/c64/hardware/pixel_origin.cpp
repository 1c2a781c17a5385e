#include "c64/hardware/pixel_origin.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <span>

#include "c64/hardware/display.hpp"
#include "c64/hardware/inks.hpp"
#include "c64/hardware/line_cycles.hpp"
#include "c64/hardware/sprite_shifter.hpp"

namespace demoscope::c64 {
namespace {

struct PixelOrigin {
  enum class Part : std::uint8_t { dark, border, gap, cell, sprite };
  const Scanline* line = nullptr;
  Part part = Part::dark;
  int index = 0;          ///< The column, or the sprite's slot.
  Cell bits;              ///< Those that hold its colour number.
  std::uint8_t byte = 0;  ///< In which they were.
  Cell code;              ///< That chose the glyph.
  Cell colour;
};
using Part = PixelOrigin::Part;
using RowOrigins = std::array<PixelOrigin, kViewWidth>;

Cell colour_register(int index) { return {std::uint16_t(kVicBase + index), 0x0f}; }

struct CellTracer {
  const Scanline& line;
  const PixelControls& controls;
  RowOrigins& origins;

  void whole_cells(int x, int first, int count) const {
    for (int column = first; column < first + count; ++column, x += 8) {
      if (!line.live(column)) {
        gap(x, 8, column);
        continue;
      }
      const bool pairs = shows_pairs(line, column, controls);
      const Planes<std::uint8_t> planes = planes_of(line.graphics[column], pairs);
      const std::array inks{ink_cell(column, 0), ink_cell(column, 1), ink_cell(column, 2),
                            ink_cell(column, 3)};
      std::fill_n(&origins[x], 8, cell_origin(column));
      for (int place = 0; place < 8; ++place) {
        origins[x + place].bits.mask = std::uint8_t(pairs ? 0xc0 >> (place & 6) : 0x80 >> place);
        origins[x + place].colour = inks[planes.number_at(place)];
      }
    }
  }
  void pixel(CellPixel pixel) const {
    if (!line.live(pixel.column) || pixel.bits == 0) return gap(pixel.x, 1, pixel.column);
    PixelOrigin& origin = origins[pixel.x] = cell_origin(pixel.column);
    origin.bits.mask = pixel.bits;
    origin.colour = ink_cell(pixel.column, pixel.number);
  }
  void gap(int x, int count, int column) const {
    std::fill_n(
        &origins[x], count,
        PixelOrigin{
            .line = &line, .part = Part::gap, .index = column, .colour = ink_cell(column, 0)});
  }

  /// All but which bits, and the colour.
  [[nodiscard]] PixelOrigin cell_origin(int column) const {
    return {&line,
            Part::cell,
            column,
            {line.graphics_addresses[column]},
            line.graphics[column],
            controls.bitmap() ? Cell{} : code_cell(column, 0xff)};
  }
  [[nodiscard]] bool fetched(int column) const { return column >= 0 && line.cells.fetched(column); }
  [[nodiscard]] Cell code_cell(int column, std::uint8_t mask) const {
    return fetched(column) ? Cell{line.cells.sources[column], mask} : Cell{};
  }
  [[nodiscard]] Cell ink_cell(int column, int number) const {
    switch (const Ink ink = inks_of(controls.mode(), code_in(line, column))[number]) {
      case Ink::colour_ram:
      case Ink::colour_ram_low:
        return fetched(column) ? Cell{std::uint16_t(kColourRam + line.cells.cell(column)), 0x0f}
                               : Cell{};
      case Ink::code_low: return code_cell(column, 0x0f);
      case Ink::code_high: return code_cell(column, 0xf0);
      case Ink::black: return {};
      default: return colour_register(vic::kBackground + int(ink));
    }
  }
};

RowOrigins origins_of(const Scanline& line, const Timing& timing) {
  RowOrigins origins;
  const PixelRuns runs(line);
  CellShifter cells(line);
  const SpriteLayer sprites(line, runs, timing);
  runs.for_each(0, kViewWidth, [&](int from, int to, const PixelControls& controls) {
    cells.run(from, to, controls, CellTracer{line, controls, origins});
    sprites.for_each_pixel(from, to, controls, [&](int x, const SpriteShape& shape, int number) {
      const SpriteRow& row = line.sprites[shape.slot];
      const std::uint32_t bits = sprite_bits_at(line, runs, timing, shape.slot, x);
      const int byte = std::countl_zero(bits) / 8;
      const bool fetched = row.offset != SpriteRow::kUnfetched;
      origins[x] = {
          &line,
          Part::sprite,
          shape.slot,
          fetched ? Cell{row.address(byte), std::uint8_t(bits >> (24 - 8 * byte))} : Cell{},
          row.bytes[byte],
          {},
          colour_register(sprite_colour_register(shape.sprite(), number))};
    });
  });
  const PixelOrigin border{
      .line = &line, .part = Part::border, .colour = colour_register(vic::kBorder)};
  std::fill(origins.begin(), origins.begin() + line.opens, border);
  std::fill(origins.begin() + line.closes, origins.end(), border);
  return origins;
}

RowOrigins origins_in_row(const Raster& raster, int row) {
  const Scanline* line = raster.line_in_row(row);
  RowOrigins origins = line ? origins_of(*line, raster.timing) : RowOrigins{};
  if (row == raster.beam_row()) {
    std::copy_n(origins_of(*raster.unfinished, raster.timing).begin(), raster.beam_x(),
                origins.begin());
  }
  return origins;
}

PixelCells cells_of(const PixelOrigin& origin) {
  if (origin.bits.mask == 0) return {origin.colour};
  // What is written under the character ROM is never shown.
  return {in_char_rom_window(origin.bits.address) ? Cell{} : origin.bits, origin.code,
          origin.colour};
}

/// The last cycle, from 1, in which a store to a colour register reaches the pixel.
int last_colour_cycle(int x) { return (x - view_x(0)) / 8 + 1; }

std::string explain_bits(const PixelOrigin& origin) {
  const Cell bits = origin.bits;
  const int low = std::countr_zero(bits.mask);
  const int width = std::popcount(bits.mask);
  const std::string which =
      width == 1 ? fmt::format("bit {} is", low) : fmt::format("bits {} and {} are", low + 1, low);
  return fmt::format("${:04x}{} was %{:08b}; {} {:0{}b}.", bits.address,
                     in_char_rom_window(bits.address) ? " (character ROM)" : "", origin.byte, which,
                     (origin.byte & bits.mask) >> low, width);
}

std::string explain_cell(const PixelOrigin& origin) {
  const Scanline& line = *origin.line;
  const int column = origin.index;
  if (column < line.idle_columns) return "Outside the rows of cells the chip repeats one byte.";
  if (!line.cells.fetched(column)) {
    return "The line turned bad too late for the chip to have the bus, so it read this code as "
           "255.";
  }
  const int cell = line.cells.cell(column);
  const int row = origin.bits.address % kGlyphSize;
  const std::string place = fmt::format("Cell {},{}", cell % kColumns, cell / kColumns);
  if (origin.code.mask == 0) return fmt::format("{} of the bitmap, row {}.", place, row);
  return fmt::format("{} at ${:04x} holds char {}; this is its row {}.", place, origin.code.address,
                     line.cells.codes[column], row);
}

std::vector<std::string> explain_shape(const PixelOrigin& origin, int x) {
  switch (origin.part) {
    case Part::dark: return {"The beam is dark on its way back to the top."};
    case Part::border: return {"This is the border."};
    case Part::gap: {
      const bool in_window = x >= kWindowLeft && x < kWindowLeft + 8 * kColumns;
      return {in_window && origin.line->live_columns != 0
                  ? "Fine scroll has moved the cells to the right."
                  : "The border is open, and there are no cells here."};
    }
    case Part::cell: return {explain_cell(origin), explain_bits(origin)};
    case Part::sprite: break;
  }
  const int sprite = origin.index / 2;
  if (origin.bits.mask == 0) {
    return {fmt::format("Sprite {}, before its first row was fetched.", sprite)};
  }
  return {fmt::format("Sprite {}, row {}.", sprite, origin.line->sprites[origin.index].offset / 3),
          explain_bits(origin)};
}

/// If the pixel's colour register had been changed on its own line.
std::string explain_split(const PixelOrigin& origin, int x) {
  std::string when;
  for (const RegisterChange change : origin.line->changed()) {
    if (colour_register(change.index) == origin.colour && change.cycle <= last_colour_cycle(x)) {
      when = fmt::format(", where it was stored in cycle {}", change.cycle);
    }
  }
  return when;
}

}  // namespace

std::vector<PixelCells> map_view(const Raster& raster, Rect area) {
  std::vector<PixelCells> cells(static_cast<std::size_t>(area.width) * area.height);
  auto next = cells.begin();
  for (int y = area.y; y < area.y + area.height; ++y) {
    const RowOrigins origins = origins_in_row(raster, y);
    for (const PixelOrigin& origin : std::span(origins).subspan(area.x, area.width)) {
      *next++ = cells_of(origin);
    }
  }
  return cells;
}

std::vector<std::string> explain_view_pixel(const Raster& raster, Point pixel) {
  const PixelOrigin origin = origins_in_row(raster, pixel.y)[pixel.x];
  std::vector<std::string> stages = explain_shape(origin, pixel.x);
  if (!origin.line) return stages;

  std::array<std::uint8_t, kViewWidth> pixels{};
  draw_line(*origin.line, raster.timing, pixels.data());
  const std::string from =
      origin.colour.mask == 0 ? "The chip" : fmt::format("${:04x}", origin.colour.address);
  stages.push_back(fmt::format("{} gave colour {} ({}) on raster line {}{}.", from, pixels[pixel.x],
                               colour_name(pixels[pixel.x]), view_line(raster.timing, pixel.y),
                               explain_split(origin, pixel.x)));
  return stages;
}

PixelDeadlines deadlines_of(const Raster& raster, Point pixel, Clock frame_start) {
  const PixelOrigin origin = origins_in_row(raster, pixel.y)[pixel.x];
  if (!origin.line) return {};
  const Timing& timing = raster.timing;
  const int line = view_line(timing, pixel.y);
  // What the beam has not reached is left from the frame before.
  if (raster.unfinished && origin.line != raster.unfinished && line >= raster.beam.line) {
    frame_start -= timing.cycles_per_frame();
  }
  const auto start_of = [&](int on_line, int cycle) {
    return frame_start + on_line * timing.cycles_per_line + cycle - 1;
  };
  const Clock cell_fetch =
      start_of(origin.line->cells_line, cycle::kCellFetches.first + origin.index);
  const bool from_register = origin.colour.address >= kVicBase && origin.colour.address < kSidBase;
  const Clock colour = from_register ? start_of(line, last_colour_cycle(pixel.x) + 1) : cell_fetch;
  if (origin.bits.mask == 0) return {colour};
  if (origin.part == Part::cell) {
    return {start_of(line, cycle::kGraphicsFetches.first + origin.index), cell_fetch, colour};
  }
  const int turn = cycle::of_sprite_fetch(timing, origin.index / 2);
  const bool same_line = x_of_cycle(turn) < origin.line->sprites[origin.index].left;
  return {start_of(same_line ? line : line - 1, turn), 0, colour};
}

}  // namespace demoscope::c64
