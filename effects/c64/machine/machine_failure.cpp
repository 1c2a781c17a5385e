// Why the machine stopped, and how it came there.
#include <fmt/core.h>

#include <algorithm>

#include "c64/machine/machine.hpp"

namespace demoscope::c64 {
namespace {

bool is_data(const Assembly& code, std::uint16_t address) {
  return std::any_of(code.placements.begin(), code.placements.end(), [&](const Placement& each) {
    return !each.instruction && address >= each.address && address < each.address + each.size;
  });
}

}  // namespace

std::string C64::crash_message() const {
  const BoardState& state = board_->state();
  const std::uint16_t pc = state.cpu.pc;
  const char* font_advice =
      board_->roms() ? "install the open-roms package, or give your own chargen with roms=own"
                     : "install the open-roms package, and choose it with the setting 'roms'";
  switch (state.halt) {
    case Halt::jam:
      return fmt::format("the 6502 jammed on opcode ${:02x} at ${:04x}", peek(pc), pc);
    case Halt::stray_brk: return fmt::format("the program ran into a brk at ${:04x}", pc);
    case Halt::no_stand_in:
      return fmt::format(
          "the program jumped to ${:04x}, in a part of {} that demoscope has no stand-in for; "
          "give your own ROMs with roms=own",
          pc, pc < kKernalRom ? "BASIC" : "the KERNAL");
    case Halt::missing_rom:
      return fmt::format(
          "the program needs the ROM at ${:04x}; {}", state.halt_address,
          in_io_area(state.halt_address) ? font_advice : "choose ROMs with the setting 'roms'");
    case Halt::missing_chars:
      return fmt::format("the screen shows the character ROM; {}", font_advice);
    case Halt::none: break;
  }
  return {};
}

std::optional<Diagnostic> C64::failure() const {
  const BoardState& state = board_->state();
  if (launch_.refusal || state.halt == Halt::none) return launch_.refusal;

  Diagnostic failure{crash_message(), {launch_.source ? launch_.source->files[0].name : ""}};
  if (state.halt == Halt::missing_chars || !launch_.source) return failure;
  failure.stack = call_stack();

  // The last line that ran is this one, or one just before, or else a call that is still open.
  std::vector<SourceSpan> spans{launch_.code.span_at(state.cpu.pc)};
  for (std::uint64_t trail = state.trail; trail != 0; trail >>= 16) {
    spans.push_back(launch_.code.span_at(std::uint16_t(trail)));
  }
  if (is_data(launch_.code, state.cpu.pc) && state.halt != Halt::jam) {
    std::rotate(spans.begin(), spans.begin() + 1, spans.end());
  }
  for (const CallFrame& frame : failure.stack) spans.push_back(frame.span);
  const bool starts_in_data = is_data(launch_.code, launch_.start);
  if (starts_in_data || (state.trail == 0 && spans.front().empty())) {
    failure.message += fmt::format("; it starts at ${:04x}, where there is {}", launch_.start,
                                   starts_in_data ? "data" : "no code");
    spans.push_back(launch_.code.span_at(launch_.start));
  }

  const auto known =
      std::find_if(spans.begin(), spans.end(), [](SourceSpan span) { return !span.empty(); });
  if (known != spans.end()) {
    failure.span = *known;
    failure.location = LineIndex(*launch_.source).locate(*known);
  }
  return failure;
}

/// Read from the stack itself: any two bytes there that point just past a `jsr`.
std::vector<CallFrame> C64::call_stack() const {
  std::vector<CallFrame> frames;
  std::optional<LineIndex> lines;
  if (launch_.source) lines.emplace(*launch_.source);
  const auto add = [&](std::uint16_t place, std::uint16_t routine) {
    const SourceSpan span = launch_.code.span_at(place);
    frames.push_back(
        {names().near(routine), span, lines && !span.empty() ? lines->locate(span) : Location{}});
  };

  std::uint16_t place = registers().pc;
  for (int top = kStackPage + registers().s + 1; top < kStackPage + 0xff; ++top) {
    const int last_byte = board_->peek_word(std::uint16_t(top));
    // Above the way back to BASIC there is nothing of the program's.
    if (top == kStackPage + kStackAfterSys + 1 && last_byte >> 8 == kRestingPlace >> 8) break;
    const Instruction call = instruction_at(*board_, std::uint16_t(last_byte - 2));
    if (call.opcode().mnemonic != Mnemonic::jsr) continue;
    add(place, call.target().value_or(0));
    place = call.address;
    ++top;
  }
  add(place, place);
  return frames;
}

}  // namespace demoscope::c64
