#include "pico8/hardware/draw_state.hpp"

#include "pico8/hardware/pixel_words.hpp"

namespace demoscope::pico8 {
namespace {

/// `fillp` lists the flags from the top of the fraction down; memory from bit 0 up.
constexpr int reverse_three_bits(int bits) {
  return (bits & 1) << 2 | (bits & 2) | (bits & 4) >> 2;
}

}  // namespace

void set_clip(Memory& memory, Box box) {
  const auto edge = [](int place) { return std::uint32_t(std::clamp(place, 0, kScreenSize)); };
  memory.set_whole(at::kClip, edge(box.left) | edge(box.top) << 8 | edge(box.right) << 16 |
                                  edge(box.bottom) << 24);
}

Fixed pattern(const Memory& memory) {
  return Fixed::from_int(memory.state<std::uint16_t>(at::kPattern)) |
         Fixed{reverse_three_bits(memory.ram[at::kPatternFlags]) << 13};
}

void set_pattern(Memory& memory, Fixed pattern) {
  memory.set16(at::kPattern, pattern.to_int());
  memory.set(at::kPatternFlags, reverse_three_bits(pattern.raw >> 13));
}

void set_pattern_from_colour(Memory& memory, Fixed colour) {
  if ((colour.to_int() & 0x1000) == 0) {
    const int flags = memory.ram[at::kPatternFlags];
    if ((flags & kPenInverts) != 0) memory.set(at::kPatternFlags, flags & ~kPenInverts);
    return;
  }
  memory.set16(at::kPattern, colour.raw);
  memory.set(at::kPatternFlags, (colour.to_int() >> 8) & 15);
}

void set_cursor(Memory& memory, Point cursor) {
  memory.set16(at::kCursor, (cursor.x & 0xff) | cursor.y << 8);
}

void reset_palette(Memory& memory, PaletteKind kind) {
  PixelBlock entries;
  std::memcpy(&entries, &kUsualPalettes[static_cast<std::size_t>(kind)], sizeof entries);
  memory.set_whole(palette_entry(kind, 0), entries);
}

void reset_palettes(Memory& memory) {
  for (const auto kind : {PaletteKind::draw, PaletteKind::display, PaletteKind::second}) {
    reset_palette(memory, kind);
  }
}

std::uint16_t transparency(const Memory& memory) {
  const auto eight_from = [&](int colour) {
    const auto entries = memory.state<std::uint64_t>(palette_entry(PaletteKind::draw, colour));
    // The product gathers a bit from each byte in its top byte, with the first as the highest.
    return (entries / kTransparent & 0x0101'0101'0101'0101) * 0x8040'2010'0804'0201 >> 56;
  };
  return static_cast<std::uint16_t>(eight_from(0) << 8 | eight_from(8));
}

void set_transparent(Memory& memory, int colour, bool transparent) {
  const Address address = palette_entry(PaletteKind::draw, colour);
  memory.set(address, (memory.ram[address] & 15) | (transparent ? kTransparent : 0));
}

}  // namespace demoscope::pico8
