//! Editable sources into the console's formats.
