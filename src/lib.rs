//! Bestiary, the game.

#![no_std]
#![cfg_attr(target_os = "psx", feature(asm_experimental_arch))]

pub mod tuned;
