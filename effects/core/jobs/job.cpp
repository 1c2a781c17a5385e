#include "core/jobs/job.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

namespace demoscope {
namespace {

/// Half of a display's frame, which leaves the host the rest.
constexpr double kSecondsPerSlice = 0.008;

std::atomic<JobMode> chosen_job_mode = JobMode::threads;

}  // namespace

void set_job_mode(JobMode mode) { chosen_job_mode = mode; }
JobMode job_mode() { return chosen_job_mode; }

struct JobRunner::State {
  using Lock = std::unique_lock<std::mutex>;

  void run_slice(Lock& lock, std::optional<double> seconds);
  void serve();

  const JobMode mode = job_mode();
  std::mutex mutex;
  std::condition_variable wake;
  std::condition_variable ended;
  Work waiting;               ///< Empty while its slice runs.
  std::uint64_t request = 0;  ///< Counts them, so that a slice can tell if it was abandoned.
  bool unfinished = false;
  bool quitting = false;
  Untyped result;
  std::exception_ptr failure;
  double progress = 0;
  std::atomic<bool> cancelled = false;  ///< A slice reads it without the lock.
  std::thread thread;                   ///< Started by the first request.
};

void JobRunner::State::run_slice(Lock& lock, std::optional<double> seconds) {
  const std::uint64_t mine = request;
  Work work = std::exchange(waiting, nullptr);
  cancelled = false;
  lock.unlock();

  const auto report = [&](double done) {
    const std::scoped_lock reporting(mutex);
    if (request == mine) progress = done;
  };
  SliceEnd<Untyped> end{.finished = true};
  std::exception_ptr thrown;
  try {
    end = work({{report, [this] { return cancelled.load(); }}, seconds});
  } catch (const Cancelled&) {
    // The caller asked for it, so it is no failure.
  } catch (...) {
    thrown = std::current_exception();
  }

  lock.lock();
  if (request == mine) {
    if (end.result) result = std::move(*end.result);
    failure = std::move(thrown);
    unfinished = !end.finished && !cancelled;
    unfinished ? waiting.swap(work) : ended.notify_one();
  }
  // Work may hold a long history, and freeing that must not keep the caller waiting.
  lock.unlock();
  work = nullptr;
  lock.lock();
}

void JobRunner::State::serve() {
  Lock lock(mutex);
  while (true) {
    wake.wait(lock, [this] { return quitting || waiting; });
    if (quitting) return;
    run_slice(lock, std::nullopt);
  }
}

JobRunner::JobRunner() : state_(std::make_unique<State>()) {}

JobRunner::~JobRunner() {
  {
    const std::scoped_lock lock(state_->mutex);
    state_->quitting = true;
    state_->cancelled = true;
  }
  state_->wake.notify_one();
  if (state_->thread.joinable()) state_->thread.join();
}

void JobRunner::start(Work work) {
  State& state = *state_;
  if (work && state.mode == JobMode::threads && !state.thread.joinable()) {
    state.thread = std::thread([&state] { state.serve(); });
  }
  const std::scoped_lock lock(state.mutex);
  ++state.request;
  state.waiting.swap(work);
  state.unfinished = state.waiting != nullptr;
  state.result.reset();
  state.failure = nullptr;
  state.cancelled = true;
  state.progress = 0;
  if (state.unfinished) state.wake.notify_one();
}

void JobRunner::cancel() {
  const std::scoped_lock lock(state_->mutex);
  state_->cancelled = true;
  if (std::exchange(state_->waiting, nullptr)) state_->unfinished = false;
}

bool JobRunner::busy() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->unfinished || state_->result || state_->failure;
}

double JobRunner::progress() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->progress;
}

bool JobRunner::wait(std::optional<double> seconds) {
  State& state = *state_;
  State::Lock lock(state.mutex);
  const auto over = [&] { return !state.unfinished; };
  if (state.mode == JobMode::slices) return over();
  if (seconds) return state.ended.wait_for(lock, std::chrono::duration<double>(*seconds), over);
  state.ended.wait(lock, over);
  return true;
}

JobRunner::Untyped JobRunner::take() {
  State& state = *state_;
  State::Lock lock(state.mutex);
  if (state.mode == JobMode::slices && state.waiting) state.run_slice(lock, kSecondsPerSlice);
  if (state.failure) std::rethrow_exception(std::exchange(state.failure, nullptr));
  return std::move(state.result);
}

}  // namespace demoscope
