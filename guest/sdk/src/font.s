| void ql_text(count from 1, ink, x within the word, advance, rows, stride, text, target, glyphs)
|
| A glyph's row is a byte, which is shifted to its place and copied to both colours' bytes.
| Where a glyph spills into the next screen word, that is rewritten too.

	.section .text.ql_text,"ax"
	.even
	.globl	ql_text
ql_text:
	.cfi_sections .debug_frame
	.cfi_startproc
	movem.l	%d2-%d7/%a2-%a6,-(%sp)
	movem.l	48(%sp),%d2-%d4/%a1-%a6
	move.w	%d2,%d7			| d7 characters left, d3 ink, d4 shift
	subq.w	#1,%d7			| a1 advance, a2 rows, a3 stride, a4 text, a5 target, a6 glyphs
	not.l	%d3			| pixels are set, and then cleared where the ink lacks a colour
	moveq	#0,%d5
	move.w	%a1,-(%sp)
	.cfi_def_cfa_offset 50
	.cfi_offset %a6,-8

character:
	moveq	#0,%d0
	move.b	(%a4)+,%d0
	subi.w	#0x20,%d0
	bls.s	advance			| a space or a control code
	move.w	%a2,%d6
	mulu.w	%d6,%d0
	lea	(%a6,%d0.w),%a0
	move.l	%a5,%a1
	subq.w	#1,%d6

row:
	move.b	(%a0)+,%d5
	beq.s	1f
	move.w	%d5,%d0
	ror.w	%d4,%d0			| this word's pixels in the low byte, and the spill in the high
	move.w	%d0,%d1
	ror.w	#8,%d1
	move.b	%d1,%d2
	bne.s	spill
	move.b	%d0,%d1
	move.w	(%a1),%d2
	or.w	%d1,%d2
	and.w	%d3,%d1
	eor.w	%d1,%d2
	move.w	%d2,(%a1)
1:	adda.w	%a3,%a1
	dbra	%d6,row

advance:
	add.w	(%sp),%d4
	bclr	#3,%d4
	beq.s	1f
	addq.l	#2,%a5
1:	dbra	%d7,character

	addq.l	#2,%sp
	movem.l	(%sp)+,%d2-%d7/%a2-%a6
	rts

spill:
	move.b	%d0,%d1
	swap	%d1
	move.w	%d0,%d1
	move.b	%d2,%d1
	move.l	(%a1),%d2
	or.l	%d1,%d2
	and.l	%d3,%d1
	eor.l	%d1,%d2
	move.l	%d2,(%a1)
	adda.w	%a3,%a1
	dbra	%d6,row
	bra.s	advance
	.cfi_endproc
