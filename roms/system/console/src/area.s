| Fills and moves rectangles of the screen: x, y, width and height are in D0-D3. All keep only A0 and A5.
|
| Across, units are those of mode 4. In either mode a word covers eight of them, with a bit for each in
| both of its bytes, so the same masks serve both. A pattern is a word for even lines, then one for odd.
        .include "window.inc"
        .text

        .equ    MOST_LONGS, 31          | between the two edges of a line

        from_rust area_fill, fill, 1
        from_rust area_invert, invert, 1
        from_rust area_scroll, scroll, 1
        from_rust area_shift, shift, 1

| Gives the first word in A1, the masks of the first and last words in D5 and D6, and the number of
| words between them in D2. If there is only one word, D2 is -1.
locate: movea.l SD_SCRB(%a0), %a1
        lsl.w   #7, %d1
        adda.w  %d1, %a1
        add.w   %d0, %d2
        subq.w  #1, %d2
        moveq   #7, %d5
        and.w   %d0, %d5
        add.w   %d5, %d5
        move.w  heads(%pc,%d5.w), %d5
        moveq   #7, %d6
        and.w   %d2, %d6
        add.w   %d6, %d6
        move.w  tails(%pc,%d6.w), %d6
        lsr.w   #3, %d0
        lsr.w   #3, %d2
        adda.w  %d0, %a1
        adda.w  %d0, %a1
        sub.w   %d0, %d2
        subq.w  #1, %d2
        bpl.s   1f
        and.w   %d6, %d5
1:      rts
heads:  .word   0xffff, 0x7f7f, 0x3f3f, 0x1f1f, 0x0f0f, 0x0707, 0x0303, 0x0101
tails:  .word   0x8080, 0xc0c0, 0xe0e0, 0xf0f0, 0xf8f8, 0xfcfc, 0xfefe, 0xffff

| Leaves the routine if the rectangle is empty.
        .macro  unless_empty
        tst.w   %d2
        ble.s   8f
        subq.w  #1, %d3
        bpl.s   9f
8:      rts
9:
        .endm

| Aims A3 into a run of two-byte moves of longs that ends at `end`, so that D2 words are moved. An odd
| word follows the run, and is moved if D1 is not zero.
        .macro  aim end, single
        lea     \single(%pc), %a3
        move.w  %d2, %d1
        bmi.s   9f
        andi.w  #1, %d1
        sub.w   %d1, %d2
        lea     \end(%pc), %a3
        suba.w  %d2, %a3
9:
        .endm

| Paints with the pattern in D4.
        routine fill
        unless_empty
        move.l  %d4, %d7
        swap    %d7
        move.w  %d4, %d5
        move.w  %d7, %d4
        move.w  %d5, %d7
        btst    #0, %d1
        beq.s   1f
        exg     %d4, %d7
1:      bsr     locate
        aim     3f, 5f
2:      movea.l %a1, %a2
        move.w  (%a2), %d0
        eor.w   %d4, %d0
        and.w   %d5, %d0
        eor.w   %d0, (%a2)+
        jmp     (%a3)
        .rept   MOST_LONGS
        move.l  %d4, (%a2)+
        .endr
3:      tst.w   %d1
        beq.s   4f
        move.w  %d4, (%a2)+
4:      move.w  (%a2), %d0
        eor.w   %d4, %d0
        and.w   %d6, %d0
        eor.w   %d0, (%a2)
5:      exg     %d4, %d7
        lea     LINE_BYTES(%a1), %a1
        dbf     %d3, 2b
        rts

| Combines the pattern in D4 by exclusive or.
        routine invert
        unless_empty
        btst    #0, %d1
        bne.s   1f
        swap    %d4
1:      bsr     locate
2:      movea.l %a1, %a2
        move.w  %d4, %d0
        and.w   %d5, %d0
        eor.w   %d0, (%a2)+
        move.w  %d2, %d1
        bpl.s   4f
        bra.s   5f
3:      eor.w   %d4, (%a2)+
4:      dbf     %d1, 3b
        move.w  %d4, %d0
        and.w   %d6, %d0
        eor.w   %d0, (%a2)
5:      swap    %d4
        lea     LINE_BYTES(%a1), %a1
        dbf     %d3, 2b
        rts

| Moves the picture down by D4.W lines, or up if that is negative, and fills the gap with paper.
        routine scroll
        move.w  %d4, %d5
        beq.s   4f
        bpl.s   1f
        neg.w   %d5
1:      cmp.w   %d3, %d5
        bhs.s   3f
        sub.w   %d5, %d3                | the lines that are kept
        move.w  %d1, %d6                | the top of the gap
        move.w  #LINE_BYTES, %d7
        add.w   %d3, %d6
        tst.w   %d4
        bmi.s   2f
        move.w  %d1, %d6
        add.w   %d3, %d1
        add.w   %d5, %d1
        subq.w  #1, %d1
        neg.w   %d7
2:      movem.w %d0/%d2/%d5/%d6, -(%sp)
        bsr.s   copy_lines
        movem.w (%sp)+, %d0/%d2/%d3/%d6
        move.w  %d6, %d1
3:      move.l  SD_PMASK(%a0), %d4
        bra     fill
4:      rts

| Gives each of D3 lines, from line D1 in steps of D7 bytes, what lies D4 lines above it.
copy_lines:
        unless_empty
        bsr     locate
        aim     3f, 5f
        asl.w   #7, %d4
2:      movea.l %a1, %a2
        movea.l %a1, %a4
        suba.w  %d4, %a4
        move.w  (%a4)+, %d0
        move.w  (%a2), %d2
        eor.w   %d2, %d0
        and.w   %d5, %d0
        eor.w   %d2, %d0
        move.w  %d0, (%a2)+
        jmp     (%a3)
        .rept   MOST_LONGS
        move.l  (%a4)+, (%a2)+
        .endr
3:      tst.w   %d1
        beq.s   4f
        move.w  (%a4)+, (%a2)+
4:      move.w  (%a4), %d0
        move.w  (%a2), %d2
        eor.w   %d2, %d0
        and.w   %d6, %d0
        eor.w   %d2, %d0
        move.w  %d0, (%a2)
5:      adda.w  %d7, %a1
        dbf     %d3, 2b
        rts

| Gives the rectangle what lies D4.W units to its left, or to its right if that is negative.
shift:  unless_empty
        bsr     locate
        addq.w  #1, %d2                 | the words of a line, less one
        bne.s   1f
        move.w  %d5, %d6
1:      not.w   %d5
        not.w   %d6
        movea.w #2, %a4                 | the step, away from the side that is written first
        neg.w   %d4
        bpl.s   2f
        movea.w #-2, %a4
        adda.w  %d2, %a1
        adda.w  %d2, %a1
        exg     %d5, %d6
2:      moveq   #7, %d7
        and.w   %d4, %d7
        eori.w  #7, %d7
        addq.w  #1, %d7                 | brings the wanted eight of sixteen bits to the bottom
        asr.w   #3, %d4
        add.w   %d4, %d4
3:      movea.l %a1, %a2
        lea     (%a1,%d4.w), %a3
        move.w  %a4, %d0
        muls    %d2, %d0
        move.w  (%a1,%d0.w), -(%sp)     | both edges, to put back what lies outside
        move.w  (%a1), -(%sp)
        move.w  %d2, %d1
4:      movep.w 0(%a3), %d0
        lsr.w   %d7, %d0
        move.b  %d0, (%a2)
        movep.w 1(%a3), %d0
        lsr.w   %d7, %d0
        move.b  %d0, 1(%a2)
        adda.l  %a4, %a2
        adda.l  %a4, %a3
        dbf     %d1, 4b
        suba.l  %a4, %a2
        move.w  (%a1), %d0
        eor.w   %d0, (%sp)
        move.w  (%sp)+, %d0
        and.w   %d5, %d0
        eor.w   %d0, (%a1)
        move.w  (%a2), %d0
        eor.w   %d0, (%sp)
        move.w  (%sp)+, %d0
        and.w   %d6, %d0
        eor.w   %d0, (%a2)
        lea     LINE_BYTES(%a1), %a1
        dbf     %d3, 3b
        rts
