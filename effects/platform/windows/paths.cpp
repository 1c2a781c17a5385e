#include "platform/paths.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "platform/windows/win32.hpp"

namespace demoscope {
namespace {

/// `\\?\C:\a` is `C:\a`, and `\\?\UNC\server\a` is `\\server\a`.
std::wstring as_typed(const std::wstring& final_name) {
  constexpr std::wstring_view kNetwork = LR"(\\?\UNC\)";
  constexpr std::wstring_view kLocal = LR"(\\?\)";
  if (final_name.starts_with(kNetwork)) return LR"(\\)" + final_name.substr(kNetwork.size());
  return final_name.starts_with(kLocal) ? final_name.substr(kLocal.size()) : final_name;
}

/// Such a name means the device in every folder, and with any extension.
bool names_a_device(std::string_view name) {
  std::string stem(name.substr(0, name.find('.')));
  stem.erase(stem.find_last_not_of(' ') + 1);
  for (char& letter : stem) letter = char(std::tolower(letter & 0xff));
  const bool numbered = stem.size() == 4 && std::isdigit(stem[3] & 0xff) != 0;
  if (numbered) return stem.starts_with("com") || stem.starts_with("lpt");
  return stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

}  // namespace

std::filesystem::path to_path(std::string_view utf8) { return win32::widened(utf8); }

std::string to_utf8(const std::filesystem::path& path) {
  std::string text = win32::narrowed(path.native());
  std::replace(text.begin(), text.end(), '\\', '/');
  return text;
}

std::filesystem::path absolute_path(const std::filesystem::path& path) {
  const std::wstring whole = win32::filled_by([&](wchar_t* text, DWORD size) {
    return GetFullPathNameW(path.c_str(), size, text, nullptr);
  });
  return whole.empty() ? path : std::filesystem::path(whole);
}

std::filesystem::path tidy_path(const std::filesystem::path& path,
                                const std::filesystem::path& folder) {
  return absolute_path(to_utf8(path).starts_with("//") ? path : folder / path);
}

std::filesystem::path real_path(const std::filesystem::path& path) {
  const std::filesystem::path whole = absolute_path(path);
  // A folder opens only with this flag.
  if (const auto file = win32::open_shared(whole, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS)) {
    const std::wstring name = win32::filled_by([&](wchar_t* text, DWORD size) {
      return GetFinalPathNameByHandleW(file.get(), text, size, FILE_NAME_NORMALIZED);
    });
    return as_typed(name);
  }
  if (win32::last_error() != std::errc::no_such_file_or_directory || !whole.has_relative_path()) {
    return {};
  }
  const std::filesystem::path folder = real_path(whole.parent_path());
  return folder.empty() ? folder : folder / whole.filename();
}

bool spoils_file_name(std::string_view name, std::size_t at) {
  const bool dropped = at + 1 == name.size() && (name[at] == '.' || name[at] == ' ');
  return dropped || std::string_view(R"(<>:"|?*)").find(name[at]) != std::string_view::npos ||
         (at == 0 && names_a_device(name));
}

}  // namespace demoscope
