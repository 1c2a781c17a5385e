#include <filesystem>

#include "rig.hpp"

namespace demoscope::c64 {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

/// The first cell shows char 1, whose top row, like the bitmap's, is the pairs 00 01 10 11.
Rig showing(int control_y, int control_x, int code, int colour, const std::string& more = "") {
  Rig rig(whole_program(stores({{0xd011, control_y},
                                {0xd016, control_x},
                                {0xd021, 2},
                                {0xd022, 3},
                                {0xd023, 4},
                                {0x0400, code},
                                {0xd800, colour},
                                {0x2000, 0x1b},
                                {0x2008, 0x1b}}) +
                        more));
  rig.run_to(2);
  return rig;
}

TEST(Video, EachModeColoursItsBits) {
  const auto row = [](const Rig& rig) { return rig.colours_from(0, 0, 8); };
  EXPECT_THAT(row(showing(0x1b, 0x08, 1, 13)), ElementsAre(2, 2, 2, 13, 13, 2, 13, 13));
  EXPECT_THAT(row(showing(0x1b, 0x18, 1, 13)), ElementsAre(2, 2, 3, 3, 4, 4, 5, 5));
  EXPECT_THAT(row(showing(0x1b, 0x18, 1, 7)), ElementsAre(2, 2, 2, 7, 7, 2, 7, 7));
  EXPECT_THAT(row(showing(0x5b, 0x08, 0x81, 7)), ElementsAre(4, 4, 4, 7, 7, 4, 7, 7));
  EXPECT_THAT(row(showing(0x3b, 0x08, 0x9a, 7)), ElementsAre(10, 10, 10, 9, 9, 10, 9, 9));
  EXPECT_THAT(row(showing(0x3b, 0x18, 0x9a, 7)), ElementsAre(2, 2, 9, 9, 10, 10, 7, 7));
  EXPECT_THAT(row(showing(0x5b, 0x18, 1, 13)), Each(0));
  EXPECT_THAT(row(showing(0x0b, 0x08, 1, 13)), Each(14));
}

TEST(Video, ScrollMovesTheCellsAndTheBorderCanCoverThem) {
  EXPECT_THAT(showing(0x1d, 0x0b, 1, 1).colours_from(4, 2, 4), ElementsAre(2, 2, 1, 1));
  const Rig narrow = showing(0x13, 0x00, 1, 1);
  EXPECT_THAT(narrow.colours_from(6, 4, 2), ElementsAre(14, 2));
  EXPECT_THAT(narrow.colours_from(310, 195, 2), ElementsAre(2, 14));
  EXPECT_EQ(narrow.colour_at(100, 3), 14);
  EXPECT_EQ(narrow.colour_at(100, 196), 14);
}

TEST(Video, TheSecondCiaChoosesTheBank) {
  const Rig rig = showing(0x1b, 0x08, 1, 1, stores({{0xdd00, 2}, {0x4400, 5}, {0x6028, 0xc0}}));
  EXPECT_THAT(rig.colours_from(0, 0, 4), ElementsAre(1, 1, 2, 2));
}

std::string sprite(int number, int x, int y, int first_byte) {
  return stores({{0xd000 + 2 * number, x},
                 {0xd001 + 2 * number, y},
                 {0xd027 + number, 7 + number},
                 {0x07f8 + number, 0xc0 + number},
                 {0x3000 + 64 * number, first_byte}});
}

TEST(Sprites, ShowInOrderAndCollide) {
  const std::string two = sprite(0, 24, 50, 0x90) + sprite(1, 24, 50, 0xd8) + stores({{0xd015, 3}});
  const Rig front = showing(0x1b, 0x08, 1, 1, two);
  EXPECT_THAT(front.colours_from(0, 0, 6), ElementsAre(7, 8, 2, 7, 8, 2));
  EXPECT_THAT(front.bytes_at(0xd01e, 2), ElementsAre(3, 3));

  // The first hides behind the char, and takes the second with it.
  const Rig behind = showing(0x1b, 0x08, 1, 1, two + stores({{0xd01b, 1}}));
  EXPECT_THAT(behind.colours_from(0, 0, 6), ElementsAre(7, 8, 2, 1, 8, 2));
}

TEST(Sprites, ExpandAndTakeSharedColours) {
  const Rig rig = showing(0x1b, 0x08, 32, 1,
                          sprite(0, 4, 60, 0x6c) + stores({{0xd015, 1},
                                                           {0xd010, 1},
                                                           {0xd017, 1},
                                                           {0xd01c, 1},
                                                           {0xd01d, 1},
                                                           {0xd025, 5},
                                                           {0xd026, 9},
                                                           {0x303c, 0x80}}));
  EXPECT_THAT(rig.colours_from(239, 11, 10), ElementsAre(5, 7, 7, 7, 7, 9, 9, 9, 9, 2));
  EXPECT_EQ(rig.colour_at(236, 12), 2);
  EXPECT_EQ(rig.colour_at(236, 10 + 41), 7);
  EXPECT_EQ(rig.colour_at(236, 10 + 42), 2);
}

TEST(Timing, BadLinesAndSpritesTakeTheirCycles) {
  const auto stolen = [](const std::string& code) {
    Rig rig(whole_program(code));
    const Clock before = rig.run_to(2).board().state().stolen;
    return rig.run_to(3).board().state().stolen - before;
  };
  EXPECT_EQ(stolen(""), 25 * 43);
  EXPECT_EQ(stolen(stores({{0xd011, 0x0b}})), 0);
  EXPECT_EQ(stolen(stores({{0xd011, 0x0b}, {0xd015, 0x01}, {0xd001, 60}})), 21 * 5);
  // At Y = 0 they start twice a frame, on lines 0 and 256.
  EXPECT_EQ(stolen(stores({{0xd011, 0x0b}, {0xd015, 0xff}})), 2 * 21 * 19);
}

TEST(Timing, EachStandardHasItsFrame) {
  Rig rig(whole_program(stores({{0xd011, 0x0b}})));
  EXPECT_NEAR(rig.run_to(2).frames_per_second(), 50.125, 0.001);
  EXPECT_EQ(rig.machine().report().steps, 19656 / 3);
  rig.setup.settings["standard"] = "ntsc";
  EXPECT_NEAR(rig.run_to(2).frames_per_second(), 59.826, 0.001);
  EXPECT_NEAR(rig.machine().report().steps, 17095 / 3.0, 1);
  EXPECT_EQ(rig.picture().height, 272);
}

const std::string kOwnVectors =
    stores({{1, 0x35}, {0xfffe, 0}, {0xffff, 0x11}, {0xfffa, 0}, {0xfffb, 0x11}});

TEST(Interrupts, ARasterInterruptSplitsTheScreenOnItsLine) {
  Rig rig(whole_program(kOwnVectors + stores({{0xd012, 100}, {0xd019, 1}, {0xd01a, 1}}) + " cli",
                        "*=$1100\n inc $d020\n asl $d019\n rti"));
  rig.run_to(1);
  // The handler's store comes in cycle 15 to 17 of the line.
  EXPECT_EQ(rig.picture().at({16, 100 - 16}), 14);
  EXPECT_EQ(rig.picture().at({383, 100 - 16}), 15);
  EXPECT_EQ(rig.run_to(3).peek(0xd020), 0xf1);
}

TEST(Interrupts, EachCiaCountsItsPeriod) {
  for (const int cia : {0xdc00, 0xdd00}) {
    // 1,001 cycles, which is 19 times a frame and a bit.
    Rig rig(whole_program(
        kOwnVectors + stores({{cia + 4, 0xe8}, {cia + 5, 3}, {cia + 13, 0x81}, {cia + 14, 0x11}}) +
            (cia == 0xdc00 ? " cli" : ""),
        "*=$1100\n inc $02\n lda " + std::to_string(cia + 13) + "\n rti"));
    EXPECT_EQ(rig.run_to(10).peek(2), 196) << cia;
  }
}

TEST(Interrupts, AOneShotTimerStopsAndTheSecondCanCountTheFirst) {
  Rig once(whole_program(stores({{0xdc04, 100}, {0xdc05, 0}, {0xdc0e, 0x19}})));
  once.run_to(1);
  EXPECT_THAT(once.bytes_at(0xdc0d, 2), ElementsAre(0x01, 0x08));

  Rig chained(whole_program(stores(
      {{0xdc04, 0xe7}, {0xdc05, 3}, {0xdc06, 100}, {0xdc07, 0}, {0xdc0f, 0x51}, {0xdc0e, 0x11}})));
  EXPECT_EQ(chained.run_to(1).peek(0xdc06), 100 - 19);
}

TEST(Video, ShorteningTheScreenBehindTheBeamOpensTheBorder) {
  Rig rig(whole_program("loop lda #249\nw1 cmp $d012\n bne w1\n" + stores({{0xd011, 0x13}}) +
                        " lda #255\nw2 cmp $d012\n bne w2\n" + stores({{0xd011, 0x1b}}) +
                        " jmp loop"));
  rig.run_to(3);
  EXPECT_EQ(rig.colour_at(100, 210), 6);
  EXPECT_EQ(rig.colour_at(-1, 210), 14);
}

TEST(Memory, ThePortBanksTheChipsAndWritesPassUnderRoms) {
  Rig rig(whole_program(stores({{0xe000, 5}, {1, 0x34}, {0xd020, 9}}) +
                        " lda $e000\n sta $02\n lda $d020\n sta $03\n" + stores({{1, 0x35}})));
  rig.run_to(1);
  EXPECT_THAT(rig.bytes_at(2, 2), ElementsAre(5, 9));
  EXPECT_EQ(rig.machine().peek(0xd020), 0xfe);
}

TEST(Input, TheFirstPlayerHasJoystickTwo) {
  Rig rig(whole_program(stores({{0xdc00, 0x7f}})));
  C64& machine = rig.run_to(1);
  machine.apply({.kind = EventKind::buttons, .target = 0, .value = 0b110101});
  machine.apply({.kind = EventKind::buttons, .target = 1, .value = 0b001010});
  EXPECT_THAT(rig.bytes_at(0xdc00, 2), ElementsAre(0b0110'1010, 0b1110'0101));
}

TEST(Input, TheNoiseRegisterFollowsTheSeed) {
  Rig rig(whole_program(" ldx #7\nnext lda $d41b\n sta $10,x\n dex\n bpl next"));
  const auto noise = [&](int seed) {
    rig.setup.seed = seed;
    rig.run_to(1);
    return rig.bytes_at(0x10, 8);
  };
  EXPECT_EQ(noise(1), noise(1));
  EXPECT_NE(noise(1), noise(2));
}

TEST(Roms, AMissingOneIsAFailureThatSaysWhatToDo) {
  Rig call(whole_program(" jsr $ffd2"));
  call.run_to(1);
  EXPECT_THAT(call.failure(),
              HasSubstr("test.asm:4:2: the program needs the ROM at $ffd2; choose"));

  Rig font("*=$1000\n" + stores({{0x0400, 1}}) + " rts");
  font.run_to(2);
  EXPECT_THAT(font.failure(), HasSubstr("character ROM"));
}

TEST(Roms, OpenRomsPrintAndPassOnInterrupts) {
  if (!std::filesystem::exists("/usr/share/open-roms/C64")) GTEST_SKIP() << "no open-roms package";
  Rig rig("*=$c000\n jsr $e544\n lda #65\n jsr $ffd2\n sei\n" +
          stores({{2, 0}, {0x314, 0}, {0x315, 0xc1}}) +
          " cli\n rts\n*=$c100\n inc $02\n jmp $ea31");
  rig.setup.settings.erase("roms");
  rig.run_to(100);
  EXPECT_EQ(rig.failure(), "");
  EXPECT_THAT(rig.bytes_at(0x0400, 2), ElementsAre(1, 32));
  EXPECT_NEAR(rig.machine().peek(2), 118, 3);
}

}  // namespace
}  // namespace demoscope::c64
