#include "panels/player/picture_decorations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/values.hpp"
#include "widgets/borrowed_letters.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

/// Bordered in black, so that it shows on any colour.
void draw_frame_around(ImVec2 min, ImVec2 max, ImU32 colour) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRect(min - px(2, 2), max + px(2, 2), IM_COL32_BLACK, 0, 0, px(1));
  list->AddRect(min - px(1, 1), max + px(1, 1), colour, 0, 0, px(1));
}

void colour_chip(ImU32 colour) {
  const float side = ImGui::GetTextLineHeight();
  ImGui::Dummy({side - px(4), side});
  const ImVec2 min = ImGui::GetItemRectMin() + px(0, 2);
  const ImVec2 max = ImGui::GetItemRectMax() - px(0, 2);
  ImGui::GetWindowDrawList()->AddRectFilled(min, max, colour);
  ImGui::GetWindowDrawList()->AddRect(min, max, faded(theme::kText, 0.3F));
  ImGui::SameLine(0, px(4));
}

}  // namespace

void draw_badge(std::string_view text, ImU32 colour, ImVec2 at, ImVec2 pivot) {
  const FontScope font(Font::small);
  const ImVec2 padding = px(6, 3);
  const ImVec2 size = text_size(text) + padding * 2;
  const ImVec2 min{std::round(at.x - size.x * pivot.x), std::round(at.y - size.y * pivot.y)};
  ImGui::GetWindowDrawList()->AddRectFilled(min, min + size, faded(theme::kGutter, 0.88F), px(4));
  draw_text(min + padding, colour, text);
}

void draw_marker(const Viewport& viewport, const Marker& marker) {
  const Rect area = marker.area;
  const ImVec2 min = viewport.on_screen({area.x, area.y});
  const ImVec2 max = viewport.on_screen({area.x + area.width, area.y + area.height});
  draw_frame_around(min, max, marker.colour);
  if (marker.text.empty()) return;
  // The text goes towards the middle of the picture, where there is room.
  const ImVec2 middle = (viewport.box_min() + viewport.box_max()) * 0.5F;
  const bool above = min.y > middle.y;
  const bool leftwards = min.x > middle.x;
  draw_badge(marker.text, marker.colour,
             {leftwards ? max.x : min.x, above ? min.y - px(4) : max.y + px(4)},
             {leftwards ? 1.0F : 0.0F, above ? 1.0F : 0.0F});
}

void draw_loupe(const Viewport& viewport, const PictureTexture& texture, Point pixel) {
  constexpr int kReach = 4;
  if (viewport.zoom() >= px(8)) return;
  // It covers neither the picture nor another pane: it goes above or beside the one, or failing
  // that shows three rows among the pane's own tabs.
  float zoom = px(10);
  Point reach{kReach, kReach};
  const float side = float(2 * kReach + 1) * zoom;
  const ImVec2 room = viewport.min() - viewport.box_min() - px(10, 10);
  ImVec2 min{std::max(viewport.min().x, viewport.box_min().x) + px(3),
             viewport.min().y - side - px(7)};
  if (room.y < side && room.x >= side) {
    min = {viewport.min().x - side - px(7),
           std::min(viewport.max().y, viewport.box_max().y) - side - px(3)};
  } else if (room.y < side) {
    zoom = px(8);
    reach.y = 1;
    min = {std::round((viewport.box_min().x + viewport.box_max().x - zoom * (2 * kReach + 1)) / 2),
           viewport.box_min().y - 3 * zoom - px(3)};
  }

  ImGui::SetNextWindowPos(min - px(3, 3));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(3, 3));
  ImGui::BeginTooltip();
  texture.show(zoom,
               {Rect{pixel.x - reach.x, pixel.y - reach.y, 2 * reach.x + 1, 2 * reach.y + 1}});
  name_item("Loupe");
  const ImVec2 centre = min + vec(reach.x, reach.y) * zoom;
  draw_frame_around(centre, centre + ImVec2(zoom, zoom), IM_COL32_WHITE);
  ImGui::EndTooltip();
  ImGui::PopStyleVar();
}

void draw_legend(Overlay overlay) {
  for (const Tint& tint : tints_of(overlay)) {
    colour_chip(tint.opacity > 0 ? to_colour(tint.colour) : theme::kText);
    label(tint.meaning, theme::kDimText);
    ImGui::SameLine(0, px(9));
  }
}

void draw_pixel_readout(const Colours& colours, const Picture& picture, Point pixel) {
  const int entry = picture.at(pixel);
  colour_chip(to_colour(picture.palette[entry]));
  label(fmt::format("Pixel {}, {} is colour {}", pixel.x, pixel.y, colours.number_of(entry)),
        theme::kDimText);
  ImGui::SameLine();
}

void draw_problem(Context& context, const Viewport& viewport, const Diagnostic& problem) {
  constexpr std::size_t kLongest = 400;
  const std::string text = problem.text().substr(0, kLongest);
  const ImVec2 padding = px(10, 7);
  const float indent = px(22);
  const float width = viewport.box_max().x - viewport.box_min().x;
  const float wrap = std::max(width - 2 * padding.x - indent, px(40));
  const float height = ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap).y + 2 * padding.y;
  const ImVec2 min{viewport.box_min().x, viewport.box_max().y - height};
  ImGui::SetCursorScreenPos(min);
  if (invisible_button("problem", {width, height}) && problem.span) context.reveal(*problem.span);
  name_item("Problem");
  if (problem.span) tooltip("Show it in the source");

  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(min, viewport.box_max(), faded(hex_colour(0x3d1c21), 0.96F));
  draw_text(min + padding, theme::kError, icon::kWarning);
  note_text(text);
  want_letters(text);
  list->AddText(nullptr, 0, min + padding + ImVec2(indent, 0), theme::kText, text.c_str(), nullptr,
                wrap);
}

}  // namespace demoscope::app
