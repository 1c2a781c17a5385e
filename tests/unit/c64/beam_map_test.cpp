#include "core/beam_map.hpp"

#include <map>

#include "core/inspect/overlay.hpp"
#include "rig.hpp"

namespace demoscope::c64 {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Takes an interrupt on that line, whose handler runs `code`.
std::string interrupted_at(int line, const std::string& code, const std::string& start_up = "") {
  return whole_program(" sei\n lda #<irq\n sta $fffe\n lda #>irq\n sta $ffff\n" +
                           stores({{1, 0x35},
                                   {0xdc0d, 0x7f},
                                   {0xd011, 0x1b | (line >> 1 & 0x80)},
                                   {0xd012, line & 0xff},
                                   {0xd01a, 1}}) +
                           start_up + " lda $dc0d\n asl $d019\n cli\n",
                       "irq\n" + code + "\n asl $d019\n rti\n");
}

struct Mapped {
  explicit Mapped(const std::string& text, const char* standard = "pal") : rig(text) {
    rig.setup.settings["standard"] = standard;
    timeline.emplace(rig.program, rig.setup, Timeline::kFullHistory);
    timeline->seek({3});
    map = *rig.program->beam_map(*timeline, 3);
  }

  [[nodiscard]] std::vector<BeamEvent> marked(BeamMark mark) const {
    std::vector<BeamEvent> found;
    std::copy_if(map.events.begin(), map.events.end(), std::back_inserter(found),
                 [&](const BeamEvent& event) { return event.mark == mark; });
    return found;
  }
  [[nodiscard]] Beam start_of(const BeamEvent& event) const {
    return map.beam_of(event.cycles.start);
  }

  Rig rig;
  std::optional<Timeline> timeline;
  BeamMap map;
};

TEST(BeamMap, BadLinesAndSpritesTakeTheirCycles) {
  const Mapped mapped(whole_program(stores({{0xd011, 0x1b}, {0xd015, 8}, {0xd007, 100}})));
  std::map<int, int> bad;
  for (const BeamEvent& event : mapped.marked(BeamMark::bad_line)) {
    bad[mapped.start_of(event).line] += event.cycles.length;
  }
  EXPECT_EQ(bad.size(), 25);
  EXPECT_EQ(bad[51], 43);
  EXPECT_EQ(bad[243], 43);
  EXPECT_THAT(mapped.map.events_at({51, 10}), IsEmpty());
  EXPECT_EQ(mapped.map.events_at({51, 11}).size(), 1);

  int fetching = 0;
  for (const BeamEvent& event : mapped.marked(BeamMark::sprite_fetch))
    fetching += event.cycles.length;
  EXPECT_EQ(fetching, 21 * 5);
  EXPECT_THAT(mapped.map.events_at({101, 0}).at(0)->text, HasSubstr("sprite 3"));
}

TEST(BeamMap, AColourStoreLiesWhereItsColourStartsAndLeadsToItsStep) {
  const std::string flash = " nop\n nop\n nop\n" + stores({{0xd020, 2}, {0xd020, 0}});
  for (const auto& [standard, line] : {std::pair{"pal", 20}, {"ntsc", 45}, {"ntsc", 5}}) {
    Mapped mapped(interrupted_at(line, flash), standard);
    const std::vector<BeamEvent> writes = mapped.marked(BeamMark::colour_write);
    ASSERT_EQ(writes.size(), 2);
    EXPECT_EQ(writes[0].text, "$02 to $d020, border colour: red");

    const Beam beam = mapped.start_of(writes[0]);
    const Rect cell = mapped.map.cell_of(beam);
    const Picture picture = mapped.timeline->picture();
    EXPECT_EQ(beam.line, line);
    EXPECT_EQ(picture.at({cell.x - 1, cell.y}), 0) << standard << line;
    EXPECT_EQ(picture.at({cell.x, cell.y}), 2) << standard << line;
    EXPECT_EQ(mapped.map.beam_near({cell.x + 2, cell.y - 2}, 3), beam);
    EXPECT_NE(mapped.map.beam_near({cell.x + 2, cell.y - 4}, 3), beam);

    const BeamStep* step = mapped.map.step_at(beam);
    ASSERT_NE(step, nullptr);
    EXPECT_EQ(step->op, "sta");
    EXPECT_EQ(step->beam, (Beam{line, beam.cycle - 3}));
    EXPECT_EQ(
        OverlayTracker().levels(*mapped.timeline, Overlay::beam)[cell.y * picture.width + cell.x],
        int(BeamMark::colour_write));
  }
}

TEST(BeamMap, AnInterruptIsAskedForEnteredAndHandled) {
  const Mapped mapped(interrupted_at(260, " nop"));
  const std::vector<BeamEvent> interrupts = mapped.marked(BeamMark::interrupt);
  ASSERT_EQ(interrupts.size(), 2);
  EXPECT_EQ(interrupts[0].text, "The video chip asks for an IRQ: raster");
  EXPECT_EQ(mapped.start_of(interrupts[0]), (Beam{260, 0}));
  EXPECT_EQ(interrupts[1].text, "The CPU enters the IRQ, at irq");
  EXPECT_EQ(interrupts[1].cycles.length, 7);
  EXPECT_EQ(mapped.marked(BeamMark::handler).at(0).cycles,
            (CycleRun{interrupts[1].cycles.start, 7 + 2 + 6 + 6}));
}

TEST(BeamMap, AHandlerThatCrossesTheEndOfTheFrameShowsOnBothSides) {
  const Mapped mapped(interrupted_at(310, " ldx #60\n- dex\n bne -"));
  const std::vector<BeamEvent> handlers = mapped.marked(BeamMark::handler);
  ASSERT_EQ(handlers.size(), 2);
  EXPECT_EQ(handlers[0].cycles.start, 0);
  EXPECT_EQ(mapped.map.beam_of(handlers[0].cycles.end()).line, 3);
  EXPECT_EQ(mapped.start_of(handlers[1]).line, 310);
  EXPECT_EQ(handlers[1].cycles.end(), 312 * 63);
}

TEST(BeamMap, AStoreToTheRamUnderTheChipsIsNoRegisterWrite) {
  const Mapped mapped(
      interrupted_at(260, stores({{1, 0x34}, {0xd020, 2}, {1, 0x35}, {0xd040, 9}})));
  EXPECT_THAT(mapped.marked(BeamMark::colour_write), IsEmpty());
  EXPECT_THAT(mapped.marked(BeamMark::sprite_write),
              ElementsAre(testing::Field(&BeamEvent::text, "$09 to $d000, sprite 0's X: 9")));
}

TEST(BeamMap, StepsFollowEachOtherWithNoGap) {
  const Mapped mapped(interrupted_at(50, " ldx #40\n- inc $d020\n dex\n bne -",
                                     stores({{0xd015, 0xff}, {0xd001, 52}})));
  const BeamMap& map = mapped.map;
  for (std::size_t index = 1; index < map.steps.size(); ++index) {
    ASSERT_EQ(map.cycles_of(map.steps[index - 1]).end(), map.cycles_of(map.steps[index]).start);
  }
  for (const BeamEvent& write : mapped.marked(BeamMark::colour_write)) {
    ASSERT_EQ(map.step_at(mapped.start_of(write))->op, "inc");
  }
}

}  // namespace
}  // namespace demoscope::c64
