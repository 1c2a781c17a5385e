// The video chip on its own, with each store made in a chosen cycle.
#include "c64/hardware/vic.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cstring>
#include <numeric>
#include <random>

#include "c64/hardware/bus_requests.hpp"
#include "c64/hardware/display.hpp"
#include "c64/hardware/pixel_origin.hpp"

namespace demoscope::c64 {
namespace {

using testing::ElementsAre;

constexpr int kEdge = 14;
constexpr int kPaper = 6;
constexpr int kInk = 1;
constexpr int kSpriteInk = 7;

/// Cell n holds code n, and every glyph is blank but for its top row. Every sprite is solid.
struct Chip {
  Chip() {
    std::iota(&ram[0x400], &ram[0x400 + kCells], std::uint8_t{0});
    std::fill_n(&ram[0x400 + kSpritePointers], kSprites, 0x3000 / kSpriteSize);
    std::fill_n(&ram[0x3000], kSpriteSize, 0xff);
    for (int code = 0; code < kChars; ++code) ram[0x2000 + code * kGlyphSize] = 0xff;
    set({{vic::kControlY, 0x1b},
         {vic::kControlX, 0x08},
         {vic::kMemory, 0x18},
         {vic::kBorder, kEdge},
         {vic::kBackground, kPaper},
         {vic::kSpriteColours, kSpriteInk}});
  }

  void set(std::initializer_list<std::pair<int, int>> registers) const {
    for (const auto& [index, value] : registers) chip->write(index, std::uint8_t(value));
  }
  /// To the CPU's half of that cycle, counted from 1.
  Chip& at(int line, int cycle) {
    chip->run_to(line * kPal.cycles_per_line + cycle, memory);
    return *this;
  }
  void finish() { at(kPal.lines, 0); }

  [[nodiscard]] const Scanline& line(int number) const { return chip->lines()[number]; }
  [[nodiscard]] int colour(int x, int number) const {
    std::array<std::uint8_t, kViewWidth> pixels{};
    draw_line(line(number), kPal, pixels.data());
    return pixels[x];
  }
  [[nodiscard]] int first_cell(int number) const { return line(number).cells.cell(0); }
  /// The offset of each row of sprite 0 that was shown.
  [[nodiscard]] std::vector<int> sprite_rows() const {
    std::vector<int> offsets;
    for (const Scanline& each : chip->lines()) {
      if ((each.shown_rows & 1) != 0) offsets.push_back(each.sprites[0].offset);
    }
    return offsets;
  }

  Bytes ram = Bytes(kMemorySize);
  Bytes colours = Bytes(0x400, kInk);
  VideoMemory memory{ram.data(), ram.data(), colours.data()};
  std::unique_ptr<Vic> chip = std::make_unique<Vic>(kPal);
};

TEST(Splits, AColourChangesInMidLine) {
  Chip rig;
  rig.at(100, 30).set({{vic::kBackground, 2}});
  rig.finish();
  EXPECT_EQ(rig.colour(136, 100), kPaper);
  EXPECT_EQ(rig.colour(137, 100), 2);
  EXPECT_EQ(view_x(29), 137);
}

TEST(Splits, AModeChangesWithinACell) {
  Chip rig;
  rig.at(51, 30).set({{vic::kControlY, 0x7b}});
  rig.finish();
  EXPECT_EQ(rig.colour(139, 51), kInk);
  EXPECT_EQ(rig.colour(140, 51), 0);
}

TEST(SideBorder, OpensOnlyIfTheEdgeMovesInOneCycle) {
  for (const int cycle : {55, 56, 57}) {
    Chip rig;
    rig.set({{0, 0x58}, {1, 90}, {vic::kSpriteHighX, 1}, {vic::kSpriteEnable, 1}});
    rig.at(100, cycle).set({{vic::kControlX, 0}});
    rig.at(100, 62).set({{vic::kControlX, 8}});
    rig.finish();
    EXPECT_EQ(rig.colour(355, 100), cycle == 56 ? kSpriteInk : kEdge);
    EXPECT_EQ(rig.colour(5, 101), cycle == 56 ? kPaper : kEdge);
    EXPECT_EQ(rig.colour(355, 101), kEdge);
  }
}

TEST(BadLines, PuttingThemOffPushesTheScreenDown) {
  Chip rig;
  for (int line = 50; line < 70; ++line) {
    rig.at(line, 60).set({{vic::kControlY, 0x18 | ((line + 2) & 7)}});
  }
  rig.finish();
  EXPECT_EQ(rig.line(70).idle_columns, kColumns);
  EXPECT_EQ(rig.colour(100, 71), kInk);
  EXPECT_EQ(rig.first_cell(71), 0);
}

TEST(BadLines, OneOnEveryLineFetchesNewCellsButForThree) {
  Chip rig;
  rig.ram[0x803] = 99;
  rig.at(52, 10).set({{vic::kMemory, 0x28}});
  rig.at(52, 14).set({{vic::kControlY, 0x1c}});
  rig.finish();
  EXPECT_THAT(std::span(rig.line(52).cells.codes).first(4), ElementsAre(255, 255, 255, 99));
  EXPECT_EQ(rig.line(52).graphics_addresses[3], 0x2000 + 99 * 8 + 1);
}

TEST(BadLines, OneThatIsCalledOffCrunchesARowIntoALine) {
  Chip rig;
  rig.at(59, 5).set({{vic::kControlY, 0x1c}});
  rig.finish();
  EXPECT_EQ(rig.line(59).bad_cycles, 0U);
  EXPECT_EQ(rig.first_cell(60), 2 * kColumns);
}

TEST(BadLines, ALateOneMovesTheScreenToTheRight) {
  for (const int cycle : {20, 21, 40}) {
    Chip rig;
    rig.set({{vic::kControlY, 0x19}});
    // It relies on the row counter as a whole frame leaves it.
    rig.at(kPal.lines + 48, cycle).set({{vic::kControlY, 0x18}});
    rig.at(kPal.lines + 60, 0);
    EXPECT_EQ(rig.first_cell(56), kColumns - (cycle - 14));
  }
}

TEST(SpriteTricks, StretchingHoldsARow) {
  Chip rig;
  rig.set({{0, 100}, {1, 100}, {vic::kSpriteEnable, 1}, {vic::kSpriteTall, 1}});
  for (int line = 101; line < 110; ++line) {
    rig.at(line, 30).set({{vic::kSpriteTall, 0}});
    rig.at(line, 34).set({{vic::kSpriteTall, 1}});
  }
  rig.finish();
  const std::vector<int> rows = rig.sprite_rows();
  EXPECT_EQ(std::count(rows.begin(), rows.end(), 0), 11);
  EXPECT_EQ(rows.size(), 42U + 9);
}

TEST(SpriteTricks, CrunchingPutsTheRowsOutOfStep) {
  for (const auto& [cycle, second_row] : {std::pair{14, 3}, {15, 1}, {16, 0}}) {
    Chip rig;
    rig.set({{0, 100}, {1, 100}, {vic::kSpriteEnable, 1}, {vic::kSpriteTall, 1}});
    rig.at(101, cycle).set({{vic::kSpriteTall, 0}});
    rig.finish();
    EXPECT_EQ(rig.sprite_rows()[1], second_row);
    // From 1 it passes over the end of its shape, and goes round again.
    EXPECT_EQ(rig.sprite_rows().size() > 42, cycle == 15);
  }
}

TEST(SpriteTricks, OneSpriteShowsTwiceInAFrame) {
  Chip rig;
  rig.set({{0, 100}, {1, 100}, {vic::kSpriteEnable, 1}});
  rig.at(110, 30).set({{1, 121}});
  rig.at(121, 50).set({{0, 200}});
  rig.finish();
  EXPECT_EQ(rig.sprite_rows().size(), 42U);
  EXPECT_EQ(rig.colour(108, 121), kSpriteInk);
  EXPECT_EQ(rig.colour(108, 122), kPaper);
  EXPECT_EQ(rig.colour(208, 122), kSpriteInk);
}

TEST(SpriteTricks, ACollisionInterruptsAsTheBeamComesToIt) {
  Chip rig;
  rig.set({{0, 200}, {1, 106}, {vic::kSpriteEnable, 1}, {vic::kInterruptEnable, 2}});
  EXPECT_EQ(rig.at(107, 38).chip->asking_since(), kNever);
  EXPECT_EQ(kPal.beam_at(rig.at(107, 50).chip->asking_since()), (Beam{107, 39}));
}

TEST(StolenCycles, AreWhereTheTimetableSays) {
  Chip rig;
  rig.set({{1, 50}, {7, 50}, {vic::kSpriteEnable, 0b1001}});
  rig.finish();
  EXPECT_THAT(bus_requests(rig.line(51), kPal),
              ElementsAre(BusRequest{0, 2, 3, true}, BusRequest{11, 3, -1, false},
                          BusRequest{14, 40, -1, true}, BusRequest{54, 3, 0, false},
                          BusRequest{57, 2, 0, true}, BusRequest{60, 3, 3, false}));
}

/// Random memory, and random stores and loads a few cycles apart on the lines round the top edge.
/// The chip is also run to `extra_stops` other moments between each two.
Chip shaken(unsigned seed, unsigned extra_stops) {
  constexpr std::array kFavourites{0x11, 0x11, 0x16, 0x16, 0x17, 0x18,
                                   0x1c, 0x1d, 0x1e, 0x1f, 0x19};
  Chip rig;
  std::minstd_rand random(seed);
  std::minstd_rand stops(seed);
  std::generate_n(rig.ram.begin(), kBankSize, [&] { return std::uint8_t(random() >> 8); });
  for (std::uint8_t& colour : rig.colours) colour = random() >> 8 & 0x0f;
  rig.set({{vic::kSpriteEnable, 0xff}});
  for (int now = 46 * kPal.cycles_per_line; now < 70 * kPal.cycles_per_line;) {
    const int next = now + 4 + int(random() % 30);
    for (unsigned stop = 0; stop < extra_stops; ++stop) {
      rig.at(0, now = std::min(next, now + int(stops() % 4)));
    }
    rig.at(0, now = next);
    const int index =
        random() % 2 == 0 ? kFavourites[random() % kFavourites.size()] : int(random() % 0x2f);
    const bool is_sprite_y = index < vic::kSpriteHighX && index % 2 == 1;
    if (random() % 8 == 0) rig.chip->read(index);
    rig.set({{index, is_sprite_y ? now / kPal.cycles_per_line + 1 : int(random() >> 8)}});
  }
  rig.at(72, 0);
  return rig;
}

RC_GTEST_PROP(CatchingUp, InAnyPiecesGivesTheSameBytes, (unsigned seed)) {
  const Chip pieces = shaken(seed, *rc::gen::element(1U, 5U, 40U));
  RC_ASSERT(std::memcmp(shaken(seed, 0).chip.get(), pieces.chip.get(), sizeof(Vic)) == 0);
}

RC_GTEST_PROP(CatchingUp, APixelHasTheColourOfTheRegisterThatIsNamedForIt, (unsigned seed)) {
  const Chip rig = shaken(seed, 0);
  const int line = 50 + int(seed % 20);
  const std::vector<PixelCells> map =
      map_view({kPal, rig.chip->lines()}, {0, line - kFirstViewLine, kViewWidth, 1});
  std::array<std::uint8_t, kViewWidth> pixels{};
  draw_line(rig.line(line), kPal, pixels.data());
  for (int x = 0; x < kViewWidth; ++x) {
    for (const Cell cell : map[x]) {
      if (cell.mask == 0 || cell.address < kVicBase || cell.address >= kSidBase) continue;
      const VicRegisters then = rig.line(line).registers_in((x - view_x(0)) / 8 + 2);
      RC_ASSERT(pixels[x] == then[cell.address - kVicBase]);
    }
  }
}

}  // namespace
}  // namespace demoscope::c64
