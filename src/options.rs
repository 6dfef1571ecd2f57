//! The settings that belong to no one exhibit.

use crate::exhibit::{Dial, choice};
use bestiary_console::gpu::Video;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub video: Video,
}

/// Gives the dial macros the `Self::Params` that they expect.
pub trait Dialled {
    type Params: 'static;
    const DIALS: &'static [Dial<Self::Params>];
}

impl Dialled for Options {
    type Params = Self;
    const DIALS: &[Dial<Self>] =
        &[choice!("Video", video, [Video::Ntsc => "NTSC 60", Video::Pal => "PAL 50"])];
}
