| The start of a program's file: a job header, then the code that makes the image fit to run.
| It uses D0, D1 and A0-A3 and no stack, so that all else reaches __ql_start as QDOS gave it.

| `done` is set once the code that the header leads to has done what must not be repeated.
        .macro  header code, done
        bra.w   \code
\done:  .word   0
        .word   0x4afb
        .word   2f - 1f
1:      .incbin "name.bin"
2:      .balign 2
        .endm

        .section .ql.start, "ax"
        .globl  _start, _start.entry
_start: header  align, moved

| The linker aligned everything from address 0, so the rest of the file moves up until that
| address falls on a multiple of the largest alignment. This part stays, for a second CALL,
| and so must hold no address that needs relocating.
align:  lea     _start(%pc), %a3
        move.w  %a3, %d1
        neg.w   %d1
        andi.w  #__ql_slack, %d1
        beq.s   _start.entry
        lea     moved(%pc), %a0
        bset    #0, (%a0)
        bne.s   3f
        movea.l %a3, %a0
        adda.l  #__ql_data - _start, %a0
1:      tst.w   (%a0)+                  | to the end of the relocation table
        bne.s   1b
        lea     _start.entry(%pc), %a1
2:      move.w  -(%a0), (%a0, %d1.w)
        cmpa.l  %a1, %a0
        bhi.s   2b
3:      jmp     _start.entry(%pc, %d1.w)

| The ELF file's entry point. Debuggers know the program by this copy of the header, and take
| the place where it runs as the place of every symbol.
        .type   _start.entry, @function
_start.entry:
        header  relocate, relocated

| The table has a word for each long that holds an address: its distance from the one before.
| A 1 only moves on by 65534, and a 0 ends the table. The variables take its place afterwards.
relocate:
        lea     relocated(%pc), %a0
        bset    #0, (%a0)
        bne.s   set_up_variables
        lea     _start(%pc), %a1
        move.l  %a1, %d1
        movea.l %a1, %a0
        adda.l  #__ql_data, %a0
        moveq   #0, %d0
1:      move.w  (%a0)+, %d0
        beq.s   set_up_variables
        cmpi.w  #1, %d0
        beq.s   2f
        adda.l  %d0, %a1
        add.l   %d1, (%a1)
        bra.s   1b
2:      adda.l  #65534, %a1
        bra.s   1b

| .data is copied rather than used where it lies, so that a second CALL starts afresh.
set_up_variables:
        lea     __ql_data_image, %a0
        lea     __ql_data, %a1
        lea     __ql_bss, %a2
        bra.s   2f
1:      move.l  (%a0)+, (%a1)+
2:      cmpa.l  %a2, %a1
        blo.s   1b

| The stack is cleared too, so that no copy of a half-filled value depends on what was in RAM.
        lea     __ql_stack_top, %a2
        moveq   #0, %d0
        bra.s   2f
1:      .rept   4
        move.l  %d0, (%a1)+
        .endr
2:      cmpa.l  %a2, %a1
        blo.s   1b

        cmpa.l  %a3, %a6                | only a job finds its own base in A6
        bne.s   1f
        moveq   #1, %d0
1:      jmp     __ql_start
