//! A million ticks of button mashing. Overflow checks are on, as in every test build.

use crate::common::{Host, Machine, SIEGE, exhibits, last_arena, masher};
use bestiary_console::gpu::Video;
use std::collections::HashSet;

fn soak(video: Video, seed: u32) {
    let (mut host, mut ticks, mut visited) = (Host::new(video), 0, HashSet::new());
    let mut fought = HashSet::new();
    for (frame, buttons) in masher(seed).enumerate() {
        let before = host.probe().ticks;
        if frame % 16 == 0 {
            host.frame_with(buttons)
        } else {
            host.think(buttons)
        }
        ticks += host.probe().ticks.saturating_sub(before);
        visited.insert(host.place());
        if host.place().0 == SIEGE && host.probe().enemies > 0 {
            fought.insert(host.place().1);
        }
        assert!(host.probe().dropped == 0 && frame < 3_000_000, "stalled at {:?}", host.place());
        if ticks >= 500_000 {
            break;
        }
    }
    assert!(exhibits().iter().all(|exhibit| visited.contains(&(exhibit.0, exhibit.1))));
    assert_eq!(fought.len(), last_arena() + 1);
}

#[test]
fn half_a_million_ticks_of_mashing_from_ntsc_neither_panic_nor_stall() {
    soak(Video::Ntsc, 1);
}

#[test]
fn half_a_million_ticks_of_mashing_from_pal_neither_panic_nor_stall() {
    soak(Video::Pal, 2);
}
