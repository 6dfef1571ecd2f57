//! One exchange with a pad, and what its answer means.

use super::{Buttons, Pad, Stick};
use crate::port::{ACK_PATIENCE, PAD_ADDRESS, Port, Socket};

/// Keeps a multitap passing its first slot through; 1 would ask for all four.
const FIRST_SLOT_ONLY: u8 = 0x00;

const DIGITAL: u8 = 0x41;
const FLIGHT_MODE: u8 = 0x53;
const JOGCON: u8 = 0xE3;
const CONFIG_MODE: u8 = 0xF3;

/// A command byte and its parameters.
#[derive(Clone, Copy)]
pub(super) struct Command(pub u8, pub [u8; 6]);

/// The two bytes with which a pad names itself and its mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Identity {
    id: u8,
    /// 5Ah, or 00h once the Analog button has undone a configuration.
    marker: u8,
}

impl Identity {
    pub fn in_config_mode(self) -> bool {
        self.id == CONFIG_MODE
    }
}

/// A pad's whole answer.
pub(super) struct Answer {
    pub identity: Identity,
    data: [u8; 6],
}

/// Begins a packet, and returns whether anything answers to a pad's address.
pub(super) fn begin(port: &mut impl Port, socket: Socket) -> bool {
    port.select(socket);
    port.exchange(PAD_ADDRESS, ACK_PATIENCE).acknowledged
}

/// Sends a command, in eight more bytes at most. `None` unless a known pad answered in full.
pub(super) fn send(port: &mut impl Port, Command(code, parameters): Command) -> Option<Answer> {
    let mut exchange = |byte| {
        let reply = port.exchange(byte, ACK_PATIENCE);
        reply.acknowledged.then_some(reply.byte)
    };
    let id = exchange(code)?;
    let last = data_length(id)? - 1;
    let marker = exchange(FIRST_SLOT_ONLY).filter(|marker| matches!(marker, 0x5A | 0x00))?;
    let mut data = [0x80; 6];
    for index in 0..last {
        data[index] = exchange(parameters[index])?;
    }
    // No /ACK follows the last byte.
    data[last] = port.exchange(parameters[last], 0).byte;
    Some(Answer { identity: Identity { id, marker }, data })
}

/// How many bytes are worth reading from this kind of device; `None` if it is no pad.
fn data_length(id: u8) -> Option<usize> {
    match id {
        DIGITAL => Some(2),
        // A DualShock 2's button pressures follow these six, and are left unread.
        FLIGHT_MODE | 0x73..=0x79 | JOGCON | CONFIG_MODE => Some(6),
        _ => None,
    }
}

impl Answer {
    /// The input in an answer to the read command. `None` if all sixteen buttons seem held: that
    /// is a plug, going into either socket, dragging the data line low.
    pub fn input(&self) -> Option<Pad> {
        let [low, high, right_x, right_y, left_x, left_y] = self.data;
        let released = u16::from_le_bytes([low, high]);
        if released == 0 {
            return None;
        }
        let mut pad =
            Pad { connected: true, buttons: Buttons::from_bits(!released), ..Pad::ABSENT };
        if self.identity.id == FLIGHT_MODE {
            pad.buttons = from_flight_mode(pad.buttons);
        }
        // A Jogcon sends its dial where the sticks would be.
        if !matches!(self.identity.id, DIGITAL | JOGCON) {
            pad.left_stick = Stick::from_raw(left_x, left_y);
            pad.right_stick = Stick::from_raw(right_x, right_y);
        }
        Some(pad)
    }
}

/// A Dual Analog pad with its light green sends five buttons in each other's places.
fn from_flight_mode(sent: Buttons) -> Buttons {
    const SENT_AND_MEANT: [(Buttons, Buttons); 5] = [
        (Buttons::R2, Buttons::L1),
        (Buttons::L1, Buttons::SQUARE),
        (Buttons::R1, Buttons::TRIANGLE),
        (Buttons::TRIANGLE, Buttons::R1),
        (Buttons::SQUARE, Buttons::R2),
    ];
    SENT_AND_MEANT.iter().fold(sent, |held, &(place, meant)| {
        if sent.contains(place) { held | meant } else { held & !meant }
    })
}
