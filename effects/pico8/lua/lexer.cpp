#include "pico8/lua/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "pico8/hardware/p8scii.hpp"

namespace demoscope::pico8::lua {
namespace {

// In the order of `Symbol`.
// clang-format off
constexpr std::array<std::string_view, static_cast<std::size_t>(Symbol::compound_assign)> kSpellings{
    "", "", "", "", "", "", "",
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
    "+", "-", "*", "/", "\\", "%", "^", "..", "&", "|", "^^", "<<", ">>", ">>>", "<<>", ">><",
    "~", "==", "~=", "<", "<=", ">", ">=", "#", "@", "$", "?", "=", "(", ")", "{", "}", "[", "]",
    "::", ":", ";", ",", ".", "..."};
// clang-format on

// What a web page or word processor puts in place of plain spaces and quotes.
constexpr std::array<std::string_view, 7> kOddSpaces{"\u00a0", "\u2002", "\u2003", "\u2009",
                                                     "\u200b", "\u202f", "\ufeff"};
constexpr std::array<std::string_view, 3> kDoubleQuotes{"\"", "\u201c", "\u201d"};
constexpr std::array<std::string_view, 3> kSingleQuotes{"'", "\u2018", "\u2019"};

constexpr std::string_view kEscapeLetters = "*#-|+^abtnvfr";  // For codes 1 to 13.

using LetterSet = std::array<bool, 256>;

constexpr LetterSet set_of(std::string_view letters) {
  LetterSet set{};
  for (const char letter : letters) set[static_cast<std::uint8_t>(letter)] = true;
  return set;
}

constexpr bool among(const LetterSet& set, char letter) {
  return set[static_cast<std::uint8_t>(letter)];
}

constexpr LetterSet kSpaces = set_of(" \t\n\r\v\f");
constexpr LetterSet kBinaryDigits = set_of("01");
constexpr LetterSet kDecimalDigits = set_of("0123456789");
constexpr LetterSet kHexDigits = set_of("0123456789abcdefABCDEF");
constexpr LetterSet kEqualSign = set_of("=");
constexpr LetterSet kEscapedAsIs = set_of("\\\"'\n");

constexpr bool is_name_code(std::uint8_t code) {
  const int lower = code | 0x20;
  return (lower >= 'a' && lower <= 'z') || (code >= '0' && code <= '9') || code == '_' ||
         code == 0x1e || code == 0x1f || code >= 0x80;
}

/// The keywords or operators that each character starts, longest first.
const std::vector<Symbol>& symbols_starting(char first) {
  static const auto kByFirst = [] {
    std::array<std::vector<Symbol>, 256> table;
    for (auto index = static_cast<std::size_t>(Symbol::and_); index < kSpellings.size(); ++index) {
      auto& symbols = table[static_cast<std::uint8_t>(kSpellings[index][0])];
      const auto shorter = std::find_if(symbols.begin(), symbols.end(), [&](Symbol other) {
        return spelling(other).size() < kSpellings[index].size();
      });
      symbols.insert(shorter, static_cast<Symbol>(index));
    }
    return table;
  }();
  return kByFirst[static_cast<std::uint8_t>(first)];
}

class Lexer {
 public:
  Lexer(std::string_view text, std::uint32_t file) : text_(text), file_(file) {}

  Token next() {
    skip_space();
    Token token;
    token.starts_line = line_is_fresh_;
    const std::uint32_t begin = at_;
    token.symbol = read(token);
    token.span = {file_, begin, at_};
    // A break inside a long comment ends no line, so it does not end a short `if`.
    if (token.symbol != Symbol::comment) line_is_fresh_ = false;
    return token;
  }

 private:
  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
  [[nodiscard]] bool done() const { return at_ == text_.size(); }
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  [[nodiscard]] bool at_ascii() const { return (peek() & 0x80) == 0; }
  void skip(std::size_t length) { at_ += static_cast<std::uint32_t>(length); }
  /// The first letter settles nearly every try.
  [[nodiscard]] bool at(std::string_view wanted) const {
    return peek() == wanted[0] && (wanted.size() == 1 || rest().starts_with(wanted));
  }
  bool take(std::string_view wanted) {
    const bool found = at(wanted);
    if (found) skip(wanted.size());
    return found;
  }
  /// The length of whichever of `choices` comes next, or 0.
  [[nodiscard]] std::size_t match(std::span<const std::string_view> choices) const {
    for (const std::string_view choice : choices) {
      if (at(choice)) return choice.size();
    }
    return 0;
  }
  std::string_view take_while(const LetterSet& set, std::size_t most = std::string_view::npos) {
    const std::uint32_t begin = at_;
    while (at_ - begin < most && among(set, peek())) ++at_;
    return text_.substr(begin, at_ - begin);
  }
  std::string_view take_line() {
    const std::string_view line = rest().substr(0, rest().find('\n'));
    skip(line.size());
    return line;
  }
  char take_character() {
    if (at_ascii()) return text_[at_++];
    const Character character = first_character(rest());
    skip(character.length);
    return static_cast<char>(character.code);
  }
  static Symbol invalid(Token& token, std::string why) {
    token.text = std::move(why);
    return Symbol::invalid;
  }

  void skip_space() {
    for (std::size_t odd = 1; odd != 0; skip(odd)) {
      line_is_fresh_ |= take_while(kSpaces).find('\n') != std::string_view::npos;
      odd = at_ascii() ? 0 : match(kOddSpaces);
    }
  }

  Symbol read(Token& token) {
    if (done()) return Symbol::end_of_text;
    if (take("--")) return read_comment(token);
    if (take("//")) return take_line(), Symbol::comment;
    if (line_is_fresh_ && (take("#include ") || take("#include\t"))) return read_include(token);
    if (among(kDecimalDigits, peek(peek() == '.' ? 1 : 0))) return read_number(token);
    if (match(kDoubleQuotes) != 0) return read_string(token, kDoubleQuotes);
    if (match(kSingleQuotes) != 0) return read_string(token, kSingleQuotes);
    if (at_long_bracket()) return read_long(token, Symbol::string);
    if (at_name()) return read_name(token);
    return read_operator(token);
  }

  Symbol read_comment(Token& token) {
    if (at_long_bracket()) return read_long(token, Symbol::comment);
    take_line();
    return Symbol::comment;
  }

  Symbol read_include(Token& token) {
    const std::string_view line = rest().substr(0, rest().find('\n'));
    const std::string_view name = line.substr(0, line.find(" --"));
    skip(name.size());
    token.text = trim(name);
    return Symbol::include;
  }

  /// A number ends at the first character that is not its own, so a word may touch it.
  Symbol read_number(Token& token) {
    const std::uint32_t begin = at_;
    const LetterSet& digits = take("0x") || take("0X")   ? kHexDigits
                              : take("0b") || take("0B") ? kBinaryDigits
                                                         : kDecimalDigits;
    take_while(digits);
    if (!at("..") && take(".")) take_while(digits);
    const auto number = kFixedPoint.parse(text_.substr(begin, at_ - begin));
    if (!number) return invalid(token, "this number has no digits");
    token.number = *number;
    return Symbol::number;
  }

  [[nodiscard]] bool at_name() const {
    if (at_ascii()) return is_name_code(static_cast<std::uint8_t>(peek()));
    if (!is_name_code(first_character(rest()).code)) return false;
    return match(kOddSpaces) + match(kDoubleQuotes) + match(kSingleQuotes) == 0;
  }

  Symbol read_name(Token& token) {
    while (at_name()) token.text += take_character();
    for (const Symbol keyword : symbols_starting(token.text[0])) {
      if (spelling(keyword) == token.text) return keyword;
    }
    return Symbol::name;
  }

  Symbol read_operator(Token& token) {
    if (take("!=")) return Symbol::not_equal;
    const std::vector<Symbol>& candidates = symbols_starting(peek());
    const auto found = std::find_if(candidates.begin(), candidates.end(),
                                    [&](Symbol each) { return at(spelling(each)); });
    if (found == candidates.end()) {
      const auto code = static_cast<std::uint8_t>(take_character());
      return invalid(token, fmt::format("unexpected character '{}'", spelling_of(code)));
    }
    const Symbol longest = *found;
    skip(spelling(longest).size());
    if (longest > Symbol::rotate_right || !take("=")) return longest;
    token.operation = longest;
    return Symbol::compound_assign;
  }

  [[nodiscard]] bool at_long_bracket() const {
    if (peek() != '[') return false;
    std::size_t ahead = 1;
    while (peek(ahead) == '=') ++ahead;
    return peek(ahead) == '[';
  }

  Symbol read_long(Token& token, Symbol symbol) {
    skip(1);
    const std::string closer = fmt::format("]{}]", take_while(kEqualSign));
    skip(1);
    take("\n");
    const std::string_view contents = rest().substr(0, rest().find(closer));
    skip(contents.size());
    if (!take(closer)) return invalid(token, "this long bracket has no closing '" + closer + "'");
    if (symbol == Symbol::string) token.text = to_p8scii(contents);
    return symbol;
  }

  /// A curly quote ends only a string that one began.
  Symbol read_string(Token& token, std::span<const std::string_view> quotes) {
    skip(match(quotes));
    if (text_[at_ - 1] == quotes[0][0]) quotes = quotes.first(1);
    bool escapes_are_known = true;
    while (match(quotes) == 0) {
      if (done() || peek() == '\n') return invalid(token, "this string has no closing quote");
      if (!take("\\")) {
        token.text += take_character();
      } else if (!read_escape(token.text)) {
        escapes_are_known = false;
      }
    }
    skip(match(quotes));
    return escapes_are_known ? Symbol::string : invalid(token, "this string has an unknown escape");
  }

  bool read_escape(std::string& contents) {
    const auto append_code = [&](const std::string& digits) {
      const Raw code = kWholeNumbers.parse(digits).value_or(256);
      contents += static_cast<char>(code);
      return code < 256;
    };
    if (take("z")) return take_while(kSpaces), true;
    if (take("x")) return append_code(fmt::format("0x{}", take_while(kHexDigits, 2)));
    if (among(kDecimalDigits, peek()))
      return append_code(std::string(take_while(kDecimalDigits, 3)));
    if (const std::size_t letter = kEscapeLetters.find(peek()); letter != std::string_view::npos) {
      skip(1);
      contents += static_cast<char>(letter + 1);
      return true;
    }
    if (!among(kEscapedAsIs, peek())) return false;
    contents += take_character();
    return true;
  }

  std::string_view text_;
  std::uint32_t file_;
  std::uint32_t at_ = 0;
  bool line_is_fresh_ = true;
};

}  // namespace

std::string_view spelling(Symbol symbol) {
  return symbol == Symbol::compound_assign ? "=" : kSpellings[static_cast<std::size_t>(symbol)];
}

std::vector<Token> tokenize(std::string_view text, std::uint32_t file) {
  Lexer lexer(text, file);
  std::vector<Token> tokens;
  tokens.reserve(text.size() / 2);
  do {
    tokens.push_back(lexer.next());
  } while (tokens.back().symbol != Symbol::end_of_text);
  return tokens;
}

SourceSpan mark_text(const Token& comment, std::string_view text) {
  const SourceSpan span = comment.span;
  // Only the mark that names a number may lie within a line.
  constexpr std::string_view kInline = "--[[@ as ";
  if (comment.symbol == Symbol::comment && text.substr(span.begin).starts_with(kInline)) {
    return {span.file, span.begin + 5, span.end - 2};
  }
  const bool is_mark =
      comment.symbol == Symbol::comment && span.end - span.begin > 2 && text[span.begin + 2] == '@';
  return is_mark ? SourceSpan{span.file, span.begin + 3, span.end} : SourceSpan{};
}

}  // namespace demoscope::pico8::lua
