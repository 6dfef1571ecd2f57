//! The whole game, played on the host with the pad alone.

#[path = "../common/mod.rs"]
mod common;

mod controls;
mod lab;
mod packets;
mod site;
mod soak;
