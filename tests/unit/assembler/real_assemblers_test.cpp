// What several assemblers share, against each real program.
#include "c64/cpu/disassembler.hpp"
#include "real_assembler.hpp"

namespace demoscope::c64::assembler_tests {
namespace {

TEST_F(RealAssembler, EveryOpcode) {
  std::string for_acme;
  std::string for_tass;
  for (int code = 0; code < 256; ++code) {
    const Instruction instruction{0, {std::uint8_t(code), 0x34, 0x12}};
    const Opcode& opcode = instruction.opcode();
    const std::string name(mnemonic_name(opcode.mnemonic));
    const std::string operand = opcode.mode == Mode::relative      ? "* - 5"
                                : opcode.mode == Mode::accumulator ? ""
                                                                   : instruction.operand();
    for_acme += fmt::format(" {} {}\n", name, operand);
    // 64tass has other names for three of them.
    const Files others{{"alr", "asr"}, {"lxa", "lax"}, {"tas", "shs"}};
    for_tass += fmt::format(" {} {}\n", others.contains(name) ? others.at(name) : name, operand);
  }
  acme(for_acme + " dop\n top\n dop #1\n top $1234\n asr #1\n");
  tass(for_tass + " asl a\n bge *\n blt *\n ahx $10,y\n dcm 1\n ins 1\n isb 1\n lds 1,y\n xaa #1");
}

TEST_F(RealAssembler, OperandSizes) {
  const std::string both = R"(
near = $10
        lda near
        lda $0010
        lda $010,x
        lda later
        lda later + 1
        lda <later
        lda near,y
        stx near,y
        ldx later,y
        jmp near
        lda (near + 1) * 2,x
        lda (later),y
        jmp (near)
        LDA #-1
later = $20
        lda later
wide = $0030
        lda wide + 1
)";
  acme(both + " lda+2 near\n lda+1 wide\n");
  tass(both + " lda @w near\n lda @b wide\n lda >#$1234\n lda #~$80\n");
}

TEST_F(RealAssembler, Expressions) {
  const std::string both = R"(1 + 2 * 3, (1 + 2) * 3, -7 / 2, -7 % 2, 7 % -2, 1 + 1 << 2, -8 >> 1,
1 | 2 & 3, 3 & 1 == 1, 2 > 1, 2 <= 1, 2 != 1, 2 >= 2, 1 < 2, <$1234 + 1, >$12ff + 1, >$1234 & 3,
<$1234 >> 4, 1 + <$1201, %101, 5 - -2, 2 * -3, * - 1, * * 1, 'a' + 1, 2.7, 7 / 2.0, int(3.9),
128 + 127 * sin(1), 100 * cos(2), 10 * tan(1), len("abc"), [5, 6, 7][1], [5, 6, 7][-1], float(3) / 2)";
  std::string acme_lines;
  std::string tass_lines;
  for (std::string_view line : split(both, '\n')) {
    if (line.ends_with(',')) line.remove_suffix(1);
    acme_lines += fmt::format(" !word {}\n", line);
    tass_lines += fmt::format(" .sint {}\n", line);
  }
  acme(acme_lines + R"(
 !word 2 ^ 3 ^ 2, -2 ^ 2, !0, not 5, 7 div 2, 7 mod 4, 6 and 3, 6 or 1, 6 xor 3, 1 asl 2, 8 asr 1
 !word -1 >>> 20 & 255, 1 <> 2, 1 = 1, ^$123456, %#..#...., &17, 0x1f, 0b11, 100 * arctan(1), addr(5))");
  tass(tass_lines + R"(
 .sint 2 ** 3, -2 ** 2, 6 ^ 3, ~5, +4, !5, !0, 1 && 2, 0 || 3, 1 < 2 ? 5 : 1 / 0, abs(-3), sqrt(16), true
 .sint round(2.5), floor(-2.5), ceil(2.1), trunc(-2.7), deg(pi), 100 * rad(90), 1_000, .5 * 4
 .byte range(3), range(8, 2, -2), <($1234, $5678), >[$1234, $5678]
 .byte 128 + 100 * sin(range(16) * pi / 8), [1, 2] + [10, 20], [1] .. [2])");
}

TEST_F(RealAssembler, StringsAreEncodedWhereTheyAreUsed) {
  std::string table;
  for (int code = 255; code >= 0; --code) table += char(code);
  acme(R"(
!macro say .words { !scr .words : !pet .words + "x" }
        +say "Hello"
        !ct "back.tab" { !text "ab" }
        !xor $80 { !text "ab" : lda #1 }
        !text "ab"
)",
       {{"back.tab", table}});
  tass("name = \"AB\"\n .text name\n .enc \"screen\"\n .text name\n .eor 1\n .text name");
}

TEST_F(RealAssembler, SlicesLongBranchesAndFormulas) {
  tass(R"(
list    = range(6)
back    gne on
        .byte list[1:3], list[:-4], list[4:], list[::-2], list[4:0:-1], list[-9:9:4]
        .fill 200, 37 // 16
on      gcs back
        gmi on
)");
  dasm("twice eqm step * 2\nstep set 1\n .byte twice\nstep set 2\n .byte twice");
  compare(kAcme, "* = $1000\ntop lda #0\n sta top+1\n inc top+1,x\n");
  acme("!zone 1351\n lax+2 $10");
}

TEST_F(RealAssembler, MacrosPutNamesTogether) {
  tass(R"(
at      .segment number, register, name
row\1   ld\2 #0
\{name}_end .byte \1
        .endm
all     .macro
first   .byte \@
        .endm
        #at 1, x, p
here    #all 4, 5
        .word row1, p_end, here.first
)");
  dasm(R"(
        mac at
row{1}  ld{2} #0
{3}_end .byte {1}
        endm
        mac all
        .byte {0}
        endm
        at 1, x, p
        all 1, 2
        .word row1, p_end
        dc.b $9e, [.start]d, 0
.start  rts
)");
}

}  // namespace
}  // namespace demoscope::c64::assembler_tests
