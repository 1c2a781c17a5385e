#pragma once

#include <memory>

#include "panels/c64/findings.hpp"
#include "window/panel.hpp"

namespace demoscope::app {

void register_c64_panels(Registry& registry);

void register_cpu_panel(Registry& registry, const std::shared_ptr<Findings>& findings);
void register_chars_panel(Registry& registry, const std::shared_ptr<Findings>& findings);
void register_watch_panel(Registry& registry, const std::shared_ptr<Findings>& findings);
void register_c64_memory_panel(Registry& registry);
void register_scene_panel(Registry& registry);
void register_start_question(Registry& registry);

}  // namespace demoscope::app
