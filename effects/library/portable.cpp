#include "library/portable.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "core/effect_spans.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "platform/paths.hpp"

namespace demoscope {
namespace {

std::string with_slashes(std::string text) {
  std::replace(text.begin(), text.end(), '\\', '/');
  return text;
}

/// In order, so a folder comes before those inside it.
std::set<std::string> absolute_names(const Source& source) {
  std::set<std::string> names;
  const auto add = [&](const std::string& name) {
    if (to_path(with_slashes(name)).has_root_path()) names.insert(with_slashes(name));
  };
  for (const SourceFile& file : source.files) add(file.name);
  for (const auto& [name, bytes] : source.data) add(name);
  return names;
}

/// Files below one folder keep their places in it, since one may name another.
std::map<std::string, std::string> stand_in_names(const std::set<std::string>& names) {
  std::set<std::string> folders;
  for (const std::string& name : names) folders.insert(name.substr(0, name.rfind('/') + 1));
  std::map<std::string, std::string> renamed;
  for (int number = 1; const std::string& folder : folders) {
    const std::size_t known = renamed.size();
    for (const std::string& name : names) {
      if (!name.starts_with(folder)) continue;
      renamed.emplace(name, fmt::format("folder{}/{}", number, name.substr(folder.size())));
    }
    if (renamed.size() > known) ++number;
  }
  return renamed;
}

/// Respells a name wherever one file has it, and moves the effect's spans that follow.
void respell(Source& source, std::uint32_t file, const std::string& from, const std::string& to,
             Effect& effect) {
  std::string& text = source.files[file].text;
  const std::string plain = with_slashes(text);
  std::string respelled;
  std::size_t copied = 0;
  const auto growth = static_cast<std::uint32_t>(to.size() - from.size());
  for (std::size_t at = 0; (at = plain.find(from, copied)) != std::string::npos;) {
    respelled.append(text, copied, at - copied);
    for_each_span(effect, [&](SourceSpan& span) {
      if (span.file != file) return;
      if (span.begin > respelled.size()) span.begin += growth;
      if (span.end > respelled.size()) span.end += growth;
    });
    respelled += to;
    copied = at + from.size();
  }
  text = respelled.append(text, copied);
}

}  // namespace

Source without_main_folder(Source source) {
  source.files[0].name = to_utf8(to_path(source.files[0].name).filename());
  return source;
}

Effect portable(Effect effect) {
  Source source = without_main_folder(effect.source());
  const auto renamed = stand_in_names(absolute_names(source));
  const auto new_name = [&](const std::string& name) {
    const auto found = renamed.find(with_slashes(name));
    return found == renamed.end() ? name : found->second;
  };
  for (std::uint32_t file = 0; file < source.files.size(); ++file) {
    source.files[file].name = new_name(source.files[file].name);
    for (const auto& [from, to] : renamed) respell(source, file, from, to, effect);
  }
  for (auto& [name, bytes] : std::exchange(source.data, {})) {
    source.data[new_name(name)] = std::move(bytes);
  }
  if (source == effect.source()) return effect;

  try {
    const Language& language = *source.language;
    effect.program = language.compile(std::move(source), no_files());
  } catch (const Error& error) {
    throw Error(
        fmt::format("a preset holds no absolute path, so name this file from the source's "
                    "folder: {}",
                    error.what()));
  }
  return effect;
}

}  // namespace demoscope
