#pragma once

#include <span>

#include "c64/hardware/scanline.hpp"
#include "c64/hardware/view.hpp"
#include "core/machine.hpp"

namespace demoscope::c64 {

/// The scanlines of one picture.
struct Raster {
  Timing timing;
  std::span<const Scanline> lines;
  /// The line that the beam is on, if that is to be shown as far as the beam has come.
  const Scanline* unfinished = nullptr;
  Beam beam;

  /// Null where the beam is dark.
  [[nodiscard]] const Scanline* line_in_row(int row) const {
    const int line = view_line(timing, row);
    return view_row(timing, line) == row ? &lines[line] : nullptr;
  }
  /// The row that has two lines in it, or -1.
  [[nodiscard]] int beam_row() const { return unfinished ? view_row(timing, beam.line) : -1; }
  /// How much of that row is from the unfinished line.
  [[nodiscard]] int beam_x() const;
  /// Whether the program changes the chip's registers or bank where that can be seen.
  [[nodiscard]] bool is_split() const;
};

/// What is drawn before that cycle is run.
Scanned scanned_before(const Timing& timing, Beam beam);

}  // namespace demoscope::c64
