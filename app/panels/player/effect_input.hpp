#pragma once

#include <array>
#include <deque>
#include <set>

#include "window/context.hpp"

namespace demoscope::app {

/// What the user is told while input goes to the effect.
const char* input_hint(const Traits& traits);

/// Turns the keyboard and mouse into recorded events, while the user has that switched on.
class EffectInput {
 public:
  [[nodiscard]] bool on() const { return on_; }
  void toggle() { on_ = !on_; }

  /// On every frame, before any panel looks at the keys.
  void update(Context& context);
  /// On frames when the mouse is over the picture, at that pixel of the machine's screen.
  void point_at(Point pixel);

 private:
  /// The buttons, then each `MouseField`.
  using State = std::array<std::int32_t, 5>;

  void take_typing(Keyboard& keyboard);
  void send(Player& player);
  void send_keys(Player& player);

  bool on_ = false;
  State held_{};
  State since_sent_{};  ///< Presses so far, so that one shorter than a frame still arrives.
  State sent_{};
  std::deque<Shortcut> typed_;  ///< Keys still to go down, one in each frame.
  std::set<Key> keys_held_;
  std::set<Key> keys_sent_;
  int sent_on_frame_ = 0;
  int opening_ = 0;  ///< The effect that `sent_` went to.
};

}  // namespace demoscope::app
