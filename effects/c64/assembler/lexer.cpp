#include "c64/assembler/lexer.hpp"

#include <algorithm>
#include <array>

#include "c64/assembler/notation.hpp"
#include "core/text.hpp"

namespace demoscope::c64::assembling {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
/// In UTF-8, the letters of other alphabets open with $c3 to $df; spaces and quotes do not.
bool is_word_start(char letter) {
  const auto byte = static_cast<std::uint8_t>(letter);
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_' ||
         (byte >= 0xc3 && byte <= 0xdf);
}
bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }
bool is_word_part(char letter) {
  return is_word_start(letter) || is_digit(letter) || is_continuation(letter);
}

/// More than any base for what is no digit. Bits may be drawn as `#` and `.`.
int digit_value(char letter, bool drawn_bits) {
  if (drawn_bits && (letter == '#' || letter == '.')) return letter == '#' ? 1 : 0;
  if (is_digit(letter)) return letter - '0';
  const char lower = static_cast<char>(letter | 0x20);
  return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : 99;
}

}  // namespace

std::optional<Lexeme> Lexer::next() {
  const std::size_t gap = at_;
  skip_blanks();
  if (at_ >= text_.size()) return std::nullopt;

  Lexeme lexeme;
  lexeme.spaced = at_ > gap;
  const auto begin = static_cast<std::uint32_t>(at_);
  if (field_ == Field::label && lexeme.spaced) field_ = Field::operation;
  read(lexeme);
  lexeme.span = {file_, begin, static_cast<std::uint32_t>(at_)};

  using enum LexemeKind;
  if (lexeme.kind == comment) return lexeme;
  if (lexeme.kind == line_end) {
    field_ = Field::label;
  } else if (field_ != Field::operands && !word_goes_on(lexeme)) {
    const bool label = field_ == Field::label || lexeme.sign == ":" || peek() == ':';
    field_ = label && !lexeme.starts_operation() ? Field::operation : Field::operands;
  }
  const bool program_counter =
      (lexeme.sign == "*" || (lexeme.sign == "." && dialect_.expressions.dot_is_counter)) &&
      operand_expected(lexeme.spaced);
  after_value_ = lexeme.kind == punctuation
                     ? program_counter || lexeme.sign == ")" || lexeme.sign == "]"
                     : lexeme.kind != directive && lexeme.kind != line_end && lexeme.kind != width;
  in_hex_ = lexeme.directive == Directive::hex || (in_hex_ && lexeme.kind == bare_text);
  last_ = lexeme;
  return lexeme;
}

Lexeme Lexer::retake_as_number(std::size_t end, double number) {
  at_ = end;
  after_value_ = true;
  last_ = {.kind = LexemeKind::number,
           .number = number,
           .span = {file_, last_.span.begin, static_cast<std::uint32_t>(end)}};
  return last_;
}

char Lexer::peek(std::size_t ahead) const {
  return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
}

bool Lexer::looking_at(std::string_view text) const { return text_.substr(at_).starts_with(text); }

bool Lexer::operand_expected(bool spaced) const {
  return !after_value_ || (spaced && (last_.mnemonic || last_.directive != Directive::none));
}

void Lexer::skip_blanks() {
  // Text copied from a web page is indented with no-break spaces; DOS ended files with Ctrl+Z.
  constexpr std::string_view kBlanks = " \t\r\f\x1a";
  constexpr std::string_view kNoBreakSpace = "\xc2\xa0";
  while (true) {
    if (looking_at(kNoBreakSpace)) {
      at_ += kNoBreakSpace.size();
    } else if (kBlanks.find(peek()) != std::string_view::npos) {
      ++at_;
    } else {
      return;
    }
  }
}

void Lexer::skip_while(bool (*wanted)(char)) {
  while (at_ < text_.size() && wanted(text_[at_])) ++at_;
}

void Lexer::skip_line() { at_ = std::min(text_.find('\n', at_), text_.size()); }

void Lexer::skip_comment_block() {
  const auto at_word = [&](std::string_view word) {
    return lower_case(text_.substr(at_, word.size())) == word;
  };
  for (int depth = 1; depth > 0 && at_ < text_.size(); skip_line()) {
    ++at_;
    skip_blanks();
    if (at_word(dialect_.comments.block_start)) ++depth;
    if (at_word(dialect_.comments.block_end)) --depth;
  }
}

bool Lexer::starts_number(bool spaced) const {
  if (is_digit(peek())) {
    const std::size_t end = text_.find_first_not_of("0123456789", at_);
    return !dialect_.names.dollar_is_cheap || end == std::string_view::npos || text_[end] != '$';
  }
  const NumberSyntax& numbers = dialect_.numbers;
  if (peek() == '$') return digit_value(peek(1), false) < 16;
  // After a name, `a % 10` and `a%10` divide, but `my_macro %10` passes a number.
  const bool operand = operand_expected(spaced) || (spaced && last_.kind == LexemeKind::name);
  if (peek() == '%') return operand && digit_value(peek(1), numbers.drawn_bits) < 2;
  if (!operand_expected(spaced)) return false;
  if (peek() == '&') return numbers.octal && is_digit(peek(1));
  return peek() == '.' && numbers.bare_fractions && is_digit(peek(1));
}

bool Lexer::starts_word() const {
  const char first = peek();
  if (is_word_start(first) || is_digit(first)) return true;
  if (first == '#' && dialect_.directives.by_column && field_ != Field::operands) {
    return is_word_start(peek(1));
  }
  return is_word_part(peek(1)) &&
         (first == dialect_.directives.prefix || reach_of(first) != Reach::block);
}

bool Lexer::starts_parameter(bool spaced) const {
  switch (dialect_.macros.parameters) {
    case ParameterSyntax::backslash:
      return peek() == '\\' && (is_word_part(peek(1)) || peek(1) == '{' || peek(1) == '@');
    case ParameterSyntax::slash_number:
      return peek() == '/' && is_digit(peek(1)) && operand_expected(spaced);
    case ParameterSyntax::braces:
      return peek() == '{' && is_digit(peek(1)) && (peek(2) == '}' || peek(3) == '}');
  }
  return false;
}

bool Lexer::word_goes_on(const Lexeme& part) const {
  if (part.kind == LexemeKind::parameter && is_word_part(peek())) return true;
  return is_one_of(part.kind, LexemeKind::name, LexemeKind::parameter) && starts_parameter(false);
}

bool Lexer::starts_width(bool spaced) const {
  if (!last_.mnemonic) return false;
  switch (dialect_.operands.width) {
    case WidthSyntax::plus_digit: {
      if (spaced || (!looking_at("+1") && !looking_at("+2")) || is_word_part(peek(2))) return false;
      // In `sta top+1` no operand follows, and `top` is a label.
      const char next = peek(std::min(text_.find_first_not_of(" \t", at_ + 2), text_.size()) - at_);
      return last_.reserved() || is_word_part(next) || is_one_of(next, '$', '(', '.', '@');
    }
    case WidthSyntax::extension: return !spaced && peek() == '.';
    case WidthSyntax::bang: return peek() == '!';
    case WidthSyntax::at_letter: return looking_at("@b ") || looking_at("@w ");
    case WidthSyntax::none: break;
  }
  return false;
}

Reach Lexer::reach_of(char first) const {
  const auto is_among = [&](std::string_view prefixes) {
    return std::find(prefixes.begin(), prefixes.end(), first) != prefixes.end();
  };
  if (is_among(dialect_.names.zone_prefixes)) return Reach::zone;
  return is_among(dialect_.names.cheap_prefixes) ? Reach::cheap : Reach::block;
}

void Lexer::read(Lexeme& lexeme) {
  const char first = peek();
  if (first == '\n') {
    ++at_;
  } else if (first == ';' || (dialect_.comments.double_slash && looking_at("//"))) {
    lexeme.kind = LexemeKind::comment;
    skip_line();
  } else if (dialect_.comments.slash_star && looking_at("/*")) {
    lexeme.kind = LexemeKind::comment;
    const std::size_t close = text_.find("*/", at_ + 2);
    at_ = close == std::string_view::npos ? text_.size() : close + 2;
  } else if (first == '"' || first == '\'') {
    read_string(lexeme);
  } else if (read_special_operand(lexeme)) {
    return;
  } else if (starts_number(lexeme.spaced)) {
    read_number(lexeme);
  } else if (starts_word()) {
    dialect_.directives.by_column ? read_column_word(lexeme) : read_word(lexeme);
  } else {
    read_punctuation(lexeme);
  }
}

bool Lexer::read_special_operand(Lexeme& lexeme) {
  const bool file_name =
      last_.directive == Directive::include || last_.directive == Directive::binary ||
      last_.directive == Directive::include_folder || last_.directive == Directive::scoped_include;
  if (in_hex_ ? is_word_part(peek()) : file_name && peek() != '\\') {
    lexeme.kind = LexemeKind::bare_text;
    at_ = std::min(text_.find_first_of(" \t\n,;:}", at_ + 1), text_.size());
    return true;
  }
  if (starts_parameter(lexeme.spaced)) {
    read_parameter(lexeme);
    return true;
  }
  if (!starts_width(lexeme.spaced)) return false;
  read_width(lexeme);
  return true;
}

void Lexer::read_parameter(Lexeme& lexeme) {
  lexeme.kind = LexemeKind::parameter;
  if (looking_at("\\{")) ++at_;
  const bool braced = text_[at_++] == '{';
  if (peek() == '@') {
    ++at_;
  } else {
    skip_while(is_digit(peek()) ? is_digit : is_word_part);
  }
  if (braced && peek() == '}') ++at_;
}

void Lexer::read_width(Lexeme& lexeme) {
  lexeme.kind = LexemeKind::width;
  const std::size_t begin = ++at_;
  if (dialect_.operands.width != WidthSyntax::bang) skip_while(is_word_part);
  const std::string size = lower_case(text_.substr(begin, at_ - begin));
  if (size.empty() || size.find_first_of("2wae") == 0) {
    lexeme.number = 2;
  } else if (size.find_first_of("10bz") == 0) {
    lexeme.number = 1;
  }
}

void Lexer::read_column_word(Lexeme& lexeme) {
  const std::size_t begin = at_++;
  skip_while([](char each) { return is_word_part(each) || each == '.'; });
  const bool cheap = dialect_.names.dollar_is_cheap && peek() == '$';
  if (cheap) ++at_;
  const std::string word = lower_case(text_.substr(begin, at_ - begin));
  lexeme.kind = LexemeKind::name;
  lexeme.sign = Sign(word);
  lexeme.reach = cheap ? Reach::cheap : reach_of(word[0]);
  lexeme.any_case = last_.directive == Directive::macro;
  const std::size_t next = text_.find_first_not_of(" \t", at_);
  const bool defined = next != std::string_view::npos && (text_[next] == ':' || text_[next] == '=');
  if (defined || (field_ == Field::label && word[0] != '#')) return;
  if (field_ == Field::operands) {
    lexeme.mnemonic = find_mnemonic(word);  // A macro may be handed one.
    return;
  }

  const std::size_t prefix = word[0] == '.' || word[0] == '#' ? 1 : 0;
  const std::string_view bare = std::string_view(word).substr(prefix);
  lexeme.any_case = true;
  lexeme.directive = dialect_.directives.words.find(bare);
  if (lexeme.directive != Directive::none) lexeme.kind = LexemeKind::directive;
  const std::string_view stem = bare.substr(0, bare.find('.'));
  lexeme.mnemonic = find_mnemonic(stem);
  if (lexeme.mnemonic) at_ = begin + prefix + stem.size();
}

void Lexer::read_word(Lexeme& lexeme) {
  const std::size_t begin = at_++;
  skip_while(is_word_part);
  const std::string word = lower_case(text_.substr(begin, at_ - begin));
  const bool member =
      word[0] == '.' && dialect_.names.members && !lexeme.spaced && after_value_ && !last_.mnemonic;
  const bool starts_statement =
      last_.kind == LexemeKind::line_end || last_.kind == LexemeKind::name || last_.sign == ":";
  lexeme.directive = dialect_.directives.words.find(word);

  if (member || (word[0] == '!' && lexeme.directive == Directive::none && !starts_statement)) {
    at_ = begin;
    lexeme.directive = Directive::none;
    read_punctuation(lexeme);
  } else if (word == dialect_.comments.block_start) {
    lexeme.kind = LexemeKind::comment;
    skip_line();
    skip_comment_block();
  } else if (word[0] == dialect_.directives.prefix) {
    lexeme.kind = LexemeKind::directive;
  } else {
    lexeme.kind = LexemeKind::name;
    lexeme.sign = Sign(word);
    lexeme.mnemonic = find_mnemonic(word);
    if (dialect_.operands.long_branches && word[0] == 'g') {
      const std::optional<Mnemonic> branch = find_mnemonic('b' + word.substr(1));
      if (branch && find_opcode(*branch, Mode::relative)) lexeme.mnemonic = branch;
    }
    lexeme.reach = reach_of(word[0]);
  }
}

void Lexer::read_number(Lexeme& lexeme) {
  Notation base = notation_of(text_.substr(at_));
  if (dialect_.numbers.zero_means_octal && base.radix == 10 && peek() == '0') {
    const std::size_t end = text_.find_first_not_of("01234567", at_);
    if (end == std::string_view::npos || !is_digit(text_[end])) base.radix = 8;
  }
  at_ += base.prefix.size();

  const bool drawn_bits = base.radix == 2 && dialect_.numbers.drawn_bits;
  int digits = 0;
  for (; digit_value(peek(), drawn_bits) < base.radix; ++at_, ++digits) {
    lexeme.number = lexeme.number * base.radix + digit_value(peek(), drawn_bits);
    if (peek(1) == '_') ++at_;
  }
  lexeme.real = dialect_.numbers.fractions && base.radix == 10 && peek() == '.' &&
                !is_word_start(peek(1)) && peek(1) != '.';
  if (lexeme.real) {
    double scale = 1;
    double fraction = 0;
    for (++at_; is_digit(peek()); ++at_) {
      fraction = fraction * 10 + (peek() - '0');
      scale *= 10;
    }
    lexeme.number += fraction / scale;
  }
  lexeme.wide = base.radix != 10 && digits > base.digits_in_byte;
  const bool whole = !is_word_part(peek()) && (digits > 0 || lexeme.real);
  lexeme.kind = whole && lexeme.number < 0x1p53 ? LexemeKind::number : LexemeKind::invalid;
  skip_while(is_word_part);
}

void Lexer::read_string(Lexeme& lexeme) {
  const char quote = peek();
  lexeme.sign = Sign(text_.substr(at_, 1));
  if (quote == '\'' && dialect_.strings.open_characters && peek(1) != '\n' && peek(1) != '\0') {
    lexeme.kind = LexemeKind::string;
    at_ += peek(2) == quote ? 3 : 2;
    return;
  }
  lexeme.kind = LexemeKind::invalid;
  for (++at_; at_ < text_.size() && peek() != '\n'; ++at_) {
    const bool escape = dialect_.strings.escapes == Escapes::backslash
                            ? peek() == '\\' && peek(1) != '\n'
                            : dialect_.strings.escapes == Escapes::doubled_quote &&
                                  peek() == quote && peek(1) == quote;
    if (escape && at_ + 1 < text_.size()) {
      ++at_;
    } else if (peek() == quote) {
      lexeme.kind = LexemeKind::string;
      ++at_;
      return;
    }
  }
}

void Lexer::read_punctuation(Lexeme& lexeme) {
  constexpr auto kLong =
      std::to_array<std::string_view>({">>>", ":?=", "<<", ">>", "<=", ">=", "<>", "><", "<?", ">?",
                                       "!=", "==", "&&", "||", "**", ":=", "..", "//", "/*"});
  constexpr std::string_view kShort = "+-*/%&|^~!<>=()[]{},:#?.";
  const auto* const found =
      is_word_part(peek(1)) ? kLong.end()
                            : std::find_if(kLong.begin(), kLong.end(),
                                           [&](std::string_view each) { return looking_at(each); });
  const std::string_view spelling = found == kLong.end() ? text_.substr(at_, 1) : *found;
  at_ += spelling.size();
  if (kShort.find(spelling[0]) == std::string_view::npos) {
    lexeme.kind = LexemeKind::invalid;
    skip_while(is_continuation);
    return;
  }
  // A minus sign belongs to its number, except before a power: -2^2 is -(2^2).
  if (spelling == "-" && operand_expected(lexeme.spaced) && last_.kind != LexemeKind::line_end &&
      starts_number(false)) {
    const std::size_t digits = at_;
    Lexeme number = lexeme;
    read_number(number);
    const std::size_t end = at_;
    skip_blanks();
    const bool power = looking_at("^") || looking_at("**");
    at_ = power ? digits : end;
    if (!power) {
      lexeme = number;
      lexeme.number = -number.number;
      return;
    }
  }
  lexeme.kind = LexemeKind::punctuation;
  lexeme.sign = Sign(spelling);
}

std::string string_contents(std::string_view spelling, const Dialect& dialect) {
  if (dialect.strings.escapes == Escapes::none) {
    return std::string(spelling.substr(
        1, spelling.size() == 2 && spelling[0] == '\'' && dialect.strings.open_characters
               ? 1
               : spelling.size() - 2));
  }
  constexpr std::string_view kEscapes = "0tnr";
  constexpr std::array<char, 4> kEscaped{'\0', '\t', '\n', '\r'};
  const char escaper = dialect.strings.escapes == Escapes::backslash ? '\\' : spelling[0];
  std::string contents;
  for (std::size_t at = 1; at + 1 < spelling.size(); ++at) {
    const bool escape = spelling[at] == escaper;
    if (escape) ++at;
    const std::size_t control = escape ? kEscapes.find(spelling[at]) : std::string_view::npos;
    contents += control == std::string_view::npos ? spelling[at] : kEscaped[control];
  }
  return contents;
}

}  // namespace demoscope::c64::assembling
