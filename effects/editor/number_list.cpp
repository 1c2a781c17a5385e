#include "editor/number_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/glossary.hpp"
#include "core/timeline.hpp"
#include "core/values.hpp"
#include "editor/live_number.hpp"

namespace demoscope {
namespace {

/// The second is late enough for the clock to have moved things.
constexpr std::array kMeasuredFrames{3, 20};
/// Each costs a run, so a large source's later numbers stay in its order.
constexpr std::size_t kMostMeasured = 1000;

std::span<const Parameter> unmarked_of(const Outline& outline) {
  const auto& all = outline.parameters;
  return std::span(all).subspan(
      std::count_if(all.begin(), all.end(), [](const Parameter& each) { return each.marked; }));
}

bool is_layout(const Outline& outline, const Parameter& number) {
  return outline.literals[number.first_literal].role == LiteralRole::layout;
}

/// Nothing if the effect cannot run so, or fails.
std::vector<Rgb> colours_shown(const ProgramPtr& program, const Setup& setup, const Slice& slice) {
  std::vector<Rgb> colours;
  try {
    Timeline timeline(program, setup, Timeline::kNoHistory);
    for (const int frame : kMeasuredFrames) {
      if (!timeline.seek({frame}, slice.monitor.cancelled, slice.monitor.cancelled)) return {};
      const Picture picture = timeline.picture();
      for (const std::uint8_t pixel : picture.pixels) colours.push_back(picture.palette[pixel]);
    }
    if (timeline.machine().failure()) colours.clear();
  } catch (const Error&) {
    colours.clear();
  }
  return colours;
}

bool continues_row(const Program& program, const Parameter& last, const Parameter& next) {
  const NumberMeaning& before = program.glossary().meanings()[last.first_literal];
  const NumberMeaning& after = program.glossary().meanings()[next.first_literal];
  return last.kind == ParameterKind::colour && next.kind == ParameterKind::colour &&
         !before.row.empty() && before.row == after.row && before.place + 1 == after.place;
}

}  // namespace

std::function<SliceEnd<Influence>(const Slice&)> measure_influence(ProgramPtr program,
                                                                   Setup setup) {
  setup.values = program->outline().default_setup().values;
  return [program = std::move(program), setup = std::move(setup), usual = std::vector<Rgb>(),
          influence = Influence(),
          done = std::size_t{0}](const Slice& slice) mutable -> SliceEnd<Influence> {
    const auto numbers = unmarked_of(program->outline());
    if (influence.empty()) {
      influence.resize(setup.values.size());
      usual = colours_shown(program, setup, slice);
    }
    while (!usual.empty() && done < std::min(numbers.size(), kMostMeasured)) {
      const Parameter& number = numbers[done++];
      if (is_layout(program->outline(), number)) continue;
      const std::size_t literal = number.first_literal;
      Setup nudged = setup;
      nudged.values[literal] =
          NumberDrag(*program, literal, setup.values[literal], DragPace::normal).nudged();
      const std::vector<Rgb> colours = colours_shown(program, nudged, slice);
      for (std::size_t pixel = 0; pixel < std::min(colours.size(), usual.size()); ++pixel) {
        influence[literal] += colours[pixel] == usual[pixel] ? 0 : 1;
      }
      if (slice.over()) return {};
    }
    return {influence};
  };
}

NumberRow number_row(const Program& program, std::span<const Parameter> numbers) {
  const auto& meanings = program.glossary().meanings();
  const std::size_t literal = numbers.front().first_literal;
  const NumberMeaning& first = meanings[literal];
  if (numbers.size() > 1) {
    return {numbers, fmt::format("{} {}-{}", first.row, first.place,
                                 meanings[numbers.back().first_literal].place)};
  }
  if (!first.text.empty()) return {numbers, first.text};
  return {numbers, code_around(program.source(), program.outline().literals[literal].span)};
}

std::vector<NumberRow> number_rows(const Program& program, const Influence& influence) {
  const auto numbers = unmarked_of(program.outline());
  std::vector<NumberRow> rows;
  for (std::size_t first = 0; first < numbers.size();) {
    std::size_t end = first + 1;
    while (end < numbers.size() && continues_row(program, numbers[end - 1], numbers[end])) ++end;
    rows.push_back(number_row(program, numbers.subspan(first, end - first)));
    first = end;
  }
  const auto weight = [&](const NumberRow& row) {
    if (is_layout(program.outline(), row.numbers.front())) return -1;
    int sum = 0;
    for (const Parameter& number : row.numbers) {
      sum += number.first_literal < influence.size() ? influence[number.first_literal] : 0;
    }
    return sum;
  };
  std::stable_sort(rows.begin(), rows.end(),
                   [&](const NumberRow& a, const NumberRow& b) { return weight(a) > weight(b); });
  return rows;
}

}  // namespace demoscope
