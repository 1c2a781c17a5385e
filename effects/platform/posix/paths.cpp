// A name here is any bytes. They pass unchanged, so one that is not UTF-8 still opens.
#include "platform/paths.hpp"

#include <system_error>

namespace demoscope {

std::filesystem::path to_path(std::string_view utf8) { return utf8; }
std::string to_utf8(const std::filesystem::path& path) { return path.native(); }

std::filesystem::path absolute_path(const std::filesystem::path& path) {
  std::error_code no_working_folder;
  const std::filesystem::path whole = std::filesystem::absolute(path, no_working_folder);
  return no_working_folder ? path : whole;
}

std::filesystem::path tidy_path(const std::filesystem::path& path,
                                const std::filesystem::path& folder) {
  return absolute_path(folder / path).lexically_normal();
}

std::filesystem::path real_path(const std::filesystem::path& path) {
  std::error_code unreadable;
  return std::filesystem::weakly_canonical(absolute_path(path), unreadable);
}

bool spoils_file_name(std::string_view /*name*/, std::size_t /*at*/) { return false; }

}  // namespace demoscope
