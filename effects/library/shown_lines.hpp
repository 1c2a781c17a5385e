// The lines of the source as the user sees it, for all that names a line or points at one.
//
// A span belongs to a program, whose text need not be on show: edits may not compile yet, and the
// tidy view lays them out anew. `find` deals with the first, and the rest with the second.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text_map.hpp"
#include "library/document.hpp"
#include "library/source_diff.hpp"

namespace demoscope {

class ShownLines {
 public:
  ShownLines() = default;
  // The index points into the text.
  ShownLines(const ShownLines&) = delete;
  ShownLines& operator=(const ShownLines&) = delete;

  /// Call it before the rest. It is quick if neither the text nor `tidy` has changed.
  void follow(const Document& document, bool tidy);
  /// Changes whenever the document's text does, which puts an end to every span of it.
  [[nodiscard]] std::uint64_t edition() const { return edition_; }
  /// Changes whenever any answer may.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// Where some of a program's code is in the document's text. Nothing if it is not there.
  std::optional<SourceSpan> find(const ProgramPtr& program, SourceSpan span);
  /// The label of that place, or nothing.
  std::string label(const ProgramPtr& program, SourceSpan span);

  // These take spans of the document's text.

  [[nodiscard]] Location locate(SourceSpan span) const;
  /// The line's number, after its file's name unless that is the main one.
  [[nodiscard]] std::string label(SourceSpan span) const;
  /// All that is on the same line as the start of `span`.
  [[nodiscard]] SourceSpan line_of(SourceSpan span) const;
  /// As it is shown.
  [[nodiscard]] std::string_view line_text(SourceSpan span) const;
  [[nodiscard]] int first_line(std::uint32_t file) const { return shown_.files[file].first_line; }
  /// With its place, and those of its calls, as they are shown.
  [[nodiscard]] Diagnostic relocate(Diagnostic problem) const;

 private:
  void lay_out();
  void compare_with(const ProgramPtr& program);
  [[nodiscard]] bool holds(SourceSpan span) const;
  [[nodiscard]] SourceSpan as_shown(SourceSpan span) const;

  std::optional<std::uint64_t> document_revision_;
  bool tidy_ = false;
  std::uint64_t edition_ = 0;
  std::uint64_t revision_ = 0;

  Source written_;
  Source shown_;
  std::vector<TextMap> maps_;  ///< For each file, from the one to the other.
  LineIndex index_{shown_};

  bool compiling_ = false;
  CodeMoves moves_;  ///< The document's.

  // From that program's text. Both are empty if it is the document's.
  ProgramPtr compared_;
  std::shared_ptr<const SourceDiff> diff_;
  std::vector<TextChange> changes_;  ///< For each file. They stand in while a job makes the diff.
};

}  // namespace demoscope
