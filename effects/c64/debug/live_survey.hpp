#pragma once

#include <cstdint>
#include <optional>

#include "c64/debug/survey.hpp"
#include "core/jobs/job.hpp"
#include "core/playback/player.hpp"

namespace demoscope::c64 {

/// The survey of what a player is running, made in the background.
class LiveSurvey {
 public:
  /// Starts a survey once a change has settled unless told to `hold_back`, and takes one that is
  /// ready.
  void follow(const Player& player, bool hold_back);
  /// For when another effect is opened.
  void forget();

  /// The last one made, which after a tweak stands until the next is ready.
  [[nodiscard]] const Survey& latest() const { return latest_; }
  /// Whether `follow` has yet to bring it up to date.
  [[nodiscard]] bool busy() const { return stale_ || job_.busy(); }

 private:
  void mark_stale();

  Survey latest_;
  ProgramPtr program_;
  Setup setup_;
  std::optional<std::uint64_t> generation_;
  bool stale_ = true;
  Job<Survey> job_;
};

}  // namespace demoscope::c64
