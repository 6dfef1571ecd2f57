//! The tools at work on someone else's project. These tests install a toolchain and an emulator.

mod build;
mod emulator;
mod play;
mod project;
#[cfg(unix)]
mod run;
