#include "window/tiling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/names.hpp"
#include "library/catalogue.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

constexpr std::array kLeftDocks{Dock::left_top, Dock::left_middle, Dock::left_bottom};
constexpr std::array kRightDocks{Dock::right_top, Dock::right_bottom};

/// A splitter's place is kept in ten-thousandths of the window, so that it follows a resize.
constexpr float kSplitUnits = 10000;

float tab_height() { return px(30); }
float splitter_width() { return px(4); }

std::span<const Dock> column_of(Dock dock) {
  if (dock <= Dock::left_bottom) return kLeftDocks;
  return dock <= Dock::right_bottom ? kRightDocks : std::span<const Dock>();
}

std::string front_setting(Context& context, Dock dock) {
  return fmt::format("layout.front.{}.{}", context.traits().name, int(dock));
}

struct Splitter {
  std::string name;
  bool upright = false;
  float usual = 0;  ///< Where it is until the user moves it.
  float low = 0;
  float high = 0;
};

/// Returns where its leading edge is. `across` gives its length.
float drag_splitter(Context& context, const Splitter& splitter, Tiling::Box across) {
  const std::string setting = "layout.split." + splitter.name;
  const auto along = [&](ImVec2 point) { return splitter.upright ? point.x : point.y; };
  const float unit = along(ImGui::GetIO().DisplaySize) / kSplitUnits;
  const int kept = context.number(setting, 0);
  const float at = std::round(std::clamp(kept > 0 ? float(kept) * unit : splitter.usual,
                                         splitter.low, std::max(splitter.low, splitter.high)));

  const ImVec2 min = splitter.upright ? ImVec2(at, across.min.y) : ImVec2(across.min.x, at);
  const ImVec2 max = splitter.upright ? ImVec2(at + splitter_width(), across.max.y)
                                      : ImVec2(across.max.x, at + splitter_width());
  ImGui::SetCursorScreenPos(min);
  invisible_button(setting.c_str(), max - min);
  name_item(splitter.name);
  const bool hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (hot) {
    ImGui::SetMouseCursor(splitter.upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  }
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 1)) {
    const float wanted = along(ImGui::GetMousePos()) - splitter_width() / 2;
    context.set_number(setting, int(std::max(wanted / unit, 1.0F)));
  }
  ImGui::GetWindowDrawList()->AddRectFilled(min, max, hot ? theme::kAccent : theme::kGutter);
  return at;
}

bool tab_button(const char* title, ImVec2 min, ImVec2 size, bool in_front) {
  ImGui::SetCursorScreenPos(min);
  invisible_button(title, size);
  name_item(title);
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (in_front) {
    list->AddRectFilled(min, min + size, theme::kPanel);
    list->AddRectFilled(min, min + ImVec2(size.x, px(2)), theme::kAccent);
  }
  const ImVec2 margin = (size - text_size(title)) * 0.5F;
  draw_text(min + vec(int(margin.x), int(margin.y)),
            in_front || ImGui::IsItemHovered() ? theme::kText : theme::kDimText, title);
  return ImGui::IsItemClicked();
}

}  // namespace

std::vector<Panel*> Tiling::panels(Context& context) const {
  std::vector<Panel*> suited;
  for (const auto& panel : registry_.panels) {
    const Language* only_for = panel->info().language;
    if (only_for == nullptr || only_for == &context.language()) suited.push_back(panel.get());
  }
  std::stable_sort(suited.begin(), suited.end(), [](const Panel* left, const Panel* right) {
    return std::pair(left->info().dock, left->info().order) <
           std::pair(right->info().dock, right->info().order);
  });
  return suited;
}

void Tiling::reset(Context& context) {
  std::erase_if(context.settings,
                [](const auto& entry) { return entry.first.starts_with("layout."); });
  enlarged_ = {};
}

void Tiling::draw(Context& context, const std::function<void()>& before_dock) {
  bring_forward(context);
  arrange(context, {ImGui::GetCursorScreenPos(), ImGui::GetIO().DisplaySize});
  for (std::size_t dock = 0; dock < kDocks; ++dock) {
    before_dock();
    draw_dock(context, Dock(dock));
  }
}

void Tiling::bring_forward(Context& context) {
  for (const std::string& title : context.take_panels_to_show()) {
    for (const Panel* panel : panels(context)) {
      if (title != panel->info().title) continue;
      const Dock dock = panel->info().dock;
      context.settings[front_setting(context, dock)] = title;
      for (const Dock other : column_of(dock)) enlarged_[std::size_t(other)] &= other == dock;
      enlarged_[std::size_t(Dock::centre)] &= dock == Dock::centre;
    }
  }
}

void Tiling::arrange(Context& context, Box whole) {
  if (enlarged_[std::size_t(Dock::centre)]) {
    boxes_ = {};
    place_centre(whole);
    return;
  }
  const NameScope scope("Splitter");
  const float width = whole.max.x;
  const float usual_left = std::clamp(width * 0.225F, px(200), px(368));
  const float left =
      drag_splitter(context, {"left", true, usual_left, px(160), width * 0.4F}, whole);
  const float right = drag_splitter(
      context, {"right", true, width * 0.665F, left + px(260), width - px(200)}, whole);
  stack(context, {whole.min, {left, whole.max.y}}, kLeftDocks);
  stack(context, {{right + splitter_width(), whole.min.y}, whole.max}, kRightDocks);

  place_centre({{left + splitter_width(), whole.min.y}, {right, whole.max.y}});
}

void Tiling::place_centre(Box column) {
  const float transport = column.max.y - px(100);
  const Box rule{{column.min.x, transport}, {column.max.x, transport + px(1)}};
  boxes_[std::size_t(Dock::centre)] = {column.min, {column.max.x, rule.min.y}};
  boxes_[std::size_t(Dock::transport)] = {{column.min.x, rule.max.y}, column.max};
  ImGui::GetWindowDrawList()->AddRectFilled(rule.min, rule.max, theme::kBorder);
}

void Tiling::stack(Context& context, Box column, std::span<const Dock> docks) {
  // Where each dock but the last of its column usually ends, as a share of the height.
  const float height = column.max.y - column.min.y;
  // A pixel's story takes the room that the source's footer gives up for it.
  const float for_story = context.pointing.selected_pixel ? px(64) / height : 0;
  const std::array usual_end{std::min(px(188) / height, 0.25F), 0.73F, 1.0F, 0.52F - for_story};
  const auto is_enlarged = [&](Dock dock) { return enlarged_[std::size_t(dock)]; };
  const bool any_enlarged = std::any_of(docks.begin(), docks.end(), is_enlarged);
  float top = column.min.y;
  for (std::size_t index = 0; index < docks.size(); ++index) {
    const Dock dock = docks[index];
    const auto below = float(docks.size() - 1 - index);
    const float lowest = column.max.y - below * (tab_height() + splitter_width());
    float bottom = lowest;
    if (any_enlarged) {
      if (!is_enlarged(dock)) bottom = top + tab_height();
    } else if (below > 0) {
      const float usual = column.min.y + height * usual_end[std::size_t(dock)];
      bottom = drag_splitter(
          context, {std::to_string(int(dock)), false, usual, top + tab_height(), lowest}, column);
    }
    boxes_[std::size_t(dock)] = {{column.min.x, top}, {column.max.x, bottom}};
    top = bottom + splitter_width();
  }
}

Panel* Tiling::draw_tabs(Context& context, Dock dock, Box& area) {
  std::vector<Panel*> tabs = panels(context);
  std::erase_if(tabs, [&](const Panel* panel) { return panel->info().dock != dock; });
  if (tabs.empty()) return nullptr;
  if (dock == Dock::transport) return tabs.front();

  const std::string setting = front_setting(context, dock);
  const auto kept = context.settings.find(setting);
  Panel* front = tabs.front();
  float text_width = 0;
  for (Panel* panel : tabs) {
    if (kept != context.settings.end() && kept->second == panel->info().title) front = panel;
    text_width += text_size(panel->info().title).x;
  }
  // Tabs give up their padding before they crowd out the panel's tools, or take another row.
  const float tools = dock == Dock::right_bottom ? 0 : icon_buttons_width(3);
  const float spare = (area.max.x - area.min.x - text_width - tools) / float(tabs.size());
  const float padding = std::floor(std::clamp(spare, px(12), px(22)));

  ImVec2 at{area.max.x, area.min.y - tab_height()};
  for (Panel* panel : tabs) {
    const NameScope scope("Tab");
    const char* title = panel->info().title;
    const ImVec2 size{text_size(title).x + padding, tab_height()};
    if (at.x + size.x > area.max.x) {
      at = {area.min.x, at.y + tab_height()};
      ImGui::GetWindowDrawList()->AddRectFilled(at, {area.max.x, at.y + size.y}, theme::kWell);
    }
    if (tab_button(title, at, size, panel == front)) {
      context.show_panel(title);
      if (ImGui::IsMouseDoubleClicked(0)) enlarged_[std::size_t(dock)] ^= true;
    }
    tooltip("Double-click to enlarge, and again to go back");
    at.x += size.x;
  }
  area.min.y = at.y + tab_height();

  if (area.max.x - at.x > px(30)) {
    const NameScope scope(front->info().title);
    ImGui::SetCursorScreenPos(at + px(0, 3));
    ImGui::PushID(front);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(2, 4));
    if (begin_child("tools", {area.max.x - at.x - px(4), ImGui::GetFrameHeight()}, false,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) {
      ImGui::Dummy({});
      ImGui::SameLine();
      front->draw_tools(context);
      ImGui::Dummy({});
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
    ImGui::PopID();
  }
  return front;
}

void Tiling::draw_dock(Context& context, Dock dock) {
  Box area = box(dock);
  if (area.max.x <= area.min.x) return;
  Panel* panel = draw_tabs(context, dock, area);
  const ImVec2 size = area.max - area.min;
  if (panel == nullptr || size.x < px(40) || size.y < px(24)) return;
  const Panel::Info& info = panel->info();
  const NameScope scope(info.title);
  ImGui::SetCursorScreenPos(area.min);
  if (begin_child(fmt::format("{} panel", info.title).c_str(), size, info.padded)) {
    if (panel->needs_program() &&
        context.player().program() == stand_in_program(context.language())) {
      placeholder("Nothing runs until the source compiles.");
    } else {
      panel->draw(context);
    }
  }
  ImGui::EndChild();
}

}  // namespace demoscope::app
