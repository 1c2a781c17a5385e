#include "c64/kick/syntax/lexer.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace demoscope::c64::kick {
namespace {

constexpr std::string_view kNoBreakSpace = "\u00a0";

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool starts_name(char letter) {
  return letter == '_' || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}
bool is_in_name(char letter) { return starts_name(letter) || is_digit(letter); }

int digit_value(char32_t letter) {
  constexpr int kNoDigit = 16;
  if (letter >= '0' && letter <= '9') return int(letter - '0');
  const char32_t small = letter | 0x20;
  return small >= 'a' && small <= 'f' ? int(small - 'a') + 10 : kNoDigit;
}

}  // namespace

char Lexer::peek(std::size_t ahead) const {
  return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
}

std::string_view Lexer::word_at(std::size_t ahead) const {
  std::size_t size = 0;
  while (is_in_name(peek(ahead + size))) ++size;
  return text_.substr(std::min(at_ + ahead, text_.size()), size);
}

void Lexer::skip_line() { at_ = std::min(text_.find_first_of("\r\n", at_), text_.size()); }

void Lexer::skip_letter() {
  for (++at_; (peek() & 0xc0) == 0x80;) ++at_;
}

void Lexer::skip_blanks(Lexeme& lexeme) {
  for (; at_ < text_.size(); lexeme.spaced = true) {
    if (peek() == '\n' || peek() == '\r') line_is_empty_ = true;
    if (std::uint8_t(peek()) <= ' ') {
      ++at_;
    } else if (text_.substr(at_).starts_with(kNoBreakSpace)) {
      at_ += kNoBreakSpace.size();
    } else {
      return;
    }
  }
}

std::optional<Lexeme> Lexer::next() {
  Lexeme lexeme;
  skip_blanks(lexeme);
  if (at_ == text_.size()) return {};
  const std::size_t begin = at_;
  lexeme.starts_line = line_is_empty_;
  lexeme.kind = read(lexeme);
  lexeme.span = {file_, std::uint32_t(begin), std::uint32_t(at_)};
  if (lexeme.kind == LexemeKind::comment) {
    line_is_empty_ |= text_.substr(begin, at_ - begin).find('\n') != std::string_view::npos;
    return lexeme;
  }
  line_is_empty_ = false;
  if (lexeme.kind == LexemeKind::sign) {
    after_value_ = std::string_view(")]*+-").find(lexeme.sign[0]) != std::string_view::npos;
  } else {
    after_value_ = lexeme.directive == Directive::none || !(lexeme.spaced || lexeme.starts_line);
  }
  return lexeme;
}

LexemeKind Lexer::read(Lexeme& lexeme) {
  const char first = peek();
  if (first == '/' && peek(1) == '/') {
    skip_line();
    return LexemeKind::comment;
  }
  if (first == '/' && peek(1) == '*') {
    at_ = std::min(text_.find("*/", at_ + 2), text_.size() - 2) + 2;
    return LexemeKind::comment;
  }
  if (starts_name(first)) {
    const std::string_view word = word_at(0);
    at_ += word.size();
    lexeme.mnemonic = find_instruction(word);
    return LexemeKind::name;
  }
  if ((first == '.' || (first == '#' && lexeme.starts_line)) && starts_name(peek(1))) {
    const std::string_view word = text_.substr(at_, word_at(1).size() + 1);
    lexeme.directive = find_directive(word);
    if (first == '.' || lexeme.directive != Directive::none) {
      at_ += word.size();
      return first == '.' ? LexemeKind::dotted : LexemeKind::preprocessor;
    }
  }
  if (first == '.' && after_value_ && !lexeme.spaced) {  // `outer. inner`
    std::size_t gap = 1;
    while (peek(gap) == ' ' || peek(gap) == '\t') ++gap;
    if (starts_name(peek(gap))) {
      at_ += gap + word_at(gap).size();
      return LexemeKind::dotted;
    }
  }
  // A minus that cannot be a subtraction is part of its number, and is dragged with it.
  const char digit = first == '-' && !after_value_ ? peek(1) : first;
  if (is_digit(digit) || digit == '$' || digit == '%') return read_number(lexeme);
  if (first == '"' || (first == '@' && peek(1) == '"')) return read_string();
  if (first == '\'') return read_character();
  if (const auto kind = read_multi_label(lexeme)) return *kind;
  return read_sign(lexeme);
}

LexemeKind Lexer::read_number(Lexeme& lexeme) {
  const bool negative = peek() == '-';
  at_ += negative ? 1 : 0;
  const int base = peek() == '$' ? 16 : peek() == '%' ? 2 : 10;
  at_ += base == 10 ? 0 : 1;
  const std::size_t begin = at_;
  const std::string_view digits = word_at(0);
  at_ += digits.size();
  for (const char digit : digits) {
    if (digit == '_') continue;
    if (digit_value(digit) >= base) return LexemeKind::invalid;
    lexeme.number = lexeme.number * base + digit_value(digit);
  }
  if (base == 10 && peek() == '.' && is_digit(peek(1))) {
    for (++at_; is_digit(peek());) ++at_;
    const std::string real(text_.substr(begin, at_ - begin));
    lexeme.number = std::strtod(real.c_str(), nullptr);
    lexeme.real = true;
  }
  if (negative) lexeme.number = -lexeme.number;
  return digits.empty() ? LexemeKind::invalid : LexemeKind::number;
}

LexemeKind Lexer::read_string() {
  const bool escapes = peek() == '@';
  for (at_ += escapes ? 2 : 1; at_ < text_.size() && peek() != '\n'; ++at_) {
    if (escapes && peek() == '\\' && (peek(1) == '"' || peek(1) == '\\')) {
      ++at_;
    } else if (peek() == '"') {
      ++at_;
      return LexemeKind::string;
    }
  }
  return LexemeKind::invalid;
}

LexemeKind Lexer::read_character() {
  ++at_;
  if (at_ == text_.size() || peek() == '\n') return LexemeKind::invalid;
  skip_letter();
  if (peek() != '\'') return LexemeKind::invalid;
  ++at_;
  return LexemeKind::character;
}

std::optional<LexemeKind> Lexer::read_multi_label(Lexeme& lexeme) {
  if (peek() != '!') return {};
  const std::size_t length = 1 + word_at(1).size();
  const char last = peek(length);
  if (last != ':' && last != '+' && last != '-') return {};
  at_ += length;
  if (last == ':') {
    ++at_;
    return LexemeKind::multi_label;
  }
  for (; peek() == last; ++at_) lexeme.number += last == '+' ? 1 : -1;
  return LexemeKind::multi_reference;
}

LexemeKind Lexer::read_sign(Lexeme& lexeme) {
  constexpr std::array<std::string_view, 14> kPairs{"==", "!=", "<=", ">=", "<<", ">>", "&&",
                                                    "||", "++", "--", "+=", "-=", "*=", "/="};
  constexpr std::string_view kSingles = "+-*/&|^~!<>=?:;,#@()[]{}";
  const auto* pair = std::find(kPairs.begin(), kPairs.end(), text_.substr(at_, 2));
  const std::size_t single = kSingles.find(peek());
  // `*==0` compares the address.
  if (pair != kPairs.end() && !(*pair == "*=" && peek(2) == '=')) {
    lexeme.sign = *pair;
  } else if (single != std::string_view::npos) {
    lexeme.sign = kSingles.substr(single, 1);
  } else {
    skip_letter();
    return LexemeKind::invalid;
  }
  at_ += lexeme.sign.size();
  return LexemeKind::sign;
}

std::string_view bare_name(std::string_view spelling) {
  while (!spelling.empty() && !is_in_name(spelling.front())) spelling.remove_prefix(1);
  while (!spelling.empty() && !is_in_name(spelling.back())) spelling.remove_suffix(1);
  return spelling;
}

Text quoted_text(std::string_view spelling) {
  const bool escapes = spelling.starts_with('@');
  const std::size_t opening = escapes ? 2 : 1;
  Text written = from_utf8(spelling.substr(opening, spelling.size() - opening - 1));
  if (!escapes) return written;

  constexpr std::u32string_view kEscapes = U"bfnrt\\\"";
  Text text;
  for (std::size_t at = 0; at < written.size(); ++at) {
    const std::u32string_view rest = std::u32string_view(written).substr(at);
    const bool escape = rest.size() > 1 && rest[0] == '\\';
    if (escape && kEscapes.find(rest[1]) != std::u32string_view::npos) {
      text += U"\b\f\n\r\t\\\""[kEscapes.find(rest[1])];
      at += 1;
    } else if (escape && rest.size() > 3 && rest[1] == '$' &&
               std::max(digit_value(rest[2]), digit_value(rest[3])) < 16) {
      text += char32_t(kRawByte + digit_value(rest[2]) * 16 + digit_value(rest[3]));
      at += 3;
    } else {
      text += rest[0];
    }
  }
  return text;
}

}  // namespace demoscope::c64::kick
