#include "window/work_menu.hpp"

#include <fmt/core.h>

#include <chrono>

#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

constexpr const char* kDropWork = "Drop my changes";

void drop_work(Context& context) {
  context.session.drop_work();
  context.notices.tell("Your changes are dropped. Undo brings them back.");
}

std::string age_of(const WorkVersion& version) {
  using namespace std::chrono;
  const auto age = system_clock::now().time_since_epoch() - microseconds(version.microseconds);
  if (age < 2min) return "just now";
  if (age < 2h) return fmt::format("{} minutes ago", duration_cast<minutes>(age).count());
  if (age < 48h) return fmt::format("{} hours ago", duration_cast<hours>(age).count());
  return fmt::format("{} days ago", duration_cast<hours>(age).count() / 24);
}

void draw_version(Context& context, const WorkStore& store, const WorkVersion& version) {
  const bool open = version.file == context.session.work().file;
  const std::string note =
      fmt::format("{}, {}", version.has_edits ? "edits" : "tweaks", age_of(version));
  if (list_row(version.effect_name, open, note, px(320))) {
    context.attempt([&] {
      context.session.open_work(version.file);
      context.play_opened();
    });
  }
  if (open) return;
  ImGui::SameLine();
  const NameScope scope("Menu/" + version.effect_name);
  if (!icon_button(icon::kTrash, "Forget")) return;
  context.question.ask(
      {"Forget this work?",
       fmt::format("Your work on {} ({}) will be gone for good.", version.effect_name, note),
       "Forget", [store, version] { store.remove(version.file); }});
}

void draw_versions(Context& context) {
  const std::optional<WorkStore>& store = context.session.work_store();
  if (!store) return;
  const std::vector<WorkVersion> versions = store->list();
  if (versions.empty()) label("Changes that are in no file are kept here", theme::kDimText);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(1, 0));
  ImGuiListClipper clipper;
  clipper.Begin(int(versions.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      ImGui::PushID(row);
      draw_version(context, *store, versions[row]);
      ImGui::PopID();
    }
  }
  ImGui::PopStyleVar();
}

}  // namespace

void register_work_commands(Registry& registry) {
  registry.add_command({.menu = Menu::file, .name = "Unsaved work", .submenu = draw_versions});
  registry.add_command({Menu::file, kDropWork, {}, drop_work, [](Context& context) {
                          return has_work(context.session.effect());
                        }});
}

float drop_button_width(Context& context) {
  const Work& work = context.session.work();
  return work.brought_back ? text_size(kDropWork).x + px(28) : 0;
}

void draw_drop_button(Context& context) {
  if (drop_button_width(context) == 0) return;
  ImGui::PushStyleColor(ImGuiCol_Text, theme::kChanged);
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  if (button(kDropWork,
             "Your earlier work came back with this effect. Goes back to it as written.")) {
    context.attempt([&] { drop_work(context); });
  }
  ImGui::PopStyleColor(2);
}

}  // namespace demoscope::app
