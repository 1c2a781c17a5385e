#include <fmt/core.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "assembling.hpp"
#include "c64/assembler/tabled.hpp"
#include "c64/cpu/disassembler.hpp"

namespace demoscope::c64::assembler_tests {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Bytes bytes_of(const std::string& text, const Files& beside = {}) {
  return flatten(assemble(read(text, beside), {.origin = 0x1000}).segments).bytes;
}

std::string error_in(const std::string& text, const Files& beside = {}) {
  return error_from([&] { bytes_of(text, beside); });
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST(Dialects, AreToldApart) {
  EXPECT_EQ(read(" lda #1\n").front_end().name(), "64tass");
  EXPECT_EQ(read("text .byte 1\nword lda #1\nbyte = 3\n").front_end().name(), "64tass");
  EXPECT_EQ(read(".next lda #1\n.block nop\n !byte 1\n").front_end().name(), "ACME");
  EXPECT_EQ(read(".loop dex\n bne .loop\n").front_end().name(), "ACME");
  EXPECT_EQ(read("table BYTE 1 ; not !byte\n").front_end().name(), "CBM prg Studio");
}

TEST(Dialects, PrgStudioData) {
  EXPECT_THAT(bytes_of(" byte 1, %10\n WORD $1234\n text \"aA\"\ntext text 'aA'\n null \"b\"\n"),
              ElementsAre(1, 2, 0x34, 0x12, 0x41, 0xc1, 0x01, 0x41, 0x42, 0));
  EXPECT_THAT(bytes_of(" dcb 3, 7\n align 4\n incbin a.bin\nincasm \"b.asm\"\n",
                       {{"a.bin", "x"}, {"b.asm", " byte 9"}}),
              ElementsAre(7, 7, 7, 0, 'x', 9));
}

TEST(Dialects, PrgStudioLabelsAndOperands) {
  EXPECT_THAT(bytes_of("One\n@x bne @X\ntwo\n@x bne ONE\n asl a\n lda (2,y)\n byte 0"),
              ElementsAre(0xd0, 0xfe, 0xd0, 0xfc, 0x0a, 0xb1, 2, 0));
  EXPECT_THAT(bytes_of("L = $12f0\n byte >L+32\nOperator Calc\n byte >L+32\n"),
              ElementsAre(0x32, 0x13));
}

TEST(Dialects, PrgStudioMacrosAndConditions) {
  EXPECT_THAT(
      bytes_of("defm load\n@x lda #/1\n sta /2\n bne @x\n endm\n load 1, 2\n load 4/2, 3\n"),
      ElementsAre(0xa9, 1, 0x85, 2, 0xd0, 0xfa, 0xa9, 2, 0x85, 3, 0xd0, 0xfa));
  EXPECT_THAT(bytes_of("n = 1\nif n = 2\n byte 1\nelse\n byte 2\nendif\nifdef n\n byte 3\nendif\n"),
              ElementsAre(2, 3));
}

TEST(Dialects, UndocumentedMnemonicsMayBeLabels) {
  EXPECT_THAT(bytes_of("top\n  arr lda arr\n  sax = 1\nslo .byte <top, sax\n"),
              ElementsAre(0xad, 0x00, 0x10, 0, 1));
}

TEST(Dialects, TextAsItIsSavedAndPasted) {
  const Bytes clean = bytes_of("go lda #1\n jmp go\n");
  EXPECT_EQ(bytes_of("\xef\xbb\xbfgo lda #1\r\n\r\n jmp go"), clean);
  EXPECT_EQ(bytes_of("GO:\tLDA #1 ; \xe9\r JMP go\r\x1a"), clean);
  EXPECT_EQ(bytes_of("\u00a0go\u00a0lda\u00a0#1\n\u00a0\u00a0jmp go\n"), clean);
}

TEST(Errors, NameTheLineAndTheConstruct) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {" nop\n .edef\n", "main.asm:2:2: the directive '.edef' is not supported"},
      {"!byte 1\n!al {\n}", "2:1: the directive '!al' is not supported"},
      {" ldaa #1\n", "1:2: expected an instruction or a directive, not 'ldaa'"},
      {"loop ldaa #1\n", "1:6: expected an instruction or a directive, not 'ldaa'"},
      {"loop dex\n bne lop\n", "2:6: 'lop' is not defined; did you mean 'loop'?"},
      {"a\n_x nop\nb jmp _x\n", "3:7: '_x' is not defined here"},
      {"a nop\nA nop\n", "2:1: 'A' is already defined"},
      {"a = b\nb = a\n lda a\n", "depends on itself"},
      {" lda #256\n", "256 does not fit in a byte"},
      {" sta #1\n", "the 6502 has no 'sta #value'"},
      {" lda\n", "'lda' needs an operand"},
      {" lda ($1234),y\n", "$1234 is not in the zero page"},
      {" bne * + 130\n", "this branch is +128 bytes away"},
      {" bne +\n", "there is no anonymous label for this below it"},
      {" .byte 1 / 0\n", "divides by zero"},
      {" .byte 12x\n", "'12x' is not a number"},
      {" .text \"open\n", "no closing quote"},
      {" .text \u201chi\u201d\n", "curly quote"},
      {" .byte sort(1)\n", "the function 'sort' is not supported"},
      {"f .sfunction v, f(v)\n .byte f(1)\n", "nested more than 100 deep"},
      {"f .sfunction v, v\n .byte f()\n", "'f' needs a value for 'v'"},
      {" .byte ((1, 2), 3)[1]\n", "a list of lists is not supported"},
      {" .if 1\n nop\n", "1:2: this '.if' has no '.endif'"},
      {" .endif\n", "there is no open block for '.endif'"},
      {"!if 1 {\n", "this '{' has no '}'"},
      {"!macro m ~.a {\n}\n +m 1\n", "before both a parameter and its argument"},
      {"!cpu 65816\n", "the CPU '65816' is not supported"},
      {"!src <cbm/c64/vic.a>\n", "ACME's library"},
      {"!byte 0\n+m 1\n", "there is no macro 'm'"},
      {"m .macro\n lda #\\1\n .endm\n #m 300\n", "(in the macro called at main.asm:4)"},
      {" nop\n .include \"gone.s\"\n", "2:11: gone.s: is missing"},
      {" .cerror 1, \"too big: \", 5\n", "too big: 5"},
      {"* = $ffff\n lda #1\n", "runs past $ffff"},
      {"* = $10ff\n .page\n lda #1\n .endp\n", "crosses a page"},
      {"* = $fe\n .if end < $100\n .word 0\n .endif\nend\n", "still change after 32 passes"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(error_in(text), HasSubstr(message)) << text;
  EXPECT_THAT(error_from([] { assemble(read(" nop\n")); }), HasSubstr("1:2: this has no address"));
  EXPECT_EQ(error_in(" .if 0\n .include \"gone.s\"\n $ ' \n .endif\n"), "");
}

TEST(Limits, EndInAMessage) {
  EXPECT_THAT(error_in("!do {\n}\n"), HasSubstr("does one of them never end?"));
  EXPECT_THAT(error_in("m .macro\n #m \\1+\\1\n .endm\n #m 1\n"), HasSubstr("never end?"));
  EXPECT_THAT(error_in("!macro m { +m : +m }\n+m\n"), HasSubstr("nested more than 100 deep"));
  EXPECT_THAT(error_in(" lda #" + repeated("(", 5000)), HasSubstr("nested more than 100 deep"));
  EXPECT_THAT(error_in(" lda #" + repeated("1?1:", 5000)), HasSubstr("nested more than 100 deep"));
  EXPECT_THAT(error_in(repeated("!if 1 {", 200) + repeated("}", 200)), HasSubstr("nested"));
  EXPECT_THAT(error_in(" .rept 99\n* = 0\n .fill 60000, 1\n .next\n"), HasSubstr("256 KB"));
  EXPECT_THAT(error_in(" .byte range(1 << 40)\n"), HasSubstr("at most 65536 items"));
  EXPECT_THAT(error_in(" .brept 200000\nname\n .next\n"), HasSubstr("100000 names"));
  EXPECT_THAT(error_in(repeated("n", 256)), HasSubstr("at most 255 letters"));
  EXPECT_THAT(error_in(" .rept 200000\n-\n .next\n"), HasSubstr("100000 names"));
  EXPECT_THAT(error_in(" .include \"a\"\n", {{"a", " .include \"b\""}, {"b", " .include \"a\""}}),
              HasSubstr("'a' includes itself"));
}

TEST(Limits, LeaveRoomForAllOfMemoryUnrolled) {
  EXPECT_EQ(bytes_of("* = 0\n .for i = 0, i < 21845, i += 1\n sta $0400 + i % 40 + i / 40\n .next")
                .size(),
            65535);
}

TEST(Assembly, MapsAddressesToSourceAndNames) {
  const Assembler assembler =
      read("n = 3\n* = $2000\nTable .byte 1, 2\n* = $1000\ngo lda #n ; why\n_x .include \"b\"\n",
           {{"b", "  rts\n"}});
  const Assembly assembly = assemble(assembler);
  EXPECT_THAT(assembly.segments,
              ElementsAre(Segment{0x1000, {0xa9, 3, 0x60}}, Segment{0x2000, {1, 2}}));
  EXPECT_EQ(assembler.source().text(assembly.span_at(0x1001)), "lda #n");
  EXPECT_EQ(assembly.span_at(0x1002), (SourceSpan{1, 2, 5}));
  EXPECT_TRUE(assembly.span_at(0x1003).empty());
  EXPECT_EQ(assembly.find("table")->value, 0x2000);
  EXPECT_EQ(assembly.find("n")->kind, SymbolKind::constant);
  EXPECT_TRUE(assembly.find("_x")->local);
}

TEST(Assembly, GatheredSourceNeedsNoFiles) {
  const Assembler first =
      read("* = 0\n .include \"sub\\a\"\n", {{"sub/a", " .binary \"../b\"\n"}, {"b", "xy"}});
  const Assembler again(first.source(), [](const std::string&) -> Bytes { throw Error("no"); });
  EXPECT_THAT(assemble(again).segments[0].bytes, ElementsAre('x', 'y'));
}

TEST(BareRoutine, SaysWhatItNeeds) {
  const Assembler bare = read(
      " lda #size\n sta count\n lda rows,x\n sta (place),y\n lda Count\n bne out\n jmp done\n");
  const Needs needs = bare.needs(bare.outline().default_setup().values);
  std::vector<std::pair<std::string, NameUse>> names;
  for (const UndefinedName& each : needs.names) names.emplace_back(each.name, each.use);
  using ::testing::Pair;
  using enum NameUse;
  EXPECT_THAT(names,
              ElementsAre(Pair("size", constant), Pair("count", variable), Pair("rows", table),
                          Pair("place", pointer), Pair("out", branch), Pair("done", routine)));
  EXPECT_TRUE(needs.origin);
  EXPECT_EQ(needs.size, 18);
  EXPECT_FALSE(read("* = $1000\n rts\n").needs(std::array{0x1000}).origin);
}

TEST(Outline, MarksFindTheirValues) {
  const Outline outline = read(R"(speed = -4 ;@ int -8..8
 lda #6
 sta $d020
rows ;@ glyph
 .byte 1, 2, 3, 4
 .byte 5, 6, 7, 8
 .byte 9
steps .byte 0, 1 ;@ sequence a|b
 .byte 0
tall .byte 1, 2, 3, 4
 .byte 5, 6, 7, 8 ;@ glyph
)")
                              .outline();
  const auto values = outline.default_setup().values;
  EXPECT_THAT(outline.find("speed")->of(values)[0], -4);
  EXPECT_EQ(outline.find("n1")->kind, ParameterKind::colour);
  EXPECT_EQ(outline.find("rows")->of(values).back(), 8);
  EXPECT_EQ(outline.find("steps")->count, 2);
  EXPECT_EQ(outline.find("tall")->of(values).front(), 1);
}

TEST(Bake, KeepsBasesAndAllElse) {
  const Assembler assembler = read("!byte $0A,%00000001 ,  9-1,0x01,%..#....., 5 ; 1\n!byte-1\n");
  EXPECT_EQ(assembler.bake(std::array{0xbc, 6, 9, -2, 16, 3, -5, 7}).files[0].text,
            "!byte $BC,%00000110 ,  9-(-2),0x10,%......##, -5 ; 1\n!byte 7\n");
}

RC_GTEST_PROP(Bake, AssemblesAsTheTweakDid, ()) {
  const std::string text = *rc::gen::element<std::string>(
      "!word 1-2, $03+-4, 5^2&255, 2*6, %11\n lda $0010+256\n lda 300+$01\n",
      " .sint 1-2, $03+-4, 5**2&255, 2*6, %11\n lda $0010+256\n lda 300+$01\n");
  const Assembler assembler = read(text);
  auto values = assembler.outline().default_setup().values;
  for (Raw& value : values) value = value > 20 || value == 2 ? value : *rc::gen::inRange(-20, 20);
  RC_ASSERT(bytes_of(assembler.bake(values).files[0].text) ==
            assembler.assemble(values, {.origin = 0x1000}).segments[0].bytes);
}

RC_GTEST_PROP(Disassembler, RoundTrips, (std::uint8_t code, std::uint8_t low, std::uint8_t high)) {
  Instruction instruction{*rc::gen::inRange<std::uint16_t>(0, 0xfff0), {code, low, high}};
  const Opcode& opcode = instruction.opcode();
  // ACME, unlike 64tass, keeps `$0010` out of the zero page.
  const Bytes bytes =
      bytes_of(fmt::format("!cpu 6510\n* = {}\n {}\n", instruction.address, instruction.text()));
  instruction.bytes[0] = find_opcode(opcode.mnemonic, opcode.mode).value_or(0);
  RC_ASSERT(bytes ==
            Bytes(instruction.bytes.begin(), instruction.bytes.begin() + instruction.length()));
}

TEST(Editing, Highlights) {
  const std::string text = "top lda #-1 ; a\n .text \"b;\" ;@ c";
  std::vector<TokenKind> kinds;
  for (const Token& token : guess_tabled(text).highlight(text)) kinds.push_back(token.kind);
  using enum TokenKind;
  EXPECT_THAT(kinds, ElementsAre(name, keyword, symbol, number, comment, builtin, string, mark));
}

TEST(Editing, RemovesMarks) {
  const std::string code = ";@ title A\nn = 1  ;@ int\n  ;@ note\n .text \";@\" ; kept\n";
  EXPECT_EQ(without_marks(code, guess_tabled(code).highlight(code)),
            "n = 1\n .text \";@\" ; kept\n");
}

}  // namespace
}  // namespace demoscope::c64::assembler_tests
