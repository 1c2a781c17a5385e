#pragma once

#include <span>
#include <string_view>

#include "c64/assembler/dialect.hpp"
#include "core/source.hpp"

namespace demoscope::c64::assembling {

/// The dialect whose `Clues` fit `text` best.
const Dialect& guess_dialect(std::string_view text);
/// By the main file, unless that could be of several dialects and an include says which.
const Dialect& guess_dialect(std::span<const SourceFile> files);
/// Whether a line says what only one dialect says, such as `processor 6502`.
bool declares_dialect(std::string_view text);

}  // namespace demoscope::c64::assembling
