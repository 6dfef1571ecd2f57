//! The meter: what the frame cost, and how many enemies it carried.

use crate::art;
use crate::probe::Timing;
use crate::stage::palette::{GREEN, GREY, PARCHMENT, RED, YELLOW};
use crate::stage::{Canvas, FIELD_TOP, layers, safe, text};

const WIDTH: i32 = 70;

pub fn meter(canvas: &mut Canvas, timing: &Timing, enemies: u32) {
    let (left, top, cost) = (safe::RIGHT - WIDTH, FIELD_TOP + 5, canvas.frame_cost);
    let colour = match cost {
        0..80 => GREEN,
        80..100 => YELLOW,
        _ => RED,
    };
    let row = |canvas: &mut Canvas, row: i32, value: &str| {
        let corner = (safe::RIGHT - art::TINY.width(value), top + 7 * row);
        canvas.text(&art::TINY, value, corner, PARCHMENT);
    };
    canvas.kept(layers::METER, timing.missed << 16 ^ enemies, |canvas| {
        canvas.panel((left - 3, top - 3), (WIDTH + 6, 32));
        for (row, name) in (1..).zip(["CYCLES", "ENEMIES", "MISSED"]) {
            canvas.text(&art::TINY, name, (left, top + 7 * row), GREY);
        }
        row(canvas, 2, &text!("{enemies}"));
        row(canvas, 3, &text!("{}", timing.missed));
    });
    canvas.gauge((left + 1, top + 1), (WIDTH - 24, 3), (cost as i32, 100), colour);
    row(canvas, 0, &text!("{cost}%"));
    row(canvas, 1, &text!("{}", timing.cycles));
}
