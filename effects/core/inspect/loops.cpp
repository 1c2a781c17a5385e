#include "core/inspect/loops.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace demoscope {
namespace {

class TurnFinder final : public Observer {
 public:
  explicit TurnFinder(int step) : step_(step) {}

  [[nodiscard]] bool wants_accesses() const override { return false; }
  [[nodiscard]] bool wants_turns() const override { return true; }
  void on_turn(SourceSpan loop) override {
    Turn& turn = turns_[loop];
    if (steps_done_ < step_) turn.first = steps_done_ + 1;
    if (steps_done_ >= step_ && turn.next == 0) turn.next = steps_done_ + 1;
  }
  void on_step(const Step& step, const Machine& /*machine*/) override { steps_done_ = step.number; }

  [[nodiscard]] int next() const {
    std::optional<Turn> best;
    int next_loop = kWholeFrame;
    for (const auto& [loop, turn] : turns_) {
      if (turn.next > steps_done_) continue;
      if (turn.first == 0) next_loop = std::min(next_loop, turn.next);
      if (turn.first == 0 || turn.length() < 2) continue;
      if (!best || turn.length() < best->length()) best = turn;
    }
    return best ? best->next : next_loop;
  }

 private:
  /// The first step of the turn that holds the step in question, and of the one after. 0 is none.
  struct Turn {
    int first = 0;
    int next = 0;

    [[nodiscard]] int length() const { return next - first; }
  };

  int step_;
  int steps_done_ = 0;
  std::map<SourceSpan, Turn> turns_;
};

class StatementFinder final : public Observer, public StatementListener {
 public:
  StatementFinder(Moment from, Stride stride) : from_(from), stride_(stride) {
    // Between frames no call is in question.
    if (from.position.whole() || (from.position.step == 0 && from.statement == 0))
      deepest_ = kAnyDepth;
  }

  std::optional<StatementStop> search(Timeline& timeline, int frame) {
    now_ = {Position{frame, 0}};
    timeline.replay({frame}, *this);
    return found_;
  }

  [[nodiscard]] bool wants_accesses() const override { return false; }
  void on_depth(int depth) override { depth_ = depth; }
  void on_step(const Step& step, const Machine& /*machine*/) override {
    now_ = {Position{now_.position.frame, step.number}};
    notice_start();
  }
  void on_statement(SourceSpan statement, const Machine& /*machine*/) override {
    ++now_.statement;
    if (!found_ && depth_ <= deepest_) found_ = {now_, statement};
    notice_start();
  }

 private:
  static constexpr int kAnyDepth = std::numeric_limits<int>::max();

  void notice_start() {
    if (now_ != from_) return;
    deepest_ = stride_ == Stride::into ? kAnyDepth : depth_ - (stride_ == Stride::out ? 1 : 0);
  }

  Moment from_;
  Stride stride_;
  Moment now_;
  int depth_ = 0;
  int deepest_ = -1;  ///< At which a statement will do, once the start has been passed.
  std::optional<StatementStop> found_;
};

}  // namespace

Position next_turn(Timeline& timeline, Position from) {
  if (from.whole()) return {from.frame + 1, 1};
  if (from.step == 0) return {from.frame, 1};
  TurnFinder finder(from.step);
  timeline.replay({from.frame}, finder);
  return {from.frame, finder.next()};
}

std::optional<StatementStop> next_statement(Timeline& timeline, Moment from, Stride stride) {
  constexpr int kMostFrames = 120;
  StatementFinder finder(from, stride);
  const int first = from.position.frame + (from.position.whole() ? 1 : 0);
  for (int frame = first; frame < first + kMostFrames; ++frame) {
    if (const auto stop = finder.search(timeline, frame)) return stop;
  }
  return std::nullopt;
}

}  // namespace demoscope
