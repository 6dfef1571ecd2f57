//! The three markets for which consoles and discs were made.

/// The market that a disc or a console was made for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Region {
    /// North America (NTSC)
    #[default]
    Us,
    /// Europe (PAL)
    Eu,
    /// Japan (NTSC)
    Jp,
}

impl Region {
    /// The letter that stands for the region in a console's ROM.
    pub(crate) fn letter(self) -> u8 {
        match self {
            Self::Us => b'A',
            Self::Eu => b'E',
            Self::Jp => b'J',
        }
    }

    /// How a boot file's name starts. Emulators go by it when a disc has no licence data.
    pub(crate) fn boot_prefix(self) -> &'static str {
        match self {
            Self::Us => "SLUS",
            Self::Eu => "SLES",
            Self::Jp => "SLPS",
        }
    }

    /// The area that an EXE's header names. Emulators go by it when they run a bare EXE.
    pub(crate) fn area(self) -> &'static str {
        match self {
            Self::Us => "North America",
            Self::Eu => "Europe",
            Self::Jp => "Japan",
        }
    }

    /// The region that a boot file's name announces, such as `SLES_123.45` or `SCPS_100.01`.
    pub(crate) fn of_boot_file(name: &str) -> Option<Self> {
        match name.to_ascii_uppercase().as_bytes() {
            [b'S', b'C' | b'L', b'U', _, b'_', ..] => Some(Self::Us),
            [b'S', b'C' | b'L', b'E', _, b'_', ..] => Some(Self::Eu),
            [b'S', b'C' | b'L', b'P', _, b'_', ..] => Some(Self::Jp),
            _ => None,
        }
    }
}
