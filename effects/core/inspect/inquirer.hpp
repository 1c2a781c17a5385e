// Answers questions about a run without keeping the host waiting, however long a replay takes. They
// are put, one after another, to a twin of the timeline that lives on another thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "core/jobs/queue.hpp"
#include "core/timeline.hpp"

namespace demoscope {

/// It runs on another thread, so it holds copies of all that it needs. The timeline stands where
/// the asker's did, is not to be sought, and is the same object for all questions about one run.
template <typename Answer>
using ReplayQuestion = std::function<Answer(Timeline&)>;

/// A question that has been asked. Dropping this cancels it.
template <typename Answer>
class Inquiry {
 public:
  /// Whether its answer has yet to be taken.
  [[nodiscard]] bool open() const { return due_.open(); }
  [[nodiscard]] bool ready() const { return due_.ready(); }
  /// Once it is ready. Throws what the question threw; nothing if it was cancelled.
  std::optional<Answer> take() {
    try {
      return due_.take();
    } catch (const Timeline::Abandoned&) {
      return std::nullopt;
    }
  }

 private:
  friend class Inquirer;

  Due<Answer> due_;
  std::shared_ptr<void> interest_;
};

class Inquirer {
 public:
  /// Unless `in_background`, each question is put to the asker's own timeline, there and then.
  explicit Inquirer(bool in_background);
  ~Inquirer();

  /// Waits a moment, so that a quick answer is ready on return.
  template <typename Answer>
  Inquiry<Answer> ask(Timeline& timeline, ReplayQuestion<Answer> question) {
    Inquiry<Answer> inquiry;
    inquiry.interest_ = std::make_shared<bool>();
    inquiry.due_ = queue_.add([reach = way_to_twin(timeline, inquiry.interest_),
                               question = std::move(question)]() mutable {
      // What these hold is freed here, and not by whoever takes the answer.
      const auto twin = std::exchange(reach, nullptr);
      return std::exchange(question, nullptr)(twin());
    });
    const Stopwatch waiting;
    (void)inquiry.due_.ready(patience_);
    patience_ -= waiting.seconds();
    return inquiry;
  }

  /// That moment is shared by all the questions between two calls of this.
  void renew_patience();
  /// For when the program, its setup or its events change. Cancels all that is open.
  void forget_run();

 private:
  struct Twin;

  /// To be called in the queue. The twin lasts for as long as the result does.
  std::function<Timeline&()> way_to_twin(Timeline& timeline, const std::weak_ptr<void>& interest);

  bool in_background_;
  double patience_ = 0;
  std::shared_ptr<Twin> twin_;
  TaskQueue queue_;
};

}  // namespace demoscope
