//! Angles, and sines from a table.

use crate::{Fixed, Vec2};

const TURN: i32 = 4096;
const QUARTER: usize = TURN as usize / 4;

/// An angle in 4096ths of a turn. 0 points along +x and a quarter turn along +y.
///
/// ```
/// use bestiary_brains::{Angle, Vec2};
/// assert_eq!(Angle::new(1024).unit(), Vec2::whole(0, 1));
/// assert_eq!(Angle::of(Vec2::whole(-5, 0)).steps(), 2048);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Angle(u16);

impl Angle {
    /// An angle of so many 4096ths of a turn; it wraps.
    #[inline]
    pub const fn new(steps: i32) -> Self {
        Self((steps & (TURN - 1)) as u16)
    }

    /// Where a vector points, to within 4 steps (0.35°). The zero vector points along +x.
    pub fn of(vector: Vec2) -> Self {
        let (x, y) = vector.mantissas();
        let (across, down) = (x.abs(), y.abs());
        if across == 0 && down == 0 {
            return Self(0);
        }
        // Within one octant, atan(r) is close to r·π/4 + 0.273·r·(1 - r).
        let ratio = (across.min(down) << 12) / across.max(down);
        let octant = (ratio * (512 + ((178 * (4096 - ratio)) >> 12)) + 2048) >> 12;
        let quadrant = if down > across { TURN / 4 - octant } else { octant };
        let half = if x < 0 { TURN / 2 - quadrant } else { quadrant };
        Self::new(if y < 0 { -half } else { half })
    }

    /// The angle in 4096ths of a turn, 0 to 4095.
    #[inline]
    pub const fn steps(self) -> i32 {
        self.0 as i32
    }

    /// The sine, rounded to the nearest 1/4096.
    #[inline]
    pub const fn sin(self) -> Fixed {
        let within_half = self.0 as usize % (2 * QUARTER);
        let index = if within_half > QUARTER { 2 * QUARTER - within_half } else { within_half };
        let size = QUARTER_SINE[index] as i32;
        Fixed::from_bits(if self.steps() < TURN / 2 { size } else { -size })
    }

    /// The cosine, rounded to the nearest 1/4096.
    #[inline]
    pub const fn cos(self) -> Fixed {
        Self::new(self.steps() + TURN / 4).sin()
    }

    /// The vector of length 1 that points this way.
    #[inline]
    pub const fn unit(self) -> Vec2 {
        Vec2::new(self.cos(), self.sin())
    }
}

/// The first quarter of the wave, summed by the compiler from the sine's Taylor series.
static QUARTER_SINE: [u16; QUARTER + 1] = {
    const POINT: u32 = 48;
    const HALF_PI: i128 = 0x1_921F_B544_42D2;
    let mut table = [0; QUARTER + 1];
    let mut index = 0;
    while index <= QUARTER {
        let x = HALF_PI * index as i128 / QUARTER as i128;
        let (mut sum, mut term, mut power) = (0, x, 1);
        while power < 20 {
            sum += term;
            term = -((((term * x) >> POINT) * x) >> POINT) / ((power + 1) * (power + 2));
            power += 2;
        }
        table[index] = ((sum + (1 << (POINT - 13))) >> (POINT - 12)) as u16;
        index += 1;
    }
    table
};
