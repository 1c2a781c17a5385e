// A Launch is a program with a setup applied: all that goes into a C64 before it starts. The
// machine puts it there directly, and an exported .prg does so with 6502 code, so the two agree.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "c64/assembler/assembler.hpp"
#include "c64/system/power_on.hpp"
#include "core/error.hpp"

namespace demoscope::c64 {

/// A name that a bare routine uses without defining, and what it was given.
struct SuppliedName : UndefinedName {
  std::int32_t value = 0;
};

struct Launch {
  std::shared_ptr<const Source> source;
  Assembly code;  ///< The user's own, with the supplied names among its symbols.
  std::vector<SuppliedName> supplied;
  /// Held so that other machines of this setup need not be assembled again.
  std::shared_ptr<const Launch> assembled;
  bool bare = false;  ///< It lacked an origin or some names, and was given them.

  std::vector<Segment> ram;    ///< All that is loaded, `code` too. Later ones overwrite earlier.
  std::vector<Segment> chips;  ///< Then written to the chips and colour RAM, in order.
  /// Written again when start-up ends, which is when the program first waits, since start-up may
  /// build the very charset or screen that the user painted.
  std::vector<Segment> paint;
  std::uint16_t start = 0;

  Timing timing = kPal;
  RomChoice roms = RomChoice::open_roms;
  std::int32_t seed = 0;

  /// The subroutine that moves the effect, if that is known.
  std::optional<std::uint16_t> routine;
  bool staged = false;  ///< A driver of ours calls it, on a test screen or a scene.
  /// What the user must choose before it can run. The machine starts out failed with this, rather
  /// than not starting, so that the window can offer the choice.
  std::optional<Diagnostic> refusal;
  bool asks_for_start = false;  ///< That choice is the start, and `start` is a suggestion.
};

}  // namespace demoscope::c64
