//! The field and its obstacles, as a map that the compiler works out.

use super::packed::{POINT, Polar, pair};
use bestiary_brains::flock::Obstacle;
use bestiary_brains::{Fixed, Rect};

/// The side of a fine cell, in px.
pub const CELL: i32 = 4;
/// Fine cells cover every position that a pair can hold, so no look-up needs a check.
pub const COLUMNS: usize = 128;
pub const ROWS: usize = 64;

/// The fine cell that a position is in, in reading order.
#[inline(always)]
pub const fn cell_of(position: u32) -> usize {
    (position >> (POINT + 2)) as usize % COLUMNS
        + (position >> (16 + POINT + 2)) as usize % ROWS * COLUMNS
}

/// In a cell's `length`: the distance to the nearest obstacle, in px.
pub const GAP: u8 = 0x3F;
/// In a cell's `length`: a cell within two of this one is blocked, and so within two steps.
pub const TIGHT: u8 = 0x80;
/// In a cell's `length`: some of the cell is in an obstacle or out of the field.
pub const BLOCKED: u8 = 0x40;

/// Where a flock may fly. It takes 16 KB and millions of cycles to make, so make it a `static`.
#[repr(C)]
pub struct Course {
    /// For each fine cell, the `length` of the way out from the nearest obstacle.
    pub(super) lengths: [u8; COLUMNS * ROWS],
    pub(super) bearings: [u8; COLUMNS * ROWS],
    /// The field's left, top, right and bottom edges, in px.
    pub(super) edges: [i32; 4],
    /// A position in the open, for a boid that finds no other.
    pub(super) haven: u32,
}

impl Course {
    /// A course of these obstacles, whose centres are on the screen. The field is cut to the
    /// screen less 8 px all round.
    ///
    /// # Panics
    /// If there is no open place 20 px square.
    pub const fn new(field: Rect, obstacles: &[Obstacle]) -> Self {
        let edges = [
            pixels(field.min.x, 312),
            pixels(field.min.y, 232),
            pixels(field.max.x, 312),
            pixels(field.max.y, 232),
        ];
        let (mut lengths, mut bearings) =
            ([BLOCKED | TIGHT | GAP; COLUMNS * ROWS], [0; COLUMNS * ROWS]);
        let mut haven = None;
        let mut y = (edges[1] + CELL - 1) / CELL * CELL;
        while y + CELL <= edges[3] {
            let mut x = (edges[0] + CELL - 1) / CELL * CELL;
            while x + CELL <= edges[2] {
                let middle = pair(x + CELL / 2, y + CELL / 2) << POINT;
                let mut cell = survey(x + CELL / 2, y + CELL / 2, obstacles);
                let across = x - 2 * CELL < edges[0] || x + 3 * CELL > edges[2];
                if across || y - 2 * CELL < edges[1] || y + 3 * CELL > edges[3] {
                    cell.length |= TIGHT;
                }
                if cell.length & TIGHT == 0 {
                    haven = Some(middle);
                }
                (lengths[cell_of(middle)], bearings[cell_of(middle)]) = (cell.length, cell.bearing);
                x += CELL;
            }
            y += CELL;
        }
        Self { lengths, bearings, edges, haven: haven.expect("the course has no room to fly") }
    }

    #[inline(always)]
    pub(super) fn at(&self, position: u32) -> Polar {
        let cell = cell_of(position);
        Polar { length: self.lengths[cell], bearing: self.bearings[cell] }
    }
}

const fn pixels(edge: Fixed, most: i32) -> i32 {
    let pixels = edge.to_bits() >> Fixed::FRAC_NBITS;
    if pixels < 8 {
        8
    } else if pixels > most {
        most
    } else {
        pixels
    }
}

/// The cell whose middle is at (`x`, `y`). Distances here are in sixteenths of a pixel.
const fn survey(x: i32, y: i32, mut obstacles: &[Obstacle]) -> Polar {
    let (mut nearest, mut flags) = (Polar { length: GAP, bearing: 0 }, 0);
    while let [Obstacle { centre, radius }, rest @ ..] = obstacles {
        let (dx, dy) = (x * 16 - (centre.x.to_bits() >> 8), y * 16 - (centre.y.to_bits() >> 8));
        let radius = (radius.to_bits() >> 8) + 2;
        let reach = radius + 16 * nearest.length as i32 + 16 * 4 * CELL;
        if dx * dx + dy * dy < reach * reach {
            let gap = (((dx * dx + dy * dy) as u32).isqrt() as i32 - radius + 8) / 16;
            if gap < nearest.length as i32 {
                nearest = Polar::new(dx, dy, if gap < 0 { 0 } else { gap as u8 });
            }
            if square_touches(dx, dy, 16 * CELL / 2, radius) {
                flags |= BLOCKED;
            }
            if square_touches(dx, dy, 16 * CELL * 5 / 2, radius) {
                flags |= TIGHT;
            }
        }
        obstacles = rest;
    }
    Polar { length: nearest.length | flags, ..nearest }
}

const fn square_touches(dx: i32, dy: i32, half_side: i32, radius: i32) -> bool {
    let across = dx.unsigned_abs().saturating_sub(half_side as u32) as i32;
    let down = dy.unsigned_abs().saturating_sub(half_side as u32) as i32;
    across * across + down * down <= radius * radius
}
