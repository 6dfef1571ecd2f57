//! The tuned flock's frames.

use crate::common::{Host, Machine};
use crate::crowds::{enter, runner, turn};
use crate::harness::Disc;
use bestiary::tuned::flock::Flock;
use bestiary_console::gpu::Video;
use bestiary_console::pad::Buttons;
use bestiary_tools::Region;

const BUDGET: u32 = Video::Ntsc.frame_cycles() / 100 * 95;

fn visit_tuned_flock(machine: &mut impl Machine) {
    enter(machine);
    machine.press(Buttons::SQUARE);
    assert_eq!(machine.probe().enemies as usize, Flock::COUNT);
}

/// Plays, checks that no frame was missed since boot, and returns the most cycles in a frame.
fn worst_frame(disc: &mut Disc, frames: usize, what: &str) -> u32 {
    let (mut worst, mut total, mut thinking) = (0, 0, 0);
    for buttons in runner(4).take(frames) {
        disc.hold(buttons, 1);
        let timing = disc.probe().timing;
        worst = worst.max(timing.cycles);
        (total, thinking) = (total + timing.cycles as usize, thinking + timing.think as usize);
    }
    let (mean, thinking) = (total / frames, thinking / frames);
    println!("{what}: mean {mean} cycles, {thinking} of them thinking; worst {worst}");
    assert_eq!(disc.probe().timing.missed, 0, "{what}");
    worst
}

#[test]
fn the_tuned_flock_leaves_5_percent_of_3600_frames_free_and_ends_as_its_portable_twin_does() {
    let (mut disc, mut host) = (Disc::running(), Host::new(Video::Ntsc));
    visit_tuned_flock(&mut disc);
    visit_tuned_flock(&mut host);
    assert!(worst_frame(&mut disc, 3600, "tuned flock") <= BUDGET);
    runner(4).take(3600).for_each(|buttons| host.think([buttons, Buttons::NONE]));
    assert_eq!(disc.pause(), host.pause());
}

#[test]
fn the_tuned_flock_misses_no_frame_with_xray_and_meter_in_either_standard() {
    for region in [Region::Us, Region::Eu] {
        let mut disc = Disc::running_in(region);
        disc.press(Buttons::TRIANGLE | Buttons::SELECT);
        visit_tuned_flock(&mut disc);
        worst_frame(&mut disc, 500, &format!("{region:?}, X-ray, tuned flock"));
    }
}

#[test]
fn the_tuned_flocks_densest_clump_leaves_5_percent_free_too() {
    let mut disc = Disc::running();
    visit_tuned_flock(&mut disc);
    // With nothing to keep them apart, the boids draw together into a few knots.
    turn(&mut disc, "Separation", -20);
    assert!(worst_frame(&mut disc, 900, "tuned flock in a clump") <= BUDGET);
}
