| Stops QDOS, runs the program on a stack of its own, and gives the machine back.

	.equ	MT_INF, 0x00
	.equ	MT_FRJOB, 0x05
	.equ	MT_DMODE, 0x10
	.equ	MT_IPCOM, 0x11
	.equ	SV_MCSTA, 0x34
	.equ	SV_PCINT, 0x35
	.equ	SV_MDRUN, 0xEE
	.equ	DISPLAY_CONTROL, 0x18063
	.equ	INTERRUPTS, 0x18021
	.equ	FRAME_AND_INTERFACE, 0x0A

	.section .bss.ql_takeover,"aw",@nobits
	.even
registers:	.space	11 * 4		| d3-d7 and a2-a7
	.globl	ql_variables
ql_variables:	.space	4
is_job:		.space	2
	.equ	system_stack, registers + 10 * 4

	.section .text.ql_takeover,"ax"
	.even

| Entered in user mode, with d0 = 1 as a job and 0 from CALL.
	.globl	__ql_start
__ql_start:
	move.w	%d0,is_job
	moveq	#MT_INF,%d0
	trap	#1
	move.l	%a0,ql_variables
1:	tst.b	SV_MDRUN(%a0)		| only QDOS can finish a write and stop the motor
	bne.s	1b
	trap	#0
	ori.w	#0x0700,%sr
	movem.l	%d3-%d7/%a2-%a7,registers	| not sooner: BASIC's a6 moves while jobs run
	lea	__ql_stack_top,%sp
	.cfi_sections .debug_frame
	.cfi_startproc
	.cfi_undefined 24		| no return address, so gdb's backtraces end here
	jsr	__ql_main
	.cfi_endproc

| void ql_leave(long error). Does not return.
	.globl	ql_leave
ql_leave:
	move.l	4(%sp),%d2
	movem.l	registers,%d3-%d7/%a2-%a7
	move.l	%d2,%d4
	move.l	ql_variables,%a0
	move.b	SV_MCSTA(%a0),DISPLAY_CONTROL
	moveq	#FRAME_AND_INTERFACE,%d0
	or.b	SV_PCINT(%a0),%d0
	move.b	%d0,INTERRUPTS
	andi.w	#0xD8FF,%sr		| user mode, interrupts on

	moveq	#-1,%d1			| reading the mode and setting it again redraws the windows
	bsr.s	display_mode
	bsr.s	display_mode

	move.l	%d4,%d0
	tst.w	is_job
	beq.s	1f
	move.l	%d4,%d3
	moveq	#-1,%d1
	moveq	#MT_FRJOB,%d0
	trap	#1
1:	rts

display_mode:
	moveq	#-1,%d2
	moveq	#MT_DMODE,%d0
	trap	#1
	rts

| long ql_ipc(block). Minerva finds its variables from the stack pointer, so the trap is made on
| the system's stack.
	.globl	ql_ipc
ql_ipc:
	movem.l	%d2-%d7/%a2-%a4,-(%sp)
	move.l	40(%sp),%a3
	move.l	%sp,%a4
	move.l	system_stack,%sp
	moveq	#MT_IPCOM,%d0
	trap	#1
	move.l	%a4,%sp
	move.l	%d1,%d0
	movem.l	(%sp)+,%d2-%d7/%a2-%a4
	rts
