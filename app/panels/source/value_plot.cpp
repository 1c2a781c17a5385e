#include "panels/source/value_plot.hpp"

#include <algorithm>

#include "widgets/chart.hpp"
#include "widgets/controls.hpp"

namespace demoscope::app {

void FramePlot::update(Context& context, const Watched& expression) {
  constexpr int kFramesShown = 120;
  constexpr int kFramesAtOnce = 20;
  Player& player = context.player();
  if (expression != expression_ || player.generation() != generation_) values_.clear();
  expression_ = expression;
  generation_ = player.generation();
  range_ = frames_around(range_, player.position().frame, kFramesShown);
  std::erase_if(values_, [&](const auto& each) {
    return each.first < range_.first || each.first > range_.last;
  });

  FrameRange wanted{range_.first, std::min(range_.last, player.last_frame())};
  while (values_.contains(wanted.last)) --wanted.last;
  if (wanted.last < wanted.first) return;
  // The latest first, since those are the ones that a playing effect is adding.
  wanted.first = std::max(wanted.first, wanted.last - kFramesAtOnce + 1);
  while (values_.contains(wanted.first)) ++wanted.first;
  if (!batches_.update(context, {generation_, expression, wanted, batches_done_},
                       [wanted, expression](Timeline& timeline) {
                         return plot_over_frames(timeline, wanted, expression);
                       })) {
    return;
  }
  ++batches_done_;
  const Batch& batch = *batches_.key();
  if (batch.generation != generation_ || batch.expression != expression) return;
  for (int frame = batch.frames.first; frame <= batch.frames.last; ++frame) values_[frame];
  for (const Sample& sample : batches_.answer()) values_[sample.at] = sample.value;
}

std::vector<Sample> FramePlot::samples() const {
  std::vector<Sample> samples;
  for (const auto& [frame, value] : values_) {
    if (value) samples.push_back({frame, *value});
  }
  return samples;
}

void ValuePlot::draw_over_steps(Context& context, const Watched& expression) {
  Player& player = context.player();
  const Position position = player.position_shown();
  over_steps_.update(context, {FrameKey::of(player), expression},
                     [position, expression](Timeline& timeline) {
                       return plot_over_steps(timeline, position.frame, expression);
                     });
  const std::vector<Sample>& samples = over_steps_.answer();
  if (!over_steps_.key() || over_steps_.key()->second != expression) return;
  if (samples.empty()) return placeholder("It is not a number at any step of this frame.");
  const FrameRange whole{samples.front().at, samples.back().at};
  const FrameRange shown = zoom_.value_or(whole);
  const auto at_or_after = [&](int step) {
    return std::partition_point(samples.begin(), samples.end(),
                                [&](const Sample& each) { return each.at < step; });
  };
  const Chart chart{
      "step", shown, {at_or_after(shown.first), at_or_after(shown.last + 1)}, position.step};
  const auto step = draw_chart(chart, ImGui::GetContentRegionAvail());
  zoom_ = zoomed_by_wheel(shown, whole);
  if (zoom_ == whole) zoom_.reset();
  if (step) go_to(player, {over_steps_.key()->first.frame, *step});
}

void ValuePlot::draw_over_frames(Context& context, const Watched& expression) {
  Player& player = context.player();
  frame_plot_.update(context, expression);
  const std::vector<Sample> samples = frame_plot_.samples();
  if (samples.empty()) return placeholder("It is not a number at the end of these frames.");
  const Chart chart{"frame", frame_plot_.range(), samples, player.position().frame};
  if (const auto frame = draw_chart(chart, ImGui::GetContentRegionAvail())) go_to(player, {*frame});
}

}  // namespace demoscope::app
