// A .prg file is a load address and the bytes to put there. One that loads at $0801 usually opens
// with a line of BASIC whose SYS command starts the machine code.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "c64/assembler/assembly.hpp"

namespace demoscope::c64 {

inline constexpr std::uint16_t kBasicStart = 0x0801;

/// Throws `Error` if the file holds no program or runs past $FFFF.
Segment read_prg(const std::string& name, std::span<const std::uint8_t> contents);
Bytes write_prg(const Segment& program);

struct SysCommand {
  std::uint16_t address = 0;
  std::uint16_t line = 0;  ///< Its number.
  std::uint16_t end = 0;   ///< Where the zero that ends that line is.
};

/// The first SYS command of the BASIC program at $0801, if `program` holds one.
std::optional<SysCommand> sys_command(const Segment& program);
std::optional<std::uint16_t> sys_address(const Segment& program);
/// That address, or else the first byte of a program that is not BASIC, and does not open with the
/// zeros of a picture or a sprite.
std::optional<std::uint16_t> entry_of(const Segment& program);
/// The BASIC program `10 SYS start`, to load at $0801. It takes 12 bytes, or 13 from 10000 up.
Segment sys_line(std::uint16_t start);

}  // namespace demoscope::c64
