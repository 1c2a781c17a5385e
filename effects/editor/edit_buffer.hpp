// Text with a cursor and a selection, and all that keys do to them. It has no undo of its own: the
// document keeps that, and `assign` brings the buffer back in line afterwards.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/language.hpp"
#include "editor/characters.hpp"

namespace demoscope {

enum class Motion : std::uint8_t {
  left,
  right,
  word_left,
  word_right,
  line_start,  ///< To the end of the indent, or from there to the margin.
  line_end,
  text_start,
  text_end,
};

class EditBuffer {
 public:
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::size_t cursor() const { return cursor_; }
  [[nodiscard]] TextRange selection() const {
    return {std::min(anchor_, cursor_), std::max(anchor_, cursor_)};
  }

  /// Takes text that changed elsewhere, and puts the cursor after what changed.
  void assign(std::string_view text);

  void move_to(std::size_t offset, bool extend);
  void move(Motion motion, bool extend);
  void select(TextRange range);
  /// The lines that the selection touches, with their last line end.
  void select_lines();

  /// In place of the selection.
  void insert(std::string_view text);
  /// The selection, or if there is none, as far as the motion would go.
  void erase(Motion motion);
  /// Keeps the indent, deepens it after a line that opens a block, and first pulls back a line that
  /// only closes one.
  void new_line(const Language& language);
  /// The selected lines, or with no selection, at the cursor.
  void indent(const Language& language);
  void unindent(const Language& language);
  void toggle_comment(std::string_view comment);

 private:
  [[nodiscard]] std::size_t target_of(Motion motion) const;
  [[nodiscard]] TextRange indent_at(std::size_t offset) const;
  /// The starts of the selected lines that are not blank, last first, so that changing one leaves
  /// the rest valid.
  [[nodiscard]] std::vector<std::size_t> selected_lines() const;
  void replace(TextRange range, std::string_view text);
  void remove_indent(std::size_t line, const Language& language);

  std::string text_;
  std::size_t cursor_ = 0;
  std::size_t anchor_ = 0;
};

/// Every place where `wanted` occurs, in order, whatever the letter case.
std::vector<TextRange> find_all(std::string_view text, std::string_view wanted);

}  // namespace demoscope
