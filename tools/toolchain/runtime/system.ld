/* The built-in system. Its assembly and constants have the 48K at 0, and its Rust is on a ROM card.
   Its few statics follow the system variables, and it must clear them itself. */
MEMORY {
  rom : ORIGIN = 0, LENGTH = 48K
  card : ORIGIN = 0xc8000, LENGTH = 224K
  statics : ORIGIN = 0x28190, LENGTH = 0x40
}
ENTRY(_start)
SECTIONS {
  /DISCARD/ : { *(.comment .note.* .eh_frame) }
  .text : { KEEP(*(.vectors)) EXCLUDE_FILE(rust.o) *(.text .text.*) } > rom
  .rodata : { INPUT_SECTION_FLAGS(SHF_ALLOC & !SHF_WRITE & !SHF_EXECINSTR) *(*) } > rom
  .data : { *(.data .data.*) } > rom
  /* Code that programs search the end of the ROM for. */
  .landmarks 0xbf00 : { KEEP(*(.landmarks)) } > rom
  /* It starts with "qleapROM", by which qleap knows where the rest of the file belongs. */
  .card : { LONG(0x716c6561) LONG(0x70524f4d) *(.text .text.*) } > card
  .bss (NOLOAD) : { *(.bss .bss.* COMMON) } > statics
}
ASSERT(SIZEOF(.data) == 0, "a ROM's variables must all start as zero")
