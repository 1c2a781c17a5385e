// What is shared, or printed, holds only what was meant.
#include "cli/program_runner.hpp"

namespace demoscope {
namespace {

class Sharing : public CommandLine {
 protected:
  void SetUp() override {
    ASSERT_EQ(shell("mkdir -p home/Documents home/demo/src home/demo/.secret"), 0);
    for (const char* name : {"Documents/tax.txt", "demo/font.bin", "demo/.secret/key"}) {
      folder.write(std::string("home/") + name, "1234");
    }
  }

  /// Exports a preset of a source that holds that file.
  int export_with(const std::string& name, const std::string& options = "") {
    folder.write("home/demo/src/a.asm", "*=$1000\n sei\n jmp *\n .binary \"" + name + "\"\n");
    return run("export home/demo/src/a.asm -o a.json " + options, "rm -f a.json; HOME=$PWD/home");
  }
  void expect_withheld(const std::string& name, const std::string& options = "") {
    EXPECT_EQ(export_with(name, options), 1) << name;
    EXPECT_THAT(err, HasSubstr("--embed")) << name;
    EXPECT_FALSE(exists("a.json")) << name;
  }
};

TEST_F(Sharing, APresetEmbedsOnlyTheProjectsOpenFiles) {
  expect_withheld("../font.bin");
  ASSERT_EQ(shell("mkdir home/.git"), 0);
  expect_withheld("../../Documents/tax.txt");

  ASSERT_EQ(shell("mkdir home/demo/.git"), 0);
  EXPECT_EQ(export_with("../font.bin"), 0);
  EXPECT_EQ(err, "a.json: The preset embeds a.asm, ../font.bin.\n");
  expect_withheld("../.secret/key");
  expect_withheld("..\\..\\documents\\TAX.txt");
  EXPECT_THAT(err, HasSubstr("home/Documents/tax.txt"));
}

TEST_F(Sharing, ALinkOutOfTheProjectIsNotFollowed) {
  if (under_wine()) GTEST_SKIP() << "Wine shows a link as the folder that it leads to";
  ASSERT_EQ(shell("mkdir home/demo/.git && ln -s ../../Documents home/demo/src/art"), 0);
  expect_withheld("art/tax.txt");
}

TEST_F(Sharing, EmbedAllowsAFileOrAFolder) {
  expect_withheld("../../Documents/tax.txt", "--embed home/demo");
  expect_withheld("../.secret/key", "--embed home");
  EXPECT_EQ(export_with("../.secret/key", "--embed home/demo/.secret/key"), 0) << err;
  EXPECT_EQ(export_with("../../Documents/tax.txt", "--embed home/Documents/ --embed x"), 0) << err;
  ASSERT_EQ(run("peek a.json 0x1004 4 --setting roms=none"), 0) << err;
  EXPECT_EQ(out, "31 32 33 34\n");

  ASSERT_EQ(run("export home/demo/src/a.asm -o a.prg"), 0) << err;
  EXPECT_THAT(err, HasSubstr("home/Documents/tax.txt, outside"));
}

TEST_F(Sharing, APresetHoldsNoAbsolutePath) {
  const std::string here = folder.path().string();
  ASSERT_EQ(export_with(here + "/home/demo/font.bin", "--embed home"), 0) << err;
  EXPECT_THAT(folder.read("a.json"), Not(HasSubstr(here)));

  // The muted call comes after the name that is respelled.
  folder.write("lib.lua", "cls(3)");
  const std::string code = "#include " + here + "/lib.lua\npset(1,1,7)";
  folder.write("main.lua", code);
  const json mute{{"file", 0}, {"begin", code.find("pset")}, {"end", code.size()}};
  folder.write("mute.json", json{{"format", 1}, {"effect", "main"}, {"muted", {mute}}}.dump());
  ASSERT_EQ(run("export $PWD/main.lua --preset mute.json -o b.json"), 0) << err;
  EXPECT_THAT(folder.read("b.json"), Not(HasSubstr(here)));
  ASSERT_EQ(run("render b.json -o b.idx", "rm lib.lua &&"), 0) << err;
  EXPECT_TRUE(folder.read("b.idx") == std::string(128 * 128, '\3'));
}

TEST_F(Sharing, APresetOfAFileStillBelongsToIt) {
  folder.write("home/a.lua", "cls(1)");
  ASSERT_EQ(run("export $PWD/home/a.lua --set n1=2 -o a.json"), 0) << err;
  ASSERT_EQ(run("export home/a.lua --preset a.json -o home/a.lua"), 0) << err;
  EXPECT_EQ(folder.read("home/a.lua"), "cls(2)");
  // The preset's source now differs from the file, and would replace it.
  EXPECT_EQ(run("export home/a.lua --preset a.json -o home/a.lua"), 1);
}

TEST_F(CommandLine, ControlCodesArePrintedAsText) {
  const std::string help = "a\x1b[2Jb\x7f\xc2\x9b é…";
  const std::string shown = "a\\u001b[2Jb\\u007f\\u009b é…";
  folder.write("a.lua", "r=1 --@ int 1..9 \"" + help + "\"\nprinth('x\\ry')");
  ASSERT_EQ(run("params a.lua"), 0) << err;
  EXPECT_THAT(out, HasSubstr(shown));
  ASSERT_EQ(run("params a.lua --json"), 0);
  EXPECT_THAT(out, HasSubstr(shown));
  EXPECT_EQ(json::parse(out)[0]["help"], help);
  ASSERT_EQ(run("check a.lua --frames 1"), 0);
  EXPECT_EQ(out, "x\\u000dy\n");

  folder.write("a.json", json{{"format", 1}, {"effect", help}}.dump());
  EXPECT_EQ(run("check a.json"), 1);
  EXPECT_THAT(err, HasSubstr(shown));
  EXPECT_EQ(run("check moon --seed '\x9b\x1b'"), 2);
  // Windows passes only text, so there the stray byte has been replaced.
  EXPECT_THAT(err, HasSubstr(under_wine() ? "'\ufffd\\u001b'" : "'\\u009b\\u001b'"));
}

TEST_F(CommandLine, APresetLargerThanAnySourceReadsBack) {
  folder.write("big.bin", std::string(9 << 20, 'x'));
  folder.write("a.asm", ";@ set roms none\n*=$1000\n jmp *\n .binary \"big.bin\", 0, 1\n");
  ASSERT_EQ(run("export a.asm -o a.json"), 0) << err;
  ASSERT_GT(std::filesystem::file_size(folder.path() / "a.json"), 16 << 20);
  ASSERT_EQ(run("peek a.json 0x1003 1"), 0) << err;
  EXPECT_EQ(out, "78\n");

  EXPECT_EQ(run("check huge.json", "truncate -s 129M huge.json &&"), 1);
  EXPECT_THAT(err, HasSubstr("over the limit of 128 MB"));
}

}  // namespace
}  // namespace demoscope
