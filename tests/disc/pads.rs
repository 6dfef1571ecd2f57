//! The pad driver and SIO0, against Beetle PSX's controllers.

use crate::rig::{Edition, Rig};
use bestiary_console::pad::{self, Buttons, Stick};
use bestiary_tools::emulator::{Button, Device, Pad, Rumble, Socket};

/// More frames than a pad takes to be found and configured, or missed.
const SETTLE: u32 = 14;

fn rig(first: Device, second: Device) -> Rig {
    let mut rig = Rig::running(Edition::Ntsc);
    for devices in [[Device::None; 2], [first, second]] {
        rig.console.plug(Socket::First, devices[0]).unwrap();
        rig.console.plug(Socket::Second, devices[1]).unwrap();
        rig.console.run_frames(SETTLE);
    }
    rig
}

/// What the program reads two frames from now.
fn read(rig: &mut Rig) -> [pad::Pad; 2] {
    rig.console.run_frames(2);
    let [a, b, c, d] = rig.words("RIG_PADS");
    [(a, b), (c, d)].map(|(buttons, axes)| {
        let [left_x, left_y, right_x, right_y] = axes.to_le_bytes().map(|axis| axis as i8);
        pad::Pad {
            connected: buttons >> 16 == 1,
            buttons: Buttons::from_bits(buttons as u16),
            left_stick: Stick { x: left_x, y: left_y },
            right_stick: Stick { x: right_x, y: right_y },
        }
    })
}

fn holding(buttons: Buttons) -> pad::Pad {
    pad::Pad { connected: true, buttons, ..pad::Pad::default() }
}

#[test]
fn every_button_of_every_pad_arrives() {
    for device in [Device::Digital, Device::DualShock, Device::Analog] {
        let mut rig = rig(device, Device::None);
        // L3 and R3 are not on a digital pad.
        for bit in (0..16).filter(|bit| device != Device::Digital || !matches!(bit, 1 | 2)) {
            rig.console.set_pad(Socket::First, Pad { buttons: 1 << bit, ..Pad::default() });
            let expected = [holding(Buttons::from_bits(1 << bit)), pad::Pad::default()];
            assert_eq!(read(&mut rig), expected, "{device:?}");
        }
    }
}

#[test]
fn a_dualshock_in_either_mode_gets_sticks_with_a_dead_zone_and_motors() {
    for device in [Device::DualShock, Device::Analog] {
        let mut rig = rig(device, Device::Digital);
        let tilted = Pad { left_stick: [-111, 0], right_stick: [0, 109], ..Pad::default() };
        rig.console.set_pad(Socket::First, tilted);
        let [pad, _] = read(&mut rig);
        assert_eq!(
            (pad.left_stick, pad.right_stick),
            (Stick { x: -127, y: 0 }, Stick { x: 0, y: 127 })
        );

        rig.console.set_pad(Socket::First, Pad { left_stick: [-20, 44], ..Pad::default() });
        assert_eq!(read(&mut rig)[0], holding(Buttons::NONE));

        for (held, small, large) in [(&[Button::Start][..], true, 0xC0), (&[], false, 0)] {
            rig.console.set_pad(Socket::First, Pad::holding(held));
            rig.console.run_frames(6);
            assert_eq!(rig.console.rumble(Socket::First), Rumble { small, large });
        }
    }
}

#[test]
fn a_pad_works_alone_in_the_second_socket() {
    let mut rig = rig(Device::None, Device::DualShock);
    rig.console.set_pad(Socket::Second, Pad::holding(&[Button::Cross]));
    assert_eq!(read(&mut rig), [pad::Pad::default(), holding(Buttons::CROSS)]);
}

#[test]
fn a_pulled_pad_lets_go_and_works_again_when_plugged_back() {
    let mut rig = rig(Device::DualShock, Device::None);
    let held = Pad { left_stick: [127, 0], ..Pad::holding(&[Button::Cross]) };
    let expected = pad::Pad { left_stick: Stick { x: 127, y: 0 }, ..holding(Buttons::CROSS) };
    rig.console.set_pad(Socket::First, held);
    assert_eq!(read(&mut rig)[0], expected);

    rig.console.plug(Socket::First, Device::None).unwrap();
    assert_eq!(read(&mut rig)[0].buttons, Buttons::NONE);
    assert_eq!(read(&mut rig)[0], pad::Pad::default());

    rig.console.plug(Socket::First, Device::DualShock).unwrap();
    rig.console.run_frames(SETTLE);
    assert_eq!(read(&mut rig)[0], expected);
}

#[test]
fn a_mouse_gives_no_input_and_leaves_the_other_socket_working() {
    let mut rig = rig(Device::Mouse, Device::Digital);
    rig.console.set_pad(Socket::Second, Pad::holding(&[Button::Up]));
    assert_eq!(read(&mut rig), [pad::Pad::default(), holding(Buttons::UP)]);
}

#[test]
fn polling_stays_within_its_cycles_whatever_is_plugged_in() {
    use Device::{Digital, DualShock, Mouse, None};
    for (first, second, most) in [
        (None, None, 11_000),
        (Mouse, None, 10_000),
        (Mouse, Mouse, 12_500),
        (Digital, None, 14_300),
        (Digital, Digital, 20_700),
        (DualShock, None, 19_600),
        (DualShock, DualShock, 31_200),
        (None, DualShock, 22_900),
    ] {
        let [.., cycles] = rig(first, second).words::<5>("RIG_PADS");
        println!("{first:?} and {second:?}: {cycles} cycles");
        assert!((1..most).contains(&cycles));
    }
}

#[test]
fn waking_the_first_pad_early_takes_its_60_microseconds_off_the_poll() {
    let mut rig = rig(Device::Digital, Device::None);
    let [.., plain] = rig.words::<5>("RIG_PADS");
    rig.console.set_pad(Socket::First, Pad::holding(&[Button::Cross]));
    rig.console.run_frames(3);
    assert_eq!(read(&mut rig)[0], holding(Buttons::CROSS));
    let [.., woken] = rig.words::<5>("RIG_PADS");
    println!("{plain} cycles, or {woken} when woken");
    assert!(woken + 1_900 < plain);
}
