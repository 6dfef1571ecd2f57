//! Builds, masters, checks and plays PlayStation 1 discs.

mod apt;
pub mod build;
mod cache;
pub mod check;
pub mod disc;
pub mod elf;
pub mod emulator;
mod files;
pub mod locate;
pub mod paths;
pub mod play;
mod process;
mod region;
pub mod release;
pub mod run;
pub mod script;
pub mod web;

pub use region::Region;
