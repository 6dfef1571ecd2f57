//! The two inner loops in Rust: what a host runs, and what `mips.rs` must match bit for bit.

use super::cells::{ALARMS, HEADROOM, TABLE};
use super::word::{self, FLIP, PIXEL_SHIFT, POSE, REST, STEP_SHIFT, VELOCITY, VERTEX, both};
use super::{BLOCK, Sprites};

/// The lanes of a change of velocity.
pub const CHANGE: u32 = both(0x3F);

/// What the biases of velocity and headroom add to a step, and the flip of bit 31.
#[inline(always)]
pub const fn excess(lag: u32) -> u32 {
    let headroom = HEADROOM >> lag;
    (headroom + ((headroom + REST) << STEP_SHIFT)) | FLIP
}

/// Steers and steps `hunters` from `start` on, heedless of walls, and with `COUNT` tallies them.
/// Adds to the first `raised` of `alarms` those whose step needs a look, and returns the new total.
#[inline(always)]
pub fn steer_from<const COUNT: bool>(
    hunters: &mut [u32],
    whims: &[u32; BLOCK],
    cells: &mut [u32; 2 * TABLE],
    lag: u32,
    alarms: &mut [u32; BLOCK],
    (start, mut raised): (usize, usize),
) -> usize {
    for (index, (hunter, whim)) in hunters.iter_mut().zip(whims).enumerate().skip(start) {
        let cell = word::cell_of(*hunter);
        let (drive, velocity) = (cells[cell], *hunter & VELOCITY);
        if COUNT {
            cells[TABLE + cell] += 1;
        }
        let change = drive.wrapping_add(*whim).wrapping_sub(velocity) >> lag & CHANGE;
        let step = change + ((velocity + change) << STEP_SHIFT);
        let after = hunter.wrapping_add(step).wrapping_sub(excess(lag));
        if (*hunter ^ after) & drive & ALARMS != 0 {
            alarms[raised] = index as u32;
            raised += 1;
        }
        *hunter = after;
    }
    raised
}

/// Writes the place and the picture of each of `hunters` from `start` on into its sprite.
#[inline(always)]
pub fn draw_from<const HALF_WAY: bool>(
    hunters: &[u32],
    packets: &mut [u32],
    origin: u32,
    atlas: u32,
    start: usize,
) {
    for (index, &hunter) in hunters.iter().enumerate().skip(start) {
        let sprite = index / 4 * Sprites::STRIDE + 1 + index % 4 * 4;
        let shown = if HALF_WAY { word::half_way(hunter) } else { hunter };
        let pose = hunter & POSE;
        packets[sprite + 1] = shown.wrapping_add(origin) >> PIXEL_SHIFT & VERTEX;
        packets[sprite + 2] = atlas + ((pose | pose >> 8) & 0xFFFF);
    }
}

/// [`steer_from`] the first hunter.
#[cfg(not(target_os = "psx"))]
pub fn steer<const COUNT: bool>(
    hunters: &mut [u32],
    whims: &[u32; BLOCK],
    cells: &mut [u32; 2 * TABLE],
    lag: u32,
    alarms: &mut [u32; BLOCK],
) -> usize {
    steer_from::<COUNT>(hunters, whims, cells, lag, alarms, (0, 0))
}

/// [`draw_from`] the first hunter.
#[cfg(not(target_os = "psx"))]
pub fn draw<const HALF_WAY: bool>(hunters: &[u32], packets: &mut [u32], origin: u32, atlas: u32) {
    draw_from::<HALF_WAY>(hunters, packets, origin, atlas, 0);
}
