#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/inspect/step_list.hpp"
#include "panels/inspect/panels.hpp"
#include "panels/inspect/rows.hpp"
#include "widgets/layout_dump.hpp"
#include "window/query.hpp"

namespace demoscope::app {
namespace {

class StepsPanel : public Panel {
 public:
  StepsPanel() : Panel({"Steps", Dock::right_bottom}) {}

  void draw(Context& context) override {
    Player& player = context.player();
    const ListKey wanted{FrameKey::of(player), filter_, player.skip_waits()};
    const bool listed = list_.update(context, wanted, [wanted](Timeline& timeline) {
      return list_steps(timeline, wanted.frame.frame, wanted.filter, wanted.hide_waits);
    });
    if (!list_.key()) return placeholder("Replaying...");
    if (listed) followed_step_ = 0;
    draw_filter(context);
    if (begin_child("rows", {}, false, ImGuiWindowFlags_NoNav)) draw_rows(context);
    ImGui::EndChild();
    outline_current_step(context);
  }

  void forget_effect(Context& /*context*/) override { filter_.clear(); }

 private:
  struct ListKey {
    FrameKey frame;
    std::string filter;
    bool hide_waits = false;
    bool operator==(const ListKey&) const = default;
  };
  /// Some rows of a list: from the first, up to the end.
  struct PageKey {
    ListKey list;
    int first = 0;
    int end = 0;
    bool operator==(const PageKey&) const = default;
  };

  [[nodiscard]] const StepList& list() const { return list_.answer(); }

  void draw_filter(Context& context) {
    Player& player = context.player();
    const bool has_waits = context.traits().has_wait_loops;
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.45F);
    if (ImGui::InputTextWithHint("##filter", "Filter", &filter_)) list_.hurry();
    name_item("Filter");
    tooltip("Shows the steps with all of these words. Put ! before a word to leave those out.");
    ImGui::SameLine();
    if (has_waits) {
      if (icon_button(icon::kHourglass, "Include wait loops", {}, !player.skip_waits())) {
        player.set_skip_waits(!player.skip_waits());
      }
      ImGui::SameLine();
    }
    const int shown = int(list().matches.size());
    const std::string part = shown == list().steps ? "" : fmt::format("{} of ", shown);
    fitted_label(fmt::format("{}{} in frame {}", part, list().steps, list().frame),
                 ImGui::GetContentRegionAvail().x, theme::kDimText);
  }

  void draw_rows(Context& context) {
    const std::vector<int>& matches = list().matches;
    if (matches.empty())
      return placeholder(list().steps == 0 ? "This frame has no steps." : "No step matches.");
    const Position position = context.player().position();
    const int current = position.frame == list().frame ? position.step : kWholeFrame;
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

    describe_rows_in_sight(context);
    const std::vector<DescribedStep>& page = page_.answer();
    const int first = page_.key() ? page_.key()->first : 0;
    ImGuiListClipper clipper;
    clipper.Begin(int(matches.size()), ListLine::height());
    while (clipper.Step()) {
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
        if (row >= first && row - first < std::ssize(page)) {
          draw_row(context, page[row - first], current);
        } else {
          ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ListLine::height());
        }
      }
    }
  }

  void describe_rows_in_sight(Context& context) {
    constexpr int kPageRows = 64;
    // While playing the list lags a little, and its frame can still be replayed.
    if (list_.key()->frame.generation != context.player().generation()) return;
    const std::vector<int>& matches = list().matches;
    const auto row_of_page = [&](float y, int pages_on) {
      const int row = (int(y / ListLine::height()) / kPageRows + pages_on) * kPageRows;
      return std::clamp(row, 0, int(matches.size()));
    };
    const PageKey wanted{*list_.key(), row_of_page(ImGui::GetScrollY(), -1),
                         row_of_page(ImGui::GetScrollY() + ImGui::GetWindowHeight(), 2)};
    page_.update(context, wanted,
                 [frame = list().frame, numbers = std::vector(matches.begin() + wanted.first,
                                                              matches.begin() + wanted.end)](
                     Timeline& timeline) { return describe_steps(timeline, frame, numbers); });
  }

  void draw_row(Context& context, const DescribedStep& row, int current) {
    ListLine line(row.number, row.number == current);
    name_item(fmt::format("step {}", row.number));
    if (line.clicked()) select(context, row.number);
    const std::string place = context.lines().label(page_.program(), row.span);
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
                text_size(fmt::format("{}", list().steps)).x);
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
    go_to(context.player(), {list().frame, step});
    context.show_panel("Source");
  }

  void outline_current_step(Context& context) {
    Player& player = context.player();
    const Timeline* timeline = player.timeline();
    const StepAccesses* step = player.playing() ? nullptr : player.current_accesses();
    if (!step || !timeline) return;
    if (std::exchange(outlined_revision_, player.revision()) != player.revision())
      outlined_ = pixels_decided_by(*timeline, step->written);
    context.marks.outlined = outlined_;
  }

  Query<ListKey, StepList> list_;
  Query<PageKey, std::vector<DescribedStep>> page_{Cadence::tracking};
  std::string filter_;
  int followed_step_ = 0;

  std::optional<std::uint64_t> outlined_revision_;
  PixelMask outlined_;
};

}  // namespace

void register_steps_panel(Registry& registry) { registry.add_panel<StepsPanel>(); }

}  // namespace demoscope::app
