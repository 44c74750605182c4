| Job 0's first instructions, and the windows that it starts with.
        .include "system.inc"
        .text

        .equ    MT_ALCHP, 0x18
| On a 128K machine this is taken from what RESPR can give.
        .equ    STACK_SIZE, 1136

| Rust needs a stack that does not move.
        routine superbasic_start
        move.l  #STACK_SIZE, %d1
        moveq   #0, %d2
        moveq   #MT_ALCHP, %d0
        trap    #1
        lea     STACK_SIZE(%a0), %sp
        move.l  %sp, %d4
        move.l  %d4, -(%sp)
        move.l  %a0, -(%sp)
        jsr     start_superbasic

| #0, #1 and #2 as UT.CON takes them, for a monitor and then for a TV. Toolkits search the ROM for these.
        .macro  window border, border_width, paper, ink, width, height, x, y
        .byte   \border, \border_width, \paper, \ink
        .word   \width, \height, \x, \y
        .endm

        .globl  first_windows
first_windows:
        window  0, 0, 0, 4, 512, 50, 0, 206
        window  0xff, 1, 2, 7, 256, 202, 256, 0
        window  0xff, 1, 7, 2, 256, 202, 0, 0
        window  0, 0, 0, 7, 448, 40, 32, 216
        window  0, 0, 2, 7, 448, 200, 32, 16
        window  0, 0, 1, 7, 448, 200, 32, 16
