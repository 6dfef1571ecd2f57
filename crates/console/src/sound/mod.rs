//! Music and sound effects.
//!
//! `bestiary_assets::sound` makes the [`Samples`], [`Song`]s and [`Effect`]s at build time. Once a
//! frame a [`Mixer`] turns them into [`Command`]s, which `hw::Spu` applies, or a test reads.
//!
//! ```
//! use bestiary_console::gpu::Video;
//! use bestiary_console::sound::{Command, Effect, Mixer, Tone};
//!
//! const TONE: Tone = Tone { volume: [0x1000; 2], ..Tone::SILENT };
//! static BEEP: Effect = Effect { tone: TONE, millis: 100, spread: 0 };
//!
//! let mut mixer = Mixer::new();
//! let mut commands = Vec::new();
//! mixer.advance(Video::Ntsc.frame_cycles(), [(&BEEP, 0)], |command| commands.push(command));
//! assert!(matches!(commands[..], [Command::Tone { .. }, Command::Volume { .. }, Command::Keys { .. }]));
//! ```

mod data;
mod effects;
mod music;

pub use data::{Effect, Samples, Song, Tone};
use effects::Effects;
use music::Music;

/// The voices from 0 up to this play music, and the rest of the 24 play effects.
const MUSIC_VOICES: usize = 16;

/// What the sound chip is to do. Voices count from 0 to 23, and a mask has a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Command {
    /// Readies a voice to play a sample. The fields are those of a [`Tone`].
    Tone { voice: usize, address: u16, pitch: u16, envelope: u32 },
    /// Sets how loud a voice is on each side, up to 0x3FFF.
    Volume { voice: usize, left: u16, right: u16 },
    /// Starts some voices, releases others, and says which feed the reverb. It ends a frame's
    /// commands, and no voice is in both `start` and `release`.
    Keys { start: u32, release: u32, reverb: u32 },
}

/// Plays one song and up to eight effects at a time.
pub struct Mixer {
    keys: Keys,
    music: Music,
    effects: Effects,
}

impl Default for Mixer {
    fn default() -> Self {
        Self::new()
    }
}

impl Mixer {
    /// Silent, with both volumes full.
    pub const fn new() -> Self {
        Self {
            keys: Keys { start: 0, release: 0, reverb: 0 },
            music: Music::new(),
            effects: Effects::new(),
        }
    }

    /// Lets the current song's notes die away and, a quarter of a second later, starts this one.
    pub fn play(&mut self, song: Option<&'static Song>) {
        self.keys.release |= (1 << MUSIC_VOICES) - 1;
        self.music.play(song);
    }

    /// Sets the volumes, in per cent. Half the figure is a quarter of the amplitude, which the
    /// ear takes for about half as loud.
    pub fn set_volumes(&mut self, music: u8, effects: u8) {
        let gain = |percent: u8| u32::from(percent.min(100)).pow(2) * UNITY / 10_000;
        self.music.set_gain(gain(music));
        self.effects.gain = gain(effects);
    }

    /// Lets `cycles` of the CPU's clock pass, starts `effects`, and gives each command to `send`.
    ///
    /// An effect comes with its place, from -128 (left) to 128 (right). One effect starts a
    /// frame, the loudest first; three can wait, and the rest are dropped. One that is already
    /// sounding starts again, at most every third frame. If all eight voices are busy the oldest
    /// gives way, and effects that would together pass half of full scale are turned down.
    #[inline]
    pub fn advance(
        &mut self,
        cycles: u32,
        effects: impl IntoIterator<Item = (&'static Effect, i32)>,
        mut send: impl FnMut(Command),
    ) {
        self.music.advance(cycles, &mut self.keys, &mut send);
        effects.into_iter().for_each(|(effect, pan)| self.effects.ask(effect, pan));
        self.effects.advance(cycles, &mut self.keys, &mut send);
        let Keys { start, release, reverb } = self.keys;
        if start | release != 0 {
            send(Command::Keys { start, release: release & !start, reverb });
            // The chip looks at its keys once a sample, so a note shorter than a frame ends in
            // the next.
            (self.keys.start, self.keys.release) = (0, release & start);
        }
    }
}

/// A gain of one.
const UNITY: u32 = 1 << 12;

/// The masks of the next [`Command::Keys`].
#[derive(Clone, Copy)]
struct Keys {
    start: u32,
    release: u32,
    reverb: u32,
}

impl Keys {
    #[inline(always)]
    fn strike(&mut self, voice: usize, tone: &Tone, pitch: u16, send: &mut impl FnMut(Command)) {
        send(Command::Tone { voice, address: tone.address, pitch, envelope: tone.envelope });
        let bit = 1 << voice;
        self.start |= bit;
        self.release &= !bit;
        self.reverb = self.reverb & !bit | u32::from(tone.has_reverb) << voice;
    }
}

#[inline(always)]
fn volume(voice: usize, sides: [u16; 2], gain: u32) -> Command {
    let scaled = |side: u16| (u32::from(side) * gain / UNITY) as u16;
    Command::Volume { voice, left: scaled(sides[0]), right: scaled(sides[1]) }
}
