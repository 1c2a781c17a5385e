// Asks where a program with no SYS line starts.
#include <fmt/core.h>

#include <utility>

#include "c64/language.hpp"
#include "c64/machine/settings.hpp"
#include "panels/c64/panels.hpp"
#include "panels/player/setting_field.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

/// Once for each program that is opened, but not while one is being typed.
class StartQuestion {
 public:
  void operator()(Context& context) {
    const bool waiting =
        &context.language() == &c64::language() && c64_of(context).launch().asks_for_start;
    const bool other =
        std::exchange(program_, context.player().program()) != context.player().program();
    const bool opens = waiting && !open_ && other && !context.keys.claimed();
    open_ = opens || (waiting && open_);
    if (opens) answer_ = fmt::format("${:04x}", c64_of(context).launch().start);
    if (!begin_dialog("Where does it start?", open_, px(400, 0))) return;
    draw(context);
    ImGui::EndPopup();
  }

 private:
  void draw(Context& context) {
    wrapped_label(
        "This program has no SYS line. Give the address or label at which to start it; you can "
        "change that later, among the parameters.");
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    const bool entered =
        ImGui::InputText("##start", &answer_,
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    name_item("Start");
    if (!dialog_buttons("Run", open_) && !entered) return;
    change_setting(context, c64::setting::kStart, answer_);
    context.player().restart();
    context.player().play();
    open_ = false;
  }

  ProgramPtr program_;
  std::string answer_;
  bool open_ = false;
};

}  // namespace

void register_start_question(Registry& registry) { registry.tools.emplace_back(StartQuestion()); }

}  // namespace demoscope::app
