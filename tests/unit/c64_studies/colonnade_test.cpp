#include <gmock/gmock.h>

#include <set>

#include "core/beam_map.hpp"
#include "core/timeline.hpp"
#include "study.hpp"

namespace demoscope::c64 {
namespace {

using testing::ElementsAre;

TEST(Colonnade, EveryStoreKeepsItsCycleAtAnyValues) {
  const ProgramPtr program = compile_study("colonnade");
  for (const Tweaks& tweaks :
       {Tweaks{},
        {{"strands", "4"},
         {"pitch", "16"},
         {"spin", "6"},
         {"wring", "32"},
         {"swell", "4"},
         {"sun_x", "320"}},
        {{"pitch", "-16"}, {"spin", "-6"}, {"wring", "0"}, {"swell", "0"}, {"sun_x", "0"}}}) {
    Timeline timeline(program, tweaked(*program, tweaks), Timeline::kNoHistory);
    std::set<int> first_entries;
    // The tables are read furthest along on the last frames before the clock wraps.
    for (const int frame : {2, 3, 4, 5, 129, 130}) {
      const auto map = program->beam_map(timeline, frame);
      std::map<int, int> stores;
      for (const BeamEvent& event : map->events) {
        const Beam beam = map->beam_of(event.cycles.start);
        if (event.mark == BeamMark::interrupt && beam.line == 13) first_entries.insert(beam.cycle);
        if (event.mark > BeamMark::interrupt && event.cycles.start >= map->moment_of({16, 0}) &&
            event.cycles.start <= map->moment_of({287, 55}))
          ++stores[beam.cycle];
      }
      // One line of the 272 switches the lower border off in place of turning the columns.
      using P = std::pair<const int, int>;
      ASSERT_THAT(stores, ElementsAre(P{15, 272}, P{21, 272}, P{27, 272}, P{31, 272}, P{37, 272},
                                      P{43, 272}, P{49, 1}, P{51, 271}, P{55, 272}))
          << "frame " << frame;
    }
    // One is the request, so the rest show that there was jitter to take out.
    EXPECT_GT(first_entries.size(), 2);
  }
}

TEST(Colonnade, TheOuterColumnsStandInTheSideBorders) {
  const auto colours_in_borders = [](const Tweaks& tweaks) {
    const Picture picture = Study("colonnade", tweaks).after(3).picture();
    std::set<int> colours;
    for (int y = 20; y < 250; ++y) {
      for (const int x : {18, 20, 364, 366}) colours.insert(picture.at({x, y}));
    }
    return colours;
  };
  EXPECT_THAT(colours_in_borders({}), ElementsAre(7, 8, 9));
  EXPECT_THAT(colours_in_borders({{"open_sides", "0"}}), ElementsAre(0));
}

}  // namespace
}  // namespace demoscope::c64
