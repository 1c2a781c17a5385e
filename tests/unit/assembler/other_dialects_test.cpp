// The dialects whose own assemblers cannot be installed, against bytes worked out from their
// manuals.
#include <gmock/gmock.h>

#include "assembling.hpp"
#include "c64/front_ends.hpp"
#include "c64/language.hpp"

namespace demoscope::c64::assembler_tests {
namespace {

using ::testing::HasSubstr;

Bytes bytes_of(const std::string& text, const char* dialect) {
  const Assembler assembler = read(text);
  EXPECT_EQ(assembler.front_end().name(), dialect);
  return flatten(assemble(assembler).segments).bytes;
}

TEST(OtherDialects, TurboMacroPro) {
  EXPECT_EQ(bytes_of(R"(*= $1000
say .macro
 .null "@1"
 .endm
 .screen "aB"
 #say "aB{clr}{$41*2}"
 .byte 1+2*3, $10.1, 3:1, 7&2
 .repeat 2, 8, 9
 lda !$10
n .var 2
more .lbl
 .byte n
n .var n-1
 .ifne n
 .goto more
 .endif
)",
                     "TMPx"),
            (Bytes{1, 0x42, 0x41, 0xc2, 147, 0x41, 0x41, 0, 9, 0x11, 2,
                   2, 8,    9,    8,    9,   0xad, 0x10, 0, 2, 1}));
}

TEST(OtherDialects, TurboMacroProIsToldByWhat64tassLacks) {
  for (const char* text : {" lda !$10\n", " .ifdef a\n .endif\n"}) {
    EXPECT_EQ(read(text).front_end().name(), "TMPx") << text;
  }
  const ProgramPtr program = language().compile(
      {{}, {read_text("main.asm", " .include \"macros.i\"\n .text \"a\"\n")}},
      [](const std::string& /*name*/) { return as_bytes("*=$1000\n .screen \"a\"\n"); });
  EXPECT_EQ(program->write_native(".raw.prg", program->outline().default_setup(), {}),
            (Bytes{0, 0x10, 1, 0x41}));
}

TEST(OtherDialects, KickAssemblerIsToldWithoutComments) {
  for (const char* text : {"a: {\n rts }", ".segment A [start=2]", ".file [name=\"a\"]"}) {
    EXPECT_EQ(guess_front_end(text).name(), "KickAssembler") << text;
  }
}

TEST(OtherDialects, OrgAndEqu) {
  EXPECT_EQ(
      bytes_of("out .equ $ffd2\nmain .org $c001\n jsr out\n .align 2\n .word main\n .byte \"A\"\n",
               "win2c64"),
      (Bytes{0x20, 0xd2, 0xff, 0x01, 0xc0, 'A'}));
}

TEST(OtherDialects, C64StudiosBasicLine) {
  EXPECT_EQ(bytes_of("* = $0801\n!basic\n", "ACME"), sys_line(2061).bytes);
  EXPECT_EQ(bytes_of("* = $0801\n!basic go\ngo = 49152\n", "ACME"), sys_line(49152).bytes);
  EXPECT_EQ(bytes_of("* = $0801\n!basic 7, \":\", 2064\n", "ACME"),
            (Bytes{0x0c, 8, 7, 0, 0x9e, '2', '0', '6', '4', ':', 0, 0, 0}));
}

TEST(OtherDialects, AreNotGuessedFromLabels) {
  EXPECT_EQ(read("org lda #1\nprocessor = 1\nequ .byte 1\n").front_end().name(), "64tass");
  EXPECT_EQ(read("list byte 1\n word end\n").front_end().name(), "CBM prg Studio");
}

TEST(OtherDialects, ADeclarationOutweighsComments) {
  EXPECT_EQ(guess_front_end(" processor 6502\n /* go */ rts\n").name(), "DASM");
  EXPECT_EQ(guess_front_end("// processor 6502\n rts\n").name(), "KickAssembler");
}

TEST(OtherDialects, OriginsAndTheBasicLineAreLayout) {
  const Assembler assembler =
      read(" processor 6502\n org $801\n dc.b 11, 8\n lda #1\n org $2000\n dc.b 2\n");
  std::vector<Raw> others;
  for (const Literal& literal : assembler.outline().literals) {
    if (literal.role != LiteralRole::layout) others.push_back(literal.value);
  }
  EXPECT_EQ(others, (std::vector<Raw>{1, 2}));
}

TEST(OtherDialects, AnErrorNamesTheOneAssumed) {
  EXPECT_THAT(error_from([] { assemble(read(" processor 6502\n org 0\n lad 1\n")); }),
              HasSubstr("not 'lad' (read as DASM)"));
  EXPECT_THAT(error_from([] { assemble(read("*=0\n .goto away\n")); }),
              HasSubstr("'away' leads nowhere"));
  EXPECT_THAT(error_from([] { assemble(read("*=0\na .lbl\n .goto a\n")); }),
              HasSubstr("never end"));
}

}  // namespace
}  // namespace demoscope::c64::assembler_tests
