#pragma once

#include "panels/inspect/rows.hpp"
#include "widgets/breakpoint_menu.hpp"

namespace demoscope::app {

/// Whether the mouse is on the last list line's cell that far from its right end.
inline bool on_cell_from_right(int index) {
  const float from_right = ImGui::GetItemRectMax().x - ImGui::GetMousePos().x;
  return ImGui::IsItemHovered() && int(from_right / px(24)) == index;
}

/// A dot in that cell, which a click sets and clears.
inline void breakpoint_cell(Player& player, ListLine& line, int index, const Breakpoint& breakpoint,
                            const char* help) {
  const bool set = has_breakpoint(player, breakpoint);
  const bool hovered = on_cell_from_right(index);
  line.right(set ? icon::kDot : icon::kRing, set || hovered ? theme::kError : theme::kFaintText,
             px(16));
  if (hovered) tooltip(help);
  if (hovered && line.clicked()) toggle_breakpoint(player, breakpoint);
}

}  // namespace demoscope::app
