#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace demoscope {

std::optional<std::string> environment_variable(const char* name);

std::filesystem::path home_folder();
/// Our folders among the user's. They may not exist yet.
std::filesystem::path data_folder();   ///< Presets.
std::filesystem::path state_folder();  ///< The layout, recent files and unsaved work.

/// From now on a large block goes back to the system when it is freed. Otherwise each thread may
/// keep the most that it ever used.
void give_back_large_blocks();

}  // namespace demoscope
