#pragma once

#include <span>
#include <string_view>

namespace demoscope {

/// A file compiled into the program by `demoscope_embed`.
struct EmbeddedFile {
  std::string_view name;
  std::string_view contents;
};

/// Null if there is none of that name.
inline const EmbeddedFile* find_embedded(std::span<const EmbeddedFile> files,
                                         std::string_view name) {
  for (const EmbeddedFile& file : files) {
    if (file.name == name) return &file;
  }
  return nullptr;
}

}  // namespace demoscope
