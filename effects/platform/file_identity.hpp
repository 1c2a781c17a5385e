#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace demoscope {

/// The same for every name of a file or folder. MinGW's `equivalent` goes by drive letters, though
/// two of those, or one and a network name, may lead to the same place.
struct FileIdentity {
  std::uint64_t volume = 0;
  std::uint64_t number = 0;

  bool operator==(const FileIdentity&) const = default;
};

/// Nothing if there is no such file.
std::optional<FileIdentity> identity_of(const std::filesystem::path& path);

}  // namespace demoscope
