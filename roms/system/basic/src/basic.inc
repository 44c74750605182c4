| What SuperBASIC's assembly shares. The variables are at A6, and `area.rs` describes them.
        .equ    BV_NTBAS, 0x18
        .equ    BV_VVBAS, 0x28
        .equ    BV_BTP, 0x48
        .equ    BV_TGBAS, 0x54
        .equ    BV_RIP, 0x58
        .equ    BV_SSBAS, 0x64
        .equ    BV_SSSAV, 0x76
        .equ    BV_FOREIGN_ROUTINE, 0x7a
        .equ    BV_SPARE_STACK_TOP, 0xa2
        .equ    BV_SPARE_STACK_LIMIT, 0xa6
        .equ    BV_OWN_STACK_TOP, 0xb0
        .equ    BV_OWN_STACK_LIMIT, 0xb4
        .equ    BV_CURSOR, 0xd0
        .equ    END_OF_ROM, 0xc000
        .equ    SUPERVISOR, 0x2000
