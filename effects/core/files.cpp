#include "core/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <optional>
#include <random>
#include <system_error>
#include <utility>

#include "core/error.hpp"
#include "core/project.hpp"
#include "core/text.hpp"
#include "platform/file_identity.hpp"
#include "platform/paths.hpp"

namespace demoscope {
namespace {

namespace fs = std::filesystem;

/// Of several that differ only in case, the first by name.
fs::path entry_in_any_case(const fs::path& folder, const fs::path& name) {
  std::error_code unreadable;
  if (fs::exists(folder / name, unreadable)) return name;
  const std::string wanted = lower_case(to_utf8(name));
  fs::path found;
  for (const auto& entry : fs::directory_iterator(folder / ".", unreadable)) {
    const fs::path each = entry.path().filename();
    if (lower_case(to_utf8(each)) == wanted && (found.empty() || each < found)) found = each;
  }
  return found.empty() ? name : found;
}

fs::path path_in(fs::path folder, const std::string& name) {
  for (const fs::path& part : to_path(name)) folder /= entry_in_any_case(folder, part);
  return folder;
}

/// Where a chain of links ends, whether or not a file is there yet.
fs::path end_of_links(const fs::path& path) {
  constexpr int kMostLinks = 40;
  fs::path end = path;
  for (int links = 0; const std::optional<fs::path> target = link_target(end); ++links) {
    if (links == kMostLinks) throw Error(to_utf8(path), "cannot be written: its links form a loop");
    end = *target;
  }
  return end;
}

}  // namespace

Bytes read_file(const fs::path& path, std::size_t limit) {
  const OpenFile file = open_to_read(path);
  const auto unreadable = [&] {
    const std::string reason = last_file_error().message();
    return Error(to_utf8(path), "cannot be read: " + reason);
  };
  if (!file) throw unreadable();

  Bytes bytes;
  std::array<std::uint8_t, 16384> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    bytes.insert(bytes.end(), block.begin(), block.begin() + count);
    if (bytes.size() > limit) {
      throw Error(to_utf8(path), fmt::format("is over the limit of {} MB", limit >> 20));
    }
  }
  if (std::ferror(file.get()) != 0) throw unreadable();
  return bytes;
}

fs::path path_beside(const fs::path& main_file, std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  fs::path beside = path_in(main_file.parent_path(), name);
  std::error_code absent;
  if (fs::exists(beside, absent)) return beside;
  fs::path from_root = path_in(project_root(absolute_path(main_file)), name);
  return fs::is_regular_file(from_root, absent) ? from_root : beside;
}

bool is_same_file(const fs::path& first, const fs::path& second) {
  const std::optional<FileIdentity> identity = identity_of(first);
  return identity && identity == identity_of(second);
}

FileReader reader_beside(const fs::path& main_file) {
  return [main_file](const std::string& name) {
    const fs::path path = path_beside(main_file, name);
    // Reading a pipe or a terminal could wait for ever.
    std::error_code unreadable;
    if (fs::is_other(path, unreadable)) throw Error(name, "is not an ordinary file");
    return read_file(path);
  };
}

FileReader no_files() {
  return [](const std::string& name) -> Bytes {
    throw Error(fmt::format(
        "cannot include '{}': a source that was pasted or came in a preset reads no files", name));
  };
}

AtomicFile::AtomicFile(const fs::path& destination) : destination_(end_of_links(destination)) {
  std::error_code absent;
  const fs::file_status old = fs::status(destination_, absent);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    throw Error(to_utf8(destination), "cannot be written: it is not an ordinary file");
  }
  if (fs::exists(old)) check(write_refusal(destination_));

  temporary_ = destination_.parent_path() /
               to_path(fmt::format(".demoscope-{:08x}", std::random_device()()));
  file_ = create_to_write(temporary_);
  if (!file_) check(last_file_error());
  copy_owner_and_permissions(destination_, file_.get());
}

AtomicFile::~AtomicFile() {
  file_.reset();
  std::error_code already_renamed;
  fs::remove(temporary_, already_renamed);
}

void AtomicFile::write(std::span<const std::uint8_t> bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
    check(last_file_error());
  }
}

void AtomicFile::commit() {
  check(close_durably(std::move(file_)));
  check(rename_file(temporary_, destination_));
}

void AtomicFile::check(std::error_code error) const {
  if (error) throw Error(to_utf8(destination_), "cannot be written: " + error.message());
}

void write_file(const fs::path& path, std::span<const std::uint8_t> bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw Error(to_utf8(folder), "cannot be made: " + error.message());
}

}  // namespace demoscope
