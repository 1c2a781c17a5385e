#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "core/files.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "library/catalogue.hpp"
#include "library/effect_files.hpp"
#include "library/json_fields.hpp"
#include "library/page_format.hpp"
#include "library/portable.hpp"
#include "library/preset.hpp"
#include "library/source_json.hpp"
#include "platform/paths.hpp"

namespace demoscope {
namespace {

using WordLimits = std::numeric_limits<std::int32_t>;

void check_format(const Field& preset) {
  const Field field = preset.require("format");
  const int format = field.whole(1, WordLimits::max());
  if (format > kPresetFormat) {
    field.fail(fmt::format("format {} needs a newer demoscope; this one reads up to format {}",
                           format, kPresetFormat));
  }
}

Effect effect_of(const Field& preset, const Effect* base) {
  const Field named = preset.require("effect");
  const std::string name(trim(named.text()));
  const auto stored = preset.find("source");
  const auto source = stored ? std::optional(source_from_json(*stored)) : std::nullopt;

  Effect effect;
  const bool of_base = base != nullptr && !base->draft && !base->path.empty() && base->name == name;
  if (of_base && (!source || without_main_folder(*source) == without_main_folder(base->source()))) {
    effect = {name, base->path, base->program, base->outline().default_setup()};
    effect.baseline = base->baseline;
  } else if (source) {
    stored->blame([&] { effect = open_source(name, *source, no_files()); });
  } else {
    named.blame([&] { effect = open_built_in(name); });
  }
  effect.origin = Origin::preset;
  if (base != nullptr) {
    // What the user named stays safe from writes, even if the preset's source takes its place.
    if (effect.path.empty()) effect.option_files = files_read_by(*base);
    for (const std::filesystem::path& file : base->option_files)
      effect.option_files.push_back(file);
  }
  return effect;
}

/// A list's items with commas, as `--set` takes them.
std::string typed_value(const Field& field, const Parameter& parameter) {
  if (!parameter.is_list() || !field.json().is_array()) return field.spelling();
  std::vector<std::string> items;
  for (const Field& item : field.items()) items.push_back(item.spelling());
  return join(items, ",");
}

void read_parameters(const Field& params, Effect& effect, bool has_source) {
  for (const auto& member : params.members()) {
    const Field& field = member.second;
    const Parameter* parameter = nullptr;
    field.blame([&] { parameter = &require_parameter(effect.outline(), member.first); });
    if (!parameter->marked && !has_source) {
      field.fail("an unmarked number's name changes with the source, so it needs a 'source' field");
    }
    const std::string text = typed_value(field, *parameter);
    field.blame([&] {
      set_value(effect.setup, *parameter, parse_value(effect.outline(), *parameter, text));
    });
  }
}

Position read_position(const Field& object, int earliest_frame) {
  Position position{1};
  if (const auto frame = object.find("frame"))
    position.frame = frame->whole(earliest_frame, kLastFrame);
  if (const auto step = object.find("step")) position.step = step->whole(0, kWholeFrame);
  return position;
}

void read_events(const Field& events, Setup& setup) {
  for (const Field& entry : events.items()) {
    entry.allow_only({"frame", "step", "kind", "target", "value"});
    const Event event{read_position(entry, 1), entry.require("kind").named<EventKind>(),
                      static_cast<std::uint32_t>(entry.require("target").whole(0, kMemorySize - 1)),
                      entry.require("value").whole(WordLimits::min(), WordLimits::max())};
    if (!setup.events.empty() && event.at < setup.events.back().at) {
      entry.fail("events must be in order of frame and step");
    }
    setup.events.push_back(event);
  }
}

/// Of an object that has a span's fields among its own.
SourceSpan read_span(const Field& entry, const Effect& effect) {
  const auto& files = effect.program->source().files;
  const int file = entry.require("file").whole(0, std::ssize(files) - 1);
  const int begin = entry.require("begin").whole(0, std::ssize(files[file].text));
  const int end = entry.require("end").whole(begin, std::ssize(files[file].text));
  return {static_cast<std::uint32_t>(file), static_cast<std::uint32_t>(begin),
          static_cast<std::uint32_t>(end)};
}

void read_muted(const Field& muted, Effect& effect) {
  for (const Field& entry : muted.items()) {
    entry.allow_only({"file", "begin", "end"});
    effect.setup.muted.push_back(read_span(entry, effect));
  }
}

void read_held(const Field& held, Effect& effect) {
  for (const Field& entry : held.items()) {
    entry.allow_only({"file", "begin", "end", "value"});
    const Field value = entry.require("value");
    const auto raw = effect.outline().numbers.parse(value.spelling());
    if (!raw) value.fail("an expression is held at a number");
    effect.setup.held.push_back({read_span(entry, effect), *raw});
  }
}

/// Text is an expression that was typed, and an object is one of the source's.
Watched read_painted(const Field& painted, const Effect& effect) {
  if (!painted.json().is_object()) return {painted.text()};
  painted.allow_only({"file", "begin", "end"});
  return {{}, read_span(painted, effect)};
}

void read_options(const Field& preset, Effect& effect) {
  Setup& setup = effect.setup;
  if (const auto seed = preset.find("seed")) {
    setup.seed = seed->whole(WordLimits::min(), WordLimits::max());
  }
  if (const auto cpu = preset.find("cpu")) setup.cpu = cpu->named<CpuMode>();
  if (const auto view = preset.find("view")) setup.view = view->named<View>();
  if (const auto settings = preset.find("settings")) {
    for (const auto& member : settings->members()) {
      const std::string value = member.second.spelling();
      member.second.blame([&] { set_setting(setup, *effect.program, member.first, value); });
    }
  }
  if (const auto attachments = preset.find("attachments")) {
    for (const auto& [name, bytes] : attachments->members()) {
      setup.attachments[name] = bytes.hex_bytes();
    }
  }
}

}  // namespace

Effect read_preset(const std::string& file, std::string_view json, const Effect* base) {
  const Json root = parse_json(file, json);
  const Field preset(root, file);
  // A newer format may have other fields, and that is then the cause to name.
  if (preset.find("format")) check_format(preset);
  preset.allow_only({"format", "effect", "frame", "step", "seed", "cpu", "view", "settings",
                     "params", "pins", "muted", "held", "painted", "events", "attachments",
                     "source"});
  check_format(preset);

  Effect effect = effect_of(preset, base);
  effect.position = read_position(preset, 1);
  if (effect.draft) return effect;

  read_options(preset, effect);
  if (const auto params = preset.find("params")) {
    read_parameters(*params, effect, preset.find("source") || !effect.path.empty());
  }
  if (const auto pins = preset.find("pins")) {
    for (const Field& pin : pins->items()) {
      const std::string name = pin.text();
      pin.blame(
          [&] { effect.pins.push_back(require_parameter(effect.outline(), name).first_literal); });
    }
  }
  if (const auto muted = preset.find("muted")) read_muted(*muted, effect);
  if (const auto held = preset.find("held")) read_held(*held, effect);
  if (const auto painted = preset.find("painted")) effect.painted = read_painted(*painted, effect);
  if (const auto events = preset.find("events")) read_events(*events, effect.setup);
  return effect;
}

bool names_preset_file(std::string_view name) {
  return lower_case(name).ends_with(kPresetFileExtension) || names_page(name);
}

Effect read_preset_file(const std::filesystem::path& path, const Effect* base) {
  const std::string name = to_utf8(path);
  const Bytes contents = read_file(path, kLargestPreset);
  const std::string_view text = as_text(contents);
  Effect effect = read_preset(name, names_page(name) ? preset_in_page(name, text) : text, base);
  effect.option_files.push_back(absolute_path(path));
  return effect;
}

}  // namespace demoscope
