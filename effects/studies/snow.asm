;@ title Snow on the log cabin
;@ credit After the snowfall in the "Let it Snow!" development diary. The scene and code are our own.
;@ crop 128 91 128 128
;@ set roms none
;@ set routine animate
;@ set divisor frame_divisor
;@ set chars 196,197
;@ set charset $2000
;@ set strip_colour flake_1_colour
;@ first frame_divisor pattern flake_1 flake_2 moves_1 moves_2
;@ needs pattern:custom moves_1 moves_2
;@ note The sky is just two chars, 196 and 197, set in [alternating strips](preset=strips). The screen never changes: the routine moves the eight bytes of a char down one place, and every cell that shows the char follows. See how [one call](reset&overlay=drawn) reaches half the sky.
;@ note
;@ note Watch it [an instruction at a time](reset&frame=4&step=0&steps=3), or press / for each byte. Paint the sky with [Y](reset&paint=y), which says whose turn it is, or with [X](reset&paint=x), the row being moved. Then follow [one flake](reset&frame=40&pixel=66,22) back through every move to the byte that it started as.
;@ note
;@ note The strips take turns, and that slight stutter hides the grid, which is plain to see when they fall [together](preset=down). [Mute the turn-taking](reset&mute=eor#8) and one strip hangs in the air.
;@ note
;@ note Turning each byte's bits as well gives a [blizzard](preset=blizzard), or a [zig-zag](preset=zigzag). Or [list the moves](preset=flurry) of each strip yourself.
;@ note
;@ note The loop counts down in X, so X must start at 7. [Leave that out](reset&set=load_x:0) and the snow stops, while stray writes eat into the chars that lie after it: the cabin's.

frame_divisor   = 4     ;@ int 1..16 "The routine runs on every Nth frame"
pattern         = 0     ;@ choice strips|down|diagonal|zigzag|custom "How the snow falls; custom follows the two lists of moves"
routine         = 0     ;@ choice pair|compact "A loop for each strip, or one loop whose addresses are rewritten"
load_x          = 1     ;@ toggle "Set X to 7 before the loop; off, X is whatever the last call left"

flake_1_colour  = 1     ;@ colour
flake_2_colour  = 15    ;@ colour
sky_colour      = 0     ;@ colour
border_colour   = 0     ;@ colour
moon_colour     = 7     ;@ colour
drift_colour    = 1     ;@ colour "The snow that has settled"
log_colour      = 8     ;@ colour
brick_colour    = 2     ;@ colour "The chimney, the door and the hat"
window_colour   = 7     ;@ colour
smoke_colour    = 12    ;@ colour
pine_colour     = 5     ;@ colour
forest_colour   = 6     ;@ colour "The far trees and the deep ice"
ice_colour      = 14    ;@ colour

; The values of `pattern`.
strips          = 0
diagonal        = 2
zigzag          = 3
custom          = 4

; The moves in a list.
move_down       = 1
move_up         = 2
move_left       = 3
move_right      = 4

charset         = $2000
screen          = $2800
inks            = $2c00 ; The scene's colours, which start-up copies to the colour RAM.
colour_ram      = $d800

        * = $0801
        .word +, 10             ; 10 SYS 2061
        .null $9e, "2061"
+       .word 0

start   sei
        lda #border_colour
        sta $d020
        lda #sky_colour
        sta $d021
        lda #screen / 64 + charset / 1024
        sta $d018

        ; Five rows at a time, which keeps ahead of the beam.
        .for band = 0, band < 1000, band += 200
        ldx #39
-       .for row = band, row < band + 200, row += 40
        lda inks + row,x
        sta colour_ram + row,x
        .next
        dex
        bpl -
        .next
        ldx #7                  ; So that the first call is right even without `load_x`.

main    ldy #frame_divisor
frame   lda #251                ; The first line of the lower border, where no move can be seen.
-       cmp $d012
        beq -
-       cmp $d012
        bne -
        dey
        bne frame
        jsr animate
        jmp main

; Moves the snow once. Below, Y says which strip: 0 for the first and 8 for the second.
animate
        .if pattern == strips
        lda turn
        tay
        eor #8
        sta turn
        jmp fall

        .elsif pattern == custom
        ldy place_1
        lda moves_1,y
        bne +
        tay                     ; The list has ended, so it starts again.
        lda moves_1
+       iny
        sty place_1
        ldy #0
        jsr move

        ldy place_2
        lda moves_2,y
        bne +
        tay
        lda moves_2
+       iny
        sty place_2
        ldy #8
move    cmp #move_down
        beq fall
        cmp #move_up
        beq rise
        cmp #move_left
        beq left
        cmp #move_right
        beq right
        rts

        .else
        inc turn
        ldy #0
        jsr blow
        ldy #8
blow    jsr fall
        .if pattern == diagonal
        jmp left
        .elsif pattern == zigzag
        lda turn
        and #4                  ; Four calls one way, and four back.
        beq left
        bne right
        .else
        rts
        .endif
        .endif

; A row's bits are its pixels, so turning them moves it sideways.
left    lda flake_1,y
        cmp #$80                ; The carry takes the pixel that is about to drop off.
        rol a
        sta flake_1,y
        iny
        tya
        and #7
        bne left
        rts

right   lda flake_1,y
        lsr a
        bcc +
        ora #$80
+       sta flake_1,y
        iny
        tya
        and #7
        bne right
        rts

rise    lda flake_1,y
        pha
-       lda flake_1 + 1,y
        sta flake_1,y
        iny
        tya
        and #7
        bne -
        pla
        sta flake_1 - 1,y
        rts

; Each row takes the one above it, and the bottom row comes round to the top.
fall
        .if load_x
        ldx #7
        .endif
        .if routine == 0
        cpy #0
        bne fall_2

fall_1  lda flake_1 + 7
        pha
-       lda flake_1 - 1,x
        sta flake_1,x
        dex
        bpl -
        pla
        sta flake_1
        rts

fall_2  lda flake_2 + 7
        pha
-       lda flake_2 - 1,x
        sta flake_2,x
        dex
        bpl -
        pla
        sta flake_2
        rts

        .else
        tya                     ; Write this strip's address into the loop.
        clc
        adc #<flake_1
        sta put + 1
        sta get + 1
        dec get + 1
        lda flake_1 + 7,y
        pha
get     lda flake_1 - 1,x
put     sta flake_1,x
        dex
        bpl get
        pla
        sta flake_1,y
        rts
        .endif

turn    .byte 0
place_1 .byte 0
place_2 .byte 0
moves_1 .byte 1, 3, 1, 1, 4, 1, 0, 0, 0, 0, 0, 0 ;@ sequence end|down|up|left|right|wait "The first strip's moves, one a call. A change sets the pattern to custom"
        .byte 0
moves_2 .byte 1, 5, 4, 1, 5, 3, 0, 0, 0, 0, 0, 0 ;@ sequence end|down|up|left|right|wait "The second strip's moves"
        .byte 0

        * = charset + 196 * 8
flake_1 .byte $00, $20, $00, $00, $00, $00, $00, $00 ;@ glyph "Char 196, the first strip"
flake_2 .byte $00, $00, $00, $00, $00, $08, $00, $00 ;@ glyph "Char 197, the second strip"

; The scene is written as text. Two encodings turn each letter into its char and into its colour.

legend  .macro letter, char, ink
        .enc "chars"
        .cdef \letter, \letter, \char
        .enc "inks"
        .cdef \letter, \letter, \ink
        .enc "none"
        .endm

; Gives the next char its letter, its colour and its eight rows.
tile    .macro letter, ink, rows
        #legend \letter, (* - charset) / 8, \ink
        .byte \rows
        .endm

        #legend " ", 196, flake_1_colour
        #legend ".", 197, flake_2_colour

; The cabin
        #tile "=", log_colour,   [$00, $ff, $ff, $ff, $ff, $bb, $55, $00]
        #tile "~", log_colour,   [$00, $ff, $ff, $c7, $ff, $bb, $55, $00]
        #tile "(", log_colour,   [$3c, $42, $99, $a5, $ad, $91, $42, $3c]
        #tile ")", log_colour,   [$3c, $42, $99, $a5, $b5, $89, $42, $3c]
        #tile "q", log_colour,   [$00, $0f, $3f, $7f, $ff, $bb, $55, $00]
        #tile "p", log_colour,   [$00, $f0, $fc, $fe, $ff, $dd, $aa, $00]
        #tile "a", window_colour, [$00, $00, $3e, $3e, $3e, $3e, $3e, $00]
        #tile "b", window_colour, [$00, $00, $7c, $7c, $7c, $7c, $7c, $00]
        #tile "c", window_colour, [$3e, $3e, $3e, $36, $2a, $00, $ff, $00]
        #tile "d", window_colour, [$7c, $7c, $7c, $6c, $54, $00, $ff, $00]
        #tile "e", window_colour, [$00, $02, $0e, $1e, $00, $1e, $1e, $00]
        #tile "f", window_colour, [$00, $40, $70, $78, $00, $78, $78, $00]
        #tile "g", brick_colour, [$00, $07, $17, $36, $74, $74, $76, $77]
        #tile "h", brick_colour, [$00, $e0, $e8, $6c, $2e, $2e, $6e, $ee]
        #tile "i", brick_colour, [$77, $03, $77, $77, $77, $77, $77, $77]
        #tile "j", brick_colour, [$6e, $6e, $6e, $6e, $6a, $60, $6a, $6e]
        #tile "k", brick_colour, [$77, $77, $03, $77, $77, $55, $22, $00]
        #tile "l", brick_colour, [$6e, $6e, $6e, $6e, $6e, $4a, $24, $00]
; The moon
        #tile "1", moon_colour,  [$00, $00, $01, $03, $07, $0f, $1f, $3f]
        #tile "2", moon_colour,  [$00, $10, $e8, $d0, $a0, $c0, $80, $40]
        #tile "3", moon_colour,  [$3f, $3f, $3f, $7f, $7f, $3f, $3f, $3f]
        #tile "4", moon_colour,  [$80, $40, $80, $c0, $80, $c0, $e0, $f0]
        #tile "5", moon_colour,  [$3f, $1f, $0f, $07, $03, $01, $00, $00]
        #tile "6", moon_colour,  [$fa, $fd, $ff, $ff, $ff, $ff, $18, $00]
        #tile "7", moon_colour,  [$08, $50, $f0, $e0, $c0, $80, $00, $00]
; Snow on the roof, and the chimney with its smoke
        #tile "/", drift_colour, [$01, $07, $0f, $1f, $1f, $3f, $7f, $ff]
        #tile "\", drift_colour, [$80, $e0, $f0, $f8, $f8, $fc, $fe, $ff]
        #tile "{", drift_colour, [$ff, $ff, $ff, $fe, $fa, $e8, $e8, $a0]
        #tile "}", drift_colour, [$ff, $ff, $ff, $7f, $5f, $17, $17, $05]
        #tile "<", drift_colour, [$ff, $ff, $fe, $7a, $5a, $48, $08, $08]
        #tile ">", drift_colour, [$ff, $ff, $7f, $5e, $5a, $12, $10, $10]
        #tile "&", drift_colour, [$fe, $ff, $fe, $fc, $fc, $fe, $ff, $ff]
        #tile "T", drift_colour, [$00, $00, $00, $00, $3c, $7e, $ff, $ff]
        #tile "H", brick_colour, [$00, $ff, $ff, $00, $76, $76, $00, $5e]
        #tile "z", smoke_colour, [$0a, $25, $14, $55, $ba, $74, $e8, $d0]
        #tile "x", smoke_colour, [$01, $05, $0b, $17, $0e, $16, $0e, $06]
        #tile "y", smoke_colour, [$c0, $a0, $40, $00, $80, $00, $00, $00]
        #tile "s", smoke_colour, [$06, $0a, $0c, $18, $10, $18, $08, $10]
; Pines: a row of snow, then a row of needles
        #tile "A", drift_colour, [$01, $01, $03, $03, $07, $0f, $1d, $34]
        #tile "B", drift_colour, [$80, $80, $c0, $c0, $e0, $f0, $b8, $2c]
        #tile "C", pine_colour,  [$0b, $1f, $3f, $77, $ed, $9b, $25, $02]
        #tile "D", pine_colour,  [$d0, $f8, $fc, $ee, $b7, $d9, $a4, $40]
        #tile "E", drift_colour, [$00, $00, $01, $03, $0f, $3f, $7b, $d1]
        #tile "F", drift_colour, [$00, $00, $80, $c0, $f0, $fc, $de, $8b]
        #tile "G", drift_colour, [$34, $7e, $ff, $ff, $ff, $ef, $c6, $82]
        #tile "I", drift_colour, [$2c, $7e, $ff, $ff, $ff, $f7, $63, $41]
        #tile "J", pine_colour,  [$06, $1f, $3f, $7b, $ee, $99, $22, $00]
        #tile "K", pine_colour,  [$60, $f8, $fc, $de, $77, $99, $44, $00]
        #tile "M", pine_colour,  [$39, $7f, $ff, $dd, $bb, $6a, $49, $08]
        #tile "W", pine_colour,  [$9c, $fe, $ff, $bb, $dd, $56, $92, $10]
        #tile "[", log_colour,   [$00, $03, $05, $07, $07, $05, $07, $0f]
        #tile "]", log_colour,   [$00, $c0, $a0, $e0, $e0, $a0, $e0, $f0]

        * = charset + 128 * 8
; The forest behind
        #tile "t", forest_colour, [$01, $01, $03, $03, $07, $0f, $03, $07]
        #tile "u", forest_colour, [$00, $00, $80, $80, $c0, $e0, $80, $c0]
        #tile "v", forest_colour, [$0f, $1f, $3f, $07, $1f, $3f, $7f, $ff]
        #tile "w", forest_colour, [$e0, $f0, $f8, $c0, $f0, $f8, $fc, $fe]
        #tile "^", forest_colour, [$00, $00, $10, $10, $38, $38, $7c, $38]
        #tile "#", forest_colour, [$7c, $fe, $38, $7c, $fe, $ff, $ff, $ff]
; A snowman and a fence
        #tile "8", brick_colour, [$00, $00, $00, $00, $03, $03, $03, $0f]
        #tile "9", brick_colour, [$00, $00, $00, $00, $c0, $c0, $c0, $f0]
        #tile "P", drift_colour, [$07, $0f, $0d, $0f, $8e, $47, $e0, $17]
        #tile "Q", drift_colour, [$e0, $f0, $b0, $f0, $71, $e2, $07, $e8]
        #tile "R", drift_colour, [$0e, $1f, $3f, $3e, $3f, $3f, $2f, $17]
        #tile "S", drift_colour, [$70, $f8, $fc, $7c, $fc, $fc, $fc, $f8]
        #tile "+", log_colour,   [$30, $30, $ff, $30, $30, $ff, $30, $30]
; The ground
        #tile "m", drift_colour, [$00, $80, $f8, $ff, $ff, $ff, $ff, $ff]
        #tile "n", drift_colour, [$00, $00, $0f, $ff, $ff, $ff, $ff, $ff]
        #tile "o", drift_colour, [$07, $7f, $ff, $ff, $ff, $ff, $ff, $ff]
        #tile "r", drift_colour, [$f0, $ff, $ff, $ff, $ff, $ff, $ff, $ff]
        #tile "L", drift_colour, [$ff, $ff, $ff, $fd, $ea, $54, $a8, $40]
        #tile "N", drift_colour, [$ff, $ff, $aa, $55, $80, $00, $00, $00]
        #tile "O", drift_colour, [$ff, $ff, $bf, $57, $ab, $15, $02, $00]
        #tile "U", drift_colour, [$ff, $ff, $ff, $ff, $ff, $7f, $aa, $55]
; The frozen lake, and what it reflects
        #tile "X", ice_colour,   [$00, $ff, $00, $38, $00, $fe, $00, $07]
        #tile "Y", ice_colour,   [$00, $cf, $00, $ff, $00, $06, $00, $fc]
        #tile "Z", ice_colour,   [$00, $0f, $00, $e0, $00, $3f, $00, $00]
        #tile "V", forest_colour, [$00, $ff, $00, $1f, $00, $f8, $00, $03]
        #tile ":", forest_colour, [$00, $e7, $00, $e0, $00, $4f, $00, $c0]
        #tile "!", window_colour, [$00, $3f, $00, $0f, $00, $1f, $00, $03]
        #tile "*", window_colour, [$00, $e0, $00, $fc, $00, $90, $00, $e0]
        #tile "$", log_colour,   [$00, $ff, $00, $7c, $00, $e7, $00, $38]
        #tile "-", drift_colour, [$00, $7e, $00, $3c, $00, $1c, $00, $30]
        #tile "`", window_colour, [$00, $7c, $00, $1e, $00, $30, $00, $08]

scene   .macro
        .text " . . . . . . . . . . . . . . . . . . . ."
        .text " . . . . . . . . . . . . . . . . . . . ."
        .text " . . . . . . . . . . . . . . . . . . . ."
        .text " . . . . . . . . . . . . . . . . . . . ."
        .text " . . . . . . . . . . . . . . . . . . . ."
        .text " . . . . . . . . . . . . . . . . . . . ."
        .text " . . . . . . . . . . . . . . . . . . . ."
        .text " . . . . . . . . . . . . . . . . . . . ."
        .text " . . . . . . 12. . . . . z . . . . . . ."
        .text " . AB. . . . 34. . . . .xy . . . . .AB ."
        .text " . CD. . . . 567 . . . .s. . . . . .CD ."
        .text " .EGIF . . . . . . . /\.T. . . . . EGIF."
        .text " .JMWK . . . . . . ./{}\H. . . . . JMWK."
        .text " .EGIF . . . AB. . /{qp}&. . . . . EGIF."
        .text " .JMWK . . . CD. ./{qefp}\ . . . . JMWK."
        .text " EGIGIF. . .EGIF /{q=~==p}\. AB. .EGIGIF"
        .text " JMWMWK. . .JMWK <(=~===~)>. CD. .JMWMWK"
        .text " EGIGIF. . .EGIF89(ab=gh=) .EGIF .EGIGIF"
        .text " JMWMWKtu^tuJMWKPQ(cd~ij~)^^JMWK^.JMWMWK"
        .text "+++[]++vw#vw+[]+RS(===kl=)##+[]+#+++[]++"
        .text "mnormnormnormnormnormnormnormnormnormnor"
        .text "LNOULNOULNOULNOULNOULNOULNOULNOULNOULNOU"
        .text "XYZXYZXYZXYZXYZX-Z$!*$$$$$ZXYZXYZXYZXYZX"
        .text "V:V:V:XYZ:V:YZV:V:V!*:$$V:V:XYZ:V:ZXV:V:"
        .text ":V:V:V:V:V:V:V:V:V:V`V:V:V:V:V:V:V:V:V:V"
        .endm

        * = screen
        .enc "chars"
        #scene

        * = inks
        .enc "inks"
        #scene
