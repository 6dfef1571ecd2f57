//! Drawing: art in VRAM, and the packets that put it on the screen.

mod art;

pub use art::{Cel, Font, Sprite, Upload};
