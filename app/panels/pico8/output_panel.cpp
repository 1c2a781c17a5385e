#include <deque>
#include <utility>

#include "core/text.hpp"
#include "panels/inspect/rows.hpp"
#include "panels/pico8/panels.hpp"
#include "panels/source/code_canvas.hpp"
#include "pico8/language.hpp"

namespace demoscope::app {
namespace {

constexpr std::size_t kOutputLinesKept = 5000;
constexpr std::size_t kLongestOutputLine = 2000;

class OutputPanel : public Panel {
 public:
  OutputPanel() : Panel({"Output", Dock::right_bottom, &pico8::language()}) {}

  void forget_effect(Context& /*context*/) override { lines_.clear(); }

  void update(Context& context) override {
    const std::string printed = std::exchange(context.printed, {});
    if (printed.empty()) return;
    // Only its last lines would be kept.
    std::size_t start = printed.size();
    for (std::size_t line = 0; line <= kOutputLinesKept && start > 0; ++line) {
      start = printed.rfind('\n', start - 1);
      if (start == std::string::npos) start = 0;
    }
    for (const std::string_view line : split(std::string_view(printed).substr(start), '\n'))
      lines_.emplace_back(line.substr(0, kLongestOutputLine));
    if (printed.ends_with('\n')) lines_.pop_back();
    while (lines_.size() > kOutputLinesKept) lines_.pop_front();
  }

  void draw(Context& /*context*/) override {
    if (lines_.empty()) return placeholder("What the cart prints with printh appears here.");
    if (icon_button(icon::kCopy, "Copy the output")) {
      std::string all;
      for (const std::string& line : lines_) all.append(line) += '\n';
      ImGui::SetClipboardText(all.c_str());
    }
    ImGui::SameLine();
    if (icon_button(icon::kTrash, "Clear the output")) lines_.clear();

    if (begin_child("lines", {}, false, ImGuiWindowFlags_HorizontalScrollbar)) {
      const FontScope mono(Font::mono);
      ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 2));
      ImGuiListClipper clipper;
      clipper.Begin(int(lines_.size()));
      while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
          draw_code_line(ImGui::GetCursorScreenPos(), FLT_MAX, theme::kText, lines_[index]);
          ImGui::Dummy({code_line_width(lines_[index]), ImGui::GetFontSize()});
        }
      }
      ImGui::PopStyleVar();
      // It keeps up with new lines unless the user has scrolled away from the end.
      if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
    }
    ImGui::EndChild();
  }

 private:
  std::deque<std::string> lines_;
};

}  // namespace

void register_output_panel(Registry& registry) { registry.add_panel<OutputPanel>(); }

}  // namespace demoscope::app
