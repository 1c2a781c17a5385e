#pragma once

#include "core/glossary.hpp"
#include "core/inspect/plot.hpp"
#include "window/query.hpp"

namespace demoscope::app {

/// The tooltip for a place in the code: an expression's value, with a graph of it over the frame,
/// and what the word there means.
class ValueTip {
 public:
  /// Both are of the player's program, and either may be empty.
  void show(Context& context, const Watched& expression, const std::optional<Gloss>& gloss);

 private:
  void draw_value(Context& context, const Watched& expression) const;

  void draw_workings(Context& context, int step) const;

  struct Values {
    Argument now;
    Workings workings;
  };
  Query<std::pair<StepKey, Watched>, Values> values_;
};

}  // namespace demoscope::app
