// The shell's side of what differs between versions of Dear ImGui. Panels use `gui.hpp`.
#pragma once

#include "widgets/gui.hpp"
#include "widgets/keys.hpp"

namespace demoscope::app {

/// The mouse and modifier keys, as they stand for one frame.
struct HeldInput {
  ImVec2 mouse{-FLT_MAX, -FLT_MAX};
  int buttons = 0;    ///< A bit for each.
  int modifiers = 0;  ///< As in `Shortcut`.
};

void configure_gui();
/// Between the back ends' `NewFrame` and ImGui's. It overrules what the back end polled.
void feed_held_input(const HeldInput& input);
/// For a text field's Ctrl+A and the like. The back ends do not follow every layout.
void feed_letter(Key letter, bool down);
/// Outside a frame. Replaces the fonts with ones for that scale.
void load_fonts(float scale);
bool fonts_have(ImWchar letter);

/// Closes the innermost menu or drop-down, if one is open over any dialog.
bool close_top_menu();

}  // namespace demoscope::app
