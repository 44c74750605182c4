| RI.EXEC and RI.EXECB: operations on the stack at A1, with variables below A4, both relative to A6.
        .include "system.inc"
        .text

        .equ    RI_COS, 0x18
        .equ    RI_LOAD, 0x32
        .equ    BAD_PARAMETER, -15
        .equ    OVERFLOW, -18

        routine ri_exec
        movem.l %d1-%d3, -(%sp)
        bsr.s   operate
        movem.l (%sp)+, %d1-%d3
        rts

        routine ri_execb
        movem.l %d1-%d3/%a3, -(%sp)
1:      moveq   #0, %d0
        move.b  (%a3)+, %d0
        beq.s   2f
        bsr.s   operate
        beq.s   1b
2:      movem.l (%sp)+, %d1-%d3/%a3
        rts

| Leaves an error code in D0 and the flags.
operate:
        andi.w  #0xFF, %d0
        cmpi.w  #RI_LOAD, %d0
        bhs.s   variable
        btst    #0, %d0
        bne.s   unknown
        cmpi.w  #RI_COS, %d0
        bhs.s   function
        move.w  operations(%pc,%d0.w), %d2
        move.w  (%a6,%a1.l), %d0
        move.l  2(%a6,%a1.l), %d1
        jmp     operations(%pc,%d2.w)
operations:
        .irp    name, done, nint, int, nlint, float, add, subtract, multiply, divide, abs, negate, push
        .word   \name - operations
        .endr

unknown:
        moveq   #BAD_PARAMETER, %d0
        rts
function:
        serve_any_job serve_ri_function

| An even code loads, and an odd one stores.
variable:
        ori.w   #0xFF00, %d0
        ext.l   %d0
        move.l  %a4, %d2
        add.l   %d0, %d2
        bclr    #0, %d2
        bne.s   1f
        move.w  (%a6,%d2.l), %d0
        move.l  2(%a6,%d2.l), %d1
        bra.s   push
1:      move.w  (%a6,%a1.l), (%a6,%d2.l)
        move.l  2(%a6,%a1.l), 2(%a6,%d2.l)
        addq.l  #6, %a1
        bra.s   done

float:  addq.l  #2, %a1
        move.w  %d0, %d1
        ext.l   %d1
        jsr     float_from_long
push:   subq.l  #6, %a1
        bra.s   store
abs:    bpl.s   done
negate: jsr     float_negate
result: bmi.s   overflow
store:  move.w  %d0, (%a6,%a1.l)
        move.l  %d1, 2(%a6,%a1.l)
done:   moveq   #0, %d0
        rts
overflow:
        moveq   #OVERFLOW, %d0
        rts

nlint:  addq.l  #2, %a1
        jsr     float_round
        bmi.s   overflow
        move.l  %d1, (%a6,%a1.l)
        bra.s   done
nint:   jsr     float_round
        bra.s   1f
int:    jsr     float_floor
1:      addq.l  #4, %a1
        bmi.s   overflow
        move.w  %d1, (%a6,%a1.l)
        move.w  %d1, %d0
        ext.l   %d0
        cmp.l   %d0, %d1
        bne.s   overflow
        bra.s   done

        .irp    name, add, subtract, multiply, divide
\name:  move.w  %d0, %d2
        move.l  %d1, %d3
        addq.l  #6, %a1
        move.w  (%a6,%a1.l), %d0
        move.l  2(%a6,%a1.l), %d1
        jsr     float_\name
        bra     result
        .endr
