//! The hunters at full strength: what they leave of a frame, and what happens when nothing is left.

use crate::common::{Host, Machine};
use crate::crowds::{enter, push, runner, slide, slider, turn};
use crate::duckstation::Cost;
use crate::harness::Disc;
use bestiary::Frames;
use bestiary_console::gpu::{Colour, Video};
use bestiary_console::pad::Buttons;

const FRAME: u32 = Video::Ntsc.frame_cycles();
const HUNTERS: u32 = 10_000;

/// Plays on, and checks that each frame has every hunter, one tick and 5% to spare.
fn play_at_60(disc: &mut Disc, input: impl Iterator<Item = Buttons>) {
    let missed = disc.probe().timing.missed;
    for buttons in input {
        let before = disc.probe();
        disc.hold(buttons, 1);
        let now = disc.probe();
        assert_eq!((now.enemies, now.ticks, now.dropped), (HUNTERS, before.ticks + 1, 0));
        assert!(now.timing.cycles + now.timing.gpu_wait <= FRAME / 100 * 95, "{now:?}");
        assert_eq!(now.timing.missed, missed);
    }
}

#[test]
fn ten_thousand_hunters_leave_5_percent_of_3600_frames_free_while_the_player_runs_and_builds() {
    let mut disc = Disc::running();
    enter(&mut disc);
    play_at_60(&mut disc, runner(1).take(3600));
    assert_eq!(disc.probe().timing.missed, 0);
}

#[test]
fn so_does_the_densest_clump() {
    let mut disc = Disc::running();
    enter(&mut disc);
    turn(&mut disc, "Lantern", 1);
    let into_a_corner = std::iter::repeat_n(Buttons::UP | Buttons::LEFT, 1200);
    play_at_60(&mut disc, into_a_corner);
}

#[test]
fn restarting_and_changing_crowd_miss_no_frame_with_xray_and_meter_on() {
    let mut disc = Disc::running();
    disc.press(Buttons::TRIANGLE | Buttons::SELECT);
    enter(&mut disc);
    for frames in [1, 2, 3, 4, 60, 60] {
        disc.wait(frames);
        disc.press(Buttons::SQUARE);
    }
    // Each change of walls restarts it under the lab's panel.
    turn(&mut disc, "Walls", 3);
    disc.wait(60);
    assert_eq!((disc.probe().enemies, disc.probe().timing.missed), (HUNTERS, 0));
}

#[test]
fn every_frame_fits_duckstations_gpu() {
    let mut frames = Box::<Frames>::default();
    drop(frames.begin());
    let empty = Cost::of(&frames);
    frames.begin().sprite(bestiary::art::BOID.frame(0), (0, 0), Colour::WHITE);
    // 16 ticks to start, 2 a pixel, 16 for the palette and 1 for the page.
    let ticks = 16 + 2 * 64 + 16 + 1;
    assert!((2 * (Cost::of(&frames).gpu - empty.gpu)).abs_diff(ticks) <= 1);

    let mut host = Host::new(Video::Ntsc);
    host.press(Buttons::TRIANGLE | Buttons::SELECT);
    enter(&mut host);
    let mut worst = Cost::default();
    for (frame, buttons) in runner(1).take(1200).enumerate() {
        host.hold(if frame == 600 { Buttons::SQUARE } else { buttons }, 1);
        worst = worst.max(Cost::of(&host.frames));
    }
    assert!(worst.gpu <= FRAME / 100 * 95, "{worst:?}");
}

/// The most hunters, and the X-ray too: without it, only some frames overrun.
fn overload(machine: &mut impl Machine) {
    machine.press(Buttons::TRIANGLE);
    enter(machine);
    slide(machine, "Hunters", *slider("Hunters").0.last().unwrap());
}

#[test]
fn an_overloaded_game_slows_down_but_shows_whole_frames_and_plays_as_the_host_does() {
    let (mut disc, mut host) = (Disc::running(), Host::new(Video::Ntsc));
    overload(&mut disc);
    overload(&mut host);
    disc.wait(20);
    // The bottom band is drawn last, over whatever the frame before left.
    let band = |disc: &Disc| disc.emulator.picture().pixels()[320 * 206..].to_vec();
    let (whole_band, start) = (band(&disc), disc.probe());
    let (mut last, mut changes) = (disc.emulator.picture(), 0);
    for _ in 0..300 {
        disc.wait(1);
        assert!(band(&disc) == whole_band);
        changes += u32::from(std::mem::replace(&mut last, disc.emulator.picture()) != last);
    }
    // A torn or half-drawn frame would be one more change than there were frames.
    let end = disc.probe();
    assert!(end.timing.missed - start.timing.missed > 100 && end.enemies == 14_000);
    assert!(changes.abs_diff(end.timing.frames - start.timing.frames) <= 1);

    push(&mut disc, Buttons::START);
    disc.wait(20);
    host.wait(disc.probe().ticks - host.probe().ticks - 1);
    assert_eq!(host.pause(), disc.probe().hash);
}

#[test]
fn an_overloaded_game_loses_no_tap_of_one_frame() {
    let mut disc = Disc::running();
    overload(&mut disc);
    for gap in 0..6 {
        disc.wait(40 + gap);
        disc.hold(Buttons::START, 1);
        disc.wait(20);
        assert_ne!(disc.probe().hash, 0, "the tap after {gap} frames did not pause");
        push(&mut disc, Buttons::START);
    }
}
