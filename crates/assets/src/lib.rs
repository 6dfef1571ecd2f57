//! Editable sources into the console's formats.

pub mod text;
