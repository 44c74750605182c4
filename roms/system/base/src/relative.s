| Access at an offset from A6, as routines.
        .include "system.inc"
        .text

        .macro  access type, size, value
        routine relative_read_\type
        movea.l 4(%sp), %a0
        adda.l  8(%sp), %a0
        moveq   #0, %d0
        move.\size (%a6,%a0.l), %d0
        rts
        routine relative_write_\type
        movea.l 4(%sp), %a0
        adda.l  8(%sp), %a0
        move.\size \value(%sp), (%a6,%a0.l)
        rts
        .endm

        access  u8, b, 15
        access  u16, w, 14
        access  u32, l, 12
