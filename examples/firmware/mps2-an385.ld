/* A small part of the memory of Arm's MPS2 board. There is no heap. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 32K
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 8K
}

ENTRY(on_reset)

SECTIONS {
  .text : {
    LONG(ORIGIN(RAM) + LENGTH(RAM)) /* The first stack pointer. */
    KEEP(*(.vectors))
    *(.text .text.* .rodata .rodata.*)
  } > FLASH

  .ARM.exidx : { *(.ARM.exidx*) } > FLASH

  .init_array : ALIGN(4) {
    constructors_begin = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
    constructors_end = .;
  } > FLASH

  .data : {
    data_begin = .;
    *(.data .data.*)
    data_end = .;
  } > RAM AT > FLASH
  data_image = LOADADDR(.data);

  .bss (NOLOAD) : {
    bss_begin = .;
    *(.bss .bss.* COMMON)
    bss_end = .;
  } > RAM
}
