#include "c64/kick/editing.hpp"

#include <algorithm>
#include <span>

#include "c64/kick/syntax/binder.hpp"
#include "c64/kick/syntax/preprocessor.hpp"

namespace demoscope::c64::kick {
namespace {

using Line = std::span<const Lexeme>;

std::string_view spelling_in(std::string_view text, const Lexeme& lexeme) {
  return text.substr(lexeme.span.begin, lexeme.span.end - lexeme.span.begin);
}

/// Past any labels.
Line operation_of(Line line) {
  while (!line.empty()) {
    const bool label = line[0].kind == LexemeKind::name && line.size() > 1 && line[1].sign == ":";
    if (!label && line[0].kind != LexemeKind::multi_label) break;
    line = line.subspan(label ? 2 : 1);
  }
  return line;
}

TokenKind colour_of(const Lexeme& lexeme, std::string_view spelling, bool starts_statement) {
  switch (lexeme.kind) {
    case LexemeKind::comment:
      return spelling.starts_with("//@") ? TokenKind::mark : TokenKind::comment;
    case LexemeKind::number: return TokenKind::number;
    case LexemeKind::string:
    case LexemeKind::character: return TokenKind::string;
    case LexemeKind::sign:
    case LexemeKind::invalid: return TokenKind::symbol;
    default: break;
  }
  const bool directive = lexeme.directive != Directive::none && (lexeme.spaced || starts_statement);
  if (directive || spelling == "else") return TokenKind::builtin;
  return lexeme.mnemonic && starts_statement ? TokenKind::keyword : TokenKind::name;
}

assembling::LineSummary summary_of(Line line, std::string_view text) {
  const Directive first = line[0].directive;
  assembling::LineSummary summary{
      .continues_data = is_one_of(first, Directive::byte, Directive::word, Directive::dword),
      .literals = std::count_if(line.begin(), line.end(), is_live),
      .code_end = line.back().span.end,
      .end = std::uint32_t(std::min(text.find('\n', line.back().span.end), text.size()))};
  const bool declares = is_one_of(first, Directive::var, Directive::const_, Directive::label);
  Line rest = line.subspan(declares ? 1 : 0);
  if (!rest.empty() && rest[0].sign == "@") rest = rest.subspan(1);
  if (rest.size() > 1 && rest[0].kind == LexemeKind::name && (declares || rest[1].sign == ":")) {
    summary.name = rest[0].span;
  }
  return summary;
}

/// Whether no other assembler would take the line.
bool is_telltale(Line whole, std::string_view text) {
  const Line line = operation_of(whole);
  if (whole[0].kind == LexemeKind::multi_label) return true;
  if (line.size() < whole.size() && !line.empty() && line[0].sign == "{") {
    return line.size() == 1 || line[1].kind != LexemeKind::number;  // DASM's `{1}` is not one.
  }
  if (line.size() < 2) return !line.empty() && line[0].directive == Directive::import_once;
  const std::string_view second = line[1].sign;
  const std::string_view third = line.size() > 2 ? line[2].sign : "";
  const bool named = line[1].kind == LexemeKind::name;
  const bool braced =
      std::any_of(line.begin(), line.end(), [](auto& at) { return at.sign == "{"; });
  switch (line[0].directive) {
    case Directive::var:
    case Directive::const_:
    case Directive::label: return named && third == "=";
    case Directive::macro:
    case Directive::function: return named && third == "(";
    case Directive::import: return named && line.size() > 2 && line[2].kind == LexemeKind::string;
    case Directive::import_source:
    case Directive::encoding: return line[1].kind == LexemeKind::string;
    case Directive::pc: return second == "=";
    case Directive::for_: return second == "(";
    case Directive::file:
    case Directive::disk: return second == "[";
    case Directive::segment: return named && third == "[";
    case Directive::if_:
    case Directive::enum_:
    case Directive::namespace_:
    case Directive::pseudo_pc: return braced && !second.ends_with('=');
    case Directive::eval:
    case Directive::file_namespace:
    case Directive::pseudocommand:
    case Directive::segment_def:
      return named && !line[1].mnemonic && (line[0].spaced || !third.empty());
    default: break;
  }
  if (line[0].sign == ":") return named && third == "(";
  if (line[0].sign.starts_with('*')) {
    return line.back().kind == LexemeKind::string || spelling_in(text, line.back()) == "virtual";
  }
  return second == "(" && is_upstart(spelling_in(text, line[0]));
}

}  // namespace

std::vector<Token> highlight(std::string_view text) {
  std::vector<Token> tokens;
  Lexer lexer(text, 0);
  bool after_break = true;
  bool after_mnemonic = false;
  while (const auto lexeme = lexer.next()) {
    const TokenKind kind =
        colour_of(*lexeme, spelling_in(text, *lexeme), after_break || lexeme->starts_line);
    if (after_mnemonic && lexeme->sign == ":") tokens.back().kind = TokenKind::name;
    tokens.push_back({lexeme->span.begin, lexeme->span.end, kind});
    after_mnemonic = kind == TokenKind::keyword;
    if (lexeme->kind == LexemeKind::comment) continue;
    after_break = lexeme->kind == LexemeKind::multi_label || spelling_in(text, *lexeme) == "else" ||
                  (lexeme->sign.size() == 1 && lexeme->sign.find_first_of(":;{})") == 0);
  }
  return tokens;
}

std::vector<assembling::LineSummary> summarise_lines(std::string_view text, std::uint32_t file) {
  std::vector<assembling::LineSummary> summaries;
  std::vector<Lexeme> line;
  Lexer lexer(text, file);
  while (const auto lexeme = lexer.next()) {
    if (lexeme->kind == LexemeKind::comment) continue;
    if (lexeme->starts_line && !line.empty()) summaries.push_back(summary_of(line, text));
    if (lexeme->starts_line) line.clear();
    line.push_back(*lexeme);
  }
  if (!line.empty()) summaries.push_back(summary_of(line, text));
  return summaries;
}

bool resembles(std::string_view text) {
  int comments = 0;  // Of its kind, less those of the others'.
  bool has_acme_directive = false;
  std::vector<Lexeme> line;
  Lexer lexer(text, 0);
  while (const auto lexeme = lexer.next()) {
    if (lexeme->starts_line && !line.empty()) {
      if (is_telltale(line, text)) return true;
      line.clear();
    }
    if (lexeme->kind == LexemeKind::comment) {
      ++comments;
    } else if (lexeme->sign == ";") {
      --comments;
      lexer.skip_line();
    } else {
      has_acme_directive |= lexeme->sign == "!" && (lexeme->spaced || lexeme->starts_line);
      line.push_back(*lexeme);
    }
  }
  // ACME has `//` too.
  return (!line.empty() && is_telltale(line, text)) || (comments > 0 && !has_acme_directive);
}

}  // namespace demoscope::c64::kick
