#include "c64/hardware/controls.hpp"

namespace demoscope::c64 {

std::array<std::uint8_t, 2> with_controls(std::array<std::uint8_t, 2> pins, KeyMatrix keys,
                                          std::array<std::uint8_t, 2> buttons) {
  constexpr int kSpaceBar = 60;
  if (((buttons[0] | buttons[1]) & 0x20) != 0) keys |= KeyMatrix{1} << kSpaceBar;
  // A key joins its two lines, so that either pulls the other low.
  const auto [a, b] = pins;
  for (int line = 0; keys != 0; ++line, keys >>= 8) {
    const auto down = std::uint8_t(keys);
    if ((a >> line & 1) == 0) pins[1] &= std::uint8_t(~down);
    if ((down & ~b) != 0) pins[0] &= std::uint8_t(~(1 << line));
  }
  // A joystick does not pull through the keys, since one key of the user's may stand for both.
  for (std::size_t port = 0; port < pins.size(); ++port) {
    const unsigned held = buttons[port];
    pins[port] &= std::uint8_t(~((held >> 2 & 0x03) | (held << 2 & 0x0c) | (held & 0x10)));
  }
  return pins;
}

}  // namespace demoscope::c64
