#include "core/inspect/story.hpp"

#include <gmock/gmock.h>

#include "core/inspect/paint.hpp"
#include "library/catalogue.hpp"

namespace demoscope {
namespace {

using testing::ElementsAre;

class ToldStory {
 public:
  ToldStory(const Effect& effect, Position step)
      : timeline_(effect.program, effect.setup, Timeline::kFullHistory),
        trail_(Trail::of_step(timeline_, step)),
        frame_(step.frame) {
    trail_.grow();
  }

  /// The lines under the step, indented.
  [[nodiscard]] std::vector<std::string> lines() const {
    std::vector<std::string> texts;
    for (const StoryLine& line : story().lines) {
      if (line.depth == 0) continue;
      texts.push_back(std::string(line.depth - 1, ' ') + line.names + trail_.text_of(*line.cause));
    }
    return texts;
  }
  void toggle_last() { choices_.toggle(story().lines.back()); }

 private:
  [[nodiscard]] Story story() const { return tell_story(trail_, frame_, choices_); }

  Timeline timeline_;
  Trail trail_;
  int frame_;
  StoryChoices choices_;
};

TEST(Story, HasALineForEachAssignmentAndTellsItOnce) {
  ToldStory story(open_paste("a=2 b=a*3+1 pset(b+1,b*2)"), {1, 1});
  EXPECT_THAT(story.lines(), ElementsAre("b+1", " b = a*3+1", "  a = 2", "b*2"));
  story.toggle_last();
  EXPECT_THAT(story.lines(), ElementsAre("b+1", " b = a*3+1", "  a = 2", "b*2", " b = a*3+1"));
}

TEST(Story, OpensTheConditionThatChoseANumber) {
  const ToldStory story(open_paste("d=9 c=1 if d>5 then c=7 end if(c>0)pset(c+1)"), {1, 1});
  EXPECT_THAT(story.lines(), ElementsAre("c+1", " c = 7", "  d>5", "   d = 9", "c>0"));
}

TEST(Story, GivesALoopOneLineAndSaysWhatEachParameterWasGiven) {
  const ToldStory story(
      open_paste("function f(i) return i*2 end for x=3,9,1+1 do pset(x,f(x)) end"), {1, 2});
  EXPECT_THAT(story.lines(), ElementsAre("x", "f(x)", " i*2", "  i = x"));
}

TEST(Painting, GivesTheBackgroundNoValueFromTheFrameBefore) {
  const Effect effect = open_paste("::_:: cls() for y=0,3 do z=y+1 pset(0,y) end flip() goto _");
  Timeline timeline(effect.program, effect.setup, Timeline::kFullHistory);
  timeline.seek({3});
  Painting painting;
  Painter(timeline, {{}, effect.program->line_values().back().span}).paint({3}, painting);
  EXPECT_EQ(painting.values[128], 2);
  EXPECT_EQ(painting.picture.at({9, 9}), 0);
  // A typed name is whatever it holds.
  Painter(timeline, {"z"}).paint({3}, painting);
  EXPECT_EQ(painting.values[9], 4);
}

TEST(Story, DoesNotNameACompoundAssignmentTwice) {
  const ToldStory story(open_paste("o=1 o+=2 pset(o*2)"), {1, 1});
  EXPECT_THAT(story.lines(), ElementsAre("o*2", " o+=2", "  o = 1"));
}

TEST(Story, LeavesTheSameCodeInEarlierFramesClosed) {
  ToldStory story(open_paste("x=0 ::_:: x=x+1 pset(x*2) flip() goto _"), {9, 1});
  EXPECT_THAT(story.lines(), ElementsAre("x*2", " x = x+1", "  x = x+1"));
  story.toggle_last();
  EXPECT_EQ(story.lines().size(), 4U);
}

}  // namespace
}  // namespace demoscope
