#include "panels/source/gutter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

constexpr float kBreakpointWidth = 14;
constexpr float kCostWidth = 38;
constexpr float kGutterGap = 8;

/// At most four characters.
std::string short_count(std::uint64_t count) {
  if (count < 1000) return fmt::format("{}", count);
  const bool millions = count >= 999'500;
  const double scaled = double(count) / (millions ? 1e6 : 1e3);
  return fmt::format("{:.{}f}{}", scaled, scaled < 9.95 ? 1 : 0, millions ? 'M' : 'k');
}

float numbers_width(const ShownSource& source) {
  const int last = source.first_line() + source.layout().rows().back().line;
  return text_size(fmt::format("{:2}", last)).x;
}

std::optional<TextRange> shown_breakpoint(const ShownSource& source, const Breakpoint& breakpoint) {
  const auto* line = std::get_if<LineBreak>(&breakpoint);
  return line ? source.listing().range_of(line->line) : std::nullopt;
}

void toggle_line_breakpoint(Player& player, const ShownSource& source, TextRange line) {
  std::vector<Breakpoint> breakpoints = player.breakpoints();
  const auto removed = std::erase_if(breakpoints, [&](const Breakpoint& breakpoint) {
    const auto range = shown_breakpoint(source, breakpoint);
    return range && range->begin >= line.begin && range->begin <= line.end;
  });
  if (removed == 0 && !line.empty())
    breakpoints.emplace_back(LineBreak{source.listing().span_of(line)});
  player.set_breakpoints(std::move(breakpoints));
}

void draw_breakpoints(Context& context, const CodeCanvas& canvas, bool running) {
  Player& player = context.player();
  const ShownSource& source = canvas.source();
  const auto draw_dot = [&](std::size_t offset, ImU32 colour) {
    const ImVec2 centre{canvas.left() + px(kBreakpointWidth / 2 + 1),
                        canvas.corner(source.layout().locate(offset)).y + canvas.cell().y / 2};
    ImGui::GetWindowDrawList()->AddCircleFilled(centre, px(4), colour);
  };
  for (const Breakpoint& breakpoint : player.breakpoints()) {
    const auto* line = std::get_if<LineBreak>(&breakpoint);
    const auto span = line ? context.lines().find(player.program(), line->line) : std::nullopt;
    if (const auto range = span ? source.listing().range_of(*span) : std::nullopt)
      draw_dot(range->begin, theme::kError);
  }
  if (const auto row = canvas.hovered_row(); running && row && canvas.mouse_in_gutter()) {
    const TextRange line = line_around(source.text(), source.layout().rows()[*row].begin);
    draw_dot(line.begin, faded(theme::kError, 0.4F));
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) toggle_line_breakpoint(player, source, line);
  }
}

}  // namespace

float Gutter::width(const ShownSource& source, bool with_costs) {
  return px(kBreakpointWidth + kGutterGap + (with_costs ? kCostWidth : 0)) + numbers_width(source);
}

void Gutter::draw(Context& context, const CodeCanvas& canvas, bool with_costs, bool running) {
  const ShownSource& source = canvas.source();
  const float right = canvas.left() + px(kBreakpointWidth) + numbers_width(source);
  for (int index = canvas.first_row(); index <= canvas.last_row(); ++index) {
    const TextLayout::Row& row = source.layout().rows()[index];
    if (!row.starts_line) continue;
    const std::string number = fmt::format("{}", source.first_line() + row.line);
    const float top = canvas.corner({index, 0}).y;
    draw_text({right - text_size(number).x, top + px(1)}, theme::kFaintText, number);
    name_area("line " + number, {canvas.left(), top}, {right, top + canvas.cell().y});
  }
  draw_breakpoints(context, canvas, running);
  if (running && with_costs) draw_costs(context, canvas);
}

void Gutter::total_by_line(const ShownSource& source) {
  totalled_revision_ = source.revision();
  line_costs_.clear();
  dearest_line_ = 0;
  frame_cost_ = 0;
  for (const SpanCost& cost : costs_.answer()) {
    frame_cost_ += cost.cycles;
    const auto range = cost.span.empty() ? std::nullopt : source.listing().range_of(cost.span);
    if (!range) continue;
    const int line = source.layout().rows()[source.layout().row_of(range->begin)].line;
    dearest_line_ = std::max(dearest_line_, line_costs_[line] += cost.cycles);
  }
}

void Gutter::draw_costs(Context& context, const CodeCanvas& canvas) {
  Player& player = context.player();
  const ShownSource& source = canvas.source();
  if (costs_.update(context)) totalled_revision_.reset();
  const auto& key = costs_.key();
  if (!key || costs_.program() != player.program()) return;
  if (totalled_revision_ != source.revision()) total_by_line(source);

  const FontScope small(Font::small);
  for (int index = canvas.first_row(); index <= canvas.last_row(); ++index) {
    const TextLayout::Row& row = source.layout().rows()[index];
    const auto found = line_costs_.find(row.line);
    if (!row.starts_line || found == line_costs_.end() || found->second == 0) continue;
    const std::uint64_t cycles = found->second;
    const ImVec2 max =
        canvas.corner({index, 0}) + ImVec2(0, canvas.cell().y) - px(kGutterGap - 2, 1);
    const ImVec2 min = max - ImVec2(px(kCostWidth - 3), canvas.cell().y - px(2));
    const float share = float(cycles) / float(dearest_line_);
    if (const float length = (max.x - min.x) * share; length >= px(2)) {
      ImGui::GetWindowDrawList()->AddRectFilled({max.x - length, max.y - px(1)}, max + px(0, 1),
                                                faded(theme::kChanged, 0.55F));
    }
    const std::string text = short_count(cycles);
    const ImVec2 size = text_size(text);
    draw_text({max.x - size.x - px(2), (min.y + max.y - size.y) / 2}, theme::kDimText, text);
    if (canvas.hovered() && ImGui::IsMouseHoveringRect(min, max)) {
      ImGui::SetTooltip("%s", fmt::format("{} cycles, {:.1f}% of frame {}", cycles,
                                          100 * double(cycles) / double(frame_cost_), key->frame)
                                  .c_str());
    }
  }
}

}  // namespace demoscope::app
