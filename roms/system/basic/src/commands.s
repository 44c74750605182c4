| The tables, in BP.INIT's form, of the keywords that work on the program or the interpreter.
        .include "system.inc"

| An item of a table. The code that follows it is assembled after the tables.
        .macro  keyword name
        .text   0
        .word   3f - .
        .byte   2f - 1f
1:      .ascii  "\name"
2:      .balign 2, 0
        .text   1
3:
        .endm

        .macro  served name, server
        keyword \name
        serve   \server
        .text   0
        .endm

        .macro  error_test name, code
        keyword \name
        moveq   #\code, %d4
        bra.w   is_error
        .text   0
        .endm

        .text   0
        routine command_table
        .word   19
        served  RUN, command_run
        served  STOP, command_stop
        served  LIST, command_list
        served  SAVE, command_save
        served  MERGE, command_merge
        served  MRUN, command_mrun
        served  LOAD, command_load
        served  LRUN, command_lrun
        served  NEW, command_new
        served  CLEAR, command_clear
        served  CONTINUE, command_continue
        served  RETRY, command_retry
        served  READ, command_read
        served  RENUM, command_renum
        served  DLINE, command_dline
        served  AUTO, command_auto
        served  EDIT, command_edit
        served  REPORT, command_report
        served  TRA, command_tra
        .word   0, 23
        error_test ERR_NC, -1
        error_test ERR_NJ, -2
        error_test ERR_OM, -3
        error_test ERR_OR, -4
        error_test ERR_BO, -5
        error_test ERR_NO, -6
        error_test ERR_NF, -7
        error_test ERR_EX, -8
        error_test ERR_IU, -9
        error_test ERR_EF, -10
        error_test ERR_DF, -11
        error_test ERR_BN, -12
        error_test ERR_TE, -13
        error_test ERR_FF, -14
        error_test ERR_BP, -15
        error_test ERR_FE, -16
        error_test ERR_XP, -17
        error_test ERR_OV, -18
        error_test ERR_NI, -19
        error_test ERR_RO, -20
        error_test ERR_BL, -21
        served  ERNUM, function_ernum
        served  ERLIN, function_erlin
        .word   0

        routine toolkit_command_table
        .word   4
        served  ED, command_ed
        served  QLOAD, command_qload
        served  QLRUN, command_qlrun
        served  SAVE_O, command_save_o
        .word   0, 0, 0

        .text   1
is_error:
        serve   function_is_error

| Loaders of `_sav` files search the last 8K of the ROM for these two instructions, and call them as NEW.
        .section .landmarks, "ax"
        movea.l 0x34(%a6), %a3
        movea.l 0x30(%a6), %a2
        serve   forget_program
