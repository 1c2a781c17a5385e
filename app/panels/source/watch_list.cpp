#include "panels/source/watch_list.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/inspect/watch.hpp"
#include "core/text.hpp"
#include "panels/source/code_canvas.hpp"
#include "panels/source/expression_menu.hpp"
#include "panels/source/value_text.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

constexpr const char* kOverFramesSetting = "variables.over_frames";
constexpr float kWatchPlotHeight = 78;
constexpr float kWatchValueWidth = 92;

/// The start of a line, which leaves `rest` for its controls. A click on the code reveals it.
void begin_watch_line(Context& context, const char* icon, ImU32 colour, const Watched& expression,
                      float rest) {
  fitted_label(icon, px(16), colour);
  ImGui::SameLine(px(20));
  const ProgramPtr& program = context.player().program();
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float width = std::max(ImGui::GetContentRegionAvail().x - rest - px(4), px(20));
  if (invisible_button("code", {width, ImGui::GetFrameHeight()}) && !expression.span.empty())
    context.reveal(program, expression.span);
  const FontScope mono(Font::mono);
  draw_code_line(at + ImVec2(0, std::round((ImGui::GetFrameHeight() - ImGui::GetFontSize()) / 2)),
                 width, theme::kText, text_of(*program, expression));
  ImGui::SameLine();
}

void draw_muted_line(Context& context, SourceSpan call) {
  begin_watch_line(context, icon::kEyeClosed, theme::kChanged, {{}, call},
                   px(kWatchValueWidth) + icon_buttons_width(1));
  fitted_label("muted", px(kWatchValueWidth), theme::kChanged);
  ImGui::SameLine();
  align_right(icon_buttons_width(1));
  if (icon_button(icon::kClose, "Unmute it")) toggle_muted(context.document(), call);
}

void draw_held_line(Context& context, const Held& held) {
  Document& document = context.document();
  const NumberFormat numbers = document.outline().numbers;
  begin_watch_line(context, icon::kLock, theme::kChanged, {{}, held.span},
                   px(kWatchValueWidth) + icon_buttons_width(1));
  double value = numbers.to_double(held.value);
  const double speed = numbers.has_fractions() ? std::max(std::abs(value) / 100, 0.005) : 0.25;
  ImGui::SetNextItemWidth(px(kWatchValueWidth));
  ImGui::PushStyleColor(ImGuiCol_Text, theme::kChanged);
  const bool changed =
      ImGui::DragScalar("##held", ImGuiDataType_Double, &value, float(speed), nullptr, nullptr,
                        numbers.has_fractions() ? "%.3f" : "%.0f");
  ImGui::PopStyleColor();
  name_item("Held value");
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  tooltip(
      "It is held at this; for a test, 0 is false. Drag to change it, or double-click to type.");
  if (changed) set_held(document, held.span, numbers.from_double(value));
  ImGui::SameLine();
  align_right(icon_buttons_width(1));
  if (icon_button(icon::kClose, "Let it go")) set_held(document, held.span, std::nullopt);
}

/// Nothing if an edit has taken it away.
std::optional<Watched> after_edit(Context& context, const ProgramPtr& before,
                                  const Watched& expression) {
  const Program& program = *context.player().program();
  if (!expression.span.empty()) {
    const auto moved = context.lines().find(before, expression.span);
    const auto span = moved ? program.expression_at(*moved) : std::nullopt;
    return span ? std::optional(Watched{{}, *span}) : std::nullopt;
  }
  try {
    return typed_expression(program, expression.typed);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

void WatchList::update(Context& context) {
  if (!context.runs_the_text()) return;
  const ProgramPtr before = std::exchange(program_, context.player().program());
  if (before != program_) {
    const Watched plotted = std::exchange(plotted_, {});
    for (const Watched& old : std::exchange(watches_, {})) {
      const std::optional<Watched> moved = after_edit(context, before, old);
      if (moved) watches_.push_back(*moved);
      if (moved && old == plotted) plotted_ = *moved;
    }
  }
  if (const auto wanted = std::exchange(context.pointing.to_watch, std::nullopt)) add(*wanted);
}

void WatchList::add(const Watched& expression) {
  if (std::count(watches_.begin(), watches_.end(), expression) == 0) watches_.push_back(expression);
  plotted_ = expression;
}

void WatchList::draw_entry(Context& context, float width) {
  ImGui::SetNextItemWidth(width);
  const bool entered = ImGui::InputTextWithHint("##watch", "Watch...", &typed_,
                                                ImGuiInputTextFlags_EnterReturnsTrue);
  name_item("Expression");
  tooltip("Type any expression to see its value at each step");
  if (!entered || trim(typed_).empty()) return;
  context.attempt([&] {
    context.watch(typed_expression(*context.player().program(), typed_));
    typed_.clear();
  });
}

std::size_t WatchList::line_count(Context& context) const {
  if (!context.runs_the_text() || program_ != context.player().program()) return 0;
  const Setup& setup = context.document().setup();
  return setup.muted.size() + setup.held.size() + watches_.size();
}

float WatchList::height(Context& context, float room) {
  // The room is kept while a change is on its way, so that the code above does not jump.
  if (const std::size_t lines = line_count(context); lines > 0 || !context.session.behind())
    lines_ = lines;
  if (lines_ == 0) return 0;
  return std::min(std::floor(room * 0.6F), float(lines_) * (ImGui::GetFrameHeight() + px(2)) +
                                               (plotted_.empty() ? 0 : px(kWatchPlotHeight + 2)));
}

void WatchList::draw(Context& context, float height) {
  if (height <= 0) return;
  // Until the new run is there, the list is that of the old one.
  const Player& player = context.player();
  if (program_ != player.program()) return ImGui::Dummy({0, height});
  if (!watches_.empty()) {
    const StepKey key = StepKey::of(context);
    values_.update(context, {key, watches_},
                   [subject = key.moment, watches = watches_](Timeline& timeline) {
                     return values_at(timeline, subject, watches);
                   });
  }
  if (begin_child("watches", {0, height})) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(2, 2));
    // These are copies, since a line's buttons change them.
    const Document& document = context.document();
    const bool old = program_ != document.effect().program;
    const Setup& setup = old ? player.setup() : document.setup();
    const std::vector<SourceSpan> muted = setup.muted;
    const std::vector<Held> held = setup.held;
    ImGui::PushStyleVar(ImGuiStyleVar_DisabledAlpha, 1);
    ImGui::BeginDisabled(old);
    int id = 0;
    const auto line = [&](const auto& draw_line) {
      ImGui::PushID(id++);
      draw_line();
      ImGui::PopID();
    };
    for (const SourceSpan call : muted) line([&] { draw_muted_line(context, call); });
    for (const Held& each : held) line([&] { draw_held_line(context, each); });
    for (std::size_t index = 0; index < watches_.size(); ++index)
      line([&] { draw_watch(context, index); });
    ImGui::EndDisabled();
    ImGui::PopStyleVar(2);
  }
  ImGui::EndChild();
}

void WatchList::draw_watch(Context& context, std::size_t index) {
  const Watched expression = watches_[index];
  const bool plotted = expression == plotted_;
  const bool over_frames = context.flag(kOverFramesSetting);
  const float buttons = icon_buttons_width(4);
  begin_watch_line(context, icon::kEye, theme::kFaintText, expression,
                   px(kWatchValueWidth) + buttons);
  const auto& key = values_.key();
  const bool known = key && key->second == watches_ && values_.answer().size() == watches_.size();
  fitted_label(known ? full_value(context.traits(), values_.answer()[index]) : "",
               px(kWatchValueWidth), theme::kRead);
  ImGui::SameLine();
  align_right(buttons);
  const auto plot_button = [&](const char* icon, const char* name, bool frames) {
    const bool on = plotted && over_frames == frames;
    if (icon_button(icon, name, {}, on)) {
      plotted_ = on ? Watched{} : expression;
      context.set_flag(kOverFramesSetting, frames);
    }
    ImGui::SameLine();
  };
  plot_button(icon::kChart, "Plot it across the frame's steps", false);
  plot_button(icon::kFilm, "Plot it across frames", true);
  Document& document = context.document();
  if (icon_button(icon::kBrush, "Paint the picture with it", {},
                  document.effect().painted == expression)) {
    toggle_painted(document, expression);
  }
  ImGui::SameLine();
  if (icon_button(icon::kClose, "Stop watching it")) {
    watches_.erase(watches_.begin() + std::ptrdiff_t(index));
    if (plotted) plotted_ = {};
  }
  if (!plotted) return;
  if (begin_child("plot", {0, px(kWatchPlotHeight)}, false, ImGuiWindowFlags_NoScrollbar)) {
    over_frames ? plot_.draw_over_frames(context, expression)
                : plot_.draw_over_steps(context, expression);
  }
  ImGui::EndChild();
}

}  // namespace demoscope::app
