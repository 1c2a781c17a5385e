#include "panels/player/beam_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "widgets/breakpoint_menu.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

constexpr int kEnlargedLines = 3;
constexpr const char* kBeamMenu = "raster line";

/// In the order of `BeamMark`.
constexpr std::array kMarkHelp{
    "",
    "From the entry to an interrupt until its return",
    "The video chip stops the CPU for 40 to 43 cycles, to fetch a row of the screen",
    "The video chip stops the CPU for two cycles a sprite, after three of warning",
    "A chip asks for an interrupt, or the CPU takes seven cycles to enter one",
    "A store to the border's colour or a background's",
    "A store to one of the sprites' registers",
    "A store to any other register of the video chip or the timers"};

float enlarged_line_height() { return px(22); }
float beam_key_height() { return px(22); }

const Tint& tint_of(BeamMark mark) { return tints_of(Overlay::beam)[std::size_t(mark)]; }
ImU32 ink_of(BeamMark mark) { return to_colour(tint_of(mark).colour); }
ImU32 fill_of(BeamMark mark) { return faded(ink_of(mark), tint_of(mark).opacity); }

ImVec2 on_whole_pixels(ImVec2 at) { return {std::round(at.x), std::round(at.y)}; }

/// The least of 1, 2, 4, 8 and so on at which labels are that far apart.
int ruler_interval(float unit, float apart) {
  int interval = 1;
  while (float(interval) * unit < apart) interval *= 2;
  return interval;
}

void draw_beam_key(float width) {
  const float right = ImGui::GetCursorScreenPos().x + width;
  const auto marks = tints_of(Overlay::beam);
  float needed = 0;
  for (const Tint& tint : marks.subspan(1)) needed += text_size(tint.meaning).x + px(17);
  for (std::size_t index = 1; index < marks.size(); ++index) {
    // In a narrow window each keeps its first word, and its tooltip.
    const std::string_view meaning = marks[index].meaning;
    const std::string_view text = needed <= width ? meaning : meaning.substr(0, meaning.find(' '));
    const ImVec2 at = ImGui::GetCursorScreenPos();
    if (at.x > right) break;
    ImGui::Dummy(text_size(text) + px(11, 0));
    name_item(meaning);
    tooltip(kMarkHelp[index]);
    ImGui::GetWindowDrawList()->AddRectFilled(at + px(0, 3), at + px(8, 11),
                                              ink_of(BeamMark(index)));
    draw_text(at + px(11, 0), theme::kDimText, text);
    ImGui::SameLine(0, px(6));
  }
  ImGui::Dummy({});
}

}  // namespace

bool BeamView::update(Context& context) {
  Player& player = context.player();
  hovered_.reset();
  view_ = player.view();
  if (context.overlay != Overlay::beam) {
    *this = {};
    return false;
  }
  const FrameKey shown = FrameKey::of(player);
  mapping_.update(context, shown, [shown](Timeline& timeline) {
    return timeline.program()->beam_map(timeline, shown.frame);
  });
  if (!map_ && mapping_.answer()) enlarged_line_ = mapping_.answer()->lines / 2;
  map_ = mapping_.answer();
  program_ = mapping_.program();
  if (!map_) return false;
  const BeamStep* step = current_step(context);
  if (step && std::exchange(followed_, player.position()) != player.position()) {
    enlarged_line_ = step->beam.line;
  }
  return true;
}

Rect BeamView::area() const {
  if (!map_) return {};
  const Rect area = map_->area();
  return {area.x - view_.x, area.y - view_.y, area.width, area.height};
}

ImVec2 BeamView::rulers() { return px(26, 16); }

float BeamView::foot_height() {
  return kEnlargedLines * enlarged_line_height() + px(6) + beam_key_height();
}

BeamView::Box BeamView::on_screen(const Viewport& viewport, Rect area) const {
  const Point corner{area.x - view_.x, area.y - view_.y};
  return {on_whole_pixels(viewport.on_screen(corner)),
          on_whole_pixels(viewport.on_screen({corner.x + area.width, corner.y + area.height}))};
}

const BeamStep* BeamView::current_step(Context& context) const {
  const Position position = context.player().position();
  const bool within = position.frame == map_->frame && position.step > 0 &&
                      position.step <= std::ssize(map_->steps);
  return within ? &map_->steps[position.step - 1] : nullptr;
}

void BeamView::point_at_map(Context& context, const Viewport& viewport, bool clicked) {
  if (!map_) return;
  const Point place = viewport.place_at(ImGui::GetMousePos());
  const auto beam =
      map_->beam_near({place.x + view_.x, place.y + view_.y}, int(px(3) / viewport.zoom()));
  if (!beam) return;
  enlarged_line_ = beam->line;
  point_at(context, *beam, clicked);
}

void BeamView::point_at(Context& context, Beam beam, bool clicked) {
  hovered_ = beam;
  if (!ImGui::IsAnyMouseDown()) draw_tip(context, beam);
  if (!clicked) return;
  if (ImGui::IsMouseReleased(1)) {
    menu_line_ = beam.line;
    return ImGui::OpenPopup(kBeamMenu);
  }
  const BeamStep* step = map_->step_at(beam);
  if (!step) return;
  followed_ = Position{map_->frame, step->number};
  go_to(context.player(), *followed_);
  context.reveal(program_, step->span);
}

void BeamView::draw_tip(Context& context, Beam beam) const {
  const FontScope font(Font::text);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(9, 6));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 3));
  ImGui::BeginTooltip();
  label(fmt::format("Line {} (${:x}), cycle {}", beam.line, beam.line, beam.cycle));
  for (const BeamEvent* event : map_->events_at(beam)) label(event->text, ink_of(event->mark));
  if (const BeamStep* step = map_->step_at(beam)) {
    {
      const FontScope mono(Font::mono);
      const std::string code = step->span.empty()
                                   ? std::string(step->op)
                                   : on_one_line(program_->source().text(step->span));
      label(fit_text(fmt::format("{:04x}  {}", step->address, code), px(340)));
    }
    const std::string place = context.lines().label(program_, step->span);
    label(fmt::format("{} cycles from {}:{:02}{}{}", step->cycles, step->beam.line,
                      step->beam.cycle, place.empty() ? "" : ", source line ", place),
          theme::kDimText);
  }
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

void BeamView::draw_map(Context& context, const Viewport& viewport) const {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const Box whole = on_screen(viewport, map_->area());
  list->AddRectFilled(whole.min, whole.max, fill_of(BeamMark::none));
  list->AddRect(whole.min - ImVec2(1, 1), whole.max + ImVec2(1, 1), theme::kBorder);
  name_area("Beam map", whole.min, whole.max);
  for (const BeamEvent& event : map_->events) {
    // A line may be a single pixel high, which is too little for a mark that stands alone.
    const float least = event.mark >= BeamMark::interrupt ? px(2) : 1;
    for (const Rect run : map_->areas_of(event.cycles)) {
      const Box box = on_screen(viewport, run);
      list->AddRectFilled(box.min, {box.max.x, std::max(box.max.y, box.min.y + least)},
                          fill_of(event.mark));
    }
  }

  const auto ring = [&](Rect area, ImU32 colour) {
    const Box box = on_screen(viewport, area);
    list->AddRect(box.min - px(3, 3), box.max + px(3, 3), IM_COL32_BLACK, 0, 0, px(1));
    list->AddRect(box.min - px(2, 2), box.max + px(2, 2), colour, 0, 0, px(1));
  };
  if (const BeamStep* step = current_step(context)) {
    for (const Rect run : map_->areas_of(map_->cycles_of(*step))) ring(run, theme::kAccent);
  }
  if (hovered_) ring(map_->cell_of(*hovered_), IM_COL32_WHITE);
  for (const Breakpoint& breakpoint : context.player().breakpoints()) {
    const auto* at = std::get_if<RasterBreak>(&breakpoint);
    if (!at || at->line >= map_->lines) continue;
    const ImVec2 left = on_screen(viewport, map_->cell_of({at->line, 0})).min;
    list->AddRectFilled(left, {whole.max.x, left.y + 1}, faded(theme::kError, 0.7F));
    list->AddCircleFilled(left, px(4), theme::kError);
  }
  draw_rulers(viewport);
}

/// They keep to the map's edges, or to the box's once the map is larger than that.
void BeamView::draw_rulers(const Viewport& viewport) const {
  const FontScope small(Font::small);
  ImDrawList* list = ImGui::GetWindowDrawList();
  const Box whole = on_screen(viewport, map_->area());
  const ImVec2 corner{std::max(whole.min.x, viewport.box_min().x) - 1,
                      std::max(whole.min.y, viewport.box_min().y) - 1};
  const ImVec2 outside = corner - rulers();
  list->AddRectFilled(outside, {corner.x, whole.max.y}, theme::kPanel);
  list->AddRectFilled(outside, {whole.max.x, corner.y}, theme::kPanel);

  const float height = ImGui::GetTextLineHeight();
  const int lines_apart = ruler_interval(viewport.zoom(), px(28));
  for (int line = 0; line < map_->lines; line += lines_apart) {
    const float y = on_screen(viewport, map_->cell_of({line, 0})).min.y;
    // Where line 0 follows the last line, the label before it may have no room.
    const bool crowded = map_->top_line > 0 && float(map_->lines - line) * viewport.zoom() < height;
    if (y < corner.y || crowded) continue;
    const std::string text = std::to_string(line);
    list->AddRectFilled({corner.x - px(3), y}, {corner.x, y + 1}, theme::kFaintText);
    draw_text(on_whole_pixels({corner.x - px(4) - text_size(text).x, y - height / 2}),
              theme::kFaintText, text);
  }
  const int cycles_apart = ruler_interval(viewport.zoom() * float(map_->cycle_width), px(28));
  for (int cycle = 0; cycle < map_->cycles_per_line; cycle += cycles_apart) {
    const float x = on_screen(viewport, map_->cell_of({0, cycle})).min.x;
    if (x < corner.x) continue;
    list->AddRectFilled({x, corner.y - px(5)}, {x + 1, corner.y}, theme::kFaintText);
    draw_text({x + px(3), corner.y - height}, theme::kFaintText, std::to_string(cycle));
  }
  const ImVec2 at{corner.x, on_screen(viewport, map_->cell_of({enlarged_line_, 0})).min.y};
  list->AddTriangleFilled(at + px(5, 0), at + px(-1, 4), at + px(-1, -4), theme::kText);
}

void BeamView::draw_foot(Context& context, const Viewport& viewport, ImVec2 corner, float width) {
  const FontScope small(Font::small);
  // Each cycle lies under its own column of the map, unless the map is out of sight or cramped.
  const Box whole = on_screen(viewport, map_->area());
  Box box{corner + ImVec2(rulers().x, px(4)), corner + ImVec2(width - px(4), 0)};
  const float map_width = whole.max.x - whole.min.x;
  if (whole.min.x >= box.min.x && whole.max.x <= corner.x + width && map_width > width * 0.8F) {
    box.min.x = whole.min.x;
    box.max.x = whole.max.x;
  }
  const int first =
      std::clamp(enlarged_line_ - kEnlargedLines / 2, 0, map_->lines - kEnlargedLines);
  for (int line = first; line < first + kEnlargedLines; ++line) {
    box.max.y = box.min.y + enlarged_line_height();
    draw_line(context, line, box);
    box.min.y = box.max.y;
  }
  ImGui::SetCursorScreenPos({corner.x + px(8), box.max.y + px(4)});
  draw_beam_key(width - px(8));
  draw_menu(context);
}

/// The line's instructions as blocks, over a strip with the colours of the map.
void BeamView::draw_line(Context& context, int line, Box box) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const CycleRun all{map_->moment_of({line, 0}), map_->cycles_per_line};
  const float cell = (box.max.x - box.min.x) / float(all.length);
  const auto x_of = [&](int moment) {
    return std::round(box.min.x + cell * float(std::clamp(moment - all.start, 0, all.length)));
  };
  const auto in_line = [&](CycleRun run) { return run.start < all.end() && run.end() > all.start; };
  const float strip = box.max.y - px(6);

  const BeamStep* current = current_step(context);
  const BeamStep* pointed = hovered_ ? map_->step_at(*hovered_) : nullptr;
  for (const BeamStep& step : map_->steps) {
    const CycleRun run = map_->cycles_of(step);
    if (!in_line(run)) continue;
    const ImVec2 min{x_of(run.start), box.min.y};
    const ImVec2 max{x_of(run.end()) - 1, strip};
    const ImU32 fill = &step == current   ? faded(theme::kAccent, 0.55F)
                       : &step == pointed ? theme::kFaintText
                       : step.waiting     ? theme::kWell
                                          : theme::kControlHovered;
    list->AddRectFilled(min, max, fill, px(2));
    // A two-cycle instruction is often a little narrower than its name.
    const ImVec2 size = text_size(step.op);
    const float scale = std::min(1.0F, (max.x - min.x - 1) / size.x);
    if (scale < 0.6F) continue;
    list->AddText(
        nullptr, ImGui::GetFontSize() * scale, on_whole_pixels((min + max - size * scale) * 0.5F),
        step.waiting && &step != current && &step != pointed ? theme::kFaintText : theme::kText,
        step.op.data(), step.op.data() + step.op.size());
  }
  for (const BeamEvent& event : map_->events) {
    if (!in_line(event.cycles)) continue;
    list->AddRectFilled({x_of(event.cycles.start), strip + 1},
                        {x_of(event.cycles.end()), box.max.y - px(2)}, fill_of(event.mark));
  }
  const std::string number = std::to_string(line);
  draw_text({box.min.x - px(5) - text_size(number).x, box.min.y + px(1)},
            line == enlarged_line_ ? theme::kText : theme::kFaintText, number);

  const std::string name = fmt::format("line {}", line);
  ImGui::SetCursorScreenPos(box.min);
  const bool clicked = invisible_button(name.c_str(), box.max - box.min);
  name_item(name);
  if (!ImGui::IsItemHovered()) return;
  claim_wheel();
  enlarged_line_ = std::clamp(enlarged_line_ - int(ImGui::GetIO().MouseWheel), 0, map_->lines - 1);
  const int cycle = int((ImGui::GetMousePos().x - box.min.x) / cell);
  point_at(context, {line, std::clamp(cycle, 0, all.length - 1)}, clicked);
}

void BeamView::draw_menu(Context& context) const {
  const FontScope font(Font::text);
  if (!ImGui::BeginPopup(kBeamMenu)) return;
  breakpoint_menu_items(context.player(), RasterBreak{menu_line_},
                        fmt::format("line {}", menu_line_).c_str());
  ImGui::EndPopup();
}

}  // namespace demoscope::app
