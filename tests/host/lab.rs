//! The lab, worked with the pad.

use crate::common::{Host, Machine};
use bestiary_console::gpu::Video;
use bestiary_console::pad::Buttons;

const BOUNCE: usize = 1;
const WANDER: usize = 2;
const PATTERN: usize = 3;
const FLIES: usize = 4;
/// Rows, counted up from the top one, past the options.
const DEFAULTS: i32 = -5;
const RESEED: i32 = DEFAULTS - 1;
const RESTART: i32 = DEFAULTS - 2;
const SLOW_MOTION: i32 = DEFAULTS - 3;

fn in_lab(exhibit: usize) -> Host {
    let mut host = Host::new(Video::Ntsc);
    host.visit(0, exhibit);
    host.pause();
    host
}

fn move_cursor(host: &mut Host, rows: i32) {
    (0..rows.abs()).for_each(|_| host.press(if rows < 0 { Buttons::UP } else { Buttons::DOWN }));
}

/// The lab stays open from one exhibit to the next.
fn come_back(host: &mut Host) {
    host.press(Buttons::R1);
    host.press(Buttons::L1);
}

fn step_across(host: &mut Host) -> i32 {
    let before = host.probe().first_enemy.0;
    host.press(Buttons::SQUARE);
    host.probe().first_enemy.0 - before
}

#[test]
fn the_lab_opens_paused_steps_one_tick_and_runs_without_moving_the_player() {
    let mut host = in_lab(BOUNCE);
    let before = host.probe();
    host.wait(30);
    assert_eq!(host.probe(), before);
    assert_eq!((step_across(&mut host), host.probe().ticks), (2, before.ticks + 1));
    host.press(Buttons::CROSS);
    host.hold(Buttons::LEFT, 9);
    let now = host.probe();
    assert_eq!((now.ticks, now.player, now.hash), (before.ticks + 11, before.player, 0));
}

#[test]
fn a_tuned_value_acts_at_once_outlasts_a_visit_elsewhere_and_goes_with_defaults() {
    let mut host = in_lab(WANDER);
    move_cursor(&mut host, 1);
    (0..4).for_each(|_| host.press(Buttons::RIGHT));
    assert_eq!(step_across(&mut host), 3);
    come_back(&mut host);
    assert_eq!(step_across(&mut host), 3);
    move_cursor(&mut host, DEFAULTS);
    host.press(Buttons::CROSS);
    assert_eq!((host.probe().ticks, step_across(&mut host)), (0, 2));
}

#[test]
fn a_variant_set_in_the_lab_lasts_and_one_picked_with_square_does_not() {
    let mut host = Host::new(Video::Ntsc);
    let height_after_a_visit = |host: &mut Host| {
        host.visit(0, PATTERN);
        host.wait(20);
        host.probe().first_enemy.1
    };
    host.visit(0, PATTERN);
    host.press(Buttons::SQUARE);
    assert_eq!(height_after_a_visit(&mut host), 100);
    host.pause();
    move_cursor(&mut host, 1);
    host.press(Buttons::RIGHT);
    host.press(Buttons::START);
    // The dive begins by climbing: ten steps of 2.
    assert_eq!(height_after_a_visit(&mut host), 80);
}

#[test]
fn slow_motion_runs_one_tick_in_four_frames() {
    let mut host = in_lab(BOUNCE);
    move_cursor(&mut host, SLOW_MOTION);
    (0..2).for_each(|_| host.press(Buttons::RIGHT));
    let before = host.probe().ticks;
    host.press(Buttons::CROSS);
    host.wait(39);
    assert_eq!(host.probe().ticks, before + 10);
}

#[test]
fn restart_repeats_the_play_and_reseed_changes_it_until_the_next_visit() {
    let mut host = in_lab(FLIES);
    let flight = |host: &mut Host| [(); 12].map(|()| step_across(host));
    move_cursor(&mut host, RESTART);
    host.press(Buttons::CROSS);
    let first = flight(&mut host);
    host.press(Buttons::CROSS);
    assert_eq!(flight(&mut host), first);
    move_cursor(&mut host, RESEED - RESTART);
    host.press(Buttons::CROSS);
    assert_ne!(flight(&mut host), first);
    come_back(&mut host);
    assert_eq!(flight(&mut host), first);
}

#[test]
fn the_last_row_switches_the_video_mode() {
    let mut host = in_lab(BOUNCE);
    move_cursor(&mut host, -1);
    host.press(Buttons::RIGHT);
    assert_eq!(host.game.video(), Video::Pal);
}
