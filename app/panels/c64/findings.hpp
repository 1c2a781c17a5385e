// What the C64's panels share: the survey of the running program, which is made off the UI thread,
// and the char that the user has picked.
#pragma once

#include <optional>

#include "c64/debug/live_survey.hpp"
#include "c64/machine/machine.hpp"
#include "window/context.hpp"

namespace demoscope::app {

inline const c64::C64& c64_of(Context& context) { return c64::as_c64(context.player().machine()); }

void run_to_next_call(Context& context, std::uint16_t routine);

class Findings {
 public:
  void update(Context& context);
  void forget_effect();

  /// It is brought up to date only while some panel goes on asking for it.
  [[nodiscard]] const c64::Survey& survey();
  /// The one named by the setting, else one that moves chars.
  [[nodiscard]] std::optional<std::uint16_t> main_routine(const c64::C64& machine);
  /// Surveys first, if no panel has needed that yet.
  void run_to_main_routine(Context& context);

  /// The address of its glyph.
  std::optional<std::uint16_t> picked_char;

 private:
  c64::LiveSurvey survey_;
  bool wanted_ = false;
};

}  // namespace demoscope::app
