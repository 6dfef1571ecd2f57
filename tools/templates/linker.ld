ENTRY(_entry)
SECTIONS {
    . = 0x80010000;
    .text : { *(.text._entry) *(.text .text.*) }
    .rodata : { *(.rodata .rodata.*) }
    .data : { *(.data .data.* .sdata .sdata.*) }
    .bss (NOLOAD) : ALIGN(4) { __bss_start = .; *(.bss .bss.* .sbss .sbss.*) . = ALIGN(4); __bss_end = .; }
    __stack_top = 0x801FFF00;
    __stack_bottom = __stack_top - 64K;
    ASSERT(__bss_end <= __stack_bottom, "code, data and stack do not fit in 2 MB")
    /DISCARD/ : { *(.MIPS.abiflags .reginfo .eh_frame) }
}
