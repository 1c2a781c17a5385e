#include "platform/environment.hpp"

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

#include <cstdlib>

#include "platform/paths.hpp"

namespace demoscope {
namespace {

std::filesystem::path xdg_folder(const char* variable, const char* under_home) {
  const std::filesystem::path set = to_path(environment_variable(variable).value_or(""));
  return (set.is_absolute() ? set : home_folder() / under_home) / "demoscope";
}

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) return std::nullopt;
  return value;
}

std::filesystem::path home_folder() { return to_path(environment_variable("HOME").value_or(".")); }
std::filesystem::path data_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }
std::filesystem::path state_folder() { return xdg_folder("XDG_STATE_HOME", ".local/state"); }

std::vector<std::filesystem::path> drives() { return {}; }

// A large block then goes back to the system when it is freed. Otherwise each thread may keep the
// most that it ever used.
void tune_for_a_window() {
#ifdef M_MMAP_THRESHOLD
  constexpr int kLargeBlock = 4 << 20;
  mallopt(M_MMAP_THRESHOLD, kLargeBlock);
  mallopt(M_TRIM_THRESHOLD, 2 * kLargeBlock);
#endif
}

}  // namespace demoscope
