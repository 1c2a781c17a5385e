; The screen editor. Each row is a line of its own: two are never joined into one of 80 columns.

        * = $e4da
PAINT_CELL
        lda text_colour
        sta (line_colours),y
        rts

        * = $e500
IO_BASE ldx #<cia1
        ldy #>cia1
        rts
SCREEN_SIZE
        ldx #40
        ldy #25
        rts
; With carry clear, moves the cursor to row X, column Y. Gives its place in those.
CURSOR  bcs GET_CURSOR
SET_CURSOR
        stx row
        sty column
MOVED_CURSOR
        jsr FIND_CURSOR
GET_CURSOR
        ldx row
        ldy column
        rts

        * = $e518
RESET_SCREEN
        jsr RESET_DEVICES
RESET_EDITOR
        jsr reset_keyboard
        lda #14
        bne CLEAR_IN_COLOUR

        * = $e536
CLEAR_IN_COLOUR
        sta text_colour
        lda #12
        sta blink_count
        sta cursor_off
        bne CLEAR_SCREEN

        * = $e544
CLEAR_SCREEN
        ldx #24
-       lda row_highs,x
        ora screen_page
        ora #$80
        sta row_pages,x
        jsr CLEAR_ROW
        dex
        bpl -
        bmi HOME

        * = $e566
HOME    ldy #0
        sty column
        sty row
FIND_CURSOR
        ldx row
        lda #39
        sta last_column
        jsr POINT_AT_ROW
        jmp POINT_AT_COLOURS

        * = $e59a
RESET_VIDEO_AND_HOME
        jsr RESET_DEVICES
        jmp HOME
RESET_DEVICES
        jsr RESET_CHANNELS
        jmp RESET_VIDEO

        * = $e5a8
RESET_VIDEO
        ldx #47
RESET_FIRST_REGISTERS
        lda video_defaults-1,x
        sta vic-1,x
        dex
        bne RESET_FIRST_REGISTERS
        rts

; Prints the PETSCII code in A. Keeps A, X and Y, and lets interrupts in.
        * = $e716
PRINT   sta printed
        pha
        txa
        pha
        tya
        pha
        lda #0
        sta has_input
        jsr print_code
        pla
        tay
        pla
        tax
        pla
        clc
        cli
        rts

print_code
        lda printed
        and #$7f
        cmp #$20
        bcc control
        lda printed
        cmp #$22                ; A quotation mark.
        bne +
        lda quoting
        eor #1
        sta quoting
+       lda printed
        cmp #$ff
        bne +
        lda #$de                ; Pi has two codes.
+       tay
        lsr
        lsr
        lsr
        lsr
        lsr
        tax
        tya
        and #$1f
        ora screen_blocks,x
        ldx reversed
        beq +
put_reversed
        ora #$80
+       ldx text_colour
        jsr PUT_CHAR
right   inc column
        lda column
        cmp #40
        bcc done
        lda #0
        sta column
down    jmp NEXT_ROW

; The screen code of the first of each 32 PETSCII codes.
screen_blocks
        !byte $00, $20, $00, $40, $40, $60, $40, $60

control cmp #13
        bne +
        jmp NEW_LINE
+       ldx printed
        cpx #$14
        beq delete
        ldy quoting
        beq +
        cpx #$80                ; Between quotes a control code is shown, and not obeyed.
        bcc put_reversed
        ora #$40
        bne put_reversed
+       txa
        ldx #controls_end-controls-1
-       cmp controls,x
        beq +
        dex
        bpl -
        jmp SET_COLOUR
+       lda control_highs,x
        pha
        lda control_lows,x
        pha
        lda printed
done    rts

left    dec column
        bpl done
        inc column
        lda row
        beq done
        lda #39
        sta column
up      lda row
        beq done
        dec row
        jmp FIND_CURSOR

delete  lda column
        ora row
        beq done
        jsr left
        ldy column
-       cpy #39
        beq blank
        iny
        lda (line),y
        pha
        lda (line_colours),y
        dey
        sta (line_colours),y
        pla
        sta (line),y
        iny
        bne -

insert  ldy #39
-       cpy column
        beq blank
        dey
        lda (line),y
        pha
        lda (line_colours),y
        iny
        sta (line_colours),y
        pla
        sta (line),y
        dey
        bpl -
blank   lda #' '
        sta (line),y
        jmp PAINT_CELL

reverse_off
        lda #0
reverse_on
        sta reversed
        rts
lower_case
        lda vic+$18
        ora #2
        bne +
upper_case
        lda vic+$18
        and #$fd
+       sta vic+$18
        rts
lock_case
        lda #$80
        bne +
unlock_case
        lda #0
+       sta case_locked
        rts

controls
        !byte $11, $91, $1d, $9d, $13, $93, $94, $12, $92, $0e, $8e, $08, $09
controls_end
control_lows
        !byte <(down-1), <(up-1), <(right-1), <(left-1), <(HOME-1), <(CLEAR_SCREEN-1), <(insert-1)
        !byte <(reverse_on-1), <(reverse_off-1), <(lower_case-1), <(upper_case-1)
        !byte <(lock_case-1), <(unlock_case-1)
control_highs
        !byte >(down-1), >(up-1), >(right-1), >(left-1), >(HOME-1), >(CLEAR_SCREEN-1), >(insert-1)
        !byte >(reverse_on-1), >(reverse_off-1), >(lower_case-1), >(upper_case-1)
        !byte >(lock_case-1), >(unlock_case-1)

        * = $e87c
NEXT_ROW
        inc row
        lda row
        cmp #25
        bcc +
        jsr SCROLL
+       jmp FIND_CURSOR

        * = $e891
NEW_LINE
        lda #0
        sta reversed
        sta quoting
        sta column
        beq NEXT_ROW

; If A is a colour's code, text gets that colour.
        * = $e8cb
SET_COLOUR
        ldx #15
-       cmp colour_codes,x
        bne +
        stx text_colour
+       dex
        bpl -
        rts

        * = $e8da
colour_codes
        !byte $90, $05, $1c, $9f, $9c, $1e, $1f, $9e, $81, $95, $96, $97, $98, $99, $9a, $9b

; Moves the screen and the cursor up a row. Leaves the cursor's row in X.
SCROLL  ldx #3
-       lda source,x
        pha
        dex
        bpl -
        ldx #0
-       jsr POINT_AT_ROW
        inx
        lda row_lows,x
        sta source
        lda row_pages,x
        jsr COPY_ROW
        cpx #24
        bne -
        jsr CLEAR_ROW
        ldx #$fc
-       pla
        sta <(source+4),x
        inx
        bne -
        dec row
        ldx row
        rts

; Copies the row at `source`, on the screen's page A, to the one at `line`.
        * = $e9c8
COPY_ROW
        and #3
        pha
        ora screen_page
        sta source+1
        pla
        ora #$d8
        sta source_colours+1
        lda source
        sta source_colours
        jsr POINT_AT_COLOURS
        ldy #39
-       lda (source),y
        sta (line),y
        lda (source_colours),y
        sta (line_colours),y
        dey
        bpl -
        rts

        * = $e9f0
POINT_AT_ROW
        lda row_highs,x
        ora screen_page
        sta line+1
        lda row_lows,x
        sta line
        rts

        * = $e9ff
CLEAR_ROW
        ldy #39
CLEAR_ROW_UP_TO_Y
        jsr POINT_AT_ROW
        jsr POINT_AT_COLOURS
-       jsr blank
        dey
        bpl -
        rts

; Puts screen code A at the cursor, in colour X.
        * = $ea13
PUT_CHAR
        ldy #2
        sty blink_count
        pha
        jsr POINT_AT_COLOURS
        pla
STORE_CHAR
        ldy column
        sta (line),y
        txa
        sta (line_colours),y
        rts
POINT_AT_COLOURS
        lda line+1
        and #3
        ora #$d8
        sta line_colours+1
        lda line
        sta line_colours
        rts

        * = $ecb9
video_defaults
        !fill 17, 0
        !byte $9b, $37, 0, 0, 0, $08, 0, $14, $0f
        !fill 6, 0
        !byte 14, 6, 1, 2, 3, 4, 0, 1, 2, 3, 4, 5, 6, 7, 12

        * = $ecf0
row_lows
        !for .row, 0, 24 {
        !byte <(40 * .row)
        }
        * = $ed10
row_highs
        !for .row, 0, 24 {
        !byte >(40 * .row)
        }
