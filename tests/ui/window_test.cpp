#include <gmock/gmock.h>

#include <csignal>
#include <utility>

#include "core/files.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "library/catalogue.hpp"
#include "library/preset_store.hpp"
#include "ui/window_driver.hpp"

namespace demoscope::ui_test {
namespace {

using testing::HasSubstr;

/// The frame round a selected pixel, and the outline of a step, hide a few others.
constexpr int kMarkedPixels = 400;

class Window : public WindowTest {
 protected:
  [[nodiscard]] PresetStore presets() const {
    return PresetStore(folder_ / "data/demoscope/presets");
  }

  void save_preset(const std::string& name) {
    press("ctrl+s");
    type(name);
    press("Return");
  }

  /// Scrolls the list to its end, where the user's presets are.
  void show_users_presets() {
    click("Tab/Presets");
    const Rect tab = area("Tab/Presets");
    scroll_at({tab.x + 40, tab.y + 60}, 6);
  }
};

TEST_F(Window, TweaksEachEffectAndLoadsItsPresetAfterARestart) {
  shows_gallery_ = true;
  const std::vector<std::pair<std::string, std::string>> sliders{
      {"moon", "z_factor"}, {"vertigo", "arms"}, {"snow", "frame_divisor"}};
  const std::string name = "50% ##mine";
  launch();
  EXPECT_EQ(state()["effect"], "moon");
  std::vector<Effect> saved;
  for (const auto& [effect, slider] : sliders) {
    SCOPED_TRACE(effect);
    click("Effects/" + effect);
    wait_until("playback", [&] { return position().frame > 20; });
    drag("Parameters/" + slider, 0.1);
    press("space");
    const int paused_at = position().frame;
    press("period");
    EXPECT_EQ(position(), Position{paused_at + 1});
    save_preset(name);

    const Effect original = at(open_built_in(effect), position());
    saved.push_back(presets().load(original, name));
    const Parameter& parameter = *original.outline().find(slider);
    const Raw value = saved.back().setup.values[parameter.first_literal];
    EXPECT_LT(value, parameter.low + (parameter.high - parameter.low) / 5);
    EXPECT_EQ(saved.back().position, original.position);
    wait_for_picture(saved.back());
  }
  quit();

  launch({"--paused"});
  for (const Effect& effect : saved) {
    click("Effects/" + effect.name);
    press("space");
    show_users_presets();
    click("Presets/" + name);
    wait_for_picture(effect);
  }
}

TEST_F(Window, OpensAJapaneseNameDragsASliderAndSavesAPreset) {
  write_file(folder_ / "雪の月.lua", as_bytes("r=60 --@ int 0..100\ncircfill(64,64,r,8)"));
  const Effect cart = at(open_file(folder_ / "雪の月.lua"), {1});
  launch({"雪の月.lua", "--frame", "1", "--paused"});
  wait_for_picture(cart);
  wait_until("the name's letters", [&] { return state()["found_letters"] == 3; });
  wait_until("the controls, with the new fonts", [&] { return count_colours("Parameters/r") > 8; });
  drag("Parameters/r", 0.2);
  save_preset("small");
  const Effect saved = presets().load(cart, "small");
  EXPECT_LT(saved.setup.values[0], cart.setup.values[0] / 2);
  wait_for_picture(saved);
  quit();
}

TEST_F(Window, TypesResetsAndUndoesAValue) {
  launch({"moon", "--frame", "51", "--paused"});
  const Effect moon = at(open_built_in("moon"), {51});
  const Effect tweaked = with_value(moon, "z_factor", "33.5");
  ASSERT_FALSE(picture_of(moon) == picture_of(tweaked));
  click("Parameters/z_factor", 3);
  type("33.5999");
  press("BackSpace", 3);  // Faster than frames are drawn.
  press("Return");
  wait_for_picture(tweaked);
  enter("Parameters/z_factor", "much", 3);
  wait_for_notice("takes a number");
  click("Parameters/Reset z_factor");
  wait_for_picture(moon);
  press("ctrl+z");
  wait_for_picture(tweaked);
  drag("Parameters/z_factor", 1.2);
  wait_for_picture(with_value(moon, "z_factor", "200"));
  press("ctrl+z", 2);
  press("ctrl+shift+z");
  wait_for_picture(tweaked);
}

TEST_F(Window, AsksBeforeLosingAPreset) {
  const Effect moon = at(open_built_in("moon"), {9});
  presets().save(with_value(moon, "density", "2"), "kept");
  write_file(presets().path_of("moon", "broken"),
             as_bytes(R"({"format": 1, "effect": "moon", "params": {"densty": 1}})"));
  const Bytes kept = read_file(presets().path_of("moon", "kept"));
  launch({"moon", "--frame", "9", "--paused"});

  save_preset("kept");
  click("Question/Cancel");
  EXPECT_EQ(read_file(presets().path_of("moon", "kept")), kept);
  click("Dialog/Save");
  click("Question/Replace");
  EXPECT_TRUE(presets().load(moon, "kept").setup == moon.setup);

  show_users_presets();
  click("Presets/broken");
  wait_for_notice("densty");
  wait_for_picture(moon);

  enter("Presets/kept/Rename", "moved");
  EXPECT_FALSE(presets().exists("moon", "kept"));
  click("Presets/moved/Delete");
  EXPECT_TRUE(presets().exists("moon", "moved"));
  click("Question/Delete");
  EXPECT_FALSE(presets().exists("moon", "moved"));
}

class DoubleScale : public WindowTest {
 protected:
  DoubleScale() { screen_size_ = {2560, 1440}; }
};

TEST_F(DoubleScale, ShowsTheCropAndTheWholeScreenCrisply) {
  launch({"snow", "--frame", "9", "--paused"});
  Effect snow = at(open_built_in("snow"), {9});
  wait_for_picture(snow);
  EXPECT_EQ(area("Picture/Picture").width, 128 * 8);
  click("Picture/Crop, or the whole screen");
  snow.setup.view = View::full;
  wait_for_picture(snow);
}

class BothMachines : public Window, public testing::WithParamInterface<const char*> {};
INSTANTIATE_TEST_SUITE_P(Window, BothMachines, testing::Values("moon", "snow"),
                         [](const auto& test) { return test.param; });

TEST_P(BothMachines, ScrubsStepsBackAndAsksAPixel) {
  const Effect effect = open_built_in(GetParam());
  launch({effect.name});
  drag("Transport/Frame", 0.2);
  const int frame = position().frame;
  EXPECT_NEAR(frame, 60, 8);
  wait_for_picture(at(effect, {frame}));
  press("comma", 4);
  wait_for_picture(at(effect, {frame - 4}));

  drag("Transport/Step", 0.4);
  const Position scrubbed = position();
  ASSERT_FALSE(scrubbed.whole());
  wait_for_picture(at(effect, scrubbed), kMarkedPixels);
  press("shift+comma");
  EXPECT_LT(position(), scrubbed);
  wait_for_picture(at(effect, position()), kMarkedPixels);

  // A pixel that changes in frame 40 was written in it, so its history leads there.
  enter("Transport/Frame number", "40");
  wait_for_picture(at(effect, {40}));
  const Picture now = picture_of(at(effect, {40}));
  const Picture earlier = picture_of(at(effect, {36}));
  int index = int(now.pixels.size()) / 3;
  while (now.pixels.at(index) == earlier.pixels.at(index)) ++index;
  const Point pixel{index % now.width, index / now.width};
  click_at(screen_point(now, pixel));
  EXPECT_EQ(state()["selected_pixel"], nlohmann::json({pixel.x, pixel.y}));
  wait_until("the story to stop growing",
             [&] { return has("Pixel/write 1") && state()["more_to_draw"] == false; });
  click("Pixel/write 1");
  EXPECT_FALSE(position().whole());
  EXPECT_THAT(position().frame, testing::AllOf(testing::Ge(36), testing::Le(40)));
}

TEST_F(Window, RunsAPastedCartWithItsInputAndOutput) {
  const std::string cart =
      "printh('100% alive')\r\nc=1\r\nfunction _draw()\r\n if(btn(1))c=8\r\n cls(c) "
      "circfill(64,64,20,7)\r\nend\r\n";
  launch();
  set_clipboard(cart);
  press("ctrl+v");
  wait_until("printh", [&] { return output().find("100% alive") != std::string::npos; });
  press("space");
  wait_for_picture(at(open_paste(cart), position()));

  press("space");
  press("i");
  press("Right");
  const Picture red = picture_of(open_paste("cls(8) circfill(64,64,20,7)"));
  wait_until("the cart to see the button", [&] { return count_differences(red) == 0; });

  set_clipboard(
      "poke(0x5f2d,1) function _draw() if(stat(34)==1)printh(stat(32)..','..stat(33)) end");
  press("ctrl+v");
  click_at(screen_point(red, {21, 99}));
  wait_until("the cart to see the click",
             [&] { return output().find("21,99") != std::string::npos; });

  set_clipboard("for i=1 do");
  press("ctrl+v");
  area("Picture/Problem");
}

TEST_F(Window, OpensAFileAndFollowsChangesToIt) {
  shows_gallery_ = true;
  const auto path = folder_ / "my ##cart.lua";
  write_file(path, as_bytes("cls(3)"));
  launch({"--paused"});
  press("ctrl+o");
  click("Files/my ##cart.lua");
  click("Files/Open");
  press("space");
  wait_for_picture(at(open_file(path), position()));
  write_file(path, as_bytes("cls(12) rect(2,2,9,9,0)"));
  wait_for_picture(at(open_file(path), position()));

  click("Effects/moon");
  click("Menu/File");
  click("Menu/Open recent");
  click("Menu/my ##cart.lua");
  EXPECT_EQ(state()["effect"], "my ##cart");
}

TEST_F(Window, PaintsAPatternAndPicksAColour) {
  launch({"vertigo", "--frame", "9", "--paused"});
  const Rect grid = area("Parameters/fill_pattern");
  drag_between({grid.x + 4, grid.y + 4}, {grid.x + grid.width - 4, grid.y + 4});
  click("Parameters/ramp 2");
  click("Parameters/Colour 136");
  const Effect painted = with_value(at(open_built_in("vertigo"), {9}), "fill_pattern", "0xfa5a");
  wait_for_picture(with_value(painted, "ramp", "-15,136,-13,-4,12,6"));
}

TEST_F(Window, ShowsAnOverlayOverJustThePixelsThatItNames) {
  const auto path = folder_ / "trail.lua";
  write_file(path, as_bytes("cls(7) function _draw() rectfill(0,0,127,9,12) end"));
  launch({path, "--frame", "5", "--paused"});
  const Effect cart = at(open_file(path), {5});
  wait_for_picture(cart);
  press("o");
  const Picture plain = picture_of(cart);
  wait_until("all but the drawn rows to be shaded",
             [&] { return count_differences(plain) == 128 * 118; });
}

TEST_F(Window, ComesBackAfterBeingKilled) {
  launch({"vertigo", "--frame", "33", "--paused"});
  const Rect splitter = area("Splitter/left");
  drag_between({splitter.x + 1, 300}, {splitter.x + 41, 300});
  const Rect moved = area("Splitter/left");
  EXPECT_NEAR(moved.x, splitter.x + 40, 3);
  enter("Parameters/twist", "-2.375", 3);
  wait_until("the session to be kept", [&] {
    bool tweak_kept = false;
    bool layout_kept = false;
    for (const auto& file : std::filesystem::recursive_directory_iterator(folder_ / "state")) {
      if (file.path().extension() != ".json") continue;
      const std::string text(as_text(read_file(file)));
      // The session is written after the work, and says which version to open.
      if (file.path().filename() == "session.json")
        tweak_kept = text.find("-2.375") != std::string::npos;
      layout_kept = layout_kept || text.find("layout.split.left") != std::string::npos;
    }
    return tweak_kept && layout_kept;
  });
  program_->stop(SIGKILL);

  launch();
  wait_for_picture(with_value(at(open_built_in("vertigo"), {33}), "twist", "-2.375"));
  EXPECT_EQ(area("Splitter/left"), moved);
}

TEST_F(Window, DrawsNothingWhilePausedAndUntouched) {
  shows_gallery_ = true;
  launch({"moon", "--paused"});
  int last = -1;
  int polls_alike = 0;
  wait_until("a second with no frame drawn", [&] {
    const int drawn = state()["drawn"];
    polls_alike = drawn == std::exchange(last, drawn) ? polls_alike + 1 : 0;
    return polls_alike == 50;
  });
}

TEST_F(Window, IsDrawnAgainWhenItComesBackUnchanged) {
  launch({"moon", "--frame", "51", "--paused"});
  const Effect moon = at(open_built_in("moon"), {51});
  wait_for_picture(moon);
  wait_until("the thumbnails", [&] { return state()["more_to_draw"] == false; });
  const Picture picture = picture_of(moon);
  xdotool({"search", "--class", "demoscope", "windowunmap", "--sync"}, 0);
  wait_until("the window to go", [&] { return count_differences(picture) > 0; });
  xdotool({"search", "--class", "demoscope", "windowmap", "--sync"}, 0);
  wait_until("the picture", [&] { return count_differences(picture) == 0; });
}

TEST_F(Window, SaysWhatIsMissing) {
  for (const auto& [variable, value, cause] : {std::tuple{"DISPLAY", "", "no display"},
                                               {"MESA_GL_VERSION_OVERRIDE", "2.1", "OpenGL 3.3"}}) {
    Process::Options options = process_options();
    options.environment[variable] = value;
    options.environment["XDG_RUNTIME_DIR"] = folder_;
    std::filesystem::remove(options.output);
    Process program({DEMOSCOPE_PROGRAM}, options);
    wait_until("the program to give up", [&] { return !program.running(); });
    EXPECT_EQ(program.wait(), 1);
    EXPECT_THAT(output(), testing::AllOf(HasSubstr(cause), HasSubstr("demoscope render")));
  }
}

}  // namespace
}  // namespace demoscope::ui_test
