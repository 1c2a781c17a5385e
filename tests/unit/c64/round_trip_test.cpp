// What is listed or exported as source gives the same effect when it is read again.
#include <algorithm>
#include <map>
#include <random>

#include "c64/stage/paint.hpp"
#include "c64/stage/registers.hpp"
#include "rig.hpp"

namespace demoscope::c64 {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

std::string text_of(const Rig& rig, const char* extension) {
  return std::string(as_text(rig.exported(extension)));
}

FileReader only(const std::map<std::string, std::string>& files) {
  return [files](const std::string& name) {
    if (!files.contains(name)) throw Error(name, "is missing");
    return as_bytes(files.at(name));
  };
}

void tweak(Rig& rig, Raw from, Raw to) {
  *std::find(rig.setup.values.begin(), rig.setup.values.end(), from) = to;
}

TEST(Listing, NamesCodeAndFollowsInterrupts) {
  const Bytes file =
      Rig("*=$1000\n lda #<irq\n sta $314\n lda #>irq\n sta $315\n lda #5\n sta $d020\n"
          "- jmp -\n .byte 0\nirq inc irq+1\n rti\n")
          .exported(".raw.prg");
  Rig rig("a.prg", file, only({{"a.sym", ".label border=$d020\n.label lda=$1000\n"}}));
  EXPECT_THAT(rig.program->source().files[0].text,
              AllOf(HasSubstr("lda_1000\n"), HasSubstr("sta border\n"), HasSubstr("jmp at_100f\n"),
                    HasSubstr("inc at_1013+1\n")));
  tweak(rig, 5, 2);
  rig.setup.settings["start"] = "$1000";
  rig.run_to(2);
  EXPECT_EQ(rig.picture().at({0, 0}), 2);
}

TEST(Listing, KeepsALabelAtTheEndOfTheZeroPageInIt) {
  const Bytes file{0xfc, 0, 0x16, 0xff, 0x60, 7};  // asl $ff,x; rts; and the byte at $ff.
  EXPECT_EQ(Rig("a.prg", file).exported(".raw.prg"), file);
}

TEST(Listing, ChangesNoByteOfAnyProgram) {
  std::mt19937 random(1);
  for (int round = 0; round < 40; ++round) {
    Bytes file{0xf0, std::uint8_t(round % 2 == 0 ? 0 : 0xfd)};
    while (file.size() < 400) {
      const auto byte = std::uint8_t(random());
      file.push_back(byte % 4 == 0 ? file[1] : byte % 16 == 2 ? 0xd0 : byte);
    }
    EXPECT_EQ(Rig("a.prg", file).exported(".raw.prg"), file) << round;
  }
}

TEST(Reading, ASettingOrAMarkChoosesTheDialectAndTheFolders) {
  const FileReader files = only({{"lib/text.asm", " .text \"a\"\n"}});
  const std::string text = "*=$1000\n .include \"text.asm\"\n";
  EXPECT_THAT([&] { Rig("a.asm", as_bytes(text), files); },
              ThrowsMessage<Error>(HasSubstr("text.asm: is missing")));
  EXPECT_THAT(
      Rig("a.asm", as_bytes(";@ set include other, lib\n" + text), files).exported(".raw.prg"),
      ElementsAre(0, 0x10, 'a'));
  EXPECT_THAT([] { Rig(";@ set dialect tasm\n"); },
              ThrowsMessage<Error>(HasSubstr("one of guess, acme")));

  Source source = language().load("a.asm", as_bytes(";@ set dialect acme\n" + text), files);
  language().configure(source, {{"dialect", "tmpx"}, {"include", "lib"}});
  // As a preset holds it.
  const ProgramPtr program =
      language().compile(language().compile(source, files)->source(), no_files());
  EXPECT_THAT(program->write_native(".raw.prg", program->outline().default_setup(), {}),
              ElementsAre(0, 0x10, 'A'));
}

TEST(BareRoutine, GetsTheIndexThatItsLoopLacks) {
  Rig rig(kBareRoutine);
  rig.setup.settings["test_screen"] = "on";
  rig.run_to(4);
  EXPECT_THAT(rig.bytes_at(0x2620, 8), ElementsAre(2, 0, 0, 0x20, 0x70, 0x20, 0, 0));
  EXPECT_THAT(supplied_registers(rig.machine().launch()).at(0).reason,
              HasSubstr("line 7 counts down in X"));
  rig.setup.settings["entry_x"] = "keep";
  rig.run_to(4);
  EXPECT_THAT(rig.bytes_at(0x2620, 8), Not(ElementsAre(2, 0, 0, 0x20, 0x70, 0x20, 0, 0)));

  for (const char* sound : {" ldx #3\n- inc $2000,x\n dex\n bpl -\n", " inx\n inc $2000,x\n"}) {
    EXPECT_TRUE(supplied_registers(Rig(sound).start().launch()).empty()) << sound;
  }
}

/// A version 5 project of one row, whose char N is eight bytes of N / 2 + 1, but 0 is blank.
Bytes level(int chars, const std::vector<int>& row) {
  Bytes file{'C',
             'T',
             'M',
             5,
             0,
             0,
             0,
             5,
             0,
             0,
             std::uint8_t(chars - 1),
             std::uint8_t((chars - 1) >> 8),
             0,
             0,
             1,
             1,
             std::uint8_t(row.size()),
             0,
             1,
             0};
  for (int code = 0; code < chars; ++code)
    file.insert(file.end(), 8, std::uint8_t(code == 0 ? 0 : code / 2 + 1));
  file.resize(file.size() + chars);
  for (const int code : row) file.insert(file.end(), {std::uint8_t(code), std::uint8_t(code >> 8)});
  return file;
}

TEST(Scenes, TheLevelKeepsItsCharsAndTheStripsTheirFlakes) {
  Rig rig(kBareRoutine);
  rig.setup.settings.insert({{"test_screen", "on"}, {"divisor", "9"}});
  rig.setup.attachments["scene"] = level(300, {196, 298, 0});
  const C64& machine = rig.run_to(1);
  const auto top_rows = [&](int cell) {
    return rig.bytes_at(0x2000 + 8 * machine.peek(std::uint16_t(0x400 + cell)), 2);
  };
  EXPECT_THAT(top_rows(0), ElementsAre(99, 99));
  EXPECT_THAT(top_rows(1), ElementsAre(150, 150));
  EXPECT_THAT(top_rows(2), ElementsAre(0, 0x20));
}

TEST(Scenes, ABitmapProjectIsShown) {
  Rig rig(" rts");
  rig.setup.attachments["scene"] = {'C',  'T',  'M',  8,    3,    0,    0, 0, 0, 0, 0, 0, 2,
                                    5,    0xda, 0xb0, 0,    0,    0x80, 0, 0, 0, 0, 0, 0, 0,
                                    0xda, 0xb1, 0,    0xda, 0xb2, 1,    0, 1, 0, 0, 0};
  rig.run_to(1);
  EXPECT_THAT(rig.colours_from(0, 0, 2), ElementsAre(5, 2));
}

TEST(Export, ARoutineIsWhatItReachesInItsOwnDialect) {
  Rig rig(R"( processor 6502
;@ set routine turn
;@ set test_screen on
 mac FLIP
.again lda {1},x
 eor masks,x ; a row
 sta {1},x
 dex
 bpl .again
 endm
 org $1000
unused inc $d020
 rts
turn ldx #1
 flip shape
 rts
masks dc.b 1
 dc.b 2
spare dc.b 3
 org $2008
shape dc.b 4, 8
)");
  const std::string text = text_of(rig, ".routine.asm");
  EXPECT_THAT(text, AllOf(HasSubstr("dc.b 2"), HasSubstr("org $2008"), HasSubstr("; a row"),
                          Not(HasSubstr("unused")), Not(HasSubstr("spare"))));
  Rig again(text);
  again.run_to(1);
  EXPECT_THAT(again.bytes_at(0x2008, 2), ElementsAre(5, 10));
}

TEST(Export, ASourceHoldsTheTweaksOfItsIncludes) {
  Rig rig("a.asm", as_bytes("*=$1000\ngo .include \"lib/b.asm\" ; all of it\n rts\n"),
          only({{"lib/b.asm", " lda #5\n .binary \"c.bin\""}, {"lib/c.bin", "x"}}));
  EXPECT_THAT(text_of(rig, ".asm"), HasSubstr(".include"));
  tweak(rig, 5, 6);
  EXPECT_EQ(Rig("out.asm", rig.exported(".asm"), only({{"lib/c.bin", "x"}})).exported(".raw.prg"),
            rig.exported(".raw.prg"));
}

TEST(Export, ASourceHoldsThePaint) {
  Rig rig(whole_program(stores({{0x0400, 1}, {0xd800, 1}}), "*=$2008\n .byte $80, 0"));
  for (const Segment& bytes : {Segment{0x2008, {0xc0}}, Segment{0x2010, {0xff}},
                               Segment{0x0401, {2}}, Segment{0xd800, {7}}}) {
    paint(rig.setup, rig.program->outline(), rig.start().launch().code, bytes);
  }
  const std::string text = text_of(rig, ".asm");
  EXPECT_THAT(text, HasSubstr(".byte $c0, 0"));
  Rig again(text);
  rig.run_to(3);
  again.run_to(3);
  EXPECT_EQ(again.picture(), rig.picture());
  EXPECT_THAT(again.colours_from(0, 0, 3), ElementsAre(7, 7, 6));
}

}  // namespace
}  // namespace demoscope::c64
