// Asking why by pointing: values, painting, stories and what-ifs.
#include <gmock/gmock.h>

#include "core/files.hpp"
#include "core/inspect/paint.hpp"
#include "core/text.hpp"
#include "library/catalogue.hpp"
#include "ui/window_driver.hpp"

namespace demoscope::ui_test {
namespace {

constexpr const char* kRows =
    "cls()\n"
    "for y=0,7 do\n"
    "z=40/(y+1)\n"
    "rectfill(0,y*8,z,y*8+7,8)\n"
    "end\n";

class AskingWhy : public WindowTest {
 protected:
  void open_rows() {
    write_file(folder_ / "cart.lua", as_bytes(kRows));
    launch({"cart.lua", "--frame", "1", "--paused"});
  }
  /// The character just after the `40`, which is the division.
  Point division() {
    const Rect forty = area("Source/n3");
    return {forty.x + forty.width + 3, forty.y + 8};
  }
  void rest_on(Point point) {
    xdotool({"mousemove", std::to_string(point.x), std::to_string(point.y)}, 0);
  }
  static Effect rows_with(const std::string& from, const std::string& to) {
    std::string text = kRows;
    return open_paste(text.replace(text.find(from), from.size(), to));
  }
};

TEST_F(AskingWhy, RestingOnAnExpressionGivesItsValueAndHoldingFixesIt) {
  open_rows();
  enter("Transport/Step number", "5");
  wait_for_text("Source", "|10|");
  rest_on(division());
  wait_for_text("Source", "40/(y+1)|= 10|At step 5 of frame 1|");
  area("Source/chart");

  click_at(division(), 3);
  click("Source/Hold");
  enter("Transport/Step number", "99");
  wait_for_picture(rows_with("40/(y+1)", "10"));
  click("Source/Let it go");
  wait_for_picture(open_paste(kRows));
}

TEST_F(AskingWhy, PaintsThePictureWithAnExpression) {
  open_rows();
  click_at(division(), 3);
  click("Source/Paint");
  rest_on(screen_point({128, 128}, {2, 12}));
  wait_for_text("Picture", "z = 40/(y+1)|is 20 at 2, 12|");

  click("Picture/Paint the picture with a value");
  type("y*y");
  press("Return");
  const Effect effect = open_paste(kRows);
  Timeline timeline(effect.program, effect.setup, Timeline::kFullHistory);
  timeline.seek({1});
  Painting painting;
  Painter(timeline, {"y*y"}).paint({1}, painting);
  wait_until("the painting", [&] { return count_differences(painting.picture) == 0; });

  click("Picture/Stop painting");
  wait_for_picture(effect);
}

TEST_F(AskingWhy, ANumberIsDraggedInAPixelsStory) {
  open_rows();
  click_at(screen_point({128, 128}, {2, 12}));
  wait_for_text("Pixel", "40/(y+1)|");
  const Rect forty = area("Pixel/n3");
  drag_between({forty.x + 2, forty.y + 4}, {forty.x + 42, forty.y + 4});
  wait_for_text("Pixel", "50/(y+1)|");
  EXPECT_EQ(area("Pixel/n3"), forty);
  click("Pixel/Let go of the pixel");
  wait_for_picture(rows_with("40", "50"));

  enter("Transport/Step number", "2");
  click("Pixel/Step into");
  wait_for_text("Pixel", "About to run line 2|");
  click("Pixel/Step over");
  wait_for_text("Pixel", "About to run line 3|");
}

}  // namespace
}  // namespace demoscope::ui_test
