| SuperBASIC's vectored routines.
        .include "system.inc"
        .include "basic.inc"
        .text

        routine bp_init
        serve   link_keywords
        routine bp_let
        serve_any_job let_argument
        routine ca_gtint
        serve_any_job get_integers
        routine ca_gtfp
        serve_any_job get_floats
        routine ca_gtstr
        serve_any_job get_strings
        routine ca_gtlin
        serve_any_job get_longs

| Extensions make room in the other parts by calling at fixed distances from BV.CHRIX.
        .macro  room_entry distance, pointers
        .org    bv_chrix + \distance
        moveq   #\pointers, %d0
        bra.s   room_in_part
        .endm

        routine bv_chrix
        bra.s   room_on_stack
        room_entry 0x12, 0x18   | the name table
        room_entry 0x1c, 0x00   | the buffer
        room_entry 0x20, 0x08   | the tokens
        room_entry 0x24, 0x20   | the name list
        room_entry 0x28, 0x28   | the values
        room_entry 0x2c, 0x30   | the channels
        room_entry 0x30, 0x40   | the lines
        room_entry 0x34, 0x10   | the program

room_on_stack:
        move.l  BV_RIP(%a6), %d0
        sub.l   BV_TGBAS(%a6), %d0
        cmp.l   %d1, %d0
        bge.s   1f
        moveq   #-1, %d0
room_in_part:
        bsr.s   2f
        beq.s   1f
        jmp     abandon_keyword
1:      moveq   #0, %d0
        rts
2:      serve   make_room

| The parser is code, not tables, so these two only tell it what to expect.
        routine pa_table
        .word   0
        routine pa_expr
        .word   0

        routine pa_graph
        serve   parse_buffer
        routine pa_mist
        serve   make_mistake

| The parser needs no preparing, and leaves out the implied spaces itself.
        routine pa_ini
        routine pa_strip
        moveq   #0, %d0
        rts

        routine ed_nwlin
        bsr.s   2f
        bgt.s   1f
        addq.l  #2, (%sp)
1:      rts
2:      serve   store_tokens

| Editors call four bytes in, to list one line in the buffer.
        routine ed_liste
        bra.w   1f
1:      serve   list_lines
