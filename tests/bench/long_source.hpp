#pragma once

#include <fmt/core.h>

#include <string>

namespace demoscope {

/// A KickAssembler demo of 5,000 lines: routines and macros, unrolled loops, and worked-out tables.
inline std::string long_kick_source() {
  constexpr int kRoutines = 248;
  std::string text = R"(BasicUpstart2(start)
.const WAVES = 3        //@ int 1..8
.const HEIGHT = 100     //@ int 1..127
.const MIDDLE = 128     //@ int 0..255
.const LINE = 251       //@ int 0..255
.function wave(angle) {
        .return round(MIDDLE + HEIGHT * sin(toRadians(angle * WAVES)))
}
.macro copy(from, to, count) {
        .for (var i = 0; i < count; i++) {
                lda from + i,x
                sta to + i
        }
}
.pseudocommand mov from : to {
        lda from
        sta to
}
start:  sei
frame:  lda #LINE
!:      cmp $d012
        bne !-
        inc $02
        ldx $02
        jsr part0
        jmp frame
)";
  for (int part = 0; part < kRoutines; ++part) {
    text += fmt::format(R"(part{0}: {{
        .label row = $0400 + {0} * 4
        copy(table + {0} * 64, row, 4)
        mov #{0} & 15 : $d800 + {0} * 4
        ldy #2
!loop:  lda data,y
        clc
        adc step:#HEIGHT
        bcc !+
        inc step
!:      sta data,y
        dey
        bpl !loop-
        .if ({0} < 20) {{
                jsr part{1}
        }}
        rts
data:   .byte 1, 2, 3, <table, >table
        .text "part {0}"
}}
)",
                        part, part + 1);
  }
  text += fmt::format("part{}: rts\n.align $100\ntable:\n", kRoutines);
  for (int table = 0; table < 16; ++table) {
    text += fmt::format("        .fill 1024, wave(i * 360 / 256 + {})\n", table);
  }
  return text;
}

}  // namespace demoscope
