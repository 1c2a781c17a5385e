// An expression's values across the frame's steps or across frames. Pressing on it goes there.
#pragma once

#include <map>

#include "core/inspect/plot.hpp"
#include "window/query.hpp"

namespace demoscope::app {

/// An expression's value at the end of each frame in sight, gathered a few frames at a time.
class FramePlot {
 public:
  void update(Context& context, const Watched& expression);

  [[nodiscard]] FrameRange range() const { return range_; }
  [[nodiscard]] std::vector<Sample> samples() const;

 private:
  struct Batch {
    std::uint64_t generation = 0;
    Watched expression;
    FrameRange frames;
    int number = 0;  ///< The same frames are wanted again once they have been out of sight.
    bool operator==(const Batch&) const = default;
  };

  Query<Batch, std::vector<Sample>> batches_{Cadence::gradual};
  int batches_done_ = 0;
  Watched expression_;
  std::uint64_t generation_ = 0;
  FrameRange range_;
  std::map<int, std::optional<double>> values_;
};

class ValuePlot {
 public:
  /// Each fills what is left of the window.
  void draw_over_steps(Context& context, const Watched& expression);
  void draw_over_frames(Context& context, const Watched& expression);

 private:
  Query<std::pair<FrameKey, Watched>, std::vector<Sample>> over_steps_;
  std::optional<FrameRange> zoom_;
  FramePlot frame_plot_;
};

}  // namespace demoscope::app
