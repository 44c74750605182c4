/* A program, linked as if it were loaded at 0. The file ends with the relocation table. */
ENTRY(_start.entry)
SECTIONS {
  /DISCARD/ : { *(.comment .note.* .eh_frame) }
  .text 0 : { KEEP(*(.ql.start)) *(.text .text.*) }
  .rodata : { INPUT_SECTION_FLAGS(SHF_ALLOC & !SHF_WRITE) *(*) }
  __ql_data_image = ALIGN(16);
  .data ALIGN(__ql_data_image + SIZEOF(.data), ALIGNOF(.data)) : AT(__ql_data_image) {
    __ql_data = .;
    *(.data .data.*)
    . = ALIGN(16);
    __ql_bss = .;
  }
  .bss ALIGN(__ql_bss, ALIGNOF(.bss)) (NOLOAD) : {
    *(.bss .bss.* COMMON)
    . = ALIGN(16);
    __ql_bss_end = .;
    . += __ql_stack_size;
    . = ALIGN(16);
    __ql_stack_top = .;
  }
}
/* The most that start.s moves the program up by, and the mask that gives the distance. */
__ql_slack = MAX(MAX(ALIGNOF(.text), ALIGNOF(.rodata)), MAX(ALIGNOF(.data), ALIGNOF(.bss))) - 2;
ASSERT(__ql_slack < 32768, "assembly or C asks for an alignment of more than 32768 bytes, the most that is supported")
