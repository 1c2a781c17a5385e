// The CIA by itself, against the 6526's data sheet and its known delays.
#include "c64/hardware/cia.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <vector>

#include "unit/c64/rig.hpp"

namespace demoscope::c64 {
namespace {

using testing::ElementsAre;

/// Each access takes a cycle.
struct CiaBench {
  void wait(Clock cycles) {
    for (now += cycles; cia.next_action() <= now;) cia.act();
  }
  void write(std::initializer_list<std::pair<int, int>> bytes) {
    for (const auto& [index, value] : bytes) {
      cia.write(index, std::uint8_t(value), now);
      wait(1);
    }
  }
  std::vector<int> read(int index, int times = 1) {
    std::vector<int> values;
    for (; times > 0; --times, wait(1)) values.push_back(cia.read(index, now));
    return values;
  }

  Cia cia{kPal};
  Clock now = 0;
};

TEST(Cia, ATimerStartsLateAndShowsItsLatchTwiceInPlaceOfZero) {
  CiaBench bench;
  bench.write({{4, 3}, {5, 0}, {2, 0}, {2, 0}, {14, 0x01}});
  EXPECT_THAT(bench.read(4, 10), ElementsAre(3, 3, 2, 1, 3, 3, 2, 1, 3, 3));
}

TEST(Cia, AForcedLoadCostsACycle) {
  CiaBench bench;
  bench.write({{4, 9}, {5, 0}, {2, 0}, {2, 0}, {14, 0x11}});
  EXPECT_THAT(bench.read(4, 5), ElementsAre(9, 9, 9, 8, 7));
}

TEST(Cia, OnlyAReadEndsAnInterrupt) {
  CiaBench bench;
  bench.write({{13, 0x81}, {4, 5}, {5, 0}, {14, 0x19}});
  bench.wait(20);
  bench.write({{13, 0x7f}});
  EXPECT_TRUE(bench.cia.interrupting());
  EXPECT_THAT(bench.read(13), ElementsAre(0x81));
  EXPECT_FALSE(bench.cia.interrupting());
}

TEST(Cia, TheSerialRegisterKeepsItsByteAndSaysWhenItIsSent) {
  CiaBench bench;
  bench.write({{4, 9}, {5, 0}, {14, 0x51}, {12, 0x40}});
  bench.wait(100);
  EXPECT_THAT(bench.read(13), ElementsAre(0x01));
  bench.wait(100);
  EXPECT_THAT(bench.read(13), ElementsAre(0x09));
  EXPECT_THAT(bench.read(12), ElementsAre(0x40));
}

TEST(Cia, TheClockPassesNoonAndRingsItsAlarm) {
  CiaBench bench;
  bench.write({{14, 0x80}, {15, 0x80}, {11, 0x92}, {8, 5}, {15, 0}, {13, 0x84}});
  bench.write({{11, 0x11}, {10, 0x59}, {9, 0x59}, {8, 0}});
  bench.wait(kPal.cycles_per_second);
  EXPECT_THAT(bench.read(11), ElementsAre(0x92));
  EXPECT_FALSE(bench.cia.interrupting());
  bench.wait(kPal.cycles_per_second);
  EXPECT_TRUE(bench.cia.interrupting());
  EXPECT_THAT(bench.read(9), ElementsAre(0)) << "held since the hours were read";
}

TEST(Cia, AnRtiInItsSerialRegisterAcknowledgesItsNmi) {
  Rig rig(whole_program(stores({{1, 0x35},
                                {0xdd0c, 0x40},
                                {0xfffa, 0},
                                {0xfffb, 0x11},
                                {0xdd04, 0xff},
                                {0xdd05, 0x0f},
                                {0xdd0d, 0x81},
                                {0xdd0e, 0x11}}),
                        "*=$1100\n inc $02\n jmp $dd0c"));
  EXPECT_EQ(rig.run_to(3).peek(2), 3 * kPal.cycles_per_frame() / 0x1000);
}

RC_GTEST_PROP(Cia, LeapingOverCyclesChangesNothing, ()) {
  CiaBench leaps;
  CiaBench crawls;
  for (int round = 0; round < 12; ++round) {
    const int index = *rc::gen::element(4, 5, 6, 7, 12, 13, 14, 14, 15, 15);
    const int value = index == 5 || index == 7 ? 0
                      : index < 8              ? *rc::gen::element(0, 1, 2, 7, 62)
                                               : *rc::gen::resize(100, rc::gen::inRange(0, 256));
    const int pause = *rc::gen::element(0, 1, 3, 50, 301);
    leaps.write({{index, value}});
    crawls.write({{index, value}});
    leaps.wait(pause);
    // Any access brings it up to date.
    for (int cycle = 0; cycle < pause; ++cycle) crawls.read(0);
    RC_ASSERT(leaps.cia.interrupting() == crawls.cia.interrupting());
    for (int shown = 0; shown < 16; ++shown) {
      RC_ASSERT(leaps.cia.peek(shown, leaps.now) == crawls.cia.peek(shown, crawls.now));
    }
  }
}

}  // namespace
}  // namespace demoscope::c64
