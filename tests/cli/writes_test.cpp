// No command damages a file, or leaves half of one.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "cli/program_runner.hpp"

namespace demoscope {
namespace {

class Writing : public CommandLine {
 protected:
  void expect_refused(const std::string& arguments, const std::string& file) {
    const std::string before = folder.read(file);
    EXPECT_EQ(run(arguments), 1) << arguments;
    EXPECT_THAT(err, HasSubstr("was not written")) << arguments;
    EXPECT_TRUE(folder.read(file) == before) << arguments;
  }

  /// The arguments for one that prints as it goes.
  std::string endless_render() {
    folder.write("talk.lua", "::_:: printh('hello') flip() goto _");
    return "render talk.lua --frames 1000000 -o a.gif";
  }

  [[nodiscard]] bool has_temporary_file() const {
    const std::filesystem::directory_iterator entries(folder.path());
    return std::any_of(begin(entries), end(entries), [](const auto& entry) {
      return entry.path().filename().string().starts_with(".demoscope-");
    });
  }
};

TEST_F(Writing, NoPictureReplacesTheCartByAnyName) {
  folder.write("game.lua", "r=9 --@ int 1..20\ncirc(64,64,r)");
  ASSERT_EQ(run("export game.lua -o game.p8.png"), 0) << err;
  ASSERT_EQ(shell("ln -s game.p8.png shot.gif && mkdir sub"), 0);
  expect_refused("render game.p8.png -o game.p8.png", "game.p8.png");
  expect_refused("render game.p8.png -o shot.gif", "game.p8.png");
  expect_refused("sweep game.p8.png --x r -o sub/../game.p8.png", "game.p8.png");
  EXPECT_FALSE(has_temporary_file());
}

TEST_F(Writing, NoExportReplacesWhatTheEffectIsMadeOf) {
  ASSERT_EQ(shell("mkdir sub && ln -s a.vs labels.prg"), 0);
  folder.write("sub/lib.lua", "cls(3)");
  folder.write("main.p8", "pico-8 cartridge\nversion 42\n__lua__\n#include Sub\\Lib.lua\n");
  expect_refused("export main.p8 -o main.p8", "main.p8");
  expect_refused("export main.p8 -o sub/lib.lua", "sub/lib.lua");

  folder.write("tune.prg", "abcd");
  folder.write("a.asm", "*=$1000\n sei\n jmp *\n .binary \"tune.prg\"\n");
  expect_refused("export a.asm -o tune.prg", "tune.prg");
  ASSERT_EQ(run("export a.asm -o a.prg"), 0) << err;
  folder.write("a.vs", "al C:1000 .start\n");
  expect_refused("export a.prg -o labels.prg", "a.vs");

  ASSERT_EQ(run("export snow -o level.prg"), 0) << err;
  expect_refused("export snow --attach scene=level.prg -o level.prg", "level.prg");
  folder.write("mine.json", R"({"format": 1, "effect": "moon"} // Keep this.)");
  expect_refused("export moon --preset mine.json -o mine.json", "mine.json");
  expect_refused("export mine.json -o mine.json", "mine.json");
}

TEST_F(Writing, AnExportThatLosesNothingUpdatesItsOwnFile) {
  folder.write("a.lua", "r=9 --@ int 1..20\r\ncirc(64,64,r)\r\n");
  ASSERT_EQ(run("export a.lua --set r=12 -o a.lua"), 0) << err;
  EXPECT_EQ(folder.read("a.lua"), "r=12 --@ int 1..20\r\ncirc(64,64,r)\r\n");

  ASSERT_EQ(run("export moon --seed 4 -o p.json"), 0) << err;
  ASSERT_EQ(run("export p.json --frame 7 -o p.json"), 0) << err;
  const json preset = json::parse(folder.read("p.json"));
  EXPECT_EQ(json({preset["seed"], preset["frame"]}), json({4, 7}));
}

TEST_F(Writing, LinksAndPermissionsAreKept) {
  if (under_wine()) GTEST_SKIP() << "these links and permissions are POSIX's";
  ASSERT_EQ(shell("mkdir sub && ln -s made.idx sub/b.idx && ln -s sub/b.idx a.idx"), 0);
  ASSERT_EQ(run("render moon -o a.idx"), 0) << err;
  EXPECT_EQ(folder.read("sub/made.idx").size(), 128 * 128);
  ASSERT_EQ(run("render moon --frames 2 -o a.idx", "chmod 640 sub/made.idx &&"), 0) << err;
  ASSERT_EQ(shell("test -L a.idx && test -L sub/b.idx && stat -c '%a %s' sub/made.idx"), 0);
  EXPECT_EQ(out, "640 32768\n");

  EXPECT_EQ(run("render moon -o loop.idx", "ln -s loop.idx loop.idx &&"), 1);
  EXPECT_THAT(err, HasSubstr("loop"));
}

TEST_F(Writing, AFilmThatFfmpegDidNotFinishReplacesNothing) {
  if (under_wine()) GTEST_SKIP() << "Debian has no ffmpeg.exe";
  folder.write("old.mp4", "old");
  // It reports success with a box cut short.
  folder.write("ffmpeg",
               "#!/bin/sh\ncat >/dev/null\nfor last; do :; done\n"
               "printf '\\0\\0\\0\\40moov' >\"${last#file:}\"\n");
  EXPECT_EQ(run("render moon --frames 2 -o old.mp4", "chmod +x ffmpeg && PATH=$PWD:$PATH"), 1);
  EXPECT_THAT(err, HasSubstr("did not finish"));
  EXPECT_EQ(folder.read("old.mp4"), "old");

  if (shell("ffmpeg -version") != 0) GTEST_SKIP() << "ffmpeg is not installed";
  EXPECT_EQ(run("render moon --frames 9 --scale 3 -o old.mp4", "ulimit -f 4 &&"), 1);
  EXPECT_EQ(folder.read("old.mp4"), "old");
  EXPECT_FALSE(has_temporary_file());
}

TEST_F(Writing, AClosedPipeLeavesNoFile) {
  ASSERT_EQ(run(endless_render() + " | head -1"), 0);
  EXPECT_EQ(out, "hello\n");
  EXPECT_THAT(err, HasSubstr("standard output"));
  EXPECT_FALSE(has_temporary_file());
  EXPECT_FALSE(exists("a.gif"));
}

TEST_F(Writing, ASignalLeavesNoFile) {
  if (under_wine()) GTEST_SKIP() << "Windows has no signals";
  for (const std::string signal : {"INT", "TERM", "HUP"}) {
    // The first line is the number of the process, and the second shows that it is rendering.
    shell(
        fmt::format("env --default-signal sh -c 'echo $$; exec \"$demoscope\" {}' | "
                    "{{ read id; read line; kill -{} $id; cat >/dev/null; }}",
                    endless_render(), signal));
    EXPECT_THAT(err, HasSubstr("cancelled")) << signal;
    EXPECT_FALSE(has_temporary_file()) << signal;
  }
  EXPECT_FALSE(exists("a.gif"));
}

}  // namespace
}  // namespace demoscope
