//! The game's large blocks of memory, which the frame loop lends it.

use crate::contents::Chapters;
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

/// What a [`Game`](crate::Game) needs that is too large for the stack, or not in main RAM.
pub struct Memory {
    pub chapters: &'static mut Chapters,
    pub workspace: &'static mut [u32; WORKSPACE_WORDS],
    pub scratchpad: &'static mut [u32; 256],
}
