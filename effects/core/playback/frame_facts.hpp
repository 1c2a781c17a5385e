// What a player has to know of a frame in order to step through it. Each takes a replay, so each is
// null until that is over: ask again.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/inspect/breakpoints.hpp"
#include "core/inspect/inquirer.hpp"
#include "core/inspect/trace.hpp"

namespace demoscope {

/// The answer for one key, or the inquiry that will give it.
template <typename Key, typename Answer>
class Fact {
 public:
  [[nodiscard]] bool is_for(const Key& key) const { return key_ == key; }
  [[nodiscard]] bool awaited() const { return inquiry_.open(); }

  /// With no timeline it asks nothing new.
  const Answer* get(Inquirer& inquirer, Timeline* timeline, const Key& key,
                    ReplayQuestion<Answer> question) {
    if (!is_for(key)) {
      if (!timeline) return nullptr;
      *this = {};
      key_ = key;
      inquiry_ = inquirer.ask(*timeline, std::move(question));
    }
    collect();
    return answer_ ? &*answer_ : nullptr;
  }
  /// Returns whether the answer has just come.
  bool collect() {
    if (!inquiry_.ready()) return false;
    answer_ = inquiry_.take();
    return true;
  }

 private:
  std::optional<Key> key_;
  Inquiry<Answer> inquiry_;
  std::optional<Answer> answer_;
};

class FrameFacts {
 public:
  struct Steps {
    FrameTrace trace;
    std::vector<int> all;      ///< Their numbers.
    std::vector<int> working;  ///< Of those that are not waiting.
  };

  explicit FrameFacts(bool in_background) : inquirer_(in_background) {}

  /// `timeline` is null while there is none. What these give lasts until the next call.
  const Steps* steps(Timeline* timeline, int frame);
  const StepAccesses* accesses(Timeline* timeline, Position step);
  const std::vector<int>* breaks(Timeline* timeline, int frame,
                                 const std::vector<Breakpoint>& breakpoints);

  /// Once in each of the host's frames. Returns whether something has come.
  bool update();
  [[nodiscard]] bool awaited() const;
  /// For when the program, its setup or its events change.
  void forget();
  /// For any other question about the same run.
  [[nodiscard]] Inquirer& inquirer() { return inquirer_; }

 private:
  Inquirer inquirer_;
  /// The last used first. Slow motion needs the next frame's while the last is still on show.
  std::array<Fact<int, Steps>, 2> steps_;
  Fact<Position, StepAccesses> accesses_;
  Fact<std::pair<int, std::vector<Breakpoint>>, std::vector<int>> breaks_;
};

}  // namespace demoscope
