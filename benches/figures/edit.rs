//! From an edit to a new disc, on a copy of the project that has the tutorial's enemy.

use crate::copy::{command, edit, root, succeeds};
use crate::measure::table;
use crate::tutorial;
use std::fs;
use std::time::Instant;

/// The CPU seconds of all finished child processes, where the system tells.
fn cpu_seconds() -> Option<f64> {
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    let ticks = stat.rsplit_once(')')?.1.split_whitespace().skip(13).take(2);
    ticks.map(|ticks| Some(ticks.parse::<f64>().ok()? / 100.0)).sum()
}

pub fn print() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    tutorial::apply_to_a_copy(folder.path());
    let build = |what: &str| {
        let (start, cpu) = (Instant::now(), cpu_seconds());
        succeeds(
            command(env!("CARGO"), root(), &["tool", "build", "--project"]).arg(folder.path()),
        );
        let cpu = cpu.zip(cpu_seconds()).map(|(before, after)| format!("{:.1}", after - before));
        vec![what.into(), format!("{:.1}", start.elapsed().as_secs_f64()), cpu.unwrap_or_default()]
    };
    build("The first build");

    let mut rows = vec![build("Nothing")];
    edit(&file(tutorial::FILE), "speed: whole(1)", "speed: whole(2)");
    rows.push(build("The enemy's code"));
    let [skull, slime] =
        ["skull", "slime"].map(|name| format!("assets/art/classics/{name}@16x16.png"));
    fs::write(file(&skull), fs::read(file(&slime)).unwrap()).unwrap();
    rows.push(build("Its picture"));
    table("From an edit to a new disc", &["What changed", "Seconds", "CPU seconds"], &rows);
}
