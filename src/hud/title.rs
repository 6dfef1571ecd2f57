//! The top band: what is on show, and where in the book it is.

use crate::art;
use crate::exhibit::Key;
use crate::stage::palette::{GOLD, GREY, ORANGE, PARCHMENT, WHITE};
use crate::stage::{Canvas, safe, text};
use bestiary_brains::Vec2;

pub const SUBTITLE_TOP: i32 = 25;

/// An exhibit's place in its chapter.
pub struct Place {
    pub chapter: &'static str,
    pub index: usize,
    pub count: usize,
}

pub fn title(canvas: &mut Canvas, name: &str, is_modified: bool, place: &Place) {
    canvas.panorama(&art::BAND_TOP, 0, WHITE);
    let end = canvas.text(&art::TITLE, name, (safe::LEFT, safe::TOP), WHITE);
    if is_modified {
        canvas.text(&art::TINY, "MODIFIED", (end + 3, safe::TOP + 5), ORANGE);
    }
    let mut x = safe::RIGHT;
    // A long chapter has the number alone.
    for index in (0..place.count).rev().filter(|_| place.count <= 9) {
        x -= 6;
        canvas.sprite(art::PIP.frame((index == place.index).into()), (x - 1, safe::TOP + 3), WHITE);
    }
    let x = canvas.write_right(&text!("{}", place.index + 1), (x - 3, safe::TOP + 2), GOLD);
    canvas.write_right(place.chapter, (x - 3, safe::TOP + 2), GREY);
}

pub fn subtitle(canvas: &mut Canvas, text: &str) {
    canvas.write(text, (safe::LEFT, SUBTITLE_TOP), PARCHMENT);
}

/// Says what the X-ray's marks mean, in the tiny font if the ordinary one would not fit.
pub fn legend(canvas: &mut Canvas, keys: &[Key], top: i32) {
    const MARK_WIDTH: i32 = 10;
    const GAP: i32 = 6;
    let width: i32 = keys.iter().map(|key| MARK_WIDTH + art::SMALL.width(key.2) + GAP).sum();
    let (font, drop) =
        if width - GAP <= safe::RIGHT - safe::LEFT { (&art::SMALL, 0) } else { (&art::TINY, 2) };
    let mut x = safe::LEFT;
    for &Key(mark, colour, meaning) in keys {
        canvas.mark(mark, Vec2::whole(x + 4, top + 4), colour);
        x = canvas.text(font, meaning, (x + MARK_WIDTH, top + drop), PARCHMENT) + GAP;
    }
}
