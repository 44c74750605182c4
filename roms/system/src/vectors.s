| The bottom of the ROM: the processor's vectors, QDOS's, and two entries at well-known addresses.
        .include "system.inc"
        .include "kernel.inc"

        .section .vectors, "ax"
        .long   SYSTEM_STACK, _start, ignore, address_error
        .long   illegal_instruction, exception2, exception3, exception4
        .long   privilege_violation, exception6, illegal_instruction, illegal_instruction
        .fill   14, 4, 0x4afc4afc       | ILLEGAL, so that a jump to 0 is reported
        .long   level2, ignore, ignore, ignore, ignore, exception7
        .long   trap0, trap1, trap2, trap3, trap4
        .irp    entry, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18
        .long   exception\entry
        .endr

        .macro  vectors address, names:vararg
        .org    \address
        .irp    name, \names
        .weak   \name
        .if     \address < 0x124
        .word   \name
        .else
        .word   \name - 0x4000          | which the caller adds
        .endif
        .endr
        .endm

        vectors 0xc0, mm_alchp, mm_rechp, ut_windw, ut_con, ut_scr, ut_err0, ut_err, ut_mint
        vectors 0xd0, ut_mtext, ut_link, ut_unlnk
        vectors 0xd8, mm_alloc, mm_lnkfr, io_qset, io_qtest, io_qin, io_qout, io_qeof, ut_cstr
        vectors 0xe8, io_serq, io_serio, cn_date, cn_day, cn_ftod, cn_itod
        vectors 0xf4, cn_itobb, cn_itobw, cn_itobl, cn_itohb, cn_itohw, cn_itohl
        vectors 0x100, cn_dtof, cn_dtoi, cn_btoib, cn_btoiw, cn_btoil, cn_htoib, cn_htoiw, cn_htoil
        vectors 0x110, bp_init, ca_gtint, ca_gtfp, ca_gtstr, ca_gtlin, bv_chrix, ri_exec, ri_execb
        vectors 0x120, bp_let, io_name
        vectors 0x124, md_read, md_write, md_verin, md_sectr
        vectors 0x12c, pa_graph, pa_table, pa_expr, pa_strip, pa_mist, ed_nwlin, ed_liste, pa_ini

| Toolkits restart here with the top of RAM in A4, to leave an expansion out.
        .org    0x184
        bra.s   1f
        routine _start
        lea     MOST_RAM, %a4
1:      jmp     restart
