#include "panels/source/value_places.hpp"

#include <algorithm>

namespace demoscope::app {

ValuePlaces::ValuePlaces(const Program& program, const Listing& listing, const TextLayout& layout) {
  const std::vector<Literal>& literals = program.outline().literals;
  std::vector<int> count_by_line(layout.rows().back().line + 1);
  for (LineValue& value : program.line_values()) {
    const auto range = listing.range_of(value.span);
    if (!range || range->empty()) continue;
    // A number is its own value.
    const auto numbers = listing.numbers_in(*range);
    if (numbers.size() == 1 && literals[numbers[0].literal].span == value.span) continue;
    const int row = layout.row_of(range->end - 1);
    ++count_by_line[layout.rows()[row].line];
    places_.push_back(
        {value.span, std::move(value.name), {row, layout.column_of(row, range->begin)}});
  }
  for (Place& place : places_) {
    if (count_by_line[layout.rows()[place.at.row].line] == 1) place.name.clear();
  }
  std::stable_sort(places_.begin(), places_.end(),
                   [](const Place& a, const Place& b) { return a.at.row < b.at.row; });
  const int value_cells = program.source().language->traits().code_in_memory ? 4 : 6;
  for (auto first = places_.begin(); first != places_.end();) {
    const auto last = std::find_if(first, places_.end(),
                                   [&](const Place& each) { return each.at.row != first->at.row; });
    place_row({first, last}, listing, layout, value_cells);
    first = last;
  }
}

void ValuePlaces::place_row(std::span<Place> places, const Listing& listing,
                            const TextLayout& layout, int value_cells) {
  const int row = places.front().at.row;
  int code_end = 0;
  int comment_start = layout.columns();
  int row_end = 0;
  layout.walk(row, [&](TextRange character, int column, int width) {
    if (is_blank(listing.text()[character.begin])) return;
    row_end = column + width;
    if (listing.kind_at(character.begin) < TokenKind::comment) {
      code_end = row_end;
      comment_start = layout.columns();
    } else {
      comment_start = std::min(comment_start, column);
    }
  });
  int needed = 0;
  for (const Place& place : places) needed += 1 + int(place.name.size()) + value_cells;
  const bool before_comment = code_end + needed <= comment_start;
  const bool below = !before_comment && row_end + needed > layout.columns();
  if (below) rows_with_strips_.push_back(row);
  for (Place& place : places) {
    place.below = below;
    needed -= 1 + int(place.name.size()) + value_cells;
    const int last_fit = layout.columns() - needed - int(place.name.size()) - value_cells;
    place.at.column = below ? std::max(0, std::min(place.at.column, last_fit))
                            : (before_comment ? code_end : row_end) + 1;
  }
}

std::span<const ValuePlaces::Place> ValuePlaces::in_rows(int first, int last) const {
  const auto after = [&](int row) {
    return std::partition_point(places_.begin(), places_.end(),
                                [&](const Place& each) { return each.at.row <= row; });
  };
  return {after(first - 1), after(last)};
}

int ValuePlaces::strips_above(int row) const {
  return int(std::lower_bound(rows_with_strips_.begin(), rows_with_strips_.end(), row) -
             rows_with_strips_.begin());
}

}  // namespace demoscope::app
