// A third machine runs under all the shared code, through one line in the table of machines.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "cli/command_line.hpp"
#include "core/inspect/pixel_history.hpp"
#include "library/catalogue.hpp"
#include "library/session.hpp"
#include "machines/machines.hpp"
#include "platform/paths.hpp"
#include "scratch_folder.hpp"
#include "toy/toy_machine.hpp"

namespace demoscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Toy : public testing::Test {
 protected:
  static void SetUpTestSuite() { machines().push_back(&toy::language()); }

  /// Returns what it printed. Each `@` is the test's folder.
  std::string command(std::vector<std::string> words) {
    for (std::string& word : words) {
      if (word.starts_with('@')) word = to_utf8(folder.path() / word.substr(1));
    }
    testing::internal::CaptureStdout();
    EXPECT_EQ(app::run_command_line(words), 0);
    return testing::internal::GetCapturedStdout();
  }

  ScratchFolder folder;
  std::filesystem::path file = folder.write("dabs.toy", "1 2\n3\n");
};

TEST_F(Toy, RewindsTweaksAndExplainsAPixel) {
  Session session(open_file(file));
  Player& player = session.player();
  player.seek({2, 1});
  const Picture early = player.picture();
  EXPECT_THAT(std::span(early.pixels).first(5), ElementsAre(1, 2, 3, 1, 0));
  player.seek({30});
  player.seek({2, 1});
  EXPECT_TRUE(player.picture() == early);

  Timeline timeline(player.program(), player.setup(), Timeline::kNoHistory);
  timeline.seek({2});
  const PixelHistory history = pixel_history(timeline, {2}, {4, 0});
  ASSERT_EQ(history.writes.size(), 1U);
  EXPECT_EQ(history.writes[0].position, (Position{2, 2}));

  session.document().set_literal(0, 3);
  session.update(0);
  EXPECT_EQ(player.picture().pixels[0], 3);
}

TEST_F(Toy, RunsUnderEveryFormOfTheCommandLine) {
  command({"check", "@dabs.toy"});
  EXPECT_THAT(command({"params", "@dabs.toy"}), HasSubstr("n3"));
  EXPECT_THAT(command({"peek", "@dabs.toy", "0", "4", "--frame", "2"}), HasSubstr("01 02 03 01"));
  EXPECT_THAT(command({"trace", "@dabs.toy", "--pixel", "2,0"}),
              HasSubstr(R"("op":"paint","args":[3],"line":2)"));

  command({"export", "@dabs.toy", "--set", "n2=0", "-o", "@kept.json"});
  command({"render", "@kept.json", "-o", "@a.idx"});
  EXPECT_THAT(folder.read("a.idx"), StartsWith(std::string("\1\0\3\0", 4)));
  command({"render", "@dabs.toy", "--loop", "--from", "30", "--overlay", "age", "-o", "@a.gif"});
  EXPECT_THAT(folder.read("a.gif"), StartsWith("GIF89a"));
  command({"sweep", "@dabs.toy", "--x", "n1=0:3:4", "-o", "@a.png"});
  EXPECT_THAT(folder.read("a.png"), StartsWith("\x89PNG"));
}

}  // namespace
}  // namespace demoscope
