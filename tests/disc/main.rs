//! The built disc, played in Beetle PSX.

#[path = "../common/mod.rs"]
mod common;
mod harness;

mod boot;
mod classics;
mod exhibits;
mod pictures;
mod soak;
mod video;
