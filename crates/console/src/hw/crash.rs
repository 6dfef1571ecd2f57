//! What happens when the game cannot go on.

use super::entry::STACK_PAINT;
use super::{gpu, spu};

unsafe extern "C" {
    static __stack_bottom: [u32; 16];
}

pub(super) fn install() {}

pub(super) fn check_stack() {
    // SAFETY: the linker script keeps these words for the stack.
    let guard = unsafe { (&raw const __stack_bottom).read_volatile() };
    assert!(guard.iter().all(|&word| word == STACK_PAINT), "stack overflow");
}

/// `psx` defines the panic handler, so the linker sends its callers here instead.
#[unsafe(no_mangle)]
fn __wrap_rust_begin_unwind(_: &core::panic::PanicInfo) -> ! {
    spu::silence();
    gpu::send(&[0x0200_0080, 0, 240 << 16 | 320]);
    gpu::display(0);
    loop {
        super::io::barrier();
    }
}
