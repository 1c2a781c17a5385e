#include "c64/hardware/raster.hpp"

#include <algorithm>

namespace demoscope::c64 {

bool Raster::is_split() const {
  const Scanline* above = nullptr;
  for (int row = 0; row < kViewHeight; ++row) {
    const Scanline* line = line_in_row(row);
    if (!line) continue;
    const bool open = !line->all_border();
    for (const RegisterChange change : line->changed()) {
      if (open || change.index == vic::kBorder) return true;
    }
    // A new bank, or a store in the last cycle of a line, shows only as the next one begins.
    if (above && above->registers[vic::kBorder] != line->registers[vic::kBorder]) return true;
    if (above && open && !above->all_border() && above->bank != line->bank) return true;
    above = line;
  }
  return false;
}

int Raster::beam_x() const { return scanned_before(timing, beam).next.x; }

Scanned scanned_before(const Timing& timing, Beam beam) {
  const int x = std::clamp(view_x(beam.cycle), 0, kViewWidth);
  const int first_row = timing.lines - kFirstViewLine;
  if (beam.line >= kFirstViewLine) return {{x, beam.line - kFirstViewLine}, first_row};
  // The frame's first lines are at the foot of NTSC's view, and outside PAL's.
  return first_row < kViewHeight ? Scanned{{x, first_row + beam.line}, first_row} : Scanned{};
}

}  // namespace demoscope::c64
