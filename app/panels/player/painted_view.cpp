#include "panels/player/painted_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

#include "core/inspect/watch.hpp"
#include "core/text.hpp"
#include "panels/source/value_text.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

constexpr const char* kPaintPopup = "paint";
constexpr float kRampHeight = 17;

/// By the name that the source gives it, if it has one.
std::string painted_name(const Program& program, const Watched& expression) {
  std::string text = text_of(program, expression);
  for (const LineValue& value : program.line_values()) {
    if (value.span == expression.span && !value.name.empty() && value.name != text)
      return fmt::format("{} = {}", value.name, text);
  }
  return text;
}

}  // namespace

const Painting* PaintedView::update(Context& context) {
  Player& player = context.player();
  const Effect& effect = context.document().effect();
  // The old run keeps its colours until an edit's is there.
  if (!effect.painted.empty() && effect.program != player.program() && context.session.behind())
    return painting_for(player);
  if (effect.painted.empty() || effect.program != player.program()) {
    if (painter_) {
      subject_ = {};
      painter_.reset();
      coats_ = decltype(coats_)(Cadence::tracking);
      painting_ = std::make_shared<Painting>();
    }
    return nullptr;
  }
  const Subject subject{player.generation(), effect.painted};
  if (subject.expression != subject_.expression) {
    clock_.hurry();
    previewed_revision_.reset();
    painting_ = std::make_shared<Painting>();
  }
  if (std::exchange(subject_, subject) != subject) {
    text_ = painted_name(*player.program(), subject.expression);
    painter_ = std::make_shared<std::unique_ptr<Painter>>();
  }
  if (!player.settling()) {
    paint_exactly(context);
  } else if (previewed_revision_ != player.revision()) {
    clock_.run(context, [&] { paint_roughly(context); });
  }
  return painting_for(player);
}

const Painting* PaintedView::painting_for(const Player& player) const {
  const Picture& picture = painting_->picture;
  const bool fits = picture.width == player.view().width && picture.height == player.view().height;
  return fits ? painting_.get() : nullptr;
}

void PaintedView::paint_exactly(Context& context) {
  const auto question = [kept = painter_, expression = subject_.expression,
                         before = painting_](Timeline& timeline) -> Coat {
    // One that is cancelled part-way is of no more use.
    std::unique_ptr<Painter> painter = std::move(*kept);
    // An edit can take away a label that the expression names.
    try {
      if (!painter) painter = std::make_unique<Painter>(timeline, expression);
    } catch (const Error& error) {
      return {std::make_shared<Painting>(), true, error.diagnostic().message};
    }
    const auto painting = std::make_shared<Painting>(*before);
    const bool whole = painter->paint_for_a_moment(timeline.position(), *painting);
    *kept = std::move(painter);
    return {painting, whole};
  };
  if (!coats_.update(context, {subject_, context.player().revision(), coat_}, question)) return;
  const Coat& coat = coats_.answer();
  if (!coat.painting || coats_.key()->subject.expression != subject_.expression) return;
  painting_ = coat.painting;
  error_ = coat.error;
  if (!coat.whole) ++coat_;
}

void PaintedView::paint_roughly(Context& context) {
  const Player& player = context.player();
  previewed_revision_ = player.revision();
  auto painting = std::make_shared<Painting>(*painting_);
  try {
    paint_preview(*player.preview(), player.view(), subject_.expression, *painting);
    error_.clear();
  } catch (const Error& error) {
    *painting = {};
    error_ = error.diagnostic().message;
  }
  painting_ = std::move(painting);
}

void PaintedView::draw_chooser(Context& context) {
  const bool on = !context.document().effect().painted.empty();
  if (icon_button(icon::kBrush, "Paint the picture with a value", {}, on)) {
    typing_error_.clear();
    ImGui::OpenPopup(kPaintPopup);
  }
  if (!ImGui::IsPopupOpen(kPaintPopup)) return;
  ImGui::SetNextWindowSizeConstraints(px(320, 0), px(320, 360));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 5));
  if (ImGui::BeginPopup(kPaintPopup)) {
    draw_choices(context);
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
}

void PaintedView::draw_choices(Context& context) {
  Document& document = context.document();
  const ProgramPtr program = document.effect().program;
  const auto choose = [&](Watched expression) {
    document.set_painted(std::move(expression));
    ImGui::CloseCurrentPopup();
  };
  wrapped_label("Each pixel takes the colour of the value that this had when it was drawn.",
                theme::kDimText);
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (ImGui::InputTextWithHint(
          "##painted", "Any expression", &typed_,
          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
    try {
      choose(trim(typed_).empty() ? Watched{} : typed_expression(*program, typed_));
    } catch (const Error& error) {
      typing_error_ = error.diagnostic().message;
      ImGui::SetKeyboardFocusHere(-1);
    }
  }
  name_item("Painted expression");
  if (!typing_error_.empty()) wrapped_label(typing_error_, theme::kError);

  const FontScope mono(Font::mono);
  for (const LineValue& value : program->line_values()) {
    const Watched expression{{}, value.span};
    const std::string text = text_of(*program, expression);
    if (value.name.empty() || program->outline().numbers.parse(text)) continue;
    ImGui::PushID(int(value.span.begin));
    if (list_row(value.name == text ? text : fmt::format("{} = {}", value.name, text),
                 document.effect().painted == expression)) {
      choose(expression);
    }
    ImGui::PopID();
  }
}

float PaintedView::key_height() { return px(50); }

void PaintedView::draw_key(Context& context, std::optional<Point> pixel) const {
  if (painting_->values.empty()) pixel.reset();
  const float left = ImGui::GetCursorPosX();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(8, 3));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 3));
  const FontScope small(Font::small);
  std::string reading = error_;
  if (pixel) {
    const double value = painting_->values[pixel->y * painting_->picture.width + pixel->x];
    reading = std::isnan(value)
                  ? fmt::format("has no value at {}, {}", pixel->x, pixel->y)
                  : fmt::format("is {} at {}, {}", full_value(context.traits(), value), pixel->x,
                                pixel->y);
  }
  const float stop_width = text_size("Stop painting").x + px(26);
  const float room = ImGui::GetContentRegionAvail().x - stop_width - px(16);
  const float reading_width = std::min(text_size(reading).x + px(1), room * 0.7F);
  fitted_label(text_, std::min(text_size(text_).x + px(1), room - reading_width));
  ImGui::SameLine();
  fitted_label(reading, reading_width, error_.empty() ? theme::kRead : theme::kError);
  ImGui::SameLine();
  align_right(stop_width);
  if (button("Stop painting", "Gives the picture its own colours back"))
    context.document().set_painted({});
  ImGui::SetCursorPosX(left);
  draw_ramp(pixel);
  ImGui::PopStyleVar(2);
}

void PaintedView::draw_ramp(std::optional<Point> pixel) const {
  if (painting_->key.empty()) {
    return label(painting_->values.empty() ? "" : "It had no value when any of these was drawn.",
                 theme::kDimText);
  }
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x - px(10), px(40)), px(kRampHeight)};
  ImGui::Dummy(size);
  name_item("Key");
  const Palette palette = painting_->picture.palette;
  const int shades = int(palette.size()) - 1;
  const auto x_of = [&](int shade) {
    return min.x + std::round(size.x * float(shade - 1) / float(shades));
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (int shade = 1; shade <= shades; ++shade) {
    list.AddRectFilled({x_of(shade), min.y}, {x_of(shade + 1), min.y + size.y},
                       to_colour(palette[shade]));
  }
  float reached = min.x;
  for (const KeyEntry& entry : painting_->key) {
    const std::string text = key_label(entry.value);
    const ImVec2 extent = text_size(text);
    const float x = std::max(min.x + px(4), std::min(x_of(entry.shade) - extent.x / 2,
                                                     min.x + size.x - extent.x - px(4)));
    if (x < reached) continue;
    draw_text({std::round(x), min.y + std::round((size.y - extent.y) / 2)},
              entry.shade > shades / 2 ? IM_COL32_BLACK : IM_COL32_WHITE, text);
    reached = x + extent.x + px(6);
  }
  if (const int shade = pixel ? painting_->picture.at(*pixel) : 0; shade > 0) {
    const ImVec2 tip{x_of(shade), min.y + px(3)};
    list.AddTriangleFilled(tip, tip + px(-4, -6), tip + px(4, -6), theme::kText);
  }
}

}  // namespace demoscope::app
