//! The BIOS's text output. A console discards it; emulators watch the call and show it.

use core::fmt::{self, Arguments, Write};

struct Tty;

impl Write for Tty {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        // SAFETY: the kernel's 64 KB are left as the BIOS set them up, and this call needs neither
        // interrupts nor its exception handler.
        text.bytes().for_each(|byte| unsafe { psx::sys::kernel::psx_std_out_putchar(byte) });
        Ok(())
    }
}

pub(crate) fn print(text: Arguments) {
    // Only a `Display` that reports an error can fail, and there is nowhere else to say so.
    let _ = Tty.write_fmt(text);
}
