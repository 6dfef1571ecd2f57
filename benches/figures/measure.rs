//! What the sections share: timing a run of frames, and printing a table.

use crate::common::Machine;
use crate::harness::{Core, cores, in_parallel};
use bestiary::Timing;
use bestiary_console::gpu::Video;
use bestiary_console::pad::Buttons;
use bestiary_tools::Region;
use std::sync::OnceLock;

/// The timing of each frame of a run.
pub struct Run {
    frames: Vec<Timing>,
    pub missed: u32,
}

impl Run {
    /// Plays one frame for each of `input`.
    pub fn of(machine: &mut impl Machine, input: impl Iterator<Item = Buttons>) -> Self {
        Self::of_two(machine, input.map(|buttons| [buttons, Buttons::NONE]))
    }

    /// The same with two pads.
    pub fn of_two(machine: &mut impl Machine, input: impl Iterator<Item = [Buttons; 2]>) -> Self {
        let start = machine.probe().timing;
        let play = |buttons| {
            machine.frame_with(buttons);
            machine.probe().timing
        };
        let frames: Vec<_> = input.map(play).collect();
        Self { missed: frames.last().unwrap().missed - start.missed, frames }
    }

    pub fn mean(&self, part: impl Fn(&Timing) -> u32) -> u32 {
        let sum: u64 = self.frames.iter().map(|frame| u64::from(part(frame))).sum();
        (sum / self.frames.len() as u64) as u32
    }

    /// The share of a frame that the fullest one took, all but the wait for the vertical blank;
    /// and any that were missed.
    pub fn worst(&self, region: Region) -> String {
        let video = if region == Region::Eu { Video::Pal } else { Video::Ntsc };
        let busy = self.frames.iter().map(|frame| frame.cycles + frame.gpu_wait).max().unwrap();
        let share = format!("{:.1}%", 100.0 * f64::from(busy) / f64::from(video.frame_cycles()));
        if self.missed == 0 { share } else { format!("{share}, {} missed", grouped(self.missed)) }
    }
}

/// Prints a table that has a row for each of `rows`, and a column for each core.
pub fn in_each_core<T: Sync>(
    title: &str,
    head: &str,
    rows: &[(String, T)],
    measure: impl Fn(&Core, &T) -> String + Sync,
) {
    let cells = rows.iter().flat_map(|row| cores().iter().map(move |&core| (core, &row.1)));
    let cells = each(cells.collect(), |(core, row)| measure(core, row));
    let lines = rows.iter().zip(cells.chunks(cores().len()));
    let lines: Vec<_> =
        lines.map(|(row, cells)| [std::slice::from_ref(&row.0), cells].concat()).collect();
    let names: Vec<_> = cores().iter().map(|core| core.name()).collect();
    table(
        title,
        &[head].into_iter().chain(names.iter().map(String::as_str)).collect::<Vec<_>>(),
        &lines,
    );
}

/// `work` done on each item, side by side, with the results in order.
fn each<T: Send, R: Send + Sync>(items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
    in_parallel(items.into_iter().zip(&results).collect(), |(item, result)| {
        result.get_or_init(|| work(item));
    });
    results.into_iter().map(|result| result.into_inner().unwrap()).collect()
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u32) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Prints a Markdown table, ready for the docs. All columns but the first are set to the right.
pub fn table(title: &str, heads: &[&str], rows: &[Vec<String>]) {
    let width = |column: usize| {
        rows.iter().map(|row| row[column].len()).fold(heads[column].len(), usize::max)
    };
    let line = |cell: &dyn Fn(usize) -> String| {
        let padded = (0..heads.len()).map(|column| match (cell(column), width(column)) {
            (text, width) if column == 0 => format!("{text:<width$}"),
            (text, width) => format!("{text:>width$}"),
        });
        println!("| {} |", padded.collect::<Vec<_>>().join(" | "));
    };
    println!("\n## {title}\n");
    line(&|column| heads[column].into());
    line(&|column| "-".repeat(width(column).max(2) - 1) + if column == 0 { "-" } else { ":" });
    rows.iter().for_each(|row| line(&|column| row[column].clone()));
}
