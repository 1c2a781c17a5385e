// Lays text out on a grid of equal cells, wrapping long lines. Only where each row starts is kept;
// anything finer is found by walking that row, so drawing costs what is in sight and no more.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "core/language.hpp"
#include "editor/characters.hpp"

namespace demoscope {

/// How many cells each character takes.
class CellWidths {
 public:
  CellWidths() = default;
  CellWidths(std::vector<SourceGlyph> glyphs, int tab_stop);

  [[nodiscard]] bool has_glyphs() const { return !glyphs_.empty(); }
  /// Null unless the machine draws this character itself.
  [[nodiscard]] const SourceGlyph* glyph(std::string_view character) const;
  [[nodiscard]] int width(std::string_view character, int column) const;
  [[nodiscard]] static int width(const SourceGlyph& glyph);
  /// No line of this text is wider. It is far quicker than adding up its characters.
  [[nodiscard]] std::size_t widest(std::string_view text) const;

 private:
  std::vector<SourceGlyph> glyphs_;  ///< By spelling, with no variation selector.
  int tab_stop_ = 4;
};

struct GridPoint {
  int row = 0;
  int column = 0;

  bool operator==(const GridPoint&) const = default;
};

class TextLayout {
 public:
  struct Row : TextRange {
    int line = 0;    ///< From 0.
    int indent = 0;  ///< The column where it starts: a wrapped row hangs under its line.
    bool starts_line = true;
  };

  TextLayout() = default;
  /// The text and the widths must outlive the layout. Given `in_comment`, which takes an offset, a
  /// comment that follows code is wrapped as a block of its own.
  TextLayout(std::string_view text, const CellWidths& widths, int columns,
             const std::function<bool(std::size_t)>& in_comment = {});

  /// Never empty.
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  [[nodiscard]] int columns() const { return columns_; }
  /// The offset between two wrapped rows belongs to the later one.
  [[nodiscard]] int row_of(std::size_t offset) const;
  [[nodiscard]] int column_of(int row, std::size_t offset) const;
  [[nodiscard]] GridPoint locate(std::size_t offset) const;
  /// The nearest place for a cursor. The point may lie anywhere.
  [[nodiscard]] std::size_t cursor_at(int row, float column) const;
  /// The character that covers a cell, if any does.
  [[nodiscard]] std::optional<std::size_t> character_at(GridPoint cell) const;

  /// Calls `visit(character, column, width)` along a row.
  template <typename Visit>
  void walk(int row, Visit visit) const {
    int column = rows_[row].indent;
    for (std::size_t at = rows_[row].begin; at < rows_[row].end;) {
      const TextRange character{at, next_character(text_, at)};
      const int width = widths_->width(character.of(text_), column);
      visit(character, column, width);
      column += width;
      at = character.end;
    }
  }

 private:
  /// `comment` is where one starts that follows the line's code, or else the line's end.
  void wrap(TextRange line, int number, std::size_t comment);
  /// Adds `row`, and as many more, hanging at `indent`, as reach `end`.
  void add_rows(Row row, std::size_t end, int indent);
  /// The column at which the line's statement starts, after any label.
  [[nodiscard]] int indent_of(TextRange code) const;
  [[nodiscard]] std::size_t end_of_row(const Row& row, std::size_t line_end) const;

  std::string_view text_;
  const CellWidths* widths_ = nullptr;
  int columns_ = 0;
  std::vector<Row> rows_{1};
};

}  // namespace demoscope
