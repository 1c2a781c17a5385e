// Says where each pixel came from, by the same steps that draw it.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "c64/hardware/raster.hpp"
#include "core/machine.hpp"

namespace demoscope::c64 {

std::vector<PixelCells> map_view(const Raster& raster, Rect area);
std::vector<std::string> explain_view_pixel(const Raster& raster, Point pixel);

/// For each of a pixel's cells, the first cycle in which a store came too late for it.
using PixelDeadlines = std::array<Clock, std::tuple_size_v<PixelCells>>;
PixelDeadlines deadlines_of(const Raster& raster, Point pixel, Clock frame_start);

}  // namespace demoscope::c64
