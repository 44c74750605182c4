| The guest in version-1-writing.qlstate, which qleap 0.1.0 saved part of the way through the write:
|   10 LBYTES mdv1_code,196608:CALL 196608
| It finds the second block of file 3, which is 960 full stops called `note`, and on the next lap
| replaces it with the bytes 0 to 255, twice.
        .equ    BLOCK, 0x0301           | file and block
        .equ    FULL, 1
        .equ    READY, 2
        .equ    GAP, 3

        trap    #0
        ori.w   #0x0700, %sr
        lea     0x18020, %a1            | status and control
        lea     2(%a1), %a2             | data
        move.b  #0x10, 0x18002          | microdrive mode
        moveq   #1, %d0
        bsr.w   select

find:   bsr.w   header
        move.w  %d1, %d7
        bsr.w   record
        cmpi.w  #BLOCK, %d1
        bne.s   find
1:      bsr.w   header
        cmp.w   %d7, %d1
        bne.s   1b

        move.b  #0x0a, (%a1)            | erase a gap
        move.w  #600, %d0
1:      dbf     %d0, 1b
        move.b  #0x0e, (%a1)            | write
        moveq   #9, %d3
        bsr.w   preamble
        moveq   #BLOCK >> 8, %d1
        bsr.w   send
        moveq   #BLOCK & 255, %d1
        bsr.w   send
        bsr.w   checksum
        moveq   #5, %d3
        bsr.w   preamble
        moveq   #0, %d1
        move.w  #511, %d3
1:      bsr.w   send
        addq.b  #1, %d1
        dbf     %d3, 1b
        bsr.w   checksum
        moveq   #40, %d0
1:      dbf     %d0, 1b
        move.b  #0x02, (%a1)
        moveq   #0, %d0
        bsr.w   select
        move.b  #0, 0xbf02              | a verdict
1:      bra.s   1b

| Shifts seven zeros into the motors' register, and then D0.
select: moveq   #6, %d3
1:      move.b  #2, (%a1)
        move.b  #0, (%a1)
        dbf     %d3, 1b
        addq.b  #2, %d0
        move.b  %d0, (%a1)
        subq.b  #2, %d0
        move.b  %d0, (%a1)
        rts

| Passes the next sector header, and gives its first word in D1.
header: bsr.s   record
        cmpi.w  #0xff00, %d1
        bcs.s   header
        moveq   #13, %d3
1:      btst    #READY, (%a1)
        beq.s   1b
        tst.b   (%a2)
        dbf     %d3, 1b
        rts

| Gives the first word after the next gap in D1.
record: btst    #GAP, (%a1)
        beq.s   record
1:      btst    #GAP, (%a1)
        bne.s   1b
        move.b  #2, (%a1)
        bsr.s   2f
        lsl.w   #8, %d1
2:      btst    #READY, (%a1)
        beq.s   2b
        move.b  (%a2), %d1
        rts

| Sends D3 + 1 zeros and two $FFs, and starts a checksum in D2.
preamble:
        moveq   #0, %d1
1:      bsr.s   send
        dbf     %d3, 1b
        st      %d1
        bsr.s   send
        bsr.s   send
        move.w  #0x0f0f, %d2
        rts

checksum:
        move.w  %d2, %d4
        move.b  %d4, %d1
        bsr.s   send
        lsr.w   #8, %d4
        move.b  %d4, %d1
send:   btst    #FULL, (%a1)
        bne.s   send
        move.b  %d1, (%a2)
        add.w   %d1, %d2
        rts
