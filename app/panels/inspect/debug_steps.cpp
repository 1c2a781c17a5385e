#include "panels/inspect/debug_steps.hpp"

#include "core/inspect/loops.hpp"
#include "widgets/controls.hpp"

namespace demoscope::app {
namespace {

std::vector<DebugStep> steps_by(const Stepping& stepping) {
  // clang-format off
  return {{icon::kLevelDown, "Step into", {Key::f11}, "Nothing more runs.", stepping.into},
          {icon::kOver, "Step over", {Key::f10}, "That call does not return soon.", stepping.over,
           Stride::over},
          {icon::kLevelUp, "Step out", {Key::f11, kShift}, "This code does not return soon.",
           stepping.out, Stride::out}};
  // clang-format on
}

ReplayQuestion<Outcome> step_by_statement(Context& context, const DebugStep& step) {
  const std::optional<StatementStop>& stop = context.pointing.statement;
  return
      [from = stop ? stop->moment : Moment{context.player().position()}, step](Timeline& timeline) {
        return [next = next_statement(timeline, from, step.stride),
                never = step.never](Context& later) {
          if (!next) return later.notices.error(never);
          go_to(later.player(), next->moment.position);
          later.pointing.statement = next;
          later.pointing.statement_generation = later.player().generation();
        };
      };
}

}  // namespace

std::vector<DebugStep> debug_steps(const Registry& registry, const Language& language) {
  const auto own = registry.own_stepping.find(&language);
  return steps_by(own == registry.own_stepping.end() ? Stepping{} : own->second);
}

void take_debug_step(Context& context, const DebugStep& step) {
  if (step.find) return context.errands.go_where(context, step.find, step.never);
  context.player().pause();
  context.errands.send(context, [step](Context& later) { return step_by_statement(later, step); });
}

void debug_step_buttons(Context& context, const std::vector<DebugStep>& steps) {
  for (const DebugStep& step : steps) {
    if (&step != steps.data()) ImGui::SameLine(0, px(2));
    if (icon_button(step.icon, step.name, step.shortcut)) take_debug_step(context, step);
  }
}

void register_debug_steps(Registry& registry) {
  const std::vector<DebugStep> steps = steps_by({});
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const auto run = [&registry, index](Context& context) {
      take_debug_step(context, debug_steps(registry, context.language())[index]);
    };
    registry.add_command({.menu = Menu::playback,
                          .name = steps[index].name,
                          .shortcut = steps[index].shortcut,
                          .run = run,
                          .starts_group = index == 0});
  }
}

}  // namespace demoscope::app
