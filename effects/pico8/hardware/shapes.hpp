// Pixels, lines and shapes, in the pen's colour; `set_pen` applies a call's colour argument first.
//
// Coordinates are before the camera. Each call returns the console's system cycles, and its own
// time is bounded by the size of the screen, not of the shape.
#pragma once

#include "pico8/hardware/draw_state.hpp"

namespace demoscope::pico8 {

enum class Fill : std::uint8_t { outline, inside, outside };

/// The colour stored at a point that lies inside the image.
inline int read_pixel(const Memory& memory, Address image, Point point) {
  return memory.read(pixel_cell(image, point)) >> (point.x & 1) * 4;
}

/// What a read off the edge gives: 0, unless the cart has chosen otherwise.
inline int outside_value(const Memory& memory, int which) {
  const bool custom = (memory.ram[at::kOptions] & kCustomOutside) != 0;
  return custom ? memory.ram[at::kOutsideValues + which] : 0;
}

inline int pget(const Memory& memory, Point world) {
  const Point point = to_screen(memory, world);
  return on_screen(point) ? read_pixel(memory, memory.screen_base(), point)
                          : outside_value(memory, 2);
}

/// `pset` for any draw state, at a point on the screen.
void paint_pixel(Memory& memory, Point point);

/// Costs no system cycles.
inline void pset(Memory& memory, Point world) {
  const Point point = to_screen(memory, world);
  if (!on_screen(point) || !stored_clip(memory).contains(point)) return;
  if (!pen_is_plain(memory)) return paint_pixel(memory, point);
  const int colour = drawn_colour(memory, memory.ram[at::kPen]);
  const Cell cell = pixel_cell(at::kScreen, point);
  memory.store_bits(cell.address, cell.mask, static_cast<std::uint8_t>(colour * 0x11));
}

/// Also resets the clip and the cursor.
int clear_screen(Memory& memory, int colour);

/// Both remember where they ended. After `forget_line`, `line_to` only does that.
int line(Memory& memory, Point from, Point to);
int line_to(Memory& memory, Point to);
void forget_line(Memory& memory);

/// Corners are inclusive, and in any order.
int rectangle(Memory& memory, Point corner, Point opposite, Fill fill);
int oval(Memory& memory, Point corner, Point opposite, Fill fill);
int circle(Memory& memory, Point centre, int radius, Fill fill);
int rounded_rectangle(Memory& memory, Rect area, int radius, Fill fill);

}  // namespace demoscope::pico8
