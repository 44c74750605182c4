| The ways between Rust and code that passes its arguments in registers.
        .include "system.inc"
        .text

        .equ    REGISTERS_SIZE, 56
        .equ    BV_SSBAS, 0x64

| Rust holds the addresses of things on its stack, so it cannot use one that moves with SuperBASIC.
| A caller who is on that one is served on what is left of the interpreter's own.
        routine serve_in_rust
        cmpa.l  SV_BASIC, %sp
        blo.s   1f
        cmpa.l  SV_TRNSP, %sp
        blo.s   2f
1:      movem.l %d0-%d7/%a0-%a5, -(%sp)
        movea.l REGISTERS_SIZE(%sp), %a0
        pea     (%sp)
        jsr     (%a0)
        addq.l  #8, %sp
        movem.l (%sp)+, %d1-%d7/%a0-%a5
        addq.l  #4, %sp
        tst.l   %d0
        rts

| While it is elsewhere, the stack pointer is kept as its distance from the top of the area, which may grow.
2:      suba.l  %a6, %sp
        suba.l  BV_SSBAS(%a6), %sp
        move.l  %sp, moving_stack
        movea.l fixed_stack, %sp
        move.l  moving_stack, -(%sp)
        pea     3f(%pc)
        move.l  %a0, -(%sp)
        move.l  %a0, -(%sp)
        movea.l moving_stack, %a0
        adda.l  BV_SSBAS(%a6), %a0
        move.l  (%a6,%a0.l), 4(%sp)
        movea.l (%sp)+, %a0
        bra.s   1b
3:      movea.l (%sp), %sp
        adda.l  BV_SSBAS(%a6), %sp
        lea     4(%a6,%sp.l), %sp
        rts

        .macro  make_trap name, number, is_relative
        routine \name
        movem.l %d2-%d7/%a2-%a4, -(%sp)
        movea.l 40(%sp), %a4
        movem.l (%a4), %d0-%d3/%a0-%a3
        .if     \is_relative
        trap    #4
        .endif
        trap    #\number
        movem.l %d0-%d3/%a0-%a3, (%a4)
        movem.l (%sp)+, %d2-%d7/%a2-%a4
        rts
        .endm

        make_trap make_trap1, 1, 0
        make_trap make_trap2, 2, 0
        make_trap make_trap3, 3, 0
        make_trap make_relative_trap2, 2, 1
        make_trap make_relative_trap3, 3, 1

        routine call_routine
        movem.l %d2-%d7/%a2-%a5, -(%sp)
        pea     1f(%pc)
        move.l  48(%sp), -(%sp)
        movea.l 56(%sp), %a5
        movem.l (%a5), %d0-%d7/%a0-%a5
        rts
1:      move.l  %a5, -(%sp)
        movea.l 52(%sp), %a5
        movem.l %d0-%d7/%a0-%a4, (%a5)
        move.l  (%sp)+, REGISTERS_SIZE - 4(%a5)
        movem.l (%sp)+, %d2-%d7/%a2-%a5
        rts

        .bss
        .balign 2
| Where the interpreter's own stack stood when it last called machine code on the moving one.
        .globl  fixed_stack, moving_stack
fixed_stack:
        .space  4
moving_stack:
        .space  4
