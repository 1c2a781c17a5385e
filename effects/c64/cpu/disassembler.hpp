#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "c64/cpu/opcodes.hpp"

namespace demoscope::c64 {

/// What to call an address; empty to leave it in hex.
using AddressNamer = std::function<std::string(std::uint16_t address)>;

struct Instruction {
  std::uint16_t address = 0;
  std::array<std::uint8_t, 3> bytes{};  ///< Those past `length()` do not matter.

  [[nodiscard]] const Opcode& opcode() const { return kOpcodes[bytes[0]]; }
  [[nodiscard]] int length() const { return instruction_length(opcode().mode); }
  /// The address written in the operand, before any indexing.
  [[nodiscard]] std::optional<std::uint16_t> target() const {
    const Mode mode = opcode().mode;
    if (mode == Mode::relative) return std::uint16_t(address + 2 + std::int8_t(bytes[1]));
    if (length() == 1 || mode == Mode::immediate) return std::nullopt;
    return std::uint16_t(length() == 2 ? bytes[1] : bytes[1] | bytes[2] << 8);
  }
  /// Such as `$2620,x`. An absolute address always has four digits, and a zero-page one two.
  [[nodiscard]] std::string operand(const AddressNamer& name_for = {}) const;
  /// Such as `sta $2620,x`.
  [[nodiscard]] std::string text(const AddressNamer& name_for = {}) const;
};

}  // namespace demoscope::c64
