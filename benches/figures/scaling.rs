//! What each creature of a tuned crowd costs, which should not grow with the crowd.

use crate::crowds::{runner, slider};
use crate::limits::tuned;
use crate::measure::{Run, each, grouped, table};

const FRAMES: usize = 600;

pub fn print() {
    let mut rows = Vec::new();
    for dial in ["Hunters", "Boids"] {
        let (values, default) = slider(dial);
        let nearest =
            |wanted: u32| *values.iter().min_by_key(|value| value.abs_diff(wanted)).unwrap();
        let counts = [values[0], nearest(default / 10), nearest(default / 2), default];
        let runs =
            each(counts.to_vec(), |count| Run::of(&mut tuned(dial, count), runner(1).take(FRAMES)));

        // Taking away the smallest crowd's frame leaves out what is paid for any number.
        for (run, count) in runs.iter().zip(counts).skip(1) {
            let apiece = |part: fn(&bestiary::Timing) -> u32| {
                let extra = f64::from(run.mean(part)) - f64::from(runs[0].mean(part));
                format!("{:.1}", extra / f64::from(count - counts[0]))
            };
            let (think, build, both) =
                (apiece(|it| it.think), apiece(|it| it.build), apiece(|it| it.think + it.build));
            rows.push(vec![dial.into(), grouped(count), both, think, build]);
        }
    }
    table("Cycles a creature", &["Crowd", "Count", "Cycles", "think", "build"], &rows);
}
