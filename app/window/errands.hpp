// Commands that take a replay to carry out, such as stepping over a call. They are done in turn,
// and a quick one at once.
#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "core/inspect/inquirer.hpp"
#include "core/stopwatch.hpp"

namespace demoscope::app {

class Context;

/// What to do with what was found. An `Error` from it becomes a notice.
using Outcome = std::function<void(Context&)>;
/// Called when its turn comes and the player is at rest.
using Errand = std::function<ReplayQuestion<Outcome>(Context&)>;

class Errands {
 public:
  void send(Context& context, Errand errand);
  /// For one that is the same whenever its turn comes.
  void ask(Context& context, ReplayQuestion<Outcome> question);
  /// Pauses, and goes where `find` says from the playhead. If it finds nowhere, says `never`.
  void go_where(Context& context, ReplayQuestion<std::optional<Position>> find,
                const char* never = "");
  /// On every frame. All are dropped if the run changes, or a paused playhead is moved meanwhile.
  void update(Context& context);
  void drop();

 private:
  std::deque<Errand> waiting_;
  Inquiry<Outcome> inquiry_;
  std::optional<Position> paused_at_;
  Stopwatch since_asked_;
};

}  // namespace demoscope::app
