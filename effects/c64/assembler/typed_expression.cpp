#include "c64/assembler/typed_expression.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "c64/assembler/expression.hpp"
#include "c64/assembler/limits.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace demoscope::c64 {
namespace assembling {
namespace {

/// Lexes an expression, with each name already replaced by its value.
class TypedReader {
 public:
  TypedReader(std::string_view text, const NameResolver& resolver)
      : text_(text), resolver_(resolver) {}

  Syntax read() && {
    std::vector<Lexeme>& lexemes = syntax_.files.emplace_back();
    bool after_value = false;
    while (auto lexeme = lexer_.next()) {
      if (lexeme->kind == LexemeKind::line_end) continue;
      if (!after_value) read_operand(*lexeme);
      after_value =
          lexeme->kind != LexemeKind::punctuation || lexeme->sign == ")" || lexeme->sign == "]";
      lexemes.push_back(*lexeme);
    }
    return std::move(syntax_);
  }

 private:
  static constexpr std::string_view kWordEnds = " \t\r\n+-*/%&|^<>=!?:,()[]";

  void read_operand(Lexeme& lexeme) {
    if (read_known_word(lexeme)) return;
    if (lexeme.kind == LexemeKind::punctuation && lexeme.sign != "*") return;

    const std::string_view spelling = text_up_to(lexeme, lexeme.span.end);
    if (lexeme.kind == LexemeKind::string) {
      lexeme.text = syntax_.texts.intern(string_contents(spelling, syntax_.dialect));
    } else if (lexeme.kind == LexemeKind::name && text_.substr(lexeme.span.end).starts_with('(')) {
      lexeme.text = syntax_.texts.intern(std::string(spelling));
    } else if (lexeme.kind != LexemeKind::number) {
      const std::string_view word =
          text_up_to(lexeme, text_.find_first_of(kWordEnds, lexeme.span.end));
      throw Error(fmt::format("'{}' is neither a number nor a name in the program{}", word,
                              suggest_nearest(word, resolver_.names())));
    }
  }

  /// A label file may put any sign in a name, as in `irq::next`, so the longest known word is
  /// taken whole. So is a number in a form that only parameters have, such as `0X1F`.
  bool read_known_word(Lexeme& lexeme) {
    std::string_view word = text_up_to(lexeme, lexeme.span.end + kLongestName);
    word = word.substr(0, word.find_first_of(" \t\r\n+"));
    for (; !word.empty(); word.remove_suffix(1)) {
      const std::size_t end = lexeme.span.begin + word.size();
      if (end < text_.size() && kWordEnds.find(text_[end]) == std::string_view::npos) continue;
      if (lexeme.kind == LexemeKind::number && lexeme.real && end == lexeme.span.end) return false;

      std::optional<Raw> value = lexeme.sign == "-" ? std::nullopt : kWholeNumbers.parse(word);
      if (!value) value = resolver_.find(word);
      if (!value) continue;
      lexeme = lexer_.retake_as_number(end, *value);
      return true;
    }
    return false;
  }

  [[nodiscard]] std::string_view text_up_to(const Lexeme& from, std::size_t end) const {
    return text_.substr(0, end).substr(from.span.begin);
  }

  std::string_view text_;
  const NameResolver& resolver_;
  Syntax syntax_{typed_dialect()};
  Lexer lexer_{text_, 0, syntax_.dialect};
};

Value evaluate_typed(std::string_view text, const NameResolver& resolver) {
  Source source;
  source.files.push_back({.text = std::string(text)});
  const Syntax syntax = TypedReader(text, resolver).read();
  const Surroundings surroundings;
  Job job{source, syntax, {}, surroundings};
  Pass pass(job);
  Cursor cursor(syntax.files.front());
  Value value = evaluate_number(cursor, pass);
  if (!cursor.done()) pass.fail_expecting("an operator", cursor.peek());
  pass.raise_first_fault();
  return value;
}

}  // namespace
}  // namespace assembling

std::int32_t evaluate_expression(std::string_view text, const NameResolver& resolver) {
  try {
    return static_cast<std::int32_t>(
        assembling::to_whole(assembling::evaluate_typed(text, resolver).number));
  } catch (const Error& error) {
    throw Error(error.diagnostic().message);
  }
}

}  // namespace demoscope::c64
