#include "widgets/controls.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "widgets/borrowed_letters.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

/// ImGui reads a null pointer as an error, and an empty view may hold one.
const char* text_begin(std::string_view text) { return text.empty() ? "" : text.data(); }
const char* text_end(std::string_view text) { return text_begin(text) + text.size(); }

/// Whether the mouse has stayed long enough on the last item.
bool mouse_has_rested() {
  static ImVec2 item;
  static double since = 0;
  static int last_frame = 0;
  const ImVec2 corner = ImGui::GetItemRectMin();
  if (corner.x != item.x || corner.y != item.y || ImGui::GetFrameCount() > last_frame + 1) {
    since = ImGui::GetTime();
  }
  // Someone who has clicked it needs no telling.
  if (ImGui::IsAnyMouseDown()) since = std::numeric_limits<double>::infinity();
  item = corner;
  last_frame = ImGui::GetFrameCount();
  return ImGui::GetTime() - since >= kTooltipDelay;
}

/// A label without the icon in front of it or the id behind it.
std::string_view plain_name(std::string_view text) {
  constexpr std::size_t kIconBytes = 3;
  if (text.starts_with('\xef') && text.size() > kIconBytes + 1) {
    text.remove_prefix(std::min(text.find_first_not_of(' ', kIconBytes), text.size()));
  }
  return text.starts_with("##") ? text.substr(2) : text.substr(0, text.find("##"));
}

void draw_centred(std::string_view text, ImU32 colour) {
  const ImVec2 at = (ImGui::GetItemRectMin() + ImGui::GetItemRectMax() - text_size(text)) * 0.5F;
  draw_text({std::round(at.x), std::round(at.y)}, ImGui::GetColorU32(colour), text);
}

}  // namespace

void label(std::string_view text, ImU32 colour) {
  note_text(text);
  want_letters(text);
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(text_begin(text), text_end(text));
  ImGui::PopStyleColor();
}

void wrapped_label(std::string_view text, ImU32 colour) {
  ImGui::PushTextWrapPos(0);
  label(text, colour);
  ImGui::PopTextWrapPos();
}

void fitted_label(std::string_view text, float width, ImU32 colour) {
  ImGui::AlignTextToFramePadding();
  label(fit_text(text, width), colour);
}

void heading(std::string_view text) {
  if (ImGui::GetCursorPosY() > ImGui::GetStyle().WindowPadding.y) ImGui::Spacing();
  const FontScope font(Font::bold);
  label(text, theme::kDimText);
}

void placeholder(std::string_view text) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float width = std::clamp(room.x - px(16), px(40), px(300));
  const ImVec2 size = ImGui::CalcTextSize(text_begin(text), text_end(text), false, width);
  const ImVec2 margin = (room - size) * 0.5F;
  ImGui::SetCursorPos(ImGui::GetCursorPos() +
                      vec(std::max(int(margin.x), 0), std::max(int(margin.y), 0)));
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
  label(text, theme::kDimText);
  ImGui::PopTextWrapPos();
}

void form_row(std::string_view name, float name_width) {
  const float start = ImGui::GetCursorPosX();
  fitted_label(name, name_width - px(6), theme::kDimText);
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + name_width);
  ImGui::SetNextItemWidth(-FLT_MIN);
}

ImVec2 text_size(std::string_view text) {
  return ImGui::CalcTextSize(text_begin(text), text_end(text));
}

void draw_text(ImVec2 at, ImU32 colour, std::string_view text) {
  note_text(text);
  want_letters(text);
  ImGui::GetWindowDrawList()->AddText(at, colour, text_begin(text), text_end(text));
}

std::string fit_text(std::string_view text, float width) {
  const std::string_view line = text.substr(0, text.find('\n'));
  if (line.size() == text.size() && text_size(line).x <= width) return std::string(line);
  constexpr std::string_view kEllipsis = "…";
  const char* cut = nullptr;
  ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), width - text_size(kEllipsis).x, 0,
                                  text_begin(line), text_end(line), &cut);
  return std::string(text_begin(line), cut).append(kEllipsis);
}

void tooltip(std::string_view text, Shortcut shortcut) {
  if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
  if (!mouse_has_rested()) return;
  const FontScope font(Font::text);
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(9, 6));
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(340));
  label(text);
  ImGui::PopTextWrapPos();
  if (shortcut.key != Key::none) {
    ImGui::SameLine(0, px(12));
    label(shortcut.text(), theme::kAccent);
  }
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

bool icon_button(const char* icon, const char* name, Shortcut shortcut, bool on) {
  const float side = ImGui::GetFrameHeight();
  ImGui::PushID(name);
  ImGui::PushStyleColor(ImGuiCol_Button, on ? theme::kSelection : 0);
  const bool pressed = ImGui::Button("##icon", {side, side});
  ImGui::PopStyleColor();
  ImGui::PopID();
  draw_centred(icon, on ? theme::kAccent : ImGui::IsItemHovered() ? theme::kText : theme::kIcon);
  name_item(name);
  tooltip(name, shortcut);
  return pressed;
}

float icon_buttons_width(int count) {
  return float(count) * ImGui::GetFrameHeight() +
         float(count - 1) * ImGui::GetStyle().ItemSpacing.x;
}

bool button(const char* text, std::string_view help, Shortcut shortcut) {
  const bool pressed = ImGui::Button(text);
  name_item(plain_name(text));
  tooltip(help, shortcut);
  return pressed;
}

bool primary_button(const char* text) {
  ImGui::PushStyleColor(ImGuiCol_Button, faded(theme::kAccent, 0.88F));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, theme::kAccent);
  ImGui::PushStyleColor(ImGuiCol_Text, theme::kWell);
  const bool pressed = button(text);
  ImGui::PopStyleColor(3);
  return pressed;
}

bool list_row(std::string_view text, bool selected, std::string_view note, float width) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float wanted = text_size(text).x + (note.empty() ? 0 : text_size(note).x + px(16));
  // A window that fits its contents learns the width from the cursor, as the row has no label.
  ImGui::Dummy({std::min(wanted, px(420)), 0});
  ImGui::SetCursorScreenPos(at);
  ImGui::PushID(text_begin(text), text_end(text));
  const float room = ImGui::GetContentRegionAvail().x;
  const bool pressed = ImGui::Selectable("##row", selected, 0, {std::max(width, 0.0F), 0});
  if (width <= 0) width = room;
  ImGui::PopID();
  name_item(text);
  const std::string aside = fit_text(note, std::max(width / 2, width - wanted + text_size(note).x));
  const float aside_width = note.empty() ? 0 : text_size(aside).x + px(8);
  draw_text(at, ImGui::GetColorU32(ImGuiCol_Text), fit_text(text, width - aside_width));
  if (!note.empty()) draw_text({at.x + width - text_size(aside).x, at.y}, theme::kDimText, aside);
  return pressed;
}

bool combo(const char* id, int& index, std::span<const std::string> choices) {
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 max = min + ImVec2(ImGui::CalcItemWidth(), ImGui::GetFrameHeight());
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const int before = index;
  name_area(plain_name(id), min, max);
  if (ImGui::BeginCombo(id, "", ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge)) {
    for (int row = 0; row < std::ssize(choices); ++row) {
      ImGui::PushID(row);
      if (list_row(choices[row], row == before)) index = row;
      ImGui::PopID();
    }
    ImGui::EndCombo();
  }
  const float caret = max.x - padding.x - text_size(icon::kCaretDown).x;
  draw_text({caret, min.y + padding.y}, ImGui::GetColorU32(theme::kDimText), icon::kCaretDown);
  if (index >= 0 && index < std::ssize(choices)) {
    draw_text(min + padding, ImGui::GetColorU32(ImGuiCol_Text),
              fit_text(choices[index], caret - min.x - padding.x));
  }
  return index != before;
}

bool segmented(const char* id, int& index, std::span<const char* const> choices) {
  const int before = index;
  const float gap = px(2);
  const float width = std::floor((ImGui::CalcItemWidth() + gap) / float(choices.size())) - gap;
  ImGui::PushID(id);
  ImGui::BeginGroup();
  for (int choice = 0; choice < std::ssize(choices); ++choice) {
    if (choice > 0) ImGui::SameLine(0, gap);
    ImGui::PushID(choice);
    ImGui::PushStyleColor(ImGuiCol_Button, choice == before ? theme::kSelection : theme::kControl);
    if (ImGui::Button("##choice", {std::max(width, 1.0F), 0})) index = choice;
    ImGui::PopStyleColor();
    ImGui::PopID();
    draw_centred(fit_text(choices[choice], width),
                 choice == before ? theme::kText : theme::kDimText);
    name_item(choices[choice]);
  }
  ImGui::EndGroup();
  ImGui::PopID();
  return index != before;
}

void same_line_if_fits(float width) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

void align_right(float width) {
  const float spare = ImGui::GetContentRegionAvail().x - width;
  if (spare > 0) ImGui::SetCursorPosX(ImGui::GetCursorPosX() + spare);
}

bool dialog_buttons(const char* action, bool& open) {
  const ImGuiStyle& style = ImGui::GetStyle();
  align_right(text_size("Cancel").x + text_size(action).x + 4 * style.FramePadding.x +
              style.ItemSpacing.x);
  if (button("Cancel")) open = false;
  ImGui::SameLine();
  return primary_button(action);
}

bool begin_dialog(const char* title, bool& open, ImVec2 size) {
  if (open && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
  if (!ImGui::IsPopupOpen(title)) return false;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const ImVec2 largest = display - px(24, 24);
  ImGui::SetNextWindowPos(display * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({}, largest);
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(16, 12));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(8, 7));
  ImGui::PushStyleColor(ImGuiCol_PopupBg, theme::kPanel);
  const bool shown =
      ImGui::BeginPopupModal(title, &open, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
  const bool on_top = shown && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
  if (on_top && escape_pressed()) open = false;
  return shown;
}

}  // namespace demoscope::app
