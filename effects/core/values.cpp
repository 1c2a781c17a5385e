#include "core/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "core/text.hpp"

namespace demoscope {
namespace {

struct WholeRange {
  int low = 0;
  int high = 0;
};

/// The whole numbers that a kind can mean, where that is fewer than a literal can hold.
std::optional<WholeRange> kind_limits(const Outline& outline, const Parameter& parameter) {
  // An unmarked literal only looks like a colour: carts put patterns and flags in the other bits.
  if (!parameter.marked || !parameter.naming_mark.empty()) return std::nullopt;
  switch (parameter.kind) {
    case ParameterKind::colour:
    case ParameterKind::ramp: {
      // Where colours use the top bit of a byte, people write them as negative numbers too.
      const int last = outline.colours.number_of(int(outline.colours.palette.size()) - 1);
      return last < 128 ? WholeRange{0, last} : WholeRange{-128, 255};
    }
    case ParameterKind::glyph: return WholeRange{0, 255};
    default: return std::nullopt;
  }
}

[[noreturn]] void reject(const Parameter& parameter, std::string_view wanted,
                         std::string_view given) {
  throw Error(fmt::format("parameter '{}' takes {}, not '{}'", parameter.name, wanted, given));
}

Raw parse_toggle(const Outline& outline, const Parameter& parameter, std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "true" || outline.numbers.parse(word) == outline.numbers.one()) {
    return outline.numbers.one();
  }
  if (word == "false" || outline.numbers.parse(word) == 0) return 0;
  reject(parameter, "true, false, 1 or 0", text);
}

Raw parse_choice(const Outline& outline, const Parameter& parameter, std::string_view text) {
  const auto& choices = parameter.choices;
  auto found = std::find(choices.begin(), choices.end(), text);
  if (found == choices.end()) {
    found = std::find_if(choices.begin(), choices.end(), [&](const auto& choice) {
      return lower_case(choice) == lower_case(text);
    });
  }
  if (found == choices.end()) {
    throw Error(fmt::format("parameter '{}' takes one of {}, not '{}'{}", parameter.name,
                            join(choices, ", "), text, suggest_nearest(text, choices)));
  }
  return outline.numbers.from_whole(static_cast<int>(found - choices.begin()));
}

Raw parse_number(const Outline& outline, const Parameter& parameter, std::string_view text) {
  const NumberFormat numbers = outline.numbers;
  const auto raw = numbers.parse(text);
  if (!raw) reject(parameter, "a number", text);

  // In a cart a literal wraps, but a value typed for one is then a mistake. Bits are not a size,
  // so a pattern or a hex number may use all of the word.
  const std::string spelled = lower_case(text);
  const bool bits = parameter.kind == ParameterKind::pattern ||
                    spelled.find_first_of("xb$%") != std::string::npos;
  const double size = std::strtod(spelled.c_str(), nullptr);
  const double reach = numbers.to_double(std::numeric_limits<Raw>::min());
  if (size < reach || size >= -reach * (bits ? 2 : 1)) {
    reject(parameter, fmt::format("a number from {} to below {}", reach, -reach * (bits ? 2 : 1)),
           text);
  }
  const bool whole_only = !numbers.has_fractions() || parameter.kind == ParameterKind::integer;
  const std::size_t dot = std::min(spelled.find('.'), spelled.size());
  if (whole_only && spelled.find_first_not_of(".0", dot) != std::string::npos) {
    reject(parameter, "a whole number", text);
  }
  const auto limits = kind_limits(outline, parameter);
  if (limits && (numbers.floor(*raw) < limits->low || numbers.floor(*raw) > limits->high)) {
    reject(parameter, fmt::format("numbers from {} to {}", limits->low, limits->high), text);
  }
  return *raw;
}

/// Whether `byte` continues a UTF-8 character, so that text may not be cut before it.
bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

}  // namespace

const Parameter& require_parameter(const Outline& outline, std::string_view name) {
  if (const Parameter* parameter = outline.find(name)) return *parameter;
  std::vector<std::string> names;
  names.reserve(outline.parameters.size());
  for (const Parameter& parameter : outline.parameters) names.push_back(parameter.name);
  throw Error(fmt::format("unknown parameter '{}'{}", name, suggest_nearest(name, names)));
}

std::vector<Raw> parse_value(const Outline& outline, const Parameter& parameter,
                             std::string_view text) {
  const auto items = parameter.is_list() ? split(text, ',') : std::vector{text};
  const bool padded = parameter.kind == ParameterKind::sequence;
  if (padded ? items.size() > parameter.count : items.size() != parameter.count) {
    throw Error(fmt::format("parameter '{}' takes {}{} values, not {}", parameter.name,
                            padded ? "up to " : "", parameter.count, items.size()));
  }
  const auto parse_item = parameter.has_choices()                   ? parse_choice
                          : parameter.kind == ParameterKind::toggle ? parse_toggle
                                                                    : parse_number;
  std::vector<Raw> value(parameter.count);
  std::transform(items.begin(), items.end(), value.begin(),
                 [&](std::string_view item) { return parse_item(outline, parameter, trim(item)); });
  return value;
}

std::string item_text(const Outline& outline, const Parameter& parameter, Raw item) {
  if (parameter.has_choices()) {
    const auto last = static_cast<int>(parameter.choices.size()) - 1;
    return parameter.choices[std::clamp(outline.numbers.floor(item), 0, last)];
  }
  if (parameter.kind == ParameterKind::toggle) return item != 0 ? "true" : "false";
  if (parameter.kind == ParameterKind::pattern) return outline.numbers.hex(item);
  return outline.numbers.decimal(item);
}

std::string value_text(const Outline& outline, const Parameter& parameter,
                       std::span<const Raw> values) {
  std::vector<std::string> items;
  for (const Raw item : parameter.of(values)) items.push_back(item_text(outline, parameter, item));
  return join(items, ",");
}

std::string range_text(const Outline& outline, const Parameter& parameter) {
  return fmt::format("{}..{}", outline.numbers.decimal(parameter.low),
                     outline.numbers.decimal(parameter.high));
}

void set_value(Setup& setup, const Parameter& parameter, std::span<const Raw> items) {
  std::copy(items.begin(), items.end(),
            setup.values.begin() + static_cast<std::ptrdiff_t>(parameter.first_literal));
}

void tweak_value(Setup& setup, const Outline& outline, const Parameter& parameter,
                 std::span<const Raw> items) {
  for (std::size_t literal = parameter.first_literal; const Raw item : items) {
    if (parameter.needs && item != setup.values[literal] &&
        item != outline.literals[literal].value) {
      setup.values[parameter.needs->first] = parameter.needs->second;
    }
    ++literal;
  }
  set_value(setup, parameter, items);
}

void set_setting(Setup& setup, const Program& program, const std::string& name, std::string value) {
  std::vector<std::string> names;
  for (const Setting& setting : program.settings()) {
    names.push_back(setting.name);
    if (setting.name != name) continue;
    const auto& choices = setting.choices;
    if (!choices.empty() && std::find(choices.begin(), choices.end(), value) == choices.end()) {
      throw Error(fmt::format("setting '{}' takes one of {}, not '{}'{}", name, join(choices, ", "),
                              value, suggest_nearest(value, choices)));
    }
    setup.settings[name] = std::move(value);
    return;
  }
  throw Error(fmt::format("unknown setting '{}'{}", name, suggest_nearest(name, names)));
}

std::string code_around(const Source& source, SourceSpan literal) {
  constexpr std::size_t kReach = 18;
  const std::string_view text = source.files[literal.file].text;
  std::size_t begin = literal.begin;
  while (begin > 0 && text[begin - 1] != '\n' &&
         (literal.begin - begin < kReach || continues_character(text[begin]))) {
    --begin;
  }
  std::size_t end = literal.end;
  while (end < text.size() && text[end] != '\n' &&
         (end - literal.end < kReach || continues_character(text[end]))) {
    ++end;
  }
  return std::string(
      trim(fmt::format("{}[{}]{}", text.substr(begin, literal.begin - begin), source.text(literal),
                       text.substr(literal.end, end - literal.end))));
}

}  // namespace demoscope
