//! What all the chapters draw with, and on.

mod canvas;
mod diagram;
mod effects;
pub mod palette;
mod player;
mod text;
mod trail;
pub mod walls;

pub use canvas::Canvas;
pub use diagram::Mark;
pub use effects::{Effects, Emote};
pub use player::Player;
pub(crate) use text::text;
pub use text::{Decimal, Thousandths, wrap};
pub use trail::Trail;

use bestiary_brains::{Fixed, Rect, Vec2, whole};

/// The part of the screen that the HUD leaves free: 38 by 21 cells of 8 pixels.
pub const FIELD: Rect = Rect::whole(8, FIELD_TOP, 312, FIELD_BOTTOM);
pub const FIELD_TOP: i32 = 36;
pub const FIELD_BOTTOM: i32 = 204;

/// Text stays within these edges, which every television shows.
pub mod safe {
    pub const LEFT: i32 = 16;
    pub const RIGHT: i32 = 304;
    pub const TOP: i32 = 12;
    pub const BOTTOM: i32 = 228;
}

/// The point `blend` of the way from `before` to `now`. A jump is not smoothed.
pub fn between(before: Vec2, now: Vec2, blend: Fixed) -> Vec2 {
    let step = now - before;
    if step.x.saturating_abs().max(step.y.saturating_abs()) > whole(16) {
        now
    } else {
        before + step * blend
    }
}
