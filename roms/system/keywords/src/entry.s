        .include "system.inc"
        .text

        .equ    SV_JBPNT, VARIABLES + 0x64
        .equ    SV_JBBAS, VARIABLES + 0x68
        .equ    BV_RIP, 0x58

| Each keyword's stub calls this, and has the address of its Rust function after the call.
        routine enter_keyword
        movea.l (%sp)+, %a0
        movea.l SV_JBPNT, %a1
        cmpa.l  SV_JBBAS, %a1
        beq.s   3f
        pea     3f(%pc)
        jmp     with_keyword_stack
3:      cmpa.l  SV_BASIC, %sp
        blo.s   1f
        cmpa.l  SV_TRNSP, %sp
        bhs.s   1f
        serve   2f
| A keyword need keep no registers, so a caller whose stack does not move is served directly.
1:      subq.l  #4, %sp
        pea     (%sp)
        movem.l %a3/%a5, -(%sp)
        move.l  (%a0), -(%sp)
        jsr     run_keyword
        lea     16(%sp), %sp
        move.l  (%sp)+, %d4
        movea.l BV_RIP(%a6), %a1
        tst.l   %d0
        rts
2:      movea.l 4(%sp), %a0
        movem.l (%a0), %d0-%d7/%a0-%a5
        bsr.s   1b
        movea.l 4(%sp), %a0
        movem.l %d0-%d7/%a0-%a1, (%a0)
        rts

| CHAR_INC's work on a window's block. D1 holds both steps.
        .equ    SD_XINC, 0x26
        routine set_character_steps
        move.l  %d1, SD_XINC(%a0)
        moveq   #0, %d0
        rts

| A job starts with its base in A6, and the address of its work there.
        routine start_background_job
        pea     (%a6)
        move.l  (%a6), -(%sp)
        jsr     run_background_job

        routine altkey_task
        serve   serve_altkey_task
