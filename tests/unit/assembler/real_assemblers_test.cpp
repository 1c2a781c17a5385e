// Our output against that of the installed `acme`, `64tass` and `dasm`.
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "assembling.hpp"
#include "c64/assembler/editing.hpp"
#include "c64/assembler/tabled.hpp"
#include "c64/cpu/cpu.hpp"
#include "c64/cpu/disassembler.hpp"
#include "core/files.hpp"
#include "flat_bus.hpp"

namespace demoscope::c64::assembler_tests {
namespace {

namespace fs = std::filesystem;

constexpr const char* kAcme = "acme -f cbm -o out.prg main.asm";
constexpr const char* kTass = "64tass -o out.prg main.asm";
constexpr const char* kDasm = "dasm main.asm -f1 -oout.prg";

class RealAssembler : public ::testing::Test {
 protected:
  void SetUp() override {
    if (std::system("command -v acme >/dev/null && command -v 64tass >/dev/null && "
                    "command -v dasm >/dev/null") != 0) {
      GTEST_SKIP() << "acme, 64tass and dasm are not all installed";
    }
    fs::create_directories(folder_ / "parts");
  }
  void TearDown() override { fs::remove_all(folder_); }

  Bytes theirs(const char* command, const std::string& text, const Files& beside = {}) {
    write_file(folder_ / "main.asm", as_bytes(text));
    for (const auto& [name, contents] : beside) write_file(folder_ / name, as_bytes(contents));
    if (std::system(fmt::format("cd '{}' && {} >log 2>&1", folder_.string(), command).c_str()) ==
        0) {
      return read_file(folder_ / "out.prg");
    }
    ADD_FAILURE() << as_text(read_file(folder_ / "log"));
    return {};
  }

  void compare(const char* command, const std::string& text, const Files& beside = {}) {
    SCOPED_TRACE(text.substr(0, 300));
    Bytes ours;
    EXPECT_EQ(error_from([&] { ours = prg_of(assemble(read(text, beside))); }), "");
    const Bytes expected = theirs(command, text, beside);
    EXPECT_EQ(::testing::PrintToString(std::vector<int>(ours.begin(), ours.end())),
              ::testing::PrintToString(std::vector<int>(expected.begin(), expected.end())));
  }
  void acme(const std::string& body, const Files& beside = {}) {
    compare(kAcme, "!cpu 6510\n* = $1000\n" + body + "\n", beside);
  }
  void tass(const std::string& body, const Files& beside = {}) {
    compare(kTass, " .cpu \"6502i\"\n* = $1000\n" + body + "\n", beside);
  }
  void dasm(const std::string& body, const Files& beside = {}) {
    compare(kDasm, " processor 6502\n org $1000\n" + body + "\n", beside);
  }

 private:
  fs::path folder_ = fs::temp_directory_path() / fmt::format("demoscope-assembler-{}", getpid());
};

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

TEST_F(RealAssembler, AcmeData) {
  acme(R"(
 !to "unused.prg", cbm
 !byte 1, -1 : !by 2 : !8 3 : !08 4
 !word $1234 : !wo 5 : !16 6 : !le16 7 : !be16 $1234
 !24 $123456 : !le24 1 : !32 $12345678, $ffffffff : !le32 -2
 !hex 00ff 1a 2B
 !h 0102
 !text "aZ@[", 0, "q\"\\;" : !tx 'a'
 !pet "aZ@[_`~", 13
 !scr "aZ@[\\]^_`~ 1", 'a'
 !scrxor $80, "ab", 1
 !ct scr
 lda #'a'
 !text "ab" : !raw "ab"
 !convtab pet
 !byte 'a'
 !fill 3 : !fi 2, 7
 !align 7, 0 : !byte 1 : !align 3, 2, 9
 !skip 3
 !bin "data.bin" : !binary "data.bin", 2 : !bin "data.bin",, 3 : !bin "data.bin", 6, 1 // comment
 !warn "only a warning"
 !eof
 this is never read)",
       {{"data.bin", "12345"}});
  acme("!initmem $55\n!byte 1\n* = $1004\n!byte 2\n* = $1004, overlay\n!byte 3");
}

TEST_F(RealAssembler, TassData) {
  tass(R"(
 .option allow_branch_across_page = 1
 .byte 1, ?, 2
 .char -1
 .word $1234, ?
 .addr 5
 .rta $1234
 .long $123456
 .lint -1
 .dword $ffffffff
 .dint -2
 .text "aZ""@", 0, 'it''s;'
 .null "ab"
 .ptext "ab"
 .shift "ab"
 .shiftl "ab"
 .enc "screen"
 .text "aZ@[_`~ 1"
 lda #"A"
 .enc "own"
 .cdef "az", 1, " ", " ", 0
 .cdef 48, 57, 100
 .text "a z9"
 .enc "none"
 .text "a"
 .fill 3
 .fill 2, 7
 .fill 5, [1, 2]
 .align 8
 .byte 1
 .align 4, 9
 .binary "data.bin"
 .binary "data.bin", 2
 .binary "data.bin", 1, 2
 .cerror 0, "never"
 .warn "only a warning"
 .comment
 it's not code
 .endc
table *= $1100
 .word table
 .fill 4
 .end
 this is never read)",
       {{"data.bin", "12345"}});
}

TEST_F(RealAssembler, AcmeLabels) {
  acme(R"(
first:  ldx #0
.loop   bne .loop
@cheap  bne @cheap
  Second bne .loop
@cheap  bne @cheap
second  bne +
-       bne ++
--      bne -
+       bne --
++      sta (-) + 1
        !zone named {
.loop   bne .loop
        }
        bne .loop
zähler  bne zähler
        !zn
.loop   bne .loop
        !addr port = $dc00
        !address { other = $dd00 }
        !word first, Second, second, port, other
        !pseudopc $20 {
moved   lda moved
        }
        !word *
        !source "parts/one.a")",
       {{"parts/one.a", "!src \"parts/two.a\"\n!byte 1\n"}, {"parts/two.a", "!byte 2\n!eof\n?"}});
}

TEST_F(RealAssembler, TassLabels) {
  tass(R"(
First:  ldx #0
_loop   bne _loop
  second bne FIRST
_loop   bne _loop
-       bne ++
-       bne +
+       bne --
+       sta (-) + 1
outer   .block
inner   bne inner
        bne first
        .bend
        jmp outer.inner
unused  .proc
        jmp helper
        .pend
helper  .proc
        rts
        .pend
used    .proc
inner   rts
        .endproc
        jsr used.inner
        .logical $20
moved   lda moved
        .here
        .virtual $fb
pointer .word 0
        .endv
        .page
        lda (pointer),y
        .endp
text    .byte 1
        .include "parts/one.s")",
       {{"parts/one.s", " .include \"two.s\"\n .byte 1\n"}, {"parts/two.s", " .byte 2"}});
}

TEST_F(RealAssembler, AcmeControl) {
  acme(R"(
flag = 2
 !if flag = 1 { !byte 1 } else if flag = 2 { !byte 2 } else { !byte 3 }
 !if flag > 5 {
   !error "never"
 } else {
   !if flag { !byte 4 }
 }
 !ifdef flag !byte 5
 !ifndef nothing { !byte 6 } else { !byte 7 }
 !ifdef nothing { !byte 8 } else ifdef flag { !byte 9 }
 !for i, 0, 2 { !for j, 2, 1 { !byte i * 16 + j } }
 !for k, 2 {
-  bne -
 }
 !set n = 0
 !do while n < 2 { !byte n : !set n = n + 1 }
 !do { !byte n : !set n = n + 1 } until n > 3
 !while n < 6 { !byte n : !set n = n + 1 }
 !macro wait .count {
       ldx #.count
.again dex
       bne .again
 }
 !macro wait .a, .b { +wait .a * .b }
here +wait 3
 +wait 1 + 1, 2
 !macro down .n { !if .n > 0 { !byte .n : +down .n - 1 } }
 +down 3)");
}

TEST_F(RealAssembler, TassControl) {
  tass(R"(
flag = 2
 .if flag == 1
 .byte 1
 .elsif flag == 2
 .ifeq flag
 .error "never"
 .else
 .byte 2
 .fi
 .else
 .byte 3
 .endif
 .ifne flag
 .ifpl flag
 .ifmi -flag
 .byte 4
 .endif
 .endif
 .endif
 .for i = 0, i < 3, i += 1
 .for j := 2, j > 0, j = j - 1
 .byte i * 16 + j
 .next
 .endfor
 .for k in 5, 7
 .byte k
 .next
 .bfor m in range(2)
own bne own
 .next
 .rept 2
- bne -
 .next
 .brept 2
own bne own
 .endrept
n .var 1
 .while n < 9
 .byte n
n *= 2
 .endwhile
 #late 4
wait .macro count, step=1
 ldx #\count * 2
again dex
 .byte \step, \1
 bne again
 .endm
 #wait 1 + 1
 .wait 2, %11
 wait 3
load .segment
 lda \1
shared nop
 .endm
 #load #$10
 jmp shared
late .macro
 .byte \1
 .endmacro)");
}

TEST_F(RealAssembler, TassTextAndJumps) {
  tass(R"(start .null $9e, format("%4d|%04x|%s%c%%", 61, start, "ab", 65), ^start
i .var 0
again .lbl
 .byte i
i .var i + 1
 .if i < 3
 .goto again
 .endif
 .for k = 0, k < 9, k += 1
 .if k == 1
 .continue
 .elsif k == 4
 .break
 .endif
 .byte k
 .next
 .offs 2
 .word *)");
}

TEST_F(RealAssembler, TassSectionsAndWeakNames) {
  tass(R"( .weak
one = 1
two = 2
 .endweak
 .section data
 .byte one, two, [1, 2] x 2
 .send data
 .dsection code
 .dsection data
 .section code
 jmp last
part .binclude "parts/a.asm"
 .send
 .section data
last .word part.top
 .enc "own"
 .tdef "ba", 5, "cd", (9, 7)
 .text "abcd"
 .send
two = 7)",
       {{"parts/a.asm", "top bne top\n"}});
}

TEST_F(RealAssembler, AcmeReferencesAndTables) {
  acme(R"(!macro here ~.name, ~.count {
.name nop
!set .count = .count + 1
}
!set n = 1
 jmp .later
 +here ~.later, ~n
 !byte n
 !ct scr { !text "a" }
 !text "a")");
}

TEST_F(RealAssembler, DasmNamesAndOperands) {
  dasm(R"(near equ $10
Near: = $20
count set 1
count set count + 1
end lda near
list LDA.w near
 lda.wx near,x
 lda.z Near
 lda later
 lda #<end+1
 lda #>[end+$100]
 lda #'a
 lda #010
 lda (near),y
 lda [near+1]*2,y
 jmp end
 bne .-2
 bne *+2
 jmp list /* a comment
 that runs on */
one subroutine
.else bne .else
1$ bne 1$
two SUBROUTINE
.else: bne .else
1$ bne 1$
a.b .word a.b
later = $30)");
}

TEST_F(RealAssembler, DasmData) {
  dasm(R"( .byte #1, "a\b", -1, %101
 dc.w 1, $1234
 dc.l 5
 dc.b 1,
 lda #5,x
 dc.s $1234
 ds 3
 ds.b 2,7
 ds.w 2,$1234
 hex 01ff 2a
 dc 1+2*3, 7/2, 7%4, 1<<2+1, 6&3|8, 6^3, 2&&3, 0||4, 3>2, 2==2, !5, 0?9, 1?9, ~1&255
here align 16
 word here
 align 8,$ea
there org $1050
 word there
 org $1060,0
 rorg $2000
moved jmp moved
 rend
 word .
 seg.u variables
 org $80
first ds 2
second ds.w 1
 seg code
 org $1080
 lda second)");
}

TEST_F(RealAssembler, DasmMacrosAndFiles) {
  dasm(R"( incdir "parts"
#include "macros.h"
 PUT 1, $d020
 put 0, $d021
n set 0
 repeat 3
 byte n
n set n + 2
 repend
 ifconst n
 nop
 else
 brk
 endif
 ifnconst nothing
 echo "none"
 incbin data.bin
 eif
 end
 brk)",
       {{"parts/macros.h",
         " mac Put\n.top lda #{1}\n if {1} == 0\n mexit\n endif\n sta {2}\n bne .top\n endm\n"},
        {"data.bin", "abcd"}});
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

TEST_F(RealAssembler, TassFromAscii) {
  const std::string text = "* = 2\n .text \"aB{clr}\"\n .enc \"screen\"\n .text \"aB@\"\n";
  for (const FrontEnd* each : tabled_front_ends()) {
    if (each->id() != "64tass-a") continue;
    EXPECT_EQ(prg_of(assemble(Assembler({{}, {read_text("main.asm", text)}}, no_files(), *each))),
              theirs("64tass -a -o out.prg main.asm", text));
    return;
  }
  FAIL() << "there is no such dialect";
}

TEST_F(RealAssembler, TassStructuresAndFunctions) {
  tass(R"(
point   .struct across, down = 9
left    .byte \across
top     .word \down
        .ends
either  .union
low     .byte ?
both    .word ?
        .endu
one     .dstruct point, 1, 2
two     #point 3
        .byte point.top, size(point), size(either), size(two), len(list), size(list)
        lda two.top
list    .word 1, 2, 3
        .union
        .byte ?
        .struct
        .byte 1
inner   .word 2
        .ends
        .endu
        .word inner, twice(2), twice(2, 3), power(5)
twice   .function value, by = 2
sum     = value * by
        .endf sum
power   .sfunction n, n > 0 ? twice(n) : 1
load    .function value
        lda #value
        .endf
        load 1 + 2
        .for i = 0, i < 9, i += 1
        .continueif i == 1
        .breakif i == 5
        .switch i
        .case 0
        nop
        .case 2, 3
        .byte i <? 2, i >? 3, sign(-i) + 1, pow(i, 2)
        .default
        rts
        .endswitch
        .next
mode    :?= 1
mode    :?= 2
        .word mode, <>$12345, ><$1234, (1 <> 2), (7,)
)");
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
