// Stepping by the program's own structure: its loops and calls.
#pragma once

#include <optional>

#include <optional>

#include "core/moment.hpp"
#include "core/timeline.hpp"

namespace demoscope {

/// The first step of the next turn of the loop round `from`: the innermost one whose turn has more
/// than this step in it, so the next row and not the next pixel. With none, it is the first
/// step of the next loop to begin, or else the end of the frame.
Position next_turn(Timeline& timeline, Position from);

enum class Stride : std::uint8_t { into, over, out };

/// A statement that is about to run.
struct StatementStop {
  Moment moment;
  SourceSpan span;
};

/// The next of all, the next that is not inside a call made from here, or the first after this call
/// returns. Nothing if none comes within a few seconds of the effect's time.
std::optional<StatementStop> next_statement(Timeline& timeline, Moment from, Stride stride);

}  // namespace demoscope
