// Splits a source into lexemes. It never fails: what it cannot read becomes an `invalid` lexeme,
// which is an error only if assembly reaches it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "c64/assembler/dialect.hpp"
#include "core/source.hpp"

namespace demoscope::c64::assembling {

enum class LexemeKind : std::uint8_t {
  line_end,
  name,
  directive,  ///< Any word after its dialect's `.` or `!`, known or not.
  number,
  string,
  bare_text,  ///< An unquoted file name, or a run of digits after `!hex`.
  parameter,  ///< `\1`, `\name`, `/1` or `{1}` in a macro.
  width,      ///< Such as `+1` or `.w` after a mnemonic; `number` is the operand's size, or 0.
  punctuation,
  comment,
  invalid,
};

/// How far a name can be seen.
enum class Reach : std::uint8_t {
  block,  ///< In its block or macro and those inside it, which for most names is everywhere.
  zone,   ///< ACME's `.name`.
  cheap,  ///< Between two ordinary labels.
};

inline constexpr std::int32_t kNoLiteral = -1;
/// The `number` of the parameters `\@` and `{0}`.
inline constexpr double kAllArguments = -1;

struct Lexeme {
  LexemeKind kind = LexemeKind::line_end;
  bool spaced = false;  ///< White space comes before it.
  Directive directive = Directive::none;
  std::optional<Mnemonic> mnemonic;
  Reach reach = Reach::block;
  bool real = false;      ///< A number with a fraction.
  bool wide = false;      ///< A number written with more digits than a byte has.
  bool any_case = false;  ///< A macro's name, in a dialect where only other names have a case.
  Sign sign;              ///< Of punctuation, a name, or the quote that opens a string.
  double number = 0;
  SourceSpan span;

  // Set by `read_syntax`.
  std::uint32_t text = 0;  ///< Its spelling, or a string's contents, in `Syntax::texts`.
  std::uint32_t key = 0;   ///< The same for all spellings of one name.
  std::int32_t literal = kNoLiteral;

  [[nodiscard]] bool starts_operation() const {
    return kind == LexemeKind::directive || directive != Directive::none || mnemonic;
  }
  /// A documented mnemonic, which is never a label.
  [[nodiscard]] bool reserved() const {
    return mnemonic && *mnemonic <= Mnemonic::tya && sign != "dop" && sign != "top";
  }
};

class Lexer {
 public:
  Lexer(std::string_view text, std::uint32_t file, const Dialect& dialect)
      : text_(text), file_(file), dialect_(dialect) {}

  /// Nothing at the end of the text.
  std::optional<Lexeme> next();
  /// Makes a number of the last lexeme and all up to `end`, and goes on from there.
  Lexeme retake_as_number(std::size_t end, double number);

 private:
  /// The part of its line that the next lexeme is in.
  enum class Field : std::uint8_t { label, operation, operands };

  [[nodiscard]] char peek(std::size_t ahead = 0) const;
  [[nodiscard]] bool looking_at(std::string_view text) const;
  [[nodiscard]] bool operand_expected(bool spaced) const;
  [[nodiscard]] bool starts_number(bool spaced) const;
  [[nodiscard]] bool starts_word() const;
  [[nodiscard]] bool starts_parameter(bool spaced) const;
  /// Whether it is only the start of a word that a macro's parameter is part of.
  [[nodiscard]] bool word_goes_on(const Lexeme& part) const;
  [[nodiscard]] bool starts_width(bool spaced) const;
  [[nodiscard]] Reach reach_of(char first) const;
  void skip_blanks();
  void skip_while(bool (*wanted)(char));
  void skip_line();
  void skip_comment_block();

  void read(Lexeme& lexeme);
  bool read_special_operand(Lexeme& lexeme);
  void read_word(Lexeme& lexeme);
  void read_column_word(Lexeme& lexeme);
  void read_parameter(Lexeme& lexeme);
  void read_width(Lexeme& lexeme);
  void read_number(Lexeme& lexeme);
  void read_string(Lexeme& lexeme);
  void read_punctuation(Lexeme& lexeme);

  std::string_view text_;
  std::uint32_t file_;
  const Dialect& dialect_;
  std::size_t at_ = 0;
  Lexeme last_;
  Field field_ = Field::label;
  bool after_value_ = false;
  bool in_hex_ = false;
};

/// What stands between the quotes of a string lexeme, with the dialect's escapes undone.
std::string string_contents(std::string_view spelling, const Dialect& dialect);

}  // namespace demoscope::c64::assembling
