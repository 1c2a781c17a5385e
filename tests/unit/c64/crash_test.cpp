// A crash is an error, shown at the last line that ran.
#include "unit/c64/rig.hpp"

namespace demoscope::c64 {
namespace {

using testing::HasSubstr;

std::string crash_of(Rig rig) {
  rig.run_to(3);
  return rig.failure();
}

TEST(Crashes, AStrayBrkIsShownAtTheLastLineThatRan) {
  for (const char* roms : {"none", "open-roms"}) {
    const auto crash = [&](const std::string& code) {
      return crash_of(Rig(std::string(";@ set roms ") + roms + "\n*=$1000\n" + code));
    };
    EXPECT_EQ(crash(" nop\n inx"), "test.asm:4:2: the program ran into a brk at $1002");
    EXPECT_THAT(crash(" brk\n inx\n inx"), HasSubstr("test.asm:3:2: the program ran into a brk"));
    EXPECT_THAT(crash(" jmp $4000\n nop"), HasSubstr("test.asm:3:2: the program ran into a brk"));
    EXPECT_THAT(crash(" inx\n .byte 0, 1, 2"), HasSubstr("test.asm:3:2: the program ran into"));
  }
}

TEST(Crashes, AnInterruptHandlerDoesNotHideOne) {
  const std::string vectors = stores({{1, 0x35}, {0xfffe, 0}, {0xffff, 0x11}});
  EXPECT_THAT(crash_of(Rig("*=$1000\n" + vectors + "*=$1100\n rti")), HasSubstr("test.asm:7:2"));
}

TEST(Crashes, ABrkWithAHandlerIsNone) {
  Rig rig = booted(whole_program(stores({{0x316, 0}, {0x317, 0x11}}) + " brk\n nop\n inc $02",
                                 "*=$1100\n inc $02\n jmp $ea81"));
  EXPECT_EQ(rig.run_to(3).peek(2), 2);
  EXPECT_EQ(rig.failure(), "");
}

TEST(Crashes, AStartInDataIsNamed) {
  Rig rig("*=$1000\n nop\ntext .byte 72, 69, 76, 76, 79, 80\n rts");
  rig.setup.settings["start"] = "text";
  EXPECT_THAT(
      crash_of(std::move(rig)),
      testing::AllOf(HasSubstr("test.asm:3:6"), HasSubstr("starts at $1001, where there is data")));
}

TEST(Crashes, WhatTheBootLeftOnTheStackIsNoCall) {
  Rig rig = booted("*=$1000\n nop\n .byte 2");
  EXPECT_EQ(rig.run_to(1).call_stack().size(), 1U);
}

}  // namespace
}  // namespace demoscope::c64
