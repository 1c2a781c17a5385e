// Watches and breakpoints by label, what each routine costs, and the state of the video chip.
#include <fmt/core.h>

#include <algorithm>

#include "c64/language.hpp"
#include "panels/c64/break_cell.hpp"
#include "panels/c64/panels.hpp"
#include "panels/c64/video_views.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

class WatchPanel : public Panel {
 public:
  explicit WatchPanel(std::shared_ptr<Findings> findings)
      : Panel({"Watch", Dock::right_bottom, &c64::language()}), findings_(std::move(findings)) {}

  void forget_effect(Context& /*context*/) override {
    watches_.clear();
    findings_->forget_effect();
  }

  void draw(Context& context) override {
    static constexpr std::array kViews{"Labels", "VIC", "Sprites"};
    ImGui::SetNextItemWidth(px(210));
    segmented("view", view_, kViews);
    if (begin_child(kViews[view_])) {
      if (view_ == 0) draw_labels(context);
      if (view_ == 1) draw_video_registers(context);
      if (view_ == 2) sprites_.draw(context);
    }
    ImGui::EndChild();
  }

 private:
  void draw_labels(Context& context) {
    draw_entry(context);
    for (int index = 0; index < std::ssize(watches_); ++index) draw_watch(context, index);
    draw_routines(context);
  }

  static std::uint16_t address_of(Context& context, const std::string& text) {
    return std::uint16_t(c64::value_of(text, c64_of(context).launch().code));
  }

  void draw_entry(Context& context) {
    const auto width_of = [](const char* text) {
      return text_size(text).x + 2 * ImGui::GetStyle().FramePadding.x +
             ImGui::GetStyle().ItemSpacing.x;
    };
    ImGui::SetNextItemWidth(-width_of("Watch") - width_of("Break"));
    const bool entered = ImGui::InputTextWithHint("##label", "A label, label+3 or $2620", &typed_,
                                                  ImGuiInputTextFlags_EnterReturnsTrue);
    name_item("Label");
    ImGui::BeginDisabled(typed_.empty());
    ImGui::SameLine();
    const bool watch = button("Watch", "Show the bytes there") || entered;
    ImGui::SameLine();
    const bool stop =
        button("Break", "Pause when the code there runs, or the data there is written");
    ImGui::EndDisabled();
    if (typed_.empty() || !(watch || stop)) return;
    context.attempt([&] {
      const Breakpoint breakpoint = breakpoint_at(context, typed_);
      if (stop && !has_breakpoint(context.player(), breakpoint))
        toggle_breakpoint(context.player(), breakpoint);
      if (std::count(watches_.begin(), watches_.end(), typed_) == 0) watches_.push_back(typed_);
      typed_.clear();
    });
  }

  /// With no source to say which it is, an address is taken as code if a label file names it.
  static Breakpoint breakpoint_at(Context& context, const std::string& text) {
    const c64::C64& machine = c64_of(context);
    const std::uint16_t address = address_of(context, text);
    const c64::Assembly& code = machine.launch().code;
    const bool is_code = std::any_of(
        code.placements.begin(), code.placements.end(),
        [&](const c64::Placement& each) { return each.instruction && each.address == address; });
    if (is_code || (code.placements.empty() && !machine.names().at(address).empty())) {
      return LabelBreak{text};
    }
    return WriteBreak{address, address};
  }

  void draw_watch(Context& context, int index) {
    constexpr int kBytesShown = 8;
    ListLine line(index, false);
    name_item(watches_[index]);
    line.right(icon::kClose, on_cell_from_right(0) ? theme::kError : theme::kFaintText, px(16));
    if (line.clicked() && on_cell_from_right(0)) {
      watches_.erase(watches_.begin() + index);
      return;
    }
    std::uint16_t address = 0;
    try {
      address = address_of(context, watches_[index]);
    } catch (const Error&) {
      return line.left(watches_[index] + " is no longer in the program", theme::kFaintText);
    }
    breakpoint_cell(context.player(), line, 1, WriteBreak{address, address},
                    "Break when it is written");
    breakpoint_cell(context.player(), line, 2, LabelBreak{watches_[index]}, "Break when it runs");
    if (line.clicked() && !on_cell_from_right(1) && !on_cell_from_right(2)) {
      context.pointing.address_to_reveal = address;
      context.show_panel("Memory");
    }

    const auto byte = [&](int offset) {
      return c64_of(context).peek(std::uint16_t(address + offset));
    };
    std::string following;
    for (int offset = 1; offset < kBytesShown; ++offset)
      following += fmt::format("{:02x} ", byte(offset));
    const FontScope mono(Font::mono);
    line.left(watches_[index], theme::kDimText, px(110));
    line.left(fmt::format("{:02x}", byte(0)), theme::kText, text_size("000").x, 0);
    line.left(following, theme::kFaintText);
  }

  void draw_routines(Context& context) {
    const c64::Survey& survey = findings_->survey();
    heading("Routines");
    if (survey.routines.empty()) return label("None is called after start-up.", theme::kFaintText);
    ImGui::PushID("routines");
    ListLine titles(-1, false);
    titles.right("", 0, px(16));
    draw_figures(titles, theme::kFaintText, "cycles", "lines", "calls a frame");
    for (const c64::RoutineCost& routine : survey.routines) {
      ListLine line(routine.entry, false);
      name_item(routine.name);
      breakpoint_cell(context.player(), line, 0, AddressBreak{routine.entry}, "Break when it runs");
      const FontScope mono(Font::mono);
      draw_figures(line, theme::kText, routine.cycles_text(),
                   fmt::format("{:.1f}", routine.most_lines),
                   fmt::format("{:.2f}", double(routine.calls) / survey.frames));
      line.left(routine.name, theme::kAccent);
      if (on_cell_from_right(0)) continue;
      tooltip("Click to run to its next call");
      if (line.clicked()) run_to_next_call(context, routine.entry);
    }
    ImGui::PopID();
  }

  static void draw_figures(ListLine& line, ImU32 colour, std::string_view cycles,
                           std::string_view lines, std::string_view calls) {
    line.right(calls, colour, px(80));
    line.right(lines, colour, px(42));
    line.right(cycles, colour, px(90));
  }

  std::shared_ptr<Findings> findings_;
  std::vector<std::string> watches_;  ///< As typed, so that each follows its label through edits.
  std::string typed_;
  int view_ = 0;
  SpriteCards sprites_;
};

}  // namespace

void register_watch_panel(Registry& registry, const std::shared_ptr<Findings>& findings) {
  registry.add_panel<WatchPanel>(findings);
}

}  // namespace demoscope::app
