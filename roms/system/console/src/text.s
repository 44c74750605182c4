| Prints characters, and keeps the text cursor's place. The cursor itself is hidden meanwhile.
|
| A new line waits until more is printed, so that all of the last line can be used. SD_NLSTA is negative
| after a line feed, and positive after a line has been filled, when a line feed adds nothing.
        .include "window.inc"
        .text

        from_rust text_print, print
        from_rust text_new_line, new_line

| IO.SSTRG
        routine send_string
        move.w  %d2, -(%sp)
        move.w  %d2, %d4
        bsr.s   print
        movea.l %a5, %a1
        moveq   #0, %d1
        move.w  (%sp)+, %d1
        moveq   #0, %d0
        rts

| IO.SBYTE
        routine send_byte
        movea.l %a1, %a5
        move.l  %d1, -(%sp)
        bsr.s   print_character
        bclr    #UNCONFINED, SD_CATTR(%a0)
        move.l  (%sp)+, %d1
        movea.l %a5, %a1
        moveq   #0, %d0
        rts

| Prints D4.W characters from A1, and leaves A5 after them.
print:  movea.l %a1, %a5
        move.w  %d4, -(%sp)
        beq.s   2f
1:      move.b  (%a5)+, %d1
        bsr.s   print_character
        subq.w  #1, (%sp)
        bne.s   1b
        bclr    #UNCONFINED, SD_CATTR(%a0)
2:      addq.l  #2, %sp
        rts

line_feed:
        tst.b   SD_NLSTA(%a0)
        bpl.s   1f
        bsr     new_line
1:      st      SD_NLSTA(%a0)
        tst.b   SD_CURF(%a0)
        bne     new_line
        rts

| Prints D1.B. Keeps only A0 and A5.
print_character:
        cmpi.b  #LINE_FEED, %d1
        beq.s   line_feed
        tst.b   SD_NLSTA(%a0)
        beq.s   2f
1:      move.w  %d1, -(%sp)
        bsr     new_line
        move.w  (%sp)+, %d1

2:      movem.w SD_XPOS(%a0), %d2-%d5
        add.w   %d2, %d4
        cmp.w   SD_XSIZE(%a0), %d4
        bgt.s   7f
        add.w   %d3, %d5
        cmp.w   SD_YSIZE(%a0), %d5
        bgt.s   5f
        move.w  %d2, %d0
        or.w    %d3, %d0
        bmi.s   5f

| A font is its first code, the distance from that to its last, and the glyphs.
        moveq   #0, %d0
        move.b  %d1, %d0
        movea.l SD_FONT(%a0), %a1
        sub.b   (%a1)+, %d0
        blo.s   8f
        cmp.b   (%a1)+, %d0
        bhi.s   8f
4:      adda.w  %d0, %a1
        lsl.w   #3, %d0
        adda.w  %d0, %a1
        movem.w SD_XMIN(%a0), %d0-%d1
        add.w   %d2, %d0
        add.w   %d3, %d1
        bsr     paint_glyph

5:      move.w  SD_XINC(%a0), %d0
        add.w   %d0, SD_XPOS(%a0)
        add.w   SD_XPOS(%a0), %d0
        cmp.w   SD_XSIZE(%a0), %d0
        ble.s   6f
        tst.b   SD_CATTR(%a0)
        bmi.s   6f
        move.b  SD_XINC + 1(%a0), SD_NLSTA(%a0)
        tst.b   SD_CURF(%a0)
        bne.s   new_line
6:      rts

| There is no room on this line. Text that SD.GCUR has placed is cut off, and other text goes on the next.
7:      tst.b   SD_CATTR(%a0)
        bmi.s   5b
        tst.w   %d2
        bgt     1b
        rts

| The second font's first glyph stands for a code that is in neither.
8:      move.b  %d1, %d0
        movea.l SD_FONT + 4(%a0), %a1
        move.b  (%a1)+, %d4
        move.b  (%a1)+, %d5
        sub.b   %d4, %d0
        blo.s   9f
        cmp.b   %d5, %d0
        bls.s   4b
9:      moveq   #0, %d0
        bra.s   4b

| Keeps only A0 and A5.
new_line:
        clr.b   SD_NLSTA(%a0)
        clr.w   SD_XPOS(%a0)
        move.w  SD_YINC(%a0), %d4
        move.w  SD_YPOS(%a0), %d0
        add.w   %d4, %d0
        move.w  %d0, %d1
        add.w   %d4, %d1
        cmp.w   SD_YSIZE(%a0), %d1
        bgt.s   1f
        move.w  %d0, SD_YPOS(%a0)
        rts
1:      movem.w SD_XMIN(%a0), %d0-%d3
        neg.w   %d4
        bra     scroll

| SD.DONL
        routine do_new_line
        tst.b   SD_NLSTA(%a0)
        beq.s   1f
        movem.l %d1/%a1, -(%sp)
        bsr.s   new_line
        movem.l (%sp)+, %d1/%a1
1:      moveq   #0, %d0
        rts
