// Which way a cart went: the conditions in a trail, and stepping by statement.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "cart.hpp"
#include "core/inspect/loops.hpp"
#include "core/inspect/plot.hpp"
#include "core/inspect/trail.hpp"
#include "core/inspect/watch.hpp"

namespace demoscope::pico8 {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Timeline timeline_of(const std::string& code) {
  const ProgramPtr program = compile_code(code);
  return {program, program->outline().default_setup(), Timeline::kFullHistory};
}

/// Each in the trail of the first step, after the code that it let run.
std::vector<std::string> conditions_in(const std::string& code) {
  Timeline timeline = timeline_of(code);
  Trail trail = Trail::of_step(timeline, {1, 1});
  trail.grow();
  std::vector<std::string> found;
  for (const TrailNode& node : trail.nodes()) {
    for (const std::size_t each : node.conditions) {
      const Cause& test = trail.nodes()[each].cause;
      found.push_back(
          fmt::format("{} {} {}", trail.text_of(node.cause), test.role, trail.text_of(test)));
    }
  }
  return found;
}

TEST(Conditions, LeadToCallsAssignmentsAndReturns) {
  EXPECT_THAT(conditions_in("x=3 if(x>2)cls(1)"), ElementsAre("cls(1) if x>2"));
  EXPECT_THAT(conditions_in("x=3 if x<2 then elseif x~=4 and not y then cls(1) end"),
              ElementsAre("cls(1) if x~=4 and not y", "cls(1) unless x<2"));
  EXPECT_THAT(conditions_in("c=1 if c then c=7 end cls(c)"), ElementsAre("7 if c"));
  EXPECT_THAT(conditions_in("function f() cls(1) end i=0 while i<1 do f() i+=1 end"),
              ElementsAre("cls(1) if i<1"));
  EXPECT_THAT(conditions_in("function f(a) if a<0 then return 1 end return 2 end cls(f(5))"),
              ElementsAre("2 unless a<0"));
}

TEST(Conditions, EndWhereTheWaysMeet) {
  EXPECT_THAT(conditions_in("x=3 if x>2 then y=1 end cls(1)"), IsEmpty());
  EXPECT_THAT(conditions_in("x=3 if x<2 then goto a end y=1 ::a:: cls(1)"), IsEmpty());
  EXPECT_THAT(conditions_in("i=0 while i<2 do i+=1 end repeat until i>1 cls(1)"), IsEmpty());
}

TEST(Conditions, TakeNothingFromAValuesOwnCauses) {
  Timeline timeline = timeline_of("a=5 b=a*2 c=b+1 d=c+1 if(b>0)cls(d)");
  Trail trail = Trail::of_step(timeline, {1, 1});
  trail.grow();
  std::size_t node = 0;
  while (!trail.nodes()[node].from.empty()) node = trail.nodes()[node].from[0];
  EXPECT_EQ(trail.text_of(trail.nodes()[node].cause), "5");
}

TEST(Conditions, AreCountedWhetherOrNotAStepFollows) {
  const std::string code = "for i=1,9000 do if(i%9==0)pset(i,0) end";
  Timeline timeline = timeline_of(code);
  const auto workings = [&](const std::string& text) {
    const auto begin = static_cast<std::uint32_t>(code.find(text));
    return workings_in_frame(timeline, 1,
                             {0, begin, begin + static_cast<std::uint32_t>(text.size())});
  };
  EXPECT_EQ(workings("i%9==0").count, 9000);
  EXPECT_EQ(workings("i%9==0").truths, 1000);
  const std::vector<Sample> samples = workings("i%9").samples;
  EXPECT_LT(samples.size(), 3000U);
  EXPECT_THAT(samples, testing::Contains(testing::Field(&Sample::value, 8)));
}

TEST(Turns, BeginWithTheFirstLoopFromBeforeIt) {
  Timeline timeline =
      timeline_of("::_:: cls() for y=0,1 do for x=0,2 do pset(x,y) end end flip() goto _");
  EXPECT_EQ(next_turn(timeline, {2, 1}), (Position{2, 2}));
  EXPECT_EQ(next_turn(timeline, {2, 2}), (Position{2, 5}));
  EXPECT_EQ(next_turn(timeline, {2, 5}), (Position{2}));
}

TEST(Statements, AreSteppedIntoOverAndOutOf) {
  Timeline timeline = timeline_of(
      "function f(a) local b=a*2 pset(b,0) pset(b,1) end for i=1,2 do f(i) end flip() x=9");
  Moment at{{1, 0}};
  const auto go = [&](Stride stride) {
    const StatementStop stop = next_statement(timeline, at, stride).value();
    at = stop.moment;
    return std::string(timeline.program()->source().text(stop.span));
  };
  const auto value = [&](const char* text) {
    const Watched expression{text};
    return values_at(timeline, at, {&expression, 1}).front();
  };
  go(Stride::into);
  EXPECT_EQ(go(Stride::into), "for i=1,2");
  EXPECT_EQ(go(Stride::into), "f(i)");
  EXPECT_EQ(go(Stride::into), "local b=a*2");
  EXPECT_EQ(value("a+i"), Argument(2.0));
  EXPECT_EQ(value("b"), Argument());
  EXPECT_EQ(go(Stride::over), "pset(b,0)");
  EXPECT_EQ(value("b"), Argument(2.0));
  EXPECT_EQ(at.position, (Position{1, 0}));
  EXPECT_EQ(go(Stride::out), "for i=1,2");
  EXPECT_EQ(at.position, (Position{1, 2}));
  EXPECT_EQ(go(Stride::over), "f(i)");
  EXPECT_EQ(go(Stride::over), "for i=1,2");
  EXPECT_EQ(go(Stride::over), "flip()");
  EXPECT_EQ(go(Stride::over), "x=9");
  EXPECT_EQ(at.position, (Position{2, 0}));
  EXPECT_FALSE(next_statement(timeline, at, Stride::into));

  at = {{1, 1}};
  EXPECT_EQ(go(Stride::over), "pset(b,1)");
}

}  // namespace
}  // namespace demoscope::pico8
