| Fills and moves rectangles of the screen: x, y, width and height are in D0-D3. They keep A0 and A5, and
| the two that paint keep A4 too.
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

| Makes D0 of a word or long in it, and of the one in D1 that lies a word further right.
        .macro  join size
        lsl.\size %d7, %d0
        lsr.\size %d6, %d1
        eor.\size %d1, %d0
        and.\size %d5, %d0
        eor.\size %d1, %d0
        .endm

| Puts back those bits of a word that `mask` leaves out, from the old word on the stack.
        .macro  restore word, mask
        move.w  \word, %d0
        eor.w   %d0, (%sp)
        move.w  \mask, %d0
        not.w   %d0
        and.w   (%sp)+, %d0
        eor.w   %d0, \word
        .endm

| Gives the rectangle what lies D4.W units to its left, or to its right if that is negative. Spoils A5.
shift:  unless_empty
        bsr     locate
        movea.w %d5, %a4
        movea.w %d6, %a5
        addq.w  #2, %d2
        add.w   %d2, %d2                | the bytes of a line
        neg.w   %d4
        moveq   #7, %d7
        and.w   %d4, %d7
        moveq   #8, %d6
        sub.w   %d7, %d6
        lea     kept(%pc), %a2
        move.w  %d7, %d0
        lsl.w   #2, %d0
        move.l  (%a2,%d0.w), %d5
        asr.w   #3, %d4
        add.w   %d4, %d4                | how far away the first of a word's two sources lies

1:      move.w  -2(%a1,%d2.w), -(%sp)
        move.w  (%a1), -(%sp)
        move.w  %d2, -(%sp)
        movea.l %a1, %a2
        tst.w   %d4
        bmi.s   4f
        lea     (%a2,%d4.w), %a3
        lsr.w   #2, %d2
        bcc.s   3f
        move.w  (%a3)+, %d0
        move.w  (%a3), %d1
        join    w
        move.w  %d0, (%a2)+
        bra.s   3f
2:      move.l  (%a3)+, %d0
        move.l  -2(%a3), %d1
        join    l
        move.l  %d0, (%a2)+
3:      dbf     %d2, 2b
        bra.s   7f

4:      adda.w  %d2, %a2
        lea     (%a2,%d4.w), %a3
        lsr.w   #2, %d2
        bcc.s   6f
        move.w  (%a3), %d1
        move.w  -(%a3), %d0
        join    w
        move.w  %d0, -(%a2)
        bra.s   6f
5:      move.l  -2(%a3), %d1
        move.l  -(%a3), %d0
        join    l
        move.l  %d0, -(%a2)
6:      dbf     %d2, 5b

7:      move.w  (%sp)+, %d2
        lea     -2(%a1,%d2.w), %a2
        restore (%a1), %a4
        restore (%a2), %a5
        lea     LINE_BYTES(%a1), %a1
        dbf     %d3, 1b
        rts

| The bits of each byte that stay in it when it is shifted left.
kept:   .irp    places, 0, 1, 2, 3, 4, 5, 6, 7
        .fill   4, 1, (0xff << \places) & 0xff
        .endr
