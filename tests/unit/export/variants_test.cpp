#include <algorithm>

#include "export/mutate.hpp"
#include "export/native.hpp"
#include "export/sweep.hpp"
#include "unit/export/export_test.hpp"

namespace demoscope {
namespace {

using testing::Not;

class Sweeps : public ExportTest {
 protected:
  [[nodiscard]] SweepAxis axis(const Effect& effect, const char* text) const {
    return parse_axis(effect, text, PresetStore(folder));
  }
  [[nodiscard]] std::vector<std::string> labels(const char* text) const {
    std::vector<std::string> found;
    for (const SweepStop& stop : axis(tunnel, text).stops) found.push_back(stop.label);
    return found;
  }

  Effect tunnel = open_built_in("vertigo");
};

TEST_F(Sweeps, AxesAreRangesListsOrEverything) {
  EXPECT_THAT(labels("sway=0.1:0.5:5"), ElementsAre("0.1", "0.2", "0.3", "0.4", "0.5"));
  EXPECT_THAT(labels("ridge = 1 : -1 : 4"), ElementsAre("1", "0.333", "-0.333", "-1"));
  EXPECT_THAT(labels("arms=1:6:3"), ElementsAre("1", "4", "6"));
  EXPECT_THAT(labels("arms=2,5"), ElementsAre("2", "5"));
  EXPECT_THAT(labels("arms=7:9:1"), ElementsAre("7"));
  EXPECT_THAT(labels("pace"), ElementsAre("console", "ring", "pass"));
  EXPECT_THAT(labels("pace=ring:pass:2"), ElementsAre("ring", "pass"));
  EXPECT_THAT(labels("clear"), ElementsAre("false", "true"));
  EXPECT_THAT(labels("fill_pattern=0:0xffff:2"), ElementsAre("0x0000", "0xffff"));
  EXPECT_THAT(labels("ramp=1,2,3,4,5,6|6,5,4,3,2,1"), ElementsAre("1,2,3,4,5,6", "6,5,4,3,2,1"));
  EXPECT_THAT(labels("seed=1:3:3"), ElementsAre("1", "2", "3"));
  EXPECT_THAT(labels("preset"), testing::Contains("tweet"));
}

TEST_F(Sweeps, BadAxesAreRefusedByName) {
  const auto refusal = [&](const char* text) { return error_of([&] { (void)labels(text); }); };
  EXPECT_THAT(refusal("arm=1:2:3"), HasSubstr("'arms'"));
  EXPECT_THAT(refusal("arms=1:2"), HasSubstr("FIRST:LAST:COUNT"));
  EXPECT_THAT(refusal("arms=1:2:2000000000"), HasSubstr("from 1 to 16"));
  EXPECT_THAT(refusal("ramp"), HasSubstr("ramp=A|B|C"));
  EXPECT_THAT(refusal("preset=tweet,twit"), HasSubstr("twit"));
  const Sweep twice{axis(tunnel, "arms"), axis(tunnel, "arms")};
  EXPECT_THAT(error_of([&] { sweep_cells(tunnel, twice); }), HasSubstr("both axes"));
}

TEST_F(Sweeps, EachCellIsWhatRenderGives) {
  const Sweep sweep{axis(tunnel, "sway=0.1:0.3:3"), axis(tunnel, "preset=tweet|orchid")};
  const ExportResult result = render_sweep(tunnel, {folder / "sheet.idx", sweep, 3});
  const Picture sheet{result.width, result.height, read_file(folder / "sheet.idx")};
  const Effect alone = tweaked(PresetStore(folder).load(tunnel, "orchid"), "sway", "0.2");
  EXPECT_TRUE(crop(sheet, {4 + 132, 4 + 147, 128, 128}).pixels == dump(alone, {{}, 3}));
  EXPECT_EQ(cell_label(sweep, 4), "sway=0.2\norchid");
  EXPECT_NE(crop(sheet, {4, 133, 128, 14}), crop(sheet, {136, 133, 128, 14}));
}

TEST_F(Sweeps, AFailingCellIsNamedAndTheRestAreDrawn) {
  const Effect cart = open_paste("a=1 --@ int 0..3\nif(a>2)oops()\ncls(a)");
  const auto sweep = [&](const char* text) {
    return render_sweep(cart, {folder / "sheet.png", {axis(cart, text)}}).note;
  };
  EXPECT_THAT(error_of([&] { sweep("a=3,4"); }), HasSubstr(":2:"));
  EXPECT_THAT(files(), IsEmpty());
  EXPECT_THAT(sweep("a"), testing::AllOf(HasSubstr("(with a=3)"), Not(HasSubstr("a=2"))));
  EXPECT_EQ(sweep("a=1,2"), "");
}

TEST_F(Sweeps, ACancelledSheetLeavesNothing) {
  const SweepRequest request{folder / "sheet.gif", {axis(tunnel, "arms")}};
  EXPECT_THROW(render_sweep(tunnel, request, {{}, [] { return true; }}), Cancelled);
  EXPECT_THAT(files(), IsEmpty());
}

using Mutations = ExportTest;

TEST_F(Mutations, OnlyUnlockedValuesMoveAndTheyStayValid) {
  for (const std::string& name : built_in_names()) {
    Effect effect = open_built_in(name);
    const Outline& outline = effect.outline();
    const Parameter& locked = outline.parameters.front();
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
      const auto next = mutate(effect, {{locked.name}, seed / 9.0, seed});
      EXPECT_NE(next.values, effect.setup.values);
      for (const Parameter& each : outline.parameters) {
        const std::string text = value_text(outline, each, next.values);
        if (text == value_text(outline, each, effect.setup.values)) continue;
        EXPECT_TRUE(each.marked && &each != &locked) << name << " " << each.name;
        EXPECT_NO_THROW(parse_value(outline, each, text));
      }
      effect.setup = next;
    }
  }
}

TEST_F(Mutations, ACartWithNoMarksMovesItsPinsOrElseAnyNumber) {
  Effect cart = open_paste("circ(60,61,30)");
  EXPECT_EQ(mutable_parameters(cart).size(), 3);
  cart.pins = {2};
  EXPECT_THAT(mutate(cart, {}).values, ElementsAre(60 << 16, 61 << 16, Not(30 << 16)));
  EXPECT_THAT(error_of([&] { mutate(cart, {{"n3"}}); }), HasSubstr("no unlocked parameter"));
}

using NativeFiles = ExportTest;

TEST_F(NativeFiles, EveryFormatOpensAgainAsTheTweakedEffect) {
  for (const std::string& name : built_in_names()) {
    Effect effect = open_built_in(name);
    effect.setup = mutate(effect, {{}, 0.5, 1});
    effect.setup.view = View::full;
    const RenderRequest frames{{}, 1, 10};
    const Bytes original = dump(effect, frames);
    for (const NativeFormat& format : effect_formats(effect)) {
      if (format.extension == ".routine.asm") continue;  // A part of a program, not all of one.
      if (format.extension == ".html") continue;         // It needs the player; tests/page has it.
      const auto file = folder / (name + format.extension);
      try {
        export_effect(effect, file);
      } catch (const Error& error) {
        // A study with its notes may be more than a link can hold.
        EXPECT_THAT(error.what(), HasSubstr("characters of an address")) << file.filename();
        continue;
      }
      Effect again = open_file(file);
      again.setup.view = View::full;
      EXPECT_TRUE(dump(again, frames) == original) << file.filename();
    }
  }
}

TEST_F(NativeFiles, AFormatOfTheOtherMachineIsRefused) {
  EXPECT_THAT(error_of([&] { export_effect(open_built_in("moon"), folder / "moon.prg"); }),
              HasSubstr(".p8.png"));
  EXPECT_THAT(files(), IsEmpty());
}

TEST_F(NativeFiles, ACopyForPostingDropsTheMarks) {
  const Effect cart = tweaked(open_paste("--@ title Dot\nr=9 --@ int\ncirc(4,4,r)\n"), "r", "12");
  EXPECT_THAT(copy_of_code(cart).text, HasSubstr("r=12 --@ int"));
  const CodeCopy post = copy_for_posting(cart);
  EXPECT_EQ(post.text, "r=12\ncirc(4,4,r)");
  EXPECT_EQ(post.characters, 16);
  EXPECT_EQ(post.tokens, 8);
}

}  // namespace
}  // namespace demoscope
