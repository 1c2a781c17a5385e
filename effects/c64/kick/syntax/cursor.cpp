#include "c64/kick/syntax/cursor.hpp"

#include <fmt/core.h>

#include "c64/assembler/invalid_text.hpp"
#include "c64/assembler/limits.hpp"

namespace demoscope::c64::kick {

SourceSpan Cursor::span_from(SourceSpan first) const {
  const SourceSpan last = lexemes_[at_ == 0 ? 0 : at_ - 1].span;
  if (last.file == first.file) first.end = std::max(first.end, last.end);
  return first;
}

bool Cursor::at_word(std::string_view word, std::size_t ahead) const {
  return peek(ahead).kind == LexemeKind::name && text(peek(ahead)) == word;
}

bool Cursor::at_statement_end() const {
  const Lexeme& next = peek();
  // In `bcs else` it is a label.
  const bool at_else = at_word("else") && (!peek(1).starts_line || peek(1).sign == "{");
  return next.starts_line || next.sign == ";" || next.sign == "}" || at_else ||
         is_one_of(next.kind, LexemeKind::dotted, LexemeKind::multi_label);
}

bool Cursor::accept(std::string_view sign) {
  if (peek().sign != sign) return false;
  take();
  return true;
}

bool Cursor::accept_word(std::string_view word) {
  if (!at_word(word)) return false;
  take();
  return true;
}

void Cursor::expect(std::string_view sign) {
  if (!accept(sign)) fail_expecting(fmt::format("'{}'", sign));
}

const Lexeme& Cursor::expect(LexemeKind kind, std::string_view wanted) {
  if (peek().kind != kind) fail_expecting(wanted);
  return take();
}

void Cursor::fail(SourceSpan span, const std::string& message) const {
  throw Error(source_, span, message);
}

void Cursor::fail_expecting(std::string_view wanted) const {
  const Lexeme& found = peek();
  if (found.kind == LexemeKind::invalid)
    fail(found.span, assembling::describe_unreadable(text(found)));
  if (found.kind == LexemeKind::file_start || found.kind == LexemeKind::file_end) {
    const SourceSpan last = lexemes_[at_ == 0 ? 0 : at_ - 1].span;
    fail({last.file, last.end, last.end}, fmt::format("expected {} here", wanted));
  }
  fail(found.span, fmt::format("expected {}, not '{}'", wanted, text(found)));
}

void Cursor::check_depth(int depth) const {
  if (depth <= assembling::kDeepestNesting) return;
  fail(peek().span, fmt::format("this is nested more than {} deep", assembling::kDeepestNesting));
}

}  // namespace demoscope::c64::kick
