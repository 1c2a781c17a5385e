#include "library/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <exception>
#include <map>
#include <utility>

#include "core/files.hpp"
#include "core/text.hpp"
#include "library/embedded.hpp"
#include "library/page_format.hpp"
#include "library/preset.hpp"
#include "library/repairs.hpp"
#include "machines/machines.hpp"
#include "platform/paths.hpp"

namespace demoscope {
namespace {

constexpr std::string_view kTextExtension = ".txt";

std::string_view study_name(const EmbeddedFile& study) {
  return study.name.substr(0, study.name.find('.'));
}

const EmbeddedFile* find_study(std::string_view name) {
  const auto studies = embedded_studies();
  const auto found = std::find_if(studies.begin(), studies.end(), [&](const EmbeddedFile& study) {
    return study_name(study) == lower_case(name);
  });
  return found == studies.end() ? nullptr : &*found;
}

struct FileKind {
  const Language* language;
  std::size_t extension_length;
};

std::optional<FileKind> kind_by_extension(std::string_view file_name) {
  std::optional<FileKind> best;
  for (const Language* language : machines()) {
    for (const std::string& extension : language->extensions()) {
      if (lower_case(file_name).ends_with(extension) &&
          (!best || extension.size() > best->extension_length)) {
        best = {language, extension.size()};
      }
    }
  }
  return best;
}

/// Where some text or a file's contents came from.
struct Provenance {
  std::string effect_name;
  std::string file_name;
  FileReader read_beside;
  bool pasted = false;
};

Effect open_as_it_is(const Language& language, const Provenance& from,
                     std::span<const std::uint8_t> contents, std::vector<std::string> repairs) {
  Source source = language.load(from.file_name, contents, from.read_beside);
  if (from.pasted && source.files[0].text.size() <= kLongestRepaired) {
    Mended plain = language.plain(source.files[0].text);
    source.files[0].text = std::move(plain.text);
    repairs.insert(repairs.end(), plain.notes.begin(), plain.notes.end());
  }
  Effect effect = open_source(from.effect_name, std::move(source), from.read_beside);
  effect.baseline = std::make_shared<Baseline>(Baseline{effect.source(), 0, std::move(repairs)});
  return effect;
}

Effect open_contents(const Language& language, const Provenance& from,
                     std::span<const std::uint8_t> contents) {
  std::optional<Effect> as_it_is;
  std::exception_ptr failure;
  try {
    as_it_is = open_as_it_is(language, from, contents, {});
    if (!as_it_is->draft) return std::move(*as_it_is);
  } catch (const Error&) {
    failure = std::current_exception();
  }
  Mended mended = repair_contents(language, contents);
  if (!mended.notes.empty()) {
    return open_as_it_is(language, from, as_bytes(mended.text), std::move(mended.notes));
  }
  if (!as_it_is) std::rethrow_exception(failure);
  return std::move(*as_it_is);
}

/// For text that has no extension to go by.
Effect open_text(const Provenance& from, const Bytes& text) {
  Effect first = open_contents(*machines().front(), from, text);
  if (!first.draft) return first;
  const std::string code = without_fence(as_text(text));
  for (const Language* language : machines()) {
    if (language->resembles(code)) return open_contents(*language, from, text);
  }
  return first;
}

Effect with_file(Effect effect, const std::filesystem::path& path) {
  effect.path = absolute_path(path);
  Baseline baseline = *effect.baseline;
  baseline.fingerprint = fingerprint_files(effect.path, baseline.source);
  effect.baseline = std::make_shared<Baseline>(std::move(baseline));
  return effect;
}

Source load_study(const EmbeddedFile& study) {
  const Language& language = *kind_by_extension(study.name).value().language;
  return language.load(std::string(study.name), as_bytes(study.contents), no_files());
}

Source untitled_source(const Language& language, const std::string& text) {
  return language.load("untitled", as_bytes(text), no_files());
}

}  // namespace

std::vector<std::string> built_in_names() {
  constexpr std::array<std::string_view, 3> kFirst{"moon", "vertigo", "snow"};
  std::vector<std::string> names;
  for (const EmbeddedFile& study : embedded_studies()) names.emplace_back(study_name(study));
  const auto rank = [&](const std::string& name) {
    return std::pair(std::find(kFirst.begin(), kFirst.end(), name), name);
  };
  std::sort(names.begin(), names.end(),
            [&](const auto& left, const auto& right) { return rank(left) < rank(right); });
  return names;
}

Effect open_source(std::string name, Source source, const FileReader& read_beside) {
  Effect effect{std::move(name)};
  try {
    effect.program = source.language->compile(source, read_beside);
  } catch (const Error& error) {
    if (!error.diagnostic().span) throw;
    effect.program = stand_in_program(*source.language);
    effect.draft = std::move(source);
  }
  effect.setup = effect.outline().default_setup();
  return effect;
}

Effect open_built_in(std::string_view name) {
  const EmbeddedFile* study = find_study(name);
  if (study == nullptr) {
    throw Error(fmt::format("there is no built-in effect '{}'{}", name,
                            suggest_nearest(name, built_in_names())));
  }
  return open_source(std::string(study_name(*study)), load_study(*study), no_files());
}

bool is_built_in(std::string_view name, const Source& source) {
  const EmbeddedFile* study = find_study(name);
  return study != nullptr && load_study(*study) == source;
}

bool is_built_in(const Effect& effect) {
  return effect.path.empty() && is_built_in(effect.name, effect.source());
}

std::string name_of_file(const std::filesystem::path& path) {
  const std::string file_name = to_utf8(path.filename());
  const auto kind = kind_by_extension(file_name);
  return kind ? file_name.substr(0, file_name.size() - kind->extension_length)
              : to_utf8(path.stem());
}

Effect open_file(const std::filesystem::path& path) {
  const std::string extension = lower_case(to_utf8(path.extension()));
  if (names_preset_file(extension)) return read_preset_file(path);
  const Bytes contents = read_file(path);
  if (contents.empty()) throw Error(to_utf8(path), "is empty");

  const Provenance from{name_of_file(path), to_utf8(path), reader_beside(path)};
  if (extension.empty() || extension == kTextExtension) {
    return with_file(open_text(from, contents), path);
  }
  const auto kind = kind_by_extension(to_utf8(path.filename()));
  if (!kind) {
    throw Error(to_utf8(path), fmt::format("cannot open a {} file; these can be opened: {}",
                                           extension, join(openable_extensions(), " ")));
  }
  return with_file(open_contents(*kind->language, from, contents), path);
}

Effect reopen(const Effect& effect) {
  const Source& written = effect.baseline ? effect.baseline->source : effect.source();
  std::error_code unreadable;
  if (std::filesystem::exists(effect.path, unreadable)) {
    const Provenance from{effect.name, written.files[0].name, reader_beside(effect.path)};
    return with_file(open_contents(effect.language(), from, read_file(effect.path)), effect.path);
  }
  Effect fresh = open_source(effect.name, written, reader_for(effect));
  fresh.path = effect.path;
  fresh.baseline = effect.baseline;
  return fresh;
}

Source configured(Source source, const Effect& effect) {
  std::map<std::string, std::string> chosen = effect.setup.settings;
  for (const auto& [name, value] : effect.outline().settings) {
    if (chosen.contains(name) && chosen[name] == value) chosen.erase(name);
  }
  source.language->configure(source, chosen);
  return source;
}

Effect open_effect(const std::string& argument) {
  if (argument.find("://") != std::string::npos) return open_paste(argument);
  std::error_code unreadable;
  const bool bare_word = argument.find_first_of("./") == std::string::npos;
  const bool built_in =
      bare_word && (find_study(argument) != nullptr ||
                    !std::filesystem::is_regular_file(to_path(argument), unreadable));
  return built_in ? open_built_in(argument) : open_file(to_path(argument));
}

Effect open_paste(std::string_view text) {
  const std::string name = "pasted";
  const std::string lines = read_text(name, text).text;
  const std::string unfenced = without_fence(lines);
  if (trim(unfenced).empty()) throw Error("there is no text to paste");
  const auto is_preset = [](std::string_view json) { return trim(json).starts_with('{'); };
  if (is_preset(lines)) return read_preset(name, lines);

  Effect effect = open_text({name, name, no_files(), /*pasted=*/true}, as_bytes(text));
  if (effect.draft && is_preset(unfenced)) return read_preset(name, unfenced);
  effect.name += fmt::format("-{:06x}", stable_hash(trim(lines)) & 0xffffff);
  return effect;
}

Effect open_starter(const Language& language) {
  return open_source("untitled", untitled_source(language, language.starter()), no_files());
}

const ProgramPtr& stand_in_program(const Language& language) {
  static const auto programs = [] {
    std::map<const Language*, ProgramPtr> all;
    for (const Language* each : machines()) {
      all[each] = each->compile(untitled_source(*each, each->blank()), no_files());
    }
    return all;
  }();
  return programs.at(&language);
}

FileReader reader_for(const Effect& effect) {
  return effect.path.empty() ? no_files() : reader_beside(effect.path);
}

std::optional<Diagnostic> draft_error(const Effect& effect) {
  try {
    if (effect.draft) (void)effect.language().compile(*effect.draft, reader_for(effect));
  } catch (const Error& error) {
    return error.diagnostic();
  }
  return std::nullopt;
}

std::uint64_t fingerprint_files(const std::filesystem::path& main_file, const Source& source) {
  std::vector<std::string> names{to_utf8(main_file.filename())};
  for (std::size_t index = 1; index < source.files.size(); ++index) {
    names.push_back(source.files[index].name);
  }
  for (const auto& [name, bytes] : source.data) names.push_back(name);

  std::uint64_t fingerprint = 0;
  for (const std::string& name : names) {
    const auto path = path_beside(main_file, name);
    std::error_code unreadable;
    if (!std::filesystem::is_regular_file(path, unreadable)) continue;
    try {
      fingerprint = fingerprint * 31 + std::hash<std::string_view>()(as_text(read_file(path)));
    } catch (const Error&) {
      ++fingerprint;  // That is a change too, and reloading will say what is wrong.
    }
  }
  return fingerprint;
}

std::vector<std::string> openable_extensions() {
  std::vector<std::string> extensions{kPresetFileExtension, kPageExtension,
                                      std::string(kTextExtension)};
  for (const Language* language : machines()) {
    for (std::string& extension : language->extensions()) {
      if (extension != kTextExtension) extensions.push_back(std::move(extension));
    }
  }
  return extensions;
}

}  // namespace demoscope
