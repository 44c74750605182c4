| The search of a cartridge's map, which every new block of a file needs. `medium.rs` declares it.
        .include "system.inc"
        .text

        .equ    SECTORS, 255

        routine find_in_map
        movea.l 4(%sp), %a0
        moveq   #0, %d1
        move.b  11(%sp), %d1
        adda.w  %d1, %a0
        adda.w  %d1, %a0
        not.b   %d1                     | the sectors that are left
        move.b  15(%sp), %d0
        bra.s   2f
1:      cmp.b   (%a0), %d0
        addq.l  #2, %a0
        beq.s   3f
2:      dbf     %d1, 1b
        move.w  #SECTORS, %d0
        rts
3:      move.w  #SECTORS - 1, %d0
        sub.w   %d1, %d0
        rts
