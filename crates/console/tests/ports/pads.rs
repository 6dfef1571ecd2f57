//! The pad driver.

use crate::bus::{Bus, Device, Garbage, NTSC_FRAME, seeded};
use crate::simulated_pad::{Model, SimulatedPad};
use bestiary_console::pad::{Buttons, Pad, Pads, Rumble, Stick};
use proptest::prelude::*;

const DIGITAL: Model = Model::Simple(0x41);
const CROSS: u16 = 1 << 14;
const SHAKE: Rumble = Rumble { small: true, large: 0xC0 };
/// More polls than any pad's configuration takes.
const SETTLE: usize = 16;

struct Rig<D> {
    bus: Bus<D>,
    pads: Pads,
    rumble: [Rumble; 2],
}

impl<D: Device> Rig<D> {
    fn new(first: Option<D>, second: Option<D>) -> Self {
        Self { bus: Bus::new(first, second), pads: Pads::new(), rumble: Default::default() }
    }

    fn settled(first: D) -> Self {
        let mut rig = Self::new(Some(first), None);
        rig.run(SETTLE);
        rig
    }

    fn poll(&mut self) -> [Pad; 2] {
        self.bus.work(NTSC_FRAME);
        self.bus.cycles = 0;
        let before = self.bus.packets.len();
        let pads = self.pads.poll(&mut self.bus, self.rumble);
        let sockets: Vec<_> = self.bus.packets[before..].iter().map(|packet| packet.0).collect();
        assert_eq!(sockets, [0, 1], "each poll sends each socket one packet");
        pads
    }

    /// The first socket's pad in each of some polls.
    fn run(&mut self, polls: usize) -> Vec<Pad> {
        (0..polls).map(|_| self.poll()[0]).collect()
    }
}

fn pad(model: Model) -> SimulatedPad {
    SimulatedPad::new(model)
}

fn holding(buttons: Buttons) -> Pad {
    Pad { connected: true, buttons, ..Pad::default() }
}

#[test]
fn each_button_is_read_from_its_published_bit() {
    use Buttons as B;
    let low = [B::SELECT, B::L3, B::R3, B::START, B::UP, B::RIGHT, B::DOWN, B::LEFT];
    let high = [B::L2, B::R2, B::L1, B::R1, B::TRIANGLE, B::CIRCLE, B::CROSS, B::SQUARE];
    for model in [DIGITAL, Model::Careless, Model::DualShock] {
        let mut rig = Rig::settled(pad(model));
        for (bit, button) in low.into_iter().chain(high).enumerate() {
            rig.bus.first().held = 1 << bit;
            assert_eq!(rig.poll(), [holding(button), Pad::default()]);
        }
    }
}

#[test]
fn a_held_button_is_held_from_the_first_poll_and_all_through_configuration() {
    for model in [DIGITAL, Model::Careless, Model::DualShock] {
        let mut rig = Rig::new(Some(pad(model).holding(CROSS)), None);
        assert_eq!(rig.run(SETTLE), [holding(Buttons::CROSS); SETTLE]);
    }
}

#[test]
fn a_dualshock_is_configured_one_command_a_frame() {
    let rig = Rig::settled(pad(Model::DualShock));
    let sent = rig.bus.packets.iter().filter(|(socket, _)| *socket == 0);
    let sent: Vec<&[u8]> = sent.map(|(_, bytes)| &bytes[..]).collect();
    let expected: [&[u8]; 5] = [
        &[1, 0x42, 0, 0, 0],
        &[1, 0x43, 0, 1, 0],
        &[1, 0x44, 0, 1, 3, 0, 0, 0, 0],
        &[1, 0x4D, 0, 0, 1, 0xFF, 0xFF, 0xFF, 0xFF],
        &[1, 0x43, 0, 0, 0, 0, 0, 0, 0],
    ];
    assert_eq!(sent[..5], expected);
    assert!(sent[5..].iter().all(|bytes| bytes == &[1, 0x42, 0, 0, 0, 0, 0, 0, 0]));
}

#[test]
fn a_dualshock_has_sticks_and_motors_whatever_mode_it_was_left_in() {
    for (analogue, config_mode) in [(false, false), (true, false), (false, true)] {
        let mut left = pad(Model::DualShock);
        (left.analogue, left.config_mode, left.axes) =
            (analogue, config_mode, [0x80, 0, 0xFF, 0x80]);
        let mut rig = Rig::new(Some(left), None);
        assert!(rig.run(SETTLE).iter().all(|pad| pad.connected && pad.buttons.is_empty()));
        rig.rumble[0] = SHAKE;
        let [read, _] = rig.poll();
        assert_eq!(
            (read.left_stick, read.right_stick),
            (Stick { x: 127, y: 0 }, Stick { x: 0, y: -127 })
        );
        assert_eq!(rig.bus.first().motors, (true, 0xC0));
        rig.rumble[0] = Rumble::default();
        rig.poll();
        assert_eq!(rig.bus.first().motors, (false, 0));
    }
}

#[test]
fn each_socket_has_its_own_input_and_rumble() {
    let mut rig = Rig::new(Some(pad(Model::DualShock)), Some(pad(Model::DualShock).holding(CROSS)));
    rig.rumble[1] = SHAKE;
    rig.run(SETTLE);
    assert_eq!(rig.poll(), [holding(Buttons::NONE), holding(Buttons::CROSS)]);
    assert_eq!(rig.bus.sockets.map(|pad| pad.unwrap().motors), [(false, 0), (true, 0xC0)]);
}

#[test]
fn a_pad_without_motors_is_sent_only_zeros_for_them() {
    let mut rig = Rig::settled(pad(DIGITAL));
    rig.rumble[0] = SHAKE;
    rig.bus.packets.clear();
    rig.poll();
    assert_eq!(rig.bus.packets[0].1, [1, 0x42, 0, 0, 0]);
}

#[test]
fn a_pad_is_configured_again_after_its_analog_button_or_its_watchdog() {
    for undo in [SimulatedPad::press_analog_button, SimulatedPad::watchdog_bites] {
        let mut rig = Rig::settled(pad(Model::DualShock).holding(CROSS));
        // As on a pad that ignores the lock.
        rig.bus.first().locked = false;
        undo(rig.bus.first());
        rig.rumble[0] = SHAKE;
        assert_eq!(rig.run(SETTLE), [holding(Buttons::CROSS); SETTLE]);
        assert!(rig.bus.first().analogue);
        assert_eq!(rig.bus.first().motors, (true, 0xC0));
    }
}

#[test]
fn pulling_a_pad_releases_its_buttons_at_once_and_it_is_gone_by_the_third_poll() {
    let mut rig = Rig::settled(pad(Model::DualShock).holding(CROSS));
    rig.bus.sockets[0] = None;
    assert_eq!(rig.run(3), [holding(Buttons::NONE), holding(Buttons::NONE), Pad::default()]);
    rig.bus.sockets[0] = Some(pad(DIGITAL).holding(CROSS));
    assert_eq!(rig.poll()[0], holding(Buttons::CROSS));
}

#[test]
fn a_plug_that_bounces_at_any_moment_still_ends_with_a_configured_pad() {
    for (before, gap) in (0..8).flat_map(|before| (1..6).map(move |gap| (before, gap))) {
        let mut rig = Rig::new(Some(pad(Model::DualShock)), None);
        rig.rumble[0] = SHAKE;
        rig.run(before);
        rig.bus.sockets[0] = None;
        rig.run(gap);
        rig.bus.sockets[0] = Some(pad(Model::DualShock));
        rig.run(SETTLE);
        assert_eq!(rig.bus.first().motors, (true, 0xC0), "out for {gap} polls after {before}");
    }
}

#[test]
fn a_data_line_dragged_low_neither_presses_every_button_nor_unplugs_the_pad() {
    for (poll, from_byte) in (1..8).flat_map(|poll| (0..4).map(move |byte| (poll, byte))) {
        let mut rig = Rig::new(Some(pad(Model::DualShock)), None);
        rig.rumble[0] = SHAKE;
        rig.bus.drag = Some((2 * poll, from_byte));
        assert_eq!(rig.run(SETTLE), [holding(Buttons::NONE); SETTLE]);
        assert_eq!(rig.bus.first().motors, (true, 0xC0));
    }
}

#[test]
fn a_multitap_gives_its_first_slot_even_if_it_was_left_asked_for_all() {
    let mut tapped = pad(Model::DualShock).holding(CROSS);
    (tapped.multitap, tapped.multitap_long) = (true, true);
    let read = Rig::new(Some(tapped), None).run(SETTLE);
    assert_eq!(read[0], Pad::default());
    assert_eq!(read[1..], [holding(Buttons::CROSS); SETTLE - 1]);
}

#[test]
fn mice_guns_and_unknown_devices_give_no_input_and_are_sent_no_configuration() {
    let is_pad = |id: &u8| matches!(id, 0x41 | 0x53 | 0x73..=0x79 | 0xE3 | 0xF3);
    for id in (0..=255).filter(|id| !is_pad(id)) {
        let mut rig = Rig::new(Some(pad(Model::Simple(id)).holding(0x0F00)), None);
        assert_eq!(rig.run(SETTLE), [Pad::default(); SETTLE], "ID {id:02X}");
        assert!(rig.bus.packets.iter().all(|(_, bytes)| bytes.get(1).is_none_or(|&b| b == 0x42)));
    }
}

#[test]
fn a_dualshock_2_sending_pressures_has_sticks_and_a_jogcon_has_none() {
    for (id, x) in [(0x79, 127), (0xE3, 0)] {
        let mut device = pad(Model::Simple(id)).holding(CROSS);
        device.axes[2] = 0xFF;
        let expected = Pad { left_stick: Stick { x, y: 0 }, ..holding(Buttons::CROSS) };
        assert_eq!(Rig::settled(device).poll()[0], expected);
    }
}

#[test]
fn flight_mode_buttons_are_put_back_in_their_places() {
    use Buttons as B;
    let mut rig = Rig::settled(pad(Model::Simple(0x53)));
    let published = [B::L2, B::L1, B::SQUARE, B::TRIANGLE, B::R1, B::CIRCLE, B::CROSS, B::R2];
    for (bit, button) in (8..).zip(published) {
        rig.bus.first().held = 1 << bit;
        assert_eq!(rig.poll()[0], holding(button));
    }
}

#[test]
fn a_pad_as_slow_as_the_bios_allows_works_and_a_much_slower_one_is_absent() {
    // 100 µs and 200 µs.
    for (ack_after, expected) in [(3_387, holding(Buttons::CROSS)), (6_774, Pad::default())] {
        let mut slow = pad(Model::DualShock).holding(CROSS);
        slow.ack_after = ack_after;
        assert_eq!(Rig::settled(slow).poll()[0], expected);
    }
}

#[test]
fn two_dualshocks_hold_the_wires_for_under_six_percent_of_a_frame() {
    let mut rig = Rig::new(Some(pad(Model::DualShock)), Some(pad(Model::DualShock)));
    rig.run(SETTLE);
    assert!(rig.bus.cycles < NTSC_FRAME * 6 / 100, "{}", rig.bus.cycles);
}

#[test]
fn no_garbage_holds_a_poll_for_a_sixth_of_a_frame_or_outlasts_its_device() {
    let likely = proptest::sample::select(&[0x41, 0x73, 0x79, 0xF3, 0x5A, 0x5A, 0x00][..]);
    let byte = prop_oneof![3 => likely, 1 => any::<u8>()];
    let delay = proptest::option::weighted(0.97, 3_000..4_100_u32);
    let script = proptest::collection::vec((byte, delay), 1..200);
    let test = |script: Vec<_>| {
        let device = || Some(Garbage(script.clone().into_iter().cycle()));
        let mut rig = Rig::new(device(), device());
        for _ in 0..100 {
            rig.poll();
            prop_assert!(rig.bus.cycles < NTSC_FRAME / 6);
        }
        let mut rig = Rig { pads: rig.pads, ..Rig::new(Some(pad(DIGITAL).holding(CROSS)), None) };
        rig.run(SETTLE);
        prop_assert_eq!(rig.poll(), [holding(Buttons::CROSS), Pad::default()]);
        Ok(())
    };
    seeded().run(&script, test).unwrap();
}
