#include <gmock/gmock.h>

#include "core/files.hpp"
#include "core/text.hpp"
#include "library/catalogue.hpp"
#include "ui/window_driver.hpp"

namespace demoscope::ui_test {
namespace {

/// The outline of a step hides the pixels round it.
constexpr int kOutlinedPixels = 400;

class SourcePane : public WindowTest {
 protected:
  [[nodiscard]] std::filesystem::path cart() const { return folder_ / "cart.lua"; }
  [[nodiscard]] std::string saved() const { return std::string(as_text(read_file(cart()))); }

  void open_cart(const std::string& text, int frame = 1) {
    write_file(cart(), as_bytes(text));
    launch({cart().string(), "--frame", std::to_string(frame), "--paused"});
  }
  void expect_picture_of(const std::string& text, int frame = 1) {
    wait_for_picture(at(open_paste(text), {frame}));
  }
  void drag_number(const std::string& name, int pixels) {
    const Rect box = area("Source/" + name);
    drag_between({box.x + 2, box.y + 4}, {box.x + 2 + pixels, box.y + 4});
  }
};

TEST_F(SourcePane, AnErrorDoesNotPushTheCursorOutOfSight) {
  open_cart(std::string(99, '\n') + "cls(1)");
  click("Source/Edit the source");
  press("ctrl+End");
  press("BackSpace");
  wait_for_text("Source", "expected");
  area("Source/Cursor");
}

TEST_F(SourcePane, DragsTypesPinsAndResetsANumber) {
  const std::string text = "cls(1)circfill(64,64,20,7)";
  open_cart(text);
  drag_number("n4", 40);
  expect_picture_of("cls(1)circfill(64,64,30,7)");
  press("t");
  enter("Source/n2", "0x10", 3);
  expect_picture_of("cls(1)circfill(16,64,30,7)");
  press("ctrl+z");
  expect_picture_of("cls(1)circfill(64,64,30,7)");

  click("Source/n4", 3);
  click("Source/Pin to the parameters");
  area("Parameters/n4");
  click("Source/Reset to the written value");
  expect_picture_of(text);
  EXPECT_EQ(saved(), text);
}

TEST_F(SourcePane, EditsThroughAnErrorAndSaves) {
  open_cart("cls(1)\r\n");
  press("F2");
  press("ctrl+End");
  type("for i=1,3 do");
  area("Source/problem");
  press("Return");
  type("circ(64,64,i*9,7)");
  press("Return");
  type("end");
  press("Return");
  press("ctrl+s");
  wait_for_notice("Saved");
  EXPECT_EQ(saved(), "cls(1)\r\nfor i=1,3 do\r\n circ(64,64,i*9,7)\r\nend\r\n");
  EXPECT_FALSE(has("Source/problem"));
  expect_picture_of(saved());

  click("Source/code");
  press("ctrl+a");
  type("cls(3)");
  expect_picture_of("cls(3)");
  press("ctrl+z");
  expect_picture_of(saved());
}

TEST_F(SourcePane, KeepsTweaksAndPositionWhenTheFileChanges) {
  open_cart("function _draw() cls(1) circfill(t()*60,64,20,7) end", 30);
  drag_number("n4", 40);
  write_file(cart(),
             as_bytes("function _draw()\n cls(1)\n pset(3,3,8)\n circfill(t()*60,64,20,7)\nend"));
  expect_picture_of("function _draw() cls(1) pset(3,3,8) circfill(t()*60,64,30,7) end", 30);
}

TEST_F(SourcePane, AsksBeforeSavingOverAChangeFromOutside) {
  open_cart("cls(1)");
  press("F2");
  type("--mine");
  press("Return");
  write_file(cart(), as_bytes("cls(2)"));
  area("Source/Load the file");
  press("ctrl+s");
  click("Question/Cancel");
  EXPECT_EQ(saved(), "cls(2)");
  click("Source/Load the file");
  expect_picture_of("cls(2)");
}

TEST_F(SourcePane, MutesACallAndStopsAtALine) {
  open_cart("function _draw()\n cls(1)\n rectfill(9,9,40,40,8)\n circ(64,64,20,7)\nend", 5);
  click("Source/line 3", 3);
  click("Source/Mute");
  expect_picture_of("cls(1) circ(64,64,20,7)", 5);

  click("Source/line 4");
  press("F9");
  wait_until("the breakpoint", [&] { return position() == Position{6, 3}; });
  press("shift+F9");
  wait_until("the one before", [&] { return position() == Position{5, 3}; });
}

TEST_F(SourcePane, SelectsAFilteredStep) {
  open_cart(
      "function _draw()\n cls(1)\n for x=0,99 do pset(x,9,7) end\n line(0,20,99,20,8)\n "
      "circ(64,64,20,7)\nend",
      5);
  click("Tab/Steps");
  enter("Steps/Filter", "!pset");
  click("Steps/step 102");
  wait_for_picture(at(open_file(cart()), {5, 102}), kOutlinedPixels);
  EXPECT_FALSE(has("Steps/step 2"));
}

TEST_F(SourcePane, PokesMemoryFromTheHexView) {
  open_cart("cls(1) rect(9,9,40,40,8)");
  click("Tab/Memory");
  click("Memory/5f11");
  press("0");
  press("c");
  expect_picture_of("cls(12) rect(9,9,40,40,8)");
}

}  // namespace
}  // namespace demoscope::ui_test
