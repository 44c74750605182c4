| Draws a run of pixels that two moves can make, or fills up to them. `graphics/pen.rs` describes a run.
        .include "window.inc"
        .text

        .equ    OUTER_X, 36             | the fields of a run that are not kept in registers
        .equ    OUTER_Y, 40
        .equ    INNER_X, 44
        .equ    INNER_Y, 48
        .equ    SPANS, 0x10             | their place in the fill buffer

        from_rust pen_draw, draw

masks:  .word   0x8080, 0x4040, 0x2020, 0x1010, 0x0808, 0x0404, 0x0202, 0x0101
        .word   0xc0c0, 0, 0x3030, 0, 0x0c0c, 0, 0x0303

| Follows the run at A1: x and y in D2 and D3, the decision in D4, its changes in D5 and D6, and theirs
| in A2-A4. D7 counts the steps.
draw:   movea.l %a1, %a5
        movem.l (%a5), %d2-%d7/%a2-%a4
        bra     next

plot:   movea.w SD_YSIZE(%a0), %a1
        cmpa.l  %d3, %a1
        bls.s   step
        move.w  %a1, %d1
        add.w   SD_YMIN(%a0), %d1
        sub.w   %d3, %d1
        subq.w  #1, %d1
        movea.w SD_XSIZE(%a0), %a1
        tst.w   SD_FBUF(%a0)
        bne     widen
        cmpa.l  %d2, %a1
        bls.s   step
        movea.l SD_SCRB(%a0), %a1
        lsl.w   #7, %d1
        adda.w  %d1, %a1
        move.w  SD_XMIN(%a0), %d0
        add.w   %d2, %d0
        lsr.w   #3, %d0
        adda.w  %d0, %a1
        adda.w  %d0, %a1
        move.w  SD_XMIN(%a0), %d0
        add.w   %d2, %d0
        andi.w  #7, %d0
        btst    #MODE_8, SV_MCSTA
        beq.s   1f
        addq.w  #8, %d0
1:      add.w   %d0, %d0
        move.w  masks(%pc,%d0.w), %d0
        tst.b   %d1
        bmi.s   2f
        move.w  SD_IMASK(%a0), %d1
        bra.s   3f
2:      move.w  SD_IMASK + 2(%a0), %d1
3:      and.w   %d0, %d1
        btst    #INVERTING, SD_CATTR(%a0)
        bne.s   4f
        and.w   (%a1), %d0
        eor.w   %d0, %d1
4:      eor.w   %d1, (%a1)

step:   subq.l  #1, %d7
        tst.l   %d4
        bpl.s   1f
        add.l   OUTER_X(%a5), %d2
        add.l   OUTER_Y(%a5), %d3
        add.l   %a2, %d5
        add.l   %a3, %d6
        add.l   %d5, %d4
        bra.s   next
1:      add.l   INNER_X(%a5), %d2
        add.l   INNER_Y(%a5), %d3
        add.l   %a3, %d5
        add.l   %a4, %d6
        add.l   %d6, %d4
next:   tst.l   %d6
        bgt.s   2f
        tst.l   %d7
        bgt     plot
2:      movem.l %d2-%d7, (%a5)
        rts

| Fills from the leftmost pixel yet drawn on line D1 up to the rightmost, and no pixel twice. A line's
| span is its start plus one, or 0 if nothing has been drawn on it, and then its end.
widen:  move.l  %d2, %d0
        bpl.s   1f
        moveq   #0, %d0
1:      cmp.l   %a1, %d0
        ble.s   2f
        move.w  %a1, %d0
2:      movea.w %d1, %a1
        adda.w  %a1, %a1
        adda.w  %a1, %a1
        adda.l  SD_FBUF(%a0), %a1
        tst.w   SPANS(%a1)
        bne.s   3f
        move.w  %d0, SPANS + 2(%a1)
        addq.w  #1, %d0
        move.w  %d0, SPANS(%a1)
        bra     step

3:      movem.l %d2-%d7/%a2-%a3, -(%sp)
        move.w  %d0, %d2
        sub.w   SPANS + 2(%a1), %d2
        ble.s   4f
        move.w  %d0, SPANS + 2(%a1)
        sub.w   %d2, %d0
        bra.s   5f
4:      move.w  SPANS(%a1), %d2
        sub.w   %d0, %d2
        subq.w  #1, %d2
        ble.s   7f
        sub.w   %d2, SPANS(%a1)
5:      add.w   SD_XMIN(%a0), %d0
        moveq   #1, %d3
        move.l  SD_IMASK(%a0), %d4
        btst    #INVERTING, SD_CATTR(%a0)
        beq.s   6f
        bsr     invert
        bra.s   7f
6:      bsr     fill
7:      movem.l (%sp)+, %d2-%d7/%a2-%a3
        bra     step
