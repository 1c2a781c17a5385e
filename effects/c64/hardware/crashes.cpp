#include "c64/hardware/crashes.hpp"

#include "c64/cpu/opcodes.hpp"

namespace demoscope::c64 {
namespace {

constexpr std::uint16_t kKernalBreakVector = 0x0316;

/// A program that means to use `brk` has a handler of its own, and something after it to return to.
bool is_stray_brk(const Board& board, std::uint16_t pc) {
  if (board.peek_word(std::uint16_t(pc + 1)) == 0) return true;
  const std::uint16_t handler =
      board.peek_word(board.rom_at(kIrqVector) ? kKernalBreakVector : kIrqVector);
  return handler == 0 || board.rom_at(handler) || board.peek(handler) == 0;
}

}  // namespace

Halt crash_at(const Board& board, std::uint16_t pc, std::uint16_t previous) {
  const auto mnemonic_at = [&](std::uint16_t place) {
    return kOpcodes[board.peek(place)].mnemonic;
  };
  const Rom* rom = board.rom_at(pc);
  if (!rom || rom->is_real()) {
    return mnemonic_at(pc) == Mnemonic::brk && is_stray_brk(board, pc) ? Halt::stray_brk
                                                                       : Halt::none;
  }
  if (rom->bytes.empty()) return Halt::missing_rom;

  const StandIn here = rom->stand_in[pc % rom->bytes.size()];
  const Rom* from = board.rom_at(previous);
  const bool continues =
      (from && !from->is_real()) || is_one_of(mnemonic_at(previous), Mnemonic::rts, Mnemonic::rti);
  return here == StandIn::entry || (here == StandIn::inner && continues) ? Halt::none
                                                                         : Halt::no_stand_in;
}

}  // namespace demoscope::c64
