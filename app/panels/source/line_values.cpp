#include "panels/source/line_values.hpp"

#include <algorithm>

#include "core/inspect/watch.hpp"
#include "panels/source/value_text.hpp"
#include "widgets/controls.hpp"

namespace demoscope::app {

void LineValues::draw(Context& context, const CodeCanvas& canvas) {
  Player& player = context.player();
  pointed_ = {};
  const auto places = canvas.source().value_places().in_rows(canvas.first_row(), canvas.last_row());
  if (places.empty()) return;
  std::vector<SourceSpan> spans;
  for (const ValuePlaces::Place& place : places) spans.push_back(place.span);
  const StepKey key = StepKey::of(context);
  if (values_.update(context, {key, spans}, [subject = key.moment, spans](Timeline& timeline) {
        return values_worked_out(timeline, subject, spans);
      })) {
    texts_.clear();
    for (std::size_t index = 0; const std::optional<Argument>& value : values_.answer()) {
      const SourceSpan span = values_.key()->second[index++];
      if (value) texts_[span] = short_value(context.traits(), *value);
    }
  }
  if (values_.program() != player.program()) return;

  const FontScope small(Font::small);
  ImVec2 reached;
  for (const ValuePlaces::Place& place : places) {
    const auto found = texts_.find(place.span);
    if (found == texts_.end()) continue;
    ImVec2 at = canvas.corner(place.at) + ImVec2(0, place.below ? canvas.cell().y - px(1) : px(2));
    if (at.y == reached.y) at.x = std::max(at.x, reached.x);
    const std::string name = place.name.empty() ? "" : place.name + " ";
    const float widest = px(110);
    const float name_width = text_size(name).x;
    const ImVec2 size{small_value_width(found->second, widest) + name_width + px(6),
                      ImGui::GetTextLineHeight()};
    ImGui::GetWindowDrawList()->AddRectFilled(at, at + size, faded(theme::kRead, 0.12F), px(3));
    draw_text(at + px(3, 0), theme::kDimText, name);
    draw_small_value(at + ImVec2(px(3) + name_width, 0), widest, theme::kRead, found->second);
    if (canvas.hovered() && ImGui::IsMouseHoveringRect(at, at + size)) pointed_ = place.span;
    reached = at + ImVec2(size.x + px(4), 0);
  }
}

}  // namespace demoscope::app
