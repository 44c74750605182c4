| The four operations. D0.W and D1.L hold the exponent and mantissa of the left operand and then of
| the result. D2.W and D3.L hold the right operand, and are spoilt. N is set on overflow.
        .include "system.inc"
        .text

        .equ    BIAS, 0x800
        .equ    INTEGER_EXPONENT, BIAS + 31
        .equ    LARGEST_EXPONENT, 0xFFF

| A power of two and its negative have different exponents.
        .macro  negate exponent, mantissa
        neg.l   \mantissa
        bvc.s   8f
        lsr.l   #1, \mantissa
        addq.w  #1, \exponent
        bra.s   9f
8:      cmpi.l  #0xC0000000, \mantissa
        bne.s   9f
        add.l   \mantissa, \mantissa
        subq.w  #1, \exponent
9:
        .endm

        routine float_subtract
        negate  %d2, %d3

| One bit is kept of what is shifted out. The low byte of D2 holds it, and the sign of D2.W says
| whether it rounds the sum up.
        routine float_add
        sub.w   %d0, %d2
        beq.s   3f
        bgt.s   1f
        neg.w   %d2
        bra.s   2f
1:      add.w   %d2, %d0
        exg     %d1, %d3
2:      cmpi.w  #32, %d2
        bhi.s   check_range
        subq.w  #1, %d2
        beq.s   6f
        asr.l   %d2, %d3
        asr.l   #1, %d3
        subx.w  %d2, %d2
3:      add.l   %d3, %d1
        bvs.s   5f
        move.l  %d1, %d3
        add.l   %d3, %d3
        bvs.s   4f
        sub.b   %d2, %d3
        move.l  %d3, %d1
        beq.s   zero
        subq.w  #1, %d0
        bra.s   normalise
4:      tst.w   %d2
        bpl.s   check_range
7:      addq.l  #1, %d1
        bvc.s   normalise
        lsr.l   #1, %d1
        addq.w  #1, %d0
        bra.s   check_range
5:      roxr.l  #1, %d1
        subx.w  %d3, %d3
        addq.w  #1, %d0
        and.w   %d3, %d2
        bmi.s   7b
        bra.s   check_range
| An operand that is shifted by one place is rounded to even.
6:      asr.l   #1, %d3
        scs     %d2
        btst    #0, %d3
        beq.s   3b
        ext.w   %d2
        bra.s   3b

| D1 is not zero.
normalise:
        tst.w   %d0
        bmi.s   zero
1:      add.l   %d1, %d1
        dbvs    %d0, 1b
        roxr.l  #1, %d1
check_range:
        cmpi.w  #LARGEST_EXPONENT, %d0
        bhi.s   1f
        tst.w   %d0
        rts
1:      tst.w   %d0
        bpl.s   overflow
zero:   moveq   #0, %d1
        moveq   #0, %d0
        rts
overflow:
        moveq   #-1, %d0
        rts

        routine float_negate
        negate  %d0, %d1
        bra.s   check_range

        routine float_from_long
        tst.l   %d1
        beq.s   zero
        move.l  %a0, -(%sp)
        move.w  #INTEGER_EXPONENT, %d0
        movea.w %d1, %a0
        cmpa.l  %d1, %a0
        bne.s   1f
        swap    %d1
        clr.w   %d1
        move.w  #INTEGER_EXPONENT - 16, %d0
1:      movea.l %d1, %a0
        subq.w  #4, %d0
        asl.l   #4, %d1
        bvc.s   1b
        addq.w  #4, %d0
        move.l  %a0, %d1
        movea.l (%sp)+, %a0
        bra.s   normalise

| Makes a mantissa, not zero, unsigned with its top bit set. D4 changes sign if it was negative.
| Programs do pass floats that are not normalised.
        .macro  magnitude exponent, mantissa
        tst.l   \mantissa
        bpl.s   8f
        not.w   %d4
        neg.l   \mantissa
        bmi.s   7f
8:      add.l   \mantissa, \mantissa
        bmi.s   9f
        subq.w  #1, \exponent
        bra.s   8b
7:      addq.w  #1, \exponent
9:
        .endm

        routine float_multiply
        tst.l   %d1
        beq.s   zero
        tst.l   %d3
        beq.s   zero
        movem.l %d4-%d6, -(%sp)
        moveq   #0, %d4
        magnitude %d0, %d1
        magnitude %d2, %d3
        add.w   %d2, %d0
        subi.w  #BIAS, %d0
        move.w  %d1, %d2
        move.w  %d3, %d5
        swap    %d1
        swap    %d3
        move.w  %d2, %d6
        or.w    %d5, %d6
        bne.s   1f
        mulu.w  %d3, %d1
        bra.s   2f
1:      move.w  %d2, %d6
        mulu.w  %d5, %d6
        mulu.w  %d3, %d2
        mulu.w  %d1, %d5
        mulu.w  %d3, %d1
        clr.w   %d6
        swap    %d6
        add.l   %d6, %d2
        add.l   %d5, %d2
        move.w  %d2, %d6
        clr.w   %d2
        addx.w  %d2, %d2
        swap    %d2
        add.l   %d2, %d1
2:      bmi.s   round_magnitude
        add.w   %d6, %d6
        addx.l  %d1, %d1
        subq.w  #1, %d0

| D1 has one bit more than a mantissa. Halves go away from zero.
round_magnitude:
        addq.l  #1, %d1
        roxr.l  #1, %d1
        bpl.s   1f
        lsr.l   #1, %d1
        addq.w  #1, %d0
1:      move.w  %d4, %d2
        movem.l (%sp)+, %d4-%d6
        bmi     float_negate
        bra     check_range

| One step of long division in base 65536: the remainder D1 over D3, whose high word is in D5.
| The digit goes into D2.W.
        .macro  divide_step
        divu.w  %d5, %d1
        bvc.s   7f
        clr.w   %d2
        sub.w   %d3, %d1
        swap    %d1
        clr.w   %d1
        bra.s   8f
7:      move.w  %d1, %d2
        clr.w   %d1
        move.w  %d3, %d6
        mulu.w  %d2, %d6
        sub.l   %d6, %d1
        bcc.s   9f
8:      subq.w  #1, %d2
        add.l   %d3, %d1
        bcc.s   8b
9:
        .endm

        routine float_divide
        tst.l   %d3
        beq     overflow
        tst.l   %d1
        beq     zero
        movem.l %d4-%d6, -(%sp)
        moveq   #0, %d4
        magnitude %d0, %d1
        magnitude %d2, %d3
        sub.w   %d2, %d0
        addi.w  #BIAS, %d0
        cmp.l   %d3, %d1
        blo.s   1f
        lsr.l   #1, %d1
        addq.w  #1, %d0
1:      move.l  %d3, %d5
        swap    %d5
        divide_step
        swap    %d2
        divide_step
        move.l  %d2, %d1
        bra     round_magnitude

| Sets the flags as a signed comparison does, and spoils nothing.
        routine float_compare
        tst.l   %d1
        bmi.s   3f
        tst.l   %d3
        bmi.s   1f
        cmp.w   %d2, %d0
        bne.s   2f
1:      cmp.l   %d3, %d1
2:      rts
3:      tst.l   %d3
        bpl.s   1b
        cmp.w   %d0, %d2
        beq.s   1b
        rts

| Shifts the fraction out of D1, the last bit into X.
        .macro  drop_fraction
        neg.w   %d0
        addi.w  #INTEGER_EXPONENT, %d0
        ble.s   9f
        cmpi.w  #32, %d0
        bls.s   8f
        moveq   #32, %d0
8:      asr.l   %d0, %d1
        .endm

        routine float_floor
        drop_fraction
        moveq   #0, %d0
9:      rts

        routine float_round
        drop_fraction
        moveq   #0, %d0
        addx.l  %d0, %d1
        moveq   #0, %d0
9:      rts

| The same for Rust, which passes longs on the stack and takes D0 and D1 as one value.
        .macro  binary_for_rust name, operation
        routine \name
        movea.l %d2, %a0
        movea.l %d3, %a1
        movem.l 4(%sp), %d0-%d3
        bsr     \operation
        move.l  %a0, %d2
        move.l  %a1, %d3
        rts
        .endm

        binary_for_rust float_sum, float_add
        binary_for_rust float_difference, float_subtract
        binary_for_rust float_product, float_multiply
        binary_for_rust float_quotient, float_divide

        routine float_of_long
        move.l  4(%sp), %d1
        bra     float_from_long

| float_polynomial(exponent, mantissa, coefficients, count). There are two or more.
        routine float_polynomial
        movem.l %d2-%d6, -(%sp)
        movem.l 24(%sp), %d4-%d5/%a0
        move.w  38(%sp), %d6
        move.w  (%a0)+, %d0
        move.l  (%a0)+, %d1
        subq.w  #2, %d6
1:      move.w  %d4, %d2
        move.l  %d5, %d3
        bsr     float_multiply
        bmi.s   2f
        move.w  (%a0)+, %d2
        move.l  (%a0)+, %d3
        bsr     float_add
        dbmi    %d6, 1b
2:      movem.l (%sp)+, %d2-%d6
        rts
