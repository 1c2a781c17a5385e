#include "pico8/hardware/curves.hpp"

#include "pico8/hardware/pixel_words.hpp"

namespace demoscope::pico8 {

Circles::Circles() {
  for (int radius = 0; radius <= kLargestListed; ++radius) {
    for (int depth = 0; depth < radius; ++depth) {
      insets_[insets_start(radius) + depth] =
          static_cast<std::uint8_t>(ellipse_inset(radius, radius, depth));
    }
    if (radius <= kLargestStencil) cut_stencils(radius);
  }
}

void Circles::cut_stencils(int radius) {
  const int width = 2 * radius + 1;
  for (int y = 0; y < width; ++y) {
    const int depth = std::min(y, width - 1 - y);
    const int inset = insets(radius)[depth];
    const int inner = inner_inset(inset, depth == 0 ? width : insets(radius)[depth - 1]);
    for (int half = 0; half < 2; ++half) {
      for (int x = inset; x < width - inset; ++x) {
        const int byte = stencil_start(radius) + y * stencil_stride(radius) + (x + half) / 2;
        if (x < inner || x >= width - inner) stencils_[0][half][byte] |= nibble_of(x + half);
        stencils_[1][half][byte] |= nibble_of(x + half);
      }
    }
  }
}

}  // namespace demoscope::pico8
