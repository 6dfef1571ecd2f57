//! Builds, masters, checks and plays PlayStation 1 discs.

pub mod build;
mod cache;
pub mod disc;
pub mod elf;
mod files;
mod process;
mod region;

pub use region::Region;
