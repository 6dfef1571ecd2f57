//! Vectors, angles and random numbers against floats and published values.

use crate::common;

use bestiary_brains::{Angle, Fixed, Rect, Rng, Vec2, whole};
use core::f64::consts::TAU;
use proptest::prelude::*;

/// Every magnitude is as likely as any other, the extremes included.
fn any_vector() -> impl Strategy<Value = Vec2> {
    let part =
        || prop_oneof![8 => any::<i32>(), 1 => Just(i32::MIN), 1 => Just(i32::MAX), 1 => Just(0)];
    (part(), part(), 0..32).prop_map(|(x, y, shift)| {
        Vec2::new(Fixed::from_bits(x >> shift), Fixed::from_bits(y >> shift))
    })
}

fn floats(vector: Vec2) -> (f64, f64) {
    (vector.x.to_num(), vector.y.to_num())
}

#[test]
fn seed_one_gives_the_c_librarys_numbers() {
    let mut rng = Rng::default();
    assert_eq!([(); 5].map(|()| rng.roll()), [16838, 5758, 10113, 17515, 31051]);
}

#[test]
fn every_sine_is_the_rounded_float_one() {
    for steps in 0..4096 {
        let expected = (libm::sin(f64::from(steps) * TAU / 4096.0) * 4096.0).round() as i32;
        assert_eq!(Angle::new(steps).sin().to_bits(), expected, "at {steps}");
    }
}

#[test]
fn length_and_direction_match_floats_at_every_magnitude() {
    let check = |vector: Vec2| {
        let (x, y) = floats(vector);
        let length = libm::hypot(x, y);
        let error = vector.length().to_num::<f64>() - length.min(Fixed::MAX.to_num());
        prop_assert!(error.abs() <= length / 10_000.0 + 1.0 / 4096.0);
        if length > 0.0 {
            let (sx, sy) = floats(vector.with_length(whole(100)));
            prop_assert!(libm::hypot(sx - 100.0 * x / length, sy - 100.0 * y / length) < 0.02);
            let turn = f64::from(Angle::of(vector).steps()) - libm::atan2(y, x) * 4096.0 / TAU;
            prop_assert!(libm::remainder(turn, 4096.0).abs() <= 4.0);
        }
        Ok(())
    };
    common::seeded(20_000).run(&any_vector(), check).unwrap();
}

#[test]
fn within_is_exact_at_the_boundary() {
    assert!(Vec2::whole(60, -80).is_within(whole(100)));
    assert!(!Vec2::whole(60, -80).is_within(whole(100) - Fixed::DELTA));
    assert!(!Vec2::ZERO.is_within(whole(-1)));
}

#[test]
fn arithmetic_saturates() {
    let (most, least) = (Vec2::new(Fixed::MAX, Fixed::MAX), Vec2::new(Fixed::MIN, Fixed::MIN));
    assert_eq!([most + most, most * whole(2), most * 2, -least, least / -1], [most; 5]);
    assert_eq!([least - most, most * whole(-2), Vec2::whole(i32::MIN, -600_000)], [least; 3]);
    assert_eq!(least.dot(least), Fixed::MAX);
    assert_eq!(most / 0, Vec2::ZERO);
}

#[test]
fn an_inside_out_rectangle_clamps_to_its_first_corner() {
    assert_eq!(Rect::whole(5, 5, 0, 0).clamp(Vec2::whole(9, -9)), Vec2::whole(5, 5));
}
