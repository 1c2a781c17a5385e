// What runs as a job gives what it would have given if run straight through.
#include "both_modes.hpp"
#include "c64/debug/live_survey.hpp"
#include "export/export_job.hpp"
#include "export/live_grid.hpp"
#include "unit/library/support.hpp"

namespace demoscope {
namespace {

/// Some hundreds of its frames take far longer than a slice.
Effect busy_cart() {
  return open_paste(
      "ink=8 --@ int 1..15\n"
      "::_::for i=1,1500do pset(rnd(128),rnd(128),ink+btn())end flip()goto _");
}

using Background = InBothModes;
RUN_IN_BOTH_MODES(Background);

TEST_P(Background, AReplayFollowsSeeksTweaksAndEventsOnItsWay) {
  Effect effect = busy_cart();
  Player player(effect.program, effect.setup, {30000});
  player.update(0);
  ASSERT_TRUE(player.settling());
  effect.setup.values[0] = 3 << 16;
  player.tweak(effect.program, effect.setup);
  for (int frame = 1; frame <= 3; ++frame) {
    player.seek({30000});
    player.update(0);
    ASSERT_TRUE(player.settling());
    player.seek({frame * 2});
    player.record(EventKind::buttons, 0, frame);
  }
  player.seek({200});
  settle(player);
  ASSERT_EQ(player.setup().events.size(), 3);
  const Timeline straight = run_straight(effect.program, player.setup(), {200});
  EXPECT_TRUE(state_of(player.machine()) == state_of(straight.machine()));
}

TEST(AReplayInSlices, CatchesUpWithThePlayheadThoughEachFrameOutlastsASlice) {
  Effect effect = open_paste(
      "::_::for i=1,10 do for j=1,9999 do x=sin(j)..j end end pset(rnd(99),0)flip()goto _");
  effect.setup.cpu = CpuMode::unlimited;
  set_job_mode(JobMode::slices);
  Player player(effect.program, effect.setup, {6});
  set_job_mode(JobMode::threads);
  ASSERT_TRUE(player.settling());
  player.play();
  for (int tick = 0; tick < 12 && player.settling(); ++tick) player.update(1.0 / 30);
  ASSERT_FALSE(player.settling());
  EXPECT_GT(player.position(), Position{6});
  const Timeline straight = run_straight(effect.program, effect.setup, player.position());
  EXPECT_TRUE(player.picture() == straight.picture());
}

TEST_P(Background, AGridShowsItsNewestCellsAtTheNewestPosition) {
  std::vector cells{busy_cart(), busy_cart(), open_paste("nothing()")};
  cells[1].setup.values[0] = 3 << 16;
  LiveGrid grid;
  grid.load({cells[1]});
  EXPECT_FALSE(poll_for([&] { return grid.follow({1'000'000}); })->caught_up);
  grid.load(cells);
  for (const Position position : {Position{40}, Position{7, 100}}) {
    grid.follow({1'000'000});
    LiveGrid::Update last;
    poll_for([&] {
      if (auto update = grid.follow(position)) last = std::move(*update);
      return !grid.busy();
    });
    ASSERT_EQ(last.cells.size(), 3);
    EXPECT_TRUE(last.caught_up);
    for (const int cell : {0, 1}) {
      const Timeline straight = run_straight(cells[cell].program, cells[cell].setup, position);
      EXPECT_TRUE(last.cells[cell].picture == straight.picture());
    }
    EXPECT_THAT(last.cells[2].failure, HasSubstr("nothing"));
  }
}

TEST_P(Background, ASurveyWaitsForTheGestureAndIsNotRepeatedForAnEvent) {
  const Effect effect = open_built_in("snow");
  Player player(effect.program, effect.setup, {1});
  settle(player);
  c64::LiveSurvey live;
  live.follow(player, /*hold_back=*/true);
  EXPECT_TRUE(live.busy());
  poll_for([&] {
    live.follow(player, /*hold_back=*/false);
    return !live.busy();
  });
  const c64::Survey straight = c64::survey(*effect.program, effect.setup);
  EXPECT_EQ(live.latest().frames, straight.frames);
  EXPECT_EQ(live.latest().chars.at(0).film, straight.chars.at(0).film);

  player.record(EventKind::poke, 0x400, 1);
  live.follow(player, /*hold_back=*/false);
  EXPECT_FALSE(live.busy());
  demoscope::Setup other = effect.setup;
  ++other.seed;
  player.tweak(effect.program, other);
  live.follow(player, /*hold_back=*/true);
  EXPECT_TRUE(live.busy());
  EXPECT_EQ(live.latest().frames, straight.frames);
  live.forget();
  EXPECT_EQ(live.latest().frames, 0);
}

TEST_P(Background, AnExportSaysHowItEnded) {
  using Kind = ExportJob::Outcome::Kind;
  const auto ending = [](ExportJob& job) {
    const ExportJob::Outcome outcome = *poll_for([&] { return job.outcome(); });
    return std::pair(outcome.kind, outcome.text);
  };
  ExportJob saved([](const Monitor&) { return "saved"; });
  EXPECT_EQ(ending(saved), std::pair(Kind::done, std::string("saved")));
  EXPECT_EQ(ending(saved).first, Kind::done);
  ExportJob failed([](const Monitor&) -> std::string { throw Error("a.gif", "no room"); });
  EXPECT_EQ(ending(failed), std::pair(Kind::failed, std::string("a.gif: no room")));
  ExportJob endless([](const Monitor& monitor) -> std::string {
    poll_for(monitor.cancelled);
    throw Cancelled();
  });
  endless.cancel();
  EXPECT_EQ(ending(endless).first, Kind::cancelled);
}

}  // namespace
}  // namespace demoscope
