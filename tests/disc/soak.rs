//! Button mashing on the disc.

use crate::common::{Machine, masher};
use crate::harness::{Disc, in_parallel};
use std::collections::HashSet;
use std::sync::Mutex;

#[test]
fn twenty_thousand_frames_of_mashing_neither_crash_nor_stall() {
    let visited = Mutex::new(HashSet::new());
    in_parallel(vec![1, 2], |seed| {
        let (mut disc, mut shown) = (Disc::running(), 0);
        for (frame, buttons) in masher(seed).take(10_000).enumerate() {
            disc.frame_with(buttons);
            visited.lock().unwrap().insert(disc.place());
            // The lab can overload a frame, but never this much.
            if frame % 10 == 9 {
                let probe = disc.probe();
                assert!(
                    probe.timing.frames > shown && probe.dropped == 0,
                    "seed {seed}, frame {frame}: {probe:?}"
                );
                shown = probe.timing.frames;
            }
        }
    });
    let visited = visited.into_inner().unwrap();
    assert!(
        visited.len() >= 12 && (0..3).all(|chapter| visited.contains(&(chapter, 0))),
        "{visited:?}"
    );
}
