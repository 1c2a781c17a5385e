#include "panels/source/value_tip.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/inspect/watch.hpp"
#include "panels/source/code_canvas.hpp"
#include "panels/source/expression_menu.hpp"
#include "panels/source/value_text.hpp"
#include "widgets/chart.hpp"
#include "widgets/controls.hpp"

namespace demoscope::app {
namespace {

constexpr float kTipWidth = 290;

}  // namespace

void ValueTip::show(Context& context, const Watched& expression,
                    const std::optional<Gloss>& gloss) {
  if (!expression.empty()) {
    const StepKey key = StepKey::of(context);
    values_.update(context, {key, expression},
                   [subject = key.moment, expression](Timeline& timeline) {
                     Values values{values_at(timeline, subject, {&expression, 1}).front()};
                     const int frame = subject.position.frame;
                     if (!expression.span.empty())
                       values.workings = workings_in_frame(timeline, frame, expression.span);
                     if (values.workings.count == 0)
                       values.workings.samples = plot_over_steps(timeline, frame, expression);
                     return values;
                   });
  }
  const bool known = values_.key() && values_.key()->second == expression;
  if (!known && !gloss) return;

  const FontScope text(Font::text);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(9, 6));
  ImGui::BeginTooltip();
  if (gloss) {
    ImGui::PushTextWrapPos(px(kTipWidth));
    label(plain_text(gloss->title), theme::kAccent);
    if (!gloss->text.empty()) label(plain_text(gloss->text));
    ImGui::PopTextWrapPos();
    if (known) ImGui::Separator();
  }
  if (known) draw_value(context, expression);
  ImGui::EndTooltip();
  ImGui::PopStyleVar();
}

void ValueTip::draw_value(Context& context, const Watched& expression) const {
  const Argument& now = values_.answer().now;
  const bool has_value = !std::holds_alternative<std::monostate>(now);
  {
    const FontScope mono(Font::mono);
    const std::string value = has_value ? "= " + full_value(context.traits(), now) : "";
    const float value_width = std::min(code_line_width(value), px(kTipWidth / 2));
    const std::string code = text_of(*context.player().program(), expression);
    const float width = std::min(code_line_width(code), px(kTipWidth - 8) - value_width);
    draw_code_line(ImGui::GetCursorScreenPos(), width + px(1), theme::kText, code);
    ImGui::Dummy({width, ImGui::GetFontSize()});
    ImGui::SameLine();
    draw_code_line(ImGui::GetCursorScreenPos(), value_width + px(1), theme::kRead, value);
    ImGui::Dummy({value_width, ImGui::GetFontSize()});
  }
  const FontScope small(Font::small);
  const auto [subject, statement] = values_.key()->first.moment;
  const char* lead =
      statement > 0 ? (has_value ? "After" : "No value after") : (has_value ? "At" : "No value at");
  label(subject.whole() ? fmt::format("{} the end of frame {}", lead, subject.frame)
                        : fmt::format("{} step {} of frame {}", lead, subject.step, subject.frame),
        theme::kDimText);
  draw_workings(context, subject.step);
  label(fmt::format("{} paints with it, {} watches it. Right-click for more.", kPaintKey.text(),
                    kWatchKey.text()),
        theme::kFaintText);
}

void ValueTip::draw_workings(Context& context, int step) const {
  const Workings& workings = values_.answer().workings;
  std::vector<Sample> samples = workings.samples;
  const bool varies = std::any_of(samples.begin(), samples.end(), [&](const Sample& each) {
    return each.value != samples.front().value;
  });
  const int count = workings.count;
  const std::string same =
      samples.size() < 2 || varies ? "" : short_value(context.traits(), samples[0].value);
  std::string summary;
  if (count == 1) {
    summary = "Worked out once in this frame";
  } else if (workings.truths) {
    summary = fmt::format("True {} times of {} in this frame", *workings.truths, count);
  } else if (count > 1) {
    summary = fmt::format("Worked out {} times in this frame{}", count,
                          same.empty() ? "" : ", always as " + same);
  } else if (!same.empty()) {
    summary = fmt::format("It is {} at every step", same);
  }
  if (!summary.empty()) label(summary, theme::kDimText);
  if (!varies) return;
  // Where a great deal is worked out between steps, as in filling a table, they make a poor axis.
  constexpr int kMostToAStep = 16;
  const bool by_step = count < kMostToAStep * (samples.back().at - samples.front().at) &&
                       samples.back().at > samples.front().at;
  for (std::int64_t place = 0; !by_step && place < std::ssize(samples); ++place)
    samples[place].at = 1 + int(place * (count - 1) / (std::ssize(samples) - 1));
  draw_chart({by_step ? "step" : "time",
              {samples.front().at, samples.back().at},
              samples,
              by_step ? step : 0},
             px(kTipWidth, 84));
}

}  // namespace demoscope::app
