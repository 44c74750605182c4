| Moves, shows and flashes the text cursor. SD_CURF is 0 for none, positive while it shows, and negative
| while it is hidden.
        .include "window.inc"
        .text

        .equ    FLASH_FRAMES, 12

        from_rust cursor_toggle, toggle_cursor

| SD.POS
        routine set_cell
        move.w  %d2, %d5
        mulu    SD_YINC(%a0), %d5
        bra.s   1f

| SD.TAB
        routine set_column
        moveq   #0, %d5
        move.w  SD_YPOS(%a0), %d5
1:      move.w  %d1, %d4
        mulu    SD_XINC(%a0), %d4
        move.l  %d4, %d0
        or.l    %d5, %d0
        swap    %d0
        tst.w   %d0
        bne.s   out_of_range
        bra.s   move_to

| SD.PIXP
        routine set_pixel
        move.w  %d1, %d4
        move.w  %d2, %d5
        btst    #MODE_8, SV_MCSTA
        beq.s   move_to
        andi.w  #-2, %d4
        bra.s   move_to

| SD.NL, SD.PCOL, SD.NCOL, SD.PROW and SD.NROW
        routine next_line
        moveq   #0, %d4
        bra.s   1f
        routine previous_column
        movem.w SD_XPOS(%a0), %d4-%d6
        sub.w   %d6, %d4
        bra.s   move_to
        routine next_column
        movem.w SD_XPOS(%a0), %d4-%d6
        add.w   %d6, %d4
        bra.s   move_to
        routine previous_row
        movem.w SD_XPOS(%a0), %d4-%d7
        sub.w   %d7, %d5
        bra.s   move_to
        routine next_row
        move.w  SD_XPOS(%a0), %d4
1:      move.w  SD_YPOS(%a0), %d5
        add.w   SD_YINC(%a0), %d5

| To x D4 and y D5, if a character fits there.
move_to:
        bsr.s   fits
        bne.s   out_of_range
        movem.w %d4-%d5, SD_XPOS(%a0)
        clr.b   SD_NLSTA(%a0)
        bclr    #UNCONFINED, SD_CATTR(%a0)
        moveq   #0, %d0
        rts
out_of_range:
        moveq   #ERR_OR, %d0
        rts

| Sets Z if a character at D4 and D5 lies in the window. Spoils D6 and D7.
fits:   movem.w SD_XSIZE(%a0), %d6-%d7
        sub.w   SD_XINC(%a0), %d6
        bmi.s   1f
        sub.w   SD_YINC(%a0), %d7
        bmi.s   1f
        cmp.w   %d6, %d4
        bhi.s   1f
        cmp.w   %d7, %d5
        bhi.s   1f
        moveq   #0, %d6
1:      rts

| SD.CURE. The driver shows it on the way out.
        routine enable_cursor
        st      SD_CURF(%a0)
        bra     do_new_line

| SD.CURS
        routine suppress_cursor
        clr.b   SD_CURF(%a0)
        moveq   #0, %d0
        rts

| Shows a hidden cursor, or hides one that shows. Keeps only A0 and A5.
        routine toggle_cursor
        neg.b   SD_CURF(%a0)
        movem.w SD_XPOS(%a0), %d4-%d5
        bsr.s   fits
        bne.s   2f
        movem.w SD_XMIN(%a0), %d0-%d1
        add.w   %d4, %d0
        add.w   %d5, %d1
        movem.w SD_XINC(%a0), %d2-%d3
        move.l  #0x00ff00ff, %d4        | red
        btst    #MODE_8, SV_MCSTA
        beq     invert
        move.l  #0x00aa00aa, %d4
        bra     invert

| A scheduler task, so that it never runs while a window is being drawn in. D3 is the frames gone by.
        routine cursor_task
        tst.b   pending_keys
        beq.s   1f
        move.w  %d3, -(%sp)
        jsr     obey_pending_keys
        move.w  (%sp)+, %d3
1:      sub.w   %d3, SV_FSTAT
        bgt.s   2f
        move.w  #FLASH_FRAMES, SV_FSTAT
        tst.b   SV_SCRST
        bne.s   2f
        move.l  SV_KEYQ, %d0
        beq.s   2f
        movea.l %d0, %a0
        lea     -SD_KBD(%a0), %a0
        tst.b   SD_CURF(%a0)
        bne     toggle_cursor
2:      rts
