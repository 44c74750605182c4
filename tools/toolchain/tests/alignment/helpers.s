        .section .text.a_word_lower, "ax"
        .balign 2
        .globl  a_word_lower
a_word_lower:
        movea.l 4(%sp), %a0
        subq.l  #2, %sp
        jsr     (%a0)
        addq.l  #2, %sp
        rts

        .section .text.in_assembly, "ax"
        .balign 64
        .globl  in_assembly
in_assembly:
        .word   0
