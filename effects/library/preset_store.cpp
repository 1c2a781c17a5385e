#include "library/preset_store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/files.hpp"
#include "core/text.hpp"
#include "library/embedded.hpp"
#include "library/preset.hpp"
#include "platform/environment.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"

namespace demoscope {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSuffix = ".json";

/// Percent-encodes what would let a name leave its folder, hide its file or be refused.
std::string to_file_name(std::string_view name) {
  if (trim(name).empty()) throw Error("a preset needs a name");
  std::string encoded;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const char letter = name[at];
    const bool unsafe = letter == '/' || letter == '\\' || letter == '%' ||
                        static_cast<unsigned char>(letter) < ' ' || (letter == '.' && at == 0) ||
                        spoils_file_name(name, at);
    encoded += unsafe ? fmt::format("%{:02x}", letter & 0xff) : std::string(1, letter);
  }
  return encoded;
}

std::string from_file_name(std::string_view encoded) {
  std::string name;
  for (std::size_t at = 0; at < encoded.size(); ++at) {
    const std::string_view digits = encoded.substr(at + 1, 2);
    unsigned char byte = 0;
    const bool escape =
        encoded[at] == '%' &&
        std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr ==
            digits.data() + 2;
    name += escape ? static_cast<char>(byte) : encoded[at];
    if (escape) at += 2;
  }
  return name;
}

const EmbeddedFile* find_built_in_preset(const std::string& effect, const std::string& name) {
  return find_embedded(embedded_presets(), fmt::format("{}/{}{}", effect, name, kSuffix));
}

void refuse_built_in_name(const std::string& effect, const std::string& name) {
  if (find_built_in_preset(effect, name) == nullptr) return;
  throw Error(fmt::format("'{}' is a built-in preset; choose another name", name));
}

void check(const std::error_code& error, const fs::path& path) {
  if (error) throw Error(to_utf8(path), error.message());
}

}  // namespace

PresetStore::PresetStore() : PresetStore(data_folder() / "presets") {}

PresetStore::PresetStore(fs::path folder) : folder_(std::move(folder)) {}

fs::path PresetStore::path_of(const std::string& effect, const std::string& name) const {
  return folder_ / to_path(to_file_name(trim(effect).empty() ? "untitled" : effect)) /
         to_path(to_file_name(name).append(kSuffix));
}

std::vector<PresetEntry> PresetStore::list(const std::string& effect) const {
  std::vector<PresetEntry> entries;
  for (const EmbeddedFile& preset : embedded_presets()) {
    const fs::path path = to_path(preset.name);
    if (path.parent_path() == to_path(effect)) entries.push_back({to_utf8(path.stem()), true});
  }
  std::error_code no_folder;
  for (const auto& file : fs::directory_iterator(path_of(effect, "any").parent_path(), no_folder)) {
    if (file.path().extension() != to_path(kSuffix)) continue;
    entries.push_back({from_file_name(to_utf8(file.path().stem())), false});
  }
  std::sort(entries.begin(), entries.end(), [](const PresetEntry& left, const PresetEntry& right) {
    return std::pair(!left.built_in, lower_case(left.name)) <
           std::pair(!right.built_in, lower_case(right.name));
  });
  return entries;
}

bool PresetStore::exists(const std::string& effect, const std::string& name) const {
  std::error_code unreadable;
  return !trim(name).empty() && fs::exists(path_of(effect, name), unreadable);
}

Effect PresetStore::load(const Effect& base, const std::string& name) const {
  // The user's comes first, so a built-in preset added later never hides it.
  if (exists(base.name, name)) return read_preset_file(path_of(base.name, name), &base);
  if (const EmbeddedFile* preset = find_built_in_preset(base.name, name)) {
    return read_preset(std::string(preset->name), preset->contents, &base);
  }
  std::vector<std::string> names;
  for (const PresetEntry& entry : list(base.name)) names.push_back(entry.name);
  throw Error(
      fmt::format("'{}' has no preset '{}'{}", base.name, name, suggest_nearest(name, names)));
}

std::vector<std::string> PresetStore::save(const Effect& effect, const std::string& name,
                                           const Consent& consent) const {
  refuse_built_in_name(effect.name, name);
  const fs::path path = path_of(effect.name, name);
  make_folder(path.parent_path());
  return save_preset(effect, path, consent);
}

void PresetStore::rename(const std::string& effect, const std::string& from,
                         const std::string& to) const {
  if (from == to) return;
  refuse_built_in_name(effect, to);
  // Some disks take a name in other capitals for the same file.
  if (exists(effect, to) && !is_same_file(path_of(effect, from), path_of(effect, to))) {
    throw Error(fmt::format("there is already a preset '{}'", to));
  }
  check(rename_file(path_of(effect, from), path_of(effect, to)), path_of(effect, from));
}

void PresetStore::remove(const std::string& effect, const std::string& name) const {
  std::error_code error;
  fs::remove(path_of(effect, name), error);
  check(error, path_of(effect, name));
}

}  // namespace demoscope
