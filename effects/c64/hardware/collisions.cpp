#include "c64/hardware/collisions.hpp"

#include <bit>
#include <optional>
#include <utility>

#include "c64/hardware/sprite_shifter.hpp"

namespace demoscope::c64 {
namespace {

struct Solid {
  std::uint64_t pixels;
  int left;
  std::uint8_t sprite;  ///< As a bit.
};

/// The sprites that have a row on the line, a bit each.
unsigned sprites_on(const Scanline& line) {
  unsigned sprites = 0;
  for (unsigned rows = line.shown_rows; rows != 0; rows &= rows - 1) {
    sprites |= 1U << std::countr_zero(rows) / 2;
  }
  return sprites;
}

}  // namespace

Collisions CollisionFinder::find_between(const Scanline& line, const Timing& timing, int from,
                                         int to, Collisions known) const {
  // Most programs never read the registers, which then soon have nothing more to learn.
  const unsigned present = sprites_on(line) | spilling_;
  const bool may_hit_sprites = (present & ~known.sprites) != 0 && !std::has_single_bit(present);
  const bool may_hit_graphics = (present & ~known.graphics) != 0 && line.live_columns != 0;
  if (from >= to || (!may_hit_sprites && !may_hit_graphics)) return known;

  std::array<Solid, Scanline::kMostSpriteRows + kSprites> solids;
  std::size_t count = 0;
  const auto add = [&](int sprite, int left, std::uint64_t pixels) {
    pixels &= pixels_between(from - left, to - left);
    if (pixels != 0) solids[count++] = {pixels, left, std::uint8_t(1 << sprite)};
  };
  const PixelRuns runs(line);
  const SpriteShapes shapes(line, runs, timing);
  for (const SpriteShape& shape : shapes.all()) add(shape.sprite(), shape.left, shape.solid());
  for (unsigned left = spilling_; left != 0; left &= left - 1) {
    add(std::countr_zero(left), kLineStart, spills_[std::countr_zero(left)]);
  }

  std::optional<Foreground> foreground;
  for (std::size_t index = 0; index < count; ++index) {
    const Solid& solid = solids[index];
    for (const Solid& other : std::span(solids).first(index)) {
      const bool touch = (solid.pixels & seen_from(other.pixels, solid.left - other.left)) != 0;
      if (touch && solid.sprite != other.sprite) known.sprites |= solid.sprite | other.sprite;
    }
    if ((known.graphics & solid.sprite) != 0) continue;
    if (!foreground) foreground.emplace(line, runs);
    if ((solid.pixels & foreground->from(solid.left)) != 0) known.graphics |= solid.sprite;
  }
  return known;
}

void CollisionFinder::end_line(const Scanline& line, const Timing& timing) {
  const int end = std::exchange(done_to_, kLineStart);
  spilling_ = 0;
  bool near_the_end = false;
  for (unsigned rows = line.shown_rows; rows != 0; rows &= rows - 1) {
    near_the_end |= line.sprites[std::countr_zero(rows)].left + 64 > end;
  }
  if (!near_the_end) return;

  const PixelRuns runs(line);
  const SpriteShapes shapes(line, runs, timing);
  for (const SpriteShape& shape : shapes.all()) {
    const std::uint64_t spill = seen_from(shape.solid(), end - shape.left);
    if (spill == 0) continue;
    spills_[shape.sprite()] = spill;
    spilling_ |= 1U << shape.sprite();
  }
}

}  // namespace demoscope::c64
