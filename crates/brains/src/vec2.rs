//! Positions, velocities and offsets.

use crate::{Fixed, whole};
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// A point or a vector; y grows downwards. All its arithmetic saturates, and rounds alike on both
/// sides of zero, so that nothing drifts one way.
///
/// ```
/// use bestiary_brains::{Vec2, whole};
/// let offset = Vec2::whole(40, 50) - Vec2::whole(10, 10);
/// assert_eq!(offset.length(), 50);
/// assert_eq!(offset.with_length(whole(5)).round(), (3, 4));
/// assert_eq!(Vec2::ZERO.with_length(whole(5)), Vec2::ZERO);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Vec2 {
    /// Rightwards.
    pub x: Fixed,
    /// Downwards.
    pub y: Fixed,
}

impl Vec2 {
    /// The origin; no movement.
    pub const ZERO: Self = Self::whole(0, 0);

    /// A vector of these parts.
    #[inline]
    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// A vector of whole numbers.
    #[inline]
    pub const fn whole(x: i32, y: i32) -> Self {
        Self::new(whole(x), whole(y))
    }

    /// The nearest whole numbers, halves going up.
    #[inline]
    pub const fn round(self) -> (i32, i32) {
        (((self.x.to_bits() >> 11) + 1) >> 1, ((self.y.to_bits() >> 11) + 1) >> 1)
    }

    /// The dot product. It saturates once the two lengths multiply to 524,288, so compare
    /// distances with [`is_within`](Self::is_within).
    #[inline]
    pub fn dot(self, other: Self) -> Fixed {
        narrow(wide(self.x, other.x).saturating_add(wide(self.y, other.y)))
    }

    /// Turned a quarter turn, from +x towards +y.
    #[inline]
    #[must_use]
    pub fn perpendicular(self) -> Self {
        Self::new(self.y.saturating_neg(), self.x)
    }

    /// Whether the length is at most `reach`. Exact, and takes no root.
    #[inline]
    pub fn is_within(self, reach: Fixed) -> bool {
        let squared = wide(self.x, self.x) as u64 + wide(self.y, self.y) as u64;
        reach >= Fixed::ZERO && squared <= wide(reach, reach) as u64
    }

    /// The length, to one part in 10,000 or the nearest 1/4096.
    pub fn length(self) -> Fixed {
        let (x, y) = self.mantissas();
        let (root, exponent) = (hypotenuse(x, y), self.exponent());
        Fixed::from_bits(if exponent < 0 {
            shift_rounding(root, exponent.unsigned_abs())
        } else if root > i32::MAX >> exponent {
            i32::MAX
        } else {
            root << exponent
        })
    }

    /// The vector of this direction and that length. The zero vector stays zero.
    #[must_use]
    pub fn with_length(self, length: Fixed) -> Self {
        let (x, y) = self.mantissas();
        let root = hypotenuse(x, y);
        if root == 0 {
            return Self::ZERO;
        }
        let part = |side: i32| {
            let share = (side << 15) / root;
            narrow(i64::from(share) * i64::from(length.to_bits()) / 8)
        };
        Self::new(part(x), part(y))
    }

    /// Shortened to `limit` if it is longer. As a step towards a goal, it lands exactly on it.
    #[inline]
    #[must_use]
    pub fn limited(self, limit: Fixed) -> Self {
        if self.is_within(limit) { self } else { self.with_length(limit.max(Fixed::ZERO)) }
    }

    /// Both parts scaled to 15 bits, so that roots and ratios need no 64-bit division.
    #[inline]
    pub(crate) fn mantissas(self) -> (i32, i32) {
        let exponent = self.exponent();
        let scale = |part: Fixed| match exponent {
            1.. => shift_rounding(part.to_bits(), exponent as u32),
            _ => part.to_bits() << -exponent,
        };
        (scale(self.x), scale(self.y))
    }

    #[inline]
    fn exponent(self) -> i32 {
        let bits = self.x.to_bits().unsigned_abs() | self.y.to_bits().unsigned_abs();
        17 - bits.leading_zeros() as i32
    }
}

#[inline]
fn wide(a: Fixed, b: Fixed) -> i64 {
    i64::from(a.to_bits()) * i64::from(b.to_bits())
}

#[inline]
fn narrow(product: i64) -> Fixed {
    let half = (1 << (Fixed::FRAC_NBITS - 1)) + (product >> 63);
    let bits = product.saturating_add(half) >> Fixed::FRAC_NBITS;
    Fixed::from_bits(i32::try_from(bits).unwrap_or(if bits < 0 { i32::MIN } else { i32::MAX }))
}

#[inline]
fn shift_rounding(value: i32, places: u32) -> i32 {
    let halves = value.unsigned_abs() >> (places - 1);
    let size = ((halves >> 1) + (halves & 1)) as i32;
    if value < 0 { -size } else { size }
}

/// The rounded length of mantissas. The first guess is within 4%, so two Newton steps are enough.
#[inline]
fn hypotenuse(x: i32, y: i32) -> i32 {
    let (x, y) = (x.unsigned_abs(), y.unsigned_abs());
    let guess = (x.max(y) * 123 + x.min(y) * 51) >> 7;
    if guess == 0 {
        return 0;
    }
    let squared = x * x + y * y;
    let closer = (guess + squared / guess) / 2;
    (closer + squared / closer).div_ceil(2) as i32
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul<Fixed> for Vec2 {
    type Output = Self;
    // Fifty instructions at each use would cost more in cache misses than the call does.
    #[inline(never)]
    fn mul(self, factor: Fixed) -> Self {
        Self::new(narrow(wide(self.x, factor)), narrow(wide(self.y, factor)))
    }
}

impl Mul<i32> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x.saturating_mul_int(factor), self.y.saturating_mul_int(factor))
    }
}

/// Dividing by 0 gives the zero vector: the mean of nothing.
impl Div<i32> for Vec2 {
    type Output = Self;
    #[inline(never)]
    fn div(self, divisor: i32) -> Self {
        if divisor == 0 {
            return Self::ZERO;
        }
        let part = |side: Fixed| Fixed::from_bits(side.to_bits().saturating_div(divisor));
        Self::new(part(self.x), part(self.y))
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
