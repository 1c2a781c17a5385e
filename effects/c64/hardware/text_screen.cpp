#include "c64/hardware/text_screen.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "c64/hardware/display.hpp"

namespace demoscope::c64 {
namespace {

TextScreen read_text_screen(const VicRegisters& registers, std::uint16_t bank,
                            const VideoMemory& memory) {
  TextScreen screen{registers, std::uint16_t(bank | registers.screen()),
                    std::uint16_t(bank | registers.charset())};
  std::memcpy(screen.glyphs.data(), memory.from(screen.charset_address), kCharsetSize);
  std::copy_n(memory.from(screen.screen_address), kCells, screen.codes.begin());
  std::copy_n(memory.colours, kCells, screen.colours.begin());
  return screen;
}

}  // namespace

std::vector<int> TextScreen::cells_showing(int code) const {
  std::vector<int> cells;
  for (int cell = 0; cell < kCells; ++cell) {
    if (char_at(cell) == code) cells.push_back(cell);
  }
  return cells;
}

std::array<std::uint8_t, kChars> TextScreen::usual_colours() const {
  std::array<std::uint8_t, kChars> usual{};
  const std::uint8_t contrast = registers[vic::kBackground] == 1 ? 0 : 1;
  usual.fill(multicolour(contrast | 8) ? contrast | 8 : contrast);
  for (int cell = kCells - 1; cell >= 0; --cell) usual[char_at(cell)] = colours[cell];
  return usual;
}

void TextScreen::draw_glyph(const Glyph& glyph, std::uint8_t colour, Picture& picture,
                            Point corner) const {
  const std::array<std::uint8_t, 4> inks = char_colours(registers, colour);
  for (int y = 0; y < kGlyphSize; ++y) {
    const Planes<std::uint8_t> planes = planes_of(glyph[y], multicolour(colour));
    for (int x = 0; x < 8; ++x) {
      picture.pixels[(corner.y + y) * picture.width + corner.x + x] = inks[planes.number_at(x)];
    }
  }
}

Picture TextScreen::picture() const {
  Picture picture = blank_picture(kColumns * 8, kRows * 8);
  for (int cell = 0; cell < kCells; ++cell) {
    draw_glyph(glyphs[char_at(cell)], colours[cell], picture,
               {cell % kColumns * 8, cell / kColumns * 8});
  }
  return picture;
}

Picture TextScreen::sheet() const {
  Picture picture = blank_picture(128, 128);
  const std::array<std::uint8_t, kChars> usual = usual_colours();
  for (int code = 0; code < kChars; ++code) {
    draw_glyph(glyphs[code], usual[code], picture, {code % 16 * 8, code / 16 * 8});
  }
  return picture;
}

std::vector<TextScreen> text_screens(const Vic& chip, const VideoMemory& memory) {
  std::map<int, std::vector<const Scanline*>> lines_by_charset;
  for (const Scanline& line : chip.lines()) {
    if (!line.shows_cells() || line.registers.bitmap()) continue;
    lines_by_charset[line.bank | line.registers.charset()].push_back(&line);
  }
  std::multimap<std::size_t, const Scanline*, std::greater<>> by_use;
  for (const auto& [charset, lines] : lines_by_charset) {
    by_use.emplace(lines.size(), lines[lines.size() / 2]);
  }

  if (by_use.empty()) return {read_text_screen(chip.registers(), memory.bank, memory)};
  std::vector<TextScreen> screens;
  screens.reserve(by_use.size());
  for (const auto& [use, line] : by_use) {
    screens.push_back(read_text_screen(line->registers, line->bank, memory));
  }
  return screens;
}

Picture blank_picture(int width, int height) {
  return {width, height, Bytes(std::size_t(width) * height), c64_palette()};
}

}  // namespace demoscope::c64
