; What machine code uses of BASIC: its start-up, printing, and enough of RUN to reach a SYS.

        * = $a000
        !word cold_start, READY

cold_start
        jsr reset_basic_vectors
        jsr set_up_basic
        jsr show_banner
        jmp READY

reset_basic_vectors
        ldx #11
-       lda basic_vectors,x
        sta $0300,x
        dex
        bpl -
        rts

show_banner
        lda #<banner
        ldy #>banner
        jsr PRINT_STRING
        jmp NEW

set_up_basic
        ldx #page_zero_end-page_zero-1
-       lda page_zero,x
        sta CHRGET,x
        dex
        bpl -
        ldx #presets_end-presets-2
-       ldy presets,x
        lda presets+1,x
        sta+2 $00,y
        dex
        dex
        bpl -
        lda #$4c
        sta $0310               ; USR's jump.
        lda #$48
        sta $0311
        lda #$b2
        sta $0312
        sec
        jsr MEMTOP
        stx basic_top
        sty basic_top+1
        lda #0
        sta $0800
        rts

page_zero
!pseudopc CHRGET {
; Gives the program's next character but for spaces: with carry clear if it is a digit, and with Z
; set if it ends a statement.
@next   inc text
        bne +
        inc text+1
+       lda $0800
        cmp #' '
        beq @next
        cmp #':'
        bcs +
        eor #$30
        cmp #10
        eor #$30
+       rts
        !fill seed - *, 0
        !byte $80, $4f, $c7, $52, $58
}
page_zero_end

; Addresses in the zero page, each with its value.
presets !byte $03, <TO_INTEGER, $04, >TO_INTEGER, $05, <FROM_INTEGER, $06, >FROM_INTEGER
        !byte $13, 0, $16, $19, $18, 0, program_start, $01, program_start+1, $08, $53, 3, $54, $4c
presets_end

basic_vectors
        !word $e38b, WAIT_FOR_COMMAND, $a57c, $a71a, $a7e4, $ae86

banner  !text $93, 13, "         **** DEMOSCOPE 64 ****", 13, 13
        !text "  64K OF RAM, AND 38911 BYTES FOR BASIC", 13, 0
ready_text
        !text 13, "READY.", 13, 0

        * = $a474
READY   lda #<ready_text
        ldy #>ready_text
        jsr PRINT_STRING
        jmp PROMPT
        * = $a480
PROMPT  jmp ($0302)
; No command can be typed, but a program may have left RUN in the keyboard's buffer.
WAIT_FOR_COMMAND
        lda keys_waiting
        beq rest
        lda key_buffer
        cmp #'R'
        bne rest
        lda #0
        sta keys_waiting
        jsr RUN
        jmp NEXT_STATEMENT
rest    cli
        jmp *

; Mends each line's link to the next. Leaves `pointer` at the two zeros that end the program.
        * = $a533
RELINK  lda program_start
        ldx program_start+1
@line   sta pointer
        stx pointer+1
        ldy #1
        lda (pointer),y
        beq @done
        ldy #3
-       iny
        beq @done
        lda (pointer),y
        bne -
        tya
        sec
        adc pointer
        bcc +
        inx
+       pha
        ldy #0
        sta (pointer),y
        iny
        txa
        sta (pointer),y
        pla
        jmp @line
@done   clc
        rts

; Reads a line from the keyboard to $0200, and leaves X and Y pointing just before it.
        * = $a560
INPUT_LINE
        ldx #0
-       jsr CHRIN
        sta $0200,x
        inx
        cmp #13
        bne -
        lda #0
        sta $01ff,x
        ldx #$ff
        ldy #$01
        jmp PRINT_RETURN

        * = $a642
NEW_COMMAND
        bne NEW
NEW     ldy #1
        lda #0
        sta (program_start),y
        dey
        sta (program_start),y
        ldx program_start
        inx
        inx
        stx variables
        lda program_start+1
        sta variables+1
        bne REWIND_AND_CLEAR

        * = $a659
REWIND_AND_CLEAR
        jsr REWIND
        lda #0
CLR_COMMAND
        bne CLR
CLR     jsr CLALL
FORGET_VARIABLES
        ldx #1
-       lda basic_top,x
        sta strings,x
        lda variables,x
        sta arrays,x
        sta arrays_end,x
        dex
        bpl -
        bmi EMPTY_STACK

        * = $a67a
EMPTY_STACK
        pla
        tay
        pla
        ldx #$fa
        txs
        pha
        tya
        pha
        lda #0
        rts

        * = $a68e
REWIND  lda program_start
        sec
        sbc #1
        sta text
        lda program_start+1
        sbc #0
        sta text+1
        rts

; Goes on to the program's next SYS, passing over other statements. If there are some and no SYS,
; it leads to where BASIC would have run them, and so stops.
        * = $a7ae
NEXT_STATEMENT
        jmp FIND_SYS
FIND_SYS
        jmp find_sys

        * = $a800
find_sys
        ldx #0                  ; Set once a statement has been passed over.
@next   ldy #0
        lda (text),y
        bne @begin
        ldy #2
        lda (text),y
        beq @ended
        iny
        lda (text),y
        sta line_number
        iny
        lda (text),y
        sta line_number+1
        tya
        clc
        adc text
        sta text
        bcc @begin
        inc text+1
@begin  jsr CHRGET
        beq @next
        cmp #$9e
        beq sys
        cmp #$80
        beq @ended
        cmp #$8f                ; A REM runs to the end of its line.
        bne @other
-       jsr CHRGET
        tay
        bne -
        beq @next
@other  ldx #1
        cmp #$22
        bne @begin
-       jsr CHRGET
        tay
        beq @next
        cmp #$22
        bne -
        beq @begin
@ended  txa
        bne run_statement
        jmp READY
run_statement
        jmp $a7ed

        * = $a871
RUN     lda #0
        sta messages
        jmp REWIND_AND_CLEAR

sys     jsr CHRGET
        bcc +
        cmp #'('
        beq sys
        bne run_statement
+       jsr READ_NUMBER
        cmp #')'
        bne +
        jsr CHRGET
+       tay
        bmi run_statement       ; A sum, which is not worked out.
        ldx #$f8
        txs
        jsr +
        jmp rest
+       lda sys_registers+3
        pha
        lda sys_registers
        ldx sys_registers+1
        ldy sys_registers+2
        plp
        jmp (number)

; Reads digits into `number`. A and the flags are as CHRGET left them, before and after.
        * = $a96b
READ_NUMBER
        ldx #0
        stx number
        stx number+1
@digit  bcs @done
        and #$0f
        ldx #0
        ldy #10
-       clc
        adc number
        pha
        txa
        adc number+1
        tax
        pla
        dey
        bne -
        sta number
        stx number+1
        jsr CHRGET
        jmp @digit
@done   rts

        * = $aad7
PRINT_RETURN
        lda #13
        bne PRINT_CHAR

; Prints the text at A (low) and Y (high), up to a zero or a quotation mark.
        * = $ab1e
PRINT_STRING
        sta pointer
        sty pointer+1
        ldy #0
-       lda (pointer),y
        beq +
        cmp #$22
        beq +
        jsr CHROUT
        iny
        bne -
+       rts

        * = $ab3b
PRINT_GAP
        lda #$1d
        bne PRINT_CHAR
PRINT_SPACE
        lda #' '
        bne PRINT_CHAR
        * = $ab45
PRINT_QUESTION_MARK
        lda #'?'
PRINT_CHAR
        jmp CHROUT

; The part of BASIC that lies in the KERNAL's ROM.
        * = $e10c
BASIC_CHROUT
        jmp CHROUT
        * = $e112
BASIC_CHRIN
        jmp CHRIN
        * = $e124
BASIC_GETIN
        jmp GETIN
        * = $e37b
RESTART_BASIC
        jsr CLRCHN
        jsr EMPTY_STACK
        cli
        jmp SHOW_READY
        * = $e386
SHOW_READY
        jmp READY
        * = $e38b
SHOW_ERROR_OR_READY
        jmp READY
        * = $e394
START_BASIC
        jmp ($a000)
        * = $e3bf
SET_UP_BASIC
        jmp set_up_basic
        * = $e422
SHOW_BANNER
        jmp show_banner
        * = $e453
RESET_BASIC_VECTORS
        jmp reset_basic_vectors
