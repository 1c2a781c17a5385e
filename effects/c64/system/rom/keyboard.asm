; The keyboard's scan, its buffer, and the input of a line.

; Takes the first key from the buffer into A.
        * = $e5b4
TAKE_KEY
        ldy key_buffer
        ldx #0
-       inx
        lda key_buffer,x
        sta key_buffer-1,x
        cpx keys_waiting
        bcc -
        dec keys_waiting
        jmp key_taken

        * = $e5d0
key_taken
        tya
        cli
        clc
        rts

reset_keyboard
        lda #0
        sta case_locked
        sta cursor_lit
        lda #<DECODE_KEY
        sta decode_vector
        lda #>DECODE_KEY
        sta decode_vector+1
        lda #10
        sta most_keys
        sta repeat_delay
        lda #4
        sta repeat_count
        rts

; Shows the cursor, and lets the user edit the screen until RETURN.
edit_line
        lda column
        sta input_start
@next   lda #0
        sta cursor_off
-       lda keys_waiting
        beq -
        sei
        inc cursor_off
        lda cursor_lit
        beq +
        jsr blink
+       jsr TAKE_KEY
        cmp #13
        beq +
        jsr PRINT
        jmp @next
+       sta has_input
        ldy #40
-       sty input_end
        dey
        bmi +
        lda (line),y
        cmp #' '
        beq -
+       lda input_start
        sta column
        rts

; Gives the next character of a line that the user enters, and then 13. Keeps X and Y.
        * = $e632
READ_LINE
        tya
        pha
        txa
        pha
        lda has_input
        bne +
        jsr edit_line
+       ldy column
        cpy input_end
        bcc +
        lda #0
        sta has_input
        lda #13
        bne @give
+       inc column
        lda (line),y
        and #$7f
        cmp #$20
        bcc @letter
        cmp #$40
        bcc @give
        cmp #$60
        bcc +
        sbc #$40
+       ora #$80
        bne @give
@letter ora #$40
@give   sta printed
        pla
        tax
        pla
        tay
        lda printed
        clc
        rts

; Lights the cursor, or puts it out.
blink   jsr POINT_AT_COLOURS
        ldy column
        ldx colour_under
        lda cursor_lit
        eor #1
        sta cursor_lit
        beq +
        lda (line),y
        sta under_cursor
        lda (line_colours),y
        sta colour_under
        ldx text_colour
+       lda (line),y
        eor #$80
        jmp STORE_CHAR

        * = $ea87
SCAN_KEYS
        ldy #64
        sty key
        lda #0
        sta shifts
        sta cia1
        ldx cia1+1
        inx
        beq @none
        ldy #0
        lda #$fe
@row    sta cia1
        pha
        lda cia1+1
        ldx #8
@column lsr
        bcs @next
        pha
        lda plain_keys,y
        cmp #5
        bcs +
        cmp #3                  ; RUN/STOP's code lies among those of the shift keys.
        beq +
        ora shifts
        sta shifts
        bne ++
+       sty key
++      pla
@next   iny
        dex
        bne @column
        pla
        sec
        rol
        bcs @row
        jmp (decode_vector)
@none   ldx #9                  ; Only to take as long as Commodore's.
-       dex
        bne -
        dex
        bne scanned

; Puts the key's code in the buffer, if it is new or is due to repeat.
        * = $eae0
BUFFER_KEY
        ldy key
        lda (key_table),y
        tax
        cpy last_key
        beq +
        lda #16
        sta repeat_delay
        bne @add
+       bit repeat_mode
        bmi @repeat
        bvs scanned
        and #$7f                ; By default the space bar, DEL and the cursor keys repeat.
        cmp #$20
        beq @repeat
        cmp #$14
        beq @repeat
        cmp #$11
        beq @repeat
        cmp #$1d
        bne scanned
@repeat jsr repeat_is_due
        bne scanned
@add    txa
        cmp #$ff
        beq scanned
        ldy keys_waiting
        cpy most_keys
        bcs scanned
        sta key_buffer,y
        inc keys_waiting
scanned ldy key
        sty last_key
        ldy shifts
        sty last_shifts
        lda #$7f
        sta cia1
        rts

        * = $eb48
DECODE_KEY
        lda shifts
        cmp #3                  ; SHIFT with C= changes the font.
        bne +
        cmp last_shifts
        beq scanned
        bit case_locked
        bmi scanned
        lda vic+$18
        eor #2
        sta vic+$18
        jmp scanned
+       bcc +
        lda #3
+       asl
        tax
        lda key_tables,x
        sta key_table
        lda key_tables+1,x
        sta key_table+1
        jmp BUFFER_KEY

; What each key of the matrix gives: alone, with SHIFT, with C= and with CTRL. $ff is nothing.
        * = $eb79
key_tables
        !word plain_keys, shifted_keys, commodore_keys, control_keys
plain_keys
        !text $14, $0d, $1d, $88, $85, $86, $87, $11, "3WA4ZSE", 1, "5RD6CFTX7YG8BHUV9IJ0MKON"
        !text "+PL-.:@,", $5c, "*;", $13, 1, "=", $5e, "/1", $5f, 4, "2 ", 2, "Q", 3, $ff
shifted_keys
        !byte $94, $8d, $9d, $8c, $89, $8a, $8b, $91, $23, $d7, $c1, $24, $da, $d3, $c5, $ff
        !byte $25, $d2, $c4, $26, $c3, $c6, $d4, $d8, $27, $d9, $c7, $28, $c2, $c8, $d5, $d6
        !byte $29, $c9, $ca, $30, $cd, $cb, $cf, $ce, $db, $d0, $cc, $dd, $3e, $5b, $ba, $3c
        !byte $a9, $c0, $5d, $93, $ff, $3d, $de, $3f, $21, $5f, $ff, $22, $a0, $ff, $d1, $83, $ff
commodore_keys
        !byte $94, $8d, $9d, $8c, $89, $8a, $8b, $91, $96, $b3, $b0, $97, $ad, $ae, $b1, $ff
        !byte $98, $b2, $ac, $99, $bc, $bb, $a3, $bd, $9a, $b7, $a5, $9b, $bf, $b4, $b8, $be
        !byte $29, $a2, $b5, $30, $a7, $a1, $b9, $aa, $a6, $af, $b6, $dc, $3e, $5b, $a4, $3c
        !byte $a8, $df, $5d, $93, $ff, $3d, $de, $3f, $81, $5f, $ff, $95, $a0, $ff, $ab, $83, $ff

; Sets Z if a held key repeats now.
repeat_is_due
        lda repeat_delay
        beq +
        dec repeat_delay
        bne ++
+       dec repeat_count
        bne ++
        lda #4
        sta repeat_count
        lda keys_waiting
++      rts

        * = $ec78
control_keys
        !byte $ff, $ff, $ff, $ff, $ff, $ff, $ff, $ff, $1c, $17, $01, $9f, $1a, $13, $05, $ff
        !byte $9c, $12, $04, $1e, $03, $06, $14, $18, $1f, $19, $07, $9e, $02, $08, $15, $16
        !byte $12, $09, $0a, $92, $0d, $0b, $0f, $0e, $ff, $10, $0c, $ff, $ff, $1b, $00, $ff
        !byte $1c, $ff, $1d, $ff, $ff, $1f, $1e, $ff, $90, $06, $ff, $05, $ff, $ff, $11, $ff, $ff
