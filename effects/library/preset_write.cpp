// The layout is ours, not the JSON library's, so that a number keeps its shortest spelling and a
// glyph or an event stays on one line.
#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/values.hpp"
#include "library/catalogue.hpp"
#include "library/json_fields.hpp"
#include "library/preset.hpp"
#include "library/source_json.hpp"

namespace demoscope {
namespace {

using Lines = std::vector<std::string>;

std::string keyed(std::string_view key, std::string_view value) {
  return fmt::format("{}: {}", dump_json(key), value);
}

/// Adds a field that is a list or an object, an item a line, unless it is empty.
void add_block(Lines& fields, std::string_view key, std::string_view brackets, const Lines& items) {
  if (items.empty()) return;
  fields.push_back(keyed(
      key, fmt::format("{}\n    {}\n  {}", brackets[0], join(items, ",\n    "), brackets[1])));
}

bool is_tweaked(const Effect& effect, const Parameter& parameter) {
  const std::size_t literal = parameter.first_literal;
  return effect.setup.values[literal] != effect.outline().literals[literal].value;
}

/// Whether the preset points into the source, and so would go wrong if a built-in's changed.
bool needs_source(const Effect& effect) {
  const auto& parameters = effect.outline().parameters;
  return !is_built_in(effect) || !effect.pins.empty() || !effect.setup.muted.empty() ||
         !effect.setup.held.empty() || !effect.painted.span.empty() ||
         std::any_of(parameters.begin(), parameters.end(), [&](const Parameter& parameter) {
           return !parameter.marked && is_tweaked(effect, parameter);
         });
}

Lines parameter_lines(const Effect& effect) {
  Lines lines;
  for (const Parameter& parameter : effect.outline().parameters) {
    if (parameter.marked || is_tweaked(effect, parameter)) {
      lines.push_back(
          keyed(parameter.name, value_json(effect.outline(), parameter, effect.setup.values)));
    }
  }
  return lines;
}

/// Those that the marks give are part of the source: they name its labels, which may change.
std::map<std::string, std::string> own_settings(const Effect& effect) {
  auto settings = effect.setup.settings;
  for (const auto& [name, value] : effect.outline().settings) {
    if (settings.contains(name) && settings[name] == value) settings.erase(name);
  }
  return settings;
}

std::string span_fields(SourceSpan span) {
  return fmt::format(R"("file": {}, "begin": {}, "end": {})", span.file, span.begin, span.end);
}

std::string span_json(SourceSpan span) { return fmt::format("{{{}}}", span_fields(span)); }

std::string event_json(const Event& event) {
  const std::string step = event.at.whole() ? "" : fmt::format(R"( "step": {},)", event.at.step);
  return fmt::format(R"({{"frame": {},{} "kind": "{}", "target": {}, "value": {}}})",
                     event.at.frame, step, name_of(event.kind), event.target, event.value);
}

template <typename Range, typename Spell>
Lines lines_of(const Range& range, Spell spell) {
  Lines lines(range.size());
  std::transform(range.begin(), range.end(), lines.begin(), spell);
  return lines;
}

}  // namespace

std::string value_json(const Outline& outline, const Parameter& parameter,
                       std::span<const Raw> values) {
  const bool quoted = parameter.has_choices() || parameter.kind == ParameterKind::pattern;
  const Lines items = lines_of(parameter.of(values), [&](Raw item) {
    const std::string text = item_text(outline, parameter, item);
    return quoted ? dump_json(text) : text;
  });
  return parameter.is_list() ? fmt::format("[{}]", join(items, ", ")) : items.front();
}

std::string write_preset(const Effect& effect, WithSource with_source) {
  const Setup& setup = effect.setup;
  Lines fields{keyed("format", std::to_string(kPresetFormat)),
               keyed("effect", dump_json(effect.name)),
               keyed("frame", std::to_string(effect.position.frame))};
  if (!effect.position.whole())
    fields.push_back(keyed("step", std::to_string(effect.position.step)));
  fields.push_back(keyed("seed", std::to_string(setup.seed)));
  if (effect.language().traits().has_cpu_limit || setup.cpu != CpuMode::console) {
    fields.push_back(keyed("cpu", dump_json(name_of(setup.cpu))));
  }
  if (effect.outline().crop || setup.view != View::crop) {
    fields.push_back(keyed("view", dump_json(name_of(setup.view))));
  }
  add_block(fields, "settings", "{}", lines_of(own_settings(effect), [](const auto& setting) {
              return keyed(setting.first, dump_json(setting.second));
            }));
  add_block(fields, "params", "{}", parameter_lines(effect));
  add_block(fields, "pins", "[]", lines_of(effect.pins, [&](std::size_t literal) {
              return dump_json(effect.outline().owner(literal).name);
            }));
  add_block(fields, "muted", "[]", lines_of(setup.muted, span_json));
  add_block(fields, "held", "[]", lines_of(setup.held, [&](const Held& held) {
              return fmt::format(R"({{{}, "value": {}}})", span_fields(held.span),
                                 effect.outline().numbers.decimal(held.value));
            }));
  if (const Watched& painted = effect.painted; !painted.empty()) {
    fields.push_back(keyed(
        "painted", painted.span.empty() ? dump_json(painted.typed) : span_json(painted.span)));
  }
  add_block(fields, "events", "[]", lines_of(setup.events, event_json));
  add_block(fields, "attachments", "{}", lines_of(setup.attachments, [](const auto& attachment) {
              return keyed(attachment.first, dump_json(hex_text(attachment.second)));
            }));

  Effect compiled = effect;
  compiled.draft.reset();
  if (with_source == WithSource::if_needed ? needs_source(compiled)
                                           : with_source == WithSource::always) {
    fields.push_back(keyed("source", dump_json(source_to_json(compiled.source()))));
  }
  return fmt::format("{{\n  {}\n}}\n", join(fields, ",\n  "));
}

}  // namespace demoscope
