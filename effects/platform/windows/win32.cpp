#include "platform/windows/win32.hpp"

namespace demoscope::win32 {

Handle open_shared(const std::wstring& name, DWORD access, DWORD disposition, DWORD flags) {
  HANDLE file =
      CreateFileW(name.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  nullptr, disposition, flags, nullptr);
  return Handle(file == INVALID_HANDLE_VALUE ? nullptr : file);
}

std::error_code last_error() {
  const std::error_condition condition =
      std::system_category().default_error_condition(int(GetLastError()));
  return {condition.value(), condition.category()};
}

std::wstring widened(std::string_view utf8) {
  std::wstring text(utf8.size(), L'\0');
  text.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), int(utf8.size()), text.data(),
                                  int(text.size())));
  return text;
}

std::string narrowed(std::wstring_view text) {
  std::string utf8(3 * text.size(), '\0');
  utf8.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), int(text.size()), utf8.data(),
                                  int(utf8.size()), nullptr, nullptr));
  return utf8;
}

}  // namespace demoscope::win32
