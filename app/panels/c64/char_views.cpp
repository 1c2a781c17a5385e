#include "panels/c64/char_views.hpp"

#include <fmt/core.h>

#include <cmath>

#include "c64/hardware/display.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

float glyph_bytes_width() { return px(22); }

}  // namespace

GlyphLook glyph_look(const c64::TextScreen& screen, std::uint8_t colour) {
  const std::array<std::uint8_t, 4> inks = c64::char_colours(screen.registers, colour);
  GlyphLook look{.multicolour = screen.multicolour(colour)};
  for (std::size_t number = 0; number < inks.size(); ++number) {
    look.colours[number] = to_colour(c64::c64_palette()[inks[number]]);
  }
  if (!look.multicolour) look.colours[1] = look.colours[3];
  return look;
}

const c64::TextScreen& screen_with(const std::vector<c64::TextScreen>& screens, int glyph_address) {
  for (const c64::TextScreen& screen : screens) {
    if (screen.charset_address == (glyph_address & -c64::kCharsetSize)) return screen;
  }
  return screens.front();
}

std::optional<std::uint16_t> address_just_written(Player& player) {
  const StepAccesses* step = player.current_accesses();
  if (!step || step->written.empty()) return std::nullopt;
  return step->written.back().address;
}

void glyph_bytes(const c64::Glyph& glyph, float row_height, int lit_row) {
  const FontScope mono(Font::mono);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::Dummy({glyph_bytes_width(), row_height * c64::kGlyphSize});
  for (int row = 0; row < c64::kGlyphSize; ++row) {
    const ImVec2 min = corner + ImVec2(0, float(row) * row_height);
    const bool lit = row == lit_row;
    if (lit) {
      ImGui::GetWindowDrawList()->AddRectFilled(min, min + ImVec2(glyph_bytes_width(), row_height),
                                                theme::kChanged, px(2));
    }
    const ImU32 plain = glyph[row] == 0 ? theme::kFaintText : theme::kText;
    draw_text(min + ImVec2(px(3), std::round((row_height - ImGui::GetFontSize()) / 2)),
              lit ? theme::kWell : plain, fmt::format("{:02x}", glyph[row]));
  }
}

float live_char_width(float cell_size) { return cell_size * 8 + px(2) + glyph_bytes_width(); }

bool live_char(Player& player, const c64::TextScreen& screen, int code, float cell_size) {
  const int address = screen.glyph_address(code);
  const int lit_row = address_just_written(player).value_or(0) - address;
  ImGui::PushID(address);
  ImGui::BeginGroup();
  {
    const FontScope small(Font::small);
    label(fmt::format("Char {} at ${:04x}", code, address), theme::kDimText);
  }
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool clicked = invisible_button("glyph", {cell_size * 8, cell_size * 8});
  name_item(fmt::format("char {}", code));
  const GlyphLook look = glyph_look(screen, screen.usual_colours()[code]);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner - px(1, 1), ImGui::GetItemRectMax(), theme::kBorder);
  for (int y = 0; y < c64::kGlyphSize; ++y) {
    const auto planes = c64::planes_of(screen.glyphs[code][y], look.multicolour);
    for (int x = 0; x < 8; ++x) {
      const ImVec2 min = corner + vec(x, y) * cell_size;
      list.AddRectFilled(min, min + ImVec2(cell_size, cell_size) - px(1, 1),
                         look.colours[planes.number_at(x)]);
    }
  }
  if (lit_row >= 0 && lit_row < c64::kGlyphSize) {
    list.AddRect(corner + vec(0, lit_row) * cell_size - px(1, 1),
                 corner + vec(8, lit_row + 1) * cell_size, theme::kChanged);
  }
  ImGui::SameLine(0, px(2));
  glyph_bytes(screen.glyphs[code], cell_size, lit_row);
  ImGui::EndGroup();
  ImGui::PopID();
  return clicked;
}

}  // namespace demoscope::app
