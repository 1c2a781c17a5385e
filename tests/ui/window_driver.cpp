#include "ui/window_driver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "core/files.hpp"
#include "core/text.hpp"
#include "core/timeline.hpp"
#include "core/values.hpp"
#include "program_under_test.hpp"

namespace demoscope::ui_test {
namespace {

using namespace std::chrono_literals;

std::string text_of(const std::filesystem::path& path) {
  return std::filesystem::exists(path) ? std::string(as_text(read_file(path))) : "";
}

Point middle_of(Rect area) { return {area.x + area.width / 2, area.y + area.height / 2}; }

}  // namespace

Picture picture_of(const Effect& effect) {
  Timeline timeline(effect.program, effect.setup, Timeline::kNoHistory);
  timeline.seek(effect.position);
  return timeline.picture();
}

Effect with_value(Effect effect, const std::string& parameter, const std::string& value) {
  const Parameter& found = require_parameter(effect.outline(), parameter);
  set_value(effect.setup, found, parse_value(effect.outline(), found, value));
  return effect;
}

Effect at(Effect effect, Position position) {
  effect.position = position;
  return effect;
}

void WindowTest::SetUp() {
  std::string pattern = std::filesystem::temp_directory_path() / "demoscope-ui-XXXXXX";
  ASSERT_NE(mkdtemp(pattern.data()), nullptr);
  folder_ = pattern;
  make_folder(layout_file().parent_path());
  // The server picks a free display and prints its number. -r turns key repeat off.
  const auto log = folder_ / "server.txt";
  server_ = std::make_unique<Process>(
      std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen", "0",
                               fmt::format("{}x{}x24", screen_size_.x, screen_size_.y), "-fbdir",
                               folder_, "-nolisten", "tcp", "-noreset", "-nocursor", "-r"},
      Process::Options{{}, folder_, log});
  wait_until("Xvfb to start", [&] {
    const std::string said = text_of(log);
    if (!server_->running()) throw std::runtime_error("Xvfb failed: " + said);
    for (const std::string_view line : split(said, '\n')) {
      if (said.ends_with('\n') && kWholeNumbers.parse(line)) display_ = ":" + std::string(line);
    }
    return !display_.empty();
  });
}

void WindowTest::fold_gallery_away() const {
  const std::filesystem::path file = folder_ / "state/demoscope/window.json";
  if (shows_gallery_ || std::filesystem::exists(file)) return;
  make_folder(file.parent_path());
  write_file(file,
             as_bytes(R"({"settings": {"layout.split.0": "1"}, "folder": "", "recent": []})"));
}

void WindowTest::TearDown() {
  if (HasFailure()) {
    std::error_code ignored;
    std::filesystem::copy_file(folder_ / "Xvfb_screen0", folder_ / "screen.xwd", ignored);
    std::cerr << "The screen and files are kept in " << folder_ << ". Output:\n" << output();
  }
  program_.reset();
  clipboard_.reset();
  server_.reset();
  if (!HasFailure()) std::filesystem::remove_all(folder_);
}

Process::Options WindowTest::process_options() const {
  return {{{"DISPLAY", display_},
           {"WAYLAND_DISPLAY", ""},
           // Mesa leaks at exit and is then unloaded, so no suppression can name it.
           {"LSAN_OPTIONS", "detect_leaks=0"},
           {"HOME", folder_},
           {"XDG_DATA_HOME", folder_ / "data"},
           {"XDG_STATE_HOME", folder_ / "state"},
           {"XDG_CONFIG_HOME", folder_ / "config"},
           {"XDG_CACHE_HOME", folder_ / "cache"},
           // Shared, or every start would compile the same shaders again.
           {"MESA_SHADER_CACHE_DIR", std::filesystem::path(DEMOSCOPE_PROGRAM).parent_path()},
           {"DEMOSCOPE_SCALE", std::to_string(screen_size_.y / 720)},
           {"DEMOSCOPE_LAYOUT_DUMP", layout_file()}},
          folder_,
          folder_ / "output.txt"};
}

void WindowTest::launch(const std::vector<std::string>& arguments) {
  program_.reset();
  std::filesystem::remove(layout_file());
  releases_sent_ = 0;
  fold_gallery_away();
  std::vector<std::string> command{program_under_test()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  program_ = std::make_unique<Process>(command, process_options());
  wait_until("the window", [&] { return std::filesystem::exists(layout_file()); });
  if (command[0] != DEMOSCOPE_PROGRAM) find_origin();
}

void WindowTest::find_origin() {
  constexpr int kProbe = 100;
  const std::string probe = std::to_string(kProbe);
  wait_until("the window to feel the mouse", [&] {
    // Weston follows only the mouse's moves, so a sweep between corners brings the two together.
    xdotool({"mousemove", "9999", "9999", "sleep", "0.05", "mousemove", "0", "0", "sleep", "0.05",
             "mousemove", probe, probe, "sleep", "0.2"},
            0);
    const nlohmann::json mouse = state()["mouse"];
    if (mouse.is_null()) return false;
    origin_ = {kProbe - mouse[0].get<int>(), kProbe - mouse[1].get<int>()};
    return std::min(origin_.x, origin_.y) >= 0 && std::max(origin_.x, origin_.y) < kProbe;
  });
}

void WindowTest::quit() {
  const auto program = std::move(program_);
  xdotool({"key", "ctrl+q"}, 0);
  wait_until("the program to quit", [&] { return !program->running(); });
  EXPECT_EQ(program->wait(), 0);
}

void WindowTest::xdotool(std::vector<std::string> arguments, int releases) {
  arguments.insert(arguments.begin(), "xdotool");
  if (Process(arguments, process_options()).wait() != 0) throw std::runtime_error("xdotool failed");
  if (releases == 0) return;
  releases_sent_ += releases;
  wait_until("the input to be drawn", [&] {
    const auto now = state();
    return now["releases"] >= releases_sent_ && now["quiet_frames"] >= 2 &&
           (now["asking"] == false || now["playing"] == true);
  });
}

void WindowTest::press(const std::string& key, int times) {
  std::vector<std::string> arguments{"key", "--delay",
                                     "8"};  // GLFW merges presses that come closer.
  arguments.insert(arguments.end(), times, key);
  xdotool(arguments, times);
}

void WindowTest::type(const std::string& text) {
  wait_until("a text field to take the keys", [&] { return state()["typing"] == true; });
  xdotool({"type", "--", text}, int(text.size()));
}

void WindowTest::click(const std::string& item, int button) {
  click_at(middle_of(area(item)), button);
}

void WindowTest::click_at(Point point, int button) {
  xdotool({"mousemove", std::to_string(point.x), std::to_string(point.y), "click",
           std::to_string(button)},
          1);
}

void WindowTest::scroll_at(Point point, int notches) {
  xdotool({"mousemove", std::to_string(point.x), std::to_string(point.y), "click", "--delay", "1",
           "--repeat", std::to_string(std::abs(notches)), notches > 0 ? "5" : "4"},
          std::abs(notches));
}

void WindowTest::drag_between(Point from, Point to, int button) {
  xdotool({"mousemove", std::to_string(from.x), std::to_string(from.y), "mousedown",
           std::to_string(button), "mousemove", std::to_string(to.x), std::to_string(to.y),
           "mouseup", std::to_string(button)},
          1);
}

void WindowTest::drag(const std::string& item, double to_share) {
  const Rect box = area(item);
  drag_between(middle_of(box), {box.x + int(box.width * to_share), middle_of(box).y});
}

void WindowTest::enter(const std::string& item, const std::string& text, int button) {
  click(item, button);
  type(text);
  press("Return");
}

void WindowTest::set_clipboard(const std::string& text) {
  write_file(folder_ / "clipboard.txt", as_bytes(text));
  clipboard_ = std::make_unique<Process>(
      std::vector<std::string>{"xclip", "-quiet", "-selection", "clipboard", "clipboard.txt"},
      process_options());
  wait_until("the clipboard", [&] {
    Process::Options options = process_options();
    options.output = folder_ / "pasted.txt";
    std::filesystem::remove(options.output);
    Process({"xclip", "-out", "-selection", "clipboard"}, options).wait();
    return text_of(options.output) == text;
  });
}

nlohmann::json WindowTest::state() { return nlohmann::json::parse(text_of(layout_file())); }

Position WindowTest::position() {
  const auto now = state();
  return {now["frame"], now["step"].is_null() ? kWholeFrame : now["step"].get<int>()};
}

Rect WindowTest::area(const std::string& item) {
  nlohmann::json box;
  wait_until(item, [&] { return !(box = state()["items"][item]).is_null(); });
  return {origin_.x + box[0].get<int>(), origin_.y + box[1].get<int>(), box[2], box[3]};
}

std::string WindowTest::text_in(const std::string& panel) {
  auto now = state();
  std::string text;
  for (const auto& run : now["texts"][panel]) text += run.get<std::string>() + '|';
  return text;
}

Point WindowTest::screen_point(const Picture& picture, Point pixel) {
  const Rect box = area("Picture/Picture");
  const double zoom = double(box.width) / picture.width;
  return {box.x + int((pixel.x + 0.5) * zoom), box.y + int((pixel.y + 0.5) * zoom)};
}

std::string WindowTest::output() const { return text_of(folder_ / "output.txt"); }

void WindowTest::wait_until(const std::string& what, const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + 60s;
  while (!condition()) {
    if (program_ && !program_->running()) {
      throw std::runtime_error(
          fmt::format("the program ended with {} while waiting for {}", program_->wait(), what));
    }
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("gave up waiting for " + what);
    }
    std::this_thread::sleep_for(20ms);
  }
}

void WindowTest::wait_for_text(const std::string& panel, const std::string& part) {
  wait_until(fmt::format("'{}' in {}", part, panel),
             [&] { return text_in(panel).find(part) != std::string::npos; });
}

void WindowTest::wait_for_notice(const std::string& part) {
  wait_until("a notice with " + part,
             [&] { return state()["notices"].dump().find(part) != std::string::npos; });
}

std::function<Rgb(int, int)> WindowTest::screen_from(Rect box) const {
  // The file is an XWD image that ends with the pixels, each as blue, green, red and padding.
  return [this, box, file = read_file(folder_ / "Xvfb_screen0")](int x, int y) {
    const std::size_t from_end = (screen_size_.y - box.y - y) * screen_size_.x - box.x - x;
    const std::size_t offset = file.size() - 4 * from_end;
    return Rgb{file[offset + 2], file[offset + 1], file[offset]};
  };
}

int WindowTest::count_colours(const std::string& item) {
  const Rect box = area(item);
  const auto colour_at = screen_from(box);
  std::vector<Rgb> colours;
  for (int index = 0; index < box.width * box.height; ++index) {
    const Rgb colour = colour_at(index % box.width, index / box.width);
    if (std::count(colours.begin(), colours.end(), colour) == 0) colours.push_back(colour);
  }
  return int(colours.size());
}

int WindowTest::count_differences(const Picture& picture) {
  const Rect box = area("Picture/Picture");
  const int zoom = box.width / picture.width;
  if (zoom == 0 || box.width * picture.height != box.height * picture.width) {
    return int(picture.pixels.size());
  }
  const auto colour_at = screen_from(box);
  int differences = 0;
  if (box.width != picture.width * zoom) {
    for (int y = 0; y < box.height; ++y) {
      for (int x = 0; x < box.width; ++x) {
        // One that lies across an edge is a mixture. Any other is exact.
        const Point first{x * picture.width / box.width, y * picture.height / box.height};
        const Point last{((x + 1) * picture.width - 1) / box.width,
                         ((y + 1) * picture.height - 1) / box.height};
        const std::uint8_t entry = picture.at(first);
        const bool plain = entry == picture.at(last) && entry == picture.at({first.x, last.y}) &&
                           entry == picture.at({last.x, first.y});
        differences += int(plain && colour_at(x, y) != picture.palette[entry]);
      }
    }
    return differences;
  }
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      // Opposite corners, so that blur or a shift by one pixel shows.
      const Rgb wanted = picture.palette[picture.at({x, y})];
      differences += int(colour_at(x * zoom, y * zoom) != wanted ||
                         colour_at((x + 1) * zoom - 1, (y + 1) * zoom - 1) != wanted);
    }
  }
  return differences;
}

void WindowTest::wait_for_picture(const Effect& effect, int covered) {
  const Picture wanted = picture_of(effect);
  // A click on the bare menu bar takes the loupe and tooltips away.
  const Point bare{screen_size_.x / 2, origin_.y + 4};
  click_at(bare);
  if (has("Notices/Dismiss")) click("Notices/Dismiss");
  xdotool({"mousemove", std::to_string(bare.x), std::to_string(bare.y)}, 0);
  wait_until(fmt::format("{} at frame {} on screen", effect.name, effect.position.frame), [&] {
    return state()["settling"] == false && position() == effect.position &&
           count_differences(wanted) <= covered;
  });
}

}  // namespace demoscope::ui_test
