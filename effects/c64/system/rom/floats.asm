; BASIC's arithmetic, which small programs borrow to build their tables.
;
; A number is an exponent plus 128, which is 0 for zero, four bytes of mantissa from 1/2 to 1, high
; byte first, and a sign. In memory the sign takes the place of the mantissa's top bit. Results go
; to the accumulator. The other operand is the argument, or is in memory at A (low) and Y (high).

exponent        = $61
mantissa        = $62
sign            = $66
guard           = $70   ; Eight more bits of the mantissa.
arg_exponent    = $69
arg_mantissa    = $6a
arg_sign        = $6e
arg_guard       = $56
signs_differ    = $6f
product         = $26
whole_part      = $07
spare           = $57   ; Three numbers' worth of room.
spare_2         = $5c
spare_3         = $4e
point           = $5d
text_length     = $71
digits          = $0100

; Where BASIC would report an error.
illegal_quantity = $b248
overflow        = $b97e
division_by_zero = $bb8a

; Loads byte Y of the accumulator as it would be in memory.
!macro packed_byte {
        lda exponent,y
        cpy #1
        bne .done
        bit sign
        bmi .done
        and #$7f
.done
}

        * = $aea8
pi      !byte $82, $49, $0f, $da, $a2   ; 3.141592654
        * = $b9bc
one     !byte $81, $00, $00, $00, $00   ; 1
        * = $b9d6
root_half
        !byte $80, $35, $04, $f3, $34   ; 0.7071067812
root_two
        !byte $81, $35, $04, $f3, $34   ; 1.414213562
minus_half
        !byte $80, $80, $00, $00, $00   ; -0.5
log_two !byte $80, $31, $72, $17, $f8   ; 0.6931471806
        * = $baf9
ten     !byte $84, $20, $00, $00, $00   ; 10
        * = $bf11
half    !byte $80, $00, $00, $00, $00   ; 0.5
        * = $bfbf
log2_e  !byte $81, $38, $aa, $3b, $29   ; 1.442695041

; To a signed integer in A (high) and Y, which is also in the mantissa's last two bytes.
        * = $b1aa
TO_INTEGER
        jsr TO_INTEGER_IN_PLACE
        lda mantissa+2
        ldy mantissa+3
        rts
        * = $b1bf
TO_INTEGER_IN_PLACE
        lda exponent
        cmp #$91
        bcs +
        jmp TO_LONG
+       jmp illegal_quantity

        * = $b391
FROM_INTEGER
        ldx #0
        stx $0d
FROM_A_AND_Y
        sta mantissa
        sty mantissa+1
        ldx #$90
        jmp FROM_SIGNED
        * = $b3a2
FROM_Y  lda #0
        beq FROM_INTEGER

        * = $b7a1
TO_X    jsr TO_INTEGER_IN_PLACE
        ldx mantissa+3
        rts

; To an unsigned integer in `number`, and in A (high) and Y.
        * = $b7f7
TO_ADDRESS
        jsr TO_LONG
        lda mantissa+2
        ldy mantissa+3
        sta number+1
        sty number
        rts

        * = $b849
ADD_HALF
        lda #<half
        ldy #>half
        jmp ADD
SUBTRACT_FROM
        jsr LOAD_ARG
SUBTRACT_FROM_ARG
        jsr NEGATE
        jmp ADD_ARG

        * = $b867
ADD     jsr LOAD_ARG
ADD_ARG lda arg_exponent
        bne +
        rts
+       lda exponent
        bne +
        jmp FROM_ARG
+       jmp add

        * = $b8d7
NORMALISE
        lda mantissa
        bmi +
        ora mantissa+1
        ora mantissa+2
        ora mantissa+3
        ora guard
        beq ZERO
        jmp shift_up
+       rts
        * = $b8f7
ZERO    lda #0
        sta exponent
        sta sign
        rts

shift_up
        dec exponent
        beq ZERO
        asl guard
        rol mantissa+3
        rol mantissa+2
        rol mantissa+1
        rol mantissa
        bpl shift_up
        rts

negate_mantissa
        sec
        lda #0
        sbc guard
        sta guard
        ldx #3
-       lda #0
        sbc mantissa,x
        sta mantissa,x
        dex
        bpl -
        rts

        * = $ba28
MULTIPLY
        jsr LOAD_ARG
MULTIPLY_BY_ARG
        jmp multiply
        * = $ba30
MULTIPLY_NONZERO
        jmp multiply

        * = $ba8c
LOAD_ARG
        sta pointer
        sty pointer+1
        ldx #arg_exponent
        jsr unpack
        lda arg_sign
        eor sign
        sta signs_differ
        lda exponent
        rts

; From `pointer` to the six bytes at X.
unpack  ldy #0
-       lda (pointer),y
        sta 0,x
        inx
        iny
        cpy #5
        bne -
        lda <-4,x
        sta 0,x
        ora #$80
        sta <-4,x
        rts

        * = $bae2
TIMES_TEN
        lda #<ten
        ldy #>ten
        jmp MULTIPLY
        * = $bafe
TENTH   jsr TO_ARG
        lda #<ten
        ldy #>ten
        jmp DIVIDE_ARG_BY_MEMORY
        * = $bb09
DIVIDE_ARG_BY_MEMORY
        jsr LOAD
        jmp DIVIDE_ARG
; The other operand, divided by the accumulator.
DIVIDE  jsr LOAD_ARG
DIVIDE_ARG
        jsr ROUND
        lda exponent
        bne +
        jmp division_by_zero
+       lda arg_exponent
        bne +
        jmp ZERO
+       sec
        sbc exponent
        ldx #0
        bcs +
        dex
+       clc
        adc #129
        jsr set_exponent
        ldx #40
        clc
@bit    bcs @fits
        ldy #0
-       lda arg_mantissa,y
        cmp mantissa,y
        bne +
        iny
        cpy #4
        bne -
+       bcc @shift
@fits   !for .byte, 3, 0 {
        lda arg_mantissa+.byte
        sbc mantissa+.byte
        sta arg_mantissa+.byte
        }
        sec
@shift  rol guard
        !for .byte, 3, 0 {
        rol product+.byte
        }
        asl arg_mantissa+3
        rol arg_mantissa+2
        rol arg_mantissa+1
        rol arg_mantissa
        dex
        bne @bit
        jmp take_product

        * = $bba2
LOAD    sta pointer
        sty pointer+1
        ldx #exponent
        jsr unpack
        ldy #0
        sty guard
        lda exponent
        rts

        * = $bbc7
STORE_SPARE_2
        jmp store_spare_2
STORE_SPARE
        ldx #spare
        ldy #0
        beq STORE
; To memory at X (low) and Y (high).
        * = $bbd4
STORE   jsr ROUND
STORE_UNROUNDED
        stx pointer
        sty pointer+1
        ldy #4
-       +packed_byte
        sta (pointer),y
        dey
        bpl -
        iny
        lda exponent
        rts

        * = $bbfc
FROM_ARG
        ldx #6
-       lda arg_exponent-1,x
        sta exponent-1,x
        dex
        bne -
        stx guard
        rts
        * = $bc0c
TO_ARG  jsr ROUND
TO_ARG_UNROUNDED
        ldx #6
-       lda exponent-1,x
        sta arg_exponent-1,x
        dex
        bne -
        stx guard
        rts
; Keeps X and Y.
ROUND   lda exponent
        beq +
        asl guard
        lda #0
        sta guard
        bcc +
        jmp round_up
+       rts

; 0, 1 or $ff in A.
        * = $bc2b
SIGN    lda exponent
        beq +
        lda sign
sign_of_a
        asl
        lda #1
        bcc +
        lda #$ff
+       rts
SGN     jsr SIGN
FROM_A  sta mantissa
        ldx #$88
        lda #0
        sta mantissa+1
; From the mantissa's first two bytes, with the exponent in X.
FROM_SIGNED
        lda #$7f
        cmp mantissa
        nop
; Likewise, and carry is set if it is positive.
FROM_WORD
        lda #0
        sta mantissa+2
        sta mantissa+3
FROM_LONG
        jmp from_long
        * = $bc58
ABS     lsr sign
        rts

; 0 in A if the accumulator equals the other operand, 1 if it is greater, and else $ff.
COMPARE pha
        jsr ROUND
        pla
        jmp compare

; Rounded down, to four signed bytes in the mantissa.
        * = $bc9b
TO_LONG lda exponent
        bne +
        sta sign
+       bit sign
        bpl +
        jsr negate_mantissa
+       lda #$a0
        sec
        sbc exponent
        bcc ++
        beq ++
        cmp #32
        bcc +
        lda #32
+       tax
-       lda sign
        asl
        !for .byte, 0, 3 {
        ror mantissa+.byte
        }
        dex
        bne -
++      ldy #0
        rts

        * = $bccc
INT     lda exponent
        cmp #$a0
        bcs +
        jsr TO_LONG
        lda mantissa+3
        sta whole_part
        lda #$7f
        cmp sign
        ldx #$a0
        jmp from_long
+       rts

; Reads a number from the program's text. A is its first character, as CHRGET gave it.
        * = $bcf3
FROM_TEXT
        jsr ZERO
        sta point
        sta spare               ; Its top bit is set after the point.
        jsr read_sign
        php
@next   bcs +
        and #$0f
        pha
        jsr TIMES_TEN
        pla
        jsr ADD_A
        bit spare
        bpl @more
        dec point
@more   jsr CHRGET
        jmp @next
+       cmp #'.'
        bne +
        ror spare
        bmi @more
+       cmp #'E'
        bne @scale
        jsr CHRGET
        jsr read_sign
        php
        jsr READ_NUMBER
        lda number
        plp
        bvc +
        eor #$ff
        inc point
+       clc
        adc point
        sta point
@scale  lda point
        beq ++
        bmi +
        jsr TIMES_TEN
        dec point
        jmp @scale
+       jsr TENTH
        inc point
        jmp @scale
++      plp
        bvc +
        jmp NEGATE
+       rts

; Passes over any sign. Sets V if it was a minus; A and carry are then as CHRGET leaves them.
read_sign
        jsr CHRGOT
        cmp #'-'
        beq @minus
        cmp #'+'
        bne +
        jsr CHRGET
+       clv
        jmp CHRGOT
@minus  bit @six
        jmp CHRGET
@six    !byte $40

        * = $bd7e
ADD_A   pha
        jsr TO_ARG
        pla
        jsr FROM_A
        jmp ADD_ARG

; Prints the unsigned integer in A (high) and X.
        * = $bdcd
PRINT_INTEGER
        sta mantissa
        stx mantissa+1
PRINT_MANTISSA
        jmp print_word
        * = $bdd7
PRINT_NUMBER
        jsr TO_TEXT_AT_Y
        jmp PRINT_STRING
; To text of up to nine digits, whose address it leaves in A (low) and Y (high).
TO_TEXT ldy #1
TO_TEXT_AT_Y
        jmp to_text

        * = $bf71
SQR     jsr TO_ARG
        lda #<half
        ldy #>half
ARG_TO_POWER_IN_MEMORY
        jsr LOAD
ARG_TO_POWER
        lda exponent
        beq EXP
        lda arg_exponent
        bne +
        jmp ZERO
+       ldx #spare_3
        ldy #0
        jsr STORE
        jsr FROM_ARG
        jsr LOG
        lda #spare_3
        ldy #0
        jsr MULTIPLY
        jmp EXP

        * = $bfb4
NEGATE  lda exponent
        beq +
        lda sign
        eor #$ff
        sta sign
+       rts

        * = $b9ea
LOG     jmp log
        * = $bfed
EXP     jmp exp

        * = $b400
; Neither is zero.
add     ldx #0
        stx arg_guard
        cmp arg_exponent
        bcs +
        lda guard               ; The argument is to be the smaller.
        sta arg_guard
        stx guard
        ldx #5
-       lda exponent,x
        ldy arg_exponent,x
        sta arg_exponent,x
        sty exponent,x
        dex
        bpl -
+       lda exponent
        sec
        sbc arg_exponent
        beq +
        cmp #40
        bcs added
        tax
-       lsr arg_mantissa
        ror arg_mantissa+1
        ror arg_mantissa+2
        ror arg_mantissa+3
        ror arg_guard
        dex
        bne -
+       ldx #3
        lda sign
        eor arg_sign
        asl
        lda guard
        bcs subtract
        adc arg_guard
        sta guard
-       lda mantissa,x
        adc arg_mantissa,x
        sta mantissa,x
        dex
        bpl -
        bcc added
shift_down
        !for .byte, 0, 3 {
        ror mantissa+.byte
        }
        ror guard
        inc exponent
        bne added
        jmp overflow
added   rts

subtract
        sbc arg_guard
        sta guard
-       lda mantissa,x
        sbc arg_mantissa,x
        sta mantissa,x
        dex
        bpl -
        bcs +
        jsr negate_mantissa
        jsr NEGATE
+       jmp NORMALISE

round_up
        !for .byte, 3, 0 {
        inc mantissa+.byte
        bne added
        }
        beq shift_down

compare sta pointer+2
        sty pointer+3
        ldy #0
        lda (pointer+2),y
        beq @own
        iny
        lda exponent
        bne +
        lda (pointer+2),y
        eor #$80
        jmp @signed
+       lda (pointer+2),y
        eor sign
        bmi @own
        dey
-       +packed_byte
        cmp (pointer+2),y
        bne +
        iny
        cpy #5
        bne -
        lda #0
        rts
+       ror
        eor #$80
        eor sign
@signed jmp sign_of_a
@own    jmp SIGN

store_spare_2
        ldx #spare_2
        ldy #0
        jmp STORE

from_long
        stx exponent
        lda #0
        sta guard
        sta sign
        bcs +
        dec sign
        jsr negate_mantissa
+       jmp NORMALISE

; Of a product or quotient: to A, with X and carry above it. One too small ends the caller too.
set_exponent
        bcc +
        inx
+       dex
        bpl @large
        inx
        bne @small
        sta exponent
        tax
        beq @small
        lda sign
        eor arg_sign
        sta sign
        rts
@small  pla
        pla
        jmp ZERO
@large  jmp overflow

multiply
        lda exponent
        beq +
        lda arg_exponent
        bne ++
+       jmp ZERO
++      ldx #$ff
        clc
        adc exponent
        bcc +
        inx
+       clc
        adc #128
        jsr set_exponent
        lda #0
        !for .byte, 0, 3 {
        sta product+.byte
        }
        lda guard
        jsr @by_a
        ldx #3
-       lda mantissa,x
        jsr @by_a
        dex
        bpl -
        bmi take_product
@by_a   sec                     ; This bit, above the eight, ends the loop.
        ror
-       tay
        bcc +
        clc
        !for .byte, 3, 0 {
        lda product+.byte
        adc arg_mantissa+.byte
        sta product+.byte
        }
+       !for .byte, 0, 3 {
        ror product+.byte
        }
        ror guard
        tya
        lsr
        bne -
        rts

take_product
        ldx #3
-       lda product,x
        sta mantissa,x
        dex
        bpl -
        jmp NORMALISE

print_word
        ldx #$90
        sec
        jsr FROM_WORD
        ldy #0                  ; The sign's place is then just before the text.
        jmp PRINT_NUMBER

to_text lda #' '
        bit sign
        bpl +
        lda #'-'
+       sta digits-1,y
        iny
        sty text_length
        lsr sign
        lda exponent
        bne +
        lda #'0'
        jsr @put
        jmp @end
+       lda #9                  ; Nine digits come before the point once it is scaled.
        sta point
@scale  lda #<most_digits
        ldy #>most_digits
        jsr compare
        bmi +
        jsr TENTH
        inc point
        jmp @scale
+
-       lda #<fewest_digits
        ldy #>fewest_digits
        jsr compare
        bpl +
        jsr TIMES_TEN
        dec point
        jmp -
+       jsr ADD_HALF
        jsr TO_LONG
        ldy #9
@divide lda #0
        ldx #32
-       asl mantissa+3
        rol mantissa+2
        rol mantissa+1
        rol mantissa
        rol
        cmp #10
        bcc +
        sbc #10
        inc mantissa+3
+       dex
        bne -
        ora #'0'
        pha
        dey
        bne @divide

        ldx point               ; From .01 to 999999999 there is no exponent.
        dec point
        inx
        cpx #11
        bcs +
        sty point
        dex
        bpl ++
        lda #'.'
        jsr @put
        lda #'0'
        jsr @put
        bne ++
+       ldx #1
++      lda #9
        sta product
-       txa
        bne +
        lda #'.'
        jsr @put
+       pla
        jsr @put
        dex
        dec product
        bne -
        txa
        bpl +
-       dec text_length         ; Zeros at the end of a fraction go, and then its point.
        ldy text_length
        lda digits-1,y
        cmp #'0'
        beq -
        cmp #'.'
        beq +
        inc text_length
+       lda point
        beq @end
        lda #'E'
        jsr @put
        lda #'+'
        ldx point
        bpl +
        lda #0
        sec
        sbc point
        tax
        lda #'-'
+       jsr @put
        txa
        ldx #'0'-1
        sec
-       inx
        sbc #10
        bcs -
        adc #'0'+10
        pha
        txa
        jsr @put
        pla
        jsr @put
@end    lda #0
        jsr @put
        lda #<digits
        ldy #>digits
        rts
@put    ldy text_length
        sta digits-1,y
        inc text_length
        rts

most_digits
        !byte $9e, $6e, $6b, $27, $fd   ; 999999999.2
fewest_digits
        !byte $9b, $3e, $bc, $1f, $fd   ; 99999999.9
