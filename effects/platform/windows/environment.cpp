#include "platform/environment.hpp"

// clang-format off
#include "platform/windows/win32.hpp"
#include <timeapi.h>
// clang-format on

#include "platform/paths.hpp"

namespace demoscope {
namespace {

std::filesystem::path app_folder(const char* variable, const char* under_home) {
  const std::string set = environment_variable(variable).value_or("");
  return (set.empty() ? home_folder() / under_home : to_path(set)) / "demoscope";
}

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
  const std::wstring value = win32::filled_by([&](wchar_t* text, DWORD size) {
    return GetEnvironmentVariableW(win32::widened(name).c_str(), text, size);
  });
  if (value.empty()) return std::nullopt;
  return win32::narrowed(value);
}

std::filesystem::path home_folder() {
  return to_path(environment_variable("USERPROFILE").value_or("."));
}

// Presets follow their user to another computer. The state names files on this one.
std::filesystem::path data_folder() { return app_folder("APPDATA", "AppData/Roaming"); }
std::filesystem::path state_folder() { return app_folder("LOCALAPPDATA", "AppData/Local"); }

std::vector<std::filesystem::path> drives() {
  std::vector<std::filesystem::path> roots;
  DWORD present = GetLogicalDrives();
  for (wchar_t letter = L'A'; present != 0; ++letter, present >>= 1) {
    if ((present & 1) != 0) roots.emplace_back(std::wstring{letter, L':', L'\\'});
  }
  return roots;
}

// Otherwise every wait ends on a tick of 15.6 ms, which is most of a frame.
void tune_for_a_window() { timeBeginPeriod(1); }

}  // namespace demoscope
