| The frame task's exchanges with the IPC.
        .include "window.inc"
        .text

        .equ    IPC_LINK, 0x18003
        .equ    IPC_STATUS, 0x18020
        .equ    BUSY, 6
        .equ    SEND_0, 0x0c
        .equ    SEND_1, 0x0e

        .equ    READ_STATUS, 1
        .equ    KEYS, 0                 | the bits of its answer
        .equ    SOUNDING, 1
        .equ    SERIAL_DATA, 0x30

        routine keyboard_task
        moveq   #READ_STATUS, %d0
        bsr.s   command
        moveq   #8, %d1
        bsr.s   receive
        btst    #SOUNDING, %d0
        sne     SV_SOUND
        move.l  %d0, -(%sp)
        andi.b  #SERIAL_DATA, %d0
        beq.s   1f
        move.l  (%sp), -(%sp)
        jsr     serial_receive
        addq.l  #4, %sp
1:      move.l  (%sp)+, %d0
        btst    #KEYS, %d0
        beq.s   2f
        tst.l   SV_KEYQ
        beq.s   2f
        jmp     fetch_keys
2:      rts

        routine keyboard_command
        move.l  4(%sp), %d0

| Sends the low four bits of D0. Spoils D1, A0 and A1.
command:
        lea     IPC_STATUS, %a0
        lsl.b   #4, %d0
        moveq   #4 - 1, %d1
1:      add.b   %d0, %d0
        bcs.s   2f
        move.b  #SEND_0, IPC_LINK - IPC_STATUS(%a0)
        bra.s   3f
2:      move.b  #SEND_1, IPC_LINK - IPC_STATUS(%a0)
3:      btst    #BUSY, (%a0)
        bne.s   3b
        dbf     %d1, 1b
        rts

        routine keyboard_receive
        move.l  4(%sp), %d1

| Fetches D1 bits, at most 16, into D0. Spoils A0 and A1.
receive:
        lea     IPC_STATUS, %a0
        movea.l %d2, %a1
        moveq   #0, %d0
        subq.w  #1, %d1
1:      move.b  #SEND_1, IPC_LINK - IPC_STATUS(%a0)
2:      btst    #BUSY, (%a0)
        bne.s   2b
        move.b  (%a0), %d2
        add.b   %d2, %d2
        addx.w  %d0, %d0
        dbf     %d1, 1b
        move.l  %a1, %d2
        rts
