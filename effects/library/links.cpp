#include "library/links.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/names.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "library/code_quotes.hpp"

namespace demoscope {
namespace {

using TextPair = std::pair<std::string_view, std::string_view>;

/// The text before and after the first `separator`.
TextPair cut_at(std::string_view text, char separator) {
  const std::size_t at = std::min(text.find(separator), text.size());
  return {trim(text.substr(0, at)), trim(text.substr(std::min(at + 1, text.size())))};
}

std::vector<TextPair> link_parts(std::string_view target) {
  std::vector<TextPair> parts;
  for (const std::string_view part : split(target, '&')) parts.push_back(cut_at(part, '='));
  return parts;
}

int link_count(std::string_view key, std::string_view value, int lowest) {
  const auto count = kWholeNumbers.parse(value);
  if (count && *count >= lowest) return *count;
  throw Error(fmt::format("a link's {} is a whole number from {}, not '{}'", key, lowest, value));
}

double link_rate(std::string_view key, std::string_view value) {
  const double rate = kFixedPoint.to_double(kFixedPoint.parse(value).value_or(0));
  if (rate > 0) return rate;
  throw Error(fmt::format("a link's {} is above 0, not '{}'", key, value));
}

template <typename Enum>
Enum link_choice(std::string_view key, std::string_view value) {
  if (const auto choice = find_named<Enum>(value)) return *choice;
  throw Error(fmt::format("unknown {} '{}' in a link{}", key, value,
                          suggest_nearest(value, all_names<Enum>())));
}

/// What a link makes of an effect.
struct LinkedScene {
  Effect effect;
  std::optional<int> frame;
  std::optional<int> step;
  std::optional<double> speed;
  std::optional<double> steps_per_second;
  Looking looking;

  void read(std::string_view key, std::string_view value) {
    if (key == "preset" || key == "reset" || read_setup(key, value)) return;
    if (key == "frame") {
      frame = link_count(key, value, 1);
    } else if (key == "step") {
      step = link_count(key, value, 0);
    } else if (key == "speed") {
      speed = link_rate(key, value);
    } else if (key == "steps") {
      steps_per_second = link_rate(key, value);
    } else if (key == "overlay") {
      looking.overlay = link_choice<Overlay>(key, value);
    } else if (key == "pixel") {
      const auto [x, y] = cut_at(value, ',');
      looking.pixel = Point{link_count("pixel's x", x, 0), link_count("pixel's y", y, 0)};
    } else if (key == "paint") {
      effect.painted = {unescaped_from_link(value)};
      static_cast<void>(effect.program->formula(effect.painted.typed));
    } else if (key == "paint_code") {
      effect.painted = {{}, code(value)};
    } else {
      const std::array<std::string, 17> keys{
          "preset", "reset", "set",   "setting", "seed",    "cpu",   "view",  "mute",      "hold",
          "frame",  "step",  "speed", "steps",   "overlay", "pixel", "paint", "paint_code"};
      throw Error(fmt::format("unknown part '{}' in a link{}", key, suggest_nearest(key, keys)));
    }
  }

 private:
  [[nodiscard]] SourceSpan code(std::string_view quote) const {
    return CodeQuotes(effect.program->source()).find(quote);
  }

  bool read_setup(std::string_view key, std::string_view value) {
    Setup& setup = effect.setup;
    const auto [name, given] = cut_at(value, ':');
    if (key == "set") {
      const Parameter& parameter = require_parameter(effect.outline(), name);
      tweak_value(setup, effect.outline(), parameter,
                  parse_value(effect.outline(), parameter, given));
    } else if (key == "setting") {
      set_setting(setup, *effect.program, std::string(name), unescaped_from_link(given));
    } else if (key == "seed") {
      setup.seed = link_count(key, value, std::numeric_limits<int>::min());
    } else if (key == "cpu") {
      setup.cpu = link_choice<CpuMode>(key, value);
    } else if (key == "view") {
      setup.view = link_choice<View>(key, value);
    } else if (key == "mute") {
      const SourceSpan span = code(value);
      std::erase(setup.muted, span);
      setup.muted.push_back(span);
    } else if (key == "hold") {
      const auto number = effect.outline().numbers.parse(given);
      if (!number) throw Error(fmt::format("a link holds code at a number, not at '{}'", given));
      const SourceSpan span = code(name);
      std::erase_if(setup.held, [&](const Held& held) { return held.span == span; });
      setup.held.push_back({span, *number});
    } else {
      return false;
    }
    return true;
  }
};

/// The effect that a link's other parts are laid over.
Effect link_base(const Effect& shown, const Presets& presets, std::span<const TextPair> parts) {
  Effect effect = shown;
  effect.painted = {};
  for (const auto& [key, value] : parts) {
    if (key == "preset") effect = presets.load(shown, std::string(value));
    if (key != "reset") continue;
    // A link cannot carry these two, so it would lose them for good.
    Setup written = effect.outline().default_setup();
    written.attachments = std::move(effect.setup.attachments);
    written.events = std::move(effect.setup.events);
    effect.setup = std::move(written);
    effect.painted = {};
  }
  return effect;
}

void add_setup_parts(std::vector<std::string>& parts, const Effect& effect,
                     const CodeQuotes& quotes) {
  const Outline& outline = effect.outline();
  const Setup& setup = effect.setup;
  const Setup written = outline.default_setup();
  for (const Parameter& parameter : outline.parameters) {
    const auto items = parameter.of(setup.values);
    if (std::equal(items.begin(), items.end(), parameter.of(written.values).begin())) continue;
    parts.push_back(
        fmt::format("set={}:{}", parameter.name, value_text(outline, parameter, setup.values)));
  }
  for (const auto& [name, value] : setup.settings) {
    const auto marked = written.settings.find(name);
    if (marked != written.settings.end() && marked->second == value) continue;
    parts.push_back(fmt::format("setting={}:{}", name, escaped_for_link(value)));
  }
  if (setup.seed != written.seed) parts.push_back(fmt::format("seed={}", setup.seed));
  if (setup.cpu != written.cpu) parts.push_back(fmt::format("cpu={}", name_of(setup.cpu)));
  if (setup.view != written.view) parts.push_back(fmt::format("view={}", name_of(setup.view)));
  for (const SourceSpan span : setup.muted) parts.push_back("mute=" + quotes.quote(span));
  for (const auto& [span, value] : setup.held) {
    parts.push_back(fmt::format("hold={}:{}", quotes.quote(span), outline.numbers.decimal(value)));
  }
}

}  // namespace

Looking follow_link(Session& session, const Presets& presets, std::string_view target) {
  const std::vector<TextPair> parts = link_parts(target);
  const Effect before = session.effect();
  LinkedScene scene{link_base(before, presets, parts)};
  for (const auto& [key, value] : parts) scene.read(key, value);

  Effect& effect = scene.effect;
  const bool moves = scene.frame || scene.step;
  if (moves) {
    effect.position = {scene.frame.value_or(effect.position.frame),
                       scene.step.value_or(kWholeFrame)};
  }
  Player& player = session.player();
  if (effect.origin == Origin::preset || effect.setup != before.setup) {
    session.open(std::move(effect));
  } else {
    session.document().set_painted(effect.painted);
    if (moves) player.seek(effect.position);
  }
  player.set_speed(scene.speed.value_or(1));
  if (scene.steps_per_second) player.set_steps_per_second(*scene.steps_per_second);
  if (moves && !scene.speed && !scene.steps_per_second) {
    player.pause();
  } else {
    player.play();
  }
  return scene.looking;
}

std::string link_to_view(Session& session, const Looking& looking) {
  const Effect effect = session.effect();
  const CodeQuotes quotes(effect.program->source());
  std::vector<std::string> parts{"reset"};
  add_setup_parts(parts, effect, quotes);
  parts.push_back(fmt::format("frame={}", effect.position.frame));
  if (!effect.position.whole()) parts.push_back(fmt::format("step={}", effect.position.step));
  if (const Player& player = session.player(); player.playing()) {
    const auto rate = player.steps_per_second();
    parts.push_back(
        fmt::format("{}={:g}", rate ? "steps" : "speed", rate.value_or(player.speed())));
  }
  if (const Watched& painted = effect.painted; !painted.empty()) {
    parts.push_back(painted.span.empty() ? "paint=" + escaped_for_link(painted.typed)
                                         : "paint_code=" + quotes.quote(painted.span));
  }
  if (looking.overlay != Overlay::none) {
    parts.push_back(fmt::format("overlay={}", name_of(looking.overlay)));
  }
  if (looking.pixel)
    parts.push_back(fmt::format("pixel={},{}", looking.pixel->x, looking.pixel->y));
  return join(parts, "&");
}

std::string respelled_link(std::string_view target, const Program& before, const Program& after,
                           const std::function<std::string(std::string_view)>& respell) {
  const CodeQuotes old_quotes(before.source());
  const CodeQuotes quotes(after.source());
  const auto requoted = [&](std::string_view quote) {
    return quotes.quote(old_quotes.same_in(quotes, old_quotes.find(quote)));
  };
  const auto retyped = [&](std::string_view text) {
    return escaped_for_link(respell(unescaped_from_link(text)));
  };
  std::vector<std::string> parts;
  try {
    for (const auto& [key, value] : link_parts(target)) {
      const auto [name, given] = cut_at(value, ':');
      std::string spelled(value);
      if (key == "set") {
        const std::size_t literal = require_parameter(before.outline(), name).first_literal;
        spelled = fmt::format("{}:{}", after.outline().owner(literal).name, given);
      } else if (key == "setting") {
        spelled = fmt::format("{}:{}", name, retyped(given));
      } else if (key == "hold") {
        spelled = fmt::format("{}:{}", requoted(name), given);
      } else if (key == "mute" || key == "paint_code") {
        spelled = requoted(value);
      } else if (key == "paint") {
        spelled = retyped(value);
      } else if (key == "preset") {
        // It brings a source of its own, with the names that it was saved with.
        return std::string(target);
      }
      parts.push_back(spelled.empty() ? std::string(key) : fmt::format("{}={}", key, spelled));
    }
  } catch (const Error&) {
    return std::string(target);  // It was broken already, and says so when it is followed.
  }
  return join(parts, "&");
}

}  // namespace demoscope
