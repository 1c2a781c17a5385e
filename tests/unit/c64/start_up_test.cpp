// What a program finds as it starts: with ROMs, without them, and when they are missing.
#include <filesystem>

#include "c64/system/stand_ins.hpp"
#include "scratch_folder.hpp"
#include "unit/c64/rig.hpp"

namespace demoscope::c64 {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(StartUp, AProgramThatRanWithoutRomsRunsAsWellAfterRun) {
  if (!std::filesystem::exists(kOpenRomsFolder)) GTEST_SKIP() << "no open-roms package";
  const std::string count_frames = stores({{0xd018, 0x18}, {1, 0x35}}) + R"(
 wait  lda $d012
       cmp #250
       bne wait
       inc $c000
 leave lda $d012
       cmp #250
       beq leave
       jmp wait
  )";
  const std::string sys_line = "*=$0801\n .byte $0b,8,10,0,$9e,$32,$30,$36,$31,0,0,0\n";
  for (const std::string& opening :
       {std::string("*=$1000\n"), sys_line, sys_line + " sei\n cli\n"}) {
    Rig source(opening + count_frames);
    Rig exported("a.prg", source.exported(".prg"));
    exported.setup.settings["roms"] = "open-roms";
    EXPECT_EQ(source.run_to(10).peek(0xc000), 10);
    EXPECT_EQ(exported.run_to(10).peek(0xc000), 10) << opening;
  }
}

TEST(StartUp, RegistersAndVariablesAreThoseAfterRun) {
  Rig rig = booted("*=$0801\n .byte $0b,8,10,0,$9e,$32,$30,$36,$31,0,0,0\n jmp *");
  rig.start();
  EXPECT_THAT(rig.bytes_at(0xd020, 5), ElementsAre(0xfe, 0xf6, 0xf1, 0xf2, 0xf3));
  EXPECT_THAT(rig.bytes_at(0xd016, 3), ElementsAre(0xc8, 0, 0x15));
  EXPECT_THAT(rig.bytes_at(0xd800, 1000), Each(14));
  EXPECT_THAT(rig.bytes_at(0x0000, 2), ElementsAre(0x2f, 0x37));
  EXPECT_THAT(rig.bytes_at(0x002b, 4), ElementsAre(0x01, 0x08, 0x10, 0x08));
  EXPECT_THAT(rig.bytes_at(0x0039, 2), ElementsAre(10, 0));
  EXPECT_THAT(rig.bytes_at(0x007a, 2), ElementsAre(0x0a, 0x08));
  EXPECT_THAT(rig.bytes_at(0x0314, 6), ElementsAre(0x31, 0xea, 0x66, 0xfe, 0x47, 0xfe));
  EXPECT_THAT(rig.bytes_at(0xfffa, 6), ElementsAre(0x43, 0xfe, 0xe2, 0xfc, 0x48, 0xff));
  EXPECT_EQ(rig.machine().peek(0x0286), 14);
  EXPECT_EQ(rig.machine().peek(0xdd00), 0x97);
  EXPECT_EQ(rig.machine().peek(0x02a6), 1);
  rig.setup.settings["standard"] = "ntsc";
  EXPECT_EQ(rig.start().peek(0x02a6), 0);
}

TEST(StartUp, WithNoFontItStillBootsAndItsScreenIsBlank) {
  const auto board = power_on(kPal, RomFiles{});
  EXPECT_EQ(board->peek_word(0x0314), 0xea31);
  EXPECT_THAT(std::span(board->state().ram).subspan(kDefaultScreen, kCells), Each(kSpace));
}

TEST(StartUp, AnyOfTheUsersOwnRomsMayBeMissing) {
  const ScratchFolder folder;
  EXPECT_THROW(rom_files(RomChoice::own, folder.path()), Error);

  write_file(folder.path() / "chargen", Bytes(kCharRomSize, 0x3c));
  write_file(folder.path() / "basic", Bytes(kRomSize, 0xea));
  const auto board = power_on(kPal, rom_files(RomChoice::own, folder.path()));
  EXPECT_EQ(board->roms()->chargen.bytes[8], 0x3c);
  EXPECT_EQ(board->peek(kBasicRom), 0xea);
  EXPECT_EQ(board->peek_word(0x0314), 0xea31);

  write_file(folder.path() / "kernal", stand_ins().kernal.bytes);
  const auto mixed = power_on(kPal, RomFiles{.kernal = folder.path() / "kernal"});
  EXPECT_TRUE(mixed->roms()->kernal.is_real());
  EXPECT_EQ(mixed->peek_word(0x2b), 0x0801);
}

TEST(StartUp, APrgWithNoSysLineAsksWhereToStart) {
  Rig rig("a.prg", Bytes{0x00, 0xc0, 0xe6, 0x02, 0x60});
  EXPECT_TRUE(rig.start().launch().asks_for_start);
  EXPECT_THAT(rig.failure(), HasSubstr("--setting start=49152"));
  rig.setup.settings["start"] = "49152";
  EXPECT_EQ(rig.run_to(1).peek(2), 1);
  EXPECT_EQ(rig.failure(), "");
}

TEST(StartUp, OnlyAProgramThatShowsTheFontNeedsItsFile) {
  if (!std::filesystem::exists(kOpenRomsFolder)) GTEST_SKIP() << "no open-roms package";
  const Rig shows = booted("*=$1000\n rts");
  EXPECT_EQ(shows.program->system_files(shows.setup).size(), 1U);
  const Rig hides = booted(whole_program(" sei\n .byte 2"));
  EXPECT_TRUE(hides.program->system_files(hides.setup).empty());
}

}  // namespace
}  // namespace demoscope::c64
