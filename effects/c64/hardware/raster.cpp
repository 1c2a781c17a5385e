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

Point point_of(Beam beam) {
  const int row = beam.line - kFirstViewLine;
  if (row < 0 || row >= kViewHeight) return {0, std::clamp(row, 0, kViewHeight)};
  return {std::clamp(view_x(beam.cycle), 0, kViewWidth), row};
}

}  // namespace demoscope::c64
