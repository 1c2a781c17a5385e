#include <gtest/gtest.h>

#include "c64/language.hpp"
#include "c64/program.hpp"
#include "core/files.hpp"

namespace demoscope::c64 {
namespace {

TEST(SharedAssembly, LastsAsLongAsAMachineOfItsSetupAndNoLonger) {
  const auto program = std::make_shared<const C64Program>(
      Source{&language(), {{"a.asm", " * = $1000\nstart lda #0\n jmp start\n"}}}, no_files());
  const auto with_value = [&](Raw value) {
    demoscope::Setup setup = program->outline().default_setup();
    setup.values.back() = value;
    return setup;
  };
  std::unique_ptr<Machine> machine = program->start(with_value(1));
  const std::weak_ptr<const Launch> first = program->launch(with_value(1)).assembled;
  for (Raw value = 2; value < 20; ++value) {
    EXPECT_EQ(program->launch(with_value(value)).code.segments[0].bytes[1], value);
  }
  EXPECT_EQ(program->launch(with_value(1)).assembled, first.lock());
  static_cast<void>(program->launch(with_value(2)));
  machine.reset();
  EXPECT_TRUE(first.expired());
}

}  // namespace
}  // namespace demoscope::c64
