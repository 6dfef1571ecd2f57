//! The ways into the crash handler. They are assembly because the stack cannot be trusted.

use super::{GUARD_BYTES, report};

pub(super) const PANIC: u32 = 0;
pub(super) const EXCEPTION: u32 = 1;
const OVERFLOW: u32 = 2;

/// The crash that is reported, and the next, which may be its message's fault. A third halts.
const CRASHES_HANDLED: u32 = 2;
const HANDLER_STACK_BYTES: usize = 6 * 1024;

/// The machine at the first crash. The assembly below knows these offsets.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Snapshot {
    pub crashes: u32,
    pub kind: u32,
    /// A panic's `&PanicInfo`.
    pub argument: u32,
    pub stack_pointer: u32,
    pub link: u32,
    pub cause: u32,
    pub epc: u32,
    pub accessed: u32,
}

unsafe extern "C" {
    pub(super) static crash_snapshot: Snapshot;
    /// Four instructions that jump to the handler from anywhere.
    pub(super) safe static crash_vector: [u32; 4];
    pub(super) safe fn crash_overflow() -> !;
    pub(super) safe fn crash_halt() -> !;
}

core::arch::global_asm!(
    // Not in .bss, which an overflowing stack reaches first.
    ".section .data.crash_snapshot, \"aw\"",
    ".balign 4",
    ".global crash_snapshot",
    "crash_snapshot: .space {snapshot_bytes}",
    ".section .bss.crash_stack, \"aw\", @nobits",
    ".balign 8",
    "crash_stack: .space {stack_bytes}",
    //
    ".section .text.crash, \"ax\"",
    ".balign 4",
    ".set push",
    ".set noreorder",
    ".global crash_vector, crash_overflow, crash_halt, __wrap_rust_begin_unwind, mcount",
    "crash_vector:",
    "   la    $k0, crash_exception",
    "   jr    $k0",
    "    nop",
    // In a debug build the compiler calls this on entering any function of the workspace.
    "mcount:",
    "   la    $t0, __stack_bottom + {guard_bytes}",
    // Signed, so that a stack in the scratchpad counts as above the limit.
    "   slt   $t0, $sp, $t0",
    "   bnez  $t0, 1f",
    "    nop",
    "   jr    $ra",
    "    nop",
    // Below the game's stack, which is right only for the handler on its own.
    "1: la    $t0, crash_stack + {guard_bytes}",
    "   subu  $t0, $sp, $t0",
    "   sltiu $t0, $t0, {stack_bytes} - {guard_bytes}",
    "   beqz  $t0, crash_overflow",
    "    nop",
    "   jr    $ra",
    "    nop",
    "crash_overflow:",
    "   b     2f",
    "    li   $t0, {overflow}",
    "crash_exception:",
    "   b     2f",
    "    li   $t0, {exception}",
    // `psx` defines the panic handler, so the linker sends its callers here instead.
    "__wrap_rust_begin_unwind:",
    "   li    $t0, {panic}",
    // Interrupts off and the cache in its normal mode, as at entry.
    "2: lui   $t1, 0x4000",
    "   mtc0  $t1, $12",
    "   mfc0  $t1, $13",
    "   mfc0  $t2, $14",
    "   mfc0  $t3, $8",
    "   la    $t4, crash_snapshot",
    "   lw    $t5, 0($t4)",
    "   nop",
    "   sltiu $t6, $t5, {handled}",
    "   beqz  $t6, crash_halt",
    "    addiu $t6, $t5, 1",
    "   bnez  $t5, 3f",
    "    sw   $t6, 0($t4)",
    "   sw    $t0, 4($t4)",
    "   sw    $a0, 8($t4)",
    "   sw    $sp, 12($t4)",
    "   sw    $ra, 16($t4)",
    "   sw    $t1, 20($t4)",
    "   sw    $t2, 24($t4)",
    "   sw    $t3, 28($t4)",
    "3: la    $sp, crash_stack + {stack_bytes} - 16",
    "   j     {report}",
    "    nop",
    "crash_halt:",
    "   b     crash_halt",
    "    nop",
    ".set pop",
    snapshot_bytes = const size_of::<Snapshot>(),
    stack_bytes = const HANDLER_STACK_BYTES,
    guard_bytes = const GUARD_BYTES,
    handled = const CRASHES_HANDLED,
    panic = const PANIC,
    exception = const EXCEPTION,
    overflow = const OVERFLOW,
    report = sym report,
);
