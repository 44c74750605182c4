/* A system ROM. Its variables lie where QDOS keeps its tables, and it must clear them itself. */
MEMORY {
  rom : ORIGIN = 0, LENGTH = 48K
  tables : ORIGIN = 0x28480, LENGTH = 0x28e00 - 0x28480
}
ENTRY(_start)
SECTIONS {
  /DISCARD/ : { *(.comment .note.* .eh_frame) }
  .text : { KEEP(*(.vectors)) *(.text .text.*) } > rom
  .rodata : { INPUT_SECTION_FLAGS(SHF_ALLOC & !SHF_WRITE) *(*) } > rom
  .data : { *(.data .data.*) } > rom
  .bss (NOLOAD) : { *(.bss .bss.* COMMON) } > tables
}
ASSERT(SIZEOF(.data) == 0, "a ROM's variables must all start as zero")
