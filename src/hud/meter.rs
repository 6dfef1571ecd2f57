//! The meter: what the frame cost, and how many enemies it carried.

use crate::art;
use crate::probe::Timing;
use crate::stage::palette::{GREEN, GREY, PARCHMENT, RED, YELLOW};
use crate::stage::{Canvas, FIELD_TOP, safe, text};

const WIDTH: i32 = 70;

pub fn meter(canvas: &mut Canvas, timing: &Timing, enemies: u32) {
    let (left, top, cost) = (safe::RIGHT - WIDTH, FIELD_TOP + 5, canvas.frame_cost);
    let colour = match cost {
        0..80 => GREEN,
        80..100 => YELLOW,
        _ => RED,
    };
    canvas.panel((left - 3, top - 3), (WIDTH + 6, 32));
    canvas.gauge((left + 1, top + 1), (WIDTH - 24, 3), (cost as i32, 100), colour);
    let rows = [
        ("", text!("{cost}%")),
        ("CYCLES", text!("{}", timing.cycles)),
        ("ENEMIES", text!("{enemies}")),
        ("MISSED", text!("{}", timing.missed)),
    ];
    for (row, (name, value)) in (0..).zip(rows) {
        let y = top + 7 * row;
        canvas.text(&art::TINY, name, (left, y), GREY);
        canvas.text(&art::TINY, &value, (safe::RIGHT - art::TINY.width(&value), y), PARCHMENT);
    }
}
