#include <fmt/core.h>

#include <algorithm>

#include "c64/debug/stepping.hpp"
#include "c64/hardware/view.hpp"
#include "c64/language.hpp"
#include "panels/c64/char_views.hpp"
#include "panels/c64/disassembly.hpp"
#include "panels/c64/panels.hpp"
#include "panels/inspect/debug_steps.hpp"
#include "panels/inspect/rows.hpp"
#include "widgets/hex_view.hpp"
#include "widgets/layout_dump.hpp"
#include "widgets/value_fields.hpp"

namespace demoscope::app {
namespace {

constexpr const char* kNextCall = "Run to the next call";
constexpr Shortcut kNextCallKey{Key::f8};

void set_register(Context& context, c64::Register which, int value) {
  context.player().pause();
  context.player().record(EventKind::set_register, std::uint32_t(which), value);
}

void register_field(Context& context, c64::Register which, const char* name) {
  const int digits = which == c64::Register::pc ? 4 : 2;
  fitted_label(name, px(24), theme::kDimText);
  ImGui::SameLine(0, px(3));
  const FontScope mono(Font::mono);
  ImGui::SetNextItemWidth(text_size("0").x * float(digits) + px(14));
  const auto typed =
      typed_field(fmt::format("##{}", name).c_str(),
                  fmt::format("{:0{}x}", c64_of(context).registers().get(which), digits));
  name_item(name);
  tooltip("Type a new value, in hex");
  if (ImGui::IsItemActivated()) context.player().pause();
  if (!typed) return;
  const std::optional<std::uint16_t> value = parse_address(*typed);
  if (value && *value >> 4 * digits == 0) return set_register(context, which, *value);
  context.notices.error(fmt::format("{} takes {} hex digits, not '{}'", name, digits, *typed));
}

void flag_buttons(Context& context) {
  struct Flag {
    const char* letter;
    const char* name;
    std::uint8_t bit;
  };
  static constexpr std::array<Flag, 6> kFlags{{{"N", "Negative", c64::kNegative},
                                               {"V", "Overflow", c64::kOverflow},
                                               {"D", "Decimal", c64::kDecimal},
                                               {"I", "Interrupts off", c64::kNoInterrupts},
                                               {"Z", "Zero", c64::kZero},
                                               {"C", "Carry", c64::kCarry}}};
  const std::uint8_t p = c64_of(context).registers().p;
  const FontScope mono(Font::mono);
  ImGui::BeginGroup();
  for (const Flag& flag : kFlags) {
    const bool on = (p & flag.bit) != 0;
    if (invisible_button(flag.name, {px(15), ImGui::GetFrameHeight()})) {
      set_register(context, c64::Register::p, p ^ flag.bit);
    }
    name_item(flag.name);
    tooltip(fmt::format("{}: {}. Click to change it.", flag.name, on ? "set" : "clear"));
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    if (on) ImGui::GetWindowDrawList()->AddRectFilled(min, max, theme::kSelection, px(3));
    draw_text((min + max - text_size(flag.letter)) * 0.5F, on ? theme::kAccent : theme::kFaintText,
              flag.letter);
    ImGui::SameLine(0, px(1));
  }
  ImGui::EndGroup();
}

void draw_registers(Context& context) {
  using enum c64::Register;
  for (const auto& [which, name] : {std::pair{pc, "PC"}, {a, "A"}, {x, "X"}, {y, "Y"}, {s, "S"}}) {
    register_field(context, which, name);
    same_line_if_fits(which == s ? px(96) : px(48));
  }
  flag_buttons(context);
}

/// While the playhead is inside a frame: where the beam is, and what it has yet to draw.
void mark_beam(Context& context) {
  if (context.player().position().whole()) return;
  const c64::C64& machine = c64_of(context);
  const Rect view = context.player().view();
  const std::optional<Scanned> front = machine.beam_in_picture();
  if (front) {
    context.marks.scanned =
        Scanned{{front->next.x - view.x, front->next.y - view.y}, front->first_row - view.y};
  }

  const Beam beam = machine.beam();
  const int y = c64::view_row(machine.launch().timing, beam.line) - view.y;
  if (y < 0 || y >= view.height || context.overlay == Overlay::beam) return;
  const int x = std::clamp(c64::view_x(beam.cycle) - view.x, 1, view.width);
  // A whole line's outline would hide what has just been drawn, and the dimming shows the line.
  const Rect area = front ? Rect{x - 1, y, 1, 1} : Rect{0, y, x, 1};
  context.marks.markers.push_back({area, theme::kChanged, fmt::format("line {}", beam.line)});
}

class CpuPanel : public Panel {
 public:
  CpuPanel(std::shared_ptr<Findings> findings, std::vector<DebugStep> steps)
      : Panel({"CPU", Dock::right_bottom, &c64::language(), true, -1}),
        findings_(std::move(findings)),
        steps_(std::move(steps)) {}

  void forget_effect(Context& /*context*/) override { disassembly_ = {}; }
  void update(Context& context) override { mark_beam(context); }

  void draw(Context& context) override {
    draw_toolbar(context);
    draw_registers(context);
    draw_warnings(context);

    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float height = std::max(room.y - ImGui::GetTextLineHeightWithSpacing(), px(80));
    const std::vector<c64::AnimatedChar>& chars = findings_->survey().chars;
    const float char_width = live_char_width(cell_size()) + px(8);
    const int shown = std::clamp(int((room.x - px(140)) / char_width), 0,
                                 std::min(int(chars.size()), kMostChars));
    if (begin_child("code", {room.x - char_width * float(shown), height}, false,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) {
      disassembly_.draw(context);
    }
    ImGui::EndChild();
    draw_chars(context, std::span(chars).first(shown));
    draw_cost(context);
  }

 private:
  static constexpr int kMostChars = 2;
  static float cell_size() { return px(12); }

  void draw_toolbar(Context& context) {
    debug_step_buttons(context, steps_);
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::kBolt, kNextCall, kNextCallKey)) findings_->run_to_main_routine(context);
    const c64::C64& machine = c64_of(context);
    const std::string beam =
        fmt::format("line {}, cycle {}", machine.beam().line, machine.beam().cycle);
    const float beam_width = text_size("line 000, cycle 00").x;
    ImGui::SameLine();
    fitted_label(machine.names().near(machine.registers().pc),
                 ImGui::GetContentRegionAvail().x - beam_width - px(12), theme::kAccent);
    tooltip("Where the next instruction is");
    ImGui::SameLine();
    align_right(beam_width);
    fitted_label(beam, beam_width + px(4), theme::kDimText);
    tooltip("Where the beam is");
  }

  void draw_warnings(Context& context) {
    if (findings_->survey().strays.empty()) return;
    const c64::StrayWrite& stray = findings_->survey().strays.front();
    wrapped_label(fmt::format("{}  {}", icon::kWarning, stray.message), theme::kChanged);
    name_item("Stray write");
    tooltip("Click to go to that write");
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (ImGui::IsItemClicked()) go_to(context.player(), stray.position);
  }

  void draw_chars(Context& context, std::span<const c64::AnimatedChar> chars) {
    if (chars.empty()) return;
    const std::vector<c64::TextScreen> screens = c64::text_screens(c64_of(context).board());
    for (const c64::AnimatedChar& each : chars) {
      ImGui::SameLine(0, px(8));
      if (live_char(context.player(), screen_with(screens, each.address), each.code(),
                    cell_size())) {
        findings_->picked_char = each.address;
        context.show_panel("Chars");
      }
      tooltip("Click to paint it");
    }
  }

  void draw_cost(Context& context) {
    const std::optional<std::uint16_t> entry = findings_->main_routine(c64_of(context));
    for (const c64::RoutineCost& routine : findings_->survey().routines) {
      if (routine.entry != entry) continue;
      label(fit_text(fmt::format("{} takes {} cycles, {:.1f} raster lines", routine.name,
                                 routine.cycles_text(), routine.most_lines),
                     ImGui::GetContentRegionAvail().x),
            theme::kDimText);
      name_item("Routine cost");
    }
  }

  std::shared_ptr<Findings> findings_;
  std::vector<DebugStep> steps_;
  Disassembly disassembly_;
};

}  // namespace

void register_cpu_panel(Registry& registry, const std::shared_ptr<Findings>& findings) {
  registry.own_stepping[&c64::language()] = {c64::step_into, c64::step_over, c64::step_out};
  registry.add_panel<CpuPanel>(findings, debug_steps(registry, c64::language()));
  registry.add_command(
      {.menu = Menu::playback,
       .name = kNextCall,
       .shortcut = kNextCallKey,
       .run = [findings](Context& context) { findings->run_to_main_routine(context); },
       .enabled = [](Context& context) { return &context.language() == &c64::language(); }});
}

}  // namespace demoscope::app
