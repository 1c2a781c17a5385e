#pragma once

#include <cstdint>

#include "c64/hardware/addresses.hpp"

namespace demoscope::c64 {

/// Memory as the video chip sees it.
struct VideoMemory {
  const std::uint8_t* ram = nullptr;
  const std::uint8_t* char_rom = nullptr;
  const std::uint8_t* colours = nullptr;
  std::uint16_t bank = 0;
  /// What the CPU is reading as it waits. The chip takes it for a colour if it fetches too early.
  std::uint8_t cpu_byte = 0xff;

  /// Good up to the next multiple of 4 KB.
  [[nodiscard]] const std::uint8_t* from(int address) const {
    return in_char_rom_window(address) ? char_rom + (address & 0xfff) : ram + address;
  }
  /// What the chip reads when it has nothing to fetch.
  [[nodiscard]] std::uint16_t idle_address() const { return bank | (kBankSize - 1); }
};

}  // namespace demoscope::c64
