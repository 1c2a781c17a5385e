// The keyboard and the joysticks, which share the first CIA's two ports.
#pragma once

#include <array>
#include <cstdint>

namespace demoscope::c64 {

/// A bit for each key that is down: eight times its line in port A, plus its line in port B.
using KeyMatrix = std::uint64_t;
inline constexpr int kKeys = 64;

/// The two ports' pins, when the CIA alone would make them `pins`. `buttons` are each player's, as
/// in `EventKind::buttons`. The first has joystick 2, as in most games, and X is the space bar.
std::array<std::uint8_t, 2> with_controls(std::array<std::uint8_t, 2> pins, KeyMatrix keys,
                                          std::array<std::uint8_t, 2> buttons);

}  // namespace demoscope::c64
