//! How the flock lays out the memory that it is lent. The assembly knows this layout too.

use super::lattice::Lattice;
use super::packed::DIRECTIONS;
use super::{Flock, Looks};

/// The side of the grids of bins and of shared forces.
pub const GRID: usize = 32;
/// How many pixels a boid feels to each side of it.
pub const REACH: usize = 2;
/// The side of the square of pixels that it feels.
pub const WINDOW: usize = 2 * REACH + 1;
/// Columns of [`Memory::pixels`]: the screen's width, and one more at each side.
pub const COLUMNS: usize = 22;

/// One boid.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Bird {
    pub position: u32,
    pub velocity: u32,
    /// Which sprite it shows, times 8: a byte offset into [`Looks`].
    pub look: u32,
}

/// The boids in one square about as wide as `sight`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Bin {
    /// Their x velocities summed above bit [`Self::COUNT_BITS`], and their number below.
    pub across_and_count: u32,
    /// Their y velocities, summed.
    pub down: u32,
}

impl Bin {
    pub const COUNT_BITS: u32 = 13;
}

/// The small tables that follow from the tuning.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Curves {
    /// By speed in 1/8 px: how many 32nds of its velocity a boid keeps. This is the thrust, the
    /// top speed, and alignment's pull away from the boid's own velocity, all in one.
    pub keep: [i16; 64],
    /// By px from an obstacle: the bell curve.
    pub bell: [i16; 64],
    /// By px from the predator: how hard to flee.
    pub fear: [i16; 64],
    pub units: [u32; DIRECTIONS],
}

/// What every boid reads, which is copied to the scratchpad for each step.
#[repr(C)]
pub struct Near {
    pub curves: Curves,
    pub looks: Looks,
    /// Finds the nearest corner.
    pub corners: Lattice,
    /// In place of its shift, finds the bin that is being surveyed.
    pub bin_shift: u32,
    /// A position, less the reach of its alarm.
    pub predator: u32,
    /// The px from an obstacle at which the bell curve has ended.
    pub influence: u32,
    pub noise: u32,
    /// The assembly's own.
    pub end: u32,
}

#[repr(C)]
pub struct Memory {
    /// For each row of the window and each pattern of boids in it, their separation summed.
    pub pushes: [[u32; 1 << WINDOW]; WINDOW],
    /// At each corner between four bins: alignment, cohesion, pursuit and containment.
    pub shared_forces: [u32; GRID * GRID],
    pub bins: [Bin; GRID * GRID],
    /// A bit for each pixel that has a boid on it, by column, plane and row. A column starts every
    /// 16 px and overlaps the next, so that one word always holds a whole row of the window: bit 2
    /// of column `n + 1` is pixel `16 * n - REACH`.
    pub pixels: [[[u32; 256]; 2]; COLUMNS],
    pub curves: Curves,
    pub birds: [Bird; Flock::MAX_COUNT],
}

impl Memory {
    pub const WORDS: usize = size_of::<Self>() / 4;

    #[inline]
    pub fn of(words: &[u32]) -> &Self {
        // SAFETY: the slice is long enough, and `Memory` is plain numbers with no padding.
        unsafe { &*words[..Self::WORDS].as_ptr().cast() }
    }

    #[inline]
    pub fn of_mut(words: &mut [u32]) -> &mut Self {
        // SAFETY: as in `of`.
        unsafe { &mut *words[..Self::WORDS].as_mut_ptr().cast() }
    }
}

impl Near {
    #[inline]
    pub fn of_mut(scratchpad: &mut [u32; 256]) -> &mut Self {
        const { assert!(size_of::<Self>() <= 4 * 256) };
        // SAFETY: it fits, and is plain numbers with no padding.
        unsafe { &mut *scratchpad.as_mut_ptr().cast() }
    }
}
