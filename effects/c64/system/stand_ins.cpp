#include "c64/system/stand_ins.hpp"

#include <algorithm>
#include <random>

#include "c64/assembler/assembler.hpp"
#include "c64/hardware/addresses.hpp"
#include "core/text.hpp"

namespace demoscope::c64 {
namespace {

Bytes stand_in_source(const std::string& name) {
  return as_bytes(find_embedded(embedded_c64_rom(), name)->contents);
}

Rom stand_in_at(int base, const Assembly& assembly) {
  Rom rom{Bytes(kRomSize), std::vector<StandIn>(kRomSize)};
  const auto holds = [&](int address) { return address >= base && address < base + kRomSize; };

  // Programs read the ROMs for want of random numbers. A `jsr` here would mislead the call stack.
  const std::uint8_t call = find_opcode(Mnemonic::jsr, Mode::absolute).value_or(0);
  std::minstd_rand noise(base);
  for (std::uint8_t& byte : rom.bytes) {
    do byte = std::uint8_t(noise() >> 8);
    while (byte == call);
  }
  for (const Segment& segment : assembly.segments) {
    if (!holds(segment.address)) continue;
    std::copy(segment.bytes.begin(), segment.bytes.end(), &rom.bytes[segment.address - base]);
  }
  for (const Placement& placed : assembly.placements) {
    if (placed.instruction && holds(placed.address)) {
      rom.stand_in[placed.address - base] = StandIn::inner;
    }
  }
  for (const Symbol& symbol : assembly.symbols) {
    const bool capitals = symbol.name[0] >= 'A' && symbol.name[0] <= 'Z';
    if (capitals && holds(symbol.value)) rom.stand_in[symbol.value - base] = StandIn::entry;
  }
  return rom;
}

}  // namespace

Assembly assemble_stand_ins() {
  Source source;
  source.files = {{"rom.asm", std::string(as_text(stand_in_source("rom.asm")))}};
  const Assembler assembler(source, stand_in_source);
  return assembler.assemble(assembler.outline().default_setup().values);
}

const Roms& stand_ins() {
  static const Roms roms = [] {
    const Assembly assembly = assemble_stand_ins();
    return Roms{stand_in_at(kKernalRom, assembly), stand_in_at(kBasicRom, assembly), {}};
  }();
  return roms;
}

}  // namespace demoscope::c64
