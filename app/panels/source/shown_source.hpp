// What the source pane has on show: one file's listing, laid out to the pane's width. Each stage is
// redone only when something that it depends on has changed.
#pragma once

#include "core/jobs/urgent_job.hpp"
#include "editor/listing.hpp"
#include "editor/text_layout.hpp"
#include "library/document.hpp"
#include "panels/source/value_places.hpp"

namespace demoscope::app {

class ShownSource {
 public:
  ShownSource() = default;
  // The layout points into the listing.
  ShownSource(const ShownSource&) = delete;
  ShownSource& operator=(const ShownSource&) = delete;

  void update(const Document& document, std::uint32_t file, std::string_view text, SourceMode mode,
              int first_line, int columns, bool with_values);

  [[nodiscard]] const Listing& listing() const { return listing_; }
  [[nodiscard]] const TextLayout& layout() const { return layout_; }
  [[nodiscard]] const ValuePlaces& value_places() const { return value_places_; }
  [[nodiscard]] const CellWidths& widths() const { return widths_; }
  [[nodiscard]] std::string_view text() const { return listing_.text(); }
  /// Whether this is the text of the document's program, so that its spans and literals apply.
  [[nodiscard]] bool compiled() const { return compiled_; }
  /// Whether what was last typed has only stand-in colours, until a later `update`.
  [[nodiscard]] bool colouring() const { return colouring_.busy(); }
  /// The number of the first line.
  [[nodiscard]] int first_line() const { return first_line_; }
  /// Changes whenever the listing does.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  const Language* language_ = nullptr;
  std::string source_text_;
  std::uint64_t document_revision_ = 0;
  bool compiled_ = false;
  bool with_values_ = false;
  int first_line_ = 1;
  std::uint64_t revision_ = 0;

  CellWidths widths_;
  Listing listing_;
  UrgentJob<Listing> colouring_;
  TextLayout layout_;
  ValuePlaces value_places_;
};

}  // namespace demoscope::app
