//! The settings that belong to no one exhibit.

use crate::audio::Volumes;
use crate::exhibit::{Dial, choice, slider, switch};
use bestiary_console::gpu::Video;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub video: Video,
    pub volumes: Volumes,
    pub rumbles: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { video: Video::default(), volumes: Volumes::default(), rumbles: true }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];
}

/// Gives the dial macros the `Self::Params` that they expect.
pub trait Dialled {
    type Params: 'static;
    const DIALS: &'static [Dial<Self::Params>];
}

impl Dialled for Options {
    type Params = Self;
    const DIALS: &[Dial<Self>] = &[
        slider!("Music", volumes.music, 0 => 100, by 10, "%"),
        slider!("Sounds", volumes.effects, 0 => 100, by 10, "%"),
        switch!("Rumble", rumbles),
        choice!("Video", video, [Video::Ntsc => "NTSC 60", Video::Pal => "PAL 50"]),
    ];
}
