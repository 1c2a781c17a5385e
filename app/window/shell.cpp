#include "window/shell.hpp"

#include <fmt/core.h>

#include "widgets/borrowed_letters.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"
#include "window/menus.hpp"

namespace demoscope::app {

Shell::Shell(Platform& platform, Context& context)
    : platform_(platform), context_(context), tiling_(registry_) {
  register_file_commands(registry_);
  register_player_panels(registry_);
  register_inspection_panels(registry_);
  register_machine_panels(registry_);
  register_export_tools(registry_);
  register_help(registry_);
  register_window_commands();
}

void Shell::register_window_commands() {
  const auto list_panels = [this](Context& context) {
    for (const Panel* panel : tiling_.panels(context)) {
      const Panel::Info& info = panel->info();
      if (info.dock != Dock::transport && ImGui::MenuItem(info.title))
        context.show_panel(info.title);
    }
  };
  registry_.add_command(
      {.menu = Menu::view, .name = "Panels", .starts_group = true, .submenu = list_panels});
  registry_.add_command(
      {Menu::view, "Reset the layout", {}, [this](Context& context) { tiling_.reset(context); }});
  registry_.add_command({.menu = Menu::file,
                         .name = "Quit",
                         .shortcut = {Key{'Q'}, kCtrl},
                         .run = [this](Context& /*context*/) { platform_.close(); },
                         .starts_group = true,
                         .while_typing = true});
}

void Shell::draw() {
  platform_.begin_frame(context_.keys);
  for (const auto& path : platform_.input().take_dropped()) open_dropped(registry_, context_, path);
  // Whatever is pressed, such as a slider or a number, is then that of the text as typed.
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Right))
    context_.document().finish_compiling();
  context_.marks = {};
  context_.longest_wait.reset();
  context_.errands.update(context_);
  updated_for_ = nullptr;
  draw_main_window();

  for (const auto& tool : registry_.tools) {
    const NameScope scope("Dialog");
    tool(context_);
  }
  context_.files.draw();
  context_.question.draw();
  const Tiling::Box centre = tiling_.box(Dock::centre);
  const float middle = (centre.min.x + centre.max.x) / 2;
  if (const auto due = context_.notices.draw(middle, centre.max.y - px(34)))
    context_.redraw_in(*due);

  if (escape_pressed() && close_top_menu()) context_.keys.take({Key::escape});
  run_shortcuts(registry_, context_);
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && !context_.keys.claimed()) {
    context_.document().end_gesture();
  }
  const Document& document = context_.document();
  platform_.set_title(
      fmt::format("{}{} - demoscope", document.effect().name, document.modified() ? "*" : ""));
  if (letters_are_due()) context_.redraw_in(0);
  platform_.end_frame();
}

void Shell::draw_main_window() {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({});
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(8, 5));
  ImGui::Begin("main", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_MenuBar);
  ImGui::PopStyleVar(3);
  // Without a background of its own, the window has none for its menu bar either.
  const float bar = ImGui::GetCursorScreenPos().y;
  ImGui::GetBackgroundDrawList()->AddRectFilled({}, {size.x, bar}, theme::kGutter);
  draw_menus(registry_, context_);
  tiling_.draw(context_, [this] { keep_in_step(); });
  ImGui::End();
}

void Shell::keep_in_step() {
  if (context_.document().revision() != document_revision_) {
    context_.session.update(0);
    document_revision_ = context_.document().revision();
  }
  if (context_.keep_up()) {
    for (const auto& panel : registry_.panels) panel->forget_effect(context_);
  }
  if (updated_for_ == &context_.language()) return;
  updated_for_ = &context_.language();
  for (Panel* panel : tiling_.panels(context_)) panel->update(context_);
}

}  // namespace demoscope::app
