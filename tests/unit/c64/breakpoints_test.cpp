#include "core/inspect/breakpoints.hpp"

#include "core/inspect/trace.hpp"
#include "core/values.hpp"
#include "rig.hpp"

namespace demoscope::c64 {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Once a frame, on line 100, it adds one to `count`.
constexpr const char* kCountsFrames = R"(
gap = 1 ;@ int 1..9
        *=$1000
again   lda #100
wait    cmp $d012
        bne wait
        .fill gap, $ea
tick    inc count
leave   cmp $d012
        beq leave
        jmp again
count   .byte 0
)";

std::vector<Step> stops_at(Timeline& timeline, int frame, const Breakpoint& breakpoint) {
  const FrameTrace trace = trace_frame(timeline, frame);
  std::vector<Step> stops;
  for (const int step : breaks_in_frame(timeline, frame, {&breakpoint, 1})) {
    stops.push_back(trace.steps[step - 1]);
  }
  return stops;
}

TEST(Breakpoints, EveryRasterLineStopsOnceAtItsFirstStep) {
  const Rig rig(kCountsFrames);
  Timeline timeline(rig.program, rig.setup, Timeline::kFullHistory);
  const FrameTrace trace = trace_frame(timeline, 3);
  for (const int line : {0, 1, 51, 100, 255, 256, 311}) {
    const std::vector<Step> stops = stops_at(timeline, 3, RasterBreak{line});
    ASSERT_EQ(stops.size(), 1) << line;
    EXPECT_EQ(stops[0].beam.line, line);
    if (line > 0) {
      EXPECT_EQ(trace.steps[stops[0].number - 2].beam.line, line - 1);
    }
  }
  EXPECT_THAT(stops_at(timeline, 3, RasterBreak{312}), IsEmpty());
}

TEST(Breakpoints, ALabelIsFollowedWhenATweakMovesIt) {
  Rig rig(kCountsFrames);
  for (const int gap : {1, 5}) {
    rig.setup.values[require_parameter(rig.program->outline(), "gap").first_literal] = gap;
    Timeline timeline(rig.program, rig.setup, Timeline::kFullHistory);
    EXPECT_THAT(stops_at(timeline, 2, LabelBreak{"tick"}),
                ElementsAre(testing::Field(&Step::address, 0x1007 + gap)));
    EXPECT_THAT(stops_at(timeline, 2, LabelBreak{"gone"}), IsEmpty());
  }
}

TEST(Breakpoints, AConditionStopsOnlyAsItBecomesTrue) {
  const Rig rig(kCountsFrames);
  Timeline timeline(rig.program, rig.setup, Timeline::kFullHistory);
  const ConditionBreak when{"[count] >= 3"};
  EXPECT_THAT(stops_at(timeline, 2, when), IsEmpty());
  EXPECT_THAT(stops_at(timeline, 3, when), ElementsAre(testing::Field(&Step::address, 0x1008)));
  EXPECT_THAT(stops_at(timeline, 4, when), IsEmpty());
  EXPECT_EQ(stops_at(timeline, 4, ConditionBreak{"raster == 7 || raster == 9"}).size(), 2);
  EXPECT_THAT(stops_at(timeline, 4, ConditionBreak{"gone == 0"}), IsEmpty());
}

}  // namespace
}  // namespace demoscope::c64
