#include "core/playback/replayer.hpp"

#include <utility>

#include "core/jobs/shared_value.hpp"

namespace demoscope {

struct Replayer::Run {
  SharedValue<Position> target;
  // These are the job's until it has given its result.
  std::unique_ptr<Timeline> timeline;
  std::size_t events_recorded = 0;
};

void Replayer::start(std::unique_ptr<Timeline> timeline, Position target) {
  events_.clear();
  run_ = std::make_shared<Run>();
  run_->timeline = std::move(timeline);
  retarget(target);
  resume();
}

void Replayer::abandon() {
  run_.reset();
  job_.abandon();
}

// This is no new request, which would drop an arrival: while playing, none might ever be taken.
void Replayer::retarget(Position target) { run_->target.set(target); }

void Replayer::record(const Event& event) {
  events_.push_back(event);
  resume();
}

void Replayer::resume() {
  job_.start([run = run_, events = events_](const Slice& slice) -> SliceEnd<Position> {
    while (run->events_recorded < events.size()) {
      run->timeline->record(events[run->events_recorded++]);
    }
    const Position target = run->target.get();
    // Between slices the playhead moves on, by one frame if frames are slow. Two gain on it.
    int frames = 0;
    const auto give_up = [&] {
      return run->target.get() != target ||
             (++frames < 2 ? slice.monitor.cancelled() : slice.over());
    };
    if (!run->timeline->seek(target, give_up, slice.monitor.cancelled)) return {};
    return {target};
  });
}

Replayer::Arrival Replayer::take() {
  const std::optional<Position> reached = job_.take();
  if (!reached) return {};
  return {std::move(run_->timeline), *reached};
}

}  // namespace demoscope
