// Paces a panel's work that is short but not free, and needs no timeline: it rests in proportion to
// what the work last cost. For replays, see query.hpp.
#pragma once

#include <functional>

#include "core/stopwatch.hpp"
#include "window/context.hpp"

namespace demoscope::app {

class RefreshClock {
 public:
  /// If it is too soon, does nothing and returns false.
  bool run(Context& context, const std::function<void()>& work);
  /// The next run is not too soon.
  void hurry() { cost_ = 0; }

 private:
  Stopwatch since_finished_;
  double cost_ = 0;
};

}  // namespace demoscope::app
