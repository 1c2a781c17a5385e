// One source file as it is shown: as written or tidied, coloured, and with each tweaked number
// spelled at its present value. Spans of the source map to ranges of the listing, and back.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/language.hpp"
#include "editor/characters.hpp"

namespace demoscope {

enum class SourceMode : std::uint8_t {
  live,  ///< As written, but for the help in marks, which would crowd out the code.
  tidy,
  edit,  ///< Exactly as written.
};

class Listing {
 public:
  struct Number : TextRange {
    std::size_t literal = 0;
  };

  Listing() = default;
  /// A text that cannot be tidied is shown as it is.
  Listing(const Language& language, std::uint32_t file, std::string_view text, SourceMode mode);

  /// For edit mode: takes changed text without reading it. What is new has the colour of what it
  /// follows, and the rest keeps its own.
  void retype(std::string_view text);
  /// Finds the file's literals and, unless editing, spells anew each whose value differs.
  void show_values(const Outline& outline, std::span<const Raw> values);

  [[nodiscard]] std::uint32_t file() const { return file_; }
  [[nodiscard]] SourceMode mode() const { return mode_; }
  [[nodiscard]] bool tidied() const { return tidied_; }
  [[nodiscard]] const std::string& text() const { return shown_.text; }
  [[nodiscard]] TokenKind kind_at(std::size_t offset) const { return shown_.kinds[offset]; }
  /// Where the code starts, after any comments at the top.
  [[nodiscard]] std::size_t first_code() const;
  /// Those that touch the range, in order.
  [[nodiscard]] std::span<const Number> numbers_in(TextRange range) const;

  /// Nothing if the span is in another file.
  [[nodiscard]] std::optional<TextRange> range_of(SourceSpan span) const;
  [[nodiscard]] SourceSpan span_of(TextRange range) const;

 private:
  struct Coloured {
    std::string text;
    std::vector<TokenKind> kinds;  ///< One for each byte.
  };
  class Rewriter;

  void fold_help(std::span<const Token> tokens);

  const Language* language_ = nullptr;
  std::uint32_t file_ = 0;
  SourceMode mode_ = SourceMode::live;
  bool tidied_ = false;
  Coloured written_;
  Coloured shown_;
  TextMap source_to_written_;
  TextMap written_to_shown_;
  std::vector<Number> numbers_;
};

}  // namespace demoscope
