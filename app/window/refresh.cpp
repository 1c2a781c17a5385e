#include "window/refresh.hpp"

namespace demoscope::app {
namespace {

/// As a multiple of the work's cost.
constexpr double kRestPerCost = 2;

}  // namespace

bool RefreshClock::run(Context& context, const std::function<void()>& work) {
  const double rest = cost_ * kRestPerCost;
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
