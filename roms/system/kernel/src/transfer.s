| TRAP #3, and the retrying of calls that a driver could not complete.
        .include "system.inc"
        .include "kernel.inc"
        .text

        .equ    SAVED, 36               | D2-D6, A0 and A2-A4
        .equ    SAVED_D3, 4
        .equ    ABSOLUTE, 0xff          | the two values of CH_STAT while a job waits
        .equ    RELATIVE, 0x80
| One bit for each key, modulo 32, whose count in D1 starts at zero.
        .equ    COUNTED_IO, 0x00cc      | 2, 3, 6 and 7
        .equ    COUNTED_FS, 0x03c0      | $46 to $49

| Calls the driver of the channel at A0.
        .macro  call_driver
        movea.l ch_drivr(%a0), %a3
        movea.l 4(%a3), %a4
        lea     -0x18(%a3), %a3
        jsr     (%a4)
        .endm

        routine trap3
        enter
        movem.l %d2-%d6/%a0/%a2-%a4, -(%sp)
        movea.l sv_jbpnt(%a6), %a5
        movea.l (%a5), %a5
        move.l  %a0, %d6
        cmp.w   sv_chmax(%a6), %d6
        bhi.w   not_open
        lsl.w   #2, %d6
        movea.l sv_chbas(%a6), %a4
        adda.w  %d6, %a4
        move.l  (%a4), %d7
        bmi.w   not_open
        movea.l %d7, %a0
        swap    %d6
        cmp.w   ch_tag(%a0), %d6
        bne.w   not_open
        tst.b   ch_stat(%a0)
        bne.w   in_use

        moveq   #0, %d7
        bclr    #7, jb_rela6(%a5)
        beq.s   1f
        move.l  SAVED + CALLER_A6(%sp), %d7
        adda.l  %d7, %a1
1:      moveq   #0x7f, %d3
        and.l   %d3, %d0
        move.l  #COUNTED_IO, %d3
        cmpi.b  #0x20, %d0
        blo.s   2f
        cmpi.b  #0x40, %d0
        blo.s   3f
        move.w  #COUNTED_FS, %d3
2:      btst    %d0, %d3
        beq.s   3f
        moveq   #0, %d1
3:      moveq   #0, %d3
        movem.l %d0/%d7/%a4, -(%sp)
        call_driver
        movem.l (%sp)+, %d6-%d7/%a4
        suba.l  %d7, %a1
        moveq   #ERR_NC, %d3
        cmp.l   %d3, %d0
        bne.s   done
        move.w  SAVED_D3 + 2(%sp), %d3
        bne.s   wait
done:   movem.l (%sp)+, %d2-%d6/%a0/%a2-%a4
        jmp     leave

wait:   movea.l (%a4), %a0
        move.b  %d6, ch_actn(%a0)
        st      ch_stat(%a0)
        tst.l   %d7
        beq.s   1f
        move.b  #RELATIVE, ch_stat(%a0)
1:      movea.l sv_jbpnt(%a6), %a5
        move.l  %a5, %d7
        sub.l   sv_jbbas(%a6), %d7
        lsr.w   #2, %d7
        movea.l (%a5), %a5
        move.w  jb_tag(%a5), ch_jobwt(%a0)
        move.w  %d7, ch_jobwt + 2(%a0)
        lea     ch_stat(%a0), %a0
        tst.w   %d3
        bpl.s   suspend
        moveq   #-1, %d3
suspend:
        move.l  %a0, jb_hold(%a5)
        move.w  %d3, jb_stat(%a5)
        movem.l (%sp)+, %d2-%d6/%a0/%a2-%a4
        jmp     switch_jobs

| Another job is waiting on the channel. This one sleeps for a frame, and then makes its trap again.
in_use: tst.w   %d3
        beq.s   1f
        subq.l  #2, SAVED + CALLER_PC(%sp)
        suba.l  %a0, %a0
        moveq   #1, %d3
        bra.s   suspend
1:      moveq   #ERR_NC, %d0
        bra.s   refuse
not_open:
        moveq   #ERR_NO, %d0
refuse: bclr    #7, jb_rela6(%a5)
        bra.s   done

| Tries each waiting call again. D7.W is not zero if any of them moved data, and so may have made way
| for another.
        routine retry_transfers
        moveq   #0, %d7
        movea.l sv_chbas(%a6), %a4
        move.w  sv_chmax(%a6), %d6
1:      move.l  (%a4)+, %d0
        bmi.s   2f
        movea.l %d0, %a0
        tst.b   ch_stat(%a0)
        bne.s   3f
2:      dbf     %d6, 1b
        rts

3:      move.w  ch_jobwt + 2(%a0), %d0
        lsl.w   #2, %d0
        movea.l sv_jbbas(%a6), %a5
        movea.l (%a5,%d0.w), %a5
        moveq   #0, %d5
        cmpi.b  #RELATIVE, ch_stat(%a0)
        bne.s   4f
        move.l  jb_a6(%a5), %d5
4:      movem.l jb_d1(%a5), %d1-%d2
        movem.l jb_a1(%a5), %a1-%a2
        adda.l  %d5, %a1
        moveq   #0, %d0
        move.b  ch_actn(%a0), %d0
        moveq   #-1, %d3
        movem.l %d5-%d7/%a4-%a5, -(%sp)
        call_driver
        movem.l (%sp)+, %d5-%d7/%a4-%a5
        suba.l  %d5, %a1
        cmpa.l  jb_a1(%a5), %a1
        beq.s   5f
        moveq   #1, %d7
        move.l  %a1, jb_a1(%a5)
5:      movem.l %d0-%d1, jb_d0(%a5)
        addq.l  #-ERR_NC, %d0
        beq.s   2b
        movea.l -4(%a4), %a0
        sf      ch_stat(%a0)
        clr.w   jb_stat(%a5)
        bra.s   2b
