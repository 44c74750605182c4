| Moves within SuperBASIC's area. They run in supervisor mode, where the area stands still.
        .include "system.inc"
        .text

        .equ    JOB_HEADER_SIZE, 0x68

| copy(from, to, length)
        routine copy_bytes
        movem.l 4(%sp), %a0-%a1
        move.l  12(%sp), %d0
        beq.s   9f
        move.w  %sr, %d1
        trap    #0
        move.w  %d1, -(%sp)
        move.w  %a0, %d1
        sub.w   %a1, %d1
        adda.l  %a6, %a0
        adda.l  %a6, %a1
        cmpa.l  %a0, %a1
        bhi.s   downwards
        lsr.b   #1, %d1
        bcs.s   4f
        move.w  %a0, %d1
        lsr.b   #1, %d1
        bcc.s   2f
        move.b  (%a0)+, (%a1)+
        subq.l  #1, %d0
        bra.s   2f
1:      move.l  (%a0)+, (%a1)+
        move.l  (%a0)+, (%a1)+
2:      subq.l  #8, %d0
        bcc.s   1b
        addq.l  #8, %d0
        bra.s   4f
3:      move.b  (%a0)+, (%a1)+
4:      subq.l  #1, %d0
        bcc.s   3b
        move.w  (%sp)+, %sr
9:      rts

downwards:
        adda.l  %d0, %a0
        adda.l  %d0, %a1
        lsr.b   #1, %d1
        bcs.s   4f
        move.w  %a0, %d1
        lsr.b   #1, %d1
        bcc.s   2f
        move.b  -(%a0), -(%a1)
        subq.l  #1, %d0
        bra.s   2f
1:      move.l  -(%a0), -(%a1)
        move.l  -(%a0), -(%a1)
2:      subq.l  #8, %d0
        bcc.s   1b
        addq.l  #8, %d0
        bra.s   4f
3:      move.b  -(%a0), -(%a1)
4:      subq.l  #1, %d0
        bcc.s   3b
        move.w  (%sp)+, %sr
        rts

| fill(start, length, byte)
        routine fill_bytes
        movea.l 4(%sp), %a0
        move.l  8(%sp), %d0
        move.b  15(%sp), %d1
        move.w  %sr, -(%sp)
        movea.w (%sp)+, %a1
        trap    #0
        adda.l  %a6, %a0
        bra.s   2f
1:      move.b  %d1, (%a0)+
2:      subq.l  #1, %d0
        bcc.s   1b
        move.w  %a1, %d0
        move.w  %d0, %sr
        rts

| The bytes from A6 to the top of SuperBASIC's area, or 0 if A6 is elsewhere.
        routine area_size
        move.w  %sr, %d1
        trap    #0
        moveq   #0, %d0
        lea     -JOB_HEADER_SIZE(%a6), %a0
        cmpa.l  SV_BASIC, %a0
        bne.s   1f
        move.l  SV_TRNSP, %d0
        sub.l   %a6, %d0
1:      move.w  %d1, %sr
        rts
