//! The built disc, played in Beetle PSX.

#[path = "../common/mod.rs"]
mod common;
mod harness;
mod rig;

mod boot;
mod cards;
mod classics;
mod crashes;
mod exhibits;
mod pads;
mod pictures;
mod soak;
mod video;
mod zombie;
