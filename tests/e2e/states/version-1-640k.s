| The guest in version-1-640k.qlstate, which qleap 0.1.0 saved part of the way through the fill:
|   10 BEEP 0,20:LBYTES mdv1_code,196608:CALL 196608
| It fills the 512K expansion with a long that rotates through the X flag, so that the flag matters.
        trap    #0
        move.w  #0x2700, %sr
        lea     0x40000, %a0
        move.l  #0x9e3779b9, %d0
1:      roxl.l  #1, %d0
        move.l  %d0, (%a0)+
        cmpa.l  #0xc0000, %a0
        bne.s   1b
        move.b  #0, 0xbf02              | a verdict
2:      bra.s   2b
