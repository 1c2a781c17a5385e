;@ title Colonnade
;@ credit An original study of four tricks from C64 demos
;@ set roms none
;@ first strands pitch spin wring
;@ note There is no bitmap here and no text: only a background colour and seven sprites, changed
;@ note eight times a line as the beam goes by. [Watch it draw](frame=3&step=0&speed=0.016), then
;@ note lay the [map of the beam](frame=3&overlay=beam) over it. Each upright stripe is one store,
;@ note made on the same cycle of all 272 lines. Click a stripe to see its instruction.
;@ note
;@ note A stable raster. An interrupt waits for the current instruction to end, so it starts a
;@ note few cycles late, and never by the same amount. The [first one](frame=3&step=249&overlay=beam)
;@ note only asks for a second, and waits in `nop`s. The second is then one cycle late at most, and
;@ note [a branch to nowhere](frame=3&step=293&overlay=beam) takes up that one. Press `.` to go
;@ note from frame to frame: line 13 shivers, and line 16 does not.
;@ note
;@ note Colour splits. The background is [changed](frame=3&step=2416&overlay=beam) twice a line.
;@ note A cycle is eight pixels wide, so the columns stand on the [seams](reset&set=columns:0).
;@ note
;@ note Open borders. The side border starts when the beam meets the right edge of the screen.
;@ note [One store](frame=3&step=2424&overlay=beam), with a single cycle to land in, moves that edge
;@ note from just ahead of the beam to just behind it. [Without it](reset&set=open_sides:0) the outer
;@ note columns are gone. The lower border is dodged in the same way, on line 249.
;@ note
;@ note Stretched sprites. A sprite has 21 rows. A tall one shows each twice, and
;@ note [making it short and tall again](frame=3&step=2419&overlay=beam) makes it forget that it has
;@ note shown this one. So a whole shaft is one row, [232 times over](reset&set=pitch:0&set=wring:0):
;@ note see Sprites, in the Watch panel. It twists because each line picks one of 16 sets of sprites,
;@ note and the same choice makes the sun glitter on the water.
;@ note
;@ note No parameter moves a store, as they change only tables: try [moonrise](preset=moonrise) or
;@ note [barley sugar](preset=barley_sugar). The cycles are counted for PAL, and NTSC's do not fit.

strands     = 2         ;@ int 2..4 "How many are twisted into a column"
pitch       = 7         ;@ int -16..16 "How tightly they are wound"
spin        = 2         ;@ int -6..6 "Strands that pass in 128 frames"
wring       = 8         ;@ int 0..32 "How far the columns are wrung to and fro"
swell       = 1         ;@ int 0..4 "Waves that pass in 128 frames"
sun_x       = 160       ;@ int 0..320
shade       = 9         ;@ colour
stone       = 8         ;@ colour
light       = 7         ;@ colour
middle_sky  = [0, 6, 4, 10, 7]  ;@ ramp "From overhead to the horizon"
side_sky    = [0, 0, 6, 4, 10]  ;@ ramp
sun         = [1, 1, 7, 10]     ;@ ramp "From its top to its nearest glint"
columns     = 1         ;@ toggle "Off, their sprites are still fetched, but are clear"
open_sides  = 1         ;@ toggle "Off, the store that opens the side borders goes elsewhere"

first_line  = 16

; Rows of the picture, from that line.
shaft       = 20
sunset      = 152
horizon     = 184
base        = 252
rows        = 272

clock       = $02       ; Counts frames, from 0 to 127.
drawn       = $03       ; Set when the interrupt has finished a picture.
sides       = open_sides ? $d016 : $d02f

        * = $0801
        .word +, 10             ; 10 SYS 2061
        .null $9e, "2061"
+       .word 0

start   sei
        lda #$35                ; No ROMs, so the interrupt's vector is ours.
        sta $01
        lda #$7f                ; No timer interrupts.
        sta $dc0d
        lda $dc0d
        ldx #$2e
-       lda registers,x
        sta $d000,x
        dex
        bpl -
        lda #$02                ; The video chip sees $4000 to $7fff.
        sta $dd00
        lda #<unsteady
        sta $fffe
        lda #>unsteady
        sta $ffff
        lda #0
        sta clock
        sta drawn
        jsr ripple

; The lower border starts on line 251 with 25 rows and on 247 with 24, so a switch between the two
; misses both. It then stays open even with the display off, which does away with the bad lines.
        lda #249
-       cmp $d012
        bne -
        lda #$63
        sta $d011
-       bit $d011               ; A sprite's Y has eight bits, so 15 is also line 271.
        bpl -
-       bit $d011
        bmi -
        lda #$fe                ; Sprites 1 to 7.
        sta $d015
        asl $d019
        cli

; The interrupt comes while this waits, so it need save no registers.
main    lda drawn
        beq main
        dec drawn
        inc clock
        lda clock
        and #127
        sta clock
        jsr ripple
        jmp main

; The CPU finishes its instruction before it takes an interrupt, so this starts on no fixed cycle.
; It asks for another on the next line, and waits for that in two-cycle instructions.
unsteady
        lda #<steady
        sta $fffe
        lda #>steady
        sta $ffff
        inc $d012
        asl $d019
        tsx
        cli
        .rept 16
        nop
        .endrept

; So this is at most one cycle late. It reads the raster line twice, just as that changes: if it is
; early the two agree, and the branch that goes nowhere takes one cycle more.
steady  txs                     ; Forgets the second interrupt.
        ldx #8
-       dex
        bne -
        bit clock
        lda $d012
        cmp $d012
        beq +
+       lda #<unsteady          ; Line 15, cycle 3, on every frame.
        sta $fffe
        lda #>unsteady
        sta $ffff
        lda #first_line - 3
        sta $d012
        asl $d019
        lda #$0b                ; 25 rows again.
        sta $d011
        ldx clock
        ldy #0
        lda #$08
        sta $d016
        lda #$ff
        sta $d017
        nop
        sty sides

; Seven sprites take 17 of a line's 63 cycles. Each turn of this loop assembles to the other 46.
lines   .for row = 0, row < rows, row += 1
        height := (row < horizon) * row / (horizon + 0.0)
        band := int(height * height * 1.2 + height * 2.9 + [1, 5, 3, 7][row % 4] / 8.0)
        glow := row < sunset ? 0 : int((row - sunset) / 40.0 + row % 2 * 0.5 + 0.26)
        columns_go_on := row < shaft || row + 2 >= base
        sun_goes_on := row < horizon ? row + 2 >= sunset : row > horizon && (row - horizon) % 28 == 0
        tall := row % 2 ? $ff : $ff - columns_go_on * $7f - sun_goes_on * $80

        lda #sun[glow]
        sta $d02e
        lda #$08
        sta $d016               ; 40 columns: the edge is on cycle 56.
        lda #middle_sky[band]
        sta $d021               ; The beam is behind the second column.
        sty $d017               ; Every sprite is short...
        lda #tall
        sta $d017               ; ...and those that are tall again repeat their row.
        lda #side_sky[band]
        sta $d021               ; Behind the third.
        .if first_line + row == 249
        lda #$03                ; 24 rows: no lower border.
        sta $d011
        nop
        .else
        lda turns + (row * pitch / 8 & 31) * 256 + row / 3,x
        sta $d018               ; Another screen, and so other sprite pointers.
        .endif
        sty sides               ; 38 columns: the edge was on cycle 55, and has been missed.
        .next

        sty $d017
        lda #side_sky[0]        ; For the start of the next frame's first line.
        sta $d021
        inc drawn
        rti

; Stores the sea's colours into the `lda #` instructions above, which have 37 bytes to a row. Where
; there is a wave, the water mirrors a lower and brighter part of the sky.
ripple  ldx clock
        .for row = horizon, row < rows, row += 1
        ldy waves + (30000 / (row - horizon + 24) * 2 & 127),x
        band := int(2.21 - (row - horizon) / 48.0 + row % 2 * 0.5)
        lda middle + band,y
        sta lines + 37 * row + 11
        lda side + band,y
        sta lines + 37 * row + 24
        .next
        rts

middle  .byte middle_sky
side    .byte side_sky

registers
        .for x in [0, 0, 96, 120, 224, 248, 344, sun_x]
        .byte <x, first_line - 1
        .next
        .byte $40 | (sun_x >> 8) * $80      ; $d010: the ninth bits of X
        .byte $7b, first_line - 3, 0, 0     ; $d011: the display is on, but black
        .byte 0, $08, 0, 0, 0, 1            ; $d01a: raster interrupts
        .byte 0, $7e, $80, 0, 0             ; $d01c: multicolour columns, and a wide sun
        .byte 0, 0, 0, 0, 0, shade, light   ; $d020
        .fill 8, stone

; The rest is worked out by the assembler. Each of these tables holds its 128 frames twice, so that
; no read crosses a page, which would cost a cycle.
        .align 256
frames  = range(256) % 128 / 128.0
angles  = 16 * spin * frames + wring * sin(2 * pi * frames) + 0.01
waves   .byte sin(2 * pi * swell * frames) > 0.3

        * = $8000
turns   .for turn = 0, turn < 32, turn += 1
        .byte (round(angles + turn / 2.0) & 15) * 16
        .next

; Lights a rod from the left: 1 for shade, 2 for stone and 3 for light, or 0 beside it. It works on
; a list, with one pixel from each of the bytes being made. A near column is two sprites wide, which
; are parts 0 and 1, and a far one is part 2.
rod     .segment bytes, centre, radius, gleam
        x := (range(\bytes) % 3 * 4 + pixel + 0.5) * [1, 1, 2][part] - [12, 0, 12][part]
        across := (x - (\centre)) / (\radius + 0.01)
        inside := across * across < 1
        facing := sqrt(1 - across * across * inside)
        lit := facing * 0.8 - across * 0.6 + \gleam
        ink := inside * (1 + (lit > 0.45) + (lit > 0.9)) * columns
        .endm

; A capital or a base, from the radius and the gleam of each of its ten rows.
carve   .segment made, radii, gleams
        radius := []
        gleam := []
        .for row = 0, row < 10, row += 1
        radius := radius .. (\radii[row] * [1, 1, 1])
        gleam := gleam .. (\gleams[row] * [0.1, 0.1, 0.1])
        .next
        \made := 0
        .for pixel = 0, pixel < 4, pixel += 1
        #rod 30, 0, radius, gleam
        \made := \made * 4 + ink
        .next
        .endm

girth   = 7.7 - strands / 2.0
orbit   = 10.7 - girth

; Each of the 16 screens has its own columns: a capital, one row of shaft, and a base.
        .for part = 0, part < 3, part += 1
        #carve top, [12, 12, 11, 12, 12, 11, 10, 9, 10, 9], [0, -1, -9, 0, -1, -2, -4, -9, 0, -4]
        #carve foot, [9, 10, 9, 11, 11, 10, 12, 12, 12, 12], [-4, 0, -9, 0, -2, -9, 0, -2, -2, -9]
        shafts := 0
        .for pixel = 0, pixel < 4, pixel += 1
        nearest := -99
        seen := 0
        .for strand = 0, strand < strands, strand += 1
        angle := (strand + range(48) / 3 / 16.0) * 2 * pi / strands
        #rod 48, orbit * sin(angle), girth, cos(angle - 0.4) * 0.3 - 0.22
        depth := orbit * cos(angle) + girth * facing
        wins := inside * (depth > nearest + 0.01)
        seen := seen + wins * (ink - seen)
        nearest := nearest + wins * (depth - nearest)
        .next
        shafts := shafts * 4 + seen
        .next
        .for turn = 0, turn < 16, turn += 1
        * = $4040 + turn * $400 + part * 64
        .byte top, shafts[turn * 3], shafts[turn * 3 + 1], shafts[turn * 3 + 2], foot
        .next
        .next

; And its own sun: a clear row, 16 of the disc, three of glints, and a clear one.
disc    = int(sqrt(150 - (11.5 - range(16)) ** 2) + 0.3)
glints  = [11, 0, 5, 0, 8, 3, 0, 0, 12, 6, 0, 2, 9, 0, 4, 0]
        .for turn = 0, turn < 16, turn += 1
        * = $4000 + turn * $400
        .for reach in [0] .. disc .. (glints[turn] * [6, 5, 4] / 6) .. [0]
        .byte (1 << 2 * reach) - 1 << 12 - reach >> [16, 8, 0] & 255
        .next

; Its sprite pointers, with each column wound against its neighbour. The last of them all, at $7fff,
; is also the pattern that an idle video chip shows, so it has to be 0.
        * = $43f8 + turn * $400
        this := turn * 16
        that := (15 - turn) * 16
        .byte 0, that + 3, this + 1, this + 2, that + 1, that + 2, this + 3, that
        .next
