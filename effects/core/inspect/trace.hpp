// What one frame did, found by replaying it. A frame may read and store hundreds of millions of
// times, so those are folded as they come and never listed.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/inspect/cell_set.hpp"
#include "core/timeline.hpp"

namespace demoscope {

struct FrameTrace {
  int frame = 0;
  std::vector<Step> steps;  ///< Step number n is `steps[n - 1]`.
};

FrameTrace trace_frame(Timeline& timeline, int frame);

/// The code of a frame's steps, each piece once, in source order.
std::vector<SourceSpan> code_of_steps(Timeline& timeline, int frame);

/// Since the step before, so they include those that worked out its arguments.
struct StepAccesses {
  std::vector<Cell> read;
  std::vector<Cell> written;
};

StepAccesses accesses_of(Timeline& timeline, Position step);

/// Calls `visit` for each step up to `until`, with what it stored to, which need not be drained.
void visit_stores(Timeline& timeline, Position until,
                  const std::function<void(const Step&, CellSet&)>& visit);

/// One byte a pixel of the view, row by row.
using PixelMask = std::vector<std::uint8_t>;

/// 1 for each pixel of the playhead's picture whose memory the chosen steps, up to `until`, stored
/// to.
PixelMask pixels_written(Timeline& timeline, Position until,
                         const std::function<bool(const Step&)>& chosen);
/// 1 for each pixel of the playhead's picture that is held in one of the cells.
PixelMask pixels_of_cells(const Timeline& timeline, std::span<const Cell> cells);
/// The same, but also for those that the cells choose or colour.
PixelMask pixels_decided_by(const Timeline& timeline, std::span<const Cell> cells);
/// 1 for each pixel that a preview of this change would alter. Quick enough for a hover.
PixelMask pixels_changed_by(Timeline& timeline, std::size_t literal, Raw value);

struct SpanCost {
  SourceSpan span;
  std::uint64_t cycles = 0;
};

/// Where the frame's cycles went, in source order.
std::vector<SpanCost> frame_costs(Timeline& timeline, int frame);

}  // namespace demoscope
