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
own_stack:	.space	4
is_job:		.space	2
	.equ	system_stack, registers + 10 * 4

	.section .text.ql_takeover,"ax"
	.even

| Takes QDOS's registers and stack, and goes to user mode with interrupts on. Spoils d0 and a0.
	.macro	resume
	movem.l	registers,%d3-%d7/%a2-%a7
	move.l	ql_variables,%a0
	moveq	#FRAME_AND_INTERFACE,%d0
	or.b	SV_PCINT(%a0),%d0
	move.b	%d0,INTERRUPTS
	andi.w	#0xD8FF,%sr
	.endm

| Entered in user mode, with d0 = 1 as a job and 0 from CALL.
	.globl	__ql_start
__ql_start:
	move.w	%d0,is_job
	moveq	#MT_INF,%d0
	trap	#1
	move.l	%a0,ql_variables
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
	move.l	ql_variables,%a0
	move.b	SV_MCSTA(%a0),DISPLAY_CONTROL
	resume
	move.l	%d2,%d4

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

| void ql_with_qdos(routine, argument). Lets QDOS run for as long as the routine does, which is
| given the variables in a0 and the argument in a4.
	.globl	ql_with_qdos
ql_with_qdos:
	movem.l	%d2-%d7/%a2-%a6,-(%sp)
	move.l	48(%sp),%a1
	move.l	52(%sp),%d2
	move.l	%sp,own_stack
	resume
	move.l	%d2,%a4
	jsr	(%a1)
	trap	#0
	ori.w	#0x0700,%sr
	movem.l	%a6-%a7,system_stack-4
	move.l	own_stack,%sp
	movem.l	(%sp)+,%d2-%d7/%a2-%a6
	rts

| Only QDOS can finish a write and stop the motor.
	.globl	ql_await_drives
ql_await_drives:
1:	tst.b	SV_MDRUN(%a0)
	bne.s	1b
	rts

| These take d0-d3 and a0-a1 from the argument, and leave them there.
	.macro	call_trap number
	.section .text.ql_trap_\number,"ax"
	.even
	.globl	ql_trap_\number
ql_trap_\number:
	movem.l	(%a4),%d0-%d3/%a0-%a1
	trap	#\number
	movem.l	%d0-%d3/%a0-%a1,(%a4)
	rts
	.endm

	call_trap 2
	call_trap 3
