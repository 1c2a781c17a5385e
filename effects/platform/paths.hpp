// All our text is UTF-8. The standard library's own conversions, implicit ones too, assume another
// encoding on some systems, so every path is made and spelled here. On some it also knows neither
// links nor network folders, so paths are completed here too.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace demoscope {

std::filesystem::path to_path(std::string_view utf8);
/// With `/` between its parts, on every system.
std::string to_utf8(const std::filesystem::path& path);

std::filesystem::path absolute_path(const std::filesystem::path& path);
/// Absolute, and with no `.` or `..`. A relative path starts from `folder`.
std::filesystem::path tidy_path(const std::filesystem::path& path,
                                const std::filesystem::path& folder = {});
/// With its links followed. Empty, and so in no folder, if the system cannot follow it.
std::filesystem::path real_path(const std::filesystem::path& path);

/// Whether this system refuses or changes a file's name for the sake of the letter `at`. None
/// takes a `/`, which is not asked about.
bool spoils_file_name(std::string_view name, std::size_t at);

}  // namespace demoscope
