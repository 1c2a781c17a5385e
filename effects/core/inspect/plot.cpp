#include "core/inspect/plot.hpp"

#include "core/inspect/watch.hpp"

namespace demoscope {
namespace {

constexpr int kMostSamples = 2048;

void take_sample(std::vector<Sample>& samples, int at, const Argument& value) {
  if (const auto* number = std::get_if<double>(&value)) samples.push_back({at, *number});
  if (const auto* truth = std::get_if<bool>(&value)) samples.push_back({at, *truth ? 1.0 : 0.0});
}

}  // namespace

std::vector<Sample> plot_over_steps(Timeline& timeline, int frame, const Watched& expression) {
  const std::vector<Argument> values = values_over_frame(timeline, frame, expression);
  const int stride = int(values.size()) / kMostSamples + 1;
  std::vector<Sample> samples;
  for (int index = 0; index < std::ssize(values); index += stride)
    take_sample(samples, index + 1, values[index]);
  return samples;
}

std::vector<Sample> plot_over_frames(Timeline& timeline, FrameRange frames,
                                     const Watched& expression) {
  std::vector<Sample> samples;
  for (int frame = frames.first; frame <= frames.last; ++frame)
    take_sample(samples, frame, values_at(timeline, {{frame}}, {&expression, 1}).front());
  return samples;
}

}  // namespace demoscope
