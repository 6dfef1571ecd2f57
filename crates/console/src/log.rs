//! Lines for the emulator's console.

/// Writes a line, formatted as by `println!`, to the BIOS's TTY, which emulators can show. It does
/// nothing on the host, so portable code can use it.
///
/// The BIOS is slow: keep it out of the frames that count.
///
/// ```
/// let wave = 3;
/// bestiary_console::log!("wave {wave} begins");
/// ```
#[macro_export]
macro_rules! log {
    ($($argument:tt)+) => {
        $crate::log_line(::core::format_args!($($argument)+))
    };
}

#[doc(hidden)]
#[inline]
#[cfg_attr(not(target_os = "psx"), expect(unused_variables))]
pub fn log_line(line: core::fmt::Arguments) {
    #[cfg(target_os = "psx")]
    crate::hw::tty::print(format_args!("{line}\n"));
}
