// Reads the colours that a picture file stores, exactly as it stores them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace demoscope {

/// Red, green, blue and alpha.
using Rgba = std::array<std::uint8_t, 4>;

struct Image {
  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<Rgba> pixels;  ///< By rows. Empty if there were more than the reader wanted.
};

// Each throws `Error` if the file is broken.

Image read_png(std::span<const std::uint8_t> file, std::size_t most_pixels);

/// No picture for an 8-bit machine comes near this.
inline constexpr std::size_t kMostImagePixels = std::size_t{4} << 20;

/// A PNG, or a GIF's first frame. Nothing if the file is neither.
std::optional<Image> read_image(std::span<const std::uint8_t> file);

}  // namespace demoscope
