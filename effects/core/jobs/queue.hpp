#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <utility>

#include "core/jobs/job.hpp"

namespace demoscope {

/// What a queued task gives, or throws.
template <typename Result>
class Due {
 public:
  Due() = default;
  explicit Due(std::future<Result> future) : future_(std::move(future)) {}

  /// Whether it has yet to be taken.
  [[nodiscard]] bool open() const { return future_.valid(); }
  /// Waits for at most that long.
  [[nodiscard]] bool ready(double seconds = 0) const {
    return open() &&
           future_.wait_for(std::chrono::duration<double>(seconds)) == std::future_status::ready;
  }
  Result take() { return future_.get(); }

 private:
  std::future<Result> future_;
};

/// Does every task, in order: on one job's thread, or at once if `in_background` is false.
class TaskQueue {
 public:
  explicit TaskQueue(bool in_background);
  /// Finishes those that are left.
  ~TaskQueue();

  template <typename Task>
  auto add(Task task) {
    using Result = decltype(task());
    auto packaged = std::make_shared<std::packaged_task<Result()>>(std::move(task));
    Due<Result> due(packaged->get_future());
    push([packaged] { (*packaged)(); });
    return due;
  }

 private:
  void push(std::function<void()> task);
  /// False if there was none.
  bool run_next();

  std::mutex mutex_;
  std::deque<std::function<void()>> tasks_;
  std::unique_ptr<Job<bool>> job_;
};

}  // namespace demoscope
