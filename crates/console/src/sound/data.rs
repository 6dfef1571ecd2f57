//! Sound as the build leaves it, with all the arithmetic done.

/// Every sample of a game in the chip's ADPCM, for sound RAM from [`Samples::ADDRESS`] on. Its
/// length is a multiple of 64 bytes, and it begins with a silent block that loops.
#[repr(C, align(4))]
pub struct Samples<Bytes: ?Sized = [u8]>(pub Bytes);

impl Samples {
    /// The first byte of sound RAM that the chip does not write to itself.
    pub const ADDRESS: usize = 0x1000;
}

/// A sample at one pitch and loudness, as a voice's registers take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tone {
    /// Where the sample starts in sound RAM, in units of 8 bytes.
    pub address: u16,
    /// The sample rate: 0x1000 is 44,100 Hz.
    pub pitch: u16,
    /// Attack, decay, sustain and release.
    pub envelope: u32,
    /// Left and right, up to 0x3FFF.
    pub volume: [u16; 2],
    /// Whether it feeds the reverb.
    pub has_reverb: bool,
}

impl Tone {
    /// The silent block.
    pub const SILENT: Self = Self {
        address: (Samples::ADDRESS / 8) as u16,
        pitch: 0x1000,
        envelope: 0,
        volume: [0; 2],
        has_reverb: false,
    };
}

/// A sound effect.
#[derive(Debug)]
pub struct Effect {
    /// How it sounds in the middle.
    pub tone: Tone,
    /// How long it lasts.
    pub millis: u16,
    /// How far its pitch strays each time, up or down, in the units of [`Tone::pitch`].
    pub spread: u16,
}

/// A piece of music, with every note already given a voice.
#[derive(Debug)]
pub struct Song {
    /// The CPU cycles in one tick.
    pub tick_cycles: u32,
    /// The different notes that it plays.
    pub tones: &'static [Tone],
    /// What happens, in order: `tone << 16 | voice << 8 | ticks`. The voice plays that one of the
    /// `tones`, or is released by tone 0xFFFF, and the next event is `ticks` later. Any other
    /// tone only waits.
    pub events: &'static [u32],
    /// The event that follows the last, if the song loops. Some time must pass in the loop.
    pub loop_start: Option<usize>,
}
