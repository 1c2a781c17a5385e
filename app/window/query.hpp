// How a panel shows what takes a replay to find. The question is asked again when its key changes,
// on another thread, and the last answer stands meanwhile. A quick one comes in the same frame.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "core/stopwatch.hpp"
#include "window/context.hpp"

namespace demoscope::app {

enum class Cadence : std::uint8_t {
  reading,   ///< A few times a second while playing, which is as fast as figures can be read.
  tracking,  ///< Keeps up with the picture if it can: for what is drawn over it.
  gradual,   ///< The same, for a part of something that is on show already.
};

template <typename Key, typename Answer>
class Query {
 public:
  explicit Query(Cadence cadence = Cadence::reading) : cadence_(cadence) {}

  /// On each frame that the answer is wanted. Returns whether a new one has come, which may be for
  /// an earlier key. An `Error` from the question becomes a notice, and an empty answer.
  bool update(Context& context, const Key& key, ReplayQuestion<Answer> question) {
    if (const int opening = context.document().opening(); opening_ != opening) {
      *this = Query(cadence_);
      opening_ = opening;
    }
    const bool playing = context.player().playing();
    bool come = collect(context);
    // Most answers are soon there, and a drag would get none if each move cancelled the last.
    if (inquiry_.open() && asked_ != key && !playing && since_asked_.seconds() > kSoon)
      inquiry_ = {};
    if (!inquiry_.open() && key_ != key && !context.player().settling()) {
      const double rest = playing && cadence_ == Cadence::reading ? rest_ : 0;
      if (const double left = rest - since_asked_.seconds(); left > 0) {
        context.redraw_in(left);
      } else {
        asked_ = key;
        asked_of_ = context.player().program();
        since_asked_ = {};
        inquiry_ = context.player().ask(std::move(question));
        come |= collect(context);
      }
    }
    if (inquiry_.open()) context.await(since_asked_.seconds(), cadence_ != Cadence::gradual);
    return come;
  }
  /// For something that the user has just asked for.
  void hurry() { rest_ = 0; }

  /// What the answer is for. Until there is one for what is now open, there is none.
  [[nodiscard]] const std::optional<Key>& key() const { return key_; }
  [[nodiscard]] const Answer& answer() const { return answer_; }
  /// The one that the answer's spans are of.
  [[nodiscard]] const ProgramPtr& program() const { return program_; }

 private:
  static constexpr double kSoon = 0.1;
  static constexpr double kReadingInterval = 0.25;
  /// So that figures for a heavy effect leave most of a core free.
  static constexpr double kRestPerWork = 4;

  bool collect(Context& context) {
    if (!inquiry_.ready()) return false;
    std::optional<Answer> answer = Answer{};
    context.attempt([&] { answer = inquiry_.take(); });
    if (!answer) return false;
    answer_ = std::move(*answer);
    key_ = asked_;
    program_ = asked_of_;
    rest_ = kReadingInterval + kRestPerWork * since_asked_.seconds();
    // Panels that were drawn before this one may depend on it.
    if (!context.player().playing()) context.redraw_in(0);
    return true;
  }

  Cadence cadence_;
  int opening_ = 0;
  Inquiry<Answer> inquiry_;
  std::optional<Key> asked_;
  ProgramPtr asked_of_;
  Stopwatch since_asked_;
  double rest_ = 0;

  std::optional<Key> key_;
  Answer answer_{};
  ProgramPtr program_;
};

/// A key for what holds throughout the frame shown, in one run.
struct FrameKey {
  std::uint64_t generation = 0;
  int frame = 0;

  static FrameKey of(const Player& player) {
    return {player.generation(), player.position_shown().frame};
  }
  bool operator==(const FrameKey&) const = default;
};

/// A key for values at the moment in question, in one run.
struct StepKey {
  std::uint64_t generation = 0;
  Moment moment;

  static StepKey of(Context& context) { return {context.player().generation(), context.subject()}; }
  bool operator==(const StepKey&) const = default;
};

}  // namespace demoscope::app
