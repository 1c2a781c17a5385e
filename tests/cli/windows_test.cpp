// demoscope.exe under Wine, beside the program that was built for Linux.
#include <fmt/core.h>

#include "cli/program_runner.hpp"

namespace demoscope {
namespace {

class Windows : public CommandLine {
 protected:
  void SetUp() override {
    if (!under_wine()) GTEST_SKIP() << "DEMOSCOPE_LAUNCHER does not name the launcher for Wine";
  }

  /// Both programs print the same, and write the same to `file`.
  void expect_as_on_linux(const std::string& arguments, const std::string& file) {
    ASSERT_EQ(shell("'" DEMOSCOPE_PROGRAM "' " + arguments), 0) << err;
    const std::string printed = out + err;
    const std::string written = folder.read(file);
    ASSERT_FALSE(printed.empty() && written.empty()) << arguments;
    ASSERT_EQ(run(arguments, fmt::format("rm -f '{}' &&", file)), 0) << err;
    EXPECT_EQ(out + err, printed) << arguments;
    EXPECT_TRUE(folder.read(file) == written) << arguments;
  }
};

TEST_F(Windows, EveryBuiltInGivesTheBytesThatItDoesOnLinux) {
  ASSERT_EQ(run("list --json"), 0) << err;
  const json effects = json::parse(out);
  ASSERT_GE(effects.size(), 10);
  for (const json& effect : effects) {
    const std::string name = effect["name"];
    expect_as_on_linux("render " + name + " --frames 120 -o a.idx", "a.idx");
    expect_as_on_linux("render " + name + " --frames 9 -o a.gif", "a.gif");
    expect_as_on_linux("export " + name + " --frame 5 -o a.json", "a.json");
    expect_as_on_linux("params " + name + " --json", "none");
    expect_as_on_linux("explain " + name + " --frame 9 --pixel 70,70", "none");
    for (const json& preset : effect["presets"]) {
      expect_as_on_linux(fmt::format("render {} --preset '{}' --frames 3 -o a.idx", name,
                                     preset.get<std::string>()),
                         "a.idx");
    }
  }
  expect_as_on_linux("export moon --golf -o a.lua", "a.lua");
  expect_as_on_linux("export snow -o a.prg", "a.prg");
  expect_as_on_linux("export moon -o a.html", "a.html");
}

TEST_F(Windows, TheC64HasItsFont) {
  folder.write("a.asm", "*=$1000\n lda #1\n sta $0400\n jmp *\n");
  expect_as_on_linux("render a.asm -o a.idx", "a.idx");
}

TEST_F(Windows, TakesDrivesBackslashesNetworkFoldersAndWildcards) {
  ASSERT_EQ(shell(R"(mkdir -p 'carts/雪 é' "$WINEPREFIX/dosdevices/unc/server" &&
                     ln -sfT "$PWD/carts" "$WINEPREFIX/dosdevices/k:" &&
                     ln -sfT "$PWD/carts" "$WINEPREFIX/dosdevices/unc/server/share")"),
            0);
  folder.write("carts/雪 é/月.lua", "#include часть.lua");
  folder.write("carts/雪 é/часть.lua", "cls(3)");
  for (const std::string place : {R"(K:\雪 é\)", "k:/雪 é/", R"(\\server\share\雪 é\)"}) {
    SCOPED_TRACE(place);
    ASSERT_EQ(run(fmt::format("export '{0}月.lua' -o '{0}絵.json'", place)), 0) << err;
    EXPECT_THAT(folder.read("carts/雪 é/絵.json"), Not(HasSubstr("雪")));
    ASSERT_EQ(run(fmt::format("render '{0}絵.json' -o '{0}絵.idx'", place)), 0) << err;
    EXPECT_TRUE(folder.read("carts/雪 é/絵.idx") == std::string(128 * 128, '\3'));
    EXPECT_EQ(run(fmt::format("export '{0}月.lua' -o '{0}ЧАСТЬ.lua'", place)), 1);
    EXPECT_EQ(run(fmt::format("export 'carts/雪 é/月.lua' -o '{}часть.lua'", place)), 1);
    ASSERT_EQ(shell("rm carts/*/絵.*"), 0);
  }
  ASSERT_EQ(run(R"(check 'carts\雪 é\*.lua' --frames 1)"), 0) << err;
  EXPECT_THAT(err, testing::AllOf(HasSubstr("月.lua: ok"), HasSubstr("часть.lua: ok")));
}

TEST_F(Windows, RefusesAReadOnlyFileAndADevice) {
  folder.write("a.idx", "old");
  EXPECT_EQ(run("render moon -o a.idx", "chmod a-w a.idx &&"), 1);
  EXPECT_THAT(err, StartsWith("a.idx: cannot be written"));
  EXPECT_EQ(folder.read("a.idx"), "old");

  folder.write("a.lua", "#include nul");
  EXPECT_EQ(run("check a.lua"), 1);
  EXPECT_THAT(err, HasSubstr("nul"));
}

TEST_F(Windows, TwoCopiesReplaceOneFileWhole) {
  ASSERT_EQ(run("render moon --frames 40 -o moon.idx"), 0) << err;
  ASSERT_EQ(shell(R"(for turn in 1 2 3 4 5; do
                       wine "$DEMOSCOPE_EXE" render moon --frames 40 -o a.idx &
                       wine "$DEMOSCOPE_EXE" render moon --frames 40 -o a.idx || exit
                       wait $! && cmp a.idx moon.idx || exit
                     done)"),
            0)
      << out << err;
}

}  // namespace
}  // namespace demoscope
