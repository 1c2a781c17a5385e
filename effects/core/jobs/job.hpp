// The one way to do work in the background. Work is written as slices, each going on from where the
// last stopped, so that it runs alike on a thread and on a host that has none.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "core/jobs/monitor.hpp"
#include "core/stopwatch.hpp"

namespace demoscope {

enum class JobMode : std::uint8_t {
  threads,  ///< Each job has a thread, which runs slice after slice.
  slices,   ///< No thread is started: `Job::take` runs one short slice.
};

/// Holds for the jobs made from now on, and for `parallel_for`.
void set_job_mode(JobMode mode);
JobMode job_mode();

/// One call of a job's work.
struct Slice {
  Monitor monitor;
  std::optional<double> seconds;  ///< How long it may take, if the host is waiting for it.
  Stopwatch running;

  /// Whether to return now. It may be asked by several threads.
  [[nodiscard]] bool over() const {
    return monitor.cancelled() || (seconds && running.seconds() > *seconds);
  }
};

/// What a slice came to. An early result stands until a later one replaces it.
template <typename Result>
struct SliceEnd {
  std::optional<Result> result;
  bool finished = result.has_value();
};

/// All of `Job` that does not depend on the type of its result.
class JobRunner {
 public:
  using Untyped = std::shared_ptr<void>;
  using Work = std::function<SliceEnd<Untyped>(const Slice&)>;

  JobRunner();
  /// Cancels, and waits for the slice that is running.
  ~JobRunner();

  /// Asks the work to stop. If it finishes even so, its result stands.
  void cancel();
  /// Cancels, and drops all that the work has given or will give.
  void abandon() { start(nullptr); }
  /// Whether there is something to take, or may yet be.
  [[nodiscard]] bool busy() const;
  /// What the newest work last reported, from 0 to 1.
  [[nodiscard]] double progress() const;
  /// Waits for the work to end, for that long at most, and says whether it has. With no threads
  /// there is nothing to wait for.
  bool wait(std::optional<double> seconds);

 protected:
  void start(Work work);
  Untyped take();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Works on the newest request. It is used from one thread.
template <typename Result>
class Job : public JobRunner {
 public:
  /// Abandons any earlier work. `work` is called until it says that it has finished, throws, or is
  /// cancelled. A job's slices never overlap, so one request can hand its state on to the next
  /// with no lock.
  void start(std::function<SliceEnd<Result>(const Slice&)> work) {
    JobRunner::start([work = std::move(work)](const Slice& slice) -> SliceEnd<Untyped> {
      SliceEnd<Result> end = work(slice);
      if (!end.result) return {std::nullopt, end.finished};
      return {std::make_shared<Result>(std::move(*end.result)), end.finished};
    });
  }

  /// The latest result since the last call. Throws what the work threw, unless that was
  /// `Cancelled`. Call it regularly while `busy`: with no threads, this is what runs the work.
  std::optional<Result> take() {
    const auto taken = std::static_pointer_cast<Result>(JobRunner::take());
    if (!taken) return std::nullopt;
    return std::move(*taken);
  }

  /// Sees the work through, and is otherwise like `take`.
  std::optional<Result> finish() {
    std::optional<Result> last;
    while (busy()) {
      wait(std::nullopt);
      if (std::optional<Result> taken = take()) last = std::move(taken);
    }
    return last;
  }
};

}  // namespace demoscope
