#include "panels/inspect/call_list.hpp"

#include <algorithm>

#include "core/inspect/watch.hpp"
#include "panels/inspect/rows.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {

void CallList::draw(Context& context) {
  rows_.update(context, StepKey::of(context), [subject = context.subject()](Timeline& timeline) {
    std::vector<Row> rows;
    look_at(timeline, subject, {},
            [&](const Watcher& /*watcher*/, const Machine& machine) { rows = rows_of(machine); });
    return rows;
  });
  if (rows_.answer().empty()) return;
  heading("Calls and variables");
  ImGui::PushID("calls");
  ImGuiListClipper clipper;
  clipper.Begin(int(rows_.answer().size()), ListLine::height());
  while (clipper.Step()) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index)
      draw_row(context, index);
  }
  ImGui::PopID();
}

std::vector<CallList::Row> CallList::rows_of(const Machine& machine) {
  const std::vector<CallFrame> calls = machine.call_stack();
  const std::vector<Variable> variables = machine.variables();
  const auto call_of = [&](const Variable& variable) {
    const auto depth = std::size_t(variable.depth);
    return variable.scope == Scope::local ? std::min(depth, calls.size()) : calls.size();
  };
  std::vector<Row> rows;
  for (std::size_t depth = 0; depth <= calls.size(); ++depth) {
    bool titled = depth < calls.size();
    if (titled) rows.push_back({calls[depth].function, {}, calls[depth].span});
    for (const Variable& variable : variables) {
      if (call_of(variable) != depth) continue;
      if (!std::exchange(titled, true) && depth > 0) rows.push_back({"global", {}, SourceSpan{}});
      rows.push_back({variable.name, variable.text});
    }
  }
  return rows;
}

void CallList::draw_row(Context& context, int index) const {
  const Row& row = rows_.answer()[index];
  const float name_width = std::min(px(150), ImGui::GetContentRegionAvail().x * 0.35F);
  ListLine line(index, false);
  name_item(row.name);
  if (row.call) {
    const std::string place =
        row.call->empty() ? "" : context.lines().label(rows_.program(), *row.call);
    if (!place.empty()) line.right("line " + place, theme::kFaintText, px(90));
    line.code(row.name, place.empty() ? theme::kFaintText : theme::kAccent);
    if (line.clicked() && !place.empty()) context.reveal(rows_.program(), *row.call);
    return;
  }
  if (ImGui::IsItemHovered()) line.right(icon::kChart, theme::kAccent, px(16));
  tooltip("Click to watch and plot it");
  line.left("", 0, px(4));
  line.code(row.name, theme::kDimText, name_width);
  line.code(row.value);
  if (line.clicked()) context.watch({row.name, {}});
}

}  // namespace demoscope::app
