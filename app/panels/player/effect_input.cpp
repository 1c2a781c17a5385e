#include "panels/player/effect_input.hpp"

#include <utility>

#include "widgets/gui.hpp"

namespace demoscope::app {
namespace {

/// The console's own keys, each with its bit.
constexpr std::array<std::pair<Key, int>, 10> kButtonKeys{{{Key::left, 0},
                                                           {Key::right, 1},
                                                           {Key::up, 2},
                                                           {Key::down, 3},
                                                           {Key{'Z'}, 4},
                                                           {Key{'C'}, 4},
                                                           {Key{'N'}, 4},
                                                           {Key{'X'}, 5},
                                                           {Key{'V'}, 5},
                                                           {Key{'M'}, 5}}};

constexpr int kSecondButton = 5;
constexpr std::size_t kMostTyped = 32;

constexpr std::size_t kButtonsSlot = 0;
constexpr std::size_t slot_of(MouseField field) { return std::size_t(field) + 1; }

}  // namespace

const char* input_hint(const Traits& traits) {
  return traits.has_keyboard ? "Keys go to the effect; arrows and Z are its joystick. Esc stops."
                             : "Arrows, Z, X and the mouse go to the effect. Esc stops.";
}

void EffectInput::update(Context& context) {
  if (std::exchange(opening_, context.document().opening()) != context.document().opening()) {
    held_ = since_sent_ = sent_ = {};
    typed_.clear();
    keys_sent_.clear();
    sent_on_frame_ = 0;
  }
  const bool listening = on_ && !context.keys.typing() && !ImGui::GetIO().KeyCtrl &&
                         !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  held_[kButtonsSlot] = 0;
  if (!listening) keys_held_.clear();
  if (listening) {
    if (context.keys.take({Key::escape})) on_ = false;
    const bool types = context.traits().has_keyboard;
    if (types) take_typing(context.keys);
    for (const auto& [key, bit] : kButtonKeys) {
      // On a machine with a keyboard, that button is one of its keys, and would hide the letters.
      if (types && bit == kSecondButton) continue;
      if (context.keys.held(key)) held_[kButtonsSlot] |= 1 << bit;
      context.keys.take({key});
    }
  }
  since_sent_[kButtonsSlot] |= held_[kButtonsSlot];

  Player& player = context.player();
  if (player.direction() == Direction::forward || !player.playing()) send(player);
  held_[slot_of(MouseField::buttons)] = 0;
}

void EffectInput::take_typing(Keyboard& keyboard) {
  for (const Shortcut press : std::vector(keyboard.presses())) {
    keyboard.take(press);
    const bool repeats = !keys_held_.insert(press.key).second;
    if (!repeats && typed_.size() < kMostTyped) typed_.push_back(press);
  }
  std::erase_if(keys_held_, [&](Key key) { return !keyboard.held(key); });
  if (ImGui::GetIO().KeyShift) keys_held_.insert(Key::shift);
  if (ImGui::GetIO().KeyAlt) keys_held_.insert(Key::alt);
}

void EffectInput::point_at(Point pixel) {
  const int buttons = int(ImGui::IsMouseDown(0)) | int(ImGui::IsMouseDown(1)) << 1 |
                      int(ImGui::IsMouseDown(2)) << 2;
  held_[slot_of(MouseField::x)] = pixel.x;
  held_[slot_of(MouseField::y)] = pixel.y;
  held_[slot_of(MouseField::buttons)] = buttons;
  since_sent_[slot_of(MouseField::buttons)] |= buttons;
  since_sent_[slot_of(MouseField::wheel)] |= int(ImGui::GetIO().MouseWheel);
}

void EffectInput::send(Player& player) {
  // The effect reads its input once a frame, so a second change must wait for the next.
  if (player.position().frame == sent_on_frame_) return;
  send_keys(player);
  for (std::size_t slot = 0; slot < held_.size(); ++slot) {
    const std::int32_t value = held_[slot] | std::exchange(since_sent_[slot], 0);
    if (std::exchange(sent_[slot], value) == value) continue;
    sent_on_frame_ = player.position().frame;
    if (slot == kButtonsSlot) {
      player.record(EventKind::buttons, 0, value);
    } else {
      player.record(EventKind::mouse, std::uint32_t(slot - 1), value);
    }
  }
}

void EffectInput::send_keys(Player& player) {
  std::set<Key> down = keys_held_;
  // A key waits its turn, and one that is typed twice comes up in between.
  for (const Shortcut waiting : typed_) down.erase(waiting.key);
  if (!typed_.empty() && !keys_sent_.contains(typed_.front().key)) {
    // Shift and Alt are as they were when it was typed.
    down.erase(Key::shift);
    down.erase(Key::alt);
    down.insert(typed_.front().key);
    if ((typed_.front().modifiers & kShift) != 0) down.insert(Key::shift);
    if ((typed_.front().modifiers & kAlt) != 0) down.insert(Key::alt);
    typed_.pop_front();
  }
  const auto record_each = [&](const std::set<Key>& keys, const std::set<Key>& but, int value) {
    for (const Key key : keys) {
      if (but.contains(key)) continue;
      sent_on_frame_ = player.position().frame;
      player.record(EventKind::key, std::uint32_t(key), value);
    }
  };
  record_each(keys_sent_, down, 0);
  record_each(down, keys_sent_, 1);
  keys_sent_ = std::move(down);
}

}  // namespace demoscope::app
