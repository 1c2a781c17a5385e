#include "pico8/hardware/shapes.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "pico8/hardware/brush.hpp"
#include "pico8/hardware/curves.hpp"
#include "pico8/hardware/line_path.hpp"

namespace demoscope::pico8 {
namespace {

constexpr int kClearCycles = 2048;
/// Before its pixels. Fitted to where the console ends each frame of a cart that never flips.
constexpr int kLineCycles = 22;

int fill_cycles(Box visible) { return 2 * std::max(1, visible.area() / 16); }

/// Every closed shape is a box whose corners are quarters of an ellipse.
struct Shape {
  Box box;
  int across = 0;  ///< The corners' radii.
  int down = 0;

  /// An outline with no room for a hole is as solid as a fill.
  [[nodiscard]] bool solid(Fill fill) const {
    return fill == Fill::inside || std::min(box.width(), box.height()) <= 2;
  }
  [[nodiscard]] int depth(int y) const { return std::min(y - box.top, box.bottom - 1 - y); }
};

/// Goes through the rows of a shape's corners that show, from the outermost pair inwards. It calls
/// `visit(put, inset, the inset of the next row out)`, where `put(offset in a row, pixels)` paints
/// in whichever of the pair show. Returns the rows between, whose ends are straight or out of
/// sight.
template <typename Paint, typename Visit>
DEMOSCOPE_INLINE inline Box paint_corners(const Paint& paint, const Shape& shape, const Box visible,
                                          Visit visit) {
  const Box box = shape.box;
  const int across = shape.across;
  const int down = shape.down;
  const std::uint8_t* listed =
      across == down && down <= Circles::kLargestListed ? Circles::all().insets(down) : nullptr;
  const auto inset_at = [&](int depth) {
    return listed != nullptr ? listed[depth] : ellipse_inset(across, down, depth);
  };
  // The depths at which each side comes into view, and at which one leaves it.
  const int first_upper = visible.top - box.top;
  const int first_lower = box.bottom - visible.bottom;
  const int last = std::min({down, visible.bottom - 1 - box.top, box.bottom - 1 - visible.top});
  // Once a row stands in by less than this, the ends of all further rows are out of sight.
  const int unseen = std::min(visible.left - box.left, box.right - visible.right);
  int depth = std::min(first_upper, first_lower);
  std::ptrdiff_t upper = offset_of({0, box.top + depth});
  std::ptrdiff_t lower = offset_of({0, box.bottom - 1 - depth});
  int above = depth == 0 ? box.width() : inset_at(std::min(depth - 1, down));
  for (; depth <= last && above >= unseen; ++depth, upper += kRowBytes, lower -= kRowBytes) {
    const int inset = inset_at(depth);
    const auto put = [&](std::ptrdiff_t offset, auto covered) {
      if (depth >= first_upper) paint.put(upper + offset, covered);
      if (depth >= first_lower && lower != upper) paint.put(lower + offset, covered);
    };
    visit(put, inset, std::exchange(above, inset));
  }
  return Box{box.left, box.top + depth, box.right, box.bottom - depth}.within(visible);
}

template <typename Paint>
[[gnu::noinline]] DEMOSCOPE_FLATTEN void paint_inside(const Paint paint, const Shape& shape,
                                                      const Box& shown) {
  const Box box = shape.box;
  const Box visible = shown;
  const BlockRow blocks(visible.left, visible.right);
  paint_box(paint, paint_corners(paint, shape, visible, [&](auto put, int inset, int /*above*/) {
              const int left = std::max(box.left + inset, visible.left);
              const int right = std::min(box.right - inset, visible.right);
              if (left < right) blocks.cover(left, right, put);
            }));
}

/// The first and last columns of `box`, which are not the same, as far as they are in `part` of it.
template <typename Paint>
DEMOSCOPE_INLINE inline void paint_sides(const Paint& paint, Box box, Box part) {
  if (part.empty()) return;
  const auto paint_side = [&](int x) {
    paint.put_upright(offset_of({x, part.top}), part.height(), nibble_of(x));
  };
  if (part.left == box.left) paint_side(box.left);
  if (part.right == box.right) paint_side(box.right - 1);
}

/// An outline that fits in a block: each row less its hole, which takes no branch.
template <typename Paint>
[[gnu::noinline]] DEMOSCOPE_FLATTEN void paint_narrow_outline(const Paint paint, const Shape& shape,
                                                              const Box& shown) {
  const Box box = shape.box;
  const Box visible = shown;
  const int start = BlockRow(visible.left, visible.right).start;
  const auto covered =
      pixels_between<PixelBlock>(visible.left - 2 * start, visible.right - 2 * start);
  const auto row = [&](int inset) {
    return pixels_between<PixelBlock>(box.left + inset - 2 * start, box.right - inset - 2 * start);
  };
  paint_sides(paint, box, paint_corners(paint, shape, visible, [&](auto put, int inset, int above) {
                const int inner = inner_inset(inset, above);
                put(start,
                    (2 * inner < box.width() ? row(inset) ^ row(inner) : row(inset)) & covered);
              }));
}

template <typename Paint>
[[gnu::noinline]] DEMOSCOPE_FLATTEN void paint_outline(const Paint paint, const Shape& shape,
                                                       const Box& shown) {
  const Box box = shape.box;
  const Box visible = shown;
  const auto shows = [&](int x) {
    return static_cast<unsigned>(x - visible.left) < static_cast<unsigned>(visible.width());
  };
  const Box sides = paint_corners(paint, shape, visible, [&](auto put, int inset, int above) {
    const auto put_pixel = [&](int x) {
      if (shows(x)) put(x >> 1, nibble_of(x));
    };
    const auto put_run = [&](int left, int right) {
      left = std::max(left, visible.left);
      right = std::min(right, visible.right);
      if (left >= right) return;
      if (right - left > Strip::kWidth) return BlockRow(left, right).cover(left, right, put);
      const Strip strip(left, right);
      put(strip.offset(), strip.covered);
    };
    const int inner = inner_inset(inset, above);
    if (2 * inner >= box.width()) return put_run(box.left + inset, box.right - inset);
    if (inner == inset + 1) {
      put_pixel(box.left + inset);
      put_pixel(box.right - inner);
    } else {
      put_run(box.left + inset, box.left + inner);
      put_run(box.right - inner, box.right - inset);
    }
  });
  paint_sides(paint, box, sides);
}

template <typename Paint>
DEMOSCOPE_INLINE inline void paint_frame(const Paint& paint, Box box, Box visible) {
  if (visible.top == box.top) paint_box(paint, {visible.left, box.top, visible.right, box.top + 1});
  if (visible.bottom == box.bottom) {
    paint_box(paint, {visible.left, box.bottom - 1, visible.right, box.bottom});
  }
  paint_sides(paint, box, visible.within({box.left, box.top + 1, box.right, box.bottom - 1}));
}

/// Paints a column of blocks through as many rows of a stencil.
template <typename Paint>
DEMOSCOPE_INLINE inline void paint_stencil_rows(const Paint& paint, std::ptrdiff_t offset,
                                                int count, const std::uint8_t* row,
                                                std::ptrdiff_t stride, PixelBlock covered) {
  for (; count > 0; --count, row += stride, offset += kRowBytes) {
    PixelBlock pixels;
    std::memcpy(&pixels, row, sizeof pixels);
    paint.put(offset, pixels & covered);
  }
}

[[gnu::noinline]] int paint_outside(Memory& memory, const Shape& shape) {
  const GeneralPaint paint(memory, Ink::of_pen(memory));
  const Box clip = visible_box(memory);
  for (int y = clip.top; y < clip.bottom; ++y) {
    const auto paint_span = [&](int left, int right) {
      paint_box(paint, Box{left, y, right, y + 1}.within(clip));
    };
    if (shape.depth(y) < 0) {
      paint_span(0, kScreenSize);
      continue;
    }
    const int inset = ellipse_inset(shape.across, shape.down, shape.depth(y));
    paint_span(0, shape.box.left + inset);
    paint_span(shape.box.right - inset, kScreenSize);
  }
  return fill_cycles(clip);
}

DEMOSCOPE_INLINE inline int shape_cycles(const Shape& shape, const Box& visible, Fill fill) {
  const int radius = (shape.across + shape.down) / 2;
  if (visible.empty() || (radius == 0 && fill == Fill::inside)) return fill_cycles(visible);
  if (radius == 0) {
    return 2 * (fill_cycles({0, 0, visible.width(), 1}) + fill_cycles({0, 0, 1, visible.height()}));
  }
  // The measured costs are for whole circles, so one that is cut off pays for its share.
  if (fill == Fill::outline) return 4 + 2 * (visible.width() + visible.height() - 2);
  const std::int64_t whole = std::int64_t{2} * radius * ((radius + 9) / 4);
  const auto share = visible == shape.box
                         ? whole
                         : whole * visible.area() / shape.box.width() / shape.box.height();
  return std::max(static_cast<int>(share), fill_cycles(visible));
}

[[gnu::noinline]] int paint_shape(Memory& memory, const Shape& shape, Fill fill) {
  if (fill == Fill::outside) return paint_outside(memory, shape);
  const Box visible = shape.box.within(visible_box(memory));
  if (visible.empty()) return fill_cycles(visible);
  with_pen(memory, [&](const auto& paint) {
    if (shape.solid(fill)) return paint_inside(paint, shape, visible);
    if (shape.box.width() > BlockRow::kOneWide) return paint_outline(paint, shape, visible);
    paint_narrow_outline(paint, shape, visible);
  });
  return shape_cycles(shape, visible, fill);
}

Shape circle_at(Point corner, int radius) {
  const int width = 2 * radius + 1;
  return {{corner.x, corner.y, corner.x + width, corner.y + width}, radius, radius};
}

[[gnu::noinline]] DEMOSCOPE_FLATTEN int paint_any_circle(Memory& memory, Point corner, int radius,
                                                         Fill fill) {
  if (radius < 0) return fill == Fill::outside ? paint_outside(memory, {}) : 0;
  if (radius > Circles::kLargestStencil || fill == Fill::outside) {
    return paint_shape(memory, circle_at(corner, radius), fill);
  }
  const Shape shape = circle_at(corner, radius);
  const Box visible = shape.box.within(visible_box(memory));
  if (visible.empty()) return fill_cycles(visible);
  const std::ptrdiff_t stride = stencil_stride(radius);
  const std::uint8_t* top = Circles::all().stencil(fill == Fill::inside, radius, corner.x) +
                            (visible.top - corner.y) * stride;
  with_pen(memory, [&](const auto& paint) {
    const BlockRow blocks(visible.left, visible.right);
    blocks.cover(visible.left, visible.right, [&](std::ptrdiff_t column, PixelBlock covered) {
      paint_stencil_rows(paint, offset_of({0, visible.top}) + column, visible.height(),
                         top + (column - (corner.x >> 1)), stride, covered);
    });
  });
  return shape_cycles(shape, visible, fill);
}

template <typename Paint>
int paint_line(const Paint paint, Box clip, Point from, Point to, bool patterned) {
  if (from.y == to.y || from.x == to.x) {
    const Box visible = box_between(from, to).within(clip);
    paint_box(paint, visible);
    return fill_cycles(visible);
  }
  const LinePath path(from, to, clip, patterned);
  path.walk([&](std::ptrdiff_t /*index*/, std::ptrdiff_t offset, std::uint8_t nibble) {
    paint.put(offset, nibble);
  });
  return path.taken();
}

void end_line_at(Memory& memory, Point end) {
  set_point_at(memory, at::kLineEnd, end);
  memory.set(at::kLineForgotten, 0);
}

}  // namespace

void paint_pixel(Memory& memory, Point point) {
  GeneralPaint(memory, Ink::of_pen(memory)).put(offset_of(point), nibble_of(point.x));
}

int clear_screen(Memory& memory, int colour) {
  memory.fill(memory.screen_base(), static_cast<std::uint8_t>((colour & 15) * 0x11), kImageBytes);
  reset_clip(memory);
  set_cursor(memory, {});
  memory.set(at::kTextMargin, 0);
  return kClearCycles;
}

DEMOSCOPE_FLATTEN int line(Memory& memory, Point from, Point to) {
  end_line_at(memory, to);
  return kLineCycles + with_pen(memory, [&](const auto& paint) {
           return paint_line(paint, visible_box(memory), to_screen(memory, from),
                             to_screen(memory, to), memory.state<std::uint16_t>(at::kPattern) != 0);
         });
}

int line_to(Memory& memory, Point to) {
  if ((memory.ram[at::kLineForgotten] & 1) == 0) {
    return line(memory, point_at(memory, at::kLineEnd), to);
  }
  end_line_at(memory, to);
  return 0;
}

void forget_line(Memory& memory) { memory.set(at::kLineForgotten, 1); }

DEMOSCOPE_FLATTEN int rectangle(Memory& memory, Point corner, Point opposite, Fill fill) {
  const Box box = box_between(to_screen(memory, corner), to_screen(memory, opposite));
  if (fill == Fill::outside) return paint_outside(memory, {box});
  const Box visible = box.within(visible_box(memory));
  if (visible.empty()) return fill_cycles(visible);
  with_pen(memory, [&](const auto& paint) {
    Shape{box}.solid(fill) ? paint_box(paint, visible) : paint_frame(paint, box, visible);
  });
  return shape_cycles({box}, visible, fill);
}

int oval(Memory& memory, Point corner, Point opposite, Fill fill) {
  const Box box = box_between(to_screen(memory, corner), to_screen(memory, opposite));
  return paint_shape(memory, {box, (box.width() - 1) / 2, (box.height() - 1) / 2}, fill);
}

int circle(Memory& memory, Point centre, int radius, Fill fill) {
  const Point corner = to_screen(memory, {centre.x - radius, centre.y - radius});
  const Shape shape = circle_at(corner, radius);
  // Most are particles, with nothing to clip: a block a row, just as it is in the stencil.
  if (radius < 0 || stencil_stride(radius) != sizeof(PixelBlock) || fill == Fill::outside ||
      !pen_is_plain(memory) || !visible_box(memory).encloses(shape.box)) {
    return paint_any_circle(memory, corner, radius, fill);
  }
  const PlainPaint paint(memory, drawn_colour(memory, memory.ram[at::kPen]));
  paint_stencil_rows(paint, offset_of(corner), 2 * radius + 1,
                     Circles::all().stencil(fill == Fill::inside, radius, corner.x),
                     sizeof(PixelBlock), ~PixelBlock{});
  return shape_cycles(shape, shape.box, fill);
}

int rounded_rectangle(Memory& memory, Rect area, int radius, Fill fill) {
  if (area.width <= 0 || area.height <= 0) return 0;
  const Point corner = to_screen(memory, {area.x, area.y});
  // A radius of 1 takes a pixel off each corner, as a circle of radius 2 does.
  const int curve =
      radius <= 0 ? 0 : std::min(radius + 1, (std::min(area.width, area.height) - 1) / 2);
  const Box box{corner.x, corner.y, corner.x + area.width, corner.y + area.height};
  return paint_shape(memory, {box, curve, curve}, fill);
}

}  // namespace demoscope::pico8
