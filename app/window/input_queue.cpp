#include "window/input_queue.hpp"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>

#include <cmath>
#include <utility>

#include "platform/paths.hpp"
#include "widgets/borrowed_letters.hpp"

namespace demoscope::app {
namespace {

static_assert(kShift == GLFW_MOD_SHIFT && kCtrl == GLFW_MOD_CONTROL && kAlt == GLFW_MOD_ALT);
static_assert(int(Key::end) == GLFW_KEY_END && int(Key::f12) == GLFW_KEY_F12);

int modifier_of(int key) {
  switch (key) {
    case GLFW_KEY_LEFT_SHIFT:
    case GLFW_KEY_RIGHT_SHIFT: return kShift;
    case GLFW_KEY_LEFT_CONTROL:
    case GLFW_KEY_RIGHT_CONTROL: return kCtrl;
    case GLFW_KEY_LEFT_ALT: return kAlt;
    default: return 0;
  }
}

/// Windows reports AltGr, which types `{` and `@` in many layouts, as Ctrl with Alt.
int modifiers_meant(int reported) {
  constexpr int kAltGr = kCtrl | kAlt;
  return reported & ((reported & kAltGr) == kAltGr ? kShift : kShift | kAltGr);
}

/// A key that is the same in every layout, such as Enter; else none.
Key named_key(int key) {
  if (key == GLFW_KEY_KP_ENTER) return Key::enter;
  const bool named = key == GLFW_KEY_SPACE || (key >= GLFW_KEY_ESCAPE && key <= GLFW_KEY_F12);
  return named ? Key(key) : Key::none;
}

char32_t legend_of(int key, int scancode) {
  const char* name = glfwGetKeyName(key, scancode);
  return name == nullptr ? 0 : to_path(name).u32string()[0];
}

/// GLFW numbers keys by their place on a US keyboard.
PrintingKey printing_key(int key, int scancode) {
  return {key > GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT ? Key(key) : Key::none,
          legend_of(key, scancode), is_latin(legend_of(GLFW_KEY_F, 0))};
}

/// We draw in the framebuffer's pixels, of which some systems put several to a window's unit.
ImVec2 framebuffer_point(GLFWwindow* window, double x, double y) {
  int units = 0;
  int pixels = 0;
  glfwGetWindowSize(window, &units, nullptr);
  glfwGetFramebufferSize(window, &pixels, nullptr);
  const double ratio = units > 0 ? double(pixels) / units : 1;
  return {float(std::floor(x * ratio)), float(std::floor(y * ratio))};
}

}  // namespace

InputQueue& InputQueue::of(GLFWwindow* window) {
  return *static_cast<InputQueue*>(glfwGetWindowUserPointer(window));
}

InputQueue::InputQueue(GLFWwindow* window) : window_(window) {
  glfwSetWindowUserPointer(window, this);
  glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) {
    auto& events = of(from).events_;
    if (!events.empty() && events.back().kind == Kind::move) events.pop_back();
    events.push_back({Kind::move, {float(x), float(y)}});
  });
  glfwSetCursorEnterCallback(window, [](GLFWwindow* from, int entered) {
    if (entered != 0 || glfwGetMouseButton(from, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) return;
    of(from).events_.push_back({Kind::leave});
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int modifiers) {
    of(from).events_.push_back({Kind::button, {}, button, 0, action, modifiers});
  });
  glfwSetScrollCallback(window, [](GLFWwindow* from, double x, double y) {
    of(from).events_.push_back({Kind::wheel, {float(x), float(y)}});
  });
  glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int scancode, int action, int mods) {
    auto& events = of(from).events_;
    // Repeats that outrun the frames would go on long after the key came up.
    if (action == GLFW_REPEAT && !events.empty()) return;
    events.push_back({Kind::key, {}, key, scancode, action, mods});
  });
  glfwSetCharCallback(window, [](GLFWwindow* from, unsigned int character) {
    of(from).events_.push_back({Kind::character, {}, int(character)});
  });
  glfwSetDropCallback(window, [](GLFWwindow* from, int count, const char** paths) {
    for (int index = 0; index < count; ++index) of(from).dropped_.push_back(to_path(paths[index]));
    of(from).events_.emplace_back();
  });
  glfwSetWindowRefreshCallback(window, [](GLFWwindow* from) {
    ++of(from).exposures_;
    of(from).events_.emplace_back();
  });
  glfwSetFramebufferSizeCallback(
      window, [](GLFWwindow* from, int, int) { of(from).events_.emplace_back(); });
}

void InputQueue::feed(Keyboard& keys) {
  keys.begin_frame();
  quiet_frames_ = pending() ? 0 : quiet_frames_ + 1;
  bool moved = false;
  bool acted = false;
  int released = 0;
  for (; !events_.empty(); events_.pop_front()) {
    const Input& input = events_.front();
    // A key's character goes with it. A click waits a frame after a move, so that what it lands on
    // is already hovered.
    const bool follows = input.kind == Kind::character || input.kind == Kind::other;
    if (acted && !follows) break;
    if (moved && (input.kind == Kind::button || input.kind == Kind::wheel)) break;
    // Dear ImGui sees a second press of a key only after a frame with it up.
    if (input.kind == Kind::key && input.code == released) break;
    apply(input, keys);
    if (input.kind == Kind::key && input.action == GLFW_RELEASE && modifier_of(input.code) == 0)
      released = input.code;
    moved = moved || input.kind == Kind::move;
    acted = acted || input.kind == Kind::button ||
            (input.kind == Kind::key && input.action != GLFW_RELEASE);
  }
  feed_held_input(held_);
}

void InputQueue::apply(const Input& input, Keyboard& keys) {
  switch (input.kind) {
    case Kind::other: break;
    case Kind::move:
      held_.mouse = framebuffer_point(window_, input.vector.x, input.vector.y);
      break;
    case Kind::leave: held_.mouse = HeldInput().mouse; break;
    case Kind::button:
      held_.buttons &= ~(1 << input.code);
      held_.buttons |= int(input.action == GLFW_PRESS) << input.code;
      releases_ += int(input.action == GLFW_RELEASE);
      held_.modifiers = modifiers_meant(input.modifiers);
      break;
    case Kind::wheel:
      ImGui_ImplGlfw_ScrollCallback(window_, input.vector.x, input.vector.y);
      ++releases_;
      break;
    case Kind::key: apply_key(input, keys); break;
    case Kind::character: apply_character(char32_t(input.code), keys); break;
  }
}

void InputQueue::apply_key(const Input& input, Keyboard& keys) {
  const bool down = input.action != GLFW_RELEASE;
  // X11 reports the modifiers as they were before the event.
  const int modifier = modifier_of(input.code);
  held_.modifiers = modifiers_meant((input.modifiers & ~modifier) | (down ? modifier : 0));

  if (input.code >= GLFW_KEY_LEFT_SHIFT) return;

  Key& key = meant_[input.scancode];
  if (down) key = press(input, keys);
  keys.set_held(key, down);
  if (is_letter(key)) {
    feed_letter(key, down);
  } else if (named_key(input.code) != Key::none) {
    ImGui_ImplGlfw_KeyCallback(window_, input.code, input.scancode, input.action, input.modifiers);
  }
  last_key_down_ = down ? input.code : 0;
  // AltGr has no number, and is a modifier.
  releases_ += int(!down && input.code != GLFW_KEY_UNKNOWN);
}

Key InputQueue::press(const Input& input, Keyboard& keys) {
  if (const Key key = named_key(input.code); key != Key::none) {
    keys.press({key, held_.modifiers});
    return key;
  }
  typing_key_ = printing_key(input.code, input.scancode);
  typing_shifted_ = (held_.modifiers & kShift) != 0;
  if ((held_.modifiers & (kCtrl | kAlt)) != 0) keys.press({typing_key_.key(), held_.modifiers});
  return typing_key_.key();
}

void InputQueue::apply_character(char32_t character, Keyboard& keys) {
  want_letter(character);
  ImGui::GetIO().AddInputCharacter(character);
  if (character != ' ') keys.press(typing_key_.typing(character, typing_shifted_));
}

std::vector<std::filesystem::path> InputQueue::take_dropped() {
  return std::exchange(dropped_, {});
}

}  // namespace demoscope::app
