// What each system's folder of `effects/platform` must do alike.
#include <fmt/core.h>

#include <algorithm>
#include <system_error>

#include "core/files.hpp"
#include "library/preset_store.hpp"
#include "platform/child_process.hpp"
#include "platform/paths.hpp"
#include "scratch_folder.hpp"
#include "unit/library/support.hpp"

namespace demoscope {
namespace {

TEST(ChildProcess, GetsEachArgumentAsItWasGivenAndAllItsInput) {
  std::vector<std::string> arguments{DEMOSCOPE_REPEATER};
  std::string expected;
  for (const char* argument : {"", "two words", R"(a"b)", R"(C:\a b\)", R"(\\"\)", R"(a\\b)", "\t",
                               "%PATH% & $HOME | ^ ;", "file:雪 é.mp4"}) {
    arguments.emplace_back(argument);
    expected += fmt::format("[{}]", argument);
  }
  const auto child = start_process(arguments);
  EXPECT_TRUE(child->write(Bytes(3'000'000, 'x')));
  EXPECT_TRUE(child->wait());
  EXPECT_EQ(child->printed(1000), expected + "3000000");
}

TEST(ChildProcess, OneEndsWhileAnotherRunsAndSaysThatItFailed) {
  const auto first = start_process({DEMOSCOPE_REPEATER});
  const auto second = start_process({DEMOSCOPE_REPEATER});
  EXPECT_FALSE(first->wait());
  EXPECT_EQ(first->printed(1000), "0");
}

TEST(ChildProcess, IsNotTakenFromTheWorkingFolder) {
  const ScratchFolder folder;
  const std::filesystem::path repeater = to_path(DEMOSCOPE_REPEATER);
  std::filesystem::copy_file(repeater, folder.path() / ("stray" + to_utf8(repeater.extension())));
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  EXPECT_THROW(start_process({"stray"}), std::system_error);
  std::filesystem::current_path(before);
}

TEST(PresetNames, AnyNameIsKeptAsTyped) {
  const ScratchFolder folder;
  const PresetStore store(folder.path());
  const Effect moon = open_built_in("moon");
  for (const std::string name : {"con", "Aux.old", "com1", "a:b", "why?", R"(<"*|">)", "more...",
                                 "end ", "月の海", "Mixed"}) {
    store.save(moon, name);
    const std::vector<PresetEntry> all = store.list("moon");
    const auto is_it = [&](const PresetEntry& entry) { return entry.name == name; };
    EXPECT_EQ(std::count_if(all.begin(), all.end(), is_it), 1) << name;
    EXPECT_TRUE(store.load(moon, name).setup == moon.setup) << name;
  }
  store.rename("moon", "Mixed", "mixed");
  EXPECT_TRUE(store.exists("moon", "mixed"));
}

}  // namespace
}  // namespace demoscope
