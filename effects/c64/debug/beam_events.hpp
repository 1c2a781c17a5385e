#pragma once

#include "core/beam_map.hpp"
#include "core/timeline.hpp"

namespace demoscope::c64 {

/// Replays the frame, for what the video chip took of it, its interrupts and its register writes.
BeamMap map_beam(Timeline& timeline, int frame);

}  // namespace demoscope::c64
