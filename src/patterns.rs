//! The tables in `assets/patterns`, as `build.rs` read them.

use bestiary_brains::pattern::Leg;
pub use bestiary_brains::pattern::MARCH;

include!(concat!(env!("OUT_DIR"), "/patterns.rs"));
