// The pen, camera, clip, palettes and pattern, as typed views of the bytes that hold them.
#pragma once

#include <algorithm>

#include "pico8/hardware/memory.hpp"

namespace demoscope::pico8 {

inline constexpr int kDefaultPen = 6;
inline constexpr std::uint8_t kTransparent = 0x10;  ///< In a draw-palette entry.

/// Bits of `at::kPatternFlags`.
inline constexpr std::uint8_t kPatternHoles = 1;
inline constexpr std::uint8_t kPatternOnSprites = 2;
inline constexpr std::uint8_t kPatternSecondPalette = 4;
inline constexpr std::uint8_t kPenInverts = 8;  ///< For a fill that names no colour.

/// Bits of `at::kColourMode`.
inline constexpr std::uint8_t kColourCarriesPattern = 1;
inline constexpr std::uint8_t kColourMayInvert = 2;

/// Bits of `at::kOptions`.
inline constexpr std::uint8_t kNoAutoNewline = 0x04;
inline constexpr std::uint8_t kDrawTileZero = 0x08;
inline constexpr std::uint8_t kCustomOutside = 0x10;
inline constexpr std::uint8_t kNoTextScroll = 0x40;
inline constexpr std::uint8_t kWrapText = 0x80;

/// Pixels from `left` and `top` up to, but without, `right` and `bottom`.
struct Box {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] constexpr int width() const { return right - left; }
  [[nodiscard]] constexpr int height() const { return bottom - top; }
  [[nodiscard]] constexpr bool empty() const { return left >= right || top >= bottom; }
  [[nodiscard]] constexpr int area() const { return empty() ? 0 : width() * height(); }
  [[nodiscard]] constexpr bool contains(Point point) const {
    return point.x >= left && point.x < right && point.y >= top && point.y < bottom;
  }
  [[nodiscard]] constexpr bool encloses(Box other) const {
    return other.left >= left && other.top >= top && other.right <= right && other.bottom <= bottom;
  }
  [[nodiscard]] constexpr Box within(Box other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  bool operator==(const Box&) const = default;
};

inline constexpr Box kWholeScreen{0, 0, kScreenSize, kScreenSize};

constexpr bool on_screen(Point point) {
  return static_cast<unsigned>(point.x | point.y) < kScreenSize;
}

/// The left pixel of each byte is its low nibble.
constexpr Cell pixel_cell(Address image, Point point) {
  return {static_cast<Address>(image + point.y * kRowBytes + (point.x >> 1)),
          static_cast<std::uint8_t>(0x0f << (point.x & 1) * 4)};
}

inline Point point_at(const Memory& memory, Address address) {
  return {memory.state<std::int16_t>(address),
          memory.state<std::int16_t>(static_cast<Address>(address + 2))};
}
inline void set_point_at(Memory& memory, Address address, Point point) {
  memory.set_whole(address, static_cast<std::uint32_t>((point.x & 0xffff) | point.y << 16));
}

inline Point to_screen(const Memory& memory, Point world) {
  const Point camera = point_at(memory, at::kCamera);
  return {world.x - camera.x, world.y - camera.y};
}

/// As stored, so it may reach past the screen.
inline Box stored_clip(const Memory& memory) {
  const std::uint8_t* edges = &memory.ram[at::kClip];
  return {edges[0], edges[1], edges[2], edges[3]};
}
inline Box visible_box(const Memory& memory) { return stored_clip(memory).within(kWholeScreen); }
void set_clip(Memory& memory, Box box);
inline void reset_clip(Memory& memory) { set_clip(memory, kWholeScreen); }

/// In the form that `fillp` takes: the pattern, with its flags as the fraction.
Fixed pattern(const Memory& memory);
void set_pattern(Memory& memory, Fixed pattern);
/// Takes the pattern from a colour argument that carries one.
void set_pattern_from_colour(Memory& memory, Fixed colour);

/// What a colour argument does, before its call draws with the pen.
inline void set_pen(Memory& memory, Fixed colour) {
  memory.set(at::kPen, colour.to_int());
  if ((memory.ram[at::kColourMode] & kColourCarriesPattern) != 0) [[unlikely]] {
    set_pattern_from_colour(memory, colour);
  }
}

void set_cursor(Memory& memory, Point cursor);

enum class PaletteKind : std::uint8_t { draw, display, second };

/// Each `PaletteKind` after a reset. The secondary palette has each colour under a darker one.
inline constexpr std::array<std::array<std::uint8_t, 16>, 3> kUsualPalettes{{
    {kTransparent, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
    {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
    {0x00, 0x01, 0x12, 0x13, 0x24, 0x15, 0xd6, 0x67, 0x48, 0x49, 0x9a, 0x3b, 0xdc, 0x5d, 0x8e,
     0xef},
}};

/// The low nibble of `colour`, through the draw palette.
inline int drawn_colour(const Memory& memory, int colour) {
  return memory.ram[at::kDrawPalette + (colour & 15)] & 15;
}

/// Whether a colour replaces a pixel of the usual screen, with nothing watching.
inline bool stores_are_plain(const Memory& memory) {
  return !memory.traced() && memory.ram[at::kBitPlanes] == 0xff &&
         memory.ram[at::kScreenPage] == at::kScreen >> 8;
}
/// And whether the pen has one colour.
inline bool pen_is_plain(const Memory& memory) {
  constexpr std::uint32_t kPatternAndPalette = 0xffff | kPatternSecondPalette << 16;
  return (memory.state<std::uint32_t>(at::kPattern) & kPatternAndPalette) == 0 &&
         stores_are_plain(memory);
}

constexpr Address palette_entry(PaletteKind kind, int index) {
  constexpr std::array kBases{at::kDrawPalette, at::kDisplayPalette, at::kSecondPalette};
  return static_cast<Address>(kBases[static_cast<std::size_t>(kind)] + (index & 15));
}

/// Returns the entry as it was.
inline int set_palette(Memory& memory, PaletteKind kind, int index, int colour) {
  const Address address = palette_entry(kind, index);
  const int old = memory.ram[address];
  const bool draw = kind == PaletteKind::draw;
  memory.set(address, draw ? (old & kTransparent) | (colour & 15) : colour);
  return draw ? old & 15 : old;
}
void reset_palette(Memory& memory, PaletteKind kind);
void reset_palettes(Memory& memory);

/// Bit 15 is colour 0.
std::uint16_t transparency(const Memory& memory);
void set_transparent(Memory& memory, int colour, bool transparent);

}  // namespace demoscope::pico8
