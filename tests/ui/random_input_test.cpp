#include <array>
#include <cstdlib>
#include <random>

#include "library/catalogue.hpp"
#include "ui/window_driver.hpp"

namespace demoscope::ui_test {
namespace {

// No Ctrl+Q, and nothing that spells a path.
constexpr std::array kKeys{"space",
                           "comma",
                           "period",
                           "shift+comma",
                           "shift+period",
                           "bracketleft",
                           "bracketright",
                           "Home",
                           "End",
                           "Left",
                           "Right",
                           "Up",
                           "Down",
                           "Return",
                           "Escape",
                           "Escape",
                           "Tab",
                           "BackSpace",
                           "Delete",
                           "F1",
                           "F2",
                           "F3",
                           "F9",
                           "a",
                           "b",
                           "f",
                           "g",
                           "i",
                           "l",
                           "m",
                           "o",
                           "r",
                           "t",
                           "w",
                           "0",
                           "7",
                           "equal",
                           "minus",
                           "percent",
                           "numbersign",
                           "ctrl+a",
                           "ctrl+c",
                           "ctrl+v",
                           "ctrl+z",
                           "ctrl+shift+z",
                           "ctrl+e",
                           "ctrl+f",
                           "ctrl+n",
                           "ctrl+shift+n",
                           "ctrl+o",
                           "ctrl+s"};

int from_environment(const char* name, int otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? kWholeNumbers.parse(text).value_or(otherwise) : otherwise;
}

class RandomInput : public WindowTest, public testing::WithParamInterface<const char*> {
 protected:
  int below(std::size_t limit) { return int(random_() % limit); }

  /// Mostly on a named item, as most of the window is background.
  Point pick_point(const nlohmann::json& items) {
    if (below(5) == 0) return {below(screen_size_.x), below(screen_size_.y)};
    const auto& box = *std::next(items.begin(), below(items.size()));
    return {box[0].get<int>() + below(box[2]), box[1].get<int>() + below(box[3])};
  }

  void act() {
    const nlohmann::json items = state()["items"];
    // The file dialog is the one way out of the test's folder.
    if (items.contains("Files/Cancel")) return click("Files/Cancel");
    const Point point = pick_point(items);
    const auto& quit = items.value("Menu/Quit", nlohmann::json{0, 0, 0, 0});
    const bool could_quit = quit[2] > 0;
    const int kind = below(20);
    if (could_quit && std::abs(point.y - quit[1].get<int>()) < 2 * quit[3].get<int>()) return;
    if (kind < 10) return click_at(point);
    if (kind < 11) return click_at(point, 3);
    if (kind < 12) return scroll_at(point, below(2) == 0 ? 2 : -2);
    if (kind < 14 && !could_quit) {
      return drag_between(point,
                          {point.x / 2 + below(point.x + 1), std::max(point.y - below(40), 30)});
    }
    press(kKeys[below(kKeys.size())]);
  }

  std::mt19937 random_{unsigned(from_environment("DEMOSCOPE_UI_SEED", 1))};
};
INSTANTIATE_TEST_SUITE_P(Window, RandomInput, testing::Values("vertigo", "snow"),
                         [](const auto& test) { return test.param; });

TEST_P(RandomInput, EndsWithNoCrash) {
  shows_gallery_ = true;
  launch({GetParam(), "--paused"});
  for (int left = from_environment("DEMOSCOPE_UI_ACTIONS", 120); left > 0; --left) act();
  press("Escape", 4);
  quit();
}

}  // namespace
}  // namespace demoscope::ui_test
