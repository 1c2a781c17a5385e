#include <fmt/core.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "c64/cpu/cpu.hpp"
#include "c64/cpu/flow.hpp"
#include "core/inspect/loops.hpp"
#include "core/inspect/paint.hpp"
#include "core/inspect/trail.hpp"
#include "core/inspect/watch.hpp"
#include "flat_bus.hpp"
#include "rig.hpp"

namespace demoscope::c64 {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Outcome {
  Registers cpu;
  std::array<std::uint8_t, kMemorySize> memory{};
};

Outcome run_one(const Outcome& before) {
  Outcome after = before;
  FlatBus bus(after.memory);
  Cpu cpu(bus, before.cpu);
  cpu.step();
  after.cpu = cpu.registers();
  return after;
}

RC_GTEST_PROP(Flow, SaysAllThatEachInstructionUsesAndSets, ()) {
  const auto byte = [] { return *rc::gen::resize(100, rc::gen::arbitrary<std::uint8_t>()); };
  Outcome before{
      {0x1000, byte(), byte(), byte(), byte(), std::uint8_t((byte() & ~kBreak) | kAlwaysSet)}};
  before.memory.fill(byte());
  for (int code = *rc::gen::resize(100, rc::gen::inRange(0, 8)); code < 256; code += 8) {
    const Opcode& opcode = kOpcodes[code];
    const Flow flow = flow_of(opcode);
    RC_LOG() << "opcode " << code << '\n';
    before.memory[0x1000] = std::uint8_t(code);
    const Outcome after = run_one(before);
    for (const Holder holder : kHolders) {
      if (holder == Holder::s) continue;
      if (!flow.to.has(holder))
        RC_ASSERT(held_in(holder, after.cpu) == held_in(holder, before.cpu));
      if (flow.from.has(holder) || index_of(opcode.mode) == holder) continue;

      Outcome other = before;
      if (holder <= Holder::y) {
        other.cpu.set(Register(holder), held_in(holder, before.cpu) ^ 0x5b);
      } else {
        other.cpu.p ^= holder == Holder::carry      ? kCarry
                       : holder == Holder::overflow ? kOverflow
                                                    : kNegative | kZero;
      }
      const Outcome changed = run_one(other);
      RC_ASSERT(changed.memory == after.memory);
      RC_ASSERT(changed.cpu.pc == after.cpu.pc);
      for (const Holder result : kHolders) {
        if (flow.to.has(result))
          RC_ASSERT(held_in(result, changed.cpu) == held_in(result, after.cpu));
      }
    }
  }
}

/// Turns the rows of char 0, which fills the screen, once a frame in the lower border.
constexpr const char* kTurning = R"(
ink = 3 + 4
        * = $1000
        sei
        lda #$18
        sta $d018
        lda #ink
        sta $d800
        lda #0
        sta $0400
wait    lda #251
-       cmp $d012
        beq -
-       cmp $d012
        bne -
        ldy shape + 7
        ldx #7
move    lda shape - 1,x
        sta shape,x
        dex
        bne move
        sty shape
        jmp wait
        * = $2000
shape   .byte $81, $42, $24, $18, 0, 0, 0, 0
)";

class Why : public testing::Test {
 protected:
  Timeline& start(int frame) {
    timeline.emplace(rig.program, rig.setup, Timeline::kFullHistory).seek({frame});
    return timeline.value();
  }
  [[nodiscard]] SourceSpan instruction(std::string_view text) const {
    const auto at = std::uint32_t(rig.program->source().files[0].text.find(text));
    return rig.program->expression_at({0, at, at + 1}).value();
  }
  static std::vector<std::string> texts(const Trail& trail) {
    std::vector<std::string> all;
    for (const TrailNode& node : trail.nodes()) all.push_back(trail.text_of(node.cause));
    return all;
  }

  Rig rig{kTurning};
  std::optional<Timeline> timeline;
};

TEST_F(Why, APixelLeadsThroughEachMoveToItsByte) {
  // Frame 42 shows 41 moves, since its own comes after the beam: row 2 then has what began in
  // row 1.
  Timeline& run = start(42);
  const Point pixel{32 + 1, 35 + 2};
  ASSERT_EQ(run.picture().at(pixel), 7);
  Trail trail = Trail::of_pixel(run, {42}, pixel);
  ASSERT_TRUE(trail.grow());
  const auto& nodes = trail.nodes();
  EXPECT_EQ(trail.text_of(nodes[0].cause), "sta shape,x");
  EXPECT_EQ(nodes[0].cause.at.frame, 41);

  const TrailNode& moves = nodes[nodes[0].from.back()];
  EXPECT_EQ(moves.folded.size() + 1, 2U * 41 - 1);
  const TrailNode& line = nodes[moves.from.back()];
  EXPECT_THAT(trail.text_of(line.cause), HasSubstr(".byte"));
  ASSERT_EQ(line.from.size(), 1U);
  EXPECT_EQ(trail.text_of(nodes[line.from[0]].cause), "$42");
  EXPECT_EQ(nodes[line.from[0]].cause.value, Argument(66.0));

  EXPECT_THAT(texts(trail), testing::IsSupersetOf({"ldx #7", "sta $d800", "ink", "3", "4"}));
  EXPECT_EQ(nodes[trail.state().back()].cause.role, "colour");
}

TEST_F(Why, FollowsRewrittenCodeCarriesAndChips) {
  rig = Rig("*=$1000\n sei\n lda $d012\n sec\n adc #9\n sta op+1\nop lda #0\n sta $c000\n jmp *\n");
  Trail trail = Trail::of_step(start(1), {1, 7});
  trail.grow();
  EXPECT_THAT(texts(trail), ElementsAre("sta $c000", "lda #0", "sta op+1", "adc #9", "lda $d012",
                                        "sec", "9", "$d012, from the chip"));
  EXPECT_THROW(Trail::of_step(start(1), {1, 100'000}), Error);
}

TEST_F(Why, NamesTheBranchesThatLedToAStore) {
  const auto conditions = [&](int x) {
    rig =
        Rig(fmt::format("*=$1000\n sei\n ldx #{}\n cpx #1\n beq one\n jsr put\n jmp done\n"
                        "one jsr put\ndone stx $c001\n jmp *\nput stx $c000\n rts\n",
                        x));
    std::vector<std::string> all;
    for (const int step : {6, x == 1 ? 8 : 9}) {
      Trail trail = Trail::of_step(start(1), {1, step});
      trail.grow();
      all.push_back(texts(trail)[0]);
      for (const std::size_t each : trail.nodes()[0].conditions) {
        const TrailNode& node = trail.nodes()[each];
        all.back() += fmt::format(", {} {} by {}", texts(trail)[each], node.cause.role,
                                  texts(trail)[node.from.at(0)]);
      }
    }
    return all;
  };
  EXPECT_THAT(conditions(1), ElementsAre("stx $c000, beq one taken by cpx #1", "stx $c001"));
  EXPECT_THAT(conditions(2), ElementsAre("stx $c000, beq one not taken by cpx #1", "stx $c001"));
}

TEST_F(Why, ALongChainIsCutAndCanBeExtended) {
  rig = Rig("*=$1000\n sei\n ldx #5\nl inx\n jmp l\n");
  Trail trail = Trail::of_step(start(1), {1, 201});
  trail.grow();
  EXPECT_EQ(trail.nodes().back().level, Trail::kUsualLevels);
  ASSERT_TRUE(trail.nodes().back().cut);
  trail.extend(trail.nodes().size() - 1);
  trail.grow();
  EXPECT_EQ(texts(trail).back(), "5");
}

TEST_F(Why, WatchesRegistersLabelsAndMemory) {
  const std::vector<Watched> watched{{"X*2"},       {"shape"},
                                     {"[shape+x]"}, {"peek([shape+1]*0+shape+2)"},
                                     {"1/x"},       {{}, instruction("dex")}};
  EXPECT_THAT(values_at(start(1), {{1}}, watched),
              ElementsAre(Argument(0.0), Argument(8192.0), Argument(0.0), Argument(66.0),
                          Argument(), Argument(0.0)));
  for (const char* text : {"shap", "[shape", "1+"})
    EXPECT_THROW((void)rig.program->formula(text), Error);
}

TEST_F(Why, PaintsWithTheStoresThatTheBeamSaw) {
  Timeline& run = start(3);
  Painter painter(run, {{}, instruction("lda shape - 1,x")});
  Painting painting;
  for (const int frame : {3, 4, 2}) {
    ASSERT_TRUE(painter.paint({frame}, painting));
    // Frame f shows f - 1 moves, which have taken the first byte that far down.
    const int row = 35 + frame - 1;
    EXPECT_EQ(painting.values[row * painting.picture.width + 32], 0x81) << frame;
    EXPECT_EQ(painting.picture.at({32, row}), 255);
    EXPECT_EQ(painting.picture.at({0, 0}), 0);
  }
}

TEST_F(Why, HoldsAnInstructionAndFindsTheNextTurn) {
  std::vector<int> loads;
  watch_frame(start(2), 2, {}, [&](const Step& step, const Machine& /*machine*/, auto /*values*/) {
    if (step.span == instruction("lda shape - 1,x")) loads.push_back(step.number);
  });
  EXPECT_EQ(next_turn(start(2), {2, loads[0] + 1}), (Position{2, loads[1]}));

  rig.setup.held = {{instruction("lda shape - 1,x"), 0xff}};
  rig.run_to(1);
  EXPECT_THAT(rig.bytes_at(0x2000, 3), ElementsAre(0, 0xff, 0xff));
}

}  // namespace
}  // namespace demoscope::c64
