// 64tass's own directives and labels, against the real program.
#include "c64/assembler/tabled.hpp"
#include "real_assembler.hpp"

namespace demoscope::c64::assembler_tests {
namespace {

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

}  // namespace
}  // namespace demoscope::c64::assembler_tests
