// Key presses, queued from the window system so that none is lost however short.
//
// Panels look first. What they leave goes to the commands' shortcuts at the end of the frame.
#pragma once

#include <string>
#include <vector>

#include "core/keys.hpp"

namespace demoscope::app {

inline constexpr int kShift = 1;
inline constexpr int kCtrl = 2;
inline constexpr int kAlt = 4;

struct Shortcut {
  Key key = Key::none;
  int modifiers = 0;

  /// Such as `Ctrl+Shift+Z`; empty for no key.
  [[nodiscard]] std::string text() const;
  bool operator==(const Shortcut&) const = default;
};

class Keyboard {
 public:
  /// Whether it was pressed or repeated for this frame. If so, nothing else will see it.
  bool take(Shortcut shortcut);
  /// All that is left for this frame, in order. Typed text is in ImGui's `InputQueueCharacters`.
  [[nodiscard]] const std::vector<Shortcut>& presses() const { return presses_; }
  [[nodiscard]] bool held(Key key) const;

  /// An editor calls this on each frame that it has the focus. As with an ImGui text field, only
  /// commands marked `while_typing` then run, and the editor ends its own undo steps.
  void claim() { claimed_ = true; }
  [[nodiscard]] bool claimed() const { return claimed_; }

  /// Whether an editor or a text field has the keys, or had them on the last frame.
  [[nodiscard]] bool typing() const;

  void begin_frame();
  void press(Shortcut shortcut) { presses_.push_back(shortcut); }
  void set_held(Key key, bool down);

 private:
  std::vector<Shortcut> presses_;
  std::vector<Key> held_;
  bool claimed_ = false;
  bool was_claimed_ = false;
};

}  // namespace demoscope::app
