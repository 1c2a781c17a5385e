// Our KERNAL and BASIC, called as programs call them.
#include "c64/system/stand_ins.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/keys.hpp"
#include "unit/c64/rig.hpp"

namespace demoscope::c64 {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// With a charset of its own, so that it needs no font.
Rig calling(const std::string& code, const std::string& rest = "") {
  return booted(whole_program(" jsr $e544\n" + code, rest));
}

/// The screen's letters, digits and signs from `cell` on, without the spaces at the end.
std::string screen_text(const Rig& rig, int cell = 0, int count = kColumns) {
  std::string text;
  for (const int code : rig.bytes_at(kDefaultScreen + cell, count)) {
    text += char(code < 32 ? code + 64 : code);
  }
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

TEST(StandIns, NoCodeLiesOverOtherCode) {
  const Assembly rom = assemble_stand_ins();
  for (std::size_t index = 1; index < rom.placements.size(); ++index) {
    const Placement& before = rom.placements[index - 1];
    ASSERT_LE(before.address + before.size, rom.placements[index].address) << before.address;
  }
}

TEST(StandIns, WellKnownAddressesAreEntries) {
  for (const int address :
       {0xa474, 0xa483, 0xa533, 0xa644, 0xa659, 0xa660, 0xa7ae, 0xa871, 0xab1e, 0xab47, 0xb391,
        0xb853, 0xb86a, 0xba2b, 0xbb0f, 0xbb12, 0xbbca, 0xbc0f, 0xbc1b, 0xbc2b, 0xbc39, 0xbc3c,
        0xbc44, 0xbc49, 0xbc5b, 0xbddd, 0xbf7b, 0xe09a, 0xe26b, 0xe505, 0xe50a, 0xe50c, 0xe510,
        0xe51b, 0xe56c, 0xe5a0, 0xe8ea, 0xea1c, 0xea24, 0xea34, 0xea7e, 0xea81, 0xea86, 0xf333,
        0xf6e4, 0xfd02, 0xfd1a, 0xfd50, 0xfe00, 0xfe07, 0xfe25, 0xfe34, 0xfe47, 0xfec1, 0xff5b,
        0xff81, 0xff90, 0xff9f, 0xffbd, 0xffd2, 0xffe4, 0xfff3}) {
    const Rom& rom = address < kKernalRom ? stand_ins().basic : stand_ins().kernal;
    EXPECT_EQ(rom.stand_in[address % kRomSize], StandIn::entry) << std::hex << address;
  }
}

TEST(StandIns, AJumpAnywhereElseStopsAndNamesTheAddress) {
  // Code that we have not, and the midst of code that we have.
  for (const char* address : {"$b000", "$e546", "$e718"}) {
    Rig rig = calling(fmt::format(" jmp {}", address));
    rig.run_to(5);
    EXPECT_THAT(rig.failure(),
                HasSubstr(fmt::format("test.asm:5:2: the program jumped to {},", address)));
  }
}

TEST(StandIns, ALoadFailsAsWithNoDrive) {
  Rig rig = calling(" lda #0\n jsr $ffd5\n sta $02\n lda #0\n rol\n sta $03\n jsr $ffb7\n sta $04");
  rig.run_to(3);
  EXPECT_THAT(rig.bytes_at(2, 3), ElementsAre(5, 1, 0x80));
}

/// The cycles from when the CPU first comes to `from` until it comes to `to`.
int cycles_between(Rig& rig, int from, int to) {
  C64& machine = rig.run_to(3);
  const auto run_until = [&](int address) {
    while (machine.registers().pc != address && machine.position().frame < 9) {
      machine.run(machine.position().whole() ? 1 : machine.position().step + 1, nullptr);
    }
    return machine.board().state().clock - machine.board().state().stolen;
  };
  const Clock began = run_until(from);
  return int(run_until(to) - began);
}

TEST(StandIns, TheInterruptTakesItsRealTimeInAndOut) {
  for (const auto& [exit, cycles] : {std::pair{0xea31, 226},
                                     {0xea34, 163},
                                     {0xea7b, 134},
                                     {0xea7e, 26},
                                     {0xea81, 22},
                                     {0xfebc, 22}}) {
    Rig rig =
        booted(whole_program(" sei\n" + stores({{0x314, 0}, {0x315, 0x11}}) + " cli\n jmp $1200",
                             fmt::format("*=$1100\n bit $dc0d\n jmp {}\n*=$1200\n jmp *", exit)));
    EXPECT_EQ(cycles_between(rig, 0xff48, 0x1100), 29);
    EXPECT_EQ(cycles_between(rig, exit, 0x1200), cycles) << std::hex << exit;
  }
}

TEST(StandIns, TheEditorPrintsMovesColoursAndScrolls) {
  Rig rig = calling(
      " ldx #24\n ldy #37\n clc\n jsr $fff0\n lda #<text\n ldy #>text\n jsr $ab1e\n"
      " lda #$30\n ldx #$39\n jsr $bdcd",
      "text .byte 65, $1c, $12, 66, $92, 67, 68, 88, $14, $1d, 0");
  rig.run_to(10);
  EXPECT_THAT(rig.bytes_at(0x0400 + 23 * 40 + 37, 3), ElementsAre(1, 0x82, 3));
  EXPECT_THAT(rig.bytes_at(0xd800 + 23 * 40 + 37, 3), ElementsAre(14, 2, 2));
  EXPECT_EQ(screen_text(rig, 24 * 40), "D 12345");
}

void type(C64& machine, Key key) {
  for (const int down : {1, 0}) {
    machine.apply({.kind = EventKind::key, .target = std::uint32_t(key), .value = down});
    for (int frame = 0; frame < 2; ++frame) machine.run(kWholeFrame, nullptr);
  }
}

TEST(StandIns, KeysComeThroughTheScanAndTheBuffer) {
  Rig rig = calling("wait jsr $ffe4\n beq wait\n ldx $02\n sta $c000,x\n inc $02\n bne wait");
  C64& machine = rig.run_to(3);
  for (const Key key : {Key{'X'}, Key{'X'}, Key::space, Key::left, Key::f2, Key::end, Key{'?'}}) {
    type(machine, key);
  }
  machine.apply({.kind = EventKind::key, .target = std::uint32_t(Key::shift), .value = 1});
  type(machine, Key{'1'});
  EXPECT_THAT(rig.bytes_at(0xc000, 9), ElementsAre('X', 'X', ' ', 0x9d, 0x89, 3, '?', '!', 0));
}

TEST(StandIns, ALineCanBeEditedBeforeItIsRead) {
  Rig rig = calling(" ldx #0\nnext jsr $ffcf\n sta $c000,x\n inx\n cmp #13\n bne next");
  C64& machine = rig.run_to(4);
  for (const Key key : {Key{'H'}, Key{'O'}, Key::backspace, Key{'I'}, Key::enter}) {
    type(machine, key);
  }
  EXPECT_THAT(rig.bytes_at(0xc000, 4), ElementsAre('H', 'I', 13, 0));
  EXPECT_EQ(screen_text(rig), "HI");
}

TEST(StandIns, EachWayToRunReachesTheSys) {
  const std::string rest =
      "*=$0801\n .byte 1,8,1,0,$8f,$9e,$31,0, 1,8,2,0,$99,$22,$9e,$22,$3a,$9e,$20,$28\n"
      " .byte $34,$33,$35,$32,$29,0,0,0\n*=4352\n inc $c000\n rts";
  for (const std::string& exit :
       {std::string(" jsr $a659\n jsr $a533\n jmp $a7ae"),
        std::string(" lda #0\n jsr $a871\n jmp $a7ae"),
        stores({{0x277, 'R'}, {0x278, 0xd5}, {0x279, 13}, {0xc6, 3}}) + " jmp $a474"}) {
    Rig rig = calling(exit, rest);
    rig.setup.settings["start"] = "$1000";
    EXPECT_EQ(rig.run_to(5).peek(0xc000), 1) << exit;
    EXPECT_EQ(rig.failure(), "");
  }
}

std::string float_bytes(double value) {
  int exponent = 0;
  const auto bits = std::uint32_t(std::ldexp(std::frexp(std::abs(value), &exponent), 32));
  return fmt::format(".byte {}, {}, {}, {}, {}\n", value == 0 ? 0 : exponent + 128,
                     (bits >> 24 & 0x7f) | (value < 0 ? 0x80 : 0), bits >> 16 & 0xff,
                     bits >> 8 & 0xff, bits & 0xff);
}

/// What BASIC would print after `routine`, with `value` in the accumulator and `other` in memory.
std::string worked_out(int routine, double value, double other = 0) {
  Rig rig = calling(
      fmt::format(" lda #<value\n ldy #>value\n jsr $bba2\n lda #<other\n ldy #>other\n jsr {}\n"
                  " jsr $bddd\n jsr $ab1e",
                  routine),
      "value " + float_bytes(value) + "other " + float_bytes(other));
  rig.run_to(12);
  return screen_text(rig);
}

TEST(StandIns, BasicsArithmeticHasNineDigits) {
  EXPECT_EQ(worked_out(0xb867, -100000, 0.25), "-99999.75");
  EXPECT_EQ(worked_out(0xb850, 5, 5), " 0");
  EXPECT_EQ(worked_out(0xba28, 65536, 65536), " 4.2949673E+09");
  EXPECT_EQ(worked_out(0xbb0f, 3, 1), " .333333333");
  EXPECT_EQ(worked_out(0xbb0f, 1024, 1), " 9.765625E-04");
  EXPECT_EQ(worked_out(0xbccc, -2.5), "-3");
  EXPECT_NEAR(std::stod(worked_out(0xe26b, -2)), std::sin(-2), 1e-8);
  EXPECT_NEAR(std::stod(worked_out(0xe264, 3)), std::cos(3), 1e-8);
  EXPECT_NEAR(std::stod(worked_out(0xe2b4, 1)), std::tan(1), 1e-7);
  EXPECT_NEAR(std::stod(worked_out(0xe30e, -7)), std::atan(-7), 1e-7);
  EXPECT_NEAR(std::stod(worked_out(0xb9ea, 1000)), std::log(1000), 1e-7);
  EXPECT_NEAR(std::stod(worked_out(0xbfed, -3.5)), std::exp(-3.5), 1e-9);
  EXPECT_NEAR(std::stod(worked_out(0xbf71, 2)), std::sqrt(2), 1e-7);
}

TEST(StandIns, ANumberIsReadFromText) {
  Rig rig =
      calling(stores({{0x7a, 0}, {0x7b, 0x11}}) + " jsr $79\n jsr $bcf3\n jsr $bddd\n jsr $ab1e",
              "*=$1100\n .byte $2d, $31, $32, $2e, $35, $45, $2d, $31, 0");
  rig.run_to(8);
  EXPECT_EQ(screen_text(rig), "-1.25");
}

}  // namespace
}  // namespace demoscope::c64
