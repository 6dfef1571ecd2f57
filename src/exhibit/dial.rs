//! The description of a parameter, from which the lab makes a slider or a switch.

use crate::stage::Thousandths;
use bestiary_brains::Fixed;

/// One parameter of `P`. Make it with [`slider!`], [`switch!`] or [`choice!`].
pub struct Dial<P> {
    pub face: Face,
    pub get: fn(&P) -> i32,
    pub set: fn(&mut P, i32),
}

impl<P> Dial<P> {
    /// For a parameter that is only read at the start: changing it restarts the exhibit.
    pub const fn restarting(mut self) -> Self {
        self.face.restarts = true;
        self
    }
}

/// How a dial looks and turns.
#[derive(Clone, Copy)]
pub struct Face {
    pub name: &'static str,
    pub scale: Scale,
    pub restarts: bool,
}

#[derive(Clone, Copy)]
pub enum Scale {
    /// A number, in thousandths of its unit.
    Slider { min: i32, max: i32, step: i32, unit: &'static str },
    /// An index into these names.
    Choice(&'static [&'static str]),
}

impl Scale {
    /// `value` after so many clicks. A slider stops at its ends, and a choice wraps.
    pub fn turned(&self, value: i32, clicks: i32) -> i32 {
        match *self {
            Self::Slider { min, max, step, .. } => (value + clicks * step).clamp(min, max),
            Self::Choice(names) => (value + clicks).rem_euclid(names.len() as i32),
        }
    }
}

/// A number that a slider can hold.
pub trait Tunable: Copy {
    fn to_thousandths(self) -> i32;
    fn from_thousandths(thousandths: i32) -> Self;
}

impl Tunable for Fixed {
    fn to_thousandths(self) -> i32 {
        Thousandths::from(self).0
    }

    fn from_thousandths(thousandths: i32) -> Self {
        let (units, rest) = (thousandths.div_euclid(1000), thousandths.rem_euclid(1000));
        Self::from_bits((units << 12) + ((rest << 12) + 500) / 1000)
    }
}

macro_rules! tunable_integers {
    ($($type:ty),*) => {$(
        impl Tunable for $type {
            fn to_thousandths(self) -> i32 {
                self as i32 * 1000
            }

            fn from_thousandths(thousandths: i32) -> Self {
                (thousandths / 1000) as Self
            }
        }
    )*};
}
tunable_integers!(u8, i8, u16, i16, u32, i32, usize);

/// `slider!("Speed", chase.speed, 0 => 4, by 0.25, "px/tick")`, for a `Fixed` or an integer.
macro_rules! slider {
    ($name:expr, $($field:ident).+, $min:expr => $max:expr, by $step:expr, $unit:expr) => {{
        use $crate::exhibit::{Dial, Face, Scale, Tunable};
        const fn thousandths(value: f64) -> i32 {
            (value * 1000.0 + 0.5_f64.copysign(value)) as i32
        }
        let (min, max, step) = (thousandths($min as f64), thousandths($max as f64), thousandths($step as f64));
        Dial::<Self::Params> {
            face: Face { name: $name, scale: Scale::Slider { min, max, step, unit: $unit }, restarts: false },
            get: |params| params.$($field).+.to_thousandths(),
            set: |params, value| params.$($field).+ = Tunable::from_thousandths(value),
        }
    }};
}

/// `choice!("Map", map, [Map::Open => "open", Map::Maze => "maze"])`, for any `Copy + Eq` field.
macro_rules! choice {
    ($name:expr, $($field:ident).+, [$($value:expr => $label:expr),+ $(,)?]) => {{
        use $crate::exhibit::{Dial, Face, Scale};
        Dial::<Self::Params> {
            face: Face { name: $name, scale: Scale::Choice(&[$($label),+]), restarts: false },
            get: |params| [$($value),+].iter().position(|value| *value == params.$($field).+).unwrap_or(0) as i32,
            set: |params, index| params.$($field).+ = [$($value),+][index as usize],
        }
    }};
}

/// `switch!("Cohesion", coheres)`, for a `bool`.
macro_rules! switch {
    ($name:expr, $($field:ident).+) => {
        $crate::exhibit::choice!($name, $($field).+, [false => "off", true => "on"])
    };
}

pub(crate) use {choice, slider, switch};
