#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <memory>

#include "pico8/hardware/display.hpp"
#include "pico8/hardware/p8scii.hpp"
#include "pico8/hardware/print.hpp"
#include "pico8/hardware/shapes.hpp"
#include "pico8/hardware/sprites.hpp"

namespace demoscope::pico8 {
namespace {

using testing::ElementsAre;

std::unique_ptr<Memory> powered_on() {
  auto memory = std::make_unique<Memory>();
  memory->power_on({});
  set_pen(*memory, Fixed::from_int(7));
  return memory;
}

/// The top left of the screen, a digit a pixel, with dots for colour 0.
std::vector<std::string> corner(const Memory& memory, int width, int height) {
  std::vector<std::string> rows(height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      rows[y] += ".123456789abcdef"[read_pixel(memory, at::kScreen, {x, y})];
    }
  }
  return rows;
}

/// Returns the flips that the call asked for.
std::vector<int> print(Memory& memory, std::string_view text, std::optional<Point> position = {}) {
  PrintJob job = start_print(memory, position);
  std::vector<int> flips;
  while (const int count = continue_print(memory, job, text).flips) flips.push_back(count);
  return flips;
}

Picture shown(const Memory& memory) {
  Picture picture;
  draw_screen(display_bytes(memory), picture);
  return picture;
}

int any(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }
Point any_point() { return {any(-80, 200), any(-80, 200)}; }

/// Noise on the sheet, map and screen, under a random draw state.
std::unique_ptr<Memory> any_machine() {
  auto memory = powered_on();
  Random noise = Random::seeded({any(0, 1000)});
  for (int address = 0; address < at::kUpper; ++address) {
    if (address >= at::kMusic && address < at::kScreen) continue;
    memory->ram[address] = static_cast<std::uint8_t>(noise.below({256}).raw);
  }
  set_pen(*memory, Fixed::from_int(any(0, 255)));
  set_palette(*memory, PaletteKind::draw, any(0, 15), any(0, 15));
  set_point_at(*memory, at::kCamera, {any(-20, 20), any(-20, 20)});
  if (any(0, 1) == 0)
    set_pattern(*memory, Fixed::from_int(any(0, 0xffff)) | Fixed{any(0, 7) << 13});
  if (any(0, 3) == 0) memory->set(at::kBitPlanes, any(0, 255));
  memory->forget_written();
  return memory;
}

std::function<void(Memory&)> any_call() {
  const Point a = any_point();
  const Point b = any_point();
  const auto fill = static_cast<Fill>(any(0, 2));
  const int size = any(-3, 150);
  const Rect source{any(-8, 130), any(-8, 130), any(-20, 60), any(-20, 60)};
  const Flip flip{any(0, 1) == 0, any(0, 1) == 0};
  const std::vector<std::function<void(Memory&)>> calls{
      [=](Memory& memory) { pset(memory, a); },
      [=](Memory& memory) { line(memory, a, b); },
      [=](Memory& memory) { rectangle(memory, a, b, fill); },
      [=](Memory& memory) { oval(memory, a, b, fill); },
      [=](Memory& memory) { circle(memory, a, size, fill); },
      [=](Memory& memory) {
        rounded_rectangle(memory, {a.x, a.y, b.x, b.y}, size, fill);
      },
      [=](Memory& memory) {
        draw_sprite(memory, source, {a.x, a.y, b.x, b.y}, flip);
      },
      [=](Memory& memory) { draw_map(memory, source, a, size & 3); },
      [=](Memory& memory) {
        textured_line(memory, a, b, {{size << 14}, {}, {9000}, {size * 50}});
      },
      [=](Memory& memory) {
        textured_line(memory, a, {b.x, a.y}, {{size << 14}, {}, {9000}, {-99}});
      },
      [=](Memory& memory) {
        print(memory,
              "ab\6i\6wcd\n\2"
              "3\6t\x97",
              a);
      },
  };
  return calls[any(0, static_cast<int>(calls.size()) - 1)];
}

/// Rebuilds memory from nothing but the reported writes.
struct Replica : Observer {
  explicit Replica(const Memory& memory) : ram(memory.ram) {}
  void on_write(const Write& write) override {
    consistent = consistent && ram[write.cell.address] == write.before;
    ram[write.cell.address] = write.after;
    written[write.cell.address] |= write.cell.mask;
  }
  std::array<std::uint8_t, kMemorySize> ram;
  WriteMask written{};
  bool consistent = true;
};

RC_GTEST_PROP(Drawing, ClippingOnlyHidesPixels, ()) {
  const auto before = any_machine();
  const auto call = any_call();
  const Box clip{any(0, 70), any(0, 70), any(50, 128), any(50, 128)};
  const auto whole = std::make_unique<Memory>(*before);
  const auto clipped = std::make_unique<Memory>(*before);
  set_clip(*clipped, clip);
  call(*whole);
  call(*clipped);
  int wrong = 0;
  for (int index = 0; index < kWholeScreen.area(); ++index) {
    const Point point{index % kScreenSize, index / kScreenSize};
    const Memory& expected = clip.contains(point) ? *whole : *before;
    wrong += read_pixel(*clipped, at::kScreen, point) != read_pixel(expected, at::kScreen, point);
  }
  RC_ASSERT(wrong == 0);
}

RC_GTEST_PROP(Drawing, AnObserverHearsEveryStoreAndChangesNone, ()) {
  const auto plain = any_machine();
  const auto observed = std::make_unique<Memory>(*plain);
  const auto replica = std::make_unique<Replica>(*plain);
  observed->set_observer(replica.get());
  const auto call = any_call();
  call(*plain);
  call(*observed);
  WriteMask written{};
  plain->take_written(written);
  RC_ASSERT(replica->consistent);
  RC_ASSERT_FALSE(plain->ram != observed->ram || plain->ram != replica->ram);
  RC_ASSERT_FALSE(written != replica->written);
}

RC_GTEST_PROP(Drawing, AMutedCallChangesNothing, ()) {
  const auto memory = any_machine();
  const auto before = memory->ram;
  memory->set_muted(true);
  any_call()(*memory);
  RC_ASSERT_FALSE(memory->ram != before);
}

TEST(Drawing, CirclesFollowTheConsolesWalkAtEverySize) {
  for (int radius = 0; radius < 300; radius += radius < 130 ? 1 : 17) {
    const auto walked = powered_on();
    const auto drawn = powered_on();
    const Point centre{std::min(64, 127 - radius * 3 / 4), std::min(64, 127 - radius * 3 / 4)};
    for (int x = radius, y = 0, error = 0; y <= x;) {
      for (const Point sign : {Point{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
        pset(*walked, {centre.x + sign.x * x, centre.y + sign.y * y});
        pset(*walked, {centre.x + sign.x * y, centre.y + sign.y * x});
      }
      ++y;
      error += error < radius - 1 ? 2 * y + 1 : 2 * (y - --x) + 1;
    }
    circle(*drawn, centre, radius, Fill::outline);
    EXPECT_TRUE(drawn->ram == walked->ram) << "radius " << radius;
  }
}

TEST(Drawing, ALineSkipsAPlaceExactlyOnTheScreensEdge) {
  const auto memory = powered_on();
  line(*memory, {4, 1}, {-2, -2});
  EXPECT_THAT(corner(*memory, 5, 2), ElementsAre("..7..", "...77"));
  set_pattern(*memory, Fixed::from_int(1));
  line(*memory, {4, 1}, {-2, -2});
  EXPECT_THAT(corner(*memory, 5, 2), ElementsAre(".77..", "...77"));
}

TEST(Drawing, EnormousShapesCostNoMoreThanTheScreen) {
  const auto memory = powered_on();
  const Point low{-32768, -32768};
  const Point high{32767, 32767};
  EXPECT_EQ(line(*memory, low, high), line(*memory, {0, 0}, {127, 127}));
  EXPECT_EQ(pget(*memory, {100, 100}), 7);
  EXPECT_EQ(rectangle(*memory, low, high, Fill::inside), 2048);
  EXPECT_EQ(circle(*memory, {64, 64}, 32767, Fill::inside), 2048);
  EXPECT_LE(oval(*memory, low, high, Fill::outline), 2048);
  EXPECT_EQ(draw_sprite(*memory, {0, 0, 8, 8}, {-16000, -16000, 32767, 32767}, {}), 2 * 128 * 128);
  EXPECT_EQ(textured_line(*memory, high, low, {}), 256);
  EXPECT_EQ(draw_map(*memory, {0, 0, 32767, 32767}, low, 0), 0);
}

TEST(Drawing, PatternsChooseNibblesOrLeaveHoles) {
  const auto memory = powered_on();
  clear_screen(*memory, 1);
  set_pen(*memory, Fixed::from_int(0x98));
  set_pattern(*memory, Fixed::from_int(0xc100));
  rectangle(*memory, {0, 0}, {4, 1}, Fill::inside);
  set_pattern(*memory, Fixed::from_bits(0x00c1'8000));
  rectangle(*memory, {0, 2}, {4, 3}, Fill::inside);
  EXPECT_THAT(corner(*memory, 6, 4), ElementsAre("998891", "888981", "118811", "888181"));
}

TEST(Drawing, BitPlanesKeepTheOtherBits) {
  const auto memory = powered_on();
  clear_screen(*memory, 0b1010);
  memory->set(at::kBitPlanes, 0x13);
  pset(*memory, {1, 0});
  EXPECT_THAT(corner(*memory, 3, 1), ElementsAre("a9a"));
}

TEST(Drawing, ARadiusOfTwoRoundsOffThreePixels) {
  const auto memory = powered_on();
  rounded_rectangle(*memory, {0, 0, 9, 9}, 2, Fill::outline);
  EXPECT_THAT(corner(*memory, 9, 3), ElementsAre("..77777..", ".7.....7.", "7.......7"));
}

TEST(Drawing, SpritesStretchFlipAndSkipTransparentColours) {
  const auto memory = powered_on();
  clear_screen(*memory, 9);
  memory->poke2(at::kSheet, 0x0301);
  draw_sprite(*memory, {0, 0, 3, 1}, {0, 0, 6, 1}, {});
  draw_sprite(*memory, {0, 0, 3, 1}, {1, 1, 3, 1}, {true, false});
  EXPECT_THAT(corner(*memory, 7, 2), ElementsAre("1199339", "9391999"));
}

TEST(Drawing, TheScreenAsASheetIsReadBeforeItIsDrawnOn) {
  const auto memory = powered_on();
  memory->poke2(at::kScreen, 0x4321);
  memory->set(at::kSheetPage, at::kScreen >> 8);
  draw_sprite(*memory, {0, 0, 4, 2}, {0, 1, 8, 2}, {});
  EXPECT_THAT(corner(*memory, 8, 3), ElementsAre("1234....", "11223344", "........"));
}

TEST(Memory, RemappingMovesDrawingAndPokesButNotTheDisplay) {
  const auto memory = powered_on();
  memory->set(at::kScreenPage, 0x80);
  pset(*memory, {0, 0});
  EXPECT_FALSE(memory->poke(0x6001, 5));
  EXPECT_EQ(memory->peek2(0x8000), 0x0507);
  EXPECT_EQ(shown(*memory).at({0, 0}), 0);
  memory->set(at::kSheetPage, 0x60);
  EXPECT_TRUE(memory->copy_range(0, 0x6000, 2).step);
  EXPECT_THAT(corner(*memory, 4, 1), ElementsAre("7.5."));
}

TEST(Memory, OnlyScreenAndDisplayStateAreSteps) {
  const auto memory = powered_on();
  for (const int address : {0x5f10, 0x5f2c, 0x5f5f, 0x5f7f, 0x6000, 0x7fff}) {
    EXPECT_TRUE(memory->poke(address, 0)) << address;
  }
  for (const int address : {0, 0x5f0f, 0x5f25, 0x5f80, 0x8000}) {
    EXPECT_FALSE(memory->poke(address, 0)) << address;
  }
}

TEST(Memory, AWordIsItsBytesAcrossEveryEdge) {
  for (const int screen_page : {0x60, 0xa0}) {
    for (const int edge : {0, 0x2000, 0x5f10, 0x5f2c, 0x5f54, 0x6000, 0x8000}) {
      for (int address = edge - 4; address <= edge; ++address) {
        const auto words = powered_on();
        words->set(at::kScreenPage, screen_page);
        const auto bytes = std::make_unique<Memory>(*words);
        bool step = false;
        for (int at = 0; at < 4; ++at) step |= bytes->poke(address + at, 0x81 + at);
        EXPECT_EQ(words->poke4(address, Fixed::from_bits(0x84838281)), step) << address;
        EXPECT_TRUE(words->ram == bytes->ram) << address;
        EXPECT_EQ(
            words->peek2(address + 1),
            static_cast<std::int16_t>(bytes->peek(address + 1) | bytes->peek(address + 2) << 8));
      }
    }
  }
}

TEST(Memory, RangesWrapAndMayOverlap) {
  const auto memory = powered_on();
  memory->poke4(-2, Fixed::from_bits(0x04030201));
  memory->copy_range(-1, -2, 4);
  EXPECT_EQ(memory->peek4(-1).bits(), 0x04030201U);
  EXPECT_EQ(memory->peek(2), 4);
}

TEST(Print, DrawsTheFontAndMovesTheCursor) {
  const auto memory = powered_on();
  print(*memory, to_p8scii("a\f8♥"));
  EXPECT_THAT(corner(*memory, 11, 5), ElementsAre("777..88.88.", "7.7..88888.", "777..88888.",
                                                  "7.7...888..", "7.7....8..."));
  EXPECT_EQ(memory->peek2(at::kCursor), 6 << 8);
}

TEST(Print, StopsAtEachWaitAndGoesOnAfterwards) {
  const auto memory = powered_on();
  EXPECT_THAT(print(*memory, "\0061\0064\6d2ab\6c3"), ElementsAre(1, 8, 2, 2));
  EXPECT_EQ(pget(*memory, {0, 0}), 3);
}

TEST(Print, PokesTheRestOfItsText) {
  const auto memory = powered_on();
  print(*memory, "\6@43000002xy\6!5f10\x81\x82");
  EXPECT_EQ(memory->peek2(0x4300), 'y' << 8 | 'x');
  EXPECT_EQ(shown(*memory).at({0, 0}), 17);
}

TEST(Print, ScrollsOnlyWhenGivenNoPosition) {
  const auto memory = powered_on();
  pset(*memory, {50, 20});
  print(*memory, "a", Point{0, 125});
  EXPECT_EQ(pget(*memory, {50, 20}), 7);
  print(*memory, "b");
  EXPECT_EQ(pget(*memory, {50, 5}), 7);
  EXPECT_EQ(memory->peek(at::kCursor + 1), 122);
}

TEST(Display, EachScreenModeShowsAndExplainsTheSamePixel) {
  const std::vector<std::pair<int, Point>> places{
      {0, {1, 2}},     {1, {3, 2}},       {2, {1, 5}},     {3, {3, 5}},     {5, {126, 2}},
      {6, {1, 125}},   {7, {126, 125}},   {129, {126, 2}}, {130, {1, 125}}, {131, {126, 125}},
      {133, {125, 1}}, {134, {126, 125}}, {135, {2, 126}}};
  const auto memory = powered_on();
  pset(*memory, {1, 2});
  for (const auto& [mode, place] : places) {
    memory->set(at::kScreenMode, mode);
    const auto cells = map_pixels(display_bytes(*memory), {0, 0, kScreenSize, kScreenSize});
    EXPECT_EQ(shown(*memory).at(place), 7) << mode;
    EXPECT_EQ(cells[place.y * kScreenSize + place.x][0], (Cell{0x6080, 0xf0})) << mode;
  }
}

TEST(Display, EveryPixelOfAScreenModeIsTheOneThatItMapsTo) {
  const auto memory = powered_on();
  Random noise = Random::seeded({});
  for (int address = at::kScreen; address < at::kUpper; ++address) {
    memory->ram[address] = static_cast<std::uint8_t>(noise.below({256}).raw);
  }
  for (const int mode : {1, 2, 3, 4, 5, 6, 7, 64, 129, 130, 131, 133, 134, 135}) {
    memory->set(at::kScreenMode, mode);
    std::vector<std::uint8_t> mapped;
    for (const auto& cells : map_pixels(display_bytes(*memory), {0, 0, kScreenSize, kScreenSize})) {
      mapped.push_back(static_cast<std::uint8_t>(memory->read(cells[0]) / (cells[0].mask / 15)));
    }
    EXPECT_TRUE(shown(*memory).pixels == mapped) << mode;
  }
}

TEST(Display, AGradientAndAHiddenHalfChooseColours) {
  const auto memory = powered_on();
  memory->set(at::kPaletteMode, 0x30);
  EXPECT_EQ(shown(*memory).at({0, 24}), 3);
  pset(*memory, {65, 0});
  set_palette(*memory, PaletteKind::second, 0, 9);
  memory->set(at::kPaletteMode, 0x20);
  memory->set(at::kScreenMode, 1);
  EXPECT_EQ(shown(*memory).at({1, 0}), 0);
  EXPECT_EQ(shown(*memory).at({2, 0}), 9);
}

TEST(Drawing, AColumnTakesTheSamePatternAsABox) {
  const auto box = powered_on();
  set_pattern(*box, Fixed::from_int(0x1b63));
  const auto columns = std::make_unique<Memory>(*box);
  rectangle(*box, {1, 3}, {6, 9}, Fill::inside);
  for (int x = 1; x <= 6; ++x) line(*columns, {x, 9}, {x, 3});
  EXPECT_EQ(corner(*columns, 8, 11), corner(*box, 8, 11));
}

TEST(Display, FlaggedRowsUseTheSecondPalette) {
  const auto memory = powered_on();
  set_palette(*memory, PaletteKind::second, 0, -4);
  memory->set(at::kPaletteMode, 0x10);
  memory->set(at::kRowFlags, 0b10);
  EXPECT_EQ(shown(*memory).at({0, 0}), 0);
  EXPECT_EQ(shown(*memory).at({0, 1}), 28);
  EXPECT_THAT(explain_pixel(display_bytes(*memory), {0, 1}),
              ElementsAre("The low nibble of 0x6040 holds colour 0.",
                          "Entry 0 of the secondary palette shows it as colour 140."));
}

Fixed number(std::string_view text) { return {kFixedPoint.parse(text).value_or(0)}; }

TEST(Fixed, EdgeCasesAreTheConsoles) {
  EXPECT_EQ(to_hex_text(number("4") / Fixed{}), "0x7fff.ffff");
  EXPECT_EQ(to_hex_text(number("-300") / number(".001")), "0x8000.0001");
  EXPECT_EQ(to_hex_text(floor_divide(number("4"), {})), "0x7fff.0000");
  EXPECT_EQ(to_hex_text(abs(number("0x8000"))), "0x7fff.ffff");
  EXPECT_EQ(number("12") % number("-5"), number("2"));
  EXPECT_EQ(number("-12") % number("-5"), number("3"));
  EXPECT_EQ(shift_right(number("-1"), number("40")).raw, -1);
  EXPECT_EQ(sin(number(".25")), number("-1"));
  EXPECT_EQ(atan2({}, number("-1")), number(".25"));
  EXPECT_EQ(atan2(number("-1"), number("1")), number(".625"));
  EXPECT_EQ(pow(number("-2"), number("3")), number("-8"));
  EXPECT_EQ(pow(number("4"), number("-.5")), number(".5"));
  EXPECT_EQ(to_text(number("1") / number("3")), "0.3333");
  EXPECT_EQ(to_text(number("9.99999")), "10");
}

TEST(Fixed, TheGeneratorRepeatsTheConsolesNumbers) {
  Random random = Random::seeded({});
  for (const Raw expected : {0x8474, 0x5724, 0x758c, 0xa9c5}) {
    EXPECT_EQ(random.below(number("1")).raw, expected);
  }
}

RC_GTEST_PROP(Fixed, TextReadsBackToTheNumber, ()) {
  const Fixed value = Fixed::from_int(any(-32767, 32766)) | Fixed{any(0, 0xffff)};
  RC_ASSERT(number(to_hex_text(value)).raw == value.raw);
  // Four decimals are within 3.3 of the last bit, and reading truncates one more.
  RC_ASSERT(abs(number(to_text(value)) - value).raw <= 4);
}

}  // namespace
}  // namespace demoscope::pico8
