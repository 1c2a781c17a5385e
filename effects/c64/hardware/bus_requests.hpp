#pragma once

#include <vector>

#include "c64/hardware/scanline.hpp"
#include "c64/hardware/timing.hpp"

namespace demoscope::c64 {

/// Cycles of a line in which the video chip kept the CPU from reading.
struct BusRequest {
  int cycle = 0;  ///< From 0, as in a `Beam`.
  int length = 0;
  int sprite = -1;        ///< Or else it is a bad line.
  bool fetching = false;  ///< Or else it is the warning, in which the CPU may still store.

  bool operator==(const BusRequest&) const = default;
};

/// In order, and none overlaps another.
std::vector<BusRequest> bus_requests(const Scanline& line, const Timing& timing);

}  // namespace demoscope::c64
