// Instructions that a working program never comes to. The CPU stops before one, so that the state
// still shows how it got there.
#pragma once

#include "c64/hardware/board.hpp"

namespace demoscope::c64 {

/// False if `crash_at` must be asked. It is quick, since it comes before every instruction.
inline bool surely_runs(const Board& board, std::uint16_t pc) {
  const std::uint8_t* page = board.readable(pc);
  return page && page[pc & 0xfff] != 0;
}

/// Why the instruction at `pc` is not to run, after the one at `previous`.
Halt crash_at(const Board& board, std::uint16_t pc, std::uint16_t previous);

}  // namespace demoscope::c64
