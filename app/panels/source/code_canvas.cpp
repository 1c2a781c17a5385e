#include "panels/source/code_canvas.hpp"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>

#include "machines/machines.hpp"
#include "widgets/borrowed_letters.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

constexpr float kLineSpacing = 3;
constexpr float kTopMargin = 4;
constexpr float kValueStripHeight = 15;

}  // namespace

void draw_character(const CellWidths& widths, std::string_view character, ImVec2 min, ImVec2 max,
                    ImU32 colour) {
  if (const SourceGlyph* glyph = is_ascii(character[0]) ? nullptr : widths.glyph(character)) {
    draw_glyph(*glyph, min, max, colour);
  } else if (!is_blank(character[0])) {
    want_letters(character);
    ImGui::GetWindowDrawList()->AddText(min, colour, character.data(),
                                        character.data() + character.size());
  }
}

const CellWidths& all_cell_widths() {
  static const CellWidths kWidths = [] {
    std::vector<SourceGlyph> glyphs;
    for (const Language* language : machines()) {
      for (SourceGlyph& glyph : language->glyphs()) glyphs.push_back(std::move(glyph));
    }
    return CellWidths(glyphs, 1);
  }();
  return kWidths;
}

ImU32 token_colour(TokenKind kind) {
  switch (kind) {
    case TokenKind::keyword: return hex_colour(0xf08fb8);
    case TokenKind::builtin: return hex_colour(0x7dc0ff);
    case TokenKind::number: return hex_colour(0x7fe0c8);
    case TokenKind::string: return hex_colour(0xb9dc86);
    case TokenKind::symbol: return hex_colour(0xa3abbd);
    case TokenKind::comment: return hex_colour(0x778096);
    case TokenKind::mark: return hex_colour(0x958bc4);
    case TokenKind::name: break;
  }
  return theme::kText;
}

ImVec2 code_cell() {
  // Widths are rounded up to whole pixels, so one character would be measured too wide.
  constexpr int kSample = 256;
  return {text_size(std::string(kSample, '0')).x / kSample,
          std::round(ImGui::GetFontSize()) + px(kLineSpacing)};
}

void draw_glyph(const SourceGlyph& glyph, ImVec2 min, ImVec2 max, ImU32 colour) {
  constexpr int kInkedRows = 5;
  const int columns = CellWidths::width(glyph) * 4 - 1;
  const float dot = std::max(1.0F, std::round((max.x - min.x) / float(columns + 1)));
  const ImVec2 centred = (min + max - vec(columns, kInkedRows) * dot) * 0.5F;
  const ImVec2 corner{std::round(centred.x), std::round(centred.y)};
  for (int y = 0; y < std::ssize(glyph.rows); ++y) {
    for (unsigned bits = glyph.rows[y]; bits != 0; bits &= bits - 1) {
      const ImVec2 at = corner + vec(std::countr_zero(bits), y) * dot;
      ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2(dot, dot), colour);
    }
  }
}

void draw_code_line(ImVec2 at, float width, ImU32 colour, std::string_view text) {
  if (std::all_of(text.begin(), text.end(), is_ascii))
    return draw_text(at, colour, fit_text(text, width));
  const CellWidths& widths = all_cell_widths();
  const float cell = code_cell().x;
  const float last = code_line_width(text) <= width ? FLT_MAX : at.x + width - 2 * cell;
  for (std::size_t begin = 0; begin < text.size(); begin = next_character(text, begin)) {
    const std::string_view character = TextRange{begin, next_character(text, begin)}.of(text);
    if (at.x > last || character == "\n") return draw_text(at, colour, "…");
    const ImVec2 size{cell * float(widths.width(character, 0)), ImGui::GetFontSize()};
    draw_character(widths, character, at, at + size, colour);
    at.x += size.x;
  }
}

float code_line_width(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), is_ascii)) return text_size(text).x;
  float cells = 0;
  for (std::size_t begin = 0; begin < text.size(); begin = next_character(text, begin)) {
    cells +=
        float(all_cell_widths().width(TextRange{begin, next_character(text, begin)}.of(text), 0));
  }
  return cells * code_cell().x;
}

CodeCanvas::CodeCanvas(const ShownSource& source, float gutter_width)
    : source_(source),
      cell_(code_cell()),
      left_(ImGui::GetCursorScreenPos().x),
      origin_(ImGui::GetCursorScreenPos() + ImVec2(gutter_width, px(kTopMargin))) {
  const auto& rows = source.layout().rows();
  const float height = ImGui::GetWindowHeight();
  invisible_button("code", {std::max(ImGui::GetContentRegionAvail().x, 1.0F),
                            std::max(height, top_of(int(rows.size()) + 1))});
  hovered_ = ImGui::IsItemHovered();
  held_ = ImGui::IsItemActive();
  name_area("code", {origin_.x, ImGui::GetWindowPos().y},
            ImGui::GetWindowPos() + ImGui::GetWindowSize());

  const auto nearest_row = [&](float y) {
    return std::clamp(row_at(y - px(kTopMargin)), 0, int(rows.size()) - 1);
  };
  first_row_ = nearest_row(ImGui::GetScrollY());
  last_row_ = nearest_row(ImGui::GetScrollY() + height);
  in_sight_ = {rows[first_row_].begin, rows[last_row_].end};
  for (std::size_t at = in_sight_.begin; at < in_sight_.end; ++at) {
    colours_.push_back(token_colour(source.listing().kind_at(at)));
  }
}

ImVec2 CodeCanvas::corner(GridPoint point) const {
  return {std::round(origin_.x + float(point.column) * cell_.x), origin_.y + top_of(point.row)};
}

float CodeCanvas::top_of(int row) const {
  return float(row) * cell_.y +
         float(source_.value_places().strips_above(row)) * px(kValueStripHeight);
}

int CodeCanvas::row_at(float y) const {
  int row = int(std::floor(y / cell_.y));
  while (top_of(row) > y && row > 0) --row;
  return row;
}

bool CodeCanvas::mouse_in_gutter() const {
  return hovered_ && ImGui::GetMousePos().x < origin_.x - px(3);
}

std::optional<int> CodeCanvas::hovered_row() const {
  if (!hovered_) return std::nullopt;
  const int row = row_at(ImGui::GetMousePos().y - origin_.y);
  return row >= first_row_ && row <= last_row_ ? std::optional(row) : std::nullopt;
}

std::optional<std::size_t> CodeCanvas::hovered_character() const {
  const auto row = hovered_row();
  // It may be in the strip of values under the row.
  if (!row || ImGui::GetMousePos().y >= corner({*row, 0}).y + cell_.y) return std::nullopt;
  return source_.layout().character_at(
      {*row, int(std::floor((ImGui::GetMousePos().x - origin_.x) / cell_.x))});
}

std::size_t CodeCanvas::cursor_at_mouse() const {
  const ImVec2 mouse = ImGui::GetMousePos() - origin_;
  return source_.layout().cursor_at(row_at(mouse.y), mouse.x / cell_.x);
}

void CodeCanvas::for_each_box(TextRange range,
                              const std::function<void(ImVec2, ImVec2)>& visit) const {
  const TextLayout& layout = source_.layout();
  const int last = std::min(last_row_, layout.row_of(std::max(range.begin + 1, range.end) - 1));
  for (int row = std::max(first_row_, layout.row_of(range.begin)); row <= last; ++row) {
    const int begin = layout.column_of(row, range.begin);
    // An empty range or line still gets a cell, so that it can be seen.
    const int end = std::max(begin + 1, layout.column_of(row, range.end));
    visit(corner({row, begin}), corner({row, end}) + ImVec2(0, cell_.y));
  }
}

void CodeCanvas::fill(TextRange range, ImU32 colour) const {
  for_each_box(range, [&](ImVec2 min, ImVec2 max) {
    ImGui::GetWindowDrawList()->AddRectFilled(min, max, colour, px(2));
  });
}

void CodeCanvas::outline(TextRange range, ImU32 colour) const {
  for_each_box(range, [&](ImVec2 min, ImVec2 max) {
    ImGui::GetWindowDrawList()->AddRect(min - px(1, 0), max + px(1, 0), colour, px(3), 0, px(1));
  });
}

void CodeCanvas::fill_rows(TextRange range, ImU32 colour) const {
  for_each_box(range, [&](ImVec2 min, ImVec2 max) {
    ImGui::GetWindowDrawList()->AddRectFilled({left_, min.y},
                                              {left_ + ImGui::GetWindowWidth(), max.y}, colour);
  });
}

void CodeCanvas::rule(TextRange range, ImU32 colour, float height, float thickness) const {
  for_each_box(range, [&](ImVec2 min, ImVec2 max) {
    const float y = std::round(min.y + height * (cell_.y - thickness));
    ImGui::GetWindowDrawList()->AddRectFilled({min.x, y}, {max.x, y + thickness}, colour);
  });
}

void CodeCanvas::recolour(TextRange range, ImU32 colour) {
  const std::size_t end = std::min(range.end, in_sight_.end);
  for (std::size_t at = std::max(range.begin, in_sight_.begin); at < end; ++at) {
    colours_[at - in_sight_.begin] = colour;
  }
}

void CodeCanvas::draw_code() const {
  for (int row = first_row_; row <= last_row_; ++row) draw_row(row);
}

void CodeCanvas::dim_all_but(std::span<const TextRange> ranges) const {
  // A shorter stretch is what joins the parts of a statement.
  constexpr std::size_t kShortestStretch = 8;
  const ImU32 shade = faded(theme::kWell, 0.62F);
  const auto& rows = source_.layout().rows();
  for (int row = first_row_; row <= last_row_; ++row) {
    const TextLayout::Row& text = rows[row];
    const bool wraps =
        !text.starts_line || (row + 1 < std::ssize(rows) && !rows[row + 1].starts_line);
    std::size_t lit_until = text.begin;
    const auto dim_until = [&](std::size_t end) {
      if (wraps && end >= lit_until + kShortestStretch) fill({lit_until, end}, shade);
    };
    for (const TextRange range : ranges) {
      if (range.begin >= text.end || range.end <= text.begin) continue;
      dim_until(range.begin);
      lit_until = std::max(lit_until, range.end);
    }
    if (lit_until > text.begin) {
      dim_until(text.end);
    } else {
      ImGui::GetWindowDrawList()->AddRectFilled(
          corner({row, 0}), {left_ + ImGui::GetWindowWidth(), corner({row + 1, 0}).y}, shade);
    }
  }
}

void CodeCanvas::draw_row(int row) const {
  source_.layout().walk(row, [&](TextRange range, int column, int width) {
    const ImVec2 spacing = px(0, kLineSpacing / 2);
    draw_character(source_.widths(), range.of(source_.text()), corner({row, column}) + spacing,
                   corner({row, column + width}) + ImVec2(0, cell_.y) - spacing,
                   colours_[range.begin - in_sight_.begin]);
  });
}

void CodeCanvas::scroll_to_top(std::size_t offset) const {
  const int row = source_.layout().row_of(offset);
  ImGui::SetScrollY(row == 0 ? 0 : top_of(row) + px(kTopMargin));
}

void CodeCanvas::scroll_to(std::size_t offset, bool to_middle) const {
  const float top = top_of(source_.layout().row_of(offset));
  const float slack = ImGui::GetWindowHeight() - cell_.y - 2 * px(kTopMargin);
  const float now = ImGui::GetScrollY();
  const float nearest = std::min(top, std::max(now, top - slack));
  if (nearest != now)
    ImGui::SetScrollY(std::max(0.0F, to_middle ? std::round(top - slack / 2) : nearest));
}

}  // namespace demoscope::app
