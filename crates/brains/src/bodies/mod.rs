//! Solid bodies that pass through neither walls nor each other.
//!
//! Bodies are upright squares and move one at a time, each axis in turn, only as far as there is
//! room. So nothing ever overlaps and nothing needs pushing apart. What a blocked body could not
//! walk forwards it walks sideways, round the corner or the body in its way; and one that has
//! been held up by others for a while gives way in a random direction, and has those that it
//! meets do the same, which loosens a jam. At a door, whoever is edging in has the right of way.
//!
//! The weakness: nobody can shove, so a body that stands still in a narrow door shuts it.
//!
//! ```
//! use bestiary_brains::bodies::{Blocker, Bodies, Params};
//! use bestiary_brains::grid::{ArrayGrid, Layout};
//! use bestiary_brains::{Rng, Vec2, whole};
//!
//! let grid = ArrayGrid::<64>::new(Layout::new(8, 8).placed(Vec2::ZERO, 8));
//! let (params, mut rng) = (Params::DEFAULT, Rng::default());
//! let mut bodies = Bodies::<2>::new();
//! bodies.place(&grid, 0, Vec2::whole(10, 30), whole(6))?;
//! bodies.place(&grid, 1, Vec2::whole(20, 30), whole(12))?;
//!
//! let decision = bodies.walk(&params, &grid, 0, Vec2::whole(2, 0), &mut rng);
//! assert_eq!(decision.position.x, 11);
//! assert_eq!(decision.blocker, Some(Blocker::Body(1)));
//! # Ok::<(), bestiary_brains::bodies::Error>(())
//! ```
//!
//! A body wider than a cell does not fit every way that a [`flow`](crate::flow) field finds. Give
//! such bodies a field on a second grid, moved by half a cell, in which a cell is open if the four
//! that it covers are. Before building a wall, ask [`Bodies::first_in`] whether anyone is there.
//!
//! # Cost
//! 16 bytes a body, and 1 KB for the buckets in which they are filed by place. A step looks only at
//! the bodies nearby. Among 80 it takes about 860 cycles when they are scattered, and 1,900 when
//! all are in one crush. To halve that, walk each body on every other tick, twice as far.
//!
//! # Range
//! Up to 255 bodies, 1 to 32 px wide, within 500,000 px of (0, 0). A step is cut to one cell, or
//! to 8 px, on each axis.

mod walk;

use crate::grid::{Cell, Direction, Grid, GridNode};
use crate::{Fixed, Rect, Vec2, whole};
use core::fmt;

/// The buckets are 8 px squares that repeat every 32, so they serve a world of any size.
const BUCKETS: usize = 32;
const BUCKET_SHIFT: u32 = 3 + Fixed::FRAC_NBITS;
const WORLD: i32 = whole(500_000).to_bits();

/// How a body behaves when something is in its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Params {
    /// Whether it steps round other bodies. Turn it off for a player, or to stand and fight.
    /// Default: on.
    pub sidesteps: bool,
    /// Ticks that others may hold it up before it gives way, at most 255. Default: 16.
    pub patience: u16,
    /// Ticks for which it gives way, at most 255. With 0 it never does. Default: 10.
    pub give_way_ticks: u16,
}

impl Params {
    /// The defaults.
    pub const DEFAULT: Self = Self { sidesteps: true, patience: 16, give_way_ticks: 10 };
}

impl Default for Params {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// What was in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocker {
    /// A wall, or the edge of the grid.
    Wall(Cell),
    /// The body in this slot.
    Body(usize),
}

/// How a step went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// Where the body's centre is now.
    pub position: Vec2,
    /// The first thing that cut the step short.
    pub blocker: Option<Blocker>,
    /// Whether it was giving way, and not going where it was asked.
    pub is_giving_way: bool,
}

/// Why a body could not be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// It would overlap this.
    Blocked(Blocker),
    /// The slot, the width or the position is out of range.
    OutOfRange,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blocked(Blocker::Wall(Cell { x, y })) => {
                write!(formatter, "the body would overlap the wall in column {x} of row {y}")
            }
            Self::Blocked(Blocker::Body(slot)) => {
                write!(formatter, "the body would overlap the one in slot {slot}")
            }
            Self::OutOfRange => {
                formatter.write_str("the body's slot, width or position is out of range")
            }
        }
    }
}

impl core::error::Error for Error {}

/// Up to `N` bodies, in slots that you number: keep a monster's body at the monster's own index.
#[derive(Clone, Debug)]
pub struct Bodies<const N: usize> {
    bodies: [Body; N],
    /// The first body in each bucket. Here and in `Body::next` slots count from 1, and 0 is none.
    buckets: [u8; BUCKETS * BUCKETS],
    /// Half the width of the widest body yet, which says how many buckets a search must cover.
    widest: i32,
}

/// Lengths are the bits of a [`Fixed`]: `WORLD` keeps them from overflowing.
#[derive(Clone, Copy, Debug)]
struct Body {
    centre: [i32; 2],
    /// Half the width; 0 in an empty slot.
    half: i32,
    next: u8,
    held_up: u8,
    giving_way: u8,
    /// Where it goes while it gives way.
    swerve: Direction,
}

impl Body {
    const NONE: Self = Self {
        centre: [0; 2],
        half: 0,
        next: 0,
        held_up: 0,
        giving_way: 0,
        swerve: Direction::Right,
    };

    #[inline]
    fn position(&self) -> Vec2 {
        Vec2::new(Fixed::from_bits(self.centre[0]), Fixed::from_bits(self.centre[1]))
    }
}

impl<const N: usize> Bodies<N> {
    /// No bodies.
    pub const fn new() -> Self {
        const { assert!(N <= 255, "there is room for at most 255 bodies") };
        Self { bodies: [Body::NONE; N], buckets: [0; BUCKETS * BUCKETS], widest: 0 }
    }

    /// Removes every body.
    pub fn clear(&mut self) {
        self.bodies.fill(Body::NONE);
        self.buckets.fill(0);
        self.widest = 0;
    }

    /// Puts a body `width` px wide in a slot, in place of any that was there.
    ///
    /// # Errors
    /// If there is no room for it, nothing changes.
    pub fn place(
        &mut self,
        grid: &Grid<impl AsRef<[GridNode]>>,
        slot: usize,
        position: Vec2,
        width: Fixed,
    ) -> Result<(), Error> {
        let (centre, half) = ([position.x.to_bits(), position.y.to_bits()], width.to_bits() / 2);
        let in_world = centre.iter().all(|part| (-WORLD..=WORLD).contains(part));
        if slot >= N || !in_world || !(whole(1)..=whole(32)).contains(&width) {
            return Err(Error::OutOfRange);
        }
        let corner = |by: i32| {
            grid.layout().cell_at(position + Vec2::new(Fixed::from_bits(by), Fixed::from_bits(by)))
        };
        let (first, last) = (corner(-half), corner(half - 1));
        let mut blocker = (first.y..=last.y)
            .flat_map(|y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
            .find(|&cell| !grid.is_open(cell))
            .map(Blocker::Wall);
        self.each_within(centre, [half; 2], |other| {
            blocker = blocker.or((other != slot).then_some(Blocker::Body(other)));
        });
        if let Some(blocker) = blocker {
            return Err(Error::Blocked(blocker));
        }
        self.remove(slot);
        self.bodies[slot] = Body { centre, half, ..Body::NONE };
        self.widest = self.widest.max(half);
        self.file(slot);
        Ok(())
    }

    /// Empties a slot.
    pub fn remove(&mut self, slot: usize) {
        if self.position(slot).is_some() {
            self.unfile(slot);
            self.bodies[slot] = Body::NONE;
        }
    }

    /// The centre of the body in a slot, if there is one.
    #[inline]
    pub fn position(&self, slot: usize) -> Option<Vec2> {
        self.bodies.get(slot).filter(|body| body.half > 0).map(Body::position)
    }

    /// The lowest slot whose body overlaps `area`, which may be a single point, and that `accept`
    /// says yes to. To touch is not to overlap.
    pub fn first_in(&self, area: Rect, mut accept: impl FnMut(usize) -> bool) -> Option<usize> {
        let span = |min: Fixed, max: Fixed| {
            let half = |edge: Fixed| edge.to_bits().clamp(-WORLD, WORLD) >> 1;
            let (min, max) = (half(min), half(max));
            (min + max, (max - min).max(0))
        };
        let ((x, across), (y, down)) = (span(area.min.x, area.max.x), span(area.min.y, area.max.y));
        let mut first = None;
        self.each_within([x, y], [across, down], |slot| {
            if first.is_none_or(|first| slot < first) && accept(slot) {
                first = Some(slot);
            }
        });
        first
    }

    /// Visits the bodies that overlap the box that reaches so far each way from `centre`.
    #[inline]
    fn each_within(&self, centre: [i32; 2], reach: [i32; 2], mut visit: impl FnMut(usize)) {
        let buckets = |axis: usize| {
            let first = (centre[axis] - reach[axis] - self.widest) >> BUCKET_SHIFT;
            let last = (centre[axis] + reach[axis] + self.widest) >> BUCKET_SHIFT;
            first..(last + 1).min(first + BUCKETS as i32)
        };
        let columns = buckets(0);
        let (left, top) = (centre[0] - reach[0], centre[1] - reach[1]);
        let (right, bottom) = (centre[0] + reach[0], centre[1] + reach[1]);
        for y in buckets(1) {
            for x in columns.clone() {
                let mut slot = usize::from(self.buckets[bucket(x, y)]).wrapping_sub(1);
                while let Some(body) = self.bodies.get(slot) {
                    let overlaps = |axis: usize, low: i32, high: i32| {
                        low < body.centre[axis] + body.half && body.centre[axis] - body.half < high
                    };
                    if overlaps(0, left, right) && overlaps(1, top, bottom) {
                        visit(slot);
                    }
                    slot = usize::from(body.next).wrapping_sub(1);
                }
            }
        }
    }

    fn file(&mut self, slot: usize) {
        let first = &mut self.buckets[bucket_at(self.bodies[slot].centre)];
        self.bodies[slot].next = core::mem::replace(first, slot as u8 + 1);
    }

    fn unfile(&mut self, slot: usize) {
        let Body { centre, next, .. } = self.bodies[slot];
        let mut link = &mut self.buckets[bucket_at(centre)];
        while usize::from(*link) != slot + 1 {
            let before = usize::from(*link) - 1;
            link = &mut self.bodies[before].next;
        }
        *link = next;
    }
}

impl<const N: usize> Default for Bodies<N> {
    fn default() -> Self {
        Self::new()
    }
}

#[inline]
fn bucket(x: i32, y: i32) -> usize {
    y as usize % BUCKETS * BUCKETS + x as usize % BUCKETS
}

#[inline]
fn bucket_at([x, y]: [i32; 2]) -> usize {
    bucket(x >> BUCKET_SHIFT, y >> BUCKET_SHIFT)
}
