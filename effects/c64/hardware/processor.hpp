// Runs the 6502 on the board. Both ways come from one template, and leave the same state.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "c64/cpu/disassembler.hpp"
#include "c64/hardware/board.hpp"

namespace demoscope::c64 {

/// Runs steps until the clock reaches `end`, the CPU halts or `most` are done, and returns how
/// many. A step is an instruction, or the entry to an interrupt.
int run_steps(Board& board, Clock end, int most);

inline StepKind next_step(const BoardState& state) { return state.next_step; }
inline Instruction instruction_at(const Board& board, std::uint16_t address) {
  const auto byte = [&](int offset) { return board.peek(std::uint16_t(address + offset)); };
  return {address, {byte(0), byte(1), byte(2)}};
}

/// The data that one step read and stored, in order. Code is not data.
struct Traffic {
  struct Byte {
    std::uint16_t address = 0;  ///< Mirrors aside.
    std::uint8_t value = 0;
    bool from_store = true;  ///< False for a read of ROM, or of what a chip makes up by itself.
    Clock clock = 0;
  };
  /// The video chip kept the CPU waiting.
  struct Stall {
    Clock from = 0;
    int cycles = 0;
  };

  Clock began = 0;
  std::array<Stall, 5> waits{};  ///< Sprites leave gaps in which it gets a cycle or so done.
  std::uint8_t wait_count = 0;
  std::array<Byte, 3> reads{};
  std::array<Byte, 3> writes{};
  std::uint8_t read_count = 0;
  std::uint8_t write_count = 0;

  [[nodiscard]] std::span<const Stall> stalls() const { return std::span(waits).first(wait_count); }
  [[nodiscard]] std::span<const Byte> read() const { return std::span(reads).first(read_count); }
  [[nodiscard]] std::span<const Byte> written() const {
    return std::span(writes).first(write_count);
  }
};

/// What the user has done to an instruction.
struct Meddling {
  /// It takes its time and then goes on to the one after it, having changed nothing.
  bool muted = false;
  /// It stores this, or else leaves it in its register.
  std::optional<std::uint8_t> held;
};

/// Runs one step and reports its reads and writes to `observer`, which may be null.
Traffic trace_step(Board& board, Observer* observer, Meddling meddling);

}  // namespace demoscope::c64
