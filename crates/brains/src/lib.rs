//! Enemy minds for games on small hardware: no heap, no floats, no `unsafe`.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod angle;
mod id;
mod rect;
mod rng;
mod side;
mod vec2;

pub mod bodies;
pub mod bounce;
pub mod brawler;
pub mod buzz;
pub mod chase;
pub mod flock;
pub mod flow;
pub mod grid;
pub mod gunner;
pub mod patrol;
pub mod pattern;
pub mod scan;
pub mod states;
pub mod swarm;
pub mod threat;
pub mod wander;
pub mod wave;
pub mod yell;

pub use angle::Angle;
pub use id::Id;
pub use rect::Rect;
pub use rng::Rng;
pub use side::Side;
pub use vec2::Vec2;

/// Every quantity that is not a count: ±524,288 in steps of 1/4096.
pub type Fixed = fixed::types::I20F12;

/// A whole number as a [`Fixed`], saturating. For fractions there is `Fixed::lit("0.25")`.
#[inline]
pub const fn whole(number: i32) -> Fixed {
    const LIMIT: i32 = i32::MAX >> Fixed::FRAC_NBITS;
    if number > LIMIT {
        Fixed::MAX
    } else if number < -LIMIT {
        Fixed::MIN
    } else {
        Fixed::from_bits(number << Fixed::FRAC_NBITS)
    }
}
