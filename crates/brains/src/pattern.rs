//! Set Pattern: read the moves from a table.
//!
//! The enemy is only a cursor; the behaviour is data. The same few lines march a sentry, fly a
//! dive and dance a boss, and a designer can change them without touching code.
//!
//! Its weakness is that it never reacts. That is also its charm: players love to learn a pattern.
//!
//! ```
//! use bestiary_brains::pattern::{Follower, Leg, Params};
//! use bestiary_brains::{Rect, Vec2};
//!
//! const ZIGZAG: &[Leg] = &[Leg::new(1, 1, 10), Leg::new(1, -1, 10)];
//! let mut skull = Follower::new(Vec2::whole(100, 100));
//! for _ in 0..20 {
//!     skull.think(&Params::DEFAULT, ZIGZAG, Rect::whole(0, 0, 320, 240));
//! }
//! assert_eq!(skull.position, Vec2::whole(120, 120));
//! ```
//!
//! # Cost
//! 24 bytes a follower and 4 bytes a leg of the table, and about 310 cycles a tick.
//!
//! # Range
//! Any position, and up to 65,535 legs. An empty table stands still. A leg of 0 steps counts as
//! one of 1, and so does an interval of 0.

use crate::{Fixed, Rect, Vec2, whole};

/// One row of a pattern: so many steps one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    /// Strides rightwards in each step.
    pub across: i8,
    /// Strides downwards in each step.
    pub down: i8,
    /// How many steps.
    pub steps: u16,
}

impl Leg {
    /// A leg of these parts.
    pub const fn new(across: i8, down: i8, steps: u16) -> Self {
        Self { across, down, steps }
    }

    /// One of its steps, in pixels.
    #[inline]
    pub fn step(&self, params: &Params) -> Vec2 {
        Vec2::whole(self.across.into(), self.down.into()) * params.stride
    }
}

/// The classic table: 50 steps right, 10 down and 40 left.
pub const MARCH: &[Leg] = &[Leg::new(1, 0, 50), Leg::new(0, 1, 10), Leg::new(-1, 0, 40)];

/// How a table is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Params {
    /// Pixels in a stride. Default: 2.
    pub stride: Fixed,
    /// Ticks from one step to the next. Default: 2.
    pub interval: u16,
}

impl Params {
    /// The defaults.
    pub const DEFAULT: Self = Self { stride: whole(2), interval: 2 };
}

impl Default for Params {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// What a follower did in one tick, and why.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The table's step, or zero between steps.
    pub step: Vec2,
    /// The row of the table that it reads next.
    pub leg: u16,
    /// How many of that row's steps it has taken.
    pub steps_taken: u16,
    /// Whether the table ran out, which puts it back at the start.
    pub has_lapped: bool,
}

/// An enemy that follows a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Follower {
    /// Where it is.
    pub position: Vec2,
    /// Where each lap begins.
    pub start: Vec2,
    leg: u16,
    steps_taken: u16,
    waited: u16,
}

impl Follower {
    /// A follower at the first row of its table, whose laps begin at `start`.
    pub const fn new(start: Vec2) -> Self {
        Self { position: start, start, leg: 0, steps_taken: 0, waited: 0 }
    }

    /// Plays one tick of `table`, within `field`.
    pub fn think(&mut self, params: &Params, table: &[Leg], field: Rect) -> Decision {
        let (mut step, mut has_lapped) = (Vec2::ZERO, false);
        self.waited += 1;
        if self.waited >= params.interval {
            self.waited = 0;
            if let Some(leg) = table.get(usize::from(self.leg)) {
                step = leg.step(params);
                self.steps_taken += 1;
                if self.steps_taken >= leg.steps {
                    (self.leg, self.steps_taken) = (self.leg.wrapping_add(1), 0);
                }
            }
            has_lapped = usize::from(self.leg) >= table.len();
        }
        if has_lapped {
            *self = Self::new(self.start);
        } else {
            self.position += step;
        }
        self.position = field.clamp(self.position);
        Decision { step, leg: self.leg, steps_taken: self.steps_taken, has_lapped }
    }
}
