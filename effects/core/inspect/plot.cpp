#include "core/inspect/plot.hpp"

#include <algorithm>

#include "core/inspect/watch.hpp"

namespace demoscope {
namespace {

constexpr int kMostSamples = 2048;

void take_sample(std::vector<Sample>& samples, int at, const Argument& value) {
  if (const auto* number = std::get_if<double>(&value)) samples.push_back({at, *number});
  if (const auto* truth = std::get_if<bool>(&value)) samples.push_back({at, *truth ? 1.0 : 0.0});
}

/// Keeps the least and the greatest of each run, so that the plot keeps its outline.
std::vector<Sample> thinned(const std::vector<Sample>& all) {
  const std::ptrdiff_t run = 2 * std::ssize(all) / kMostSamples + 1;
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

struct WorkingsCounter final : Observer {
  [[nodiscard]] std::span<const SourceSpan> watched() const override { return {&expression, 1}; }
  void on_step(const Step& step, const Machine& /*machine*/) override { steps = step.number; }
  void on_value(std::size_t /*index*/, const Argument& value) override {
    ++found.count;
    if (const auto* truth = std::get_if<bool>(&value))
      found.truths = found.truths.value_or(0) + (*truth ? 1 : 0);
    take_sample(found.samples, steps + 1, value);
  }

  SourceSpan expression;
  int steps = 0;
  Workings found;
};

}  // namespace

Workings workings_in_frame(Timeline& timeline, int frame, SourceSpan expression) {
  WorkingsCounter counter;
  counter.expression = expression;
  timeline.replay({frame}, counter);
  counter.found.samples = thinned(counter.found.samples);
  for (Sample& sample : counter.found.samples) sample.at = std::min(sample.at, counter.steps);
  return counter.found;
}

std::vector<Sample> plot_over_steps(Timeline& timeline, int frame, const Watched& expression) {
  const std::vector<Argument> values = values_over_frame(timeline, frame, expression);
  std::vector<Sample> samples;
  for (int step = 0; const Argument& value : values) take_sample(samples, ++step, value);
  return thinned(samples);
}

std::vector<Sample> plot_over_frames(Timeline& timeline, FrameRange frames,
                                     const Watched& expression) {
  std::vector<Sample> samples;
  std::vector<Sample> as_typed;
  for (int frame = frames.first; frame <= frames.last; ++frame) {
    look_at(
        timeline, {{frame}}, {&expression, 1}, [&](const Watcher& watcher, const Machine& machine) {
          take_sample(watcher.worked_out(0) ? samples : as_typed, frame, watcher.value(0, machine));
        });
  }
  // What it would have given in a frame that passed it by is no part of its history.
  return samples.empty() ? as_typed : samples;
}

}  // namespace demoscope
