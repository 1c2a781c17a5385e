// The sprite sheet and the map, and the calls that draw from them. As in `shapes.hpp`, coordinates
// are before the camera, each drawing call returns its system cycles, and size costs no time.
#pragma once

#include "pico8/hardware/shapes.hpp"

namespace demoscope::pico8 {

inline constexpr int kTileSize = 8;

inline int sget(const Memory& memory, Point point) {
  return on_screen(point) ? read_pixel(memory, memory.sheet_base(), point)
                          : outside_value(memory, 0);
}
/// Says whether it was a step, as it is when the sheet is the screen.
bool sset(Memory& memory, Point point, int colour);

/// The map as memory now lays it out.
class TileMap {
 public:
  /// No map starts so low.
  static constexpr Address kOutside = 0;

  explicit TileMap(const Memory& memory);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  /// `kOutside` off the edge of the map.
  [[nodiscard]] Address address(Point cell) const {
    if (static_cast<unsigned>(cell.x | cell.y) > 0xffff) return kOutside;
    return address(static_cast<std::uint16_t>(cell.x), static_cast<std::uint16_t>(cell.y));
  }
  [[nodiscard]] Address address(std::uint16_t x, std::uint16_t y) const {
    auto address = static_cast<Address>(base_ + y * width_ + x);
    // The lower half of the usual map is the lower half of the sprite sheet.
    address = address >> 12 == 3 ? static_cast<Address>(address - 0x2000) : address;
    address = x < width_ ? address : kOutside;
    return y < height_ ? address : kOutside;
  }

 private:
  Address base_ = 0;
  std::uint16_t width_ = 0;
  std::uint16_t height_ = 0;
};

int mget(const Memory& memory, Point cell);
void mset(Memory& memory, Point cell, int tile);

struct Flip {
  bool x = false;
  bool y = false;
};

/// Where a sprite's top left pixel is on the sheet.
constexpr Point sprite_corner(int sprite) {
  return {(sprite & 15) * kTileSize, (sprite >> 4) * kTileSize};
}

/// Stretches part of the sheet over part of the screen. A negative size reaches back, mirrored.
int draw_sprite(Memory& memory, Rect source, Rect target, Flip flip);

/// With `layers`, only the tiles that have one of those flags.
int draw_map(Memory& memory, Rect cells, Point corner, int layers);

/// Where on the map a textured line starts, and how far it moves for each pixel.
struct Texture {
  Fixed x;
  Fixed y;
  Fixed dx;
  Fixed dy;
  int layers = 0;
};

int textured_line(Memory& memory, Point from, Point to, Texture texture);

}  // namespace demoscope::pico8
