//! Editable sources into the console's formats.

pub mod art;
pub mod icon;
pub mod sound;
pub mod text;
