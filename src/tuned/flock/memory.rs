//! How the flock lays out the memory that it is lent. The assembly knows this layout too.

use super::packed::DIRECTIONS;

/// The side of the grids of districts and of currents.
pub const GRID: usize = 32;
/// How many pixels a boid feels to each side of it.
pub const REACH: usize = 4;
/// The side of the square of pixels that it feels.
pub const WINDOW: usize = 2 * REACH + 1;
/// Words from one row of [`Memory::pixels`] to the next.
pub const PITCH: usize = 32;
/// Room for the boids that steer on a round's first tick, and for those of its second.
pub const EARLY: usize = 2048;
pub const LATE: usize = 3072;

/// One boid.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Bird {
    pub position: u32,
    pub velocity: u32,
    /// Which sprite it shows, times 8: a byte offset into [`Looks`](super::Looks).
    pub look: u32,
}

/// The boids in one square about as wide as `sight`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct District {
    /// Their x velocities summed above bit [`Self::COUNT_BITS`], and their number below.
    pub across_and_count: u32,
    /// Their y velocities, summed.
    pub down: u32,
}

impl District {
    pub const COUNT_BITS: u32 = 13;
}

/// The tables that every boid reads, which are copied to the scratchpad.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Curves {
    /// By speed in 1/8 px: how many 32nds of its velocity a boid keeps. This is the thrust, the
    /// top speed, and alignment's pull away from the boid's own velocity, all in one.
    pub keep: [u32; 64],
    /// By px from an obstacle: the bell curve.
    pub bell: [u32; 64],
    /// By px from the predator: how hard to flee.
    pub fear: [u32; 64],
    pub units: [u32; DIRECTIONS],
}

#[repr(C)]
pub struct Memory {
    /// For each row of the window and each pattern of boids in it, their separation summed.
    pub pushes: [[u32; 1 << WINDOW]; WINDOW],
    /// At each corner between four districts: alignment, cohesion, pursuit and containment.
    pub currents: [u32; GRID * GRID],
    pub districts: [District; GRID * GRID],
    /// A bit for each pixel that has a boid on it. A word starts every 16 px and overlaps the
    /// next, so that one always holds a whole row of the window: bit 2 of word `n` is pixel
    /// `16 * n - REACH`.
    pub pixels: [u32; PITCH * 256],
    pub curves: Curves,
    /// The early boids grow down from index [`EARLY`] and the late ones up, so that the flock is
    /// one run, and no boid changes its turn when the count does.
    pub birds: [Bird; EARLY + LATE],
}

impl Memory {
    pub const WORDS: usize = size_of::<Self>() / 4;

    #[inline]
    pub fn of(words: &[u32]) -> &Self {
        // SAFETY: the slice is long enough, and `Memory` is `u32`s throughout, with no padding.
        unsafe { &*words[..Self::WORDS].as_ptr().cast() }
    }

    #[inline]
    pub fn of_mut(words: &mut [u32]) -> &mut Self {
        // SAFETY: as in `of`.
        unsafe { &mut *words[..Self::WORDS].as_mut_ptr().cast() }
    }
}

impl Curves {
    #[inline]
    pub fn of_mut(scratchpad: &mut [u32; 256]) -> &mut Self {
        const { assert!(size_of::<Self>() == 4 * 256) };
        // SAFETY: `Curves` is as many `u32`s.
        unsafe { &mut *scratchpad.as_mut_ptr().cast() }
    }
}
