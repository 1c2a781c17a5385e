#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "panels/inspect/panels.hpp"
#include "panels/inspect/rows.hpp"
#include "panels/inspect/step_table.hpp"
#include "widgets/layout_dump.hpp"
#include "window/refresh.hpp"

namespace demoscope::app {
namespace {

class StepsPanel : public Panel {
 public:
  StepsPanel() : Panel({"Steps", Dock::right_bottom}) {}

  void draw(Context& context) override {
    Player& player = context.player();
    refresh_.update(context, FrameKey::of(player), [&] {
      table_.show(*player.trace());
      program_ = player.program();
    });
    if (!refresh_.key()) return placeholder("Replaying...");
    // While playing the table lags a little, and its frame can still be replayed.
    const bool same_run = refresh_.key()->generation == player.generation();
    Timeline* timeline = same_run ? player.timeline() : nullptr;

    table_.set_filter(filter_, player.skip_waits());
    if (timeline && !table_.filtered()) {
      table_.filter_more(*timeline);
      followed_step_ = 0;
      context.redraw_in(0);
    }
    draw_filter(context);
    if (begin_child("rows", {}, false, ImGuiWindowFlags_NoNav)) draw_rows(context, timeline);
    ImGui::EndChild();
    outline_current_step(context);
  }

  void forget_effect(Context& /*context*/) override { filter_.clear(); }

 private:
  void draw_filter(Context& context) {
    Player& player = context.player();
    const bool has_waits = context.traits().has_wait_loops;
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.45F);
    ImGui::InputTextWithHint("##filter", "Filter", &filter_);
    name_item("Filter");
    tooltip("Shows the steps with all of these words. Put ! before a word to leave those out.");
    ImGui::SameLine();
    if (has_waits) {
      if (icon_button(icon::kHourglass, "Include wait loops", {}, !player.skip_waits())) {
        player.set_skip_waits(!player.skip_waits());
      }
      ImGui::SameLine();
    }
    const int shown = int(table_.matches().size());
    const std::string part = shown == table_.steps() ? "" : fmt::format("{} of ", shown);
    fitted_label(fmt::format("{}{} in frame {}", part, table_.steps(), table_.frame()),
                 ImGui::GetContentRegionAvail().x, theme::kDimText);
  }

  void draw_rows(Context& context, Timeline* timeline) {
    const std::vector<int>& matches = table_.matches();
    if (matches.empty()) {
      if (table_.filtered())
        placeholder(table_.steps() == 0 ? "This frame has no steps." : "No step matches.");
      return;
    }
    const Position position = context.player().position();
    const int current = position.frame == table_.frame() ? position.step : kWholeFrame;
    const int index =
        int(std::lower_bound(matches.begin(), matches.end(), current) - matches.begin());
    if (std::exchange(followed_step_, current) != current && current != kWholeFrame) {
      const float top = float(index) * ListLine::height();
      const float slack = ImGui::GetWindowHeight() - ListLine::height();
      if (top < ImGui::GetScrollY() || top > ImGui::GetScrollY() + slack)
        ImGui::SetScrollY(std::max(0.0F, top - slack / 2));
      context.redraw_in(0);
    }
    if (ImGui::IsWindowFocused()) {
      const int count = int(matches.size());
      if (context.keys.take({Key::up})) select(context, matches[std::max(index - 1, 0)]);
      if (context.keys.take({Key::down}) && index < count) {
        select(context, matches[std::min(index + (matches[index] == current ? 1 : 0), count - 1)]);
      }
    }

    ImGuiListClipper clipper;
    clipper.Begin(int(matches.size()), ListLine::height());
    while (clipper.Step()) {
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
        draw_row(context, table_.row(timeline, matches[row]), current);
      }
    }
  }

  void draw_row(Context& context, const StepTable::Row& row, int current) {
    ListLine line(row.number, row.number == current);
    name_item(fmt::format("step {}", row.number));
    if (line.clicked()) select(context, row.number);
    const std::string place = context.lines().label(program_, row.span);
    const Traits& traits = context.traits();
    if (ImGui::IsItemHovered()) {
      const std::string began =
          traits.has_beam
              ? fmt::format("\nBegins on raster line {}, cycle {}", row.beam.line, row.beam.cycle)
              : "";
      tooltip(fmt::format("{}\n{}{}{} cycles{}{}", row.text, row.state,
                          row.state.empty() ? "" : "\n", row.cycles,
                          place.empty() ? "" : ", line " + place, began));
    }

    const FontScope mono(Font::mono);
    const ImU32 colour = row.number > current || row.waiting ? theme::kDimText : theme::kText;
    line.figure(fmt::format("{}", row.number), theme::kFaintText,
                text_size(fmt::format("{}", table_.steps())).x);
    if (traits.has_beam) {
      line.figure(fmt::format("{}:{:02}", row.beam.line, row.beam.cycle), theme::kChanged,
                  text_size("000:00").x + 1);
    }
    if (traits.code_in_memory) {
      line.figure(fmt::format("{:04x}", row.address), theme::kFaintText, text_size("0000").x + 1);
    }
    if (row.state.empty()) {
      line.right(place, theme::kFaintText, text_size(place).x);
      line.code(row.text, colour);
    } else {
      line.right(fmt::format("{}", row.cycles), theme::kFaintText, text_size("00").x);
      line.left(row.text, colour, text_size("sta ($00),y ").x);
      line.left(row.state, theme::kDimText);
    }
  }

  void select(Context& context, int step) {
    go_to(context.player(), {table_.frame(), step});
    context.show_panel("Source");
  }

  void outline_current_step(Context& context) {
    Player& player = context.player();
    const Step* current = player.playing() ? nullptr : player.current_step();
    if (!current) return;
    if (std::exchange(outlined_revision_, player.revision()) != player.revision()) {
      outlined_ = pixels_written(*player.timeline(), *player.trace(),
                                 [&](const Step& step) { return step.number == current->number; });
    }
    context.marks.outlined = outlined_;
  }

  Refresh<FrameKey> refresh_;
  StepTable table_;
  ProgramPtr program_;  ///< The one that the table's spans are of.
  std::string filter_;
  int followed_step_ = 0;

  std::optional<std::uint64_t> outlined_revision_;
  PixelMask outlined_;
};

}  // namespace

void register_steps_panel(Registry& registry) { registry.add_panel<StepsPanel>(); }

}  // namespace demoscope::app
