        .include "system.inc"
        .text

| Each keyword's stub calls this, and has the address of its Rust function after the call.
        routine enter_keyword
        movea.l (%sp)+, %a0
        movea.l (%a0), %a0
        serve   serve_keyword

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
