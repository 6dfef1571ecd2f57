//! Each exhibit's mean and worst frame, at its defaults, with the player running about.

use crate::common::{Host, Machine, exhibits};
use crate::crowds::runner;
use crate::duckstation::Cost;
use crate::harness::Disc;
use crate::measure::{Run, busy, each, grouped, share, table};
use bestiary::Timing;
use bestiary_console::gpu::Video;
use bestiary_console::pad::Buttons;

struct Row {
    name: String,
    place: (usize, usize),
    /// Pressed on entering.
    buttons: Buttons,
    frames: usize,
}

pub fn print() {
    let mut rows = Vec::new();
    for (chapter, exhibit, name) in exhibits() {
        let row = |kind: &str, buttons, frames| Row {
            name: format!("{name}{kind}"),
            place: (chapter, exhibit),
            buttons,
            frames,
        };
        if name == "Swarm" {
            rows.push(row(", hunters", Buttons::NONE, 3600));
            rows.push(row(", hunters, X-ray and meter", Buttons::TRIANGLE | Buttons::SELECT, 1200));
            rows.push(row(", flock", Buttons::SQUARE, 3600));
        } else {
            rows.push(row("", Buttons::NONE, 600));
        }
    }
    let heads = [
        "Exhibit",
        "Enemies",
        "Mean",
        "think",
        "build",
        "GPU wait",
        "Worst",
        "think",
        "build",
        "GPU wait",
        "Missed",
        "DuckStation GPU",
        "DMA",
    ];
    table(
        "Each exhibit's frame, in cycles and as a share of the frame",
        &heads,
        &each(rows, measure),
    );
}

fn measure(Row { name, place, buttons, frames }: Row) -> Vec<String> {
    let (mut disc, mut host) = (Disc::running(), Host::new(Video::Ntsc));
    let input = || [buttons].into_iter().chain(runner(1)).take(frames);
    disc.visit(place.0, place.1);
    let run = Run::of(&mut disc, input());

    // The host writes the same packets, and can read them.
    host.visit(place.0, place.1);
    let duckstation = input().fold(Cost::default(), |worst, buttons| {
        host.hold(buttons, 1);
        worst.max(Cost::of(&host.frames))
    });

    let parts: [fn(&Timing) -> u32; 3] = [|it| it.think, |it| it.build, |it| it.gpu_wait];
    let mut cells = vec![name, grouped(disc.probe().enemies), share(run.mean(busy))];
    cells.extend(parts.map(|part| grouped(run.mean(part))));
    cells.push(share(busy(run.worst())));
    cells.extend(parts.map(|part| grouped(part(run.worst()))));
    cells.extend([grouped(run.missed), share(duckstation.gpu), share(duckstation.dma)]);
    cells
}
