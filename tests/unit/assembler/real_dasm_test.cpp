// DASM's own directives and labels, against the real program.
#include "real_assembler.hpp"

namespace demoscope::c64::assembler_tests {
namespace {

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

}  // namespace
}  // namespace demoscope::c64::assembler_tests
