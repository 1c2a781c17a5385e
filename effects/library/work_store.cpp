#include "library/work_store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <utility>

#include "core/files.hpp"
#include "core/text.hpp"
#include "library/catalogue.hpp"
#include "library/kept_effect.hpp"
#include "library/source_saving.hpp"
#include "platform/environment.hpp"
#include "platform/paths.hpp"

namespace demoscope {
namespace {

namespace fs = std::filesystem;

// A file is named KEY.TIME.KIND.NAME.json, so listing opens none.
constexpr std::string_view kEditsKind = "edits";
constexpr std::string_view kTweaksKind = "tweaks";
/// An empty file, which stops the versions before it from coming back.
constexpr std::string_view kAsideKind = "aside";

/// A file is known by where it really is, a built-in by its name, and the rest by their text too.
std::string work_key(const Effect& effect) {
  std::string identity;
  if (!effect.path.empty()) {
    const fs::path real = real_path(effect.path);
    identity = to_utf8(real.empty() ? effect.path : real);
  } else {
    const Source& written = effect.baseline ? effect.baseline->source : effect.source();
    identity = effect.name + '\n';
    if (!is_built_in(effect.name, written)) identity += trim(written.files[0].text);
  }
  return fmt::format("{:016x}", stable_hash(identity));
}

std::string name_for_file(std::string_view effect_name) {
  constexpr std::size_t kLongest = 80;
  std::string name;
  for (const char letter : effect_name) {
    if (name.size() >= kLongest && (letter & 0xc0) != 0x80) break;
    const bool unsafe = (letter >= 0 && letter < ' ') ||
                        std::string_view(R"(/\:*?"<>|)").find(letter) != std::string_view::npos;
    name += unsafe ? '_' : letter;
  }
  return name.substr(0, 2 * kLongest);
}

}  // namespace

bool has_work(const Effect& effect) {
  return has_edits(effect) || !effect.pins.empty() || !effect.painted.empty() ||
         effect.setup != effect.outline().default_setup();
}

bool is_same_effect(const Effect& first, const Effect& second) {
  return work_key(first) == work_key(second);
}

struct WorkStore::Entry {
  WorkVersion version;
  bool aside = false;
};

WorkStore::WorkStore() : WorkStore(state_folder() / "work") {}

WorkStore::WorkStore(fs::path folder) : folder_(std::move(folder)) {}

std::vector<WorkStore::Entry> WorkStore::entries(std::string_view key) const {
  std::vector<Entry> found;
  std::error_code no_folder;
  for (fs::directory_iterator file(folder_, no_folder), end; !no_folder && file != end;
       file.increment(no_folder)) {
    const std::string stem = to_utf8(file->path().stem());
    const std::vector<std::string_view> parts = split(stem, '.');
    if (parts.size() < 4 || !stem.starts_with(key)) continue;
    Entry entry{{file->path(), parts[3].data(), parts[2] == kEditsKind}, parts[2] == kAsideKind};
    std::from_chars(parts[1].data(), parts[1].data() + parts[1].size(), entry.version.microseconds);
    found.push_back(std::move(entry));
  }
  std::sort(found.begin(), found.end(), [](const Entry& left, const Entry& right) {
    return left.version.microseconds > right.version.microseconds;
  });
  return found;
}

std::vector<WorkVersion> WorkStore::versions(std::string_view key) const {
  std::vector<WorkVersion> found;
  for (Entry& entry : entries(key)) {
    if (!entry.aside) found.push_back(std::move(entry.version));
  }
  return found;
}

std::vector<WorkVersion> WorkStore::list() const { return versions({}); }

std::vector<WorkVersion> WorkStore::versions_of(const Effect& effect) const {
  return versions(work_key(effect));
}

std::optional<fs::path> WorkStore::current(const Effect& effect) const {
  const std::vector<Entry> all = entries(work_key(effect));
  return all.empty() || all[0].aside ? std::nullopt : std::optional(all[0].version.file);
}

fs::path WorkStore::next_file(const Effect& effect, std::string_view kind) const {
  using namespace std::chrono;
  const std::string key = work_key(effect);
  std::int64_t time = duration_cast<microseconds>(system_clock::now().time_since_epoch()).count();
  // The clock may have been put back.
  if (const auto all = entries(key); !all.empty()) {
    time = std::max(time, all[0].version.microseconds + 1);
  }
  return folder_ /
         to_path(fmt::format("{}.{}.{}.{}.json", key, time, kind, name_for_file(effect.name)));
}

fs::path WorkStore::add(const Effect& effect, const fs::path& replaced) const {
  fs::path file = next_file(effect, has_edits(effect) ? kEditsKind : kTweaksKind);
  write_kept(file, {effect});
  remove(replaced);
  return file;
}

void WorkStore::set_aside(const Effect& effect) const {
  const std::vector<Entry> all = entries(work_key(effect));
  if (!versions_of(effect).empty()) write_file(next_file(effect, kAsideKind), {});
  for (const Entry& entry : all) {
    if (entry.aside) remove(entry.version.file);
  }
}

void WorkStore::remove(const fs::path& version) const {
  std::error_code already_gone;
  if (version.parent_path() == folder_) fs::remove(version, already_gone);
}

}  // namespace demoscope
