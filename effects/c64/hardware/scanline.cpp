#include "c64/hardware/scanline.hpp"

#include <algorithm>

#include "c64/hardware/line_cycles.hpp"

namespace demoscope::c64 {

VicRegisters Scanline::registers_in(int cycle) const {
  VicRegisters then = registers;
  for (const RegisterChange change : changed()) {
    if (change.cycle < cycle) then[change.index] = change.value;
  }
  return then;
}

void Scanline::add(RegisterChange change) {
  if (change_count == kMostChanges) {
    // Only the user's pokes come so fast. The oldest is taken to have come before the line.
    registers[changes[0].index] = changes[0].value;
    std::copy(changes.begin() + 1, changes.end(), changes.begin());
    --change_count;
  }
  changes[change_count++] = change;
}

void Scanline::refetch(const VideoMemory& memory) {
  for (int column = 0; column < kColumns; ++column) {
    if (!live(column)) continue;
    std::uint16_t& address = graphics_addresses[column];
    if (cells.fetched(column)) {
      const std::uint8_t code = cells.codes[column];
      cells.fetch(column, memory);
      if (const unsigned flipped = code ^ cells.codes[column]; flipped != 0) {
        const VicRegisters then = registers_in(cycle::kGraphicsFetches.first + column);
        if (!then.bitmap()) {
          address ^= std::uint16_t(flipped * kGlyphSize & address_lines(then[vic::kControlY]));
        }
      }
    }
    graphics[column] = *memory.from(address);
  }
  for (SpriteRow& row : sprites) {
    if (row.offset != SpriteRow::kUnfetched) row.fetch(memory);
  }
}

}  // namespace demoscope::c64
