| The drivers' links, and the ways from them into Rust.
        .include "system.inc"
        .include "kernel.inc"
        .text

        .macro  entry server
        call_rust \server
        rts
        .endm

| Decodes the name at A0, and gives a server the address of its options' values in A3.
        .macro  open_device options, server
        subq.l  #2 * \options, %sp
        movea.l %sp, %a3
        jsr     io_name
        bra.s   1f
        bra.s   1f
        bra.s   2f
        description
2:      call_rust \server
1:      addq.l  #2 * \options, %sp
        rts
        .endm

        .globl  pipe_link, serial_link, microdrive_link
pipe_link:
        .long   0, io_serq, pipe_open, pipe_close

        .macro  description
        .word   4
        .ascii  "PIPE"
        .word   1
        .ascii  " _"
        .word   0
        .endm
pipe_open:
        open_device 1, open_pipe
        .purgem description
pipe_close:
        entry   close_pipe

serial_link:
        .long   0, serial_transfer, serial_open, serial_close

        .macro  description
        .word   3
        .ascii  "SER "
        .word   4
        .word   -1, 1
        .word   4
        .ascii  "OEMS"
        .word   2
        .ascii  "IH"
        .word   3
        .ascii  "RZC "
        .endm
serial_open:
        open_device 4, open_serial
serial_close:
        entry   close_serial
serial_transfer:
        jsr     io_serio
        .long   1f, 2f, 3f
        rts
1:      entry   test_serial
2:      entry   fetch_serial
3:      entry   send_serial
        routine serial_task
        entry   tend_serial

        .equ    PHYSICAL_LENGTH, 0x360  | room for `Medium`
microdrive_link:
        .long   0, 1f, 2f, 3f, 4f, 0, 0, 5f, PHYSICAL_LENGTH
        .word   3
        .ascii  "MDV "
        .word   3                       | the true name, for a toolkit that changes the other
        .ascii  "MDV "
1:      entry   transfer_microdrive
2:      entry   open_microdrive
3:      entry   close_microdrive
4:      entry   free_microdrive_slave
5:      entry   format_microdrive
        routine warm_up_task
        entry   continue_warm_up
