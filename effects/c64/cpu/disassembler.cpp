#include "c64/cpu/disassembler.hpp"

#include <fmt/core.h>

namespace demoscope::c64 {

std::string Instruction::operand(const AddressNamer& name_for) const {
  const Mode mode = opcode().mode;
  if (mode == Mode::immediate) return fmt::format("#${:02x}", bytes[1]);
  const std::optional<std::uint16_t> place = target();
  if (!place) return {};

  std::string name = name_for ? name_for(*place) : std::string();
  const bool wide = length() == 3 || mode == Mode::relative;
  if (name.empty()) name = fmt::format("${:0{}x}", *place, wide ? 4 : 2);
  switch (mode) {
    case Mode::zero_page_x:
    case Mode::absolute_x: return name + ",x";
    case Mode::zero_page_y:
    case Mode::absolute_y: return name + ",y";
    case Mode::indirect: return "(" + name + ")";
    case Mode::indirect_x: return "(" + name + ",x)";
    case Mode::indirect_y: return "(" + name + "),y";
    default: return name;
  }
}

std::string Instruction::text(const AddressNamer& name_for) const {
  const std::string name(mnemonic_name(opcode().mnemonic));
  return length() == 1 ? name : name + " " + operand(name_for);
}

}  // namespace demoscope::c64
