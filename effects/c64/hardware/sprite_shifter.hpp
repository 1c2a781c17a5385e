// The shift registers that turn a line's sprite rows into colour numbers.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "c64/hardware/cell_shifter.hpp"
#include "c64/hardware/timing.hpp"

namespace demoscope::c64 {

/// A row's pixels from its left. Colour 0 is clear, and a hires sprite's is 2, its own.
struct SpriteShape {
  int slot;  ///< In the line's `sprites`.
  int left;
  Planes<std::uint64_t> planes;

  [[nodiscard]] int sprite() const { return slot / 2; }
  [[nodiscard]] std::uint64_t solid() const { return planes.high | planes.low; }
};

/// Those of one line, the foremost first.
class SpriteShapes {
 public:
  SpriteShapes(const Scanline& line, const PixelRuns& runs, const Timing& timing);

  [[nodiscard]] std::span<const SpriteShape> all() const { return {shapes_.data(), count_}; }

 private:
  std::array<SpriteShape, Scanline::kMostSpriteRows> shapes_;
  std::size_t count_ = 0;
};

/// The bits of a row's 24, the first at the top, that gave the pixel at `x` its number.
std::uint32_t sprite_bits_at(const Scanline& line, const PixelRuns& runs, const Timing& timing,
                             int slot, int x);

/// Which sprite is seen where.
class SpriteLayer {
 public:
  SpriteLayer(const Scanline& line, const PixelRuns& runs, const Timing& timing);

  /// Calls `visit(x, shape, number)` for each pixel of a run at which a sprite is seen.
  void for_each_pixel(int from, int to, const PixelControls& controls, auto visit) const {
    for (std::size_t index = 0; index < shapes_.all().size(); ++index) {
      const SpriteShape& shape = shapes_.all()[index];
      std::uint64_t seen = foremost_[index] & pixels_between(from - shape.left, to - shape.left);
      if (controls.has(vic::kSpriteBehind, 1U << shape.sprite())) seen &= ~foreground_[index];
      for (; seen != 0; seen &= seen - 1) {
        const int pixel = 63 - std::countr_zero(seen);
        visit(shape.left + pixel, shape, shape.planes.number_at(pixel));
      }
    }
  }

 private:
  SpriteShapes shapes_;
  /// The foremost sprite claims a pixel even where it then hides behind the graphics.
  std::array<std::uint64_t, Scanline::kMostSpriteRows> foremost_;
  std::array<std::uint64_t, Scanline::kMostSpriteRows> foreground_;
};

}  // namespace demoscope::c64
