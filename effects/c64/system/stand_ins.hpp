// Our own KERNAL and BASIC, whose 6502 source is in rom/.
#pragma once

#include <span>

#include "c64/assembler/assembly.hpp"
#include "c64/hardware/roms.hpp"
#include "core/embedded.hpp"

namespace demoscope {

std::span<const EmbeddedFile> embedded_c64_rom();

namespace c64 {

Assembly assemble_stand_ins();
/// With no character ROM.
const Roms& stand_ins();

}  // namespace c64
}  // namespace demoscope
