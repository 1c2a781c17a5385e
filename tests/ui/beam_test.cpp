#include <gmock/gmock.h>

#include "core/beam_map.hpp"
#include "core/timeline.hpp"
#include "library/catalogue.hpp"
#include "ui/window_driver.hpp"

namespace demoscope::ui_test {
namespace {

using BeamWindow = WindowTest;

TEST_F(BeamWindow, AClickOnTheMapGoesToTheInstruction) {
  const Effect bars = open_built_in("raster_bars");
  Timeline timeline(bars.program, bars.setup, Timeline::kNoHistory);
  const auto map = bars.program->beam_map(timeline, 1);
  const Beam store = map->beam_of(map->events.back().cycles.start);
  const Rect cell = map->cell_of(store);

  launch({"raster_bars", "--paused"});
  click("Picture/Map of the beam");
  const Rect shown = area("Picture/Beam map");
  const Rect whole = map->area();
  click_at({shown.x + (cell.x + cell.width / 2 - whole.x) * shown.width / whole.width,
            shown.y + (cell.y - whole.y) * shown.height / whole.height});
  const BeamStep& step = *map->step_at(store);
  EXPECT_EQ(step.op, "sta");
  wait_until("the store", [&] { return position() == Position{1, step.number}; });
  area("Picture/line " + std::to_string(store.line));
}

}  // namespace
}  // namespace demoscope::ui_test
