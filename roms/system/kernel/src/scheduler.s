| Sharing the processor between jobs. This runs every frame, so it is all in assembly.
        .include "system.inc"
        .include "kernel.inc"
        .text

| The usual way out of the kernel. Only a job in user mode loses its turn to a frame that has passed.
        routine leave
        tst.w   sv_pollm(%a6)
        beq.s   1f
        routine yield
        btst    #SUPERVISOR_BIT, CALLER_SR(%sp)
        beq.s   switch_jobs
1:      movem.l (%sp)+, %d7/%a5-%a6
        rte

        routine switch_jobs
        movea.l sv_jbpnt(%a6), %a5
        move.l  (%a5), %d7
        bpl.s   1f
        lea     CALLER_PC + 4(%sp), %sp | the job has removed itself
        bra.s   run_next_job
1:      movea.l %d7, %a5
        movem.l %d0-%d7/%a0-%a4, jb_d0(%a5)
        move.l  (%sp)+, jb_d7(%a5)
        lea     jb_a5(%a5), %a0
        move.l  (%sp)+, (%a0)+
        move.l  (%sp)+, (%a0)+
        move.l  %usp, %a1
        move.l  %a1, (%a0)+
        move.w  (%sp)+, (%a0)+
        move.l  (%sp)+, (%a0)
        move.b  #1, jb_prior(%a5)

        routine run_next_job
        move.w  #SUPERVISOR, %sr
        move.w  sv_pollm(%a6), %d3
        sub.w   %d3, sv_pollm(%a6)
        addq.w  #1, sv_rand(%a6)
        lea     sv_lschd, %a0
        move.l  sv_shlst(%a6), %d0
        bsr.w   run_tasks
        move.w  %d3, -(%sp)
        jsr     retry_transfers
        move.w  (%sp)+, %d3
        bsr.s   choose
        bne.s   resume
        or.w    sv_pollm(%a6), %d7
        bne.s   run_next_job
        stop    #SUPERVISOR             | nothing can change before an interrupt
        bra.s   run_next_job

        routine run_first_job
        movea.l sv_jbbas(%a6), %a3
resume: move.l  %a3, sv_jbpnt(%a6)
        movea.l (%a3), %a0
        move.l  jb_trapv(%a0), sv_trapv(%a6)
        move.l  jb_pc(%a0), -(%sp)
        move.w  jb_sr(%a0), -(%sp)
        movea.l jb_a7(%a0), %a1
        move.l  %a1, %usp
        movem.l jb_d0(%a0), %d0-%d7/%a0-%a6
        rte

| Takes D3 frames off each timeout, and adds each ready job's priority to what it has gathered. The
| first with the most, counting from the current job, has its entry put in A3. Z means none.
choose: movea.l sv_jbpnt(%a6), %a2
        move.w  sv_jbmax(%a6), %d2
        movea.l sv_jbbas(%a6), %a4
        move.w  %d2, %d0
        lsl.w   #2, %d0
        lea     (%a4,%d0.w), %a5
        moveq   #0, %d1
1:      addq.l  #4, %a2
        cmpa.l  %a5, %a2
        bls.s   2f
        movea.l %a4, %a2
2:      move.l  (%a2), %d0
        bmi.s   6f
        movea.l %d0, %a0
        move.w  jb_stat(%a0), %d0
        beq.s   3f
        bmi.s   6f
        sub.w   %d3, jb_stat(%a0)
        bgt.s   6f
        clr.w   jb_stat(%a0)
        move.l  jb_hold(%a0), %d0
        beq.s   3f
        movea.l %d0, %a1
        sf      (%a1)
3:      move.b  jb_princ(%a0), %d0
        beq.s   6f
        add.b   jb_prior(%a0), %d0
        bcc.s   4f
        st      %d0
4:      move.b  %d0, jb_prior(%a0)
        cmp.b   %d1, %d0
        bls.s   6f
        move.b  %d0, %d1
        movea.l %a2, %a3
6:      dbf     %d2, 1b
        tst.b   %d1
        rts

| Runs the task of each link from D0 on, and keeps D3.W. A task may spoil any register, and may
| unlink itself. Its A3 is a driver's linkage block, in which the link is at the offset in A0.
        routine run_tasks
        beq.s   2f
        move.w  %d3, -(%sp)
        move.w  %a0, -(%sp)
1:      movea.l %d0, %a3
        movea.l 4(%a3), %a0
        move.l  (%a3), -(%sp)
        suba.w  4(%sp), %a3
        jsr     (%a0)
        lea     VARIABLES, %a6
        moveq   #0, %d3
        move.w  6(%sp), %d3
        move.l  (%sp)+, %d0
        bne.s   1b
        addq.l  #4, %sp
2:      rts
