//! The game's large blocks of memory, which the frame loop lends it.

use crate::classics::Classics;
use crate::exhibit::Chapter;
use crate::siege::battle::Battle;
use crate::tactics::Tactics;
use crate::tactics::swarm::MOST_HUNTERS;
use crate::tuned::flock::Flock;
use crate::tuned::swarm::Swarm;
use bestiary_console::gpu;

/// Words in the workspace that the crowds share.
pub const WORKSPACE_WORDS: usize = 27 * 1024;
const PACKET_WORDS: usize = 12 * 1024;
const CROWD_PACKET_WORDS: usize = Swarm::batch_words_for(MOST_HUNTERS);
const _: () =
    assert!(Swarm::words_for(MOST_HUNTERS) <= WORKSPACE_WORDS && Flock::WORDS <= WORKSPACE_WORDS);

/// The two packet buffers.
pub type Frames = gpu::Frames<PACKET_WORDS, CROWD_PACKET_WORDS>;

/// Every exhibit's state and tuning, and the Siege's battle.
pub struct Chapters {
    classics: Classics,
    tactics: Tactics,
    pub(crate) battle: Battle,
}

impl Chapters {
    /// As at power-on.
    pub const UNOPENED: Self =
        Self { classics: Classics::UNOPENED, tactics: Tactics::UNOPENED, battle: Battle::new() };
    /// The chapters of exhibits. The Siege comes after them.
    pub(crate) const GALLERIES: usize = 2;

    /// Every exhibit's chapter, its place in that, and its name.
    pub fn contents(&self) -> impl Iterator<Item = (usize, usize, &'static str)> {
        (0..Self::GALLERIES).flat_map(move |chapter| {
            let exhibits = self.get(chapter);
            (0..exhibits.count())
                .map(move |index| (chapter, index, exhibits.get(index).plaque().name))
        })
    }

    /// A chapter, by its place.
    pub fn get(&self, index: usize) -> &dyn Chapter {
        [&self.classics as &dyn Chapter, &self.tactics][index]
    }

    pub(crate) fn get_mut(&mut self, index: usize) -> &mut dyn Chapter {
        [&mut self.classics as &mut dyn Chapter, &mut self.tactics][index]
    }
}

/// What a [`Game`](crate::Game) needs that is too large for the stack, or not in main RAM.
pub struct Memory {
    pub chapters: &'static mut Chapters,
    pub workspace: &'static mut [u32; WORKSPACE_WORDS],
    pub scratchpad: &'static mut [u32; 256],
}
