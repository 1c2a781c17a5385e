// Paces a panel's work that is short but not free, and needs no timeline. It is redone when its key
// changes, but only after a rest in proportion to what it last cost. For replays, see query.hpp.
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
    previewing,  ///< Keeps up with the picture if it can.
    idle,        ///< Never takes more than a little of the time.
  };

  explicit RefreshClock(Pace pace) : pace_(pace) {}

  /// If it is too soon, does nothing and returns false.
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
  explicit Refresh(RefreshClock::Pace pace) : clock_(pace) {}

  /// Returns whether it is done for this key.
  bool update(Context& context, const Key& key, const std::function<void()>& work) {
    if (std::exchange(opening_, context.document().opening()) != context.document().opening()) {
      key_.reset();
      clock_.hurry();
    }
    if (key_ != key && clock_.run(context, work)) key_ = key;
    return key_ == key;
  }
  /// What the work was last done for. Until it is done for what is now open there is none, and its
  /// results are not to be shown.
  [[nodiscard]] const std::optional<Key>& key() const { return key_; }

 private:
  RefreshClock clock_;
  std::optional<Key> key_;
  int opening_ = 0;
};

}  // namespace demoscope::app
