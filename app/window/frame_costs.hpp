#pragma once

#include <vector>

#include "core/inspect/trace.hpp"
#include "window/query.hpp"

namespace demoscope::app {

/// Where the cycles of the frame on show went.
class FrameCosts : public Query<FrameKey, std::vector<SpanCost>> {
 public:
  bool update(Context& context) {
    const FrameKey shown = FrameKey::of(context.player());
    return Query::update(
        context, shown, [shown](Timeline& timeline) { return frame_costs(timeline, shown.frame); });
  }
};

}  // namespace demoscope::app
