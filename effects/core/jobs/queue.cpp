#include "core/jobs/queue.hpp"

namespace demoscope {

TaskQueue::TaskQueue(bool in_background) {
  if (in_background && job_mode() == JobMode::threads) job_ = std::make_unique<Job<bool>>();
}

TaskQueue::~TaskQueue() {
  job_.reset();
  while (run_next()) {
  }
}

void TaskQueue::push(std::function<void()> task) {
  if (!job_) return task();
  {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
  }
  job_->start([this](const Slice& /*slice*/) { return SliceEnd<bool>{.finished = !run_next()}; });
}

bool TaskQueue::run_next() {
  std::unique_lock lock(mutex_);
  if (tasks_.empty()) return false;
  const std::function<void()> task = std::move(tasks_.front());
  tasks_.pop_front();
  lock.unlock();
  task();
  return true;
}

}  // namespace demoscope
