#include "page/controls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/names.hpp"
#include "core/values.hpp"

namespace demoscope::page {
namespace {

bool has_colours(const Parameter& parameter) {
  return parameter.kind == ParameterKind::colour || parameter.kind == ParameterKind::ramp;
}

/// Of a grid, whose cells are the whole bits of its items, the highest first. 0 if it is no grid.
int cells_per_item(const Parameter& parameter) {
  if (parameter.kind == ParameterKind::pattern) return 16;
  return parameter.kind == ParameterKind::glyph ? 8 : 0;
}

Raw bit_of_cell(const Outline& outline, const Parameter& parameter, int cell) {
  const int each = cells_per_item(parameter);
  return outline.numbers.from_whole(1 << (each - 1 - cell % each));
}

}  // namespace

std::string css_colour(Rgb colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::vector<Parameter> shown_parameters(const Effect& effect) {
  const Outline& outline = effect.outline();
  std::vector<Parameter> shown;
  std::copy_if(outline.parameters.begin(), outline.parameters.end(), std::back_inserter(shown),
               [](const Parameter& parameter) { return parameter.marked; });
  for (const std::size_t literal : effect.pins) {
    if (!outline.owner(literal).marked) shown.push_back(outline.owner(literal));
  }
  return shown;
}

Json describe_control(const Program& program, const Parameter& parameter) {
  const Outline& outline = program.outline();
  const SourceSpan literal = outline.literals[parameter.first_literal].span;
  Json control;
  control["name"] = parameter.name;
  control["kind"] = name_of(parameter.kind);
  control["help"] = parameter.marked ? parameter.help : code_around(program.source(), literal);
  control["options"] = parameter.choices;
  if (parameter.has_range()) {
    const double low = outline.numbers.to_double(parameter.low);
    const double high = outline.numbers.to_double(parameter.high);
    const bool whole = parameter.kind == ParameterKind::integer || !outline.numbers.has_fractions();
    // A hundred to a thousand stops, at round numbers.
    const double grain = std::pow(10, std::floor(std::log10(std::max(high - low, 0.01))) - 2);
    control["range"] = {{"whole", whole}, {"grain", whole ? 1 : grain}};
  }
  if (has_colours(parameter)) {
    const Colours colours = outline.colours_for(parameter.first_literal);
    for (int entry = 0; entry < std::ssize(colours.palette); ++entry) {
      control["options"].push_back(std::to_string(colours.number_of(entry)));
      control["colours"].push_back(css_colour(colours.palette[entry]));
    }
  }
  return control;
}

Json describe_value(const Outline& outline, const Parameter& parameter,
                    std::span<const Raw> values) {
  const NumberFormat numbers = outline.numbers;
  const std::span<const Raw> items = parameter.of(values);
  Json value;
  value["text"] = value_text(outline, parameter, values);
  // A value may be typed beyond the slider's reach.
  value["low"] = numbers.decimal(std::min(parameter.low, items[0]));
  value["high"] = numbers.decimal(std::max(parameter.high, items[0]));
  value["picks"] = value["cells"] = Json::array();
  for (const Raw item : items) {
    const int whole = numbers.floor(item);
    value["picks"].push_back(has_colours(parameter)
                                 ? outline.colours_for(parameter.first_literal).entry_of(whole)
                                 : whole);
    for (int cell = 0; cell < cells_per_item(parameter); ++cell) {
      value["cells"].push_back((item & bit_of_cell(outline, parameter, cell)) != 0);
    }
  }
  return value;
}

std::vector<Raw> items_after(const Json& command, const Outline& outline,
                             const Parameter& parameter, std::span<const Raw> values) {
  const std::string verb = command.at("do");
  if (verb == "type") return parse_value(outline, parameter, std::string(command.at("text")));
  if (verb == "slide") return {outline.numbers.from_double(command.at("number"))};

  std::vector<Raw> items(parameter.of(values).begin(), parameter.of(values).end());
  const int index = command.at("index");
  if (verb == "pick") {
    const int option = command.at("option");
    items.at(index) = outline.numbers.from_whole(
        has_colours(parameter) ? outline.colours_for(parameter.first_literal).number_of(option)
                               : option);
  } else {
    Raw& item = items.at(index / cells_per_item(parameter));
    const Raw bit = bit_of_cell(outline, parameter, index);
    item = command.at("on") ? item | bit : item & ~bit;
  }
  return items;
}

}  // namespace demoscope::page
