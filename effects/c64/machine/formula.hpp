// An expression over a running C64. It is the assembler's, with the registers and the beam as names
// too, and with `[address]` or `peek(address)` for a byte of memory. A label is its address.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "c64/assembler/assembly.hpp"
#include "c64/hardware/board.hpp"
#include "core/program.hpp"

namespace demoscope::c64 {

/// It remembers its last answer, so it belongs to one thread and one setup.
class MachineFormula final : public Formula {
 public:
  /// Throws `Error` if the text is not an expression, or has a name that `code` lacks.
  MachineFormula(std::string_view text, const Assembly& code);

  /// Nothing for a division by zero, or an address outside memory.
  [[nodiscard]] std::optional<std::int32_t> value(const Board& board, Beam beam,
                                                  const Assembly& code) const;

 private:
  /// What changes from step to step: the registers, the beam, then each of `reads_`.
  using Inputs = std::vector<std::int32_t>;

  [[nodiscard]] std::int32_t work_out(const Assembly& code) const;

  std::string text_;  ///< With a name in place of each read of memory.
  std::vector<MachineFormula> reads_;

  // Working it out means reading the text again, and most steps change none of its inputs.
  mutable Inputs inputs_;
  mutable std::vector<bool> used_;
  mutable std::optional<std::int32_t> value_;
};

/// The instructions that store, load, work out or compare a byte, in source order. They are all
/// that a source has to watch or hold.
std::vector<LineValue> instructions_with_results(const Assembly& code);

}  // namespace demoscope::c64
