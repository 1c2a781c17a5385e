// What the standard library cannot do to files, or does differently on each system.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <system_error>

namespace demoscope {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

/// Why the last call on a `std::FILE` failed, or why one of the next two gave null.
std::error_code last_file_error();
OpenFile open_to_read(const std::filesystem::path& path);
/// Fails if there is such a file already.
OpenFile create_to_write(const std::filesystem::path& path);

/// Where a link leads, whether or not a file is there yet. Nothing if it is no link.
std::optional<std::filesystem::path> link_target(const std::filesystem::path& path);
/// Why this user may not write to an existing file, if so.
std::error_code write_refusal(const std::filesystem::path& path);
/// As far as this user and this kind of disk allow.
void copy_owner_and_permissions(const std::filesystem::path& from, std::FILE* to);
/// Returns once the bytes would survive a power cut.
std::error_code close_durably(OpenFile file);
/// Takes the place of any file at `to`, in one step.
std::error_code rename_file(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace demoscope
