| Paints a character's cell.
|
| A row that is rotated by its place in the word has the pixels for that word at one end, and those for
| the next at the other. A table repeats it over a long of screen, and the cell's mask picks each part.
        .include "window.inc"
        .text

        .equ    ROWS, 9                 | a blank one comes above them
        .equ    UNDERLINE, 7
        .equ    BUFFER, 2 * ROWS + 2
        .equ    FLASH_BIT, 0x40         | of a word's first pixel, in its first byte
        .equ    FLASH_SPAN, 10          | flashing is turned off again at the sixth pixel

| Paints the rows at A1 at x D0 and y D1 of the screen. Keeps only A0 and A5.
        routine paint_glyph
        lea     ROWS(%a1), %a4
        moveq   #(1 << UNDERLINED) + (1 << FLASHING) + (1 << TALL), %d2
        and.b   SD_CATTR(%a0), %d2
        beq     paint_rows

        lea     -BUFFER(%sp), %sp
        movea.l %sp, %a4
        btst    #TALL, %d2
        beq.s   1f
        clr.b   (%a4)+
1:      moveq   #ROWS - 1, %d3
2:      move.b  (%a1)+, %d4
        cmpi.w  #ROWS - 1 - UNDERLINE, %d3
        bne.s   3f
        btst    #UNDERLINED, %d2
        beq.s   3f
        moveq   #-1, %d4
3:      move.b  %d4, (%a4)+
        btst    #TALL, %d2
        beq.s   4f
        move.b  %d4, (%a4)+
4:      dbf     %d3, 2b
        movea.l %sp, %a1
        movem.w %d0-%d1, -(%sp)
        bsr.s   paint_rows
        movem.w (%sp)+, %d0-%d1
        btst    #FLASHING, SD_CATTR(%a0)
        beq.s   5f
        bsr.s   set_flash_bits
        addi.w  #FLASH_SPAN, %d0
        bsr.s   set_flash_bits
5:      lea     BUFFER(%sp), %sp
        rts

| Marks the pixel at D0 and D1, and one below it for each row from the buffer's start to A4.
set_flash_bits:
        move.w  %d1, %d2
        lsl.w   #6, %d2
        move.w  %d0, %d3
        lsr.w   #3, %d3
        add.w   %d3, %d2
        add.w   %d2, %d2
        movea.l SD_SCRB(%a0), %a3
        adda.w  %d2, %a3
        moveq   #6, %d3
        and.w   %d0, %d3
        moveq   #FLASH_BIT, %d2
        lsr.b   %d3, %d2
        lea     4(%sp), %a1
1:      btst    #INVERTING, SD_CATTR(%a0)
        bne.s   3f
        or.b    %d2, (%a3)
        bra.s   4f
3:      eor.b   %d2, (%a3)
4:      lea     LINE_BYTES(%a3), %a3
        addq.l  #1, %a1
        cmpa.l  %a4, %a1
        bls.s   1b
2:      rts

| Paints a blank row, and then the odd number of them from A1 up to A4.
paint_rows:
        move.w  %a4, %d2
        sub.w   %a1, %d2
        add.w   %d1, %d2
        subi.w  #LINES, %d2
        bmi.s   1f
        andi.w  #-2, %d2                | a program has set the line spacing too close for the last line
        suba.w  %d2, %a4
        subq.l  #2, %a4
        cmpa.l  %a1, %a4
        blo.s   2b

1:      move.b  SD_CATTR(%a0), %d5
        moveq   #7, %d2
        and.w   %d0, %d2
        sub.w   %d2, %d0
        lsr.w   #2, %d0
        lsl.w   #7, %d1
        add.w   %d1, %d0
        movea.l SD_SCRB(%a0), %a3
        adda.w  %d0, %a3
        moveq   #(1 << SPACED) + (1 << WIDE), %d0
        and.b   %d5, %d0
        add.w   %d0, %d0
        move.w  %d2, %d3
        lsl.w   #3, %d3
        add.w   %d3, %d0
        lea     cells(%pc), %a2
        adda.w  %d0, %a2
        move.l  (%a2)+, %d3
        move.l  (%a2), %d4
        lea     narrow(%pc), %a2
        btst    #WIDE, %d5
        beq.s   paint_long
        lea     wide(%pc), %a2
        lsr.w   #1, %d2
        bcc.s   2f
        lea     wide_and_odd(%pc), %a2
2:      tst.l   %d4
        beq.s   paint_long
        movem.l %d1/%d4/%a1/%a3, -(%sp)
        bsr.s   paint_long
        movem.l (%sp)+, %d1/%d3/%a1/%a3
        addq.l  #4, %a3

| Makes two longs of a pattern: for this line, and for the next. Bit 7 of D1 tells an odd line.
        .macro  spread this, next
        move.l  \this, \next
        swap    \next
        move.w  \this, %d0
        move.w  \next, \this
        move.w  %d0, \next
        tst.b   %d1
        bpl.s   9f
        exg     \this, \next
9:
        .endm

        .macro  look_up
        ror.b   %d2, %d0
        add.w   %d0, %d0
        add.w   %d0, %d0
        move.l  (%a2,%d0.w), %d0
        .endm

        .macro  covering_row ink, strip
        moveq   #0, %d0
        move.b  (%a1)+, %d0
        beq.s   9f
        look_up
        and.l   \ink, %d0
9:      eor.l   \strip, %d0
        move.l  (%a3), %d1
        and.l   %d3, %d1
        eor.l   %d0, %d1
        move.l  %d1, (%a3)
        lea     LINE_BYTES(%a3), %a3
        .endm

        .macro  transparent_row ink
        lea     LINE_BYTES(%a3), %a3
        moveq   #0, %d0
        move.b  (%a1)+, %d0
        beq.s   9f
        look_up
        and.l   %d3, %d0
        move.l  (%a3), %d1
        eor.l   \ink, %d1
        and.l   %d0, %d1
        eor.l   %d1, (%a3)
9:
        .endm

| Paints the bits D3 of the long at A3, and of those below it.
paint_long:
        move.l  SD_IMASK(%a0), %d4
        moveq   #(1 << TRANSPARENT) + (1 << INVERTING), %d6
        and.b   SD_CATTR(%a0), %d6
        bne     3f
        move.l  SD_SMASK(%a0), %d6
        eor.l   %d6, %d4
        spread  %d4, %d5
        spread  %d6, %d7
        and.l   %d3, %d4
        and.l   %d3, %d5
        and.l   %d3, %d6
        and.l   %d3, %d7
        not.l   %d3
        move.l  (%a3), %d1
        and.l   %d3, %d1
        or.l    %d6, %d1
        move.l  %d1, (%a3)
0:      lea     LINE_BYTES(%a3), %a3
        bra.s   2f
1:      covering_row %d4, %d6
2:      covering_row %d5, %d7
        cmpa.l  %a4, %a1
        bne.s   1b
        rts

3:      spread  %d4, %d5
        btst    #INVERTING, %d6
        beq.s   5f
        and.l   %d3, %d4
        and.l   %d3, %d5
        moveq   #-1, %d3
        moveq   #0, %d6
        moveq   #0, %d7
        bra     0b

4:      transparent_row %d4
5:      transparent_row %d5
        cmpa.l  %a4, %a1
        bne.s   4b
        rts

| A long of screen with these two bytes of mask, each for both halves of a word.
        .macro  masks first, second
        .byte   (\first) & 255, (\first) & 255, (\second) & 255, (\second) & 255
        .endm

| For each width and place in a word, what the cell covers of two longs.
cells:  .irp    width, 6, 8, 12, 16
        .irp    place, 0, 1, 2, 3, 4, 5, 6, 7
        .set    cell, ((1 << \width) - 1) << (24 - \width - \place)
        masks   cell>>16, cell>>8
        masks   cell, 0
        .endr
        .endr

narrow: .set    row, 0
        .rept   256
        masks   row, row
        .set    row, row + 1
        .endr

| Each row with its pixels doubled, and then rotated by `turn`.
        .macro  doubled turn
        .set    row, 0
        .rept   256
        .set    bits, 0
        .irp    bit, 0, 1, 2, 3, 4, 5, 6, 7
        .set    bits, bits + (((row >> \bit) & 1) * (3 << (2 * \bit)))
        .endr
        .set    bits, (bits >> \turn) + ((bits & \turn) << 15)
        masks   bits>>8, bits
        .set    row, row + 1
        .endr
        .endm

wide:   doubled 0
wide_and_odd:
        doubled 1
