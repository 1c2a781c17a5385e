#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace demoscope {

std::optional<std::string> environment_variable(const char* name);

std::filesystem::path home_folder();
/// Our folders among the user's. They may not exist yet.
std::filesystem::path data_folder();   ///< Presets.
std::filesystem::path state_folder();  ///< The layout, recent files and unsaved work.

/// The roots of the folders, on a system that has several.
std::vector<std::filesystem::path> drives();

/// Asks the system for what suits a program that stays open and draws on time.
void tune_for_a_window();

}  // namespace demoscope
