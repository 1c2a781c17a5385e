// The drawing API. A colour that is present becomes the pen even when it is nil, so these count
// their arguments instead of testing them.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "pico8/api/builtin.hpp"
#include "pico8/hardware/shapes.hpp"
#include "pico8/hardware/sprites.hpp"
#include "pico8/lua/table.hpp"

namespace demoscope::pico8::lua::api {

inline constexpr int kDefaultRadius = 4;
inline constexpr Fixed kDefaultTextureStep{Fixed::kOne / kTileSize};

inline void take_colour(Call& call, int index) {
  if (call.count() > index) set_pen(call.memory(), call.number(index));
}

/// Takes the colour, which may also ask a fill to paint the outside.
inline Fill take_fill(Call& call, int index, Fill usual) {
  take_colour(call, index);
  const auto& ram = call.memory().ram;
  if (usual != Fill::inside || (ram[at::kColourMode] & kColourMayInvert) == 0) return usual;
  const bool inverted = call.count() > index ? (call.integer(index) & 0x1800) == 0x1800
                                             : (ram[at::kPatternFlags] & kPenInverts) != 0;
  return inverted ? Fill::outside : usual;
}

inline Rect rect_at(const Call& call, int index) {
  return {call.integer(index), call.integer(index + 1), call.integer(index + 2),
          call.integer(index + 3)};
}

inline void drew(Call& call, int cycles) { call.did({cycles, true}); }

inline void give_integers(Call& call, std::initializer_list<int> results) {
  for (const int result : results) call.give_integer(result);
}

inline void api_cls(Call& call) { drew(call, clear_screen(call.memory(), call.integer(0))); }

constexpr Point point_of(Fixed x, Fixed y) { return {x.to_int(), y.to_int()}; }

inline void api_pset(Call& call) {
  take_colour(call, 2);
  pset(call.memory(), call.point(0));
  call.step();
}

inline Fixed api_pget(Hardware& hardware, Fixed x, Fixed y) {
  return Fixed::from_int(pget(hardware.memory, point_of(x, y)));
}

inline void api_line(Call& call) {
  if (call.count() >= 4) {
    take_colour(call, 4);
    drew(call, line(call.memory(), call.point(0), call.point(2)));
  } else if (call.count() >= 2) {
    take_colour(call, 2);
    drew(call, line_to(call.memory(), call.point(0)));
  } else {
    take_colour(call, 0);
    forget_line(call.memory());
  }
}

template <auto kShape, Fill kFill>
void api_between_corners(Call& call) {
  drew(call, kShape(call.memory(), call.point(0), call.point(2), take_fill(call, 4, kFill)));
}

template <Fill kFill>
void api_circle(Call& call) {
  drew(call, circle(call.memory(), call.point(0), call.integer_or(2, kDefaultRadius),
                    take_fill(call, 3, kFill)));
}

template <Fill kFill>
void api_rounded(Call& call) {
  drew(call, rounded_rectangle(call.memory(), rect_at(call, 0), call.integer(4),
                               take_fill(call, 5, kFill)));
}

inline void api_spr(Call& call) {
  const auto pixels = [&](int index) {
    return std::max(call.number_or(index, Fixed::from_int(1)).raw >> 13, 0);
  };
  const Point source = sprite_corner(call.integer(0));
  drew(call, draw_sprite(call.memory(), {source.x, source.y, pixels(3), pixels(4)},
                         {call.integer(1), call.integer(2), pixels(3), pixels(4)},
                         {call.truthy(5), call.truthy(6)}));
}

inline void api_sspr(Call& call) {
  const Rect source = rect_at(call, 0);
  const Rect target{call.integer(4), call.integer(5), call.integer_or(6, source.width),
                    call.integer_or(7, source.height)};
  drew(call, draw_sprite(call.memory(), source, target, {call.truthy(8), call.truthy(9)}));
}

inline void api_map(Call& call) {
  const TileMap map(call.memory());
  const Rect cells{call.integer(0), call.integer(1), call.integer_unless_nil(4, map.width()),
                   call.integer_unless_nil(5, map.height())};
  drew(call, draw_map(call.memory(), cells, call.point(2), call.integer(6)));
}

inline void api_tline(Call& call) {
  if (call.count() == 1) {
    call.memory().texture_bits = call.integer(0) & 31;
    return;
  }
  const Texture texture{call.number(4), call.number(5), call.number_or(6, kDefaultTextureStep),
                        call.number(7), call.integer(8)};
  drew(call, textured_line(call.memory(), call.point(0), call.point(2), texture));
}

inline void api_print(Call& call) {
  if (call.count() == 0) return;
  PrintJob& job = call.hardware().print_job;
  if (!call.repeated()) {
    const bool placed = call.count() >= 3;
    take_colour(call, placed ? 3 : 1);
    job = start_print(call.memory(), placed ? std::optional(call.point(1)) : std::nullopt);
  }
  const PrintProgress progress = continue_print(call.memory(), job, call.text(0));
  drew(call, progress.cycles);
  if (progress.flips > 0) return call.flip_and_repeat(progress.flips);
  give_integers(call, {job.reach.x, job.reach.y});
}

inline void api_color(Call& call) {
  call.give_integer(call.memory().ram[at::kPen]);
  set_pen(call.memory(), call.number_or(0, Fixed::from_int(kDefaultPen)));
}

inline void api_cursor(Call& call) {
  Memory& memory = call.memory();
  give_integers(call, {memory.ram[at::kCursor], memory.ram[at::kCursor + 1], memory.ram[at::kPen]});
  set_cursor(memory, call.point(0));
  memory.set(at::kTextMargin, call.integer(0));
  take_colour(call, 2);
}

inline void api_camera(Call& call) {
  const Point old = point_at(call.memory(), at::kCamera);
  give_integers(call, {old.x, old.y});
  set_point_at(call.memory(), at::kCamera, call.point(0));
}

inline void api_clip(Call& call) {
  const Box old = stored_clip(call.memory());
  give_integers(call, {old.left, old.top, old.width(), old.height()});
  if (call.count() < 4) return reset_clip(call.memory());
  const Rect area = rect_at(call, 0);
  const Box box{area.x, area.y, area.x + std::max(area.width, 0),
                area.y + std::max(area.height, 0)};
  set_clip(call.memory(), call.truthy(4) ? box.within(old) : box);
}

/// The palette that an argument names. Changing one that the display reads is a step.
inline PaletteKind take_palette(Call& call, int index) {
  const int number = call.integer(index);
  if (number != 1 && number != 2) return PaletteKind::draw;
  call.step();
  return static_cast<PaletteKind>(number);
}

inline void set_palette_from_table(Call& call, PaletteKind kind) {
  const Table table(call.heap(), call.value(0));
  const auto apply = [&](Value key, Value colour) {
    if (colour.is_nil()) return;
    call.charge(2);
    if (!key.is_number()) return;
    set_palette(call.memory(), kind, Fixed{key.raw()}.to_int(), call.as_number(colour).to_int());
  };
  for (int key = 0; const Value colour : table.items()) apply(Value::whole(++key), colour);
  for (const Entry& entry : table.all_nodes()) apply(entry.key, entry.value);
  call.charge(static_cast<int>(table.items().size() + table.all_nodes().size()) /
              32);  // For holes.
}

inline void api_pal(Call& call) {
  Memory& memory = call.memory();
  if (call.value(0).is(Type::table)) {
    set_palette_from_table(call, take_palette(call, 1));
  } else if (call.count() >= 2) {
    call.give_integer(set_palette(memory, take_palette(call, 2), call.integer(0), call.integer(1)));
  } else if (call.numeric(0)) {
    reset_palette(memory, take_palette(call, 0));
  } else {
    reset_palettes(memory);
    call.step();
  }
}

inline void api_palt(Call& call) {
  const int old = transparency(call.memory());
  if (call.count() >= 2) {
    call.give_boolean((old << (call.integer(0) & 15) & 0x8000) != 0);
    return set_transparent(call.memory(), call.integer(0), call.truthy(1));
  }
  call.give_integer(old);
  const int mask = call.integer_or(0, 0x8000);
  for (int colour = 0; colour < 16; ++colour) {
    set_transparent(call.memory(), colour, (mask >> (15 - colour) & 1) != 0);
  }
}

inline void api_fillp(Call& call) {
  call.give(pattern(call.memory()));
  set_pattern(call.memory(), call.number(0));
}

inline Fixed api_sget(Hardware& hardware, Fixed x, Fixed y) {
  return Fixed::from_int(sget(hardware.memory, point_of(x, y)));
}

inline void api_sset(Call& call) {
  Memory& memory = call.memory();
  if (sset(memory, call.point(0), call.integer_or(2, memory.ram[at::kPen]))) call.step();
}

inline Fixed api_mget(Hardware& hardware, Fixed x, Fixed y) {
  return Fixed::from_int(mget(hardware.memory, point_of(x, y)));
}

inline void api_mset(Call& call) { mset(call.memory(), call.point(0), call.integer(2)); }

inline constexpr Parameter kX{"x", Role::x};
inline constexpr Parameter kY{"y", Role::y};
inline constexpr Parameter kX0{"x0", Role::x};
inline constexpr Parameter kY0{"y0", Role::y};
inline constexpr Parameter kX1{"x1", Role::x};
inline constexpr Parameter kY1{"y1", Role::y};
inline constexpr Parameter kMaybeX{"[x]", Role::x};
inline constexpr Parameter kMaybeY{"[y]", Role::y};
inline constexpr Parameter kWidth{"width", Role::width};
inline constexpr Parameter kHeight{"height", Role::height};
inline constexpr Parameter kRadius{"radius", Role::radius};
inline constexpr Parameter kColour{"[colour]", Role::colour};
inline constexpr Parameter kSprite{"sprite", Role::sprite};
inline constexpr Parameter kWhichPalette{"[palette]", Role::palette};
inline constexpr Parameters kCorners{kX0, kY0, kX1, kY1, kColour};
inline constexpr Parameters kCircle{kX, kY, kRadius, kColour};
inline constexpr Parameters kRounded{kX, kY, kWidth, kHeight, kRadius, kColour};

/// The draw state says where the screen, the sheet and the map are.
inline constexpr Parts kImages = part::kDrawState | part::kMemory;
inline constexpr Effects kDraws{kImages, kImages, true};
inline constexpr Effects kSetsDrawState{part::kDrawState, part::kDrawState};

// clang-format off
inline constexpr auto kDrawing = std::to_array<Builtin>({
    {"cls", {kColour}, "Fills the screen, and resets the clip and cursor.", api_cls, kDraws},
    {"pset", {kX, kY, kColour}, "Draws a pixel.",
     kOftenGiven<api_pset, 2, 3>, kDraws, kLocal},
    {"pget", {kX, kY}, "The colour of a pixel of the screen.",
     kOfNumbers<api_pget>, {.reads = kImages}, kLocal},
    {"line", kCorners, "With one point, goes on from the end of the last line.",
     kOftenGiven<api_line, 2, 3, 4, 5>, kDraws,
     {.local = true, .short_forms = {{kColour}, {kX1, kY1, kColour}}}},
    {"rect", kCorners, "Outlines a rectangle.",
     kOftenGiven<api_between_corners<rectangle, Fill::outline>, 4, 5>, kDraws, kLocal},
    {"rectfill", kCorners, "Fills a rectangle.",
     kOftenGiven<api_between_corners<rectangle, Fill::inside>, 4, 5>, kDraws, kLocal},
    {"oval", kCorners, "Outlines the ellipse inside a rectangle.",
     kOftenGiven<api_between_corners<oval, Fill::outline>, 5>, kDraws, kLocal},
    {"ovalfill", kCorners, "Fills the ellipse inside a rectangle.",
     kOftenGiven<api_between_corners<oval, Fill::inside>, 5>, kDraws, kLocal},
    {"circ", kCircle, "Outlines a circle, unless its radius is negative.",
     kOftenGiven<api_circle<Fill::outline>, 3, 4>, kDraws, kLocal},
    {"circfill", kCircle, "Fills a circle, unless its radius is negative.",
     kOftenGiven<api_circle<Fill::inside>, 3, 4>, kDraws, kLocal},
    {"rrect", kRounded, "Outlines a rounded rectangle.", api_rounded<Fill::outline>, kDraws},
    {"rrectfill", kRounded, "Fills a rounded rectangle.", api_rounded<Fill::inside>, kDraws},
    {"spr", {kSprite, kX, kY, "[width]", "[height]", "[flip_x]", "[flip_y]"},
     "Draws sprites; sizes are tiles.",
     kOftenGiven<api_spr, 3>, kDraws, kLocal},
    {"sspr",
     {"sx", "sy", "sw", "sh", kX, kY, {"[width]", Role::width}, {"[height]", Role::height},
      "[flip_x]", "[flip_y]"}, "Stretches part of the sprite sheet.",
     kOftenGiven<api_sspr, 6, 8>, kDraws, kLocal},
    {"map", {"cell_x", "cell_y", kMaybeX, kMaybeY, "[width]", "[height]", "[layers]"},
     "Draws part of the map.",
     api_map, kDraws, {.alias = "mapdraw"}},
    {"tline", {kX0, kY0, kX1, kY1, "map_x", "map_y", "[dx]", "[dy]", "[layers]"},
     "Draws a line with colours taken along a line of the map.",
     kOftenGiven<api_tline, 6, 7, 8>, kDraws,
     {.local = true, .short_forms = {Parameters{"bits"}}}},
    {"print", {"text", kMaybeX, kMaybeY, kColour},
     "Draws text, and returns how far right it reached.",
     api_print, {kImages | part::kObjects, part::kRam | part::kRun, true},
     {.handling = Handling::stringifies, .short_forms = {{"text", kColour}}}},
    {"color", {kColour}, "Sets the pen. The high nibble is the fill pattern's second colour.",
     kOftenGiven<api_color, 1>, kSetsDrawState, kLocal},
    {"cursor", {kX, kY, kColour}, "Sets where print goes next.", api_cursor, kSetsDrawState},
    {"camera", {kMaybeX, kMaybeY}, "Subtracts an offset from all later drawing.",
     kOftenGiven<api_camera, 2>, kSetsDrawState},
    {"clip", {kX, kY, kWidth, kHeight, "[intersect]"}, "Limits drawing to a rectangle.",
     api_clip, kSetsDrawState, kLocal},
    {"pal", {{"from", Role::colour}, {"to", Role::palette_colour}, kWhichPalette},
     "Swaps a colour when drawing (0), on display (1) or second (2).",
     kOftenGiven<api_pal, 2>, {part::kDrawState | part::kObjects, part::kDrawState, true},
     {.local = true, .short_forms = {{kWhichPalette}},
      .table_form = {{"colours", Role::palette_colour}, kWhichPalette}}},
    {"palt", {{"colour", Role::colour}, "transparent"}, "Hides a colour in sprites.",
     api_palt, kSetsDrawState, {.local = true, .short_forms = {Parameters{"[mask]"}}}},
    {"fillp", {{"[pattern]", Role::pattern}},
     "Sets the 4x4 fill pattern. Add .5 to leave its set bits undrawn.",
     kOftenGiven<api_fillp, 1>, kSetsDrawState, kLocal},
    {"sget", {"x", "y"}, "The colour of a pixel of the sprite sheet.",
     kOfNumbers<api_sget>, {.reads = kImages}, kLocal},
    {"sset", {"x", "y", kColour}, "Sets a pixel of the sprite sheet.",
     kOftenGiven<api_sset, 3>, kDraws, kLocal},
    {"mget", {"x", "y"}, "The sprite in a cell of the map.",
     kOfNumbers<api_mget>, {.reads = kImages}, kLocal},
    {"mset", {"x", "y", kSprite}, "Sets a cell of the map.",
     kOftenGiven<api_mset, 3>, {part::kDrawState, part::kMemory}, kLocal},
});
// clang-format on

}  // namespace demoscope::pico8::lua::api
