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
    let build = |what: &str, flag: Option<&str>| {
        let mut build = command(env!("CARGO"), root(), &["tool", "build", "--project"]);
        let (start, cpu) = (Instant::now(), cpu_seconds());
        succeeds(build.arg(folder.path()).args(flag));
        let wall = format!("{:.1}", start.elapsed().as_secs_f64());
        let cpu = cpu.zip(cpu_seconds()).map(|(before, after)| format!("{:.1}", after - before));
        vec![what.into(), flag.unwrap_or_default().into(), wall, cpu.unwrap_or_default()]
    };

    let mut rows = Vec::new();
    for (flag, speed, look) in [(None, 1, "slime"), (Some("--quick"), 2, "beetle")] {
        build("The first build", flag);
        rows.push(build("Nothing", flag));
        let [old, new] = [speed, speed + 1].map(|speed| format!("speed: whole({speed})"));
        edit(&file(tutorial::FILE), &old, &new);
        rows.push(build("The enemy's code", flag));
        let picture = |name| file(&format!("assets/art/classics/{name}@16x16.png"));
        fs::write(picture("skull"), fs::read(picture(look)).unwrap()).unwrap();
        rows.push(build("Its picture", flag));
    }
    table("From an edit to a new disc", &["What changed", "Flag", "Seconds", "CPU seconds"], &rows);
}
