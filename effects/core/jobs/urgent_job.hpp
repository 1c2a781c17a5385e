#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "core/jobs/job.hpp"

namespace demoscope {

/// A job for what the user is waiting to see. Work that is over in a moment is waited for, so its
/// result shows in the same frame as its cause. Work that was slower last time holds nothing up.
template <typename Result>
class UrgentJob {
 public:
  /// Abandons any earlier work.
  void start(std::function<Result()> work) {
    job_.start([work = std::move(work)](const Slice& slice) -> SliceEnd<Timed> {
      return {Timed{work(), slice.running.seconds()}};
    });
    if (quick_) quick_ = job_.wait(kMoment);
  }
  void abandon() { job_.abandon(); }
  [[nodiscard]] bool busy() const { return job_.busy(); }
  /// These two are as in `Job`.
  std::optional<Result> take() { return untimed(job_.take()); }
  std::optional<Result> finish() { return untimed(job_.finish()); }

 private:
  /// In seconds. One key may wait for three of these.
  static constexpr double kMoment = 0.003;

  struct Timed {
    Result result;
    double seconds = 0;
  };

  std::optional<Result> untimed(std::optional<Timed> timed) {
    if (!timed) return std::nullopt;
    quick_ = timed->seconds < kMoment;
    return std::move(timed->result);
  }

  Job<Timed> job_;
  bool quick_ = true;
};

}  // namespace demoscope
