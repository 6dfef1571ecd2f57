//! The gunner's aim, against the textbook quadratic in floats.

use crate::common;
use crate::extremes;

use bestiary_brains::gunner::{self, Decision, Gunner, MAX_LAG, Method, Params, Reason, Weapon};
use bestiary_brains::{Fixed, Rng, Vec2, whole};
use core::f64::consts::TAU;
use proptest::prelude::*;

const METHODS: [Method; 3] = [Method::Direct, Method::Estimate, Method::Exact];
const WEAPONS: [Weapon; 3] = [Weapon::Rocket, Weapon::Grenade, Weapon::Shotgun];
const TURRET: Vec2 = Vec2::whole(160, 190);

fn dot(a: Vec2, b: Vec2) -> f64 {
    a.x.to_num::<f64>() * b.x.to_num::<f64>() + a.y.to_num::<f64>() * b.y.to_num::<f64>()
}

fn length(vector: Vec2) -> f64 {
    dot(vector, vector).sqrt()
}

/// The least t > 0 at which |offset + velocity t| = speed t.
fn earliest_intercept(offset: Vec2, velocity: Vec2, speed: f64) -> Option<f64> {
    let (a, b) = (dot(velocity, velocity) - speed * speed, 2.0 * dot(offset, velocity));
    let c = dot(offset, offset);
    let root = (b * b - 4.0 * a * c).sqrt();
    let times =
        if a == 0.0 { [-c / b; 2] } else { [(-b - root) / (2.0 * a), (-b + root) / (2.0 * a)] };
    times.into_iter().filter(|time| time.is_finite() && *time > 0.0).reduce(f64::min)
}

/// How near the shot ever comes to the target.
fn miss(offset: Vec2, velocity: Vec2, shot: Vec2) -> f64 {
    let closing = shot - velocity;
    let along = (dot(offset, closing) / length(closing)).max(0.0);
    (dot(offset, offset) - along * along).max(0.0).sqrt()
}

fn aim(params: &Params, offset: Vec2, velocity: Vec2) -> Decision {
    Gunner::new().think(params, TURRET, TURRET + offset, velocity, |_| true)
}

fn with(method: Method) -> Params {
    Params { method, ..Params::default() }
}

/// Targets 60 to 250 px away, heading anywhere at up to `top_speed`.
fn targets(top_speed: f64) -> impl Iterator<Item = (Vec2, Vec2)> {
    let mut rng = Rng::new(1998);
    let mut vector = move |least: f64, most: f64| {
        let [size, turn] = [(); 2].map(|()| f64::from(rng.roll()) / 32768.0);
        let (size, (sin, cos)) = (least + size * (most - least), libm::sincos(turn * TAU));
        Vec2::new(Fixed::from_num(size * cos), Fixed::from_num(size * sin))
    };
    core::iter::repeat_with(move || (vector(60.0, 250.0), vector(0.0, top_speed)))
}

#[test]
fn exact_passes_within_4_px_in_99_percent_of_10_000_shots() {
    for (weapon, speed) in [(Weapon::Rocket, 5.0), (Weapon::Grenade, 2.5)] {
        let hits = METHODS.map(|method| {
            let reachable = targets(4.0).filter(|&(offset, velocity)| {
                earliest_intercept(offset, velocity, speed).is_some()
            });
            let hit = |&(offset, velocity): &(Vec2, Vec2)| {
                let shot = aim(&Params { weapon, ..with(method) }, offset, velocity).velocity;
                assert!((length(shot) - speed).abs() < 0.01, "a shot flew at {}", length(shot));
                miss(offset, velocity, shot) <= 4.0
            };
            reachable.take(10_000).filter(hit).count()
        });
        println!("{weapon:?}: direct, estimate and exact hit {hits:?} of 10,000");
        assert!(hits[2] >= 9900 && hits[0] < 3000 && hits[1] < 5000);
    }
}

#[test]
fn exact_predicts_the_earliest_intercept_and_only_one_that_exists() {
    let (mut faster, mut none) = (0, 0);
    for (offset, velocity) in targets(10.0).take(20_000) {
        let decision = aim(&Params::default(), offset, velocity);
        // Where a hair more or less speed decides it, either answer is right.
        match [4.99, 5.01].map(|speed| earliest_intercept(offset, velocity, speed)) {
            [Some(latest), Some(soonest)] => {
                let ahead = decision.predicted.expect("an intercept") - (TURRET + offset);
                let (run, speed) = (length(ahead), length(velocity));
                assert!((soonest * speed - 0.01..=latest * speed + 0.01).contains(&run));
                assert!(dot(ahead, velocity) >= 0.999 * run * speed);
                faster += usize::from(speed > 5.0);
            }
            [None, None] => {
                assert_eq!(
                    (decision.reason, decision.point),
                    (Reason::NoIntercept, TURRET + offset)
                );
                none += 1;
            }
            _ => {}
        }
    }
    assert!(faster > 1000 && none > 1000, "{faster} faster targets hit, {none} out of reach");
}

#[test]
fn a_target_that_crosses_a_hair_faster_than_the_shot_has_no_intercept_on_any_bearing() {
    let number = Fixed::from_num::<f64>;
    let diagonal =
        (Vec2::new(number(70.7107), number(70.7107)), Vec2::new(number(-3.53564), number(3.53564)));
    let others = targets(0.0).take(5000).map(|(offset, _)| {
        let across = offset.perpendicular();
        let part = |side: Fixed| number(side.to_num::<f64>() / length(across) * 5.0003);
        (offset, Vec2::new(part(across.x), part(across.y)))
    });
    for (offset, velocity) in others.chain([diagonal]) {
        assert_eq!(earliest_intercept(offset, velocity, 5.0), None);
        assert_eq!(aim(&Params::default(), offset, velocity).reason, Reason::NoIntercept);
    }
}

#[test]
fn direct_never_hits_a_steady_strafer() {
    for (offset, _) in targets(0.0).take(1000) {
        let velocity = offset.perpendicular().with_length(whole(2));
        let decision = aim(&with(Method::Direct), offset, velocity);
        assert_eq!((decision.reason, decision.point), (Reason::Direct, TURRET + offset));
        assert!(miss(offset, velocity, decision.velocity) > 20.0);
    }
}

#[test]
fn estimate_is_right_only_for_a_target_running_straight_away() {
    let (params, offset) = (with(Method::Estimate), Vec2::whole(120, 0));
    // The flight time is 120 / (5 - 2) = 40 ticks, whichever way the target runs.
    for velocity in [Vec2::whole(2, 0), Vec2::whole(0, 2), Vec2::whole(-2, 0)] {
        let point = aim(&params, offset, velocity).point;
        assert_eq!(point, TURRET + offset + velocity * 40);
        let error = length(point - aim(&Params::default(), offset, velocity).point);
        assert_eq!(error < 0.1, velocity == Vec2::whole(2, 0), "{error} px out");
    }
}

#[test]
fn at_equal_speeds_estimate_gives_up_but_exact_meets_an_oncoming_target() {
    let (offset, oncoming, fleeing) = (Vec2::whole(120, 0), Vec2::whole(-3, 4), Vec2::whole(3, 4));
    for (method, velocity) in [(Method::Estimate, oncoming), (Method::Exact, fleeing)] {
        let direct = aim(&with(method), offset, velocity);
        assert_eq!((direct.point, direct.velocity), (TURRET + offset, Vec2::whole(5, 0)));
        assert_eq!((direct.predicted, direct.reason), (None, Reason::NoIntercept));
    }
    assert_eq!(aim(&with(Method::Exact), offset, oncoming).point, TURRET + Vec2::whole(60, 80));
}

#[test]
fn a_faster_target_is_met_if_it_comes_and_aimed_at_directly_if_it_goes() {
    let (params, offset) = (Params::default(), Vec2::whole(130, 0));
    assert_eq!(aim(&params, offset, Vec2::whole(-8, 0)).point, TURRET + Vec2::whole(50, 0));
    for velocity in [Vec2::whole(8, 0), Vec2::whole(0, 8)] {
        assert_eq!(aim(&params, offset, velocity).velocity, Vec2::whole(5, 0));
    }
}

#[test]
fn at_zero_distance_the_shot_still_leaves_at_its_speed() {
    for method in METHODS {
        for velocity in [Vec2::ZERO, Vec2::whole(0, 2), Vec2::whole(-9, 0)] {
            let decision = aim(&with(method), Vec2::ZERO, velocity);
            assert_eq!((decision.point, length(decision.velocity)), (TURRET, 5.0));
        }
    }
}

#[test]
fn when_a_wall_hides_the_predicted_point_it_aims_directly() {
    let (target, velocity) = (Vec2::whole(160, 0), Vec2::whole(0, 3));
    for (method, weapon) in METHODS[1..].iter().flat_map(|&m| WEAPONS.map(|w| (m, w))) {
        let params = Params { method, weapon, speed: whole(8), ..Params::default() };
        let open = gunner::aim(&params, Vec2::ZERO, target, velocity, |_| true);
        let walled = gunner::aim(&params, Vec2::ZERO, target, velocity, |point| point.y.abs() < 10);
        assert_eq!((walled.reason, walled.point), (Reason::Hidden, target));
        assert_eq!(walled.predicted, Some(open.point));
        assert!(walled.velocity.x > 0 && walled.velocity.y == 0);
    }
}

#[test]
fn a_grenade_flies_at_half_a_rockets_speed() {
    let params = Params { weapon: Weapon::Grenade, speed: whole(6), ..Params::default() };
    assert_eq!(aim(&params, Vec2::whole(0, -90), Vec2::ZERO).velocity, Vec2::whole(0, -3));
}

#[test]
fn the_shotgun_aims_where_the_target_really_was() {
    for (lag, back) in [(9, 9), (0, 0), (u16::MAX, usize::from(MAX_LAG))] {
        let params = Params { weapon: Weapon::Shotgun, lag, ..Params::default() };
        let path: Vec<_> = targets(4.0).take(600).collect();
        let mut gunner = Gunner::new();
        for (tick, &(target, velocity)) in path.iter().enumerate() {
            let decision = gunner.think(&params, TURRET, target, velocity, |_| true);
            assert_eq!(decision.point, path[tick.saturating_sub(back)].0);
            assert_eq!(
                (decision.reason, TURRET + decision.velocity),
                (Reason::Lagged, decision.point)
            );
        }
    }
}

#[test]
fn the_shotgun_misses_more_the_faster_the_target_moves() {
    let (params, target) = (Params { weapon: Weapon::Shotgun, ..Params::default() }, Vec2::ZERO);
    for speed in 0..5 {
        let decision = gunner::aim(&params, TURRET, target, Vec2::whole(speed, 0), |_| true);
        assert_eq!(decision.point, Vec2::whole(-9 * speed, 0));
    }
}

#[test]
fn any_input_gives_a_shot_of_about_the_weapons_speed() {
    let inputs = (prop::array::uniform7(extremes::number()), 0..3_usize, 0..3_usize, any::<u16>());
    let check = |(numbers, method, weapon, lag): ([Fixed; 7], usize, usize, u16)| {
        let speed = numbers[6];
        let [position, target, velocity] =
            [0, 2, 4].map(|at| Vec2::new(numbers[at], numbers[at + 1]));
        let params = Params { method: METHODS[method], weapon: WEAPONS[weapon], speed, lag };
        let shot = gunner::aim(&params, position, target, velocity, |_| true).velocity;
        if params.weapon != Weapon::Shotgun && velocity.is_within(whole(100_000)) && speed < 100_000
        {
            let speed = speed.to_num::<f64>().max(0.0) / (weapon + 1) as f64;
            prop_assert!((length(shot) - speed).abs() < 0.002 * (1.0 + speed + length(velocity)));
        }
        Ok(())
    };
    common::seeded(30_000).run(&inputs, check).unwrap();
}
