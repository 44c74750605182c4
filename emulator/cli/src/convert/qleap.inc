| qleap's debug port: bytes to write, in ROM space. A real QL ignores them.

	.equ	QLEAP_LOG, 0xBF00	| Text for the terminal. A line feed ends a message
	.equ	QLEAP_VERDICT, 0xBF02	| A test's result, which ends a headless run: 0 is a pass
	.equ	QLEAP_PACE, 0xBF03	| For --lint: the frames that each picture will take, or 0 for no promise
	.equ	QLEAP_READY, 0xBF04	| Any byte: a picture is ready, and the program waits to show it
	.equ	QLEAP_PICTURE, 0xBF05	| Any byte: it is shown, and work on the next begins

| qleap_log "text". It changes no register but the flags.
	.macro	qleap_log text
	move.l	%a0,-(%sp)
	lea	.Ltext\@(%pc),%a0
.Lnext\@:
	move.b	(%a0),QLEAP_LOG
	cmpi.b	#10,(%a0)+
	bne.s	.Lnext\@
	movea.l	(%sp)+,%a0
	bra	.Lend\@
.Ltext\@:
	.ascii	"\text\n"
	.even
.Lend\@:
	.endm
