#include "library/sharing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/project.hpp"
#include "core/text.hpp"
#include "library/catalogue.hpp"
#include "library/effect_files.hpp"
#include "library/json_fields.hpp"
#include "library/portable.hpp"
#include "library/preset.hpp"
#include "platform/paths.hpp"

namespace demoscope {
namespace {

/// Whether `file` is `place`, or is below it with no hidden name on the way. Both are real paths.
bool is_openly_in(const std::filesystem::path& file, const std::filesystem::path& place) {
  const std::filesystem::path way = file.lexically_relative(place);
  if (way.empty() || place.empty()) return false;
  return way == "." || std::none_of(way.begin(), way.end(), [](const std::filesystem::path& name) {
           return to_utf8(name).starts_with('.');
         });
}

/// A draft does not run, so it is not shared.
Effect as_it_runs(Effect effect) {
  effect.draft.reset();
  return effect;
}

/// The main file is not among them: the user chose that one.
std::vector<std::filesystem::path> files_brought_in(const Effect& effect) {
  std::vector<std::filesystem::path> files = files_read_by(as_it_runs(effect));
  if (!files.empty()) files.erase(files.begin());
  return files;
}

std::vector<std::string> embedding_notes(const Effect& effect, std::string_view noun) {
  std::vector<std::string> names;
  if (effect.path.empty()) {
    const Source& source = effect.program->source();
    for (std::size_t file = 1; file < source.files.size(); ++file) {
      names.push_back(source.files[file].name);
    }
  } else {
    names.push_back(to_utf8(effect.path.filename()));
  }
  for (const std::filesystem::path& file : files_brought_in(effect)) {
    names.push_back(to_utf8(file.lexically_proximate(effect.path.parent_path())));
  }
  for (const auto& [name, bytes] : effect.setup.attachments) {
    names.push_back(fmt::format("the attachment '{}'", name));
  }
  if (names.empty()) return {};
  return {fmt::format("The {} embeds {}.", noun, join(names, ", "))};
}

/// A preset's fields all go into the effect, so one that holds nothing else, such as comments,
/// loses nothing to its update.
bool only_updates_preset(const Effect& effect, const std::filesystem::path& file) {
  const auto is_it = [&](const std::filesystem::path& each) { return is_same_file(each, file); };
  return std::any_of(effect.option_files.begin(), effect.option_files.end(), is_it) &&
         Json::accept(as_text(read_file(file, kLargestPreset)));
}

}  // namespace

std::vector<std::filesystem::path> private_files(const Effect& effect, const Consent& consent) {
  if (effect.path.empty()) return {};
  std::vector<std::filesystem::path> places{project_root(effect.path)};
  for (const std::filesystem::path& place : consent) places.push_back(real_path(place));

  std::vector<std::filesystem::path> found;
  for (const std::filesystem::path& named : files_brought_in(effect)) {
    const std::filesystem::path file = real_path(named);
    const auto holds_it = [&](const auto& place) { return is_openly_in(file, place); };
    if (std::none_of(places.begin(), places.end(), holds_it)) {
      found.push_back(file.empty() ? named : file);
    }
  }
  return found;
}

SharedPreset share_preset(const Effect& effect, const Consent& consent, std::string_view noun) {
  require_program(effect);
  if (const auto files = private_files(effect, consent); !files.empty()) {
    throw Error(
        fmt::format("nothing was written: the {} would embed {}, outside the source's project "
                    "or hidden in it; --embed PATH allows a file or a folder",
                    noun, list_paths(files)));
  }
  SharedPreset shared{write_preset(portable(as_it_runs(effect))), embedding_notes(effect, noun)};
  if (shared.text.size() > kLargestPreset) {
    throw Error(fmt::format("nothing was written: the preset would be over the limit of {} MB",
                            kLargestPreset >> 20));
  }
  shared.effect = read_preset("the preset", shared.text);
  if (const auto error = draft_error(shared.effect)) {
    throw Error("nothing was written, as the preset would not open: " + error->text());
  }
  return shared;
}

std::vector<std::string> save_preset(const Effect& effect, const std::filesystem::path& file,
                                     const Consent& consent) {
  check_write(effect, file, only_updates_preset(effect, file) ? file : "");
  SharedPreset preset = share_preset(effect, consent);
  write_file(file, as_bytes(preset.text));
  return std::move(preset.notes);
}

void require_program(const Effect& effect) {
  if (effect.program != stand_in_program(effect.language())) return;
  if (auto error = draft_error(effect)) throw Error(std::move(*error));
}

std::string list_paths(const std::vector<std::filesystem::path>& paths) {
  std::vector<std::string> names(paths.size());
  std::transform(paths.begin(), paths.end(), names.begin(),
                 [](const std::filesystem::path& path) { return to_utf8(path); });
  return join(names, ", ");
}

}  // namespace demoscope
