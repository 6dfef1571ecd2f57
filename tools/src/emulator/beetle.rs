//! What libretro leaves unsaid about Beetle PSX: its saved states, its borders and its devices.

use anyhow::{Context, Result};
use memchr::memmem;
use object::{Object, ObjectSection, ObjectSymbol};

use super::input::Device;
use super::libretro::{self, Core, Memory, Video};

const RAM_BYTES: usize = 2 << 20;

// Variables in a saved state, by the names that they have had in different releases.
const RAM: &[&str] = &["MainRAM.data8"];
pub const SCRATCHPAD: &[&str] = &["ScratchRAM.data8", "ScratchRAM->data8"];
pub const VRAM: &[&str] = &["&GPURAM[0][0]"];
const PROGRAM_COUNTER: &[&str] = &["BACKED_PC"];

/// Whether a core of this name is Beetle PSX, which was first called after its source.
pub fn is_named(name: &str) -> bool {
    name.starts_with("Beetle") || name.starts_with("Mednafen")
}

/// A variable of a saved state, which holds each as a counted name and counted bytes.
pub fn variable<'a>(state: &'a mut [u8], names: &[&str]) -> Result<&'a mut [u8]> {
    let find = |name: &&str| {
        let label = [&[name.len() as u8], name.as_bytes()].concat();
        let at = memmem::find(state, &label)? + label.len();
        let length = u32::from_le_bytes(*state[at..].first_chunk()?) as usize;
        Some(at + 4..at + 4 + length)
    };
    let bytes = names.iter().find_map(find).and_then(|range| state.get_mut(range));
    bytes.with_context(|| format!("this core's saved states have no {}", names[0]))
}

/// The console's RAM. The 2015 release does not expose it, so it is found by marking it.
pub fn find_ram(core: &mut Core, library: &[u8]) -> Result<Memory> {
    const MARK: &[u8] = b"main RAM starts here";
    if let Some(ram) = core.exposed(libretro::SYSTEM_RAM) {
        return Ok(ram);
    }
    let mut state = core.serialize();
    let start = &mut variable(&mut state, RAM)?[..MARK.len()];
    let original = start.to_vec();
    start.copy_from_slice(MARK);
    core.unserialize(&state)?;
    let ram = core.variables(library).and_then(|variables| {
        variables.part(memmem::find(core.bytes(&variables), MARK)?, RAM_BYTES)
    });
    let ram = ram.context("it does not expose the console's RAM")?;
    core.bytes_mut(&ram)[..MARK.len()].copy_from_slice(&original);
    Ok(ram)
}

pub fn program_counter(core: &Core) -> Option<u32> {
    let mut state = core.serialize();
    Some(u32::from_le_bytes(*variable(&mut state, PROGRAM_COUNTER).ok()?.first_chunk()?))
}

/// Empties, in our copy of the 2015 release, a harmless complaint that it prints on every start.
pub fn silence(library: &mut [u8]) {
    if let Some(message) = memmem::find(library, b"unhandled setting UI") {
        library[message] = 0;
    }
}

/// Turns off the Analog light with which Beetle plugs in a DualShock.
pub fn leave_analog_mode(core: &mut Core, port: usize) -> Result<()> {
    let mut state = core.serialize();
    let section = memmem::find(&state, format!("FIODEV{port}\0").as_bytes());
    let section = section.context("this core's saved states have no pads")?;
    variable(&mut state[section..], &["analog_mode"])?.fill(0);
    core.unserialize(&state)
}

/// How a core numbers an empty port and a mouse.
#[derive(Clone, Copy, PartialEq)]
pub enum Devices {
    Recent,
    /// The 2015 release, after [`Devices::unlock`].
    Unlocked,
    PadsOnly,
}

impl Devices {
    /// The 2015 release emulates an empty port and a mouse, but offers only pads. It picks a device
    /// by name, so in our copy of it two pads that we never use are given the other two's names.
    pub fn unlock(library: &mut [u8]) -> Self {
        if memmem::find(library, b"Unsupported controller device %u, falling back").is_none() {
            return Self::Recent;
        }
        let edits = [("dualanalog", ""), ("analogjoy", "mouse")];
        let [Some(none), Some(mouse)] = edits.map(|(old, new)| rename(library, old, new)) else {
            return Self::PadsOnly;
        };
        for (at, displacement) in [none, mouse] {
            library[at..at + 4].copy_from_slice(&displacement.to_le_bytes());
        }
        Self::Unlocked
    }

    pub fn number(self, device: Device) -> Option<u32> {
        match (device, self) {
            (Device::Digital, _) => Some(0x001),
            (Device::DualShock | Device::Analog, _) => Some(0x205),
            (Device::None, Self::Recent) => Some(0x000),
            (Device::Mouse, Self::Recent) => Some(0x102),
            (Device::None, Self::Unlocked) => Some(0x105),
            (Device::Mouse, Self::Unlocked) => Some(0x305),
            (_, Self::PadsOnly) => None,
        }
    }
}

/// Where the x86-64 function that plugs in devices refers to the string `old`, and the
/// displacement that would refer to `new` instead.
fn rename(library: &[u8], old: &str, new: &str) -> Option<(usize, i32)> {
    const LEA: u8 = 0x8D;
    let elf = object::read::elf::ElfFile64::<object::LittleEndian>::parse(library).ok()?;
    (elf.architecture() == object::Architecture::X86_64).then_some(())?;
    let strings = elf.section_by_name(".rodata")?;
    let address = |text: &str| {
        let offset = memmem::find(strings.data().ok()?, format!("\0{text}\0").as_bytes())?;
        Some(strings.address() as i64 + offset as i64 + 1)
    };
    let (old, new) = (address(old)?, address(new)?);
    let name = Ok("retro_set_controller_port_device");
    let function = elf.dynamic_symbols().find(|symbol| symbol.name() == name)?;
    let text = elf.section_by_name(".text")?;
    let code = text.data_range(function.address(), function.size()).ok()??;
    let in_file = (function.address() - text.address() + text.file_range()?.0) as usize;
    code.windows(6).enumerate().find_map(|(at, bytes)| {
        let next = function.address() as i64 + at as i64 + 6;
        let target = next + i64::from(i32::from_le_bytes(*bytes.last_chunk()?));
        (bytes[0] == LEA && target == old).then_some((in_file + at + 2, (new - next) as i32))
    })
}

/// The left, top, width and height of what a game draws when it centres 240 lines as Sony's
/// libraries do.
pub fn within_borders(video: &Video) -> [usize; 4] {
    let (left, width) = match video.width {
        280 => (12, 256),
        350 => (15, 320),
        400 => (17, 366),
        560 => (24, 512),
        700 => (30, 640),
        other => (0, other),
    };
    let (top, height) = match video.height {
        288 => (23, 240),
        576 => (46, 480),
        other => (0, other),
    };
    [left, top, width, height]
}
