#pragma once

#include "window/query.hpp"

namespace demoscope::app {

/// The calls in progress at the step in question, each with its locals, and then the variables
/// that belong to none.
class CallList {
 public:
  void draw(Context& context);

 private:
  /// A call, or one of the variables under it.
  struct Row {
    std::string name;
    std::string value;
    std::optional<SourceSpan> call;
  };

  static std::vector<Row> rows_of(const Machine& machine);
  void draw_row(Context& context, int index) const;

  Query<StepKey, std::vector<Row>> rows_;
};

}  // namespace demoscope::app
