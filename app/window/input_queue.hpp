#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <vector>

#include "widgets/gui_versions.hpp"
#include "widgets/key_layout.hpp"

struct GLFWwindow;

namespace demoscope::app {

/// Takes a window's events from GLFW and gives them out in order, at most one click or key a frame,
/// so that none is lost or merged however slowly frames are drawn.
class InputQueue {
 public:
  explicit InputQueue(GLFWwindow* window);
  InputQueue(const InputQueue&) = delete;
  InputQueue& operator=(const InputQueue&) = delete;

  /// Whether anything has happened to the window that a frame has not yet seen.
  [[nodiscard]] bool pending() const { return !events_.empty(); }
  /// Whether a button or key is down, which Dear ImGui repeats by counting frames.
  [[nodiscard]] bool holding() const { return held_.buttons != 0 || last_key_down_ != 0; }
  /// Hands one frame's worth to Dear ImGui and to `keys`.
  void feed(Keyboard& keys);
  std::vector<std::filesystem::path> take_dropped();
  /// How often the system has asked for the window to be drawn again.
  [[nodiscard]] int exposures() const { return exposures_; }

  // For the layout dump, so that a program that sends input can tell when it has been drawn.
  /// Of mouse buttons, of notches of the wheel, and of keys other than modifiers.
  [[nodiscard]] int releases() const { return releases_; }
  [[nodiscard]] int quiet_frames() const { return quiet_frames_; }

 private:
  enum class Kind : std::uint8_t { other, move, leave, button, wheel, key, character };
  struct Input {
    Kind kind = Kind::other;
    ImVec2 vector;
    int code = 0;
    int scancode = 0;
    int action = 0;
    int modifiers = 0;
  };

  static InputQueue& of(GLFWwindow* window);
  void apply(const Input& input, Keyboard& keys);
  void apply_key(const Input& input, Keyboard& keys);
  void apply_character(char32_t character, Keyboard& keys);
  /// Returns what the key means.
  Key press(const Input& input, Keyboard& keys);

  GLFWwindow* window_;
  std::deque<Input> events_;
  HeldInput held_;
  std::map<int, Key>
      meant_;  ///< By scancode, as pressed: the layout may change before the release.
  /// The last key pressed, whose character an input method may send some time after it.
  PrintingKey typing_key_;
  bool typing_shifted_ = false;
  int last_key_down_ = 0;
  int exposures_ = 0;
  int releases_ = 0;
  int quiet_frames_ = 0;
  std::vector<std::filesystem::path> dropped_;
};

}  // namespace demoscope::app
