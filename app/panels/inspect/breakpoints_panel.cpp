#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "core/beam_map.hpp"
#include "core/inspect/watch.hpp"
#include "core/number.hpp"
#include "core/text.hpp"
#include "panels/inspect/panels.hpp"
#include "panels/inspect/rows.hpp"
#include "widgets/breakpoint_menu.hpp"
#include "widgets/hex_view.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

constexpr Shortcut kRunOnKey{Key::f9};
constexpr Shortcut kRunBackKey{Key::f9, kShift};
constexpr const char* kRunOn = "Run on to a breakpoint";
constexpr const char* kRunBack = "Run back to a breakpoint";

void run_to_breakpoint(Player& player, Direction direction) {
  player.run_to(player.breakpoints(), direction);
}

/// `6000`, or `6000-603f`.
Breakpoint typed_write(Context& /*context*/, const std::string& text) {
  if (const std::vector<std::string_view> ends = split(text, '-'); ends.size() <= 2) {
    const auto first = parse_address(ends.front());
    const auto last = parse_address(ends.back());
    if (first && last && *first <= *last) return WriteBreak{*first, *last};
  }
  throw Error(fmt::format("'{}' is not an address in hex, or a range such as 6000-603f", text));
}

Breakpoint typed_condition(Context& context, const std::string& text) {
  return ConditionBreak{typed_expression(*context.player().program(), text).typed};
}

Breakpoint typed_label(Context& context, const std::string& text) {
  const Player& player = context.player();
  LabelBreak at{typed_expression(*player.program(), text).typed};
  if (code_address(at, *player.program(), player.machine())) return at;
  throw Error(fmt::format("'{}' is not an address", text));
}

Breakpoint typed_raster(Context& context, const std::string& text) {
  Timeline* timeline = context.player().timeline();
  if (!timeline) throw Error("the picture is still settling");
  const int lines = timeline->program()->beam_map(*timeline, timeline->position().frame)->lines;
  const auto line = kWholeNumbers.parse(text);
  if (line && *line >= 0 && *line < lines) return RasterBreak{*line};
  throw Error(fmt::format("a raster line is from 0 to {}, not '{}'", lines - 1, text));
}

/// A kind of breakpoint that is typed in.
struct TypedBreak {
  const char* title;
  const char* name;
  const char* hint;
  const char* help;
  Breakpoint (*parse)(Context&, const std::string&);  ///< Throws `Error`.
};

std::vector<TypedBreak> typed_breaks(const Traits& traits) {
  std::vector<TypedBreak> kinds{
      {"Write", "Add a write", "6000-603f",
       "Break when memory at this address, or in this range, is written", typed_write},
      {"When", "Add a condition", "x==3", "Break at the step that makes this expression true",
       typed_condition}};
  if (traits.code_in_memory) {
    kinds.push_back({"Label", "Add a label", "irq, irq+3 or $c000",
                     "Break when the code there runs", typed_label});
  }
  if (traits.has_beam) {
    kinds.push_back({"Raster", "Add a raster line", "251 or $fb",
                     "Break when the beam reaches this line", typed_raster});
  }
  return kinds;
}

void add_breakpoint(Player& player, const Breakpoint& breakpoint) {
  if (!has_breakpoint(player, breakpoint)) toggle_breakpoint(player, breakpoint);
}

class BreakpointsPanel : public Panel {
 public:
  BreakpointsPanel() : Panel({"Breaks", Dock::right_bottom}) {}

  void draw(Context& context) override {
    Player& player = context.player();
    draw_toolbar(context);
    draw_entry(context);
    if (player.breakpoints().empty()) {
      return placeholder("Click beside a line of the source, or add a breakpoint above.");
    }
    if (begin_child("list")) {
      const std::vector<Breakpoint> breakpoints = player.breakpoints();
      for (int index = 0; index < std::ssize(breakpoints); ++index)
        draw_row(context, index, breakpoints[index]);
    }
    ImGui::EndChild();
  }

 private:
  static void draw_toolbar(Context& context) {
    Player& player = context.player();
    ImGui::BeginDisabled(player.breakpoints().empty());
    if (icon_button(icon::kToStart, kRunBack, kRunBackKey))
      run_to_breakpoint(player, Direction::backward);
    ImGui::SameLine();
    if (icon_button(icon::kToEnd, kRunOn, kRunOnKey)) run_to_breakpoint(player, Direction::forward);
    ImGui::SameLine();
    if (icon_button(icon::kTrash, "Remove them all")) player.set_breakpoints({});
    ImGui::EndDisabled();

    const std::optional<Point> pixel = context.pointing.selected_pixel;
    ImGui::SameLine();
    ImGui::BeginDisabled(!pixel);
    if (button("Add pixel", "Break when the selected pixel is written") && pixel)
      add_breakpoint(player, PixelBreak{*pixel});
    ImGui::EndDisabled();
  }

  void draw_entry(Context& context) {
    const std::vector<TypedBreak> kinds = typed_breaks(context.traits());
    std::vector<const char*> titles(kinds.size());
    std::transform(kinds.begin(), kinds.end(), titles.begin(), std::mem_fn(&TypedBreak::title));
    if (kind_ >= std::ssize(kinds)) kind_ = 0;
    ImGui::SetNextItemWidth(px(58) * float(kinds.size()));
    const bool chosen = segmented("kind", kind_, titles);
    const TypedBreak& kind = kinds[kind_];

    same_line_if_fits(px(90));
    if (chosen) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered = ImGui::InputTextWithHint("##typed", kind.hint, &typed_,
                                                  ImGuiInputTextFlags_EnterReturnsTrue);
    name_item(kind.name);
    tooltip(kind.help);
    if (!entered || trim(typed_).empty()) return;
    context.attempt([&] {
      add_breakpoint(context.player(), kind.parse(context, std::string(trim(typed_))));
      typed_.clear();
    });
  }

  static void draw_row(Context& context, int index, const Breakpoint& breakpoint) {
    ListLine line(index, false);
    name_item(fmt::format("breakpoint {}", index + 1));
    const bool on_remove =
        ImGui::IsItemHovered() && ImGui::GetMousePos().x > ImGui::GetItemRectMax().x - px(24);
    line.right(icon::kClose, on_remove ? theme::kError : theme::kFaintText, px(16));
    if (line.clicked() && on_remove) return toggle_breakpoint(context.player(), breakpoint);
    std::visit([&](const auto& kind) { describe(context, line, kind); }, breakpoint);
  }

  static void fill(ListLine& line, std::string_view kind, std::string_view detail) {
    line.left(kind, theme::kDimText, std::max(px(70), text_size(kind).x));
    line.code(detail);
  }

  static void describe(Context& context, ListLine& line, LineBreak at) {
    const ProgramPtr& program = context.player().program();
    const std::string_view code = trim(program->source().text(at.line));
    fill(line, "Line " + context.lines().label(program, at.line), code);
    if (line.clicked()) context.reveal(program, at.line);
  }

  static void describe(Context& context, ListLine& line, PixelBreak at) {
    const Rect view = context.player().view();
    if (!Rect{0, 0, view.width, view.height}.contains(at.pixel)) {
      return fill(line, "Pixel", "out of view, so not watched");
    }
    fill(line, "Pixel", fmt::format("{}, {}", at.pixel.x, at.pixel.y));
    context.marks.markers.push_back({{at.pixel.x, at.pixel.y, 1, 1}, theme::kError});
  }

  static void describe(Context& context, ListLine& line, WriteBreak at) {
    fill(line, "Write",
         fmt::format("{:04x}", at.first) +
             (at.last == at.first ? "" : fmt::format("-{:04x}", at.last)));
    if (!line.clicked()) return;
    context.pointing.address_to_reveal = at.first;
    context.show_panel("Memory");
  }

  static void describe(Context& /*context*/, ListLine& line, AddressBreak at) {
    fill(line, "Code at", fmt::format("{:04x}", at.address));
  }

  static void describe(Context& context, ListLine& line, const LabelBreak& at) {
    const auto address = code_address(at, *context.player().program(), context.player().machine());
    fill(line, "Code at",
         at.label + (address ? fmt::format(" ({:04x})", *address) : ", which is gone"));
  }

  static void describe(Context& /*context*/, ListLine& line, RasterBreak at) {
    fill(line, "Raster line", std::to_string(at.line));
  }

  static void describe(Context& /*context*/, ListLine& line, const ConditionBreak& when) {
    fill(line, "When", when.expression);
  }

  int kind_ = 0;
  std::string typed_;
};

}  // namespace

void register_breakpoints_panel(Registry& registry) {
  registry.add_panel<BreakpointsPanel>();
  for (const Direction direction : {Direction::forward, Direction::backward}) {
    const bool forward = direction == Direction::forward;
    registry.add_command(
        {.menu = Menu::playback,
         .name = forward ? kRunOn : kRunBack,
         .shortcut = forward ? kRunOnKey : kRunBackKey,
         .run = [direction](Context& context) { run_to_breakpoint(context.player(), direction); },
         .enabled = [](Context& context) { return !context.player().breakpoints().empty(); },
         .starts_group = forward});
  }
}

}  // namespace demoscope::app
