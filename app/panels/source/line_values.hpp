#pragma once

#include <map>

#include "panels/source/code_canvas.hpp"
#include "window/query.hpp"

namespace demoscope::app {

/// Shows what each line in sight last worked out, as of the step in question.
class LineValues {
 public:
  /// The canvas shows the text of the player's program.
  void draw(Context& context, const CodeCanvas& canvas);
  /// The expression whose value the mouse is on, if any.
  [[nodiscard]] SourceSpan pointed() const { return pointed_; }

 private:
  Query<std::pair<StepKey, std::vector<SourceSpan>>, std::vector<std::optional<Argument>>> values_;
  SourceSpan pointed_;
  std::map<SourceSpan, std::string> texts_;
};

}  // namespace demoscope::app
