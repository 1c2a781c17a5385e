// Where the source's expressions and loops went in the compiled code, so that a run can be followed
// with no instruction added for it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/source.hpp"

namespace demoscope::pico8::lua {

using Slot = std::uint16_t;

enum class TermKind : std::uint8_t {
  reading,  ///< It is in `slot` as instruction `first` begins.
  result,   ///< It is in `slot` when control passes to `end` from `first` or later.
  choice,   ///< The same, for an `and` or `or` whose test is `first`.
  // A comparison in a condition, which is true if instruction `first`...
  jumps,
  goes_on,
  // The rest of a condition has no code of its own, and follows from `left` and `right`.
  both,
  either,
  opposite,
  // These have no value to show.
  brackets,  ///< Round `left`.
  function,
  discarded,
};

/// An expression, or the name or field that a statement gives a value to.
struct Term {
  SourceSpan span;
  TermKind kind = TermKind::result;
  Slot slot = 0;
  std::uint32_t first = 0;
  std::uint32_t end = 0;
  SourceSpan left;
  SourceSpan right;
  bool is_call = false;

  [[nodiscard]] bool ends(std::uint32_t done, std::uint32_t next) const {
    return next == end && done >= first && done < end;
  }
};

/// A turn begins when control reaches `top`, unless it came from a loop inside, before `back`.
struct Loop {
  SourceSpan span;  ///< Empty in the machine's own code.
  std::uint32_t top = 0;
  std::uint32_t back = 0;
};

/// What an `if` or a `while` tests.
struct Condition {
  SourceSpan span;
  std::uint32_t end = 0;  ///< Control passes to here if it is true, and further on if it is false.
};

struct StatementStart {
  SourceSpan span;  ///< Of just the heading, if it has a body.
  std::uint32_t first = 0;
};

// Each of these takes terms in the order of their spans.

/// More than one only in a file that is included twice.
std::span<const Term> terms_at(std::span<const Term> terms, SourceSpan span);
/// These serve the `Program` calls of the same names.
std::optional<SourceSpan> expression_at(std::span<const Term> terms, SourceSpan span);
std::optional<SourceSpan> call_at(std::span<const Term> terms, SourceSpan span);

}  // namespace demoscope::pico8::lua
