| The entries of the conversions and of UT.CSTR.
        .include "system.inc"
        .text

        .irp    name, cn_date, cn_day, cn_ftod, cn_itod, cn_dtof, cn_dtoi
        routine \name
        serve_any_job serve_\name
        .endr

        .macro  radix to, from, bits, bytes
        routine \to
        moveq   #\bits * 16 + \bytes, %d0
        bra.s   to_radix
        routine \from
        moveq   #\bits * 16 + \bytes, %d0
        bra.s   from_radix
        .endm

        radix   cn_itobb, cn_btoib, 1, 1
        radix   cn_itobw, cn_btoiw, 1, 2
        radix   cn_itobl, cn_btoil, 1, 4
        radix   cn_itohb, cn_htoib, 4, 1
        radix   cn_itohw, cn_htoiw, 4, 2
        radix   cn_itohl, cn_htoil, 4, 4
to_radix:
        serve   serve_to_radix
from_radix:
        serve   serve_from_radix

compare_ranges:
        serve   serve_compare_ranges
| Q_Liberator's programs call six bytes before UT.CSTR.
        jmp     (compare_ranges).l
        routine ut_cstr
        serve   serve_ut_cstr
