| The stage's two loops. A patch is four words: its column and line, and its size in each.

	.cfi_sections .debug_frame

	.macro	routine name
	.section .text.\name,"ax"
	.even
	.globl	\name
\name:
	.cfi_startproc
	movem.l	%d2-%d7/%a2-%a6,-(%sp)
	.cfi_def_cfa_offset 48
	.cfi_offset %a6,-8
	.endm

| long ql_figures(count, stride, view, order, patches, objects, the view's first word)
|
| Draws the objects at the offsets in `order`, and writes a patch for each that has a figure. The
| view is a patch of the screen. It stops at an object that is not wholly in that, and returns how
| many are left, above how many bytes of patches it has written.
	routine	ql_figures
	movem.l	48(%sp),%d0-%d1/%a0/%a2-%a5
	move.w	%d0,%d7
	movem.w	(%a0),%d4-%d6/%a6
	bra.s	2f
1:	move.w	(%a2)+,%d0
	move.l	(%a4,%d0.w),%d2
	beq.s	2f
	movea.l	%d2,%a0
	move.l	4(%a4,%d0.w),%d2
	move.w	%d2,%d3			| y
	swap	%d2			| x
	moveq	#7,%d0
	and.w	%d2,%d0
	add.w	%d0,%d0
	adda.w	(%a0,%d0.w),%a0		| the variant
	asr.w	#3,%d2
	add.w	(%a0)+,%d2
	add.w	(%a0)+,%d3
	sub.w	%d4,%d2
	blt.s	3f
	sub.w	%d5,%d3
	blt.s	3f
	move.w	%d2,%d0
	add.w	(%a0),%d0
	cmp.w	%d6,%d0
	bhi.s	3f
	move.w	%d3,%d0
	add.w	2(%a0),%d0
	cmp.w	%a6,%d0
	bhi.s	3f
	move.w	%d2,(%a3)+
	move.w	%d3,(%a3)+
	move.l	(%a0)+,(%a3)+
	mulu.w	%d1,%d3
	add.w	%d2,%d3
	add.w	%d2,%d3
	lea	(%a5,%d3.w),%a1
	jsr	(%a0)
2:	dbra	%d7,1b
3:	addq.w	#1,%d7
	move.w	%d7,%d0
	swap	%d0
	move.w	%a3,%d0
	sub.w	66(%sp),%d0
	movem.l	(%sp)+,%d2-%d7/%a2-%a6
	rts
	.cfi_endproc

| void ql_restore(count from 1, stride, patches, tiles, cells, the backdrop's first word)
|
| A tile is 16 lines of two longs, and a row of cells is 16 words. A patch of a small sprite lies
| in three longs of two tiles, and has one pass. Any other is painted a whole tile across at a time.
	.equ	STRIDE, 54
	.equ	CELLS, 64
	.equ	ORIGIN, 68

	routine	ql_restore
	move.w	50(%sp),%d7
	movem.l	56(%sp),%a5-%a6
patch:	move.w	(%a5),%d2
	moveq	#3,%d6
	and.w	%d2,%d6
	sub.w	%d6,%d2			| the first word of its tile
	move.w	%d6,%d0
	add.w	4(%a5),%d6		| how many words from there it ends
strip:	move.w	2(%a5),%d3
	move.w	STRIDE(%sp),%d1
	move.w	%d3,%d5
	mulu.w	%d1,%d5
	add.w	%d2,%d5
	add.w	%d2,%d5
	movea.l	ORIGIN(%sp),%a1
	adda.l	%d5,%a1
	moveq	#10,%d5			| the code for a line
	subq.w	#4,%d6
	ble.s	whole
	cmpi.w	#4,%d6
	bhi.s	whole
	subq.w	#2,%d0
	bcc.s	right
	cmpi.w	#2,%d6
	bhi.s	whole
	lea	left_end(%pc),%a4
	bra.s	1f
right:	lea	right_end(%pc),%a4
	addq.w	#4,%a1
1:	subq.w	#4,%d1
	bra.s	2f
whole:	lea	whole_end(%pc),%a4
	moveq	#6,%d5
2:	subq.w	#8,%d1			| the bytes to skip after a line
	moveq	#15,%d4
	and.w	%d3,%d4			| the line within the tile
	sub.w	%d4,%d3
	add.w	%d3,%d3
	move.w	%d2,%d0
	lsr.w	#1,%d0
	add.w	%d0,%d3
	movea.l	CELLS(%sp),%a2
	adda.w	%d3,%a2
	move.w	6(%a5),%d3		| the lines left
	moveq	#16,%d0
	sub.w	%d4,%d0			| the lines in this row of tiles
	lsl.w	#3,%d4
	lea	(%a6,%d4.w),%a0
band:	movea.l	%a0,%a3
	adda.w	(%a2)+,%a0
	adda.w	(%a2),%a3
	sub.w	%d0,%d3
	bge.s	3f
	add.w	%d3,%d0
3:	mulu.w	%d5,%d0
	neg.w	%d0
	jmp	(%a4,%d0.w)

next_band:
	lea	30(%a2),%a2
	movea.l	%a6,%a0
	moveq	#16,%d0
	bra.s	band

	.macro	end_of_band
	tst.w	%d3
	bgt	next_band
	bra	end_of_patch
	.endm

	.rept	16
	move.l	(%a0)+,(%a1)+
	move.l	(%a0)+,(%a1)+
	move.l	(%a3)+,(%a1)+
	addq.w	#4,%a3
	adda.w	%d1,%a1
	.endr
left_end:
	end_of_band

	.rept	16
	addq.w	#4,%a0
	move.l	(%a0)+,(%a1)+
	move.l	(%a3)+,(%a1)+
	move.l	(%a3)+,(%a1)+
	adda.w	%d1,%a1
	.endr
right_end:
	end_of_band

	.rept	16
	move.l	(%a0)+,(%a1)+
	move.l	(%a0)+,(%a1)+
	adda.w	%d1,%a1
	.endr
whole_end:
	tst.w	%d3
	bgt	next_band
	addq.w	#4,%d2
	moveq	#0,%d0
	tst.w	%d6
	bgt	strip

end_of_patch:
	addq.w	#8,%a5
	subq.w	#1,%d7
	bne	patch
	movem.l	(%sp)+,%d2-%d7/%a2-%a6
	rts
	.cfi_endproc
