#include "library/preset.hpp"

#include "core/files.hpp"
#include "core/values.hpp"
#include "library/embedded.hpp"
#include "library/preset_store.hpp"
#include "scratch_folder.hpp"
#include "support.hpp"

namespace demoscope {
namespace {

std::string value_of(const Effect& effect, const char* name) {
  return value_text(effect.outline(), require_parameter(effect.outline(), name),
                    effect.setup.values);
}

void expect_round_trip(const Effect& effect) {
  const Effect read = read_preset("p.json", write_preset(effect));
  EXPECT_TRUE(read.source() == effect.source());
  EXPECT_TRUE(read.setup == effect.setup);
  EXPECT_EQ(read.position, effect.position);
  EXPECT_EQ(read.pins, effect.pins);
}

TEST(Preset, EveryBuiltInOneRunsAndNamesAllItsParameters) {
  ASSERT_FALSE(embedded_presets().empty());
  for (const EmbeddedFile& file : embedded_presets()) {
    SCOPED_TRACE(file.name);
    const Effect effect = read_preset(std::string(file.name), file.contents);
    EXPECT_TRUE(file.name.starts_with(effect.name + "/"));
    EXPECT_FALSE(run_straight(effect.program, effect.setup, {5}).machine().failure());
    for (const Parameter& parameter : effect.outline().parameters) {
      if (!parameter.marked) continue;
      EXPECT_THAT(std::string(file.contents), HasSubstr('"' + parameter.name + '"'));
    }
    expect_round_trip(effect);
  }
}

// These files never change: what users saved must go on giving the same picture.
TEST(Preset, Format1OpensAsItWasSaved) {
  const std::map<std::string, std::uint32_t> pictures{{"moon.json", 0xd2fcca44},
                                                      {"vertigo.json", 0x778520b1},
                                                      {"snow.json", 0xfbf25766},
                                                      {"snow_unused_moves.json", 0x6a5b0f9f},
                                                      {"own_cart.json", 0xcfb5d38b}};
  for (const auto& [name, expected] : pictures) {
    const Effect effect = open_file(DEMOSCOPE_ROOT "/tests/fixtures/format1/" + name);
    const Picture picture = run_straight(effect.program, effect.setup, effect.position).picture();
    std::uint32_t hash = 2166136261;  // FNV-1a
    for (const std::uint8_t pixel : picture.pixels) hash = (hash ^ pixel) * 16777619;
    EXPECT_EQ(hash, expected) << name;
  }
}

TEST(Preset, HoldsAllThatAUsersPictureDependsOn) {
  const ScratchFolder folder;
  folder.write("part.lua", "function dot() pset(3,4,5) end -- caf\xe9\n");
  Effect effect = open_file(folder.write("cart.lua", "#include part.lua\r\nr=.1 dot()\r\n"));
  ASSERT_FALSE(effect.draft);
  effect.position = {12, 3};
  effect.setup.seed = -5;
  effect.setup.cpu = CpuMode::unlimited;
  effect.setup.values[0] = 0x1234;
  effect.setup.events = {{{2, 1}, EventKind::poke, 0x6000, 7}, {{2}, EventKind::mouse, 0, -3}};
  effect.setup.muted = {{1, 15, 26}};
  effect.pins = {2};
  std::filesystem::remove(folder.path() / "part.lua");
  expect_round_trip(effect);
}

TEST(Preset, ABuiltInCarriesItsSourceOnlyWhenItPointsIntoIt) {
  Effect effect = open_built_in("moon");
  EXPECT_THAT(write_preset(effect), testing::Not(HasSubstr("\"source\"")));
  effect.setup.values[effect.outline().find("n1")->first_literal] += 1;
  EXPECT_THAT(write_preset(effect), HasSubstr("\"source\""));
  expect_round_trip(effect);
}

TEST(Preset, ReadsAsPeopleTypeAndSaveIt) {
  const Effect effect = read_preset(
      "p.json",
      "\xef\xbb\xbf\r\n{\"params\":{\"arms\":4.0,\"fill_pattern\":23130,\"twist\":1e-1},\r\n"
      "\"frame\":60.0,\"effect\":\"Vertigo\",\"format\":1.0}\r\n\r\n");
  EXPECT_EQ(effect.position, Position{60});
  EXPECT_EQ(value_of(effect, "arms"), "4");
  EXPECT_EQ(value_of(effect, "fill_pattern"), "0x5a5a");
  EXPECT_EQ(value_of(effect, "twist"), "0.1");
}

TEST(Preset, AFaultNamesTheFileAndField) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("params":{"z_facter":1})",
       "p.json: field 'params.z_facter': unknown parameter 'z_facter'; did you mean 'z_factor'?"},
      {R"("params":{"z_factor":"wide"})", "field 'params.z_factor'"},
      {R"("params":{"z_factor":[1]})", "field 'params.z_factor': expected a number"},
      {R"("params":{"z_factor":1e9})", "below 32768"},
      {R"("params":{"n1":1})", "needs a 'source' field"},
      {R"("frame":0)", "field 'frame': expected a whole number from 1"},
      {R"("frames":3)", "did you mean 'frame'?"},
      {R"("cpu":"fast")", "field 'cpu': expected one of console, unlimited"},
      {R"("seed":1,"seed":2)", "field 'seed' is given twice"},
      {R"("events":[{"frame":2,"kind":"poke","target":70000,"value":1}])",
       "field 'events[0].target'"},
      {"\n\"seed\":,", "p.json:2:8: not valid JSON"}};
  for (const auto& each : cases) {
    const std::string json = R"({"format":1,"effect":"moon",)" + each.first + "}";
    EXPECT_THAT(error_of([&] { read_preset("p.json", json); }), HasSubstr(each.second));
  }
  EXPECT_THAT(error_of([] { read_preset("p.json", R"({"format":2,"new":1})"); }),
              HasSubstr("needs a newer demoscope"));
  EXPECT_THAT(error_of([] { read_preset("p.json", std::string(100'000, '[')); }),
              HasSubstr("nested too deeply"));
}

TEST(Preset, ItsSourceAndAPasteReadNoFile) {
  const ScratchFolder folder;
  const std::string include = "#include " + to_utf8(folder.write("part.lua", "a=1"));
  const std::string json =
      R"({"format":1,"effect":"x","source":{"machine":"pico8","files":[{"name":"x","text":")" +
      include + "\"}]}}";
  for (const Effect& effect : {open_paste(include), open_file(folder.write("p.json", json))}) {
    EXPECT_THAT(draft_error(effect).value().message, HasSubstr("reads no files"));
  }
}

TEST(PresetStore, KeepsAnyNameInsideItsFolder) {
  const ScratchFolder folder;
  const PresetStore store(folder.path());
  const Effect moon = open_built_in("moon");
  const std::string name = "../100% \"blue\" ##1";
  store.save(moon, name);
  EXPECT_EQ(store.path_of("moon", name).parent_path(), folder.path() / "moon");
  EXPECT_EQ(store.list("moon").back().name, name);

  store.save(moon, "other");
  EXPECT_THAT(error_of([&] { store.rename("moon", name, "other"); }), HasSubstr("already"));
  EXPECT_THAT(error_of([&] { store.save(moon, "midpoints"); }), HasSubstr("built-in"));
  store.rename("moon", name, "third");
  EXPECT_TRUE(store.load(moon, "third").setup == moon.setup);
  store.remove("moon", "third");
  EXPECT_THAT(error_of([&] { (void)store.load(moon, "third"); }), HasSubstr("no preset 'third'"));
}

TEST(AtomicFile, ChangesNothingUntilItCommits) {
  const ScratchFolder folder;
  const auto path = folder.write("kept", "old");
  AtomicFile(path).write(as_bytes("new"));
  EXPECT_EQ(folder.read("kept"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);

  if (!folder.link("link", path)) GTEST_SKIP() << "its end needs a link";
  write_file(folder.path() / "link", as_bytes("new"));
  EXPECT_EQ(folder.read("kept"), "new");
}

}  // namespace
}  // namespace demoscope
