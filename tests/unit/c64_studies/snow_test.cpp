#include <gmock/gmock.h>

#include <bit>

#include "c64/assembler/assembler.hpp"
#include "core/text.hpp"
#include "study.hpp"

namespace demoscope::c64 {
namespace {

using ::testing::ElementsAre;

constexpr int kFirstStrip = 0x2620;
constexpr int kSecondStrip = 0x2628;

/// The snow with every row of its two chars different.
struct Snow : Study {
  explicit Snow(Tweaks tweaks) : Study("snow", numbered(std::move(tweaks))) {}

  static Tweaks numbered(Tweaks tweaks) {
    tweaks.emplace("flake_1", "$01,$02,$03,$04,$05,$06,$07,$08");
    tweaks.emplace("flake_2", "$11,$12,$13,$14,$15,$16,$17,$18");
    return tweaks;
  }
};

/// The rows that start as `first`, `first + 1`..., moved down and to the left.
Bytes moved(int first, int down, int left = 0) {
  Bytes rows(8);
  for (int row = 0; row < 8; ++row) {
    rows[(row + down) & 7] = std::rotl(std::uint8_t(first + row), left);
  }
  return rows;
}

TEST(Snow, StripsTakeTurnsEveryFewFrames) {
  EXPECT_THAT(Snow({}).after(4).bytes(kFirstStrip), ElementsAre(8, 1, 2, 3, 4, 5, 6, 7));
  for (const char* routine : {"pair", "compact"}) {
    for (const int divisor : {1, 4, 7}) {
      Snow snow({{"routine", routine}, {"frame_divisor", std::to_string(divisor)}});
      const Bytes others = snow.bytes(0x2630, 0x1d0);
      for (int frame = 1; frame <= 17 * divisor; ++frame) {
        const int calls = frame / divisor;
        ASSERT_EQ(snow.after(frame).bytes(kFirstStrip), moved(0x01, (calls + 1) / 2)) << frame;
        ASSERT_EQ(snow.bytes(kSecondStrip), moved(0x11, calls / 2)) << frame;
      }
      EXPECT_EQ(snow.bytes(0x2630, 0x1d0), others);
    }
  }
}

TEST(Snow, OtherPatternsMoveBothStrips) {
  for (const char* routine : {"pair", "compact"}) {
    Snow down({{"routine", routine}, {"pattern", "down"}});
    EXPECT_EQ(down.after(12).bytes(kFirstStrip), moved(0x01, 3));
    EXPECT_EQ(down.bytes(kSecondStrip), moved(0x11, 3));

    Snow diagonal({{"routine", routine}, {"pattern", "diagonal"}});
    EXPECT_EQ(diagonal.after(28).bytes(kFirstStrip), moved(0x01, 7, 7));
    EXPECT_EQ(diagonal.bytes(kSecondStrip), moved(0x11, 7, 7));

    Snow zigzag({{"routine", routine}, {"pattern", "zigzag"}});
    EXPECT_EQ(zigzag.after(12).bytes(kFirstStrip), moved(0x01, 3, 3));
    EXPECT_EQ(zigzag.after(28).bytes(kSecondStrip), moved(0x11, 7, -1));
  }
}

TEST(Snow, EachStripFollowsItsOwnMoves) {
  Snow snow({{"pattern", "custom"},
             {"frame_divisor", "1"},
             {"moves_1", "down,left,wait"},
             {"moves_2", "up,up,up,up,up,up,up,up,up,up,up,right"}});
  EXPECT_EQ(snow.after(3).bytes(kFirstStrip), moved(0x01, 1, 1));
  EXPECT_EQ(snow.bytes(kSecondStrip), moved(0x11, -3));
  EXPECT_EQ(snow.after(13).bytes(kFirstStrip), moved(0x01, 5, 4));
  EXPECT_EQ(snow.bytes(kSecondStrip), moved(0x11, -12, -1));

  Snow still({{"pattern", "custom"}, {"moves_1", "end"}});
  EXPECT_EQ(still.after(40).bytes(kFirstStrip), moved(0x01, 0));
}

TEST(Snow, WithoutLoadingXItDamagesOtherChars) {
  for (const char* routine : {"pair", "compact"}) {
    Snow snow({{"routine", routine}, {"load_x", "0"}, {"frame_divisor", "1"}});
    Bytes expected = snow.after(1).bytes(0x2630, 0x1d0);
    int frame = 1;
    for (const int stray : {0x2727, 0x271e, 0x2725}) {
      expected[stray - 0x2630] = expected[stray - 0x2631];
      EXPECT_EQ(snow.after(++frame).bytes(0x2630, 0x1d0), expected);
    }
    // Only the top rows still change: they take the bottom ones.
    EXPECT_THAT(snow.after(100).bytes(kSecondStrip + 1, 7),
                ElementsAre(0x12, 0x13, 0x14, 0x15, 0x16, 0x17, 0x18));

    const Bytes before = snow.after(128).bytes(kFirstStrip, 0x80);
    EXPECT_EQ(snow.after(129).bytes(kFirstStrip + 1, 0x80), before);
  }
}

TEST(Snow, TheFirstFrameIsAlreadyWhole) {
  Snow snow({});
  const Picture first = snow.after(1).picture();
  EXPECT_TRUE(first == snow.after(3).picture());
  EXPECT_FALSE(first == snow.after(5).picture());
}

TEST(Snow, EditingItsMovesChoosesThePatternThatFollowsThem) {
  const ProgramPtr program = compile_study("snow");
  const Outline& outline = program->outline();
  const auto pattern_after = [&](const std::string& text) {
    demoscope::Setup setup = tweaked(*program, {{"pattern", "zigzag"}, {"moves_2", "up"}});
    const Parameter& moves = require_parameter(outline, "moves_2");
    tweak_value(setup, outline, moves, parse_value(outline, moves, text));
    return value_text(outline, require_parameter(outline, "pattern"), setup.values);
  };
  EXPECT_EQ(pattern_after("left"), "custom");
  EXPECT_EQ(pattern_after("up"), "zigzag");
  EXPECT_EQ(pattern_after("down,wait,right,down,wait,left"), "zigzag");  // As it is written.
}

TEST(Snow, ItsRoutineExportsWithAllThatItNames) {
  const ProgramPtr program = compile_study("snow");
  for (const char* pattern : {"strips", "down", "diagonal", "zigzag", "custom"}) {
    const Bytes text =
        program->write_native(".routine.asm", tweaked(*program, {{"pattern", pattern}}), {});
    const Assembler routine({{}, {read_text("routine.asm", as_text(text))}}, no_files());
    EXPECT_NO_THROW(static_cast<void>(
        routine.assemble(routine.outline().default_setup().values, {.origin = 0xc000})))
        << pattern;
    const bool sideways = as_text(text).find("rol a") != std::string::npos;
    EXPECT_EQ(sideways, pattern != std::string("strips") && pattern != std::string("down"))
        << pattern;
  }
}

}  // namespace
}  // namespace demoscope::c64
