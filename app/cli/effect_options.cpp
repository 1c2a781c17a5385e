#include "cli/effect_options.hpp"

#include <fmt/core.h>

#include "core/attachments.hpp"
#include "core/terminal.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "library/carry_over.hpp"
#include "library/catalogue.hpp"
#include "library/preset.hpp"
#include "library/preset_store.hpp"
#include "library/repairs.hpp"
#include "platform/paths.hpp"

namespace demoscope::app {
namespace {

std::pair<std::string, std::string> split_assignment(std::string_view text) {
  const std::size_t equals = text.find('=');
  return {std::string(trim(text.substr(0, equals))), std::string(text.substr(equals + 1))};
}

Effect compiled(Effect effect) {
  if (auto error = draft_error(effect)) throw Error(std::move(*error));
  return effect;
}

Effect with_preset(const Effect& base, const std::string& preset) {
  const PresetStore store;
  std::error_code unreadable;
  const bool is_file =
      names_preset_file(preset) || (!store.exists(base.name, preset) &&
                                    std::filesystem::is_regular_file(to_path(preset), unreadable));
  Effect effect = is_file ? read_preset_file(to_path(preset), &base) : store.load(base, preset);
  if (effect.name != base.name) {
    throw Error(preset, fmt::format("field 'effect': this is a preset of '{}', not of '{}'",
                                    effect.name, base.name));
  }
  return effect;
}

/// First, since a source may compile only with them, and its parameters may then be others.
void apply_settings(Effect& effect, const EffectOptions& options) {
  for (const std::string& assignment : options.settings) {
    const auto [name, text] = split_assignment(assignment);
    set_setting(effect.setup, *effect.program, name, text);
  }
  Source source = configured(effect.source(), effect);
  if (source == effect.source()) return;
  carry_over(effect, effect.language().compile(std::move(source), reader_for(effect)));
  if (effect.baseline) {
    effect.baseline = std::make_shared<Baseline>(
        Baseline{effect.source(), fingerprint_files(effect.path, effect.source()),
                 effect.baseline->repairs});
  }
}

void apply_options(Effect& effect, const EffectOptions& options) {
  Setup& setup = effect.setup;
  std::vector<std::pair<const Parameter*, std::vector<Raw>>> given;
  for (const std::string& assignment : options.values) {
    const auto [name, text] = split_assignment(assignment);
    const Parameter& parameter = require_parameter(effect.outline(), name);
    given.emplace_back(&parameter, parse_value(effect.outline(), parameter, text));
    tweak_value(setup, effect.outline(), parameter, given.back().second);
  }
  // A value that was given outright beats one that another parameter needs.
  for (const auto& [parameter, items] : given) set_value(setup, *parameter, items);
  for (const std::string& assignment : options.attachments) {
    const auto [name, file] = split_assignment(assignment);
    attach_file(setup, name, to_path(file));
    effect.option_files.push_back(absolute_path(to_path(file)));
    // An effect's crop frames its own scene, not the user's.
    if (effect.language().outgrows_crop(name)) setup.view = View::full;
  }
  setup.seed = options.seed.value_or(setup.seed);
  setup.cpu = options.cpu.value_or(setup.cpu);
  setup.view = options.view.value_or(setup.view);
}

/// With its settings and its preset.
Effect settled(Effect effect, const EffectOptions& options) {
  apply_settings(effect, options);
  effect = compiled(std::move(effect));
  if (!options.preset) return effect;
  effect = compiled(with_preset(effect, *options.preset));
  apply_settings(effect, options);
  return effect;
}

}  // namespace

Effect prepare_effect(const std::string& argument, const EffectOptions& options) {
  Effect effect = open_effect(argument);
  for (const std::string& notice : reading_notices(effect)) {
    print_text(stderr, fmt::format("{}: {}\n", effect.source().files[0].name, notice));
  }
  effect = settled(std::move(effect), options);
  apply_options(effect, options);
  return effect;
}

void prepare_window(const std::string& argument, const EffectOptions& options,
                    WindowOptions& window) {
  if (options == EffectOptions{}) {
    if (!argument.empty()) window.effect = open_effect(argument);
    return;
  }
  window.effect =
      settled(open_effect(argument.empty() ? built_in_names().front() : argument), options);
  window.adjust = [options](Effect& effect) {
    apply_settings(effect, options);
    apply_options(effect, options);
  };
}

}  // namespace demoscope::app
