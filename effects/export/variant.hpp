#pragma once

#include <memory>
#include <optional>

#include "core/effect.hpp"
#include "core/timeline.hpp"

namespace demoscope {

/// One cell of a sweep, running by itself. It keeps a failure instead of throwing it, since a sweep
/// is how one finds the values that break an effect.
class Variant {
 public:
  Variant(Effect effect, std::size_t history_bytes);

  /// As `Timeline::seek`. A frame that is broken off leaves the picture as it was.
  bool seek(Position position, const GiveUp& give_up, const GiveUp& break_off = {});

  [[nodiscard]] const Effect& effect() const { return effect_; }
  /// How many seconds of the effect's time it has still to run to get there.
  [[nodiscard]] double seconds_short_of(Position position) const;
  /// Another machine that runs this effect, seen as its own is. It must have started.
  [[nodiscard]] Picture picture_of(const Machine& machine) const {
    return timeline_->picture_of(machine);
  }
  /// Empty until it has run, and for good if it cannot start.
  [[nodiscard]] const Picture& picture() const { return picture_; }
  [[nodiscard]] const std::optional<Diagnostic>& failure() const { return failure_; }
  [[nodiscard]] double frames_per_second() const { return frames_per_second_; }

 private:
  Effect effect_;
  std::unique_ptr<Timeline> timeline_;
  Picture picture_;
  std::optional<Diagnostic> failure_;
  double frames_per_second_ = 0;
};

}  // namespace demoscope
