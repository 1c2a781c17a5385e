#include "window/refresh.hpp"

namespace demoscope::app {
namespace {

// Rests, as multiples of the work's cost.
constexpr double kShortRest = 2;
constexpr double kLongRest = 40;

}  // namespace

bool RefreshClock::run(Context& context, const std::function<void()>& work) {
  const double rest = cost_ * (pace_ == Pace::idle ? kLongRest : kShortRest);
  if (const double left = rest - since_finished_.seconds(); left > 0 && cost_ > 0) {
    context.redraw_in(left);
    return false;
  }
  const Stopwatch working;
  context.attempt(work);
  cost_ = working.seconds();
  since_finished_ = {};
  return true;
}

}  // namespace demoscope::app
