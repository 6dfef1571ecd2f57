//! Each exhibit's frame, at its defaults, with the player running about.

use crate::common::{Machine, exhibits};
use crate::crowds::runner;
use crate::harness::Core;
use crate::measure::{Run, grouped, in_each_core};
use bestiary_console::pad::Buttons;
use bestiary_tools::Region;

struct Row {
    place: (usize, usize),
    /// Pressed on entering.
    buttons: Buttons,
    frames: usize,
}

pub fn print() {
    let mut rows = Vec::new();
    for (chapter, exhibit, name) in exhibits() {
        let mut row = |kind: &str, buttons, frames| {
            rows.push((
                format!("{name}{kind}"),
                Row { place: (chapter, exhibit), buttons, frames },
            ));
        };
        if name == "Swarm" {
            row(", hunters", Buttons::NONE, 3600);
            row(", flock", Buttons::SQUARE, 3600);
        } else {
            row("", Buttons::NONE, 600);
        }
    }
    let title = "Each exhibit's worst frame: plain / with X-ray and meter; and its mean build";
    in_each_core(title, "Exhibit", &rows, measure);
}

fn measure(core: &Core, &Row { place, buttons, frames }: &Row) -> String {
    let [plain, full] = [Buttons::NONE, Buttons::TRIANGLE | Buttons::SELECT].map(|views| {
        let mut disc = core.running(Region::Us);
        disc.press(views);
        disc.visit(place.0, place.1);
        Run::of(&mut disc, [buttons].into_iter().chain(runner(1)).take(frames))
    });
    let build = grouped(plain.mean(|frame| frame.build));
    format!("{} / {}; {build}", plain.worst(Region::Us), full.worst(Region::Us))
}
