#pragma once

#include <cstdint>

namespace demoscope {

/// The user's keys, by GLFW's numbers, which presets keep.
/// A key that prints is its capital in the user's layout: `Key{'E'}`, `Key{','}`.
enum class Key : std::int16_t {
  none = 0,
  space = 32,
  escape = 256,
  enter,
  tab,
  backspace,
  insert,
  del,
  right,
  left,
  down,
  up,
  page_up,
  page_down,
  home,
  end,
  f1 = 290,
  f2,
  f3,
  f4,
  f5,
  f6,
  f7,
  f8,
  f9,
  f10,
  f11,
  f12,
  shift = 340,
  alt = 342,
};

}  // namespace demoscope
