#include "library/shown_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "library/catalogue.hpp"

namespace demoscope {
namespace {

/// Nothing if either end is among what changed.
std::optional<SourceSpan> moved_by(TextChange change, SourceSpan span) {
  const auto [before, after] = change;
  const bool begins_before = span.begin < before.begin;
  const bool ends_before = span.end <= before.begin;
  if ((!begins_before && span.begin < before.end) || (!ends_before && span.end < before.end)) {
    return std::nullopt;
  }
  const auto growth = static_cast<std::uint32_t>(after.end - before.end);
  return SourceSpan{span.file, span.begin + (begins_before ? 0 : growth),
                    span.end + (ends_before ? 0 : growth)};
}

}  // namespace

void ShownLines::follow(const Document& document, bool tidy) {
  const Source& source = document.source();
  const bool new_text =
      std::exchange(document_revision_, document.revision()) != document.revision() &&
      (source.language != written_.language || source.files != written_.files);
  if (new_text) {
    written_ = {source.language, source.files};
    compared_.reset();
    ++edition_;
  }
  if (std::exchange(compiling_, document.compiling()) != document.compiling()) {
    compared_.reset();
    ++revision_;
  }
  moves_ = document.code_moves();
  if (std::exchange(tidy_, tidy) != tidy || new_text) lay_out();
}

void ShownLines::lay_out() {
  shown_ = written_;
  maps_.clear();
  for (SourceFile& file : shown_.files) {
    TextMap& map = maps_.emplace_back();
    auto tidied = tidy_ ? shown_.language->tidy(file.text) : std::nullopt;
    if (!tidied) continue;
    file.text = std::move(tidied->text);
    file.first_line = 1;
    map = TextMap(std::move(tidied->anchors));
  }
  index_ = LineIndex(shown_);
  ++revision_;
}

void ShownLines::compare_with(const ProgramPtr& program) {
  compared_ = program;
  diff_.reset();
  changes_.clear();
  const std::vector<SourceFile>& files = program->source().files;
  if (files == written_.files) return;
  if (compiling_) {
    for (std::size_t file = 0; file < std::min(files.size(), written_.files.size()); ++file) {
      changes_.push_back(change_between(files[file].text, written_.files[file].text));
    }
  } else {
    diff_ = moves_.from == program ? moves_.diff
                                   : std::make_shared<SourceDiff>(program->source(), written_);
  }
}

std::optional<SourceSpan> ShownLines::find(const ProgramPtr& program, SourceSpan span) {
  // What a stand-in has in common with the text is chance.
  if (span.empty() || program == stand_in_program(*written_.language)) return std::nullopt;
  if (compared_ != program) compare_with(program);
  if (!changes_.empty()) {
    return span.file < changes_.size() ? moved_by(changes_[span.file], span) : std::nullopt;
  }
  if (!diff_) return holds(span) ? std::optional(span) : std::nullopt;
  const auto whole = diff_->follow(span);
  return whole ? whole : diff_->follow_any(span);
}

std::string ShownLines::label(const ProgramPtr& program, SourceSpan span) {
  const auto found = find(program, span);
  return found ? label(*found) : "";
}

bool ShownLines::holds(SourceSpan span) const {
  return span.file < written_.files.size() && span.end <= written_.files[span.file].text.size();
}

SourceSpan ShownLines::as_shown(SourceSpan span) const {
  const TextRange range = maps_[span.file].forward({span.begin, span.end});
  return {span.file, static_cast<std::uint32_t>(range.begin),
          static_cast<std::uint32_t>(range.end)};
}

Location ShownLines::locate(SourceSpan span) const { return index_.locate(as_shown(span)); }

std::string ShownLines::label(SourceSpan span) const {
  if (!holds(span)) return {};
  const Location location = locate(span);
  return span.file == 0 ? fmt::format("{}", location.line)
                        : fmt::format("{}:{}", location.file, location.line);
}

SourceSpan ShownLines::line_of(SourceSpan span) const {
  const SourceSpan line = index_.line_of(as_shown(span));
  const TextRange range = maps_[span.file].back({line.begin, line.end});
  return {span.file, static_cast<std::uint32_t>(range.begin),
          static_cast<std::uint32_t>(range.end)};
}

std::string_view ShownLines::line_text(SourceSpan span) const {
  return shown_.text(index_.line_of(as_shown(span)));
}

Diagnostic ShownLines::relocate(Diagnostic problem) const {
  if (!tidy_) return problem;
  if (problem.span && holds(*problem.span)) problem.location = locate(*problem.span);
  for (CallFrame& call : problem.stack) {
    if (holds(call.span)) call.location = locate(call.span);
  }
  return problem;
}

}  // namespace demoscope
