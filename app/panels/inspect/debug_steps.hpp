// Stepping into, over and out, with the same keys on every machine.
#pragma once

#include "window/panel.hpp"

namespace demoscope::app {

struct DebugStep {
  const char* icon;
  const char* name;
  Shortcut shortcut;
  const char* never;    ///< What to say if there is no such place.
  Stepping::Find find;  ///< If it is empty, the step goes by statements instead.
  Stride stride = Stride::into;
};

std::vector<DebugStep> debug_steps(const Registry& registry, const Language& language);
void take_debug_step(Context& context, const DebugStep& step);
/// A button for each, on the current line.
void debug_step_buttons(Context& context, const std::vector<DebugStep>& steps);

void register_debug_steps(Registry& registry);

}  // namespace demoscope::app
