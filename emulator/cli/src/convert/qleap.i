; qleap's debug port: bytes to write, in ROM space. A real QL ignores them.

QLEAP_LOG	equ	$BF00	; Text for the terminal. A line feed ends a message
QLEAP_VERDICT	equ	$BF02	; A test's result, which ends a headless run: 0 is a pass
QLEAP_PACE	equ	$BF03	; For --lint: the frames that each picture will take, or 0 for no promise
QLEAP_READY	equ	$BF04	; Any byte: a picture is ready, and the program waits to show it
QLEAP_PICTURE	equ	$BF05	; Any byte: it is shown, and work on the next begins

; qleap_log "text". It changes no register but the flags.
qleap_log	macro
	move.l	a0,-(sp)
	lea	.text\@(pc),a0
.next\@	move.b	(a0),QLEAP_LOG
	cmpi.b	#10,(a0)+
	bne.s	.next\@
	movea.l	(sp)+,a0
	bra	.end\@
.text\@	dc.b	\1,10
	even
.end\@
	endm
