//! Wave Attack: swing on a sine while falling.
//!
//! Its x is not moved but worked out afresh from an angle, so no error builds up and it never
//! drifts. Every side-scrolling shooter has it.
//!
//! Its weakness is that it keeps to one lane, and is slowest, so easiest to hit, at each turn.
//!
//! ```
//! use bestiary_brains::wave::{Params, Swinger};
//! use bestiary_brains::{Rect, Vec2};
//!
//! let mut jellyfish = Swinger::new(Vec2::whole(140, 0));
//! for _ in 0..20 {
//!     jellyfish.think(&Params::DEFAULT, Rect::whole(0, 0, 320, 240));
//! }
//! assert_eq!(jellyfish.position, Vec2::whole(169, 10)); // nearly a quarter turn
//! ```
//!
//! # Cost
//! 16 bytes a swinger, and about 220 cycles a tick.
//!
//! # Range
//! Any position. A divisor or an interval of 0 counts as 1.

use crate::{Angle, Fixed, Rect, Vec2, whole};

/// How a swinger moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Params {
    /// 4096ths of a turn that the angle gains each tick. Default: 50: 81.92 ticks a swing.
    pub rate: u16,
    /// The sine, from -4096 to 4096, is divided by this to give whole pixels. Default: 137: 29
    /// each way.
    pub divisor: u16,
    /// Ticks in which it falls one pixel. Default: 2.
    pub fall_interval: u16,
}

impl Params {
    /// The defaults.
    pub const DEFAULT: Self = Self { rate: 50, divisor: 137, fall_interval: 2 };

    /// How far to the right of its lane's centre a swinger is at this angle.
    #[inline]
    pub fn swing(&self, angle: Angle) -> Fixed {
        whole(angle.sin().to_bits() / i32::from(self.divisor.max(1)))
    }
}

impl Default for Params {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// What a swinger did in one tick, and why.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The angle that it has reached.
    pub angle: Angle,
    /// How far to the right of the lane's centre that puts it.
    pub swing: Fixed,
    /// Whether it left the bottom of the field, and came back at the top.
    pub has_reentered: bool,
}

/// An enemy that falls in a wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swinger {
    /// Where it is.
    pub position: Vec2,
    /// The x about which it swings.
    pub centre: Fixed,
    angle: Angle,
    waited: u16,
}

impl Swinger {
    /// A swinger that starts at `position`, and swings about it.
    pub const fn new(position: Vec2) -> Self {
        Self { position, centre: position.x, angle: Angle::new(0), waited: 0 }
    }

    /// Takes one tick's step, within `field`.
    pub fn think(&mut self, params: &Params, field: Rect) -> Decision {
        self.angle = Angle::new(self.angle.steps() + i32::from(params.rate));
        let swing = params.swing(self.angle);

        let mut y = self.position.y;
        self.waited += 1;
        if self.waited >= params.fall_interval {
            self.waited = 0;
            y = y.saturating_add(whole(1));
        }
        let has_reentered = y > field.max.y;
        let y = if has_reentered { field.min.y } else { y };

        self.position = field.clamp(Vec2::new(self.centre.saturating_add(swing), y));
        Decision { angle: self.angle, swing, has_reentered }
    }
}
