//! Faults that safe Rust cannot commit, for the disc that tests the crash screen. They are no part
//! of the crate's interface, and the linker drops them from a game.

use super::super::io::Io;
use core::arch::{asm, global_asm};

/// Reads a word at 80010001h.
pub fn misaligned_load() -> ! {
    // SAFETY: it traps, and the handler never returns.
    unsafe { asm!("lui $8, 0x8001", "lw $8, 1($8)", "nop", options(noreturn)) }
}

/// Writes a word at 80010002h, from a branch's delay slot.
pub fn misaligned_store() -> ! {
    // SAFETY: as above.
    unsafe {
        asm!(
            ".set push",
            ".set noreorder",
            "lui $8, 0x8001",
            "1: b 1b",
            "sw $8, 2($8)",
            ".set pop",
            options(noreturn)
        )
    }
}

/// Runs FFFFFFFFh.
pub fn illegal_instruction() -> ! {
    // SAFETY: as above.
    unsafe { asm!(".word 0xFFFFFFFF", options(noreturn)) }
}

/// Pushes a word with the stack pointer at 1235h.
pub fn wild_stack_pointer() -> ! {
    // SAFETY: as above.
    unsafe { asm!("li $sp, 0x1235", "sw $0, 0($sp)", options(noreturn)) }
}

/// Leaves the SPU hissing, and the GPU reset to NTSC, dark, half way through an upload and fed by
/// a list with no end.
pub fn wreck_devices() {
    // On, with noise; full volume; voice 0 at full volume with an instant attack; key on.
    let hiss = [0x1DAA, 0x1D80, 0x1D82, 0x1C00, 0x1C02, 0x1C08, 0x1C0A, 0x1D94, 0x1D88];
    let values = [0xFF00, 0x3FFF, 0x3FFF, 0x3FFF, 0x3FFF, 0x000F, 0x0000, 0x0001, 0x0001];
    hiss.into_iter().zip(values).for_each(|(at, value)| Io::<u16>::at(at).write(value));

    static mut ENDLESS: u32 = 0;
    let address = (&raw const ENDLESS) as u32 & 0x00FF_FFFF;
    // SAFETY: only the DMA controller reads this word.
    unsafe { (&raw mut ENDLESS).write_volatile(address) };
    let (commands, control) = (Io::<u32>::at(0x1810), Io::<u32>::at(0x1814));
    [0, 0x0400_0002].into_iter().for_each(|word| control.write(word));
    [0xE600_0003, 0xA000_0000, 0, 0x0100_0100].into_iter().for_each(|word| commands.write(word));
    super::gpu::draw(address);
}

/// From now on, copies what the BIOS's `putchar` is given to `drill_tty`: a count, then up to 1,020
/// bytes. Beetle PSX does not show the TTY.
pub fn tap_tty() {
    unsafe extern "C" {
        static mut drill_old_vector: [u32; 4];
        static drill_new_vector: [u32; 4];
    }
    const B_VECTOR: *mut [u32; 4] = 0x8000_00B0_usize as _;
    // SAFETY: the BIOS's vector is an absolute jump, so it works from its new place too.
    unsafe {
        (&raw mut drill_old_vector).write_volatile(B_VECTOR.read_volatile());
        B_VECTOR.write_volatile(drill_new_vector);
        psx::sys::kernel::psx_flush_cache();
    }
}

global_asm!(
    ".section .data.drill, \"aw\"",
    ".balign 4",
    ".set push",
    ".set noreorder",
    ".global drill_new_vector, drill_old_vector, drill_tty",
    "drill_new_vector:",
    "   la    $t0, 1f",
    "   jr    $t0",
    "    li   $t2, 0x3D",
    "1: la    $t0, drill_tty",
    "   bne   $t1, $t2, drill_old_vector",
    "    lw   $t2, 0($t0)",
    "   nop",
    "   sltiu $t3, $t2, 1020",
    "   beqz  $t3, drill_old_vector",
    "    addu $t3, $t0, $t2",
    "   addiu $t2, $t2, 1",
    "   sw    $t2, 0($t0)",
    "   sb    $a0, 4($t3)",
    "drill_old_vector: .space 16",
    "drill_tty: .space 1024",
    ".set pop",
);
