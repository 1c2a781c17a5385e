// A source and all that it includes, as lexemes. The dialects' macros work on text, so statements
// are not parsed ahead of time: each pass reads them from the lexemes, in which every name is
// already a number and every number a slot.
#pragma once

#include <deque>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "c64/assembler/front_end.hpp"
#include "c64/assembler/lexer.hpp"
#include "core/outline.hpp"

namespace demoscope::c64::assembling {

using Lexemes = std::span<const Lexeme>;

/// Numbers each different text, on from those of the table that it extends. The empty one is 0.
class Texts {
 public:
  Texts() { intern(""); }
  explicit Texts(const Texts* base) : base_(base), first_(base->size()) {}

  std::uint32_t intern(std::string text);
  /// Sets a name's `text` and `key`.
  void spell(Lexeme& name, std::string_view spelling, const Dialect& dialect);
  const std::string& operator[](std::uint32_t id) const {
    return id < first_ ? (*base_)[id] : texts_[id - first_];
  }

 private:
  [[nodiscard]] std::uint32_t size() const { return first_ + std::uint32_t(texts_.size()); }

  const Texts* base_ = nullptr;
  std::uint32_t first_ = 0;
  std::deque<std::string> texts_;
  std::unordered_map<std::string, std::uint32_t> ids_;
};

struct Syntax {
  const Dialect& dialect;
  std::vector<std::vector<Lexeme>> files;  ///< As `Source::files`, without comments.
  Texts texts;
  std::map<SourceSpan, NamedFile> named_files;  ///< By the lexeme that names each.
  std::vector<SourceSpan> marks;                ///< In source order.
  std::vector<Literal> literals;
  std::vector<Inclusion> inclusions;
};

/// Throws `Error` only past a limit.
Syntax read_syntax(NamedFiles& files, const Dialect& dialect);

/// Finds what each mark is about. Throws `Error` at one that is wrong.
Outline read_outline(const Source& source, const Syntax& syntax);

}  // namespace demoscope::c64::assembling
