// Whole sources, ours and the article's, against the real 64tass.
#include "c64/assembler/editing.hpp"
#include "c64/cpu/cpu.hpp"
#include "flat_bus.hpp"
#include "real_assembler.hpp"

namespace demoscope::c64::assembler_tests {
namespace {

namespace fs = std::filesystem;

TEST_F(RealAssembler, StudiesAndStarter) {
  compare(kTass, starter_source());
  for (const auto& entry : fs::directory_iterator(DEMOSCOPE_ROOT "/effects/studies")) {
    if (entry.path().extension() != ".asm") continue;
    const Assembler study = read(std::string(as_text(read_file(entry.path()))));
    compare(kTass, study.source().files[0].text);

    // Every choice and toggle picks other code.
    for (const Parameter& parameter : study.outline().parameters) {
      const bool toggle = parameter.kind == ParameterKind::toggle;
      if (!toggle && parameter.kind != ParameterKind::choice) continue;
      for (Raw choice = 0; choice < (toggle ? 2 : std::ssize(parameter.choices)); ++choice) {
        auto values = study.outline().default_setup().values;
        values[parameter.first_literal] = choice;
        EXPECT_TRUE(prg_of(study.assemble(values)) ==
                    theirs(kTass, study.bake(values).files[0].text))
            << entry.path() << ' ' << parameter.name << '=' << choice;
      }
    }
  }
}

/// From `first` up to and including the jump to `last`, with X = 7.
std::int64_t cycles_between(std::array<std::uint8_t, 0x10000>& memory, int first, int last) {
  FlatBus bus(memory);
  Cpu cpu(bus, Registers{.pc = std::uint16_t(first), .x = 7});
  while (cpu.pc() != last && bus.cycles() < 1000) cpu.step();
  return bus.cycles();
}

TEST_F(RealAssembler, TheArticlesListing) {
  const fs::path path = DEMOSCOPE_ROOT "/../shared/sources/snow.txt";
  if (!fs::exists(path)) GTEST_SKIP() << "the article is not at " << path;
  const std::string article(as_text(read_file(path)));
  const std::size_t begin = article.find("; snowfall anim");
  const std::string listing = article.substr(begin, article.find("This code can be") - begin);

  const Assembler bare = read(listing);
  const Needs needs = bare.needs(bare.outline().default_setup().values);
  ASSERT_EQ(needs.names.size(), 3);
  const Assembly ours = assemble(
      bare, {0x1000,
             {{"snowstrip", 0x1100}, {"chardown_temp", 0x1101}, {"reset_bkgrd_anim_tmr", 0x1102}}});
  EXPECT_EQ(prg_of(ours), theirs(kTass,
                                 "snowstrip = $1100\nchardown_temp = $1101\n"
                                 "reset_bkgrd_anim_tmr = $1102\n* = $1000\n" +
                                     listing));

  std::array<std::uint8_t, 0x10000> memory{};
  std::copy(ours.segments[0].bytes.begin(), ours.segments[0].bytes.end(), &memory[0x1000]);
  EXPECT_EQ(cycles_between(memory, 0x1000, 0x1102), 144);
  EXPECT_EQ(cycles_between(memory, 0x1000, 0x1102), 145);
}

}  // namespace
}  // namespace demoscope::c64::assembler_tests
