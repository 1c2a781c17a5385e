// `platform/files.hpp` for a page, which reads what it carries and writes nothing.
#include "platform/files.hpp"

#include "carried.hpp"
#include "platform/paths.hpp"

namespace demoscope {

std::map<std::string, Bytes>& page::carried_files() {
  static std::map<std::string, Bytes> files;
  return files;
}

std::error_code last_file_error() {
  return std::make_error_code(std::errc::no_such_file_or_directory);
}

OpenFile open_to_read(const std::filesystem::path& path) {
  const auto found = page::carried_files().find(to_utf8(path));
  if (found == page::carried_files().end()) return nullptr;
  return OpenFile(fmemopen(found->second.data(), found->second.size(), "r"));
}

}  // namespace demoscope
