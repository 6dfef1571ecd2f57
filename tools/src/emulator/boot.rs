//! Follows the BIOS from power-on into the disc's program.

use memchr::memmem;

use super::game::EXE_MAGIC;

/// The start of RAM belongs to the BIOS.
const KERNEL_BYTES: usize = 0x1_0000;
/// In an EXE's header.
const LOAD_ADDRESS: usize = 0x18;

#[derive(Clone, Copy, PartialEq)]
pub enum Boot {
    /// The BIOS's own menu or logo may be running in RAM.
    Shell,
    /// The BIOS has read an EXE's header, and runs nothing from this address up but that EXE.
    Loading(usize),
    Started,
}

impl Boot {
    /// The stage after one more frame.
    pub fn next(self, ram: &[u8], program_counter: impl FnOnce() -> Option<u32>) -> Self {
        let physical = |address: u32| (address & 0x1FFF_FFFF) as usize;
        let next = match self {
            Self::Shell => memmem::find(&ram[..KERNEL_BYTES], EXE_MAGIC)
                .and_then(|header| ram[header + LOAD_ADDRESS..].first_chunk())
                .map(|address| Self::Loading(physical(u32::from_le_bytes(*address)))),
            Self::Loading(start) => program_counter()
                .filter(|address| (start..ram.len()).contains(&physical(*address)))
                .map(|_| Self::Started),
            Self::Started => None,
        };
        next.unwrap_or(self)
    }
}
