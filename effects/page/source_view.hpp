// The source as a page shows it: lines made of runs, each a token or a number that can be dragged.
#pragma once

#include <span>
#include <vector>

#include "editor/listing.hpp"
#include "library/json_fields.hpp"

namespace demoscope::page {

class SourceView {
 public:
  SourceView(ProgramPtr program, SourceMode mode);

  /// A list of `SourceFile`, as `page/types.d.ts` has it.
  [[nodiscard]] Json describe() const;
  /// The spelling of each literal that is not as written.
  [[nodiscard]] Json tweaked_numbers(std::span<const Raw> values) const;
  /// The `Place` of some code, or null if it has none.
  [[nodiscard]] Json place_of(SourceSpan span) const;

 private:
  struct Run : TextRange {
    std::optional<std::size_t> literal;
  };
  struct Line : TextRange {
    int number = 0;
    std::vector<Run> runs;
  };
  struct File {
    Listing listing;  ///< With the values as written, so that a tweak moves nothing.
    std::vector<Line> lines;
  };

  [[nodiscard]] std::vector<Line> lines_of(const Listing& listing) const;

  ProgramPtr program_;
  std::vector<File> files_;
};

}  // namespace demoscope::page
