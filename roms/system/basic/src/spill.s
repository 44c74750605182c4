| call_on_empty_stack(function, argument), which `spill.rs` explains.
        .include "system.inc"
        .include "basic.inc"
        .text

        routine call_on_empty_stack
        movem.l %d2-%d7/%a2-%a5, -(%sp)
        movem.l 44(%sp), %a2/%a3
        movea.l BV_OWN_STACK_TOP(%a6), %a4
        movea.l BV_BTP(%a6), %a1
        movea.l %sp, %a0
        move.l  %sp, %d2
        trap    #0
        adda.l  %a6, %a1
1:      move.w  (%a0)+, -(%a1)
        cmpa.l  %a4, %a0
        blo.s   1b
        suba.l  %a6, %a1
        move.l  %a1, BV_BTP(%a6)
        andi.w  #~SUPERVISOR, %sr

        movea.l %a4, %sp
        move.l  %a3, -(%sp)
        jsr     (%a2)

        movea.l %d2, %sp
        movea.l BV_BTP(%a6), %a1
        trap    #0
        adda.l  %a6, %a1
2:      move.w  (%a1)+, -(%a4)
        cmpa.l  %d2, %a4
        bhi.s   2b
        suba.l  %a6, %a1
        move.l  %a1, BV_BTP(%a6)
        andi.w  #~SUPERVISOR, %sr
        movem.l (%sp)+, %d2-%d7/%a2-%a5
        rts
