//! What a call to each of the library's minds costs. Their documentation quotes these figures.

use crate::measure::{grouped, table};
use bestiary_tools::build;
use bestiary_tools::emulator::{Emulator, Options};
use std::path::Path;

pub fn print() {
    let mut args = build::Args::default();
    args.project = Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/baselines"));
    args.bin = Some("minds".into());
    args.out = Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("baselines"));
    let cue = build::run(args).unwrap().cue;

    // The disc times itself, and logs a line for each row.
    let mut options = Options::default();
    options.tty = true;
    let (mut emulator, mut log) = (Emulator::boot_with(&cue, &options).unwrap(), String::new());
    while !log.contains("all timed") {
        assert!(emulator.frame() < 3000, "the minds' disc has not finished:\n{log}");
        emulator.run_frame();
        log += &emulator.take_tty();
    }
    let rows = log.lines().filter_map(|line| line.trim().split_once(" takes "));
    let rows = rows.map(|(call, cycles)| vec![call.into(), grouped(cycles.parse().unwrap())]);
    table("The library's minds", &["Call", "Cycles"], &rows.collect::<Vec<_>>());
}
