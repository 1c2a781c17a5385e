// Drives the real program as a user would, on an X server and in folders of its own.
//
// Input goes through xdotool and pixels come from the server's framebuffer. Items are found by name
// in the program's layout dump. Every call waits on a condition, and throws if that never comes.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <nlohmann/json.hpp>

#include "core/effect.hpp"
#include "ui/process.hpp"

namespace demoscope::ui_test {

/// What `render` gives for the effect at its position.
Picture picture_of(const Effect& effect);
Effect with_value(Effect effect, const std::string& parameter, const std::string& value);
Effect at(Effect effect, Position position);

class WindowTest : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  void launch(const std::vector<std::string>& arguments = {});
  void quit();
  [[nodiscard]] Process::Options process_options() const;
  /// In a folder of its own, so that its rewriting is not taken for another file's.
  [[nodiscard]] std::filesystem::path layout_file() const { return folder_ / "layout/now.json"; }

  /// A key as xdotool names it, such as `ctrl+s`.
  void press(const std::string& key, int times = 1);
  void type(const std::string& text);
  void click(const std::string& item, int button = 1);
  void click_at(Point point, int button = 1);
  /// Downwards, for a positive number of notches.
  void scroll_at(Point point, int notches);
  void drag_between(Point from, Point to, int button = 1);
  /// From the middle of the item to that share of its width.
  void drag(const std::string& item, double to_share);
  /// Clicks a field, and enters the text in place of what it had.
  void enter(const std::string& item, const std::string& text, int button = 1);
  void set_clipboard(const std::string& text);
  void xdotool(std::vector<std::string> arguments, int releases);

  nlohmann::json state();
  Position position();
  bool has(const std::string& item) { return state()["items"].contains(item); }
  Rect area(const std::string& item);
  /// The words in a panel, each run of them followed by a `|`.
  std::string text_in(const std::string& panel);
  /// The middle of one of the picture's pixels, on screen.
  Point screen_point(const Picture& picture, Point pixel);
  std::string output() const;

  void wait_until(const std::string& what, const std::function<bool()>& condition);
  void wait_for_text(const std::string& panel, const std::string& part);
  void wait_for_notice(const std::string& part);
  /// Until the replay has settled and the screen has the picture, sharply scaled, with
  /// at most `covered` of its pixels hidden by marks.
  void wait_for_picture(const Effect& effect, int covered = 0);
  /// How many of the picture's pixels are not so on screen.
  int count_differences(const Picture& picture);
  int count_colours(const std::string& item);

  std::filesystem::path folder_;  ///< Home, working folder and XDG folders.
  std::unique_ptr<Process> program_;
  Point screen_size_{1280, 720};
  bool shows_gallery_ = false;  ///< Its thumbnails cost more than the rest of a start.

 private:
  void fold_gallery_away() const;
  /// Another system may put a frame round the window.
  void find_origin();
  /// The colours on screen now, by their place in the box.
  [[nodiscard]] std::function<Rgb(int, int)> screen_from(Rect box) const;

  std::string display_;
  std::unique_ptr<Process> server_;
  std::unique_ptr<Process> clipboard_;
  Point origin_;
  int releases_sent_ = 0;
};

}  // namespace demoscope::ui_test
