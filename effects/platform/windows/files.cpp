#include "platform/files.hpp"

// clang-format off
#include "platform/windows/win32.hpp"
#include <aclapi.h>
// clang-format on
#include <fcntl.h>
#include <io.h>

#include <cerrno>
#include <cstdint>
#include <utility>

#include "platform/paths.hpp"

namespace demoscope {
namespace {

HANDLE handle_of(std::FILE* file) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file)));
}

OpenFile refused(std::error_code reason) {
  errno = reason.category() == std::generic_category() ? reason.value() : EIO;
  return nullptr;
}

OpenFile as_stream(win32::Handle file, const char* mode) {
  if (!file) return refused(win32::last_error());
  // A name such as `con.lua` is the console, which could wait for ever.
  if (GetFileType(file.get()) == FILE_TYPE_CHAR) {
    return refused(std::make_error_code(std::errc::no_such_device));
  }
  const int descriptor =
      _open_osfhandle(reinterpret_cast<std::intptr_t>(file.release()), _O_BINARY);
  return OpenFile(_fdopen(descriptor, mode));
}

/// A scanner, an indexer or another copy often holds a file for a moment, and it cannot be replaced
/// until they let go.
template <typename Attempt>
std::error_code patiently(Attempt attempt) {
  constexpr DWORD kLongestWait = 512;
  for (DWORD milliseconds = 1; !attempt(); milliseconds *= 2) {
    const DWORD reason = GetLastError();
    const bool held = reason == ERROR_SHARING_VIOLATION || reason == ERROR_ACCESS_DENIED;
    if (!held || milliseconds > kLongestWait) return win32::last_error();
    Sleep(milliseconds);
  }
  return {};
}

}  // namespace

std::error_code last_file_error() { return {errno, std::generic_category()}; }

OpenFile open_to_read(const std::filesystem::path& path) {
  std::error_code absent;
  if (std::filesystem::is_directory(path, absent)) {
    return refused(std::make_error_code(std::errc::is_a_directory));
  }
  return as_stream(win32::open_shared(path, GENERIC_READ, OPEN_EXISTING), "rb");
}

OpenFile create_to_write(const std::filesystem::path& path) {
  win32::Handle file =
      win32::open_shared(path, GENERIC_WRITE | READ_CONTROL | WRITE_DAC, CREATE_NEW);
  // Some shared folders let a user write files, but not say who else may.
  if (!file) file = win32::open_shared(path, GENERIC_WRITE, CREATE_NEW);
  return as_stream(std::move(file), "wb");
}

std::optional<std::filesystem::path> link_target(const std::filesystem::path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) {
    return std::nullopt;
  }
  // Files in a cloud's folder have that attribute too, and lead to themselves.
  std::filesystem::path target = real_path(path);
  if (target.empty() || target == path) return std::nullopt;
  return target;
}

std::error_code write_refusal(const std::filesystem::path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0) {
    return std::make_error_code(std::errc::permission_denied);
  }
  const bool refuses = !win32::open_shared(path, GENERIC_WRITE, OPEN_EXISTING) &&
                       GetLastError() != ERROR_SHARING_VIOLATION;
  return refuses ? win32::last_error() : std::error_code();
}

void copy_owner_and_permissions(const std::filesystem::path& from, std::FILE* to) {
  PACL rights = nullptr;
  PSECURITY_DESCRIPTOR whole = nullptr;
  if (GetNamedSecurityInfoW(from.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr,
                            nullptr, &rights, nullptr, &whole) != ERROR_SUCCESS) {
    return;
  }
  SECURITY_DESCRIPTOR_CONTROL control = 0;
  DWORD revision = 0;
  GetSecurityDescriptorControl(whole, &control, &revision);
  const DWORD inheritance = (control & SE_DACL_PROTECTED) != 0
                                ? PROTECTED_DACL_SECURITY_INFORMATION
                                : UNPROTECTED_DACL_SECURITY_INFORMATION;
  SetSecurityInfo(handle_of(to), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION | inheritance, nullptr,
                  nullptr, rights, nullptr);
  LocalFree(whole);
}

std::error_code close_durably(OpenFile file) {
  if (std::fflush(file.get()) != 0) return last_file_error();
  if (FlushFileBuffers(handle_of(file.get())) == 0) return win32::last_error();
  return std::fclose(file.release()) == 0 ? std::error_code() : last_file_error();
}

std::error_code rename_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  return patiently([&] {
    return MoveFileExW(from.c_str(), to.c_str(),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
  });
}

}  // namespace demoscope
