//! The PlayStation 1, for any game.

#![no_std]
#![warn(missing_docs)]

pub mod gpu;
pub mod pad;
pub mod port;
