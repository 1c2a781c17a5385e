#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/effect.hpp"
#include "core/jobs/job.hpp"
#include "core/preview.hpp"

namespace demoscope {

/// Runs the cells of a sweep in the background, following a position. No call waits for them.
/// A cell that is far behind shows a preview, and they catch up one after another.
class LiveGrid {
 public:
  struct Cell {
    Picture picture;  ///< Empty if it cannot start, or has yet to.
    std::string failure;
    bool exact = false;  ///< Otherwise the picture only stands in for that at the target.
  };
  struct Update {
    std::vector<Cell> cells;
    Position target;
    bool caught_up = false;  ///< Every cell is exact.
  };

  void load(std::vector<Effect> cells);
  /// Heads for that position, and gives what is new since the last call. `load` comes first.
  /// `basis` is asked for a run at that position whenever the previews have to start again.
  std::optional<Update> follow(Position position,
                               const std::function<Preview::Basis()>& basis = {});
  /// Whether `follow` has an update to give, or will have.
  [[nodiscard]] bool busy() const { return job_.busy(); }

 private:
  struct Run;

  std::shared_ptr<Run> run_;
  std::optional<Position> reached_;
  Job<Update> job_;
};

}  // namespace demoscope
