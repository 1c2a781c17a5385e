#include "panels/c64/disassembly.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "panels/c64/findings.hpp"
#include "panels/inspect/rows.hpp"
#include "widgets/breakpoint_menu.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

std::vector<c64::Instruction> code_from(const c64::C64& machine, std::uint16_t address, int count) {
  std::vector<c64::Instruction> code;
  while (std::ssize(code) < count) {
    code.push_back(c64::instruction_at(machine.board(), address));
    address = std::uint16_t(address + code.back().length());
  }
  return code;
}

/// Code cannot be read backwards, but a run from far enough back nearly always falls into step.
std::uint16_t instruction_before(const c64::C64& machine, std::uint16_t address) {
  constexpr int kRunUp = 12;
  const bool has_source = !machine.launch().code.span_at(std::uint16_t(address - 1)).empty();
  for (int back = kRunUp; back > 1; --back) {
    const auto start = std::uint16_t(address - back);
    if (has_source && machine.launch().code.span_at(start) ==
                          machine.launch().code.span_at(std::uint16_t(start - 1))) {
      continue;
    }
    for (const c64::Instruction& instruction : code_from(machine, start, back)) {
      if (std::uint16_t(instruction.address + instruction.length()) == address)
        return instruction.address;
    }
  }
  return std::uint16_t(address - 1);
}

bool shows(std::span<const c64::Instruction> code, std::uint16_t address) {
  return std::any_of(code.begin(), code.end(),
                     [&](const c64::Instruction& each) { return each.address == address; });
}

/// The one that is set there, by address or by label, or else one to set.
Breakpoint breakpoint_on(const Player& player, std::uint16_t address) {
  for (const Breakpoint& each : player.breakpoints()) {
    if (code_address(each, *player.program(), player.machine()) == address) return each;
  }
  return AddressBreak{address};
}

/// Returns whether its menu was asked for.
bool draw_instruction(Context& context, const c64::Instruction& instruction) {
  const c64::C64& machine = c64_of(context);
  const Breakpoint breakpoint = breakpoint_on(context.player(), instruction.address);
  const bool next = instruction.address == machine.registers().pc;
  const bool roomy = ImGui::GetContentRegionAvail().x > px(300);
  const float digit = text_size("0").x;

  ListLine line(instruction.address, next);
  name_item(fmt::format("{:04x}", instruction.address));
  const ImVec2 corner = ImGui::GetItemRectMin();
  const bool in_margin = ImGui::IsItemHovered() && ImGui::GetMousePos().x < corner.x + px(12);
  if (const bool set = has_breakpoint(context.player(), breakpoint); set || in_margin) {
    ImGui::GetWindowDrawList()->AddCircleFilled(corner + ImVec2(px(5), ListLine::height() / 2),
                                                px(4), faded(theme::kError, set ? 1 : 0.4F));
  }
  line.left("", 0, px(8), 0);
  line.left(fmt::format("{:04x}", instruction.address), theme::kFaintText, digit * 4.2F, px(4));
  const std::string name = machine.names().at(instruction.address);
  if (roomy) line.left(name, theme::kAccent, digit * 11);
  const std::string text =
      instruction.text([&](auto address) { return machine.names().at(address); });
  line.left(text, next ? theme::kText : theme::kDimText);
  tooltip(fmt::format("{}\n{}", machine.names().near(instruction.address), instruction.text()));

  const SourceSpan span = machine.launch().code.span_at(instruction.address);
  if (line.clicked() && in_margin) toggle_breakpoint(context.player(), breakpoint);
  if (line.clicked() && !in_margin) context.reveal(context.player().program(), span);
  return ImGui::IsItemClicked(ImGuiMouseButton_Right);
}

}  // namespace

void Disassembly::draw(Context& context) {
  const c64::C64& machine = c64_of(context);
  const std::uint16_t pc = machine.registers().pc;
  const int rows = std::max(2, int(ImGui::GetContentRegionAvail().y / ListLine::height()));
  if (std::exchange(followed_, pc) != pc && !shows(code_from(machine, top_, rows - 1), pc)) {
    top_ = pc;
    for (int row = 0; row < rows / 3; ++row) top_ = instruction_before(machine, top_);
  }
  if (const float wheel = ImGui::GetIO().MouseWheel; wheel != 0 && ImGui::IsWindowHovered()) {
    top_ = wheel > 0 ? instruction_before(machine, top_) : code_from(machine, top_, 2)[1].address;
  }

  for (const c64::Instruction& instruction : code_from(machine, top_, rows)) {
    const FontScope mono(Font::mono);
    if (!draw_instruction(context, instruction)) continue;
    menu_address_ = instruction.address;
    ImGui::OpenPopup("instruction");
  }
  if (ImGui::BeginPopup("instruction")) {
    breakpoint_menu_items(context.player(), breakpoint_on(context.player(), menu_address_),
                          "this instruction");
    ImGui::EndPopup();
  }
}

}  // namespace demoscope::app
