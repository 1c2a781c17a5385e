// The CPU and the video chip together, within a raster line.
#include <algorithm>
#include <set>

#include "core/inspect/pixel_history.hpp"
#include "core/inspect/step_observer.hpp"
#include "core/timeline.hpp"
#include "machine_state.hpp"
#include "rig.hpp"

namespace demoscope::c64 {
namespace {

const std::string kBorderStripes = "*=$1000\n" + stores({{0xd018, 0x18}}) + "l inc $d020\n jmp l";

TEST(Raster, ALoopOfNineCyclesStripesTheBorderEvery72Pixels) {
  Rig rig(kBorderStripes);
  rig.run_to(1);
  const std::vector<int> row = rig.colours_from(-32, -20, kViewWidth);
  const auto first = std::adjacent_find(row.begin(), row.end(), std::not_equal_to<>()) + 1;
  EXPECT_EQ(std::count(first, row.end(), *first), 72);
  EXPECT_EQ(first[72], (*first + 1) % 16);
}

TEST(Raster, NtscShowsItsLastLinesAndThenItsFirst) {
  Rig rig("*=$1000\n" + stores({{0xd011, 0}}) + "l lda $d012\n sta $d020\n jmp l");
  rig.setup.settings["standard"] = "ntsc";
  rig.run_to(2);
  const Picture picture = rig.picture();
  const auto colour_of = [&](int line) { return picture.at({380, (line + 263 - 16) % 263}); };
  for (const int line : {41, 262, 1, 12}) EXPECT_EQ(colour_of(line), line % 16) << line;
  for (const int line : {13, 40}) EXPECT_EQ(colour_of(line), 0) << line;
}

TEST(Raster, TheCpuStopsOnlyAtARead) {
  // Eleven cycles a turn, so that over a frame the bad lines catch it at every point.
  Rig rig("*=$1000\n" + stores({{0xd018, 0x18}}) + "l inc $0340\n nop\n jmp l");
  std::set<std::pair<int, int>> stalls;
  StepObserver observer([&](const Step& /*step*/, const Machine& machine) {
    for (const Traffic::Stall stall : as_c64(machine).done_step().traffic.stalls()) {
      stalls.emplace(kPal.beam_at(stall.from).cycle + 1, stall.cycles);
    }
  });
  rig.start().run(kWholeFrame, &observer);
  EXPECT_THAT(stalls,
              testing::IsSubsetOf({std::pair(12, 43), std::pair(13, 42), std::pair(14, 41)}));
  EXPECT_GT(stalls.size(), 1U);
}

TEST(Raster, ObservingChangesNothingWhereEveryLineIsBad) {
  Rig rig("*=$1000\n" + stores({{0xd018, 0x18}, {0xd015, 0xa5}, {0xd001, 60}, {0xd00b, 70}}) +
          "l lda $d012\n and #7\n ora #$18\n sta $d011\n inc $2100\n inc $d017\n dec $d011\n"
          " lda $d01f\n eor $d800\n sta $3fff\n jmp l");
  const Bytes straight = state_of(rig.run_to(1));
  Observer idle;
  rig.start().run(kWholeFrame, &idle);
  EXPECT_TRUE(state_of(rig.machine()) == straight);
}

TEST(Raster, WithinAFrameThePictureEndsAtTheBeam) {
  Rig rig(kBorderStripes);
  rig.run_to(3);
  const Picture last = rig.picture();
  rig.run_to(4);
  const Picture next = rig.picture();
  rig.run_to(3).run(405, nullptr);
  const Point beam = rig.machine().beam_in_picture().value_or(Scanned{}).next;
  ASSERT_GT(beam.y, 0);
  Bytes expected = last.pixels;
  std::copy_n(next.pixels.begin(), beam.y * kViewWidth + beam.x, expected.begin());
  EXPECT_TRUE(rig.picture().pixels == expected);
  EXPECT_TRUE(expected != last.pixels && expected != next.pixels);

  Rig still(whole_program(""));
  still.run_to(3).run(405, nullptr);
  EXPECT_FALSE(still.machine().beam_in_picture());
}

TEST(Raster, NtscDrawsTheFootOfItsPictureFirst) {
  Rig rig(kBorderStripes);
  rig.setup.settings["standard"] = "ntsc";
  rig.run_to(3);
  const Picture last = rig.picture();
  rig.run_to(4);
  const Picture next = rig.picture();
  for (const int steps : {63, 1205}) {
    rig.run_to(3).run(steps, nullptr);
    const Scanned scanned = rig.machine().beam_in_picture().value_or(Scanned{});
    EXPECT_TRUE(scanned.has({0, 247})) << "line 0";
    EXPECT_FALSE(scanned.has({0, 246})) << "line 262";
    Bytes expected = last.pixels;
    for (int pixel = 0; pixel < std::ssize(expected); ++pixel) {
      if (scanned.has({pixel % kViewWidth, pixel / kViewWidth}))
        expected[pixel] = next.pixels[pixel];
    }
    EXPECT_TRUE(rig.picture().pixels == expected) << steps;
  }
}

TEST(Raster, APixelsHistoryAndStoryNameTheStoreThatColouredIt) {
  // The second row is line 3, which NTSC shows below its last.
  for (const auto& [standard, y] : {std::pair{"pal", 10}, {"ntsc", 250}}) {
    Rig rig(kBorderStripes);
    rig.setup.settings["standard"] = standard;
    rig.setup.view = View::full;
    Timeline timeline(rig.program, rig.setup, 1 << 20);
    timeline.seek({2});
    const std::unique_ptr<Explainer> explainer = rig.program->explainer(timeline);
    const Picture picture = timeline.picture_of(timeline.machine());
    const auto row = picture.pixels.begin() + std::ptrdiff_t{y} * kViewWidth;
    const int edge = int(std::adjacent_find(row, row + kViewWidth, std::not_equal_to<>()) - row);
    for (const Point pixel : {Point{edge, y}, Point{edge + 1, y}}) {
      const PixelHistory history = pixel_history(timeline, {2}, pixel);
      const auto seen = std::find_if(history.writes.rbegin(), history.writes.rend(),
                                     [](const PixelWrite& write) { return !write.late; });
      ASSERT_NE(seen, history.writes.rend());
      EXPECT_EQ(seen->after, picture.at(pixel));
      const Roots roots = explainer->explain_pixel({2}, pixel).value_or(Roots{});
      EXPECT_EQ(explainer->cause(roots.step).at, seen->position);
    }
  }
}

}  // namespace
}  // namespace demoscope::c64
