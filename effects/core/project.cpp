#include "core/project.hpp"

#include <system_error>

#include "core/files.hpp"
#include "platform/environment.hpp"
#include "platform/paths.hpp"

namespace demoscope {

std::filesystem::path project_root(const std::filesystem::path& main_file) {
  std::filesystem::path own = real_path(main_file.parent_path());
  std::error_code unreadable;
  for (std::filesystem::path folder = own;; folder = folder.parent_path()) {
    if (std::filesystem::exists(folder / ".git", unreadable)) {
      return is_same_file(folder, home_folder()) ? own : folder;
    }
    if (folder == folder.parent_path()) return own;
  }
}

}  // namespace demoscope
