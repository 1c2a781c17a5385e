#include "panels/c64/panels.hpp"

namespace demoscope::app {

void register_c64_panels(Registry& registry) {
  const auto findings = std::make_shared<Findings>();
  registry.tools.emplace_back([findings](Context& context) { findings->update(context); });
  register_cpu_panel(registry, findings);
  register_chars_panel(registry, findings);
  register_watch_panel(registry, findings);
  register_c64_memory_panel(registry);
  register_scene_panel(registry);
  register_start_question(registry);
}

}  // namespace demoscope::app
