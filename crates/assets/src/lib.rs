//! Editable sources into the console's formats.

pub mod art;
pub mod icon;
pub mod text;
