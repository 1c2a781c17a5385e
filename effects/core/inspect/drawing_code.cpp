#include "core/inspect/drawing_code.hpp"

#include <algorithm>
#include <map>

#include "core/inspect/trace.hpp"

namespace demoscope {

std::optional<SourceSpan> drawing_code(Timeline& timeline) {
  constexpr FrameRange kAfterStartUp{4, 11};
  std::vector<bool> shown(kMemorySize);
  for (const PixelCells& pixel :
       timeline.pixel_cells(timeline.machine_after(kAfterStartUp.first))) {
    for (const Cell cell : pixel) {
      if (cell.mask != 0) shown[cell.address] = true;
    }
  }
  std::map<SourceSpan, int> counts;
  for (int frame = kAfterStartUp.first; counts.empty() && frame <= kAfterStartUp.last; ++frame) {
    visit_stores(timeline, {frame}, [&](const Step& step, CellSet& stores) {
      bool draws = false;
      stores.drain([&](Cell cell) { draws = draws || shown[cell.address]; });
      if (draws && !step.span.empty()) ++counts[step.span];
    });
  }
  if (counts.empty()) return std::nullopt;
  return std::max_element(counts.begin(), counts.end(),
                          [](const auto& a, const auto& b) { return a.second < b.second; })
      ->first;
}

}  // namespace demoscope
