//! Bestiary, the game.

#![no_std]
