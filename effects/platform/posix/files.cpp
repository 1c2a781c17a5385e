#include "platform/files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <tuple>

namespace demoscope {
namespace {

std::error_code error_unless_zero(int result) {
  return result == 0 ? std::error_code() : last_file_error();
}

}  // namespace

std::error_code last_file_error() { return {errno, std::generic_category()}; }

OpenFile open_to_read(const std::filesystem::path& path) {
  return OpenFile(std::fopen(path.c_str(), "rb"));
}

OpenFile create_to_write(const std::filesystem::path& path) {
  return OpenFile(std::fopen(path.c_str(), "wbx"));
}

std::optional<std::filesystem::path> link_target(const std::filesystem::path& path) {
  std::error_code no_link;
  const std::filesystem::path target = std::filesystem::read_symlink(path, no_link);
  if (no_link) return std::nullopt;
  return path.parent_path() / target;
}

std::error_code write_refusal(const std::filesystem::path& path) {
  return error_unless_zero(access(path.c_str(), W_OK));
}

void copy_owner_and_permissions(const std::filesystem::path& from, std::FILE* to) {
  struct stat old {};
  if (stat(from.c_str(), &old) != 0) return;
  if (fchown(fileno(to), old.st_uid, old.st_gid) != 0) {
    std::ignore = fchown(fileno(to), geteuid(), old.st_gid);
  }
  fchmod(fileno(to), old.st_mode);
}

std::error_code close_durably(OpenFile file) {
  if (std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0) return last_file_error();
  return error_unless_zero(std::fclose(file.release()));
}

std::error_code rename_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  return error_unless_zero(std::rename(from.c_str(), to.c_str()));
}

}  // namespace demoscope
