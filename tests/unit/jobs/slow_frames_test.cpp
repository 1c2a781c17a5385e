// However much a frame does, it can be broken off, asked about from another thread, and recorded in
// bounded room, and none of that changes an answer.
#include <fmt/core.h>

#include <semaphore>

#include "both_modes.hpp"
#include "core/inspect/pixel_history.hpp"
#include "core/inspect/plot.hpp"
#include "core/inspect/step_list.hpp"
#include "core/inspect/trail.hpp"
#include "unit/library/support.hpp"

namespace demoscope {
namespace {

using testing::ElementsAre;

Timeline timeline_at(const Effect& effect, Position position) {
  Timeline timeline(effect.program, effect.setup, Timeline::kFullHistory);
  timeline.seek(position);
  return timeline;
}

template <typename Answer>
std::optional<Answer> answer_to(Inquiry<Answer> inquiry) {
  poll_for([&] { return inquiry.ready(); });
  return inquiry.take();
}

void come_to_rest(Player& player) {
  poll_for([&] {
    player.update(0);
    return !player.settling() && !player.thinking();
  });
}

TEST(ABrokenOffFrame, GoesOnToTheSameBytesAndOutput) {
  for (const char* cart : {
           "::_::x=rnd(128)circfill(x,x,9,x)goto _",
           "t={}function _update60()for i=1,900do t[i%50]={i..'x'}end printh(#t)end "
           "function _draw()cls()foreach(t,function(v)print(v[1],0,0)end)end",
           "c=cocreate(function()while 1do for i=1,999do pset(i,btn(),i)end yield()end end)"
           "::_::coresume(c)_set_fps(t()>.05 and 60or 30)flip()goto _",
           "for i=1,3000do pset(i,0,i)end holdframe()for i=1,3000do x=i end run()",
           "for i=1,3000do pset(i,0,i)end x=nil+1",
       }) {
    SCOPED_TRACE(cart);
    Effect effect = open_paste(cart);
    effect.setup.events = {{{2, 5}, EventKind::buttons, 0, 3}, {{3}, EventKind::buttons, 0, 1}};
    Timeline whole(effect.program, effect.setup, Timeline::kFullHistory);
    Timeline broken(effect.program, effect.setup, Timeline::kFullHistory);
    int breaks = 0;
    for (const Position target : {Position{1, 700}, {1}, {2, 9}, {4}, {3, 20}}) {
      whole.seek(target);
      while (!broken.seek(target, {}, [] { return true; })) ++breaks;
      EXPECT_TRUE(state_of(broken.machine()) == state_of(whole.machine()));
      EXPECT_EQ(broken.take_output(), whole.take_output());
    }
    EXPECT_GT(breaks, 3);
  }
}

TEST(ABrokenOffFrame, IsRunAgainForTheStepThatItHasPassed) {
  const Effect effect = open_paste("cls()for i=1,9999do x=i end cls()");
  Timeline timeline(effect.program, effect.setup, Timeline::kFullHistory);
  int askings = 0;
  ASSERT_FALSE(timeline.seek({1}, {}, [&] { return ++askings == 3; }));
  ASSERT_EQ(timeline.position(), (Position{1, 1}));
  timeline.seek({1, 1});
  EXPECT_TRUE(state_of(timeline.machine()) == state_of(timeline_at(effect, {1, 1}).machine()));
}

TEST(AnEndlessLoop, IsAskedWhetherToStopEveryFewHundredCalls) {
  const Effect effect = open_paste("function _draw()while 1do map()end end");
  Timeline timeline(effect.program, effect.setup, Timeline::kNoHistory);
  int askings = 0;
  EXPECT_FALSE(timeline.seek({1}, {}, [&] { return ++askings == 3; }));
  EXPECT_GT(timeline.position().step, 0);
  EXPECT_LT(timeline.position().step, 3 * 500);
}

std::string all_about(Timeline& timeline) {
  std::string text;
  const Point pixel{64, 64};
  for (const PixelWrite& write : pixel_history(timeline, timeline.position(), pixel).writes)
    text += fmt::format("{}.{} ", write.position.frame, write.position.step);
  for (const SpanCost& cost : frame_costs(timeline, timeline.position().frame))
    text += fmt::format("{}:{} ", cost.span.begin, cost.cycles);
  Trail trail = Trail::of_pixel(timeline, timeline.position(), pixel);
  trail.grow([&] { return trail.causes_found() > 60; });
  for (const TrailNode& node : trail.nodes())
    text += fmt::format("{}@{} ", trail.text_of(node.cause), node.cause.at.step);
  return text;
}

TEST(AnInquirer, AnswersAsTheTimelineItselfWould) {
  for (const char* name : {"moon", "snow"}) {
    Timeline timeline = timeline_at(open_built_in(name), {3});
    Inquirer inquirer(/*in_background=*/true);
    for (const Position position : {Position{6}, {4, 90}}) {
      timeline.seek(position);
      EXPECT_EQ(answer_to(inquirer.ask<std::string>(timeline, all_about)), all_about(timeline));
    }
  }
}

TEST(AnInquirer, DropsAQuestionInMidFrameAndAnswersTheNext) {
  Timeline timeline = timeline_at(open_paste("for i=1,9000do pset(64,64,i)end"), {1});
  Inquirer inquirer(/*in_background=*/true);
  std::binary_semaphore begun(0);
  std::binary_semaphore dropped(0);
  int steps_seen = 0;
  Inquiry<bool> slow = inquirer.ask<bool>(timeline, [&](Timeline& twin) {
    visit_stores(twin, {1}, [&](const Step& step, CellSet& /*stores*/) {
      steps_seen = step.number;
      if (step.number > 1) return;
      begun.release();
      dropped.acquire();
    });
    return true;
  });
  begun.acquire();
  EXPECT_FALSE(slow.ready());
  slow = {};
  dropped.release();
  EXPECT_EQ(answer_to(inquirer.ask<std::string>(timeline, all_about)), all_about(timeline));
  EXPECT_LT(steps_seen, 500);
}

TEST(AnInquirer, PassesOnAnErrorAndCancelsWhatWasAskedOfAnotherRun) {
  Timeline timeline = timeline_at(open_paste("cls()"), {1});
  Inquirer inquirer(/*in_background=*/true);
  const auto outside = [](Timeline& twin) { return pixel_history(twin, {1}, {200, 0}).colour; };
  EXPECT_THROW(answer_to(inquirer.ask<int>(timeline, outside)), Error);

  Inquiry<int> endless = inquirer.ask<int>(timeline, [](Timeline& twin) -> int {
    for (;;) trace_frame(twin, 1);
  });
  inquirer.forget_run();
  EXPECT_EQ(answer_to(std::move(endless)), std::nullopt);
}

TEST(APlayerThatNeverBlocks, TakesEveryStepAndStopsAtBreakpointsOnceItsAnswersCome) {
  const Effect effect = open_paste("::_::for i=1,5do pset(i,t()*30,7)end flip()goto _");
  Player player(effect.program, effect.setup, {2});
  player.never_block();
  come_to_rest(player);
  std::binary_semaphore free(0);
  const Inquiry<bool> in_the_way = player.ask<bool>([&](Timeline& /*twin*/) {
    free.acquire();
    return true;
  });
  for (int step = 0; step < 3; ++step) player.step(Direction::forward);
  EXPECT_TRUE(player.thinking());
  EXPECT_EQ(player.current_step(), nullptr);
  free.release();
  come_to_rest(player);
  EXPECT_EQ(player.position(), (Position{3, 3}));

  player.set_breakpoints({PixelBreak{{2, 6}}});
  player.play();
  poll_for([&] {
    if (!player.settling()) player.update(0.1);
    if (player.settling()) player.update(0);
    return !player.playing();
  });
  Player plain(effect.program, effect.setup, {3, 3});
  plain.run_to({PixelBreak{{2, 6}}}, Direction::forward);
  poll_for([&] {
    plain.update(0);
    return !plain.playing();
  });
  EXPECT_EQ(player.position(), plain.position());
  EXPECT_EQ(player.position().step, 2);
}

TEST(ABusyFrame, FoldsAStepsReadsAndStores) {
  Timeline timeline =
      timeline_at(open_paste("cls()for i=1,20do memcpy(0x8000,0,99)end pset(1,0)"), {1});
  const StepAccesses accesses = accesses_of(timeline, {1, 2});
  EXPECT_EQ(accesses.read.size(), 99);
  EXPECT_THAT(accesses.written, testing::Contains(Cell{0x6000, 0xf0}));
  EXPECT_LT(accesses.written.size(), 110);
}

TEST(ABusyFrame, ListsOnlyAPixelsLastWritesAndCountsTheRest) {
  Timeline timeline = timeline_at(open_paste("for i=1,500do pset(5,5,i)end"), {1});
  const PixelHistory history = pixel_history(timeline, {1}, {5, 5}, 10);
  ASSERT_EQ(history.writes.size(), 10);
  EXPECT_EQ(history.left_out, 490);
  EXPECT_EQ(history.writes.front().position.step, 491);
}

TEST(ABusyFrame, IsPlottedEvenlyWithItsPeak) {
  const std::string code =
      "holdframe()for j=1,10do for i=1,20000do x=j==3and i==7and 99or j end end";
  Timeline timeline = timeline_at(open_paste(code), {1});
  const auto begin = std::uint32_t(code.find("or j end"));
  const auto span = timeline.program()->expression_at({0, begin, begin + 1});
  ASSERT_TRUE(span);
  const Workings workings = workings_in_frame(timeline, 1, *span);
  EXPECT_EQ(workings.count, 200'000);
  const std::vector<Sample>& samples = workings.samples;
  EXPECT_LE(samples.size(), 2048);
  const auto count = [&](double value) {
    return std::count_if(samples.begin(), samples.end(),
                         [&](const Sample& each) { return each.value == value; });
  };
  EXPECT_EQ(count(99), 1);
  for (const int turn : {1, 5, 10})
    EXPECT_NEAR(double(count(turn)), double(samples.size()) / 10, 6) << turn;
}

TEST(ABusyFrame, IsFilteredWholeAndDescribedOnlyWhereAsked) {
  Timeline timeline =
      timeline_at(open_paste("cls() for y=1,50 do for x=1,100 do pset(x,y,7) end end"), {1});
  const StepList list = list_steps(timeline, 1, "PSET(100, 5 !15 !25 !35", false);
  EXPECT_EQ(list.steps, 5001);
  EXPECT_THAT(list.matches, ElementsAre(501, 4501, 5001));
  const std::vector<DescribedStep> rows = describe_steps(timeline, 1, list.matches);
  ASSERT_EQ(rows.size(), 3);
  EXPECT_EQ(rows[2].text, "pset(100, 50, 7)");
  EXPECT_EQ(rows[0].cycles, trace_frame(timeline, 1).steps[500].cycles);
}

TEST(OutputThatNobodyTakes, StopsGrowingAndSaysSo) {
  std::string waiting;
  for (int megabytes = 0; megabytes < 20; ++megabytes)
    add_output(waiting, std::string(1 << 20, 'x'));
  EXPECT_LT(waiting.size(), 5 << 20);
  EXPECT_THAT(waiting, testing::EndsWith("x[More was printed than could be shown in time.]\n"));
}

}  // namespace
}  // namespace demoscope
