#include "panels/source/golf_budget.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "export/differences.hpp"
#include "panels/source/code_canvas.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

constexpr const char* kLimitSetting = "source.limit";
constexpr const char* kGolfedSetting = "source.golfed";
constexpr const char* kLinkIcon = "\uf0c1";
/// In seconds. The whole replay would take a core from the tweak that is being made.
constexpr double kRestBeforeReplay = 3;

}  // namespace

void GolfBudget::draw(Context& context) {
  if (!context.document().effect().program->can_golf()) {
    job_.abandon();
    request_ = {};
    return;
  }
  int chosen = std::clamp(context.number(kLimitSetting, 0), 0, int(kPostLimits.size()) - 1);
  const PostLimit& limit = kPostLimits[chosen];
  follow(context, limit.aim);
  const bool showing = context.flag(kGolfedSetting);
  if (showing) draw_golfed_code(context);

  std::vector<std::string> names;
  names.reserve(kPostLimits.size());
  for (const PostLimit& each : kPostLimits) names.emplace_back(each.label);
  ImGui::SetNextItemWidth(px(104));
  if (combo("##Limit", chosen, names)) context.set_number(kLimitSetting, chosen);
  tooltip("The limit to golf for. X counts most glyphs twice.");
  ImGui::SameLine();
  const float buttons = icon_buttons_width(3);
  draw_figures(limit, ImGui::GetContentRegionAvail().x - buttons - ImGui::GetStyle().ItemSpacing.x);
  ImGui::SameLine();
  align_right(buttons);
  if (icon_button(icon::kEye, "Show the golfed code", {}, showing))
    context.set_flag(kGolfedSetting, !showing);
  ImGui::BeginDisabled(context.document().compile_error() || !error_.empty());
  ImGui::SameLine();
  if (icon_button(kLinkIcon, "Copy a link that plays it", {}, to_copy_ == Copy::link))
    to_copy_ = Copy::link;
  ImGui::SameLine();
  if (icon_button(icon::kCopy, "Copy the golfed code", {}, to_copy_ == Copy::code))
    to_copy_ = Copy::code;
  ImGui::EndDisabled();
  copy_when_ready(context);
}

void GolfBudget::start(Context& context, Stage goal) {
  const Effect& effect = context.document().effect();
  job_.start([program = effect.program, setup = effect.setup, aim = request_.aim,
              goal](const Slice& slice) -> SliceEnd<Result> {
    return {Result{program->golf(setup, {aim, goal == Stage::quick}, slice.monitor), goal}};
  });
}

void GolfBudget::follow(Context& context, GolfAim aim) {
  const Effect& effect = context.document().effect();
  if (std::exchange(opening_, context.document().opening()) != context.document().opening()) {
    golfed_.reset();
    to_copy_ = Copy::nothing;
    request_ = {};
  }
  try {
    if (std::optional<Result> result = job_.take(); result && request_.program) {
      stage_ = result->stage;
      golfed_ = std::move(result->golfed);
      document_.emplace(golfed_effect(effect, *golfed_));
    }
  } catch (const Error& error) {
    error_ = error.diagnostic().message;
    golfed_.reset();
    to_copy_ = Copy::nothing;
  }
  // During a drag each quick result is waited for, so that the figure keeps moving.
  Request wanted{effect.program, effect.setup.values, effect.setup.seed, aim};
  const bool first_is_due = request_.program && stage_ == Stage::waiting && job_.busy();
  if (wanted != request_ && !first_is_due) {
    request_ = std::move(wanted);
    requested_at_ = ImGui::GetTime();
    stage_ = Stage::waiting;
    error_.clear();
    start(context, Stage::quick);
  } else if (stage_ == Stage::quick && error_.empty() && !job_.busy()) {
    const double wait = requested_at_ + kRestBeforeReplay - ImGui::GetTime();
    if (wait > 0 && to_copy_ == Copy::nothing) return context.redraw_in(wait);
    start(context, Stage::replayed);
  }
  if (job_.busy()) context.redraw_in(0.03);
}

void GolfBudget::draw_figures(const PostLimit& limit, float width) const {
  if (!golfed_) {
    fitted_label(error_.empty() ? "Golfing…" : error_, width,
                 error_.empty() ? theme::kFaintText : theme::kError);
    return tooltip(error_);
  }
  const int length = limit.length_of(*golfed_);
  const std::string count = fmt::format("{} of {}", length, limit.most);
  const float count_width = std::min(width, text_size(count).x + px(1));
  ImGui::BeginGroup();
  fitted_label(count, count_width, length <= limit.most ? theme::kGood : theme::kError);
  if (const float left = width - count_width - ImGui::GetStyle().ItemSpacing.x; left > px(20)) {
    ImGui::SameLine();
    fitted_label(
        fmt::format("CPU {}% (was {}%)", golfed_->load_after, golfed_->load_before), left,
        golfed_->notes.empty() && golfed_->load_after <= 100 ? theme::kDimText : theme::kChanged);
  }
  ImGui::EndGroup();
  name_item("budget");
  tooltip(trim(describe_golfing(*golfed_, limit.aim) + "\n" + join(golfed_->notes, "\n")));
}

void GolfBudget::draw_golfed_code(Context& context) {
  constexpr float kRows = 6.5F;
  const FontScope mono(Font::mono);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::kWell);
  const float height = std::min(kRows * code_cell().y, ImGui::GetWindowHeight() / 4);
  const bool visible =
      begin_child("golfed", {0, height}, false,
                  ImGuiWindowFlags_NoNav | ImGuiWindowFlags_AlwaysVerticalScrollbar);
  ImGui::PopStyleColor();
  if (visible && golfed_) {
    const NameScope scope("Golfed");
    const int columns =
        std::max(12, int((ImGui::GetContentRegionAvail().x - px(8)) / code_cell().x));
    shown_.update(*document_, 0, document_->source().files[0].text, SourceMode::edit, 1, columns,
                  false);
    if (shown_.colouring()) context.redraw_in(0);
    CodeCanvas(shown_, px(6)).draw_code();
  }
  ImGui::EndChild();
}

/// Nothing is copied that has not been through the whole replay.
void GolfBudget::copy_when_ready(Context& context) {
  if (to_copy_ == Copy::nothing || !golfed_ || stage_ != Stage::replayed) return;
  if (context.document().compiling()) return;
  const bool link = std::exchange(to_copy_, Copy::nothing) == Copy::link;
  context.attempt([&] {
    const Effect effect = golfed_effect(context.session.effect(), *golfed_);
    ImGui::SetClipboardText((link ? link_to(effect) : golfed_->text).c_str());
    std::vector<std::string> lines = losses_in(effect, link ? kLinkExtension : kCopiedCode);
    lines.insert(lines.begin(), golfed_->notes.begin(), golfed_->notes.end());
    lines.insert(lines.begin(),
                 link ? "Copied a link" : fmt::format("Copied {} characters", golfed_->characters));
    context.notices.tell(join(lines, "\n"));
  });
}

}  // namespace demoscope::app
