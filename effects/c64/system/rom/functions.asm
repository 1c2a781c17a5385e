; BASIC's functions. A series is its degree and then its coefficients, highest first. These meet
; their functions at the Chebyshev points of the range in which they are used.

terms           = $71
terms_left      = $67

        * = $ac00
; For a mantissa m, log2(m) + 1/2 is an odd function of (m - r) / (m + r), where r is the root of 1/2.
log     jsr SIGN
        cmp #1
        beq +
        jmp illegal_quantity
+       lda exponent
        eor #$80
        pha
        lda #$80
        sta exponent
        lda #<root_half
        ldy #>root_half
        jsr ADD
        lda #<root_two
        ldy #>root_two
        jsr DIVIDE
        lda #<one
        ldy #>one
        jsr SUBTRACT_FROM
        lda #<log_series
        ldy #>log_series
        jsr ODD_SERIES
        lda #<minus_half
        ldy #>minus_half
        jsr ADD
        pla
        jsr ADD_A
        lda #<log_two
        ldy #>log_two
        jmp MULTIPLY

exp     lda #<log2_e
        ldy #>log2_e
        jsr MULTIPLY
        lda exponent
        cmp #$88
        bcc +
        bit sign
        bmi @zero
@large  jmp overflow
@zero   jmp ZERO
+       jsr TO_ARG
        jsr INT
        jsr SUBTRACT_FROM_ARG
        lda #<exp_series
        ldy #>exp_series
        jsr SERIES
        lda whole_part
        clc
        adc exponent
        sta exponent
        bit whole_part
        bmi +
        bcs @large
+       rts

log_series
        !byte 4
        !byte $7f, $2e, $72, $ae, $9f   ; 0.3407187051
        !byte $7f, $52, $c6, $db, $d8   ; 0.411673422
        !byte $80, $13, $bb, $bf, $ba   ; 0.5770835715
        !byte $80, $76, $38, $4e, $8a   ; 0.9617966734
        !byte $82, $38, $aa, $3b, $29   ; 2.885390082
exp_series
        !byte 8
        !byte $6d, $7b, $99, $c8, $d6   ; 1.874571448e-06
        !byte $70, $6d, $74, $8b, $28   ; 1.415343573e-05
        !byte $74, $22, $b7, $79, $98   ; 0.0001551787368
        !byte $77, $2e, $ad, $03, $fe   ; 0.001332670915
        !byte $7a, $1d, $96, $5c, $ab   ; 0.009618368621
        !byte $7c, $63, $58, $3a, $23   ; 0.05550406179
        !byte $7e, $75, $fd, $f0, $4b   ; 0.2402265115
        !byte $80, $31, $72, $17, $f7   ; 0.6931471804
        !byte $81, $00, $00, $00, $00   ; 1

; The rest lie in the KERNAL's ROM. A series is at A (low) and Y (high).
        * = $e043
ODD_SERIES
        pha
        tya
        pha
        jsr STORE_SPARE
        jsr multiply_by_spare
        pla
        tay
        pla
        jsr SERIES
        jmp multiply_by_spare
        * = $e059
SERIES  sta terms
        sty terms+1
        jsr STORE_SPARE_2
        ldy #0
        lda (terms),y
        sta terms_left
        lda #1
        jsr next_term
        jsr LOAD
-       lda #spare_2
        ldy #0
        jsr MULTIPLY
        lda #5
        jsr next_term
        jsr ADD
        dec terms_left
        bne -
        rts
next_term
        clc
        adc terms
        sta terms
        bcc +
        inc terms+1
+       ldy terms+1
        rts

; From 0 to 1. A negative accumulator is a new seed. The numbers are not those of Commodore's.
        * = $e097
RND     jsr SIGN
RND_BY_SIGN
        bpl RND_NEXT
        ldx #3
-       lda mantissa,x
        eor exponent
        sta seed+1,x
        dex
        bpl -
        bmi RND_NEXT
        * = $e0be
RND_NEXT
        ldy #32                 ; A shift register with feedback, moved on by all its bits.
-       asl seed+4
        rol seed+3
        rol seed+2
        rol seed+1
        bcc +
        ldx #3
--      lda seed+1,x
        eor taps,x
        sta seed+1,x
        dex
        bpl --
+       dey
        bne -
        ldx #3
-       lda seed+1,x
        sta mantissa,x
        dex
        bpl -
        ldx #$80
        sec
        jmp FROM_LONG
taps    !byte $04, $c1, $1d, $b7

multiply_by_spare
        lda #spare
        ldy #0
        jmp MULTIPLY

        * = $e264
COS     lda #<half_pi
        ldy #>half_pi
        jsr ADD
; The angle in turns is folded into the quarter turn either side of 0.
SIN     jsr TO_ARG
        lda #<two_pi
        ldy #>two_pi
        jsr DIVIDE_ARG_BY_MEMORY
        lda #<quarter
        ldy #>quarter
        jsr ADD
        jsr TO_ARG
        jsr INT
        jsr SUBTRACT_FROM_ARG
        lda #<half
        ldy #>half
        jsr SUBTRACT_FROM
        jsr ABS
        lda #<quarter
        ldy #>quarter
        jsr SUBTRACT_FROM
        lda #<sin_series
        ldy #>sin_series
        jmp ODD_SERIES

        * = $e2b4
TAN     jsr TO_ARG
        ldx #5
-       lda exponent,x
        pha
        dex
        bpl -
        jsr SIN
        ldx #spare_3
        ldy #0
        jsr STORE
        ldx #$fa
-       pla
        sta <(exponent+6),x
        inx
        bne -
        jsr COS
        lda #spare_3
        ldy #0
        jmp DIVIDE

        * = $e2e0
half_pi !byte $81, $49, $0f, $da, $a2   ; 1.570796327
two_pi  !byte $83, $49, $0f, $da, $a2   ; 6.283185307
quarter !byte $7f, $00, $00, $00, $00   ; 0.25
sin_series
        !byte 5
        !byte $84, $e6, $4d, $af, $a6   ; -14.39396634
        !byte $86, $28, $0a, $03, $96   ; 42.00977931
        !byte $87, $99, $68, $97, $5f   ; -76.70427988
        !byte $87, $23, $35, $e0, $35   ; 81.60522617
        !byte $86, $a5, $5d, $e7, $29   ; -41.34170212
        !byte $83, $49, $0f, $da, $a2   ; 6.283185307

        * = $e30e
ATN     lda exponent
        cmp #$81
        bcc @series
        lda sign
        pha
        jsr ABS
        lda #<one
        ldy #>one
        jsr DIVIDE
        jsr @series
        lda #<half_pi
        ldy #>half_pi
        jsr SUBTRACT_FROM
        pla
        sta sign
        rts
@series lda #<atn_series
        ldy #>atn_series
        jmp ODD_SERIES
atn_series
        !byte 11
        !byte $76, $ad, $e7, $b8, $32   ; -0.0006633955169
        !byte $79, $1b, $12, $f5, $2c   ; 0.004732484543
        !byte $7b, $81, $aa, $66, $8b   ; -0.01582832363
        !byte $7c, $0a, $8d, $5c, $d9   ; 0.03382622022
        !byte $7c, $dd, $01, $ae, $74   ; -0.05395668169
        !byte $7d, $14, $08, $ff, $0e   ; 0.07228278408
        !byte $7d, $b7, $ca, $81, $bd   ; -0.08974171981
        !byte $7d, $63, $29, $9f, $00   ; 0.1109192297
        !byte $7e, $92, $44, $28, $d0   ; -0.1428381326
        !byte $7e, $4c, $cc, $8a, $6e   ; 0.199999011
        !byte $7f, $aa, $aa, $a9, $fb   ; -0.3333333129
        !byte $81, $00, $00, $00, $00   ; 0.9999999999
