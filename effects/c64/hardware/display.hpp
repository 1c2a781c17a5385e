// Turns scanlines into pixels.
#pragma once

#include <array>
#include <cstdint>

#include "c64/hardware/planes.hpp"
#include "c64/hardware/raster.hpp"
#include "core/machine.hpp"

namespace demoscope::c64 {

/// The Colodore measurements of the 16 colours, by Philip Timmermann.
Palette c64_palette();
const char* colour_name(int colour);

/// The colour of each colour number of a char in a cell of that colour, as `planes_of` gives them.
std::array<std::uint8_t, 4> char_colours(const VicRegisters& registers, std::uint8_t colour);

/// `kViewWidth` pixels.
void draw_line(const Scanline& line, const Timing& timing, std::uint8_t* pixels);
void draw_view(const Raster& raster, Picture& picture);

}  // namespace demoscope::c64
