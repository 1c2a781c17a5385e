#include "page/source_view.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "core/text.hpp"

namespace demoscope::page {
namespace {

/// In the order of `TokenKind`.
constexpr std::array kTokenClasses{"name",   "keyword", "builtin", "number",
                                   "string", "symbol",  "comment", "mark"};

/// A browser lays out a whole line again when one number in it changes, so a longer one is cut.
constexpr std::size_t kMostRunsInLine = 400;

/// Where in the list the range that has `offset` is, or else the last one before it.
template <typename Ranges>
std::size_t index_of_range(const Ranges& ranges, std::size_t offset) {
  const auto later = std::partition_point(ranges.begin(), ranges.end(),
                                          [&](TextRange each) { return each.begin <= offset; });
  return later == ranges.begin() ? 0 : later - ranges.begin() - 1;
}

}  // namespace

SourceView::SourceView(ProgramPtr program, SourceMode mode) : program_(std::move(program)) {
  const Source& source = program_->source();
  const std::vector<Raw> written = program_->outline().default_setup().values;
  for (std::uint32_t file = 0; file < source.files.size(); ++file) {
    Listing listing(*source.language, file, source.files[file].text, mode);
    listing.show_values(program_->outline(), written);
    std::vector<Line> lines = lines_of(listing);
    files_.push_back({std::move(listing), std::move(lines)});
  }
}

std::vector<SourceView::Line> SourceView::lines_of(const Listing& listing) const {
  const std::string& text = listing.text();
  std::vector<bool> starts_token(text.size() + 1);
  for (const Token& token : program_->source().language->highlight(text)) {
    starts_token[token.begin] = starts_token[token.end] = true;
  }

  std::vector<Line> lines;
  int number = listing.tidied() ? 1 : program_->source().files[listing.file()].first_line;
  for (const std::string_view row : split(text, '\n')) {
    const auto begin = std::size_t(row.data() - text.data());
    Line line{{begin, begin + row.size()}, number++};
    const std::size_t first = begin + std::min(row.find_first_not_of(" \t"), row.size());
    // What a mark on a line of its own says is on the page already, as the title or a note.
    const auto is_mark = [&](std::size_t at) { return listing.kind_at(at) == TokenKind::mark; };
    if (first == line.end ? lines.empty() : is_mark(first) && is_mark(line.end - 1)) continue;

    std::size_t at = begin;
    const auto add_tokens = [&](std::size_t end) {
      while (at < end) {
        Run& run = line.runs.emplace_back(Run{{at, at}});
        for (++at; at < end && !starts_token[at];) ++at;
        run.end = at;
      }
    };
    for (const Listing::Number& each : listing.numbers_in(line)) {
      if (each.begin < at || each.end > line.end) continue;
      add_tokens(each.begin);
      line.runs.push_back({each, each.literal});
      at = each.end;
    }
    add_tokens(line.end);
    std::span<const Run> left = line.runs;
    for (; left.size() > kMostRunsInLine; left = left.subspan(kMostRunsInLine)) {
      const TextRange part{left.front().begin, left[kMostRunsInLine].begin};
      lines.push_back({part, line.number, {left.begin(), left.begin() + kMostRunsInLine}});
      line.begin = part.end;
    }
    line.runs.erase(line.runs.begin(), line.runs.end() - std::ssize(left));
    lines.push_back(std::move(line));
  }
  while (!lines.empty() && lines.back().runs.empty()) lines.pop_back();
  return lines;
}

Json SourceView::describe() const {
  Json files = Json::array();
  for (const auto& [listing, lines] : files_) {
    Json file;
    file["name"] = program_->source().files[listing.file()].name;
    file["lines"] = Json::array();
    for (const Line& line : lines) {
      Json runs = Json::array();
      for (const Run& run : line.runs) {
        Json& described = runs.emplace_back();
        described.push_back(std::string(run.of(listing.text())));
        described.push_back(kTokenClasses[std::size_t(listing.kind_at(run.begin))]);
        if (!run.literal) continue;
        described.push_back(*run.literal);
        described.push_back(program_->outline().owner(*run.literal).name);
      }
      Json& described = file["lines"].emplace_back();
      described["number"] = line.number;
      described["runs"] = std::move(runs);
    }
    files.push_back(std::move(file));
  }
  return files;
}

Json SourceView::tweaked_numbers(std::span<const Raw> values) const {
  const Outline& outline = program_->outline();
  Json tweaked = Json::object();
  for (const File& file : files_) {
    Listing listing = file.listing;
    listing.show_values(outline, values);
    for (const Listing::Number& each : listing.numbers_in({0, listing.text().size()})) {
      if (values[each.literal] == outline.literals[each.literal].value) continue;
      tweaked[std::to_string(each.literal)] = std::string(each.of(listing.text()));
    }
  }
  return tweaked;
}

Json SourceView::place_of(SourceSpan span) const {
  if (span.empty() || span.file >= files_.size() || files_[span.file].lines.empty()) return {};
  const auto& [listing, lines] = files_[span.file];
  const TextRange range = listing.range_of(span).value_or(TextRange{});
  const std::size_t row = index_of_range(lines, range.begin);
  const Line& line = lines[row];
  Json place;
  place["file"] = span.file;
  place["row"] = row;
  place["number"] = line.number;
  place["first"] = index_of_range(line.runs, range.begin);
  place["last"] = index_of_range(line.runs, range.end - 1);
  place["code"] = on_one_line(range.of(listing.text()));
  return place;
}

}  // namespace demoscope::page
