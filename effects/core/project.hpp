#pragma once

#include <filesystem>

namespace demoscope {

/// The nearest folder above a source that has a `.git`, unless that is the home folder; otherwise
/// the source's own folder.
std::filesystem::path project_root(const std::filesystem::path& main_file);

}  // namespace demoscope
