#include <gmock/gmock.h>

#include "c64/machine/machine.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "core/timeline.hpp"
#include "library/catalogue.hpp"
#include "ui/window_driver.hpp"

namespace demoscope::ui_test {
namespace {

using C64Window = WindowTest;

/// Where the next instruction is at that position.
std::string place_in(const Effect& effect, Position position) {
  Timeline timeline(effect.program, effect.setup, Timeline::kNoHistory);
  timeline.seek(position);
  const c64::C64& machine = c64::as_c64(timeline.machine());
  return machine.names().near(machine.registers().pc);
}

TEST_F(C64Window, RunsToTheRoutineAndStepsThroughIt) {
  const Effect snow = open_built_in("snow");
  launch({"snow", "--paused"});
  area("CPU/char 196");
  area("CPU/char 197");
  area("CPU/Routine cost");
  click("CPU/Run to the next call");
  wait_until("the call", [&] { return position().frame == 4; });
  const Position call = position();
  EXPECT_EQ(place_in(snow, call), "animate");
  press("F11");
  EXPECT_EQ(position(), (Position{4, call.step + 1}));
  press("shift+F11");
  EXPECT_THAT(place_in(snow, position()), testing::StartsWith("frame+"));
}

TEST_F(C64Window, StartsWithTheSettingsThatItIsGiven) {
  const auto path = folder_ / "main.asm";
  std::filesystem::create_directories(folder_ / "parts");
  write_file(folder_ / "parts" / "shade.asm", as_bytes("shade = 5\n"));
  write_file(path,
             as_bytes("* = $1000\n .include \"shade.asm\"\n lda #shade\n sta $d020\n jmp *\n"));
  launch({path.string(), "--paused", "--setting", "include=parts", "--setting", "roms=none"});
  write_file(folder_ / "same.asm",
             as_bytes(";@ set roms none\n* = $1000\n lda #5\n sta $d020\n jmp *\n"));
  const Effect wanted = open_file(folder_ / "same.asm");
  wait_for_picture(wanted);
}

TEST_F(C64Window, TheWarningLeadsToTheStrayWrite) {
  launch({"snow", "--paused", "--set", "load_x=0"});
  click("CPU/Stray write");
  wait_until("the second call", [&] { return position().frame == 8; });
}

TEST_F(C64Window, PaintingACharChangesThePicture) {
  launch({"snow", "--paused"});
  area("CPU/char 196");
  click("Tab/Chars");
  const Rect grid = area("Chars/Starting shape");
  click_at({grid.x + 3, grid.y + 3});

  Effect snow = open_built_in("snow");
  snow.setup.values[snow.outline().find("flake_1")->first_literal] ^= 0x80;
  wait_for_picture(snow);
}

TEST_F(C64Window, OffersToRunABareRoutine) {
  write_file(folder_ / "flip.asm",
             as_bytes("flip lda $2008,x\n eor #$ff\n sta $2008,x\n jmp done\n"));
  launch({"flip.asm", "--paused"});
  enter("Dialog/entry_x", "3");
  click("Dialog/Run");
  wait_until("playback", [&] { return position().frame > 5; });
  press("space");

  Effect flip = open_file(folder_ / "flip.asm");
  flip.setup.settings = {{"test_screen", "on"}, {"entry_x", "3"}};
  wait_for_picture(at(flip, position()));
}

}  // namespace
}  // namespace demoscope::ui_test
