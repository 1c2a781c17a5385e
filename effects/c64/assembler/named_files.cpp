#include "c64/assembler/named_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <utility>

#include "c64/assembler/limits.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "platform/paths.hpp"

namespace demoscope::c64 {

NamedFiles::NamedFiles(Source& source, const FileReader& read_beside,
                       std::vector<std::string> folders)
    : source_(source), read_beside_(read_beside), folders_(std::move(folders)) {}

void NamedFiles::add_folder(std::string folder) {
  if (folders_.size() < assembling::kMostFiles) folders_.push_back(std::move(folder));
}

std::vector<std::string> NamedFiles::places(std::string written, std::uint32_t beside) const {
  std::vector<std::string> found;
  const auto add = [&](std::string folder) {
    std::string name = folder.empty() ? written : std::move(folder) + '/' + written;
    std::replace(name.begin(), name.end(), '\\', '/');
    name = to_utf8(to_path(name).lexically_normal());
    if (std::find(found.begin(), found.end(), name) == found.end()) found.push_back(name);
  };
  const bool absolute = to_path(written).has_root_path();
  if (beside != 0 && !absolute) add(to_utf8(to_path(source_.files[beside].name).parent_path()));
  add("");
  if (!absolute) std::for_each(folders_.begin(), folders_.end(), add);
  return found;
}

Bytes NamedFiles::load(const std::vector<std::string>& places, std::string& name) {
  using assembling::kMostBytesRead;
  using assembling::kMostFiles;
  if (++files_read_ > kMostFiles || bytes_read_ > kMostBytesRead) {
    throw Error(fmt::format("a source may name at most {} files, of {} MB in all", kMostFiles,
                            kMostBytesRead >> 20));
  }
  if (name.find('\0') != std::string::npos) throw Error("a file's name cannot hold a zero byte");
  std::optional<Diagnostic> first;
  for (const std::string& place : places) {
    try {
      Bytes contents = read_beside_(place);
      bytes_read_ += contents.size();
      name = place;
      return contents;
    } catch (const Error& error) {
      if (!first) first = error.diagnostic();
    }
  }
  Diagnostic failure = first.value_or(Diagnostic{});
  failure.message += "; the setting 'include' gives other folders to look in";
  throw Error(std::move(failure));
}

NamedFile NamedFiles::text(std::string written, std::uint32_t beside) {
  const std::vector<std::string> tried = places(std::move(written), beside);
  auto& files = source_.files;
  const auto held = [&](const std::string& name) {
    return std::uint32_t(std::find_if(files.begin(), files.end(),
                                      [&](const SourceFile& each) { return each.name == name; }) -
                         files.begin());
  };
  NamedFile named{tried.front(), held(tried.front())};
  if (named.file < files.size()) return named;
  try {
    const Bytes contents = load(tried, named.name);
    named.file = held(named.name);
    if (named.file == files.size()) files.push_back(read_text(named.name, as_text(contents)));
  } catch (const Error& error) {
    // A preset has its files but no folder to look in.
    for (const std::string& name : tried) {
      if (held(name) < files.size()) return {name, held(name)};
    }
    named.failure = error.what();
  }
  return named;
}

NamedFile NamedFiles::binary(std::string written, std::uint32_t beside) {
  const std::vector<std::string> tried = places(std::move(written), beside);
  NamedFile named{tried.front()};
  if (source_.data.contains(named.name)) return named;
  try {
    Bytes contents = load(tried, named.name);
    source_.data.try_emplace(named.name, std::move(contents));
  } catch (const Error& error) {
    for (const std::string& name : tried) {
      if (source_.data.contains(name)) return {name};
    }
    named.failure = error.what();
  }
  return named;
}

}  // namespace demoscope::c64
