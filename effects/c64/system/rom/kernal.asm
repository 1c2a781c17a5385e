; The KERNAL's interrupts, clock, start-up and jump table. No device but the keyboard and the screen
; is here, so the calls for files fail as they do when no drive is plugged in.

!macro seven_cycles {
        php
        plp
}

; The timer's interrupt. With no key down and no cursor it takes as long from each entry as
; Commodore's: 226 cycles from this one.
        * = $ea31
TIMER_INTERRUPT
        jsr UDTIM
BLINK_CURSOR
        lda cursor_off
        bne STOP_TAPE
        dec blink_count
        bne STOP_TAPE
        lda #20
        sta blink_count
        jsr blink
        jmp STOP_TAPE

        * = $ea61
STOP_TAPE
        lda $01
        ora #$20
        sta $01
        lda #0
        sta motor_held
        +seven_cycles
        jmp SCAN_AND_RETURN

        * = $ea7b
SCAN_AND_RETURN
        jsr SCAN_KEYS
ACKNOWLEDGE_AND_RETURN
        lda cia1+13
RESTORE_AND_RETURN
        pla
        tay
RESTORE_X_AND_A
        pla
        tax
RESTORE_A
        pla
RETURN  rti

        * = $eeb3
WAIT_A_MILLISECOND
        txa
        ldx #184
-       dex
        bne -
        tax
        rts

        * = $f13e
GET_KEY jmp KEY_IF_ANY
        * = $f142
KEY_IF_ANY
        lda keys_waiting
        clc
        beq +
        sei
        jmp TAKE_KEY
+       rts

        * = $f157
INPUT   jmp READ_LINE
        * = $f1ca
OUTPUT  jmp PRINT
        * = $f20e
READ_FROM_FILE
        jmp WRITE_TO_FILE
        * = $f250
WRITE_TO_FILE
        jsr is_remote
        lda #3                  ; "File not open", if carry is set.
        rts
; Sets carry unless the last device named is the keyboard or the screen.
is_remote
        lda device
        beq +
        eor #3
+       cmp #1
        rts
        * = $f291
CLOSE_FILE
        clc
        rts

        * = $f32f
FORGET_FILES
        lda #0
        sta open_files
RESET_CHANNELS
        ldx #3
        stx output_device
        lda #0
        sta input_device
        rts

        * = $f34a
OPEN_FILE
        jsr is_remote
        bcc +
        jmp NO_DEVICE
+       rts
        * = $f49e
LOAD_AT stx table
        sty table+1
        jmp ($0330)
LOAD_FILE
        jmp NO_DEVICE
        * = $f5dd
SAVE_FROM
        jmp ($0332)
        * = $f5ed
SAVE_FILE
        jmp NO_DEVICE

no_answer
        lda #$c2                ; No device, no more bytes, and a time-out.
        sta status
        lda #13
        clc
        rts

        * = $f707
NO_DEVICE
        lda #$80
        sta status
        lda #5
        sec
        rts

        * = $f69b
TICK    inc jiffies+2
        bne +
        inc jiffies+1
        bne +
        inc jiffies
+       lda jiffies+2           ; A day is $4f1a00 jiffies.
        cmp #$01
        lda jiffies+1
        sbc #$1a
        lda jiffies
        sbc #$4f
        bcc NOTE_STOP_KEY
        bcs new_day

        * = $f6bc
NOTE_STOP_KEY
        lda cia1+1
        cmp cia1+1
        bne NOTE_STOP_KEY
        +seven_cycles
        tax
        sta stop_row
        rts
new_day lda #0
        sta jiffies
        sta jiffies+1
        sta jiffies+2
        beq NOTE_STOP_KEY

        * = $f6dd
READ_CLOCK
        sei
        ldy jiffies
        ldx jiffies+1
        lda jiffies+2
SET_CLOCK
        sei
        sty jiffies
        stx jiffies+1
        sta jiffies+2
        cli
        rts

; Sets Z if RUN/STOP is down.
        * = $f6ed
TEST_STOP_KEY
        lda stop_row
        cmp #$7f
        bne +
        jsr CLRCHN
        sta keys_waiting
+       rts

        * = $fce2
RESET   sei
        cld
        ldx #$ff
        txs
        jmp RESET_WITHOUT_CARTRIDGE
        * = $fcef
RESET_WITHOUT_CARTRIDGE
        stx vic+$16
        jsr RESET_CHIPS
        jsr RESET_MEMORY
        jsr RESET_VECTORS
        jsr RESET_SCREEN_AND_TIMER
        cli
        jmp ($a000)
; Z would say that there is a cartridge.
FIND_CARTRIDGE
        ldx #5
        rts

        * = $fd15
RESET_VECTORS
        clc
        ldx #<default_vectors
        ldy #>default_vectors
; With carry set, copies the vectors to the table at X and Y. With it clear, from there.
COPY_VECTORS
        stx table
        sty table+1
        ldy #31
-       bcc +
        lda irq_vector,y
        sta (table),y
+       lda (table),y
        sta irq_vector,y
        dey
        bpl -
        rts
default_vectors
        !word TIMER_INTERRUPT, WARM_START, NMI, OPEN_FILE, CLOSE_FILE, READ_FROM_FILE
        !word WRITE_TO_FILE, RESET_CHANNELS, INPUT, OUTPUT, TEST_STOP_KEY, GET_KEY, FORGET_FILES
        !word WARM_START, LOAD_FILE, SAVE_FILE

RESET_MEMORY
        ldy #0
        tya
-       sta+2 $0002,y
        sta $0200,y
        sta $0300,y
        iny
        bne -
        lda #$3c
        sta tape_buffer
        lda #$03
        sta tape_buffer+1
        lda #$a0
        sta $c2
        sta memory_top+1
        lda #$08
        sta memory_bottom+1
        lda #$04
        sta screen_page
        rts

        * = $fda3
RESET_CHIPS
        lda #$7f
        sta cia1+13
        sta cia2+13
        sta cia1
        ldx #1
-       lda #$08
        sta cia1+14,x
        sta cia2+14,x
        dex
        bpl -
        stx cia1+2
        inx
        stx cia1+3
        stx cia2+3
        stx $d418
        lda #$97
        sta cia2
        lda #$3f
        sta cia2+2
        lda #$e7
        sta $01
        lda #$2f
        sta $00
        bne SET_TIMER

; Sixty interrupts a second, on either standard.
        * = $fddd
SET_TIMER
        ldx #$25
        ldy #$40
        lda is_pal
        bne +
        ldx #$95
        ldy #$42
+       stx cia1+4
        sty cia1+5
        jmp START_TIMER

        * = $fdf9
SET_NAME
        stx file_name
        sty file_name+1
        sta name_length
        rts
SET_FILE
        stx device
        sty channel
        sta file_number
        rts
GET_STATUS
        lda status
        rts

        * = $fe18
SET_MESSAGES
        sta messages
        lda status
        rts
        * = $fe21
SET_TIMEOUT
        sta $0285
        rts
; These two give an address in X and Y if carry is set, and otherwise take it.
TOP_OF_MEMORY
        bcc SET_TOP
GET_TOP ldx memory_top
        ldy memory_top+1
SET_TOP stx memory_top
        sty memory_top+1
        rts
BOTTOM_OF_MEMORY
        bcc +
        ldx memory_bottom
        ldy memory_bottom+1
+       stx memory_bottom
        sty memory_bottom+1
        rts

        * = $fe43
NMI_ENTRY
        sei
        jmp (nmi_vector)
NMI     pha
        txa
        pha
        tya
        pha
        lda #$7f
        sta cia2+13
        lda cia2+13
        bmi NMI_RETURN
        jsr NOTE_STOP_KEY
        jsr STOP
        bne NMI_RETURN
        beq WARM_START

        * = $fe66
WARM_START
        jsr RESET_VECTORS
        jsr RESET_CHIPS
        jsr RESET_SCREEN
        jmp ($a002)

        * = $febc
NMI_RETURN
        pla
        tay
        pla
        tax
NMI_RESTORE_A
        pla
NMI_RTI rti

; 29 cycles to the handler, which finds Y, X and A on the stack, and the stack pointer in X.
        * = $ff48
IRQ_ENTRY
        pha
        txa
        pha
        tya
        pha
        tsx
        lda $0104,x
        and #$10
        beq +
        jmp (brk_vector)
+       jmp (irq_vector)

RESET_SCREEN_AND_TIMER
        jsr RESET_SCREEN
FIND_STANDARD
        jsr count_lines
        jmp SET_TIMER

        * = $ff6e
START_TIMER
        lda #$81
        sta cia1+13
        lda #$11
        sta cia1+14
        rts

        * = $fed0
count_lines
-       bit vic+$11
        bpl -
-       txa
        ldx vic+$12
        bit vic+$11
        bmi -
        cmp #$20                ; The last line seen, less 256.
        lda #0
        rol
        sta is_pal
        rts

        * = $ff80
        !byte 3                 ; The revision that this one follows.
CINT    jmp RESET_SCREEN_AND_TIMER
IOINIT  jmp RESET_CHIPS
RAMTAS  jmp RESET_MEMORY
RESTOR  jmp RESET_VECTORS
VECTOR  jmp COPY_VECTORS
SETMSG  jmp SET_MESSAGES
SECOND  jmp no_answer
TKSA    jmp no_answer
MEMTOP  jmp TOP_OF_MEMORY
MEMBOT  jmp BOTTOM_OF_MEMORY
SCNKEY  jmp SCAN_KEYS
SETTMO  jmp SET_TIMEOUT
ACPTR   jmp no_answer
CIOUT   jmp no_answer
UNTLK   jmp no_answer
UNLSN   jmp no_answer
LISTEN  jmp no_answer
TALK    jmp no_answer
READST  jmp GET_STATUS
SETLFS  jmp SET_FILE
SETNAM  jmp SET_NAME
OPEN    jmp ($031a)
CLOSE   jmp ($031c)
CHKIN   jmp ($031e)
CHKOUT  jmp ($0320)
CLRCHN  jmp ($0322)
CHRIN   jmp ($0324)
CHROUT  jmp ($0326)
LOAD_CALL
        jmp LOAD_AT
SAVE_CALL
        jmp SAVE_FROM
SETTIM  jmp SET_CLOCK
RDTIM   jmp READ_CLOCK
STOP    jmp ($0328)
GETIN   jmp ($032a)
CLALL   jmp ($032c)
UDTIM   jmp TICK
SCREEN  jmp SCREEN_SIZE
PLOT    jmp CURSOR
IOBASE  jmp IO_BASE

        * = $fffa
        !word NMI_ENTRY, RESET, IRQ_ENTRY
