#include "pico8/hardware/sprites.hpp"

#include <array>
#include <utility>

#include "core/inlining.hpp"
#include "pico8/hardware/line_path.hpp"
#include "pico8/hardware/shapes.hpp"
#include "pico8/hardware/stamper.hpp"

namespace demoscope::pico8 {
namespace {

constexpr int kCyclesPerTexel = 2;

/// Decides which tiles `map` and `tline` draw.
class TilePicker {
 public:
  TilePicker(const Memory& memory, int layers)
      : memory_(memory),
        layers_(layers & 0xff),
        lowest_((memory.ram[at::kOptions] & kDrawTileZero) != 0 ? 0 : 1) {}

  /// Calls `use(tile)` if the cell at an address that `TileMap` gave is drawn.
  template <bool kTraced, typename Use>
  void pick(Address cell, Use use) const {
    int tile = 0;
    if (cell == TileMap::kOutside) [[unlikely]] {
      tile = outside_value(memory_, 1);
    } else {
      tile = kTraced ? memory_.read({cell, 0xff}) : memory_.ram[cell];
    }
    if (tile < lowest_) return;
    if (layers_ == 0 || (memory_.ram[at::kSpriteFlags + tile] & layers_) != 0) use(tile);
  }

 private:
  const Memory& memory_;
  int layers_;
  int lowest_;
};

/// One axis of a textured line, in pixels of the map.
class TextureAxis {
 public:
  TextureAxis(const Memory& memory, int axis, Fixed start, Fixed stride, const LinePath& path)
      : place_(start.bits() + stride.bits() * path.steps_to(0)),
        stride_(stride.bits() * (path.steps_to(1) - path.steps_to(0))),
        shift_(memory.texture_bits),
        mask_(static_cast<std::uint8_t>(memory.ram[at::kTextureWrap + axis] - 1) * kTileSize + 7),
        offset_(memory.ram[at::kTextureOffset + axis] * kTileSize) {}

  /// For each of the path's pixels in turn.
  std::uint16_t next() {
    const Raw place = static_cast<Raw>(std::exchange(place_, place_ + stride_));
    return static_cast<std::uint16_t>((place >> shift_ & mask_) + offset_);
  }

 private:
  std::uint32_t place_;
  std::uint32_t stride_;
  int shift_;
  int mask_;
  int offset_;
};

/// Flattened, so that the compiler can see that its stores leave these locals alone.
template <bool kTraced>
DEMOSCOPE_FLATTEN int paint_texture(Memory& memory, Point from, Point to, Texture texture) {
  const LinePath path(from, to, visible_box(memory));
  TextureAxis across(memory, 0, texture.x, texture.dx, path);
  TextureAxis down(memory, 1, texture.y, texture.dy, path);
  const TileMap map(memory);
  // Apart from the rest, this loop takes eight pixels an instruction.
  std::array<Address, kScreenSize> cells;
  std::array<std::uint16_t, kScreenSize> places_in_tile;
  for (int index = 0, count = (path.pixels() + 7) & ~7; index < count; ++index) {
    const std::uint16_t x = across.next();
    const std::uint16_t y = down.next();
    cells[index] = map.address(x / kTileSize, y / kTileSize);
    places_in_tile[index] = static_cast<std::uint16_t>(y % kTileSize * kScreenSize + x % kTileSize);
  }
  const TilePicker picker(memory, texture.layers);
  const Stamper stamper(memory);
  path.walk([&](std::ptrdiff_t index, std::ptrdiff_t offset, std::uint8_t nibble) {
    picker.pick<kTraced>(cells[index], [&](int tile) {
      const Point corner = sprite_corner(tile);
      stamper.copy_pixel<kTraced>(
          static_cast<unsigned>(corner.y * kScreenSize + corner.x + places_in_tile[index]), offset,
          nibble);
    });
  });
  return path.taken();
}

}  // namespace

bool sset(Memory& memory, Point point, int colour) {
  if (!on_screen(point)) return false;
  const Cell cell = pixel_cell(memory.sheet_base(), point);
  const auto value = static_cast<std::uint8_t>((colour & 15) * 0x11);
  memory.store(cell, value);
  return is_displayed(cell.address);
}

TileMap::TileMap(const Memory& memory) {
  const int page = memory.ram[at::kMapPage];
  int base = at::kMap;
  int end = 0x4000;
  if (page >= 0x80) {
    base = page << 8;
    end = 0x10000;
  } else if (page >= 0x20 && page < 0x30) {
    base = page << 8;
  } else if (page >= 0x10 && page < 0x40) {
    base = (page & 0x1f) << 8;
    end = at::kSpriteFlags;
  }
  base_ = static_cast<Address>(base);
  width_ = memory.ram[at::kMapWidth] == 0 ? 256 : memory.ram[at::kMapWidth];
  height_ = static_cast<std::uint16_t>((end - base) / width_);
}

int mget(const Memory& memory, Point cell) {
  const Address address = TileMap(memory).address(cell);
  return address != TileMap::kOutside ? memory.read({address, 0xff}) : outside_value(memory, 1);
}

void mset(Memory& memory, Point cell, int tile) {
  const Address address = TileMap(memory).address(cell);
  if (address != TileMap::kOutside) memory.set(address, tile);
}

int draw_sprite(Memory& memory, Rect source, Rect target, Flip flip) {
  const Point corner = to_screen(memory, {target.x, target.y});
  return kCyclesPerTexel *
         Stamper(memory).stretch(source, {corner.x, corner.y, target.width, target.height}, flip);
}

int draw_map(Memory& memory, Rect cells, Point corner, int layers) {
  corner = to_screen(memory, corner);
  const TileMap map(memory);
  const TilePicker picker(memory, layers);
  const Stamper stamper(memory);
  const Box visible{-corner.x >> 3, -corner.y >> 3, (kScreenSize + 7 - corner.x) >> 3,
                    (kScreenSize + 7 - corner.y) >> 3};
  const Box shown = visible.within({0, 0, cells.width, cells.height});
  int pixels = 0;
  for (int y = shown.top; y < shown.bottom; ++y) {
    for (int x = shown.left; x < shown.right; ++x) {
      picker.pick<true>(map.address({cells.x + x, cells.y + y}), [&](int tile) {
        const Point source = sprite_corner(tile);
        pixels += stamper.stretch(
            {source.x, source.y, kTileSize, kTileSize},
            {corner.x + x * kTileSize, corner.y + y * kTileSize, kTileSize, kTileSize}, {});
      });
    }
  }
  return kCyclesPerTexel * pixels;
}

int textured_line(Memory& memory, Point from, Point to, Texture texture) {
  const auto paint = memory.traced() ? paint_texture<true> : paint_texture<false>;
  return kCyclesPerTexel * paint(memory, to_screen(memory, from), to_screen(memory, to), texture);
}

}  // namespace demoscope::pico8
