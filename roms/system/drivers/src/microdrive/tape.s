| Reads and writes the records of a running microdrive. A byte passes every 300 clocks, so the level 2
| interrupt must be masked. `tape.rs` declares these.
        .include "system.inc"
        .include "kernel.inc"
        .text

        .equ    FULL, 1                 | bits of the status
        .equ    READY, 2
        .equ    GAP, 3
        .equ    READ, 0x02              | values of the control; this one also arms the receiver
        .equ    ERASE, 0x0a
        .equ    WRITE, 0x0e
        .equ    SEED, 0x0f0f            | of a checksum
        .equ    NOWHERE, 0              | bytes that are not wanted are written to the ROM
        .equ    ARGUMENTS, 32           | above seven saved registers and the return address

        .equ    SOUND, 0
        .equ    DAMAGED, 1
        .equ    ABSENT, 2

        .macro  begin
        movem.l %d2-%d6/%a2-%a3, -(%sp)
        lea     STATUS, %a1
        lea     TRACK_1, %a2
        .endm

| Waits for about 0.6 s for the gap signal to pass a test. The rotation, which takes 138 clocks, makes
| the polls few, and so an emulator quick.
        .macro  await_gap condition
        move.w  #25000, %d0
1:      rol.l   %d1, %d2
        btst    #GAP, (%a1)
        db\condition %d0, 1b
        tst.w   %d0
        bmi.w   absent
        .endm

        .macro  find_record
        begin
        lea     TRACK_2, %a3
        moveq   #63, %d1
        await_gap ne
        await_gap eq
        .rept   2                       | the receiver is armed twice, well inside the preamble
        .rept   2
        rol.l   %d1, %d2
        .endr
        move.b  #READ, (%a1)
        .endr
        moveq   #0, %d1
        moveq   #READY, %d4
        move.w  #300, %d5               | polls in a little over a millisecond
        .endm

        .macro  next_byte
        move.w  %d5, %d0
1:      btst    %d4, (%a1)
        dbne    %d0, 1b
        beq.w   damaged
        move.b  (%a2), %d1
        exg     %a2, %a3
        .endm

| Reads D3.W bytes to (A0)+ and adds them to the checksum in D2.
        .macro  read_bytes
        bra.s   3f
2:      next_byte
        move.b  %d1, (%a0)+
        add.w   %d1, %d2
3:      dbf     %d3, 2b
        .endm

| Leaves the block's file and number in D6. The map has already said them, so they are not checked.
        .macro  find_block
        find_record
        next_byte
        move.b  %d1, %d6
        lsl.w   #8, %d6
        next_byte
        move.b  %d1, %d6
        next_byte
        next_byte
        move.b  #READ, (%a1)
        move.w  #SEED, %d2
        .endm

        routine read_sector_header
        find_record
        move.w  #SEED, %d2
        movea.l ARGUMENTS(%sp), %a0
        moveq   #14, %d3
        read_bytes
        bra.w   check

        routine verify_sector_block
        find_block
        movea.l ARGUMENTS(%sp), %a0
        move.w  #511, %d3
2:      next_byte
        add.w   %d1, %d2
        cmp.b   (%a0)+, %d1
        dbne    %d3, 2b
        bne.w   damaged
        bra.w   check

        routine read_sector_block
        find_block
        lea     NOWHERE, %a0
        move.w  ARGUMENTS + 6(%sp), %d3
        read_bytes
        movea.l ARGUMENTS(%sp), %a0
        move.w  ARGUMENTS + 10(%sp), %d3
        read_bytes
        lea     NOWHERE, %a0
        move.w  ARGUMENTS + 14(%sp), %d3
        read_bytes

check:  .rept   2                       | low byte first
        next_byte
        cmp.b   %d1, %d2
        bne.s   damaged
        lsr.w   #8, %d2
        .endr
        moveq   #SOUND, %d0
        bra.s   done
damaged:
        moveq   #DAMAGED, %d0
        bra.s   done
absent: moveq   #ABSENT, %d0
done:   move.w  %d6, %d1
        movem.l (%sp)+, %d2-%d6/%a2-%a3
        rts

        .macro  put source
1:      btst    #FULL, (%a1)
        bne.s   1b
        move.b  \source, (%a2)
        .endm

| Erases for 18 clocks for each count in D0, and then starts to write.
leave_gap:
        move.b  #ERASE, (%a1)
1:      dbf     %d0, 1b
        move.b  #WRITE, (%a1)
        rts

| Writes a preamble with D0 zeros, the D3 bytes at A0, and their checksum.
write_part:
        moveq   #0, %d1
        subq.w  #1, %d0
2:      put     %d1
        dbf     %d0, 2b
        put     #0xff
        move.w  #SEED, %d2
        subq.w  #1, %d3
        put     #0xff
3:      move.b  (%a0)+, %d1
        put     %d1
        add.w   %d1, %d2
        dbf     %d3, 3b
        put     %d2
        lsr.w   #8, %d2
        put     %d2
        rts

| Writes the file and number at A0, and then the block at A3.
write_block:
        moveq   #10, %d0
        moveq   #2, %d3
        bsr.s   write_part
        movea.l %a3, %a0
        moveq   #6, %d0
        move.w  #512, %d3
        bra.s   write_part

| Lets the last byte reach the tape.
drain:  put     #0
        put     #0
        put     #0
        rts

        routine write_sector_block
        begin
        movea.l ARGUMENTS(%sp), %a3
        lea     ARGUMENTS + 6(%sp), %a0
        move.w  #1000, %d0              | with the time taken to get here, about 3.3 ms
        bsr.w   leave_gap
        bsr.s   write_block
        bsr.s   drain
        move.b  #READ, (%a1)
        bra.w   done

| Leaves the head erasing. The filler keeps room for a later block that is written a little late.
        routine format_sector
        begin
        move.w  #1100, %d0
        bsr.w   leave_gap
        movea.l ARGUMENTS(%sp), %a0
        moveq   #10, %d0
        moveq   #14, %d3
        bsr.w   write_part
        bsr.w   drain
        movea.l ARGUMENTS + 4(%sp), %a3
        lea     ARGUMENTS + 10(%sp), %a0
        move.w  #1150, %d0
        bsr.w   leave_gap
        bsr.w   write_block
        moveq   #82, %d3
2:      put     #0xaa
        dbf     %d3, 2b
        move.b  #ERASE, (%a1)
        bra.w   done

| The vectors, for programs that run a drive themselves. A1 is a buffer.
| MD.SECTR returns straight after the call for no medium, 2 bytes on for a bad header, and otherwise
| 4 on with the sector's number in D7.
        routine md_sectr
        move.l  %a1, -(%sp)
        bsr.w   read_sector_header
        movea.l (%sp)+, %a1
        subq.w  #DAMAGED, %d0
        bhi.s   2f
        beq.s   1f
        cmpi.b  #0xff, (%a1)
        bne.s   1f
        moveq   #0, %d7
        move.b  1(%a1), %d7
        lea     14(%a1), %a1
        addq.l  #2, (%sp)
1:      addq.l  #2, (%sp)
2:      rts

| These two return 2 bytes on if they succeed, with the file in D1 and the block's number in D2.
        routine md_read
        lea     read_sector_block(%pc), %a2
        bra.s   1f
        routine md_verin
        lea     verify_sector_block(%pc), %a2
1:      clr.l   -(%sp)
        pea     512
        clr.l   -(%sp)
        move.l  %a1, -(%sp)
        jsr     (%a2)
        movea.l (%sp), %a1
        lea     16(%sp), %sp
        tst.w   %d0
        bne.s   2f
        lea     512(%a1), %a1
        moveq   #0, %d2
        move.b  %d1, %d2
        lsr.w   #8, %d1
        addq.l  #2, (%sp)
2:      rts

| The file and the block's number are a word on the caller's stack.
        routine md_write
        move.l  2(%sp), -(%sp)
        move.l  %a1, -(%sp)
        bsr.w   write_sector_block
        addq.l  #8, %sp
        rts
