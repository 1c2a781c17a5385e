// What the files of this folder share: Windows' header, its handles, its errors and its text.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <memory>
#include <string>
#include <string_view>
#include <system_error>

namespace demoscope::win32 {

struct CloseKernelObject {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseKernelObject>;

/// Shuts no other program out, as on POSIX: another copy may replace the file, or ffmpeg write it.
/// Null on failure.
Handle open_shared(const std::wstring& name, DWORD access, DWORD disposition,
                   DWORD flags = FILE_ATTRIBUTE_NORMAL);
/// As `std::errc` where there is one, so that it compares and reads as on other systems.
std::error_code last_error();

std::wstring widened(std::string_view utf8);
std::string narrowed(std::wstring_view text);

/// For a call that fills a buffer, and says how large one must be. Empty on failure.
template <typename Fill>
std::wstring filled_by(Fill fill) {
  std::wstring text(fill(nullptr, 0), L'\0');
  const DWORD length = fill(text.data(), DWORD(text.size()));
  text.resize(length < text.size() ? length : 0);
  return text;
}

}  // namespace demoscope::win32
