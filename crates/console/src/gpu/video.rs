//! The two television standards.

/// The picture's width in pixels.
pub const WIDTH: i32 = 320;
/// The picture's height in pixels, on both standards.
pub const HEIGHT: i32 = 240;

/// A television standard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Video {
    /// About 60 frames a second: America and Japan.
    #[default]
    Ntsc,
    /// About 50 frames a second: Europe.
    Pal,
}

impl Video {
    /// The standard for a console whose ROM has this region letter, playing a disc of that one.
    /// Some ROMs have no letter, and then the disc decides.
    #[cfg(target_os = "psx")]
    pub(crate) const fn of_region(console: u8, disc: u8) -> Self {
        match (console, disc) {
            (b'A' | b'J', _) => Self::Ntsc,
            (b'E', _) | (_, b'E') => Self::Pal,
            _ => Self::Ntsc,
        }
    }

    /// The other standard.
    pub const fn other(self) -> Self {
        match self {
            Self::Ntsc => Self::Pal,
            Self::Pal => Self::Ntsc,
        }
    }

    /// How many CPU cycles a frame lasts.
    pub const fn frame_cycles(self) -> u32 {
        match self {
            Self::Ntsc => 566_120,
            Self::Pal => 680_626,
        }
    }
}
