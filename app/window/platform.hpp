#pragma once

#include <memory>
#include <optional>
#include <string>

#include "widgets/picture_texture.hpp"
#include "window/input_queue.hpp"

namespace demoscope::app {

/// The system's window, with OpenGL and Dear ImGui running in it.
class Platform {
 public:
  /// `size` is at 1x; with none, it suits the monitor. Throws `Error` if there is no display or no
  /// OpenGL 3.3.
  explicit Platform(std::optional<Point> size);
  ~Platform();
  Platform(const Platform&) = delete;
  Platform& operator=(const Platform&) = delete;

  /// Sleeps until an event, or for that long.
  static void wait(double seconds);
  void begin_frame(Keyboard& keys);
  void end_frame();

  [[nodiscard]] InputQueue& input() { return input_; }
  [[nodiscard]] bool closing() const;
  void close();
  /// Takes back a request to close.
  void stay_open();
  void hide();
  [[nodiscard]] bool minimised() const;
  /// What to open with next time, at 1x. A maximised window asks for more than any monitor has.
  [[nodiscard]] Point size() const;
  void set_title(const std::string& title);

 private:
  struct CloseWindow {
    void operator()(GLFWwindow* window) const;
  };

  std::unique_ptr<GLFWwindow, CloseWindow> window_;
  InputQueue input_;
  PictureRenderer pictures_;
  FrameContents on_screen_;
  float scale_ = 0;
  std::string title_;
};

}  // namespace demoscope::app
