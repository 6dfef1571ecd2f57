//! Random Direction: walk straight, and at the wall roll for a new way.
//!
//! A roll may point at the same wall again. It then simply rolls again on the next tick.
//!
//! Its weakness is that it only decides at a wall, so once it has reached a corner it never
//! leaves the edges again.
//!
//! ```
//! use bestiary_brains::wander::{Params, Wanderer};
//! use bestiary_brains::{Rect, Rng, Side, Vec2};
//!
//! let mut beetle = Wanderer::new(Vec2::whole(318, 100));
//! let field = Rect::whole(0, 0, 320, 240);
//! let decision = beetle.think(&Params::DEFAULT, field, &mut Rng::new(1));
//! assert_eq!(decision.rolled, Some(Side::Up)); // 16838 % 4 is 2
//! ```
//!
//! # Cost
//! 12 bytes a wanderer, and about 350 cycles a tick.
//!
//! # Range
//! Any position. A negative speed counts as 0.

use crate::{Fixed, Rect, Rng, Side, Vec2, whole};

/// How a wanderer moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Params {
    /// Pixels a tick. Default: 2.
    pub speed: Fixed,
}

impl Params {
    /// The defaults.
    pub const DEFAULT: Self = Self { speed: whole(2) };
}

impl Default for Params {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// What a wanderer did in one tick, and why.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The step that it took. The field's edge may have cut it short.
    pub step: Vec2,
    /// The new heading, if it met the edge and rolled for one.
    pub rolled: Option<Side>,
}

/// An enemy that turns at random at each wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanderer {
    /// Where it is.
    pub position: Vec2,
    /// Which way it is going.
    pub heading: Side,
}

impl Wanderer {
    /// A wanderer at `position`, heading right.
    pub const fn new(position: Vec2) -> Self {
        Self { position, heading: Side::Right }
    }

    /// Takes one tick's step, within `field`.
    pub fn think(&mut self, params: &Params, field: Rect, rng: &mut Rng) -> Decision {
        let step = self.heading.unit() * params.speed.max(Fixed::ZERO);
        self.position = field.clamp(self.position + step);
        let is_blocked = self.heading.is_reached(self.position, field);
        let rolled = is_blocked.then(|| Side::ALL[rng.below(4) as usize]);
        self.heading = rolled.unwrap_or(self.heading);
        Decision { step, rolled }
    }
}
