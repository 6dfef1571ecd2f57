//! What the sections share: timing a run of frames, and printing a table.

use crate::common::Machine;
use crate::harness::in_parallel;
use bestiary::Timing;
use bestiary_console::gpu::Video;
use bestiary_console::pad::Buttons;
use std::sync::OnceLock;

/// CPU cycles in an NTSC frame.
pub const FRAME: u32 = Video::Ntsc.frame_cycles();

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

    /// The frame that left least to spare.
    pub fn worst(&self) -> &Timing {
        self.frames.iter().max_by_key(|frame| busy(frame)).unwrap()
    }
}

/// All of a frame but the wait for the vertical blank.
pub fn busy(frame: &Timing) -> u32 {
    frame.cycles + frame.gpu_wait
}

/// `work` done on each item, on every core, with the results in order.
pub fn each<T: Send, R: Send + Sync>(items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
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

/// Cycles as a share of a frame.
pub fn share(cycles: u32) -> String {
    format!("{:.1}%", 100.0 * f64::from(cycles) / f64::from(FRAME))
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
