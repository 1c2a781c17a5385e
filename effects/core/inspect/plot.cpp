#include "core/inspect/plot.hpp"

#include <algorithm>

#include "core/inspect/watch.hpp"

namespace demoscope {
namespace {

constexpr int kMostSamples = 2048;

std::optional<Sample> sample_of(int at, const Argument& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return Sample{at, *truth ? 1.0 : 0.0};
  const auto* number = std::get_if<double>(&value);
  return number ? std::optional(Sample{at, *number}) : std::nullopt;
}

/// Keeps the least and the greatest of each run, so that the plot keeps its outline.
std::vector<Sample> thinned(const std::vector<Sample>& all, std::ptrdiff_t run) {
  std::vector<Sample> kept;
  for (auto first = all.begin(); first != all.end();) {
    const auto end = first + std::min(run, all.end() - first);
    const auto [least, most] = std::minmax_element(
        first, end, [](const Sample& a, const Sample& b) { return a.value < b.value; });
    kept.push_back(*std::min(least, most));
    if (least != most) kept.push_back(*std::max(least, most));
    first = end;
  }
  return kept;
}

/// Thins samples evenly as they come, since a frame may give millions.
class Thinner {
 public:
  void add(int at, const Argument& value) {
    if (const auto sample = sample_of(at, value)) fresh_.push_back(*sample);
    if (fresh_.size() < kBatch) return;
    keep_fresh();
    if (kept_.size() < kBatch) return;
    kept_ = thinned(kept_, 4);
    run_ = std::max<std::ptrdiff_t>(run_ * 2, 4);
  }

  std::vector<Sample> finish() {
    keep_fresh();
    return thinned(kept_, 2 * std::ssize(kept_) / kMostSamples + 1);
  }

 private:
  static constexpr std::size_t kBatch = 65536;

  void keep_fresh() {
    for (const Sample& sample : thinned(fresh_, run_)) kept_.push_back(sample);
    fresh_.clear();
  }

  std::vector<Sample> fresh_;
  std::vector<Sample> kept_;  ///< Two of each run, once that is more than one.
  std::ptrdiff_t run_ = 1;
};

struct WorkingsCounter final : Observer {
  [[nodiscard]] bool wants_accesses() const override { return false; }
  [[nodiscard]] std::span<const SourceSpan> watched() const override { return {&expression, 1}; }
  void on_step(const Step& step, const Machine& /*machine*/) override { steps = step.number; }
  void on_value(std::size_t /*index*/, const Argument& value) override {
    ++found.count;
    if (const auto* truth = std::get_if<bool>(&value))
      found.truths = found.truths.value_or(0) + (*truth ? 1 : 0);
    samples.add(steps + 1, value);
  }

  SourceSpan expression;
  int steps = 0;
  Thinner samples;
  Workings found;
};

}  // namespace

Workings workings_in_frame(Timeline& timeline, int frame, SourceSpan expression) {
  WorkingsCounter counter;
  counter.expression = expression;
  timeline.replay({frame}, counter);
  counter.found.samples = counter.samples.finish();
  for (Sample& sample : counter.found.samples) sample.at = std::min(sample.at, counter.steps);
  return counter.found;
}

std::vector<Sample> plot_over_steps(Timeline& timeline, int frame, const Watched& expression) {
  Thinner samples;
  watch_frame(timeline, frame, {&expression, 1},
              [&](const Step& step, const Machine& /*machine*/, std::span<const Argument> values) {
                samples.add(step.number, values[0]);
              });
  return samples.finish();
}

std::vector<Sample> plot_over_frames(Timeline& timeline, FrameRange frames,
                                     const Watched& expression) {
  std::vector<Sample> samples;
  std::vector<Sample> as_typed;
  for (int frame = frames.first; frame <= frames.last; ++frame) {
    look_at(timeline, {{frame}}, {&expression, 1},
            [&](const Watcher& watcher, const Machine& machine) {
              if (const auto sample = sample_of(frame, watcher.value(0, machine)))
                (watcher.worked_out(0) ? samples : as_typed).push_back(*sample);
            });
  }
  // What it would have given in a frame that passed it by is no part of its history.
  return samples.empty() ? as_typed : samples;
}

}  // namespace demoscope
