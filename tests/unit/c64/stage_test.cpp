#include "c64/debug/survey.hpp"
#include "c64/files/prg.hpp"
#include "c64/stage/paint.hpp"
#include "rig.hpp"

namespace demoscope::c64 {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

void paint_on(Rig& rig, const Segment& bytes) {
  paint(rig.setup, rig.program->outline(), rig.start().launch().code, bytes);
}

Rig staged_routine() {
  Rig rig(kBareRoutine);
  rig.setup.settings.insert({{"test_screen", "on"}, {"divisor", "4"}, {"entry_x", "7"}});
  return rig;
}

/// A whole program that builds its screen, and whose routine flips char 1.
constexpr const char* kStudy = R"(;@ set routine flip
        *=$0801
        .byte $0b, 8, 10, 0, $9e, $32, $30, $36, $31, 0, 0, 0
        sei
        lda #$18
        sta $d018
        lda #1
        sta $0400
        sta $d800
main    lda #251
wait    cmp $d012
        bne wait
        jsr flip
leave   lda $d012
        cmp #251
        beq leave
        jmp main
mask = $ff
other = 3
; Inverts the top row.
flip    lda shape
        .if mask == 0
        eor #other
        .else
        eor #mask
        .endif
        sta shape
        rts
        *=$2008
shape   .byte $f0, 0, 0, 0, 0, 0, 0, 1 ;@ glyph
)";

/// The exported program shows what the effect does, once it has had time to set itself up.
void expect_export_to_match(Rig& rig) {
  const Bytes file = rig.exported(".prg");
  ASSERT_TRUE(sys_address(read_prg("out.prg", file)));
  Rig exported("out.prg", file);
  rig.run_to(21);
  bool matched = false;
  for (int frame = 21; frame < 26 && !matched; ++frame) {
    exported.run_to(frame);
    matched = exported.picture() == rig.picture();
  }
  EXPECT_TRUE(matched) << exported.failure();
}

TEST(BareRoutine, NamesWhatIsUndefinedUntilAskedToSupplyIt) {
  Rig rig(kBareRoutine);
  rig.run_to(1);
  EXPECT_THAT(rig.failure(), HasSubstr("test.asm:2:15: 'turn', 'spare', 'done' are undefined"));
  EXPECT_THAT([&] { return rig.exported(".prg"); }, ThrowsMessage<Error>(HasSubstr("undefined")));
  EXPECT_THAT([] { Rig("*=$1000\n lda typo"); }, ThrowsMessage<Error>(HasSubstr("typo")));
}

TEST(BareRoutine, RunsOnEveryNthFrameInStrips) {
  Rig rig = staged_routine();
  paint_on(rig, {0x2620, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}});
  rig.run_to(3);
  EXPECT_THAT(rig.bytes_at(0x0400, 3), ElementsAre(196, 197, 196));
  EXPECT_EQ(rig.machine().peek(0x2620), 1);
  rig.run_to(4);
  EXPECT_THAT(rig.bytes_at(0x2620, 9), ElementsAre(8, 1, 2, 3, 4, 5, 6, 7, 9));
  EXPECT_EQ(rig.byte_at("turn"), 1);
  rig.run_to(8);
  EXPECT_THAT(rig.bytes_at(0x2627, 3), ElementsAre(7, 16, 9));
}

TEST(BareRoutine, GetsTablesPointersValuesAndAnEnding) {
  Rig rig(" lda #step\n beq out\n sta glyph,x\n sty result\n lda (pointer),y");
  rig.setup.settings.insert({{"test_screen", "on"}, {"names", "step=5"}, {"entry_y", "$21"}});
  rig.run_to(3);
  EXPECT_EQ(rig.failure(), "");
  EXPECT_EQ(rig.byte_at("glyph"), 5);
  EXPECT_EQ(rig.byte_at("result"), 0x21);
}

TEST(Settings, AWrongOneIsNamed) {
  const auto starting = [](const char* name, const char* value) {
    return [=] {
      Rig rig = staged_routine();
      rig.setup.settings[name] = value;
      rig.start();
    };
  };
  EXPECT_THAT(starting("routine", "fal"), ThrowsMessage<Error>(HasSubstr("did you mean 'fall'")));
  EXPECT_THAT(starting("divisor", "0"),
              ThrowsMessage<Error>(HasSubstr("'divisor': 0 is not from")));
  EXPECT_THAT(starting("divisr", "1"), ThrowsMessage<Error>(HasSubstr("did you mean 'divisor'")));
  EXPECT_THAT(starting("charset", "$1000"), ThrowsMessage<Error>(HasSubstr("cannot show RAM")));
  EXPECT_THAT(starting("names", "turn"), ThrowsMessage<Error>(HasSubstr("NAME=NUMBER")));
}

/// Char 1 is solid, and is in the first cell; the rest are char 0, which is blank.
void attach_raw_scene(Rig& rig) {
  Bytes screen(1000);
  screen[0] = 1;
  Bytes charset(16);
  std::fill_n(charset.begin() + 8, 8, 0xff);
  rig.setup.attachments = {
      {"scene", screen}, {"scene_colours", Bytes(1000, 5)}, {"scene_charset", charset}};
}

TEST(Scenes, StripsFillOnlyTheEmptyCells) {
  Rig rig = staged_routine();
  attach_raw_scene(rig);
  rig.run_to(1);
  EXPECT_THAT(rig.bytes_at(0x0400, 3), ElementsAre(1, 197, 196));
  EXPECT_EQ(rig.colour_at(0, 0), 5);
  rig.setup.settings["fill"] = "off";
  rig.run_to(1);
  EXPECT_THAT(rig.bytes_at(0x0400, 3), ElementsAre(1, 0, 0));
  rig.setup.attachments.erase("scene_charset");
  EXPECT_THAT([&] { rig.start(); }, ThrowsMessage<Error>(HasSubstr("scene_charset")));
}

TEST(Scenes, AProgramKeepsItsGlyphsAndTheSceneKeepsItsLook) {
  Rig rig(kStudy);
  attach_raw_scene(rig);
  rig.run_to(1);
  EXPECT_THAT(rig.bytes_at(0x0400, 2), ElementsAre(255, 1));
  EXPECT_THAT(rig.colours_from(6, 0, 8), ElementsAre(5, 5, 1, 1, 1, 1, 0, 0));
  rig.run_to(2);
  EXPECT_THAT(rig.colours_from(6, 0, 8), ElementsAre(5, 5, 0, 0, 0, 0, 1, 1));
}

TEST(Scenes, APausedProgramIsAScene) {
  Rig rig = staged_routine();
  rig.setup.attachments["scene"] =
      Rig(whole_program(" jsr draw",
                        "draw" + stores({{0x0405, 9}, {0x2048, 0x80}, {0xd805, 3}}) + " rts"))
          .exported(".prg");
  rig.run_to(1);
  EXPECT_THAT(rig.colours_from(40, 0, 2), ElementsAre(3, 6));
  rig.setup.attachments["scene"] = as_bytes("some other file");
  EXPECT_THAT([&] { rig.start(); }, ThrowsMessage<Error>(HasSubstr("not a CharPad .ctm")));
}

TEST(Scenes, SpritesCrossTheWholeScreen) {
  Rig rig = staged_routine();
  Bytes shape(63, 0xff);
  rig.setup.attachments["scene_sprites"] = shape;
  rig.run_to(11);
  EXPECT_EQ(rig.colour_at(40 - 24 + 10, 95), 7);
  EXPECT_NE(rig.colour_at(40 - 24 + 9, 95), 7);
  rig.run_to(251);
  EXPECT_EQ(rig.colour_at(40 - 24 + 250, 95), 7);
}

TEST(Paint, OutlastsStartUpAndGoesThroughAGlyphParameter) {
  Rig rig(kStudy);
  paint_on(rig, {0xd800, {7}});
  paint_on(rig, {0x2008, {0x80}});
  EXPECT_EQ(rig.setup.attachments["paint"].size(), 3U);
  EXPECT_THAT(as_text(rig.exported(".asm")), HasSubstr("shape   .byte $80,"));
  rig.run_to(3);
  EXPECT_THAT(rig.colours_from(0, 0, 2), ElementsAre(7, 6));
  const TextScreen screen = starting_screens(*rig.program, rig.setup).front();
  EXPECT_EQ(screen.glyphs[1][0], 0x80);
  EXPECT_EQ(screen.colours[0], 7);
}

TEST(Programs, APrgStartsAtItsSysLineOrWhereItIsTold) {
  const Bytes file = Rig(kStudy).exported(".prg");
  Rig rig("study.prg", file, [](const std::string& name) {
    if (name != "study.lbl") throw Error("no such file");
    return as_bytes("al C:2008 .shape\n");
  });
  rig.run_to(1);
  EXPECT_EQ(rig.byte_at("shape"), 0x0f);
  EXPECT_EQ(rig.exported(".prg"), file);

  Rig basic("basic.prg", {0x01, 0x08, 0x00, 0x00, 0xe6, 0x02, 0x60});
  basic.run_to(1);
  EXPECT_THAT(basic.failure(), HasSubstr("no SYS line"));
  basic.setup.settings["start"] = "$0803";
  EXPECT_EQ(basic.run_to(1).peek(2), 1);
}

TEST(Export, APrgHoldsTheSceneTheSpritesAndThePaint) {
  Rig staged = staged_routine();
  attach_raw_scene(staged);
  staged.setup.attachments["scene_sprites"] = Bytes(128, 0x5a);
  expect_export_to_match(staged);

  Rig painted(kStudy);
  paint_on(painted, {0x0400, {0, 1}});
  paint_on(painted, {0xd800, {7, 3}});
  expect_export_to_match(painted);

  for (const char* ending : {" rts", " jmp *"}) {
    Rig high("*=$c000\n" + stores({{0xd018, 0x18}, {0x2100, 0}}) + ending);
    paint_on(high, {0x2100, {0x81}});
    expect_export_to_match(high);
    EXPECT_EQ(high.colour_at(0, 0), 14);
  }
}

TEST(Export, APrgLoadsWhatLiesOutsideBasicsMemory) {
  Rig rig(whole_program(stores({{0xdd00, 0}, {0xd018, 0x04}}) + " lda $0340\n sta $d021",
                        "*=$0340\n .byte 2\n*=$d000\n .byte $aa, $55"));
  rig.run_to(2);
  EXPECT_THAT(rig.colours_from(0, 1, 2), ElementsAre(2, 14));
  expect_export_to_match(rig);
}

TEST(Export, TheRoutineAloneStillRuns) {
  const std::string text(as_text(Rig(kStudy).exported(".routine.asm")));
  EXPECT_THAT(text, HasSubstr("mask = 255\n"));
  EXPECT_THAT(text, Not(HasSubstr("other")));
  EXPECT_THAT(text, HasSubstr("; Inverts the top row.\nflip"));
  EXPECT_THAT(text, Not(HasSubstr("wait")));
  Rig cut(text);
  cut.run_to(1);
  EXPECT_THAT(cut.bytes_at(0x2008, 8), ElementsAre(0x0f, 0, 0, 0, 0, 0, 0, 1));

  Rig whole = staged_routine();
  Rig bare(std::string(as_text(whole.exported(".routine.asm"))));
  whole.run_to(13);
  bare.run_to(13);
  EXPECT_EQ(bare.picture(), whole.picture());
}

}  // namespace
}  // namespace demoscope::c64
