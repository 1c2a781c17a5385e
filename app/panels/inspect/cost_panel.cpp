#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "panels/inspect/panels.hpp"
#include "panels/inspect/rows.hpp"
#include "widgets/chart.hpp"
#include "window/frame_costs.hpp"

namespace demoscope::app {
namespace {

constexpr int kLoadFramesShown = 180;
constexpr std::size_t kDearestLinesShown = 40;

class CostPanel : public Panel {
 public:
  CostPanel() : Panel({"Cost", Dock::right_bottom}) {}

  void draw(Context& context) override {
    Player& player = context.player();
    const int frame = player.position().frame;
    if (player.timeline()) read_loads(*player.timeline(), frame);
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const Chart chart{"frame", range_, loads_, frame, 1.0};
    if (const auto picked = draw_chart(chart, {room.x, std::min(room.y * 0.42F, px(170))}))
      go_to(player, {*picked});

    if (costs_.update(context)) ranked_revision_.reset();
    const auto& key = costs_.key();
    if (!key) return;
    if (ranked_revision_ != context.lines().revision()) rank_lines(context.lines());
    heading(fmt::format("{} cycles in frame {}", total_, key->frame));
    if (begin_child("lines")) draw_lines(context);
    ImGui::EndChild();
  }

  void forget_effect(Context& /*context*/) override { loads_.clear(); }

 private:
  void read_loads(const Timeline& timeline, int playhead) {
    range_ = frames_around(range_, playhead, kLoadFramesShown);
    const std::span<const float> loads = timeline.loads();
    const int oldest = timeline.frames_visited() - int(loads.size()) + 1;
    loads_.clear();
    for (int frame = std::max(oldest, range_.first);
         frame <= std::min(timeline.frames_visited(), range_.last); ++frame) {
      loads_.push_back({frame, loads[frame - oldest]});
    }
  }

  void rank_lines(ShownLines& lines) {
    ranked_revision_ = lines.revision();
    std::map<SourceSpan, std::uint64_t> by_line;
    total_ = 0;
    for (const SpanCost& cost : costs_.answer()) {
      total_ += cost.cycles;
      const auto span = lines.find(costs_.program(), cost.span);
      if (span && cost.cycles > 0) by_line[lines.line_of(*span)] += cost.cycles;
    }
    dearest_.clear();
    for (const auto& [line, cycles] : by_line) dearest_.push_back({line, cycles});
    std::stable_sort(dearest_.begin(), dearest_.end(),
                     [](const SpanCost& a, const SpanCost& b) { return a.cycles > b.cycles; });
    dearest_.resize(std::min(dearest_.size(), kDearestLinesShown));
  }

  void draw_lines(Context& context) {
    constexpr std::size_t kLongestShown = 200;
    const FontScope mono(Font::mono);
    for (int index = 0; index < std::ssize(dearest_); ++index) {
      const SpanCost& cost = dearest_[index];
      ListLine line(index, false);
      if (line.clicked()) context.reveal(cost.span);
      if (!ImGui::IsItemVisible()) continue;
      const std::string place = context.lines().label(cost.span);
      line.figure(fmt::format("{:.1f}%", 100 * double(cost.cycles) / double(total_)),
                  theme::kChanged, text_size("100.0%").x);
      line.figure(fmt::format("{}", cost.cycles), theme::kDimText,
                  text_size(fmt::format("{}", dearest_[0].cycles)).x);
      line.right(place, theme::kFaintText, text_size(place).x);
      line.code(trim(context.lines().line_text(cost.span)).substr(0, kLongestShown));
    }
  }

  FrameRange range_;
  std::vector<Sample> loads_;

  FrameCosts costs_;
  std::optional<std::uint64_t> ranked_revision_;
  std::vector<SpanCost> dearest_;  ///< Lines of the text on show.
  std::uint64_t total_ = 0;
};

}  // namespace

void register_cost_panel(Registry& registry) { registry.add_panel<CostPanel>(); }

}  // namespace demoscope::app
