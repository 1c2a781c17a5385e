;@ title Raster bars
;@ credit An original study of a trick as old as C64 demos
;@ set roms none
;@ note There is no picture in memory at all. The display is switched off, so the whole screen is
;@ note border, and the program changes the border's colour just before the beam draws each line.
;@ note Watch it [race the beam](frame=2&step=0&speed=0.02).
;@ note
;@ note Between frames it paints the bars into a list of 200 colours. They ride on a wheel seen
;@ note edge on: a sine gives each bar's height, and a cosine its distance, so that the far ones
;@ note can be painted first. Bunch them up and they make a [snake](preset=snake); a
;@ note [single bar](set=bars:1) shows the sine by itself.

bars        = 7         ;@ int 1..12
spacing     = 36        ;@ int 1..64 "From one bar to the next, in 256ths of a turn"
speed       = 1         ;@ int -4..4 "256ths of a turn a frame"
reach       = 84        ;@ int 0..88 "How many lines a bar swings from the middle"
thickness   = 2         ;@ int 1..3 "Lines for each shade"
backdrop    = 0         ;@ colour

shades      = 6
height      = 2 * shades * thickness
first_line  = 51
last_line   = 250
margin      = 23        ; Entry N of `lines` is for raster line N + 23, which puts 128 in the middle.

        * = $0801
        .word +, 10             ; 10 SYS 2061
        .null $9e, "2061"
+       .word 0

start   sei
        lda #$0b                ; Display off. The video chip then never stalls the CPU.
        sta $d011
        lda #backdrop
        sta $d020

main    jsr place_bars
        jsr paint_bars
        jsr show_lines
        jsr clear_lines
        lda turn
        clc
        adc #speed & 255
        sta turn
        jmp main

; The colour is fetched ahead of time, so that it is stored just as the line comes into view.
show_lines
        ldx #first_line
-       lda lines - margin,x
-       cpx $d012
        bne -
        sta $d020
        inx
        cpx #last_line + 1
        bne --
        lda #backdrop
-       cpx $d012
        bne -
        sta $d020
        rts

clear_lines
        lda #backdrop
        ldx #63
-       .for quarter = 0, quarter < 256, quarter += 64
        sta lines + quarter,x
        .next
        dex
        bpl -
        rts

place_bars
        ldy turn
        ldx #bars - 1
-       lda top_at,y
        sta tops,x
        lda distance_at,y
        sta distances,x
        tya
        clc
        adc #spacing
        tay
        dex
        bpl -
        rts

; Paints the farthest bar that is left, until none is. A painted bar has distance 0.
paint_bars
        lda #0
        .for bar = 0, bar < bars, bar += 1
        cmp distances + bar
        bcs +
        lda distances + bar
        ldy #bar
+
        .next
        cmp #0
        bne +
        rts

+       lda #0
        sta distances,y
        ldx tops,y
        lda ramp_of,y
        tay
        .for shade = 0, shade < shades, shade += 1
        lda ramp_1 + shade,y
        .for line = shade * thickness, line < (shade + 1) * thickness, line += 1
        sta lines + line,x
        sta lines + height - 1 - line,x
        .next
        .next
        jmp paint_bars

ramp_1  .byte 9, 2, 8, 10, 7, 1     ;@ ramp "From a bar's edge to its middle"
ramp_2  .byte 6, 11, 14, 3, 13, 1   ;@ ramp
ramp_3  .byte 6, 2, 4, 10, 15, 1    ;@ ramp
ramp_4  .byte 9, 11, 5, 13, 7, 1    ;@ ramp
ramp_of .byte range(bars) % 4 * shades

turn        .byte 6
tops        .fill bars, 0
distances   .fill bars, 0

        .align 256
angles      = range(256) * pi / 128
top_at      .byte round(128 - height / 2 + reach * sin(angles))
distance_at .byte round(128 - 127 * cos(angles))
lines       .fill 256, backdrop
