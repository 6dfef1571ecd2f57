//! The colours of the HUD and the X-rays.

use bestiary_console::gpu::{Blend, Colour};

pub const WHITE: Colour = Colour::WHITE;
pub const RED: Colour = Colour::hex(0xFF5850);
pub const ORANGE: Colour = Colour::hex(0xFF9838);
pub const YELLOW: Colour = Colour::hex(0xFFE858);
pub const GREEN: Colour = Colour::hex(0x68F078);
pub const CYAN: Colour = Colour::hex(0x60E8F0);
pub const BLUE: Colour = Colour::hex(0x60A0FF);
pub const VIOLET: Colour = Colour::hex(0xD890FF);

/// Ordinary text.
pub const PARCHMENT: Colour = Colour::hex(0xE8DCC0);
/// What is chosen or important.
pub const GOLD: Colour = Colour::hex(0xF8C858);
/// What is secondary.
pub const GREY: Colour = Colour::hex(0x9890A8);
/// Empty gauges and rules.
pub const SLATE: Colour = Colour::hex(0x484060);
/// Behind text.
pub const INK: Colour = Colour::hex(0x100C18);
/// Halves the light of whatever is under it.
pub const SHADE: Colour = Colour::hex(0x080410).blended(Blend::Half);
