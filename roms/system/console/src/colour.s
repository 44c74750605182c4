| Turns colour bytes into patterns. Bits 2-0 are the main colour, bits 5-3 how the contrast differs from
| it, and bits 7-6 the stipple.
        .include "window.inc"
        .text

        .equ    SD_SETPA, 0x27
        .equ    STIPPLES, 32            | their place in a mode's table

        routine colour_pattern
        move.l  4(%sp), %d1
        move.l  %d2, -(%sp)
        bsr.s   pattern
        move.l  (%sp)+, %d2
        rts

| SD.SETPA, SD.SETST and SD.SETIN, whose fields lie in the order of their keys.
        routine set_colour
        move.b  %d1, SD_PCOLR - SD_SETPA(%a0,%d0.w)
        lsl.w   #2, %d0
        lea     SD_PMASK - 4 * SD_SETPA(%a0,%d0.w), %a2
        movem.l %d1/%a1, -(%sp)
        bsr.s   pattern
        movem.l (%sp)+, %d1/%a1
        move.l  %d0, (%a2)
        moveq   #0, %d0
        rts

| From D1.B to D0. Spoils D1, D2 and A1.
pattern:
        lea     mode_4(%pc), %a1
        btst    #MODE_8, SV_MCSTA
        beq.s   1f
        lea     mode_8(%pc), %a1
1:      moveq   #7, %d0
        and.w   %d1, %d0
        lsl.w   #2, %d0
        move.l  (%a1,%d0.w), %d0
        moveq   #0x38, %d2
        and.w   %d1, %d2
        beq.s   2f
        lsr.w   #1, %d2
        move.l  (%a1,%d2.w), %d2
        lsr.w   #4, %d1
        andi.w  #12, %d1
        and.l   STIPPLES(%a1,%d1.w), %d2
        eor.l   %d2, %d0
2:      rts

mode_4: .long   0, 0, 0x00ff00ff, 0x00ff00ff, 0xff00ff00, 0xff00ff00, 0xffffffff, 0xffffffff
        .long   0x55550000, 0x0000ffff, 0x55555555, 0x5555aaaa
mode_8: .long   0, 0x00550055, 0x00aa00aa, 0x00ff00ff, 0xaa00aa00, 0xaa55aa55, 0xaaaaaaaa, 0xaaffaaff
        .long   0x33330000, 0x0000ffff, 0x33333333, 0x3333cccc
