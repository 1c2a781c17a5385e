// Held and painted expressions are part of the user's work.
#include "library/carry_over.hpp"
#include "library/work_store.hpp"
#include "study.hpp"

namespace demoscope {
namespace {

Effect questioned_moon() {
  Effect effect = open_built_in("moon");
  effect.setup.held = {{span_of(effect.source(), "row+1"), kFixedPoint.parse("-2.5").value()}};
  effect.painted.span = span_of(effect.source(), "t()*shimmer");
  return effect;
}

TEST(KeptQuestions, APresetKeepsThem) {
  Effect effect = questioned_moon();
  const Effect read = read_preset("a.json", write_preset(effect));
  EXPECT_EQ(read.setup.held, effect.setup.held);
  EXPECT_EQ(read.painted, effect.painted);

  effect = open_built_in("moon");
  EXPECT_THAT(write_preset(effect), testing::Not(testing::AnyOf(testing::HasSubstr("held"),
                                                                testing::HasSubstr("painted"))));
  EXPECT_FALSE(has_work(effect));
  effect.painted.typed = "z*\"2\"";
  EXPECT_TRUE(has_work(effect));
  EXPECT_EQ(read_preset("a.json", write_preset(effect)).painted, effect.painted);
}

TEST(KeptQuestions, TheyFollowTheirCodeOrSayThatItIsGone) {
  Effect effect = questioned_moon();
  const auto edit = [&](SourceSpan span, const char* text) {
    const Source edited = with_replacements(effect.source(), {{span, text}});
    return carry_over(effect, effect.language().compile(edited, no_files()));
  };
  EXPECT_THAT(edit({}, "moved=1\n"), IsEmpty());
  EXPECT_EQ(effect.source().text(effect.setup.held.at(0).span), "row+1");
  EXPECT_EQ(effect.source().text(effect.painted.span), "t()*shimmer");

  EXPECT_THAT(edit(effect.painted.span, "0"), ElementsAre(HasSubstr("painting of t()*shimmer")));
  EXPECT_TRUE(effect.painted.empty());
}

}  // namespace
}  // namespace demoscope
