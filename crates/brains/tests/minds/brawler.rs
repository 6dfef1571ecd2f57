//! The brawler's bands, against the three formulas in floats.

use crate::common;
use crate::extremes;

use bestiary_brains::brawler::{Attack, Band, Brawler, Decision, Metric, Params};
use bestiary_brains::{Fixed, Rng, Side, Vec2, whole};
use proptest::prelude::*;

const METRICS: [Metric; 3] = [Metric::Exact, Metric::Quick, Metric::Signed];

fn reference(metric: Metric, dx: f64, dy: f64) -> f64 {
    match metric {
        Metric::Exact => (dx * dx + dy * dy).sqrt(),
        Metric::Quick => (dx.abs() + dy.abs()) / 2.0,
        Metric::Signed => (dx + dy) / 2.0,
        _ => unimplemented!("{metric:?} has no reference"),
    }
}

fn first_sight(metric: Metric, offset: Vec2) -> Decision {
    let position = Vec2::whole(17, -40);
    Brawler::new().think(&Params { metric, ..Params::default() }, position, position + offset)
}

#[test]
fn the_boundaries_are_at_100_and_200_to_the_last_bit() {
    let at_100 = [(Metric::Exact, 60, 80), (Metric::Quick, 130, -70), (Metric::Signed, 250, -50)];
    let least = Vec2::new(Fixed::DELTA, Fixed::ZERO);
    for (metric, dx, dy) in at_100 {
        let (params, mut brawler) = (Params { metric, ..Params::default() }, Brawler::new());
        let edge = Vec2::whole(dx, dy);
        // Out and back again, since the last band must not matter when the margin is 0.
        let walk = [edge, edge + least, edge * 2, edge * 2 + least, edge * 2, edge + least, edge];
        let bands = walk.map(|target| brawler.think(&params, Vec2::ZERO, target).band);
        use Band::*;
        assert_eq!(bands, [Punch, Guard, Guard, Throw, Guard, Guard, Punch], "{metric:?}");
    }
}

#[test]
fn every_pixel_of_the_screen_is_in_the_band_that_floats_give() {
    for metric in METRICS {
        let (mut worst, mut seen) = (0.0_f64, [false; 3]);
        for (dx, dy) in (-320..=320).flat_map(|dx| (-240..=240).map(move |dy| (dx, dy))) {
            let decision = first_sight(metric, Vec2::whole(dx, dy));
            let distance = reference(metric, dx.into(), dy.into());
            let band = usize::from(distance > 100.0) + usize::from(distance > 200.0);
            assert_eq!(decision.band as usize, band, "{metric:?} at ({dx}, {dy})");
            worst = worst.max((decision.distance.to_num::<f64>() - distance).abs());
            seen[band] = true;
        }
        println!("{metric:?}: the worst error in distance is {worst:.4} px");
        assert!(worst <= 1.0 / 16.0 && seen == [true; 3]);
    }
}

#[test]
fn exact_distance_is_within_a_sixteenth_across_a_half_scale_screen() {
    let mut rng = Rng::new(3);
    let mut part = |reach| whole(rng.spread(reach)) + Fixed::from_bits(rng.spread(4095));
    let mut worst = 0.0_f64;
    for _ in 0..200_000 {
        let offset = Vec2::new(part(640), part(480));
        let distance = reference(Metric::Exact, offset.x.to_num(), offset.y.to_num());
        worst = worst.max((Metric::Exact.measure(offset).to_num::<f64>() - distance).abs());
    }
    println!("the worst error over 640x480 px is {worst:.4} px");
    assert!(worst <= 1.0 / 16.0);
}

#[test]
fn the_signed_metric_calls_150_minus_150_zero() {
    assert_eq!(Metric::Signed.measure(Vec2::whole(150, -150)), 0);
    assert_eq!(Metric::Quick.measure(Vec2::whole(150, -150)), 150);
}

#[test]
fn a_margin_stops_flicker_while_the_target_trembles_on_a_boundary() {
    for (metric, boundary) in METRICS.into_iter().flat_map(|m| [(m, 100), (m, 200)]) {
        let changes = |margin| {
            let params = Params { metric, margin: whole(margin), ..Params::default() };
            let edge = if metric == Metric::Exact { boundary } else { 2 * boundary };
            let (mut brawler, mut rng) = (Brawler::new(), Rng::new(7));
            let bands: Vec<_> = (0..1000)
                .map(|_| Vec2::whole(edge + rng.spread(4), rng.spread(4)))
                .map(|target| brawler.think(&params, Vec2::ZERO, target).band)
                .collect();
            bands.windows(2).filter(|pair| pair[0] != pair[1]).count()
        };
        assert!(changes(0) > 300, "{metric:?} at {boundary}");
        assert_eq!(changes(5), 0, "{metric:?} at {boundary}");
    }
}

#[test]
fn a_band_changes_once_the_target_is_past_the_margin() {
    let (params, mut brawler) = (Params { margin: whole(8), ..Params::default() }, Brawler::new());
    let mut walk = |x| {
        let decision = brawler.think(&params, Vec2::ZERO, Vec2::whole(x, 0));
        (decision.band, decision.near.to_num::<i32>(), decision.far.to_num::<i32>())
    };
    assert_eq!(walk(100), (Band::Punch, 100, 200));
    assert_eq!(walk(108), (Band::Punch, 108, 208));
    assert_eq!(walk(109), (Band::Guard, 108, 208));
    assert_eq!(walk(208), (Band::Guard, 92, 208));
    assert_eq!(walk(209), (Band::Throw, 92, 208));
    assert_eq!(walk(193), (Band::Throw, 92, 192));
    assert_eq!(walk(93), (Band::Guard, 92, 192));
    assert_eq!(walk(92), (Band::Punch, 92, 208));
}

#[test]
fn it_faces_right_when_dx_is_not_negative_and_knows_all_four_sides() {
    for (dx, dy, faces_right, side) in [
        (0, 0, true, Side::Right),
        (9, -9, true, Side::Right),
        (-9, 3, false, Side::Left),
        (0, -9, true, Side::Up),
        (-3, 9, false, Side::Down),
    ] {
        let decision = first_sight(Metric::Exact, Vec2::whole(dx, dy));
        assert_eq!((decision.faces_right, decision.side), (faces_right, side), "({dx}, {dy})");
    }
}

/// 200 ticks against a target that stands still, `distance` px away.
fn bout(distance: i32) -> Vec<Decision> {
    let (mut brawler, mut position) = (Brawler::new(), Vec2::ZERO);
    let tick = |_| {
        let decision = brawler.think(&Params::default(), position, Vec2::whole(distance, 0));
        position += decision.velocity;
        decision
    };
    (0..200).map(tick).collect()
}

fn strikes(bout: &[Decision]) -> Vec<usize> {
    (1..=bout.len()).filter(|tick| bout[tick - 1].attack == Attack::Strike).collect()
}

#[test]
fn from_afar_it_stands_and_throws_after_a_wind_up() {
    let bout = bout(250);
    assert_eq!(strikes(&bout), [50, 100, 150, 200]);
    assert!(bout[..33].iter().all(|tick| tick.attack == Attack::Rest));
    assert!(bout[33..49].iter().all(|tick| tick.attack == Attack::WindUp));
    assert!(bout.iter().all(|tick| tick.velocity == Vec2::ZERO && !tick.blocks()));
}

#[test]
fn in_between_it_only_blocks() {
    let still = |tick: &Decision| tick.velocity == Vec2::ZERO && tick.attack == Attack::Rest;
    assert!(bout(150).iter().all(|tick| tick.blocks() && still(tick)));
}

#[test]
fn near_it_closes_in_to_arms_length_and_punches() {
    // 60 px at 1.5 px a tick take 40 ticks, and then a punch takes 30.
    let bout = bout(96);
    assert_eq!(strikes(&bout), [70, 100, 130, 160, 190]);
    assert_eq!(bout[199].offset, Vec2::whole(36, 0));
    assert!(bout.iter().all(|tick| !tick.blocks()));
}

#[test]
fn a_rock_half_thrown_does_not_become_a_sudden_punch() {
    let (params, mut brawler) = (Params::default(), Brawler::new());
    for _ in 0..49 {
        _ = brawler.think(&params, Vec2::ZERO, Vec2::whole(250, 0));
    }
    assert_eq!(brawler.think(&params, Vec2::ZERO, Vec2::whole(10, 0)).attack, Attack::Rest);
}

#[test]
fn any_input_gives_a_step_no_longer_than_the_speed() {
    let inputs = (prop::array::uniform9(extremes::number()), any::<[u16; 3]>(), 0..3_usize);
    let check = |(numbers, ticks, metric): ([Fixed; 9], [u16; 3], usize)| {
        let [near, far, margin, speed, reach, x, y, target_x, target_y] = numbers;
        let [punch_ticks, throw_ticks, wind_up_ticks] = ticks.map(|ticks| ticks >> (ticks % 16));
        let metric = METRICS[metric];
        let params = Params {
            metric,
            near,
            far,
            margin,
            speed,
            reach,
            punch_ticks,
            throw_ticks,
            wind_up_ticks,
        };
        let mut brawler = Brawler::new();
        for _ in 0..3 {
            let step =
                brawler.think(&params, Vec2::new(x, y), Vec2::new(target_x, target_y)).velocity;
            let length = reference(Metric::Exact, step.x.to_num(), step.y.to_num());
            prop_assert!(length <= speed.to_num::<f64>().max(0.0) * 1.001 + 0.001);
        }
        Ok(())
    };
    common::seeded(5000).run(&inputs, check).unwrap();
}
