        .section .vectors, "ax"
        .long   0x28480, _start
        .globl  _start
_start: bra.s   _start
