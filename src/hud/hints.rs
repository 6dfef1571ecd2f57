//! The bottom band: the buttons that work now.

use crate::art;
use crate::stage::palette::{CYAN, GOLD, GREY, PARCHMENT, WHITE};
use crate::stage::{Canvas, FIELD_BOTTOM, safe};
use bestiary_console::gpu::{Colour, Sprite};
use bestiary_console::pad::Buttons;

const ROW_TOPS: [i32; 2] = [208, 218];
const GAP: i32 = 8;

/// A button, or a pair of them, and what it does.
#[derive(Clone, Copy)]
pub struct Hint<'a> {
    buttons: Buttons,
    action: &'a str,
    value: &'a str,
    colour: Colour,
}

impl<'a> Hint<'a> {
    /// `UP | LEFT` stands for the whole D-pad, and `UP` or `LEFT` for one axis of it.
    pub const fn new(buttons: Buttons, action: &'a str) -> Self {
        Self { buttons, action, value: "", colour: PARCHMENT }
    }

    /// With the present value of what the button changes.
    pub const fn showing(self, value: &'a str) -> Self {
        Self { value, ..self }
    }

    const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }
}

const GLYPHS: [(Buttons, &Sprite); 13] = [
    (Buttons::UP.union(Buttons::LEFT), &art::BUTTON_DPAD),
    (Buttons::UP, &art::BUTTON_UP_DOWN),
    (Buttons::LEFT, &art::BUTTON_LEFT_RIGHT),
    (Buttons::CROSS, &art::BUTTON_CROSS),
    (Buttons::CIRCLE, &art::BUTTON_CIRCLE),
    (Buttons::SQUARE, &art::BUTTON_SQUARE),
    (Buttons::TRIANGLE, &art::BUTTON_TRIANGLE),
    (Buttons::L1, &art::BUTTON_L1),
    (Buttons::R1, &art::BUTTON_R1),
    (Buttons::L2, &art::BUTTON_L2),
    (Buttons::R2, &art::BUTTON_R2),
    (Buttons::START, &art::BUTTON_START),
    (Buttons::SELECT, &art::BUTTON_SELECT),
];

pub fn bottom_band(canvas: &mut Canvas) {
    canvas.panorama(&art::BAND_BOTTOM, FIELD_BOTTOM, WHITE);
}

/// Draws row 0 or row 1.
pub fn hints<'a>(canvas: &mut Canvas, row: usize, hints: impl IntoIterator<Item = Hint<'a>>) {
    let mut x = safe::LEFT;
    for hint in hints {
        x = draw(canvas, &hint, (x, ROW_TOPS[row])) + if row == 0 { GAP } else { GAP / 2 };
    }
}

/// Row 1: the buttons of every chapter. The shoulders are named if `turn_to` says what L1 and R1
/// step through.
pub fn common_hints(canvas: &mut Canvas, turn_to: Option<&str>, start: &str, shows_xray: bool) {
    let row = [
        turn_to.map(|page| Hint::new(Buttons::L1 | Buttons::R1, page).coloured(GREY)),
        turn_to.map(|_| Hint::new(Buttons::L2 | Buttons::R2, "Chapter").coloured(GREY)),
        Some(Hint::new(Buttons::TRIANGLE, "X-ray").coloured(if shows_xray { CYAN } else { GREY })),
        Some(Hint::new(Buttons::START, start).coloured(GREY)),
        Some(Hint::new(Buttons::SELECT, "Meter").coloured(GREY)),
    ];
    hints(canvas, 1, row.into_iter().flatten());
}

fn draw(canvas: &mut Canvas, hint: &Hint, (mut x, y): (i32, i32)) -> i32 {
    let mut undrawn = hint.buttons;
    for &(buttons, glyph) in &GLYPHS {
        if undrawn.contains(buttons) {
            undrawn &= !buttons;
            canvas.sprite(glyph.frame(0), (x, y), WHITE);
            x += i32::from(glyph.frame(0).width);
        }
    }
    x = canvas.write(hint.action, (x + 2, y), hint.colour);
    if hint.value.is_empty() { x } else { canvas.write(hint.value, (x + 3, y), GOLD) }
}
