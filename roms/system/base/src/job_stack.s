| Compiled programs leave only a few hundred bytes of stack for the keywords that they call. So a job
| that calls one is given a stack for the purpose, in the common heap, which goes when the job does.
        .include "system.inc"
        .text

        .equ    SV_JBPNT, VARIABLES + 0x64
        .equ    SV_JBBAS, VARIABLES + 0x68
| The spare word of a job's header holds the top of that stack, divided by 16.
        .equ    JB_KEYWORD_STACK, 0x66
        .equ    STACK_SIZE, 1264
        .equ    MT_ALCHP, 0x18

| Goes on to the address that has been pushed, on the job's keyword stack unless this is job 0.
| All registers pass both ways, and the flags come back.
        routine with_keyword_stack
        move.l  %a0, -(%sp)
        movea.l SV_JBPNT, %a0
        cmpa.l  SV_JBBAS, %a0
        beq.s   3f
        move.l  %d0, -(%sp)
        movea.l (%a0), %a0
        moveq   #0, %d0
        move.w  JB_KEYWORD_STACK(%a0), %d0
        bne.s   1f
        bsr.s   allocate
        beq.s   2f
1:      lsl.l   #4, %d0
        movea.l %d0, %a0
        sub.l   %sp, %d0
        cmpi.l  #STACK_SIZE, %d0
        blo.s   2f
        move.l  (%sp)+, %d0
        move.l  %sp, -(%a0)
        move.l  #4f, -(%a0)
        move.l  4(%sp), -(%a0)
        move.l  (%sp), -(%a0)
        movea.l %a0, %sp
        bra.s   3f
2:      move.l  (%sp)+, %d0
3:      movea.l (%sp)+, %a0
        rts
4:      movea.l (%sp), %sp
        addq.l  #8, %sp
        rts

| For the job whose header is at A0. Gives the word in D0, or 0 if there is no memory.
allocate:
        movem.l %d1-%d3/%a1-%a3, -(%sp)
        move.l  %a0, -(%sp)
        move.l  #STACK_SIZE, %d1
        moveq   #-1, %d2
        moveq   #MT_ALCHP, %d0
        trap    #1
        movea.l (%sp)+, %a1
        move.l  %d0, %d1
        moveq   #0, %d0
        tst.l   %d1
        bne.s   1f
        lea     STACK_SIZE(%a0), %a0
        move.l  %a0, %d0
        lsr.l   #4, %d0
1:      move.w  %d0, JB_KEYWORD_STACK(%a1)
        movem.l (%sp)+, %d1-%d3/%a1-%a3
        rts
