// Paces a panel's slow work, such as a replay. The work is redone when its key changes, but only
// after a rest in proportion to what it last cost, so that playing and scrubbing stay smooth.
#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "core/stopwatch.hpp"
#include "window/context.hpp"

namespace demoscope::app {

class RefreshClock {
 public:
  enum class Pace : std::uint8_t {
    reading,     ///< A few times a second while playing, which is as fast as figures can be read.
    tracking,    ///< Keeps up with the picture if it can: for what is drawn over it.
    previewing,  ///< The same, and goes on while settling, so it needs no timeline.
    idle,        ///< Never takes more than a little of the time, and needs no timeline.
  };

  explicit RefreshClock(Pace pace) : pace_(pace) {}

  /// If it is too soon, or the player is settling, does nothing and returns false.
  bool run(Context& context, const std::function<void()>& work);
  /// The next run is not too soon.
  void hurry() { cost_ = 0; }

 private:
  Pace pace_;
  Stopwatch since_finished_;
  double cost_ = 0;
};

template <typename Key>
class Refresh {
 public:
  explicit Refresh(RefreshClock::Pace pace = RefreshClock::Pace::reading) : clock_(pace) {}

  /// Unless idle or previewing, `work` may count on a timeline. Returns whether it is done for this
  /// key.
  bool update(Context& context, const Key& key, const std::function<void()>& work) {
    if (std::exchange(opening_, context.document().opening()) != context.document().opening()) {
      key_.reset();
      clock_.hurry();
    }
    if (key_ != key && clock_.run(context, work)) key_ = key;
    return key_ == key;
  }
  /// For something that the user has just asked for.
  void hurry() { clock_.hurry(); }
  /// What the work was last done for. Until it is done for what is now open there is none, and its
  /// results are not to be shown.
  [[nodiscard]] const std::optional<Key>& key() const { return key_; }

 private:
  RefreshClock clock_;
  std::optional<Key> key_;
  int opening_ = 0;
};

/// A key for what holds throughout the frame shown, in one run.
struct FrameKey {
  std::uint64_t generation = 0;
  int frame = 0;

  static FrameKey of(const Player& player) {
    return {player.generation(), player.position_shown().frame};
  }
  bool operator==(const FrameKey&) const = default;
};

/// A key for values at the moment in question, in one run.
struct StepKey {
  std::uint64_t generation = 0;
  Moment moment;

  static StepKey of(Context& context) { return {context.player().generation(), context.subject()}; }
  bool operator==(const StepKey&) const = default;
};

}  // namespace demoscope::app
