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
