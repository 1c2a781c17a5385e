// ACME's own directives and labels, against the real program.
#include "real_assembler.hpp"

namespace demoscope::c64::assembler_tests {
namespace {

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

}  // namespace
}  // namespace demoscope::c64::assembler_tests
