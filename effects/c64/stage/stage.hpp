// Runs one subroutine of a program over a scene or a test screen.
//
// The program's own start-up is not run. In its place the scene is loaded, and a driver written in
// 6502 code waits for the lower border, moves the sprites and calls the routine. So what is shown
// is what a real C64 would do, and exports like any other program.
#pragma once

#include <optional>
#include <vector>

#include "c64/machine/launch.hpp"
#include "c64/machine/settings.hpp"

namespace demoscope::c64 {

/// The chars that a routine moves.
struct MovedChars {
  std::uint16_t charset = 0x2000;
  std::vector<int> codes;
};

/// From the settings, or else from a trial run of `launch.routine`. Throws `Error`.
MovedChars moved_chars(const Launch& launch, const Settings& settings);

/// What the register of that setting holds at each call, or nothing if it keeps its value.
std::optional<int> entry_value(const Launch& launch, const Settings& settings, const char* name);

/// Whether its scene is a bitmap, which shows none of the chars that the routine moves.
bool stages_bitmap(const Launch& launch);

/// Adds the scene and the driver to a launch that has its `ram` and `routine`. Throws `Error`.
void stage(Launch& launch, const Settings& settings);

}  // namespace demoscope::c64
