#include <map>

#include "cli/program_runner.hpp"

namespace demoscope {
namespace {

TEST_F(CommandLine, ListsEffectsAndParameters) {
  ASSERT_EQ(run("list --json"), 0);
  const json effects = json::parse(out);
  for (int index = 0; index < 3; ++index) EXPECT_GE(effects[index]["presets"].size(), 4);
  EXPECT_EQ(effects[2]["name"], "snow");

  folder.write("cart.lua", "r=7 --@ slider 1..9\ncirc(64,-3,r)");
  ASSERT_EQ(run("params cart.lua --set r=2.5 --json"), 0);
  const json params = json::parse(out);
  EXPECT_EQ(params[0]["value"], 2.5);
  EXPECT_EQ(params[0]["range"], json({1, 9}));
  EXPECT_EQ(params[2]["name"], "n2");
  EXPECT_EQ(params[2]["code"], "circ(64,[-3],r)");
}

TEST_F(CommandLine, AnExportedPresetRendersAsItsOptionsDid) {
  const std::string options =
      " --set arms=5 --set ramp=1,2,3,4,5,6 --seed 3 --cpu unlimited --set pace=pass";
  ASSERT_EQ(run("render vertigo --from 9 -o a.idx" + options), 0) << err;
  ASSERT_EQ(run("export vertigo --frame 9 -o p.json" + options), 0) << err;
  ASSERT_EQ(run("render p.json -o b.idx"), 0) << err;
  ASSERT_EQ(run("render --preset p.json vertigo --set arms=2 -o c.idx"), 0) << err;
  EXPECT_EQ(folder.read("a.idx").size(), 128 * 128);
  EXPECT_TRUE(folder.read("a.idx") == folder.read("b.idx"));
  EXPECT_FALSE(folder.read("a.idx") == folder.read("c.idx"));
}

TEST_F(CommandLine, ChecksEachEffectAndGoesOnAfterAFailure) {
  folder.write("bad.lua", "flip()\n x=nil+1");
  folder.write("good.lua", "printh('hello')");
  EXPECT_EQ(run("check bad.lua missing.lua good.lua --frames 5"), 1);
  EXPECT_EQ(out, "hello\n");
  EXPECT_THAT(err, StartsWith("bad.lua:2:"));
  EXPECT_THAT(err, HasSubstr("\nmissing.lua: cannot be read"));
  EXPECT_THAT(err, HasSubstr("\ngood.lua: ok, 5 frames, highest CPU load 0%\n"));
}

TEST_F(CommandLine, TracesAFrameAndAPixel) {
  folder.write("cart.lua", "printh('x') cls(1) flip()\n pset(2,3,8) line(0,3,9.5,3,7) flip()");
  ASSERT_EQ(run("trace cart.lua --frame 2"), 0) << err;
  const json line = json_lines().at(1);
  EXPECT_EQ(line["op"], "line");
  EXPECT_EQ(line["args"], json({0, 3, 9.5, 3, 7}));
  EXPECT_EQ(json({line["frame"], line["step"], line["line"], line["column"]}), json({2, 2, 2, 14}));

  ASSERT_EQ(run("trace cart.lua --frame 2 --pixel 2,3"), 0);
  EXPECT_EQ(json_lines().size(), 2);
  ASSERT_EQ(run("trace cart.lua --frame 4 --pixel 50,50"), 0);
  EXPECT_EQ(json_lines().at(0)["op"], "cls");
}

TEST_F(CommandLine, TheMoonDraws1527LinesInFrame51) {
  ASSERT_EQ(run("trace moon --frame 51"), 0);
  std::map<std::string, int> calls;
  for (const json& step : json_lines()) ++calls[step["op"]];
  EXPECT_EQ(calls["line"], 1527);
  EXPECT_EQ(calls["rectfill"], 1);
}

TEST_F(CommandLine, PeeksWithAnySpellingOfAnAddress) {
  folder.write("cart.lua", "poke(0x4300,1,0xab)");
  for (const std::string address : {"0x4300", "'$4300'", "17152"}) {
    ASSERT_EQ(run("peek cart.lua " + address + " 3 --frame 1"), 0) << err;
    EXPECT_EQ(out, "01 ab 00\n");
  }
}

TEST_F(CommandLine, BadUsageIs2AndBadInputIs1) {
  for (const char* usage :
       {"render moon", "render moon -o a.bmp", "render moon -o a.png --scale 0",
        "check moon --set z_factor", "check moon --cpu fast", "peek moon 65535 2",
        "trace moon --pixel 3", "--seed 3 check moon", "check moon --frames 99999999999"}) {
    EXPECT_EQ(run(usage), 2) << usage;
  }
  for (const char* input :
       {"check mooon", "check moon --set zfactor=1", "check moon --preset midpoint"}) {
    EXPECT_EQ(run(input), 1) << input;
    EXPECT_THAT(err, HasSubstr("did you mean"));
  }
}

TEST_F(CommandLine, AFullDiskLeavesTheOldFileWhole) {
  folder.write("a.idx", "old");
  // A program for Windows cannot ignore the signal itself.
  const std::string limit = under_wine() ? "trap '' XFSZ; ulimit -f 16 &&" : "ulimit -f 16 &&";
  EXPECT_EQ(run("render moon --frames 9 -o a.idx", limit), 1);
  EXPECT_THAT(err, StartsWith("a.idx: cannot be written"));
  EXPECT_EQ(folder.read("a.idx"), "old");
}

TEST_F(CommandLine, WithNoDisplayItPointsToRender) {
  EXPECT_EQ(run("moon"), 1);
  EXPECT_THAT(err, HasSubstr("render"));
  EXPECT_EQ(run("--version"), 0);
  EXPECT_THAT(out, StartsWith("demoscope 0."));
}

}  // namespace
}  // namespace demoscope
