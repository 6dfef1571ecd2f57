//! Small, quick versions of [`Vec2`]'s arithmetic. A flock uses it hundreds of times a tick, on
//! numbers that are known to be small, and so can skip the saturation and the last decimal place.

use crate::{Fixed, Vec2, whole};

/// The largest factor by which a force is scaled.
const MAX_FACTOR: Fixed = whole(64);

/// `vector * factor`, for a vector of up to 8,000.
#[inline(never)]
pub fn scaled(vector: Vec2, factor: Fixed) -> Vec2 {
    let factor = factor.to_bits().clamp(-MAX_FACTOR.to_bits(), MAX_FACTOR.to_bits());
    // `Fixed`'s own product rounds down, which would turn every flock up and to the left.
    let part = |side: Fixed| {
        let product = i64::from(side.to_bits()) * i64::from(factor);
        Fixed::from_bits((product / i64::from(Fixed::ONE.to_bits())) as i32)
    };
    Vec2::new(part(vector.x), part(vector.y))
}

/// `a + b`, where that cannot overflow.
#[inline]
pub fn plus(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::new(a.x.wrapping_add(b.x), a.y.wrapping_add(b.y))
}

/// `a - b`, where that cannot overflow.
#[inline]
pub fn minus(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::new(a.x.wrapping_sub(b.x), a.y.wrapping_sub(b.y))
}

/// Whether two points are within `reach` of each other on both axes. It takes no multiplication.
#[inline]
pub fn is_roughly_within(a: Vec2, b: Vec2, reach: Fixed) -> bool {
    let reach = reach.to_bits().max(0) as u32;
    a.x.to_bits().abs_diff(b.x.to_bits()) <= reach && a.y.to_bits().abs_diff(b.y.to_bits()) <= reach
}

/// A vector of length 1 and a length, to one part in 1,000. The zero vector points along +x.
#[inline(never)]
pub fn direction_and_length(vector: Vec2) -> (Vec2, Fixed) {
    let (x, y) = (vector.x.to_bits(), vector.y.to_bits());
    if x | y == 0 {
        return (Vec2::whole(1, 0), Fixed::ZERO);
    }
    // Bring it to about 14 bits, where squares fit and ratios are fine enough.
    let (mut size, mut halvings, mut doublings) = (x.unsigned_abs() | y.unsigned_abs(), 0, 0);
    while size >= 1 << 15 {
        (size, halvings) = (size >> 2, halvings + 2);
    }
    while size < 1 << 12 {
        (size, doublings) = (size << 3, doublings + 3);
    }
    let [across, down] = [x, y].map(|side| side.unsigned_abs() >> halvings << doublings);
    let guess = (across.max(down) * 123 + across.min(down) * 51) >> 7;
    let root = ((guess + (across * across + down * down) / guess) / 2) as i32;
    let part = |side: i32, size: u32| {
        Fixed::from_bits((size << Fixed::FRAC_NBITS) as i32 / root * side.signum())
    };
    let length = root.min(i32::MAX >> halvings) << halvings >> doublings;
    (Vec2::new(part(x, across), part(y, down)), Fixed::from_bits(length))
}

/// `part / all` by a 32-bit division, which is several times quicker than [`Fixed`]'s own.
/// It is 0 unless `all` is positive.
#[inline(never)]
pub fn share(part: Fixed, all: Fixed) -> Fixed {
    let (mut part, mut all) = (part.to_bits(), all.to_bits());
    while part.unsigned_abs() >= 1 << (31 - Fixed::FRAC_NBITS) {
        (part, all) = (part / 4, all >> 2);
    }
    if all > 0 { Fixed::from_bits((part << Fixed::FRAC_NBITS) / all) } else { Fixed::ZERO }
}
