#include "export/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "core/values.hpp"

namespace demoscope {
namespace {

/// The seed sweeps as a whole-number parameter would.
const Outline& seed_outline() {
  static const Outline outline{
      .numbers = kWholeNumbers,
      .literals = {Literal{}},
      .parameters = {{kSeedAxis, ParameterKind::integer, 0, 1, true, 0, 4}},
      .owners = {0},
      .marked_names = {{kSeedAxis, 0}}};
  return outline;
}

void check_stop_count(std::string_view name, std::ptrdiff_t count) {
  if (count < 1 || count > kMostStops) {
    throw Error(
        fmt::format("a sweep of {} takes from 1 to {} values, not {}", name, kMostStops, count));
  }
}

/// Reads the part of an axis after the `=`, for one parameter.
class StopReader {
 public:
  StopReader(const Outline& outline, const Parameter& parameter)
      : outline_(outline), parameter_(parameter), numbers_(outline.numbers) {}

  [[nodiscard]] std::vector<SweepStop> read(std::string_view text) const {
    if (text.empty()) return whole_range();
    if (text.find(':') != std::string_view::npos) return read_range(split(text, ':'));
    const bool bars = parameter_.is_list() || text.find('|') != std::string_view::npos;
    std::vector<SweepStop> stops;
    for (const auto value : split(text, bars ? '|' : ',')) stops.push_back(stop_at(trim(value)));
    check_stop_count(parameter_.name, std::ssize(stops));
    return stops;
  }

 private:
  [[nodiscard]] std::vector<SweepStop> whole_range() const {
    const auto every = [&](int count) { return spread(0, count - 1, std::min(count, kMostStops)); };
    switch (parameter_.kind) {
      case ParameterKind::toggle: return every(2);
      case ParameterKind::colour: return every(16);
      case ParameterKind::choice: return every(int(parameter_.choices.size()));
      case ParameterKind::slider:
      case ParameterKind::integer:
        return spread(as_typed(parameter_.low), as_typed(parameter_.high),
                      usual_stops(outline_, parameter_));
      default: fail_for_want_of_values();
    }
  }

  [[nodiscard]] std::vector<SweepStop> read_range(std::span<const std::string_view> parts) const {
    if (parameter_.is_list()) fail_for_want_of_values();
    const auto count = parts.size() == 3 ? kWholeNumbers.parse(trim(parts[2])) : std::nullopt;
    if (!count) {
      throw Error(fmt::format("a range is written {}=FIRST:LAST:COUNT", parameter_.name));
    }
    check_stop_count(parameter_.name, *count);
    const auto end = [&](std::string_view text) {
      return as_typed(parse_value(outline_, parameter_, trim(text)).front());
    };
    return spread(end(parts[0]), end(parts[1]), *count);
  }

  /// Each stop goes through its decimal spelling, so that it is what `--set` would give.
  [[nodiscard]] std::vector<SweepStop> spread(double first, double last, int count) const {
    // Decimals enough to keep each stop within a hundredth of a gap of its place.
    const double gap = count > 1 ? std::abs(last - first) / (count - 1) : 0;
    const int decimals = gap > 0 ? std::clamp(2 - int(std::floor(std::log10(gap))), 0, 5) : 5;
    std::vector<SweepStop> stops;
    for (int index = 0; index < count; ++index) {
      const double value = std::lerp(first, last, index / std::max(1.0, count - 1.0));
      if (parameter_.kind == ParameterKind::slider && numbers_.has_fractions()) {
        const bool end = index == 0 || index == count - 1;
        stops.push_back(stop_at(fmt::format("{:.{}f}", value, end ? 5 : decimals)));
      } else {
        stops.push_back(stop_at(item_text(outline_, parameter_, whole_item(value))));
      }
    }
    return stops;
  }

  [[nodiscard]] Raw whole_item(double value) const {
    const int whole = int(std::lround(value));
    const bool colour = parameter_.kind == ParameterKind::colour;
    return numbers_.from_whole(colour ? outline_.colours.number_of(whole) : whole);
  }

  [[nodiscard]] double as_typed(Raw item) const {
    if (parameter_.kind == ParameterKind::colour)
      return outline_.colours.entry_of(numbers_.floor(item));
    if (parameter_.kind == ParameterKind::pattern) return std::uint16_t(numbers_.floor(item));
    return std::stod(numbers_.decimal(item));
  }

  [[nodiscard]] SweepStop stop_at(std::string_view text) const {
    SweepStop stop{{}, parse_value(outline_, parameter_, text)};
    stop.label = parameter_.is_list() ? std::string(text)
                                      : item_text(outline_, parameter_, stop.items.front());
    return stop;
  }

  [[noreturn]] void fail_for_want_of_values() const {
    throw Error(fmt::format("give the values to sweep, as in {}=A|B|C", parameter_.name));
  }

  const Outline& outline_;
  const Parameter& parameter_;
  NumberFormat numbers_;
};

std::vector<SweepStop> preset_stops(const Effect& effect, std::string_view text,
                                    const PresetStore& presets) {
  std::vector<std::string> names;
  if (text.empty()) {
    for (const PresetEntry& entry : presets.list(effect.name)) names.push_back(entry.name);
    if (names.empty()) throw Error(fmt::format("{} has no presets to sweep", effect.name));
    names.resize(std::min<std::size_t>(names.size(), kMostStops));
  } else {
    const char separator = text.find('|') != std::string_view::npos ? '|' : ',';
    for (const auto name : split(text, separator)) names.emplace_back(trim(name));
  }
  check_stop_count(kPresetAxis, std::ssize(names));
  std::vector<SweepStop> stops;
  stops.reserve(names.size());
  for (const std::string& name : names) stops.push_back({name, {}, presets.load(effect, name)});
  return stops;
}

void apply_stop(Effect& effect, const SweepAxis& axis, const SweepStop& stop) {
  if (stop.preset) return;
  if (axis.name == kSeedAxis && effect.outline().find(axis.name) == nullptr) {
    effect.setup.seed = stop.items.front();
    return;
  }
  const Parameter& parameter = require_parameter(effect.outline(), axis.name);
  if (parameter.count != stop.items.size()) {
    throw Error(fmt::format("{} is not the same length in every preset", axis.name));
  }
  set_value(effect.setup, parameter, stop.items);
}

}  // namespace

SweepAxis parse_axis(const Effect& effect, std::string_view text, const PresetStore& presets) {
  const std::size_t equals = std::min(text.find('='), text.size());
  const std::string name(trim(text.substr(0, equals)));
  const std::string_view values = trim(text.substr(std::min(equals + 1, text.size())));
  const bool own = effect.outline().find(name) != nullptr;
  if (!own && name == kPresetAxis) return {name, preset_stops(effect, values, presets)};
  const Outline& outline = !own && name == kSeedAxis ? seed_outline() : effect.outline();
  return {name, StopReader(outline, require_parameter(outline, name)).read(values)};
}

int usual_stops(const Outline& outline, const Parameter& parameter) {
  if (parameter.kind != ParameterKind::integer) return kUsualStops;
  const double span =
      outline.numbers.to_double(parameter.high) - outline.numbers.to_double(parameter.low);
  return int(std::min<double>(span + 1, kUsualStops));
}

std::vector<Effect> sweep_cells(const Effect& effect, const Sweep& sweep) {
  if (sweep.y && sweep.y->name == sweep.x.name) {
    throw Error(fmt::format("both axes sweep {}", sweep.x.name));
  }
  const SweepStop no_row;
  std::vector<Effect> cells;
  for (const SweepStop& row : sweep.y ? std::span(sweep.y->stops) : std::span(&no_row, 1)) {
    for (const SweepStop& column : sweep.x.stops) {
      Effect cell = column.preset.value_or(row.preset.value_or(effect));
      apply_stop(cell, sweep.x, column);
      if (sweep.y) apply_stop(cell, *sweep.y, row);
      cells.push_back(std::move(cell));
    }
  }
  return cells;
}

std::string cell_label(const Sweep& sweep, std::size_t cell) {
  const auto text = [](const SweepAxis& axis, std::size_t index) {
    const SweepStop& stop = axis.stops[index];
    return stop.preset ? stop.label : fmt::format("{}={}", axis.name, stop.label);
  };
  const std::size_t columns = sweep.x.stops.size();
  const std::string column = text(sweep.x, cell % columns);
  return sweep.y ? column + "\n" + text(*sweep.y, cell / columns) : column;
}

}  // namespace demoscope
