#include "editor/text_layout.hpp"

#include <algorithm>
#include <utility>

namespace demoscope {
namespace {

constexpr int kHangingIndent = 2;

std::string_view without_selector(std::string_view character) {
  return character.substr(0, character.find(kVariationSelector));
}

/// Chinese, Japanese and Korean: U+3000 to U+D7FF, and the wide forms of ASCII.
bool is_full_width(std::string_view character) {
  return (character >= "\u3000" && character < "\ue000") ||
         (character >= "\uff01" && character < "\uff61");
}

bool binds_to_word(char byte) {
  return is_word_byte(byte) || byte == '.' || byte == '$' || byte == '\'';
}

/// Golfed code has no spaces, so a row may also end after an operator, though not inside one.
bool may_break(char before, char after) {
  if (is_blank(after)) return false;
  const bool starts_operand = binds_to_word(after) || after == '-';
  const bool is_prefix = before == '-' || before == '"' || before == '#';
  return is_blank(before) || (starts_operand && !binds_to_word(before) && !is_prefix);
}

}  // namespace

CellWidths::CellWidths(std::vector<SourceGlyph> glyphs, int tab_stop)
    : glyphs_(std::move(glyphs)), tab_stop_(tab_stop) {
  for (SourceGlyph& glyph : glyphs_) glyph.spelling.resize(without_selector(glyph.spelling).size());
  std::sort(glyphs_.begin(), glyphs_.end(),
            [](const SourceGlyph& a, const SourceGlyph& b) { return a.spelling < b.spelling; });
}

const SourceGlyph* CellWidths::glyph(std::string_view character) const {
  const std::string_view spelling = without_selector(character);
  const auto found = std::partition_point(
      glyphs_.begin(), glyphs_.end(), [&](const auto& each) { return each.spelling < spelling; });
  return found != glyphs_.end() && found->spelling == spelling ? &*found : nullptr;
}

int CellWidths::width(const SourceGlyph& glyph) {
  const auto is_wide = [](std::uint8_t row) { return row > 0x0f; };
  return std::any_of(glyph.rows.begin(), glyph.rows.end(), is_wide) ? 2 : 1;
}

int CellWidths::width(std::string_view character, int column) const {
  if (character[0] == '\t') return tab_stop_ - column % tab_stop_;
  const SourceGlyph* own = is_ascii(character[0]) ? nullptr : glyph(character);
  if (own != nullptr) return width(*own);
  return is_full_width(character) ? 2 : 1;
}

std::size_t CellWidths::widest(std::string_view text) const {
  // A glyph that takes two cells has at least as many bytes.
  return text.size() + std::count(text.begin(), text.end(), '\t') * (tab_stop_ - 1);
}

TextLayout::TextLayout(std::string_view text, const CellWidths& widths, int columns,
                       const std::function<bool(std::size_t)>& in_comment)
    : text_(text), widths_(&widths), columns_(std::max(columns, 1)), rows_() {
  int number = 0;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find('\n', begin), text.size());
    if (widths.widest(text.substr(begin, end - begin)) <= std::size_t(columns_)) {
      rows_.push_back({{begin, end}, number++});
    } else {
      std::size_t comment = end;
      while (in_comment && comment > begin && in_comment(comment - 1)) --comment;
      const bool follows_code = text.find_first_not_of(" \t", begin) < comment;
      wrap({begin, end}, number++, follows_code ? comment : end);
    }
    begin = end + 1;
  }
}

int TextLayout::indent_of(TextRange code) const {
  const std::string_view text = code.of(text_);
  const std::size_t gap = std::min(text.find_first_of(" \t"), text.size());
  const std::size_t start = text.find_first_not_of(" \t", gap);
  if (start == std::string_view::npos) return 0;
  // One space is only what parts two words.
  if (gap > 0 && start == gap + 1 && text[gap] == ' ') return 0;
  int column = 0;
  for (std::size_t at = 0; at < start; at = next_character(text, at)) {
    column += widths_->width(text.substr(at, next_character(text, at) - at), column);
  }
  return column;
}

void TextLayout::add_rows(Row row, std::size_t end, int indent) {
  do {
    row.end = end_of_row(row, end);
    rows_.push_back(row);
    row = {{row.end}, row.line, indent, false};
  } while (row.begin < end);
}

void TextLayout::wrap(TextRange line, int number, std::size_t comment) {
  const int hanging = std::min(indent_of({line.begin, comment}) + kHangingIndent, columns_ / 3);
  const Row first{line, number};
  if (comment == line.end || end_of_row(first, line.end) == line.end) {
    return add_rows(first, line.end, hanging);
  }
  add_rows(first, text_.find_last_not_of(" \t", comment - 1) + 1, hanging);
  rows_.back().end = comment;
  // With room, the comment keeps its column. Otherwise it goes below, whole.
  if (const int column = column_of(int(rows_.size()) - 1, comment); column <= columns_ / 2) {
    const Row last = rows_.back();
    rows_.pop_back();
    return add_rows(last, line.end, column + kHangingIndent);
  }
  add_rows({{comment}, number, hanging, false}, line.end,
           std::min(hanging + kHangingIndent, columns_ / 2));
}

std::size_t TextLayout::end_of_row(const Row& row, std::size_t line_end) const {
  int column = row.indent;
  std::size_t at = row.begin;
  while (at < line_end) {
    const std::size_t next = next_character(text_, at);
    column += widths_->width(text_.substr(at, next - at), column);
    if (column > columns_ && at > row.begin) break;
    at = next;
  }
  if (at >= line_end) return line_end;

  const std::size_t earliest = row.begin + (at - row.begin) / 3;
  for (std::size_t end = at; end > earliest; --end) {
    if (may_break(text_[end - 1], text_[end]) && starts_character(text_, end)) return end;
  }
  return at;
}

int TextLayout::row_of(std::size_t offset) const {
  const auto after = std::partition_point(rows_.begin(), rows_.end(),
                                          [&](const Row& row) { return row.begin <= offset; });
  return static_cast<int>(after - rows_.begin()) - 1;
}

int TextLayout::column_of(int row, std::size_t offset) const {
  int result = rows_[row].indent;
  walk(row, [&](TextRange character, int column, int width) {
    if (character.end <= offset) result = column + width;
  });
  return result;
}

GridPoint TextLayout::locate(std::size_t offset) const {
  const int row = row_of(offset);
  return {row, column_of(row, offset)};
}

std::size_t TextLayout::cursor_at(int row, float column) const {
  if (row < 0) return 0;
  if (row >= std::ssize(rows_)) return text_.size();
  std::size_t result = rows_[row].begin;
  walk(row, [&](TextRange character, int start, int width) {
    if (column >= float(start) + float(width) / 2) result = character.end;
  });
  return row_of(result) == row ? result : previous_character(text_, result);
}

std::optional<std::size_t> TextLayout::character_at(GridPoint cell) const {
  std::optional<std::size_t> result;
  if (cell.row < 0 || cell.row >= std::ssize(rows_)) return result;
  walk(cell.row, [&](TextRange character, int column, int width) {
    if (cell.column >= column && cell.column < column + width) result = character.begin;
  });
  return result;
}

}  // namespace demoscope
