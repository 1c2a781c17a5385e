// The look-ups and limits that keep a large input quick.
#include <fmt/core.h>

#include "core/inspect/overlay.hpp"
#include "library/preset.hpp"
#include "library/repairs.hpp"
#include "support.hpp"

namespace demoscope {
namespace {

TEST(LargeInput, EveryParameterIsFoundByItsNamesAndByItsLiterals) {
  // Marked names that look like numbers, aliases, and an order that is not the source's.
  std::string text = "--@ first z\nn10=1 --@ int\nramp={1,2,3} --@ ramp\nz=4 --@ int\n";
  for (int line = 0; line < 60; ++line) text += fmt::format("x=5+6--[[@ as a{}]]\n", line);
  const Effect effect = open_paste(text);
  const Outline& outline = effect.outline();
  ASSERT_EQ(outline.parameters.size(), 123U);
  for (const Parameter& each : outline.parameters) {
    EXPECT_EQ(outline.find(each.name), &each);
    EXPECT_EQ(outline.find(each.alias), each.alias.empty() ? nullptr : &each);
    EXPECT_EQ(&outline.owner(each.first_literal), &each);
    EXPECT_EQ(&outline.owner(each.first_literal + each.count - 1), &each);
  }
  for (const char* name : {"n0", "n01", "n122", "n", "o5", "a60"}) {
    EXPECT_EQ(outline.find(name), nullptr) << name;
  }
}

TEST(LargeInput, TextIsRepairedOnlyUpToTheLimit) {
  std::string post = "```\ncls(3)\n```\n";
  post.resize(kLongestRepaired, '\n');
  const Language& language = open_built_in("moon").language();
  EXPECT_EQ(trim(repair_contents(language, as_bytes(post)).text), "cls(3)");
  EXPECT_THAT(error_of([&] { open_paste(post + '\n'); }), HasSubstr("is longer than"));
}

TEST(LargeInput, AFaultInAListNamesItsItem) {
  const auto fault_with = [](std::string_view last) {
    return error_of([&] {
      read_preset("p.json", fmt::format(R"({{"format": 1, "effect": "moon", "events": [
          {{"kind": "mouse", "target": 0, "value": 1}}, {}]}})",
                                        last));
    });
  };
  EXPECT_THAT(fault_with(R"({"kind": "mouse", "target": 0, "value": "x"})"),
              HasSubstr("field 'events[1].value': expected a whole number"));
  EXPECT_THAT(fault_with(R"({"kind": "mouse", "target": 0})"),
              HasSubstr("field 'events[1].value': it is missing"));
  EXPECT_THAT(fault_with("7"), HasSubstr("field 'events[1]': expected an object"));
  EXPECT_THAT(fault_with("1e999"), HasSubstr("has a number that is too large"));
}

TEST(LargeInput, OverdrawStaysAtItsTopHoweverOftenAPixelIsDrawn) {
  const Effect effect = open_paste("for i=1,256 do pset(0,0) end pset(1,0) flip()");
  Timeline timeline(effect.program, effect.setup, Timeline::kFullHistory);
  timeline.seek({1});
  const auto levels = OverlayTracker().levels(timeline, Overlay::overdraw);
  EXPECT_THAT(std::vector(levels.begin(), levels.begin() + 3), ElementsAre(7, 1, 0));
}

TEST(LargeInput, AgesFromAFramesMaskAreThoseFromItsSteps) {
  for (const char* name : {"vertigo", "snow"}) {
    Effect effect = open_built_in(name);
    Timeline by_mask(effect.program, effect.setup, Timeline::kFullHistory);
    // Neither looks at the mouse, but with any event the steps are followed.
    effect.setup.events.push_back({{1}, EventKind::mouse, 0, 1});
    Timeline by_steps(effect.program, effect.setup, Timeline::kFullHistory);
    OverlayTracker tracker;
    for (const Position position : {Position{1}, {4}, {5, 40}, {5}, {5, 30}, {3}}) {
      by_mask.seek(position);
      by_steps.seek(position);
      EXPECT_TRUE(tracker.levels(by_mask, Overlay::age) ==
                  OverlayTracker().levels(by_steps, Overlay::age))
          << name << " at frame " << position.frame;
    }
  }
}

}  // namespace
}  // namespace demoscope
