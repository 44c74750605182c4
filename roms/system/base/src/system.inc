| What the assembly of every part shares.
        .equ    VARIABLES, 0x28000
        .equ    SV_BASIC, VARIABLES + 0x10
        .equ    SV_TRNSP, VARIABLES + 0x14

        .macro  routine name
        .globl  \name
        .type   \name, @function
\name:
        .endm

| Hands the rest of a routine to `extern "C" fn(&mut Registers) -> u32`, which may read and change
| any of D1-D7 and A0-A5. What it returns is D0, and sets the flags.
        .macro  serve server
        pea     \server
        jmp     serve_in_rust
        .endm

| Likewise, for a routine that jobs with small stacks call. A caller in supervisor mode keeps its stack.
        .macro  serve_any_job server
        move.w  %sr, -(%sp)
        btst    #5, (%sp)
        addq.l  #2, %sp
        bne.s   1f
        pea     1f(%pc)
        jmp     with_keyword_stack
1:      serve   \server
        .endm
