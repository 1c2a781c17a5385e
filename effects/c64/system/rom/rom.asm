; Stand-ins for the KERNAL and BASIC ROMs, written from published descriptions of what each routine
; takes, does and leaves.
;
; A label in capitals is an address that programs know, and only there may they come in. The code
; between is ours alone. Either ROM can be replaced by the user's, so each uses only the other's
; capitals, but for the steps of BASIC's start-up.

; BASIC's variables.
number          = $14
pointer         = $22
program_start   = $2b
variables       = $2d
arrays          = $2f
arrays_end      = $31
strings         = $33
basic_top       = $37
line_number     = $39
CHRGET          = $73
CHRGOT          = $79
text            = $7a
seed            = $8b
sys_registers   = $030c

; The KERNAL's.
status          = $90
stop_row        = $91   ; The keyboard's last row, which has RUN/STOP.
open_files      = $98
input_device    = $99
output_device   = $9a
messages        = $9d
jiffies         = $a0   ; Three bytes, the high one first.
source          = $ac
source_colours  = $ae
tape_buffer     = $b2
name_length     = $b7
file_number     = $b8
channel         = $b9
device          = $ba
file_name       = $bb
motor_held      = $c0
table           = $c3
last_key        = $c5
keys_waiting    = $c6
reversed        = $c7
input_end       = $c8
input_start     = $ca
key             = $cb
cursor_off      = $cc
blink_count     = $cd
under_cursor    = $ce
cursor_lit      = $cf
has_input       = $d0
line            = $d1
column          = $d3
quoting         = $d4
last_column     = $d5
row             = $d6
printed         = $d7
row_pages       = $d9
line_colours    = $f3
key_table       = $f5
key_buffer      = $0277
memory_bottom   = $0281
memory_top      = $0283
text_colour     = $0286
colour_under    = $0287
screen_page     = $0288
most_keys       = $0289
repeat_mode     = $028a
repeat_count    = $028b
repeat_delay    = $028c
shifts          = $028d ; 1 for SHIFT, 2 for C=, 4 for CTRL.
last_shifts     = $028e
decode_vector   = $028f
case_locked     = $0291
is_pal          = $02a6
irq_vector      = $0314
brk_vector      = $0316
nmi_vector      = $0318

vic             = $d000
cia1            = $dc00
cia2            = $dd00

!source "basic.asm"
!source "floats.asm"
!source "functions.asm"
!source "screen.asm"
!source "keyboard.asm"
!source "kernal.asm"
