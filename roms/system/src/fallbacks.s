        .text
        .weak   console_start, console_set_mode, superbasic_start
console_start:
console_set_mode:
        rts
superbasic_start:
        bra.s   superbasic_start
