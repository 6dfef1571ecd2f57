//! The two inner loops in Rust: what a host runs, and what `mips.rs` must match bit for bit.

use super::cells::{ALARMS, HEADROOM, TABLE, WALL};
use super::word::{
    self, COLUMN, FLIP, PIXEL_SHIFT, POSE, REST, ROW, STEP_SHIFT, VELOCITY, VERTEX, both,
};
use super::{BLOCK, Sprites};

/// The lanes of a change of velocity.
pub const CHANGE: u32 = both(0x3F);

/// What the biases of velocity and headroom add to a step, and the flip of bit 31.
#[inline(always)]
pub const fn excess(lag: u32) -> u32 {
    let headroom = HEADROOM >> lag;
    (headroom + ((headroom + REST) << STEP_SHIFT)) | FLIP
}

/// Steers and steps `hunters` from `start` on, and with `COUNT` tallies them. Those that stood in a
/// trap or a wall are added to the first `total` of `caught`; it returns the new total.
#[inline(never)]
pub fn steer_from<const COUNT: bool>(
    hunters: &mut [u32],
    whims: &[u32; BLOCK],
    cells: &mut [u32; 2 * TABLE],
    lag: u32,
    caught: &mut [u32; BLOCK],
    (start, mut total): (usize, usize),
) -> usize {
    for index in start..hunters.len().min(BLOCK) {
        let before = hunters[index];
        let cell = word::cell_of(before);
        let (drive, velocity) = (cells[cell], before & VELOCITY);
        if COUNT {
            cells[TABLE + cell] += 1;
        }
        let change = drive.wrapping_add(whims[index]).wrapping_sub(velocity) >> lag & CHANGE;
        let step = change + ((velocity + change) << STEP_SHIFT);
        let mut after = before.wrapping_add(step).wrapping_sub(excess(lag));
        let alarm = (before ^ after) & drive & ALARMS;
        if alarm & FLIP != 0 {
            caught[total] = index as u32;
            total += 1;
        } else if alarm != 0 {
            after = stop_at_walls(cells, before, after);
        }
        hunters[index] = after;
    }
    total
}

/// A hunter after its step, less the part of the step that a wall forbids. What is left spans open
/// cells only, so the place drawn half way is open too.
fn stop_at_walls(cells: &[u32; 2 * TABLE], before: u32, mut after: u32) -> u32 {
    let mix = |x: u32, y: u32| x & 0xFFFF | y & !0xFFFF;
    let is_wall = |hunter: u32| cells[word::cell_of(hunter)] & WALL != 0;
    let (still, crossed) = (before & !VELOCITY | REST, before ^ after);
    if crossed & COLUMN != 0 && is_wall(mix(after, before)) {
        after = mix(still, after);
    }
    if crossed & ROW != 0 && (is_wall(after) || is_wall(mix(before, after))) {
        after = mix(after, still);
    }
    after
}

/// Writes the place of each of `hunters` from `start` on into its sprite, and with `POSED` its
/// picture.
#[inline(never)]
pub fn draw_from<const HALF_WAY: bool, const POSED: bool>(
    hunters: &[u32],
    packets: &mut [u32],
    origin: u32,
    atlas: u32,
    start: usize,
) {
    for (index, &hunter) in (start..).zip(&hunters[start..]) {
        let sprite = index / 4 * Sprites::STRIDE + 1 + index % 4 * 4;
        let shown = if HALF_WAY { word::half_way(hunter) } else { hunter };
        packets[sprite + 1] = shown.wrapping_add(origin) >> PIXEL_SHIFT & VERTEX;
        if POSED {
            let pose = hunter & POSE;
            packets[sprite + 2] = atlas + ((pose | pose >> 8) & 0xFFFF);
        }
    }
}

/// [`steer_from`] the first hunter.
#[cfg(not(target_os = "psx"))]
pub fn steer<const COUNT: bool>(
    hunters: &mut [u32],
    whims: &[u32; BLOCK],
    cells: &mut [u32; 2 * TABLE],
    lag: u32,
    caught: &mut [u32; BLOCK],
) -> usize {
    steer_from::<COUNT>(hunters, whims, cells, lag, caught, (0, 0))
}

/// [`draw_from`] the first hunter.
#[cfg(not(target_os = "psx"))]
pub fn draw<const HALF_WAY: bool, const POSED: bool>(
    hunters: &[u32],
    packets: &mut [u32],
    origin: u32,
    atlas: u32,
) {
    draw_from::<HALF_WAY, POSED>(hunters, packets, origin, atlas, 0);
}
