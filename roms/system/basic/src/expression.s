| Evaluates expressions, straight from their tokens. `interpreter/expression.rs` has the other half.
|
| A4 is the cursor. D4 says where the latest value is: 0 for a float in D0.W and D1.L, or its type
| if it is on the arithmetic stack. A negative D4 is an error, and every routine sets the flags from it.
        .include "system.inc"
        .include "basic.inc"
        .text

        .equ    STRING, 1
        .equ    FLOAT, 2
        .equ    INTEGER, 3
        .equ    FLOAT_VARIABLE, 0x0202
        .equ    FLOAT_FOR, 0x0702
        .equ    INTEGER_VARIABLE, 0x0203
        .equ    FIRST_KEYWORD, 0x8100
        .equ    OPEN, 0x8405
        .equ    CLOSE, 0x8406
        .equ    OPERATORS, 0x8500
        .equ    NAME, 0x8800
        .equ    FLOATS, 0xf000
        .equ    DIVIDE, 4
        .equ    NEARLY_EQUAL, 7
        .equ    LESS, 11
        .equ    JOIN, 16
        .equ    INSTR, 22
        .equ    ONE_EXPONENT, 0x801
        .equ    ONE_MANTISSA, 0x40000000
        .equ    ERR_XP, -17
        .equ    ERR_OV, -18
| Where a routine that has done `enter` finds its argument's low word.
        .equ    ARGUMENT, 26

        .macro  enter name
        routine \name
        movem.l %d2-%d5/%a4, -(%sp)
        movea.l BV_CURSOR(%a6), %a4
        moveq   #0, %d5
        .endm

| Puts the next token that is not spaces in D2.
        .macro  peek
        bra.s   9f
8:      addq.l  #2, %a4
9:      move.w  (%a6,%a4.l), %d2
        cmpi.w  #FIRST_KEYWORD, %d2
        blo.s   8b
        .endm

| Calls Rust, with `bytes` of arguments, for a value or an error.
        .macro  rust function, bytes=0
        move.l  %a4, BV_CURSOR(%a6)
        jsr     \function
        movea.l BV_CURSOR(%a6), %a4
        .if     \bytes
        lea     \bytes(%sp), %sp
        .endif
        move.l  %d0, %d4
        .endm

| Leaves in D2 the offset of the entry whose index is in D2.W.
        .macro  find_entry
        ext.l   %d2
        lsl.l   #3, %d2
        add.l   BV_NTBAS(%a6), %d2
        .endm

        enter   evaluate_rest
        move.l  ARGUMENT - 2(%sp), %d4
        bsr     operators
        bra.s   give_value

        enter   evaluate_above
        move.w  ARGUMENT(%sp), %d5
        bsr     above
give_value:
        bne.s   give_d4
        bsr     push_float
give_d4:
        move.l  %d4, %d0
give_d0:
        move.l  %a4, BV_CURSOR(%a6)
        movem.l (%sp)+, %d2-%d5/%a4
        rts

        enter   evaluate_for
        bsr     above
        bmi.s   give_d4
        move.w  ARGUMENT(%sp), %d2
        find_entry
        cmpi.w  #FLOAT_VARIABLE, (%a6,%d2.l)
        bne.s   1f
        movea.l 4(%a6,%d2.l), %a0
        move.l  %a0, -(%sp)
        bsr     fetch_float
        movea.l (%sp)+, %a0
        bmi.s   give_d4
        adda.l  BV_VVBAS(%a6), %a0
        move.w  %d0, (%a6,%a0.l)
        move.l  %d1, 2(%a6,%a0.l)
        bra.s   give_d4
1:      tst.l   %d4
        bra.s   give_value

        enter   evaluate_truth
        bsr     above
        bsr     fetch_float
        bmi.s   give_d4
        tst.l   %d1
        sne     %d4
        bra.s   give_d4

        enter   evaluate_integer
        bsr     above
        bmi.s   give_d4
        beq.s   1f
        cmpi.w  #FLOAT, %d4
        beq.s   1f
        moveq   #INTEGER, %d2
        bsr     coerce
        bmi     give_d4
        movea.l BV_RIP(%a6), %a0
        addq.l  #2, BV_RIP(%a6)
        move.w  (%a6,%a0.l), %d1
        bra.s   2f
1:      bsr     fetch_float
        jsr     float_round
        bmi.s   3f
        movea.w %d1, %a0
        cmp.l   %a0, %d1
        bne.s   3f
2:      moveq   #0, %d0
        move.w  %d1, %d0
        bra     give_d0
3:      moveq   #ERR_OV, %d0
        bra     give_d0

| Evaluates as far as the operators bind tighter than D5.
above:  cmpa.l  BV_OWN_STACK_LIMIT(%a6), %sp
        blo     deeper
        peek
        cmpi.w  #NAME, %d2
        beq.s   name
        subi.w  #FLOATS, %d2
        blo.s   other
        move.w  %d2, %d0
        move.l  2(%a6,%a4.l), %d1
        addq.l  #6, %a4
        moveq   #0, %d4
        bra     operators

other:  cmpi.w  #OPEN - FLOATS, %d2
        beq.s   brackets
        rust    other_operand
        bra     operators

brackets:
        addq.l  #2, %a4
        move.w  %d5, -(%sp)
        moveq   #0, %d5
        bsr     above
        move.w  (%sp)+, %d5
        tst.l   %d4
        bmi.s   1f
        cmpi.w  #CLOSE, (%a6,%a4.l)
        beq.s   2f
        moveq   #ERR_XP, %d4
1:      rts

name:   move.w  2(%a6,%a4.l), %d2
        find_entry
        move.w  (%a6,%d2.l), %d3
        movea.l 4(%a6,%d2.l), %a0
        adda.l  BV_VVBAS(%a6), %a0
        cmpi.w  #FLOAT_VARIABLE, %d3
        beq.s   float_variable
        cmpi.w  #FLOAT_FOR, %d3
        beq.s   float_variable
        cmpi.w  #INTEGER_VARIABLE, %d3
        beq.s   integer_variable
        rust    named_operand
        bra.s   operators

2:      addq.l  #2, %a4
        peek
        cmpi.w  #OPEN, %d2
        bne.s   operators
        bsr     push_value
        bmi.s   1b
        move.l  %d4, -(%sp)
        rust    slice_operand, 4
        bra.s   operators

integer_variable:
        addq.l  #4, %a4
        move.w  (%a6,%a0.l), %d0
        bsr     push_float
        bmi.s   operators
        addq.l  #4, %a0
        move.l  %a0, BV_RIP(%a6)
        move.w  %d0, (%a6,%a0.l)
        moveq   #INTEGER, %d4
        bra.s   operators

float_variable:
        addq.l  #4, %a4
        move.w  (%a6,%a0.l), %d0
        move.l  2(%a6,%a0.l), %d1
        moveq   #0, %d4

| Applies the operators that follow a value.
operators:
        peek
        subi.w  #OPERATORS, %d2
        cmpi.w  #INSTR, %d2
        bhi.s   1f
        move.b  precedences(%pc,%d2.w), %d3
        cmp.b   %d5, %d3
        bhi.s   2f
1:      tst.l   %d4
        rts

precedences:
        .byte   0, 5, 5, 6, 6           | + - * /
        .byte   4, 4, 4, 4, 4, 4, 4     | comparisons
        .byte   1, 2, 1, 7, 9           | || && ^^ ^ &
        .byte   1, 2, 1, 6, 6, 8        | OR AND XOR MOD DIV INSTR
        .balign 2

2:      tst.l   %d4
        bmi.s   1b
        addq.l  #2, %a4
        move.w  %d5, -(%sp)
        move.w  %d2, -(%sp)
        move.b  %d3, %d5
        cmpi.w  #LESS, %d2
        bhi     in_rust
        cmpi.w  #NEARLY_EQUAL, %d2
        beq     in_rust
        cmpi.w  #STRING, %d4
        beq     in_rust
        bsr     fetch_float
        move.l  %d1, -(%sp)
        move.w  %d0, -(%sp)
        bsr     above
        beq.s   3f
        bsr     fetch_float
3:      move.w  %d0, %d2
        move.l  %d1, %d3
        move.w  (%sp)+, %d0
        move.l  (%sp)+, %d1
        move.w  (%sp)+, %d5
        tst.l   %d4
        bmi.s   next_operator
        cmpi.w  #DIVIDE, %d5
        bhi.s   comparison
        lsl.w   #2, %d5
        movea.l arithmetic - 4(%pc,%d5.w), %a0
        jsr     (%a0)
        bpl.s   next_operator
        moveq   #ERR_OV, %d4
next_operator:
        move.w  (%sp)+, %d5
        bra     operators

arithmetic:
        .long   float_add, float_subtract, float_multiply, float_divide

| For >= > == = <> <= <, a bit for each ordering that makes it true: less, equal, greater.
truths: .byte   0b110, 0b100, 0, 0b010, 0b101, 0b011, 0b001
        .balign 2

comparison:
        move.b  truths - DIVIDE - 1(%pc,%d5.w), %d5
        jsr     float_compare
        blt.s   2f
        beq.s   1f
        lsr.b   #1, %d5
1:      lsr.b   #1, %d5
2:      moveq   #0, %d0
        moveq   #0, %d1
        lsr.b   #1, %d5
        bcc.s   next_operator
        move.w  #ONE_EXPONENT, %d0
        move.l  #ONE_MANTISSA, %d1
        bra.s   next_operator

| The left operand must be a string before the right one covers it, if the operator needs strings.
in_rust:
        bsr.s   push_value
        bmi.s   3f
        cmpi.w  #STRING, %d4
        beq.s   2f
        cmpi.w  #JOIN, (%sp)
        beq.s   1f
        cmpi.w  #INSTR, (%sp)
        bne.s   2f
1:      moveq   #STRING, %d2
        bsr.s   coerce
        bmi.s   3f
2:      move.w  %d4, -(%sp)
        bsr     above
        bsr.s   push_value
        movem.w (%sp)+, %d2/%d3
        bmi.s   next_operator
        move.l  %d4, -(%sp)
        move.l  %d2, -(%sp)
        move.l  %d3, -(%sp)
        rust    apply_operator, 12
        bra     next_operator
3:      addq.l  #2, %sp
        bra     next_operator

| Makes the value on the stack one of the type in D2.
coerce: move.l  %d2, -(%sp)
        move.l  %d4, -(%sp)
        rust    coerce_operand, 8
        rts

push_value:
        tst.l   %d4
        beq.s   push_float
        rts

| Keeps D0 and D1, and leaves the top of the stack in A0.
push_float:
        movea.l BV_RIP(%a6), %a0
        subq.l  #6, %a0
        cmpa.l  BV_TGBAS(%a6), %a0
        blt.s   1f
        move.l  %a0, BV_RIP(%a6)
        move.w  %d0, (%a6,%a0.l)
        move.l  %d1, 2(%a6,%a0.l)
        moveq   #FLOAT, %d4
        rts
1:      movem.l %d0/%d1, -(%sp)
        rust    make_room_for_operand
        movem.l (%sp)+, %d0/%d1
        bpl.s   push_float
        rts

| Brings the value into D0 and D1 as a float.
fetch_float:
        tst.l   %d4
        ble.s   3f
        cmpi.w  #FLOAT, %d4
        beq.s   1f
        bhi.s   4f
        moveq   #FLOAT, %d2
        bsr.s   coerce
        bmi.s   3f
1:      movea.l BV_RIP(%a6), %a0
        addq.l  #6, BV_RIP(%a6)
        move.w  (%a6,%a0.l), %d0
        move.l  2(%a6,%a0.l), %d1
2:      moveq   #0, %d4
3:      rts
4:      movea.l BV_RIP(%a6), %a0
        addq.l  #2, BV_RIP(%a6)
        move.w  (%a6,%a0.l), %d1
        ext.l   %d1
        jsr     float_from_long
        bra.s   2b

| Calls `above` when the interpreter's own stack is full. `own_stack.rs` describes the two ways.
deeper: move.l  BV_SPARE_STACK_TOP(%a6), %d3
        bne.s   1f
        rust    consider_spare_stack
        move.l  %d0, %d3
        beq.s   spill
1:      cmp.l   BV_OWN_STACK_TOP(%a6), %d3
        beq.s   spill
        movea.l %sp, %a0
        movea.l %d3, %sp
        movem.l BV_OWN_STACK_TOP(%a6), %d2/%a1
        movem.l %d2/%a0/%a1, -(%sp)
        move.l  %d3, BV_OWN_STACK_TOP(%a6)
        move.l  BV_SPARE_STACK_LIMIT(%a6), BV_OWN_STACK_LIMIT(%a6)
        bsr     above
        movem.l (%sp)+, %d2/%a0/%a1
        movem.l %d2/%a1, BV_OWN_STACK_TOP(%a6)
        movea.l %a0, %sp
        rts

spill:  move.l  BV_OWN_STACK_TOP(%a6), %d3
        sub.l   %sp, %d3
        addq.l  #3, %d3
        andi.w  #~3, %d3
        move.l  %d3, -(%sp)
        rust    make_room_to_spill, 4
        bmi.s   3f
        sub.l   %d3, BV_BTP(%a6)
        bsr.s   find_spilled
1:      move.l  (%a0)+, (%a1)+
        dbra    %d2, 1b
        andi.w  #~SUPERVISOR, %sr
        movea.l %sp, %a0
        movea.l BV_OWN_STACK_TOP(%a6), %sp
        movem.l %d3/%a0, -(%sp)
        bsr     above
        movem.l (%sp)+, %d3/%a0
        movea.l %a0, %sp
        bsr.s   find_spilled
2:      move.l  (%a1)+, (%a0)+
        dbra    %d2, 2b
        andi.w  #~SUPERVISOR, %sr
        add.l   %d3, BV_BTP(%a6)
        tst.l   %d4
3:      rts

| For D3 bytes, gives their two addresses and a count of longs, and returns in supervisor mode.
find_spilled:
        movea.l (%sp)+, %a1
        trap    #0
        move.l  %a1, -(%sp)
        movea.l BV_OWN_STACK_TOP(%a6), %a0
        suba.l  %d3, %a0
        movea.l BV_BTP(%a6), %a1
        adda.l  %a6, %a1
        move.w  %d3, %d2
        lsr.w   #2, %d2
        subq.w  #1, %d2
        rts
