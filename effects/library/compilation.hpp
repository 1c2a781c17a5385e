#pragma once

#include <memory>
#include <optional>

#include "core/effect.hpp"
#include "library/source_diff.hpp"

namespace demoscope {

/// Where the code of a program is in a later text.
struct CodeMoves {
  ProgramPtr from;
  std::shared_ptr<const SourceDiff> diff;
};

/// What came of compiling an effect's draft.
struct Compilation {
  ProgramPtr program;  ///< Null if there is an error.
  std::optional<Diagnostic> error;
  CodeMoves moves;  ///< From the effect's own program, if `compile_ahead` made this.
};

/// Any thread may call these two, which throw no `Error`.
Compilation compile_draft(const Effect& effect);
/// Also works out all that is slow and that the window will ask of the result.
Compilation compile_ahead(const Effect& effect);

/// The draft, and after it the includes whose edits outlast the line that included them, which may
/// be gone only for a moment.
Source with_detached(const Effect& effect);

}  // namespace demoscope
