//! The tables that Set Pattern plays.

use bestiary_brains::pattern::Leg;
pub use bestiary_brains::pattern::MARCH;

/// Climbs, hangs, swoops along the floor and loops home.
pub const DIVE: &[Leg] = &[
    Leg::new(1, -1, 22),
    Leg::new(1, 0, 16),
    Leg::new(0, 0, 14),
    Leg::new(1, 4, 12),
    Leg::new(2, 3, 4),
    Leg::new(3, 1, 4),
    Leg::new(3, -1, 4),
    Leg::new(2, -3, 6),
    Leg::new(-1, -2, 12),
    Leg::new(-2, 0, 29),
    Leg::new(-2, 1, 6),
];

/// A figure of eight, a shudder and a slam.
pub const DANCE: &[Leg] = &[
    Leg::new(1, -1, 14),
    Leg::new(2, 0, 6),
    Leg::new(2, 2, 14),
    Leg::new(2, 0, 6),
    Leg::new(1, -1, 14),
    Leg::new(-1, -1, 14),
    Leg::new(-2, 0, 6),
    Leg::new(-2, 2, 7),
    Leg::new(2, 0, 2),
    Leg::new(-2, 0, 4),
    Leg::new(2, 0, 2),
    Leg::new(0, 0, 8),
    Leg::new(0, 5, 8),
    Leg::new(0, 0, 10),
    Leg::new(-1, -1, 40),
];
