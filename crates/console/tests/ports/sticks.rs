//! The dead zone, against psx-spx's measurements of three Sony pads.

use bestiary_console::pad::Stick;

#[test]
fn a_stick_resting_anywhere_it_was_seen_to_rest_reads_zero() {
    for (x, y) in (0x6C..=0xAC).flat_map(|x| (0x6C..=0xAC).map(move |y| (x, y))) {
        assert_eq!(Stick::from_raw(x, y), Stick::default());
    }
}

#[test]
fn the_shortest_travel_seen_reaches_full_tilt() {
    assert_eq!(Stick::from_raw(0x11, 0x80), Stick { x: -127, y: 0 });
    assert_eq!(Stick::from_raw(0x80, 0xED), Stick { x: 0, y: 127 });
}

#[test]
fn tilt_grows_with_travel_in_small_steps() {
    let tilts: Vec<i32> = (0..=255).map(|x| Stick::from_raw(x, 0x80).x.into()).collect();
    assert!(tilts.windows(2).all(|pair| (0..=3).contains(&(pair[1] - pair[0]))));
    assert_eq!((tilts[0], tilts[255]), (-127, 127));
}

#[test]
fn a_firmly_tilted_stick_keeps_its_direction_to_a_degree() {
    for (x, y) in (0..=255).flat_map(|x| (0..=255).map(move |y| (x, y))) {
        let (raw_x, raw_y) = (f64::from(x) - 128.0, f64::from(y) - 128.0);
        if raw_x.hypot(raw_y) >= 109.0 {
            let stick = Stick::from_raw(x, y);
            let (x, y) = (f64::from(stick.x), f64::from(stick.y));
            let turn = (raw_x * y - raw_y * x).atan2(raw_x * x + raw_y * y);
            assert!(turn.to_degrees().abs() < 1.0, "{raw_x}, {raw_y} gave {stick:?}");
        }
    }
}
