//! Each classic's rule, seen through the probe.

use crate::common::Machine;
use crate::harness::Disc;
use bestiary_console::pad::Buttons;

type Point = (i32, i32);

/// The console C library's numbers from seed 1.
fn rolls() -> impl Iterator<Item = i32> {
    let next = |state: &u32| Some(state.wrapping_mul(1_103_515_245).wrapping_add(12_345));
    std::iter::successors(Some(1), next).skip(1).map(|state| (state >> 16 & 0x7FFF) as i32)
}

/// Where the first enemy is, from now and for so many ticks.
fn track(disc: &mut Disc, buttons: Buttons, ticks: usize) -> Vec<Point> {
    let mut path = vec![disc.probe().first_enemy];
    for _ in 0..ticks {
        disc.hold(buttons, 1);
        path.push(disc.probe().first_enemy);
    }
    path
}

fn path_of(exhibit: usize, ticks: usize) -> Vec<Point> {
    let mut disc = Disc::running();
    disc.visit(0, exhibit);
    track(&mut disc, Buttons::NONE, ticks)
}

fn steps(path: &[Point]) -> Vec<Point> {
    path.windows(2).map(|pair| (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1)).collect()
}

fn runs(path: &[Point]) -> Vec<Point> {
    let mut steps = steps(path);
    steps.dedup();
    steps
}

#[test]
fn the_imp_flees_and_with_circle_held_comes_to_rest_on_the_player() {
    let mut disc = Disc::running();
    disc.visit(0, 0);
    assert_eq!(steps(&track(&mut disc, Buttons::NONE, 30)), [(1, 1); 30]);
    let chase = track(&mut disc, Buttons::CIRCLE, 80);
    assert_eq!(runs(&chase), [(-1, -1), (-1, 0), (0, 0)]);
    assert_eq!(chase[80], disc.probe().player);
}

#[test]
fn the_slime_starts_at_two_and_one_and_leaves_each_edge_at_two() {
    assert_eq!(runs(&path_of(1, 220)), [(2, 1), (-2, 1), (-2, -2), (-2, 2)]);
}

#[test]
fn the_beetle_goes_right_and_then_where_the_rolls_send_it() {
    // The rolls are up; then up and right, which are blocked; then down.
    assert_eq!(rolls().take(4).map(|roll| roll % 4).collect::<Vec<_>>(), [2, 2, 1, 3]);
    assert_eq!(runs(&path_of(2, 160)), [(2, 0), (0, -2), (0, 0), (0, 2)]);
}

#[test]
fn the_skull_marches_its_table_in_200_ticks() {
    let path = path_of(3, 202);
    let corners = [0, 1, 100, 120, 199, 200, 202].map(|tick| path[tick]);
    assert_eq!(
        corners,
        [(100, 100), (100, 100), (200, 100), (200, 120), (122, 120), (100, 100), (102, 100)]
    );
}

#[test]
fn the_first_of_ten_flies_takes_every_tenth_pair_of_rolls() {
    let rolls: Vec<_> = rolls().take(20 * 50).map(|roll| roll % 5 - 2).collect();
    assert_eq!(
        steps(&path_of(4, 50)),
        rolls.chunks(20).map(|tick| (tick[0], tick[1])).collect::<Vec<_>>()
    );
}

#[test]
fn the_shifter_patrols_for_200_ticks_and_then_rolls_a_bounce() {
    assert_eq!(rolls().next().unwrap() % 6, 2);
    let path = path_of(5, 210);
    assert_eq!(runs(&path[..=200]), [(2, 0), (1, 0), (0, 0), (-1, 0), (-2, 0)]);
    assert_eq!(runs(&path[200..]), [(2, 1)]);
}

#[test]
fn the_jellyfish_swings_on_the_sine_and_reenters_at_the_top() {
    let path = path_of(6, 320);
    for (tick, &place) in (0..).zip(&path) {
        let sine =
            ((f64::from(50 * tick) / 4096.0 * std::f64::consts::TAU).sin() * 4096.0).round() as i32;
        assert_eq!(place, (140 + sine / 137, 44 + tick / 2 % 153), "at {tick}");
    }
}
