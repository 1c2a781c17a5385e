// Beside each line: its breakpoint, its number, and the cycles that it took in this frame.
#pragma once

#include <map>

#include "panels/source/code_canvas.hpp"
#include "window/frame_costs.hpp"

namespace demoscope::app {

class Gutter {
 public:
  [[nodiscard]] static float width(const ShownSource& source, bool with_costs);

  /// `running` says whether the text on show is that of the player's program.
  void draw(Context& context, const CodeCanvas& canvas, bool with_costs, bool running);

 private:
  void draw_costs(Context& context, const CodeCanvas& canvas);
  void total_by_line(const ShownSource& source);

  FrameCosts costs_;

  std::optional<std::uint64_t> totalled_revision_;
  std::map<int, std::uint64_t> line_costs_;
  std::uint64_t dearest_line_ = 0;
  std::uint64_t frame_cost_ = 0;
};

}  // namespace demoscope::app
