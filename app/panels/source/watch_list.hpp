// Under the code, a line for each muted call, held expression and watched one. It takes no room
// while there are none.
#pragma once

#include "panels/source/value_plot.hpp"

namespace demoscope::app {

class WatchList {
 public:
  /// On every frame. Takes up new watches, and keeps the others on their code through edits.
  void update(Context& context);
  /// The field in which an expression is typed.
  void draw_entry(Context& context, float width);

  /// `room` is what it shares with the code.
  [[nodiscard]] float height(Context& context, float room);
  void draw(Context& context, float height);

 private:
  void add(const Watched& expression);
  void draw_watch(Context& context, std::size_t index);
  [[nodiscard]] std::size_t line_count(Context& context) const;

  ProgramPtr program_;  ///< The one that the watches are of.
  std::vector<Watched> watches_;
  Watched plotted_;
  std::string typed_;
  std::size_t lines_ = 0;  ///< That it has room for.

  Query<std::pair<StepKey, std::vector<Watched>>, std::vector<Argument>> values_;
  ValuePlot plot_;
};

}  // namespace demoscope::app
