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
    refresh_.update(context, {StepKey::of(context), expression}, [&] {
      Timeline& timeline = *context.player().timeline();
      value_ = values_at(timeline, context.subject(), {&expression, 1}).front();
      samples_ = plot_over_steps(timeline, context.subject().position.frame, expression);
    });
  }
  const bool known = refresh_.key() && refresh_.key()->second == expression;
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
  const bool has_value = !std::holds_alternative<std::monostate>(value_);
  {
    const FontScope mono(Font::mono);
    const std::string value =
        fit_text(has_value ? "= " + full_value(context.traits(), value_) : "", px(kTipWidth / 2));
    const std::string code = text_of(*context.player().program(), expression);
    const float width = std::min(code_line_width(code), px(kTipWidth - 8) - text_size(value).x);
    draw_code_line(ImGui::GetCursorScreenPos(), width + px(1), theme::kText, code);
    ImGui::Dummy({width, ImGui::GetFontSize()});
    ImGui::SameLine();
    label(value, theme::kRead);
  }
  const FontScope small(Font::small);
  const auto [subject, statement] = refresh_.key()->first.moment;
  const bool varies = std::any_of(samples_.begin(), samples_.end(), [&](const Sample& each) {
    return each.value != samples_.front().value;
  });
  const char* lead =
      statement > 0 ? (has_value ? "After" : "No value after") : (has_value ? "At" : "No value at");
  label(subject.whole() ? fmt::format("{} the end of frame {}", lead, subject.frame)
                        : fmt::format("{} step {} of frame {}", lead, subject.step, subject.frame),
        theme::kDimText);
  if (varies) {
    draw_chart({"step", {samples_.front().at, samples_.back().at}, samples_, subject.step},
               px(kTipWidth, 84));
  } else if (samples_.size() > 1) {
    label(fmt::format("It is {} at every step", short_value(context.traits(), samples_[0].value)),
          theme::kDimText);
  }
  label(fmt::format("{} paints with it, {} watches it. Right-click for more.", kPaintKey.text(),
                    kWatchKey.text()),
        theme::kFaintText);
}

}  // namespace demoscope::app
