#include "export/native.hpp"

#include <algorithm>

#include "core/files.hpp"
#include "core/text.hpp"
#include "core/timeline.hpp"
#include "export/differences.hpp"
#include "export/page.hpp"
#include "export/posting.hpp"
#include "library/effect_files.hpp"
#include "library/page_format.hpp"
#include "library/preset.hpp"
#include "platform/paths.hpp"

namespace demoscope {
namespace {

/// The longest that fits, since one extension may end with another.
std::string extension_of(const Effect& effect, const std::filesystem::path& file) {
  const std::string name = lower_case(to_utf8(file.filename()));
  std::string found;
  std::vector<std::string> known;
  for (const NativeFormat& format : effect_formats(effect)) {
    const std::string& extension = format.extension;
    if (name.ends_with(extension) && extension.size() > found.size()) found = extension;
    known.push_back(extension);
  }
  if (found.empty())
    throw Error(to_utf8(file), "for this effect the name must end in " + join(known, ", "));
  return found;
}

/// An effect that fails can still be exported, labelled with its last good picture.
Picture label_of(const Effect& effect, const Monitor& monitor) {
  Timeline timeline(effect.program, effect.setup, Timeline::kNoHistory);
  if (!timeline.seek(effect.position, monitor.cancelled)) throw Cancelled();
  return timeline.picture();
}

/// Whether the file is the effect's own source, and the export would change nothing in it but the
/// tweaked values.
bool only_tweaks_source(const Effect& effect, const std::filesystem::path& file,
                        const std::string& extension, const Picture& label) {
  if (!is_same_file(file, effect.path)) return false;
  // An export writes a tweaked include into the main file.
  const Source baked = effect.program->bake(effect.setup.values);
  if (!std::equal(baked.files.begin() + 1, baked.files.end(),
                  effect.program->source().files.begin() + 1))
    return false;
  Setup untweaked = effect.setup;
  untweaked.values = effect.outline().default_setup().values;
  return effect.program->write_native(extension, untweaked, label) == read_file(file);
}

Differences export_native(const Effect& effect, const std::filesystem::path& file,
                          const std::string& extension, const Monitor& monitor) {
  require_program(effect);
  AtomicFile output(file);  // First, so that a bad folder is refused before any work is done.
  const Picture label = label_of(effect, monitor);
  check_write(effect, file, only_tweaks_source(effect, file, extension, label) ? file : "");
  output.write(effect.program->write_native(extension, effect.setup, label));
  Differences differences = export_differences(effect, extension, monitor);
  output.commit();
  return differences;
}

CodeCopy measured(const Effect& effect, std::string text) {
  const auto size = effect.language().measure(text);
  const int characters = size ? size->characters : count_characters(text);
  return {std::move(text), characters, size ? std::optional(size->tokens) : std::nullopt};
}

/// Text that does not compile has no literals to put values in, and is given as typed.
std::string baked_code(const Effect& effect) {
  if (effect.draft) return effect.draft->files.front().text;
  const Source baked = effect.program->bake(effect.setup.values);
  return effect.language().plain(baked.files.front().text).text;
}

}  // namespace

std::vector<NativeFormat> effect_formats(const Effect& effect) {
  std::vector<NativeFormat> formats = effect.program->native_formats();
  formats.push_back({kPresetFileExtension, "Preset"});
  formats.push_back({kPageExtension, "Web page"});
  return formats;
}

bool holds_preset(std::string_view extension) {
  return extension == kPresetFileExtension || extension == kPageExtension;
}

std::vector<std::string> export_effect(const Effect& effect, const std::filesystem::path& file,
                                       const Monitor& monitor, const Consent& consent) {
  const std::string extension = extension_of(effect, file);
  std::vector<std::string> notes =
      extension == kPageExtension         ? save_page(effect, file, PresetStore(), consent, monitor)
      : extension == kPresetFileExtension ? save_preset(effect, file, consent)
                                          : export_native(effect, file, extension, monitor);
  monitor.report(1);
  return notes;
}

GolfedExport golf_for_export(const Effect& effect, std::string_view extension,
                             const Monitor& monitor) {
  const GolfAim aim = aim_of_format(*effect.program, extension);
  const Golfed golfed = effect.program->golf(effect.setup, {aim}, monitor);
  GolfedExport result{golfed_effect(effect, golfed), golfed.notes};
  result.notes.insert(result.notes.begin(), describe_golfing(golfed, aim));
  for (std::string& each : export_differences(result.effect, extension, monitor)) {
    result.notes.push_back(std::move(each));
  }
  if (!effect.setup.held.empty())
    result.notes.emplace_back("The expressions that are held here will take their own values.");
  return result;
}

std::vector<std::string> export_golfed(const Effect& effect, const std::filesystem::path& file,
                                       const Monitor& monitor) {
  const std::string extension = extension_of(effect, file);
  if (holds_preset(extension)) {
    throw Error(to_utf8(file), extension == kPageExtension ? "a page cannot be golfed"
                                                           : "a preset cannot be golfed");
  }
  require_program(effect);
  AtomicFile output(file);
  check_write(effect, file);
  const auto [golfed, notes] = golf_for_export(effect, extension, monitor);
  output.write(golfed.program->write_native(extension, golfed.setup, label_of(effect, monitor)));
  output.commit();
  monitor.report(1);
  return notes;
}

CodeCopy copy_of_code(const Effect& effect) { return measured(effect, baked_code(effect)); }

CodeCopy copy_for_posting(const Effect& effect) {
  const std::string code = baked_code(effect);
  const std::string bare = without_marks(code, effect.language().highlight(code));
  // Every character of a post counts, but an assembler's first line may need its indent.
  const std::size_t first = std::min(bare.find_first_not_of('\n'), bare.size());
  return measured(effect, bare.substr(first, bare.find_last_not_of(" \t\n") + 1 - first));
}

}  // namespace demoscope
