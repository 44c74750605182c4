| TRAP #3 for the calls that wait and give only an error: (id, key, D1, D2, A1).
        .include "system.inc"
        .text

        .macro  transfer name, is_relative
        routine \name
        movem.l %d2-%d3/%a2-%a3, -(%sp)
        movea.l 20(%sp), %a0
        movem.l 24(%sp), %d0-%d2/%a1
        moveq   #-1, %d3
        .if     \is_relative
        trap    #4
        .endif
        trap    #3
        movem.l (%sp)+, %d2-%d3/%a2-%a3
        rts
        .endm

        transfer call_channel, 0
        transfer call_channel_relative, 1
