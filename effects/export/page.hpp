// The effect as one HTML file that runs it. docs/page.md says what is in it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/effect.hpp"
#include "core/jobs/monitor.hpp"
#include "library/preset_store.hpp"

namespace demoscope {

/// How a page of the effect will differ from what is on screen. Throws `Error`, saying how to get
/// one, if this build has no player.
Differences page_differences(const Effect& effect);

/// Returns those, and what the page holds. Throws `Error`.
std::vector<std::string> save_page(const Effect& effect, const std::filesystem::path& file,
                                   const PresetStore& presets, const Consent& consent,
                                   const Monitor& monitor);

}  // namespace demoscope
