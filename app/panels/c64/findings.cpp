#include "panels/c64/findings.hpp"

#include <utility>

#include "c64/debug/stepping.hpp"
#include "c64/language.hpp"
#include "widgets/gui.hpp"

namespace demoscope::app {

namespace {

constexpr const char* kNotCalled = "The routine is not called soon.";

std::optional<std::uint16_t> main_routine_in(const c64::Survey& survey, const c64::C64& machine) {
  if (machine.launch().routine) return machine.launch().routine;
  for (const c64::RoutineCost& routine : survey.routines) {
    if (routine.moves_chars) return routine.entry;
  }
  return std::nullopt;
}

}  // namespace

void run_to_next_call(Context& context, std::uint16_t routine) {
  context.errands.go_where(
      context, [routine](Timeline& timeline) { return c64::next_call(timeline, routine); },
      kNotCalled);
}

void Findings::update(Context& context) {
  constexpr double kLookAgain = 0.05;
  const bool wanted = std::exchange(wanted_, false);
  if (&context.language() != &c64::language()) return;
  // The panels have been drawn by now, so a result that has just come needs one more frame too.
  const bool was_busy = survey_.busy();
  survey_.follow(context.player(), !wanted || ImGui::IsAnyMouseDown());
  if (wanted && (was_busy || survey_.busy())) context.redraw_in(kLookAgain);
}

const c64::Survey& Findings::survey() {
  wanted_ = true;
  return survey_.latest();
}

void Findings::forget_effect() {
  survey_.forget();
  picked_char.reset();
}

std::optional<std::uint16_t> Findings::main_routine(const c64::C64& machine) {
  return main_routine_in(survey(), machine);
}

void Findings::run_to_main_routine(Context& context) {
  const auto find = [known = survey()](Timeline& timeline) {
    const c64::C64& machine = c64::as_c64(timeline.machine());
    const bool enough = known.frames > 0 || machine.launch().routine;
    return c64::next_call(
        timeline,
        main_routine_in(enough ? known : c64::survey(*timeline.program(), timeline.setup()),
                        machine));
  };
  context.errands.go_where(context, find, kNotCalled);
}

}  // namespace demoscope::app
