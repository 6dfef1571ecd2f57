//! SIO0, the serial port behind the pad and memory card sockets. `psx` has no driver for it.

use super::clock::{delay, wait_for};
use super::io::Io;
use crate::port::{Port, Reply, Socket};

const DATA: Io<u8> = Io::at(0x1040);
const STATUS: Io<u16> = Io::at(0x1044);
const MODE: Io<u16> = Io::at(0x1048);
const CONTROL: Io<u16> = Io::at(0x104A);
const BAUD: Io<u16> = Io::at(0x104E);

// STATUS
const RECEIVED: u16 = 1 << 1;
const ACK_LOW: u16 = 1 << 7;
const ACK_LATCHED: u16 = 1 << 9;

// CONTROL
const TRANSMIT: u16 = 1 << 0;
const SELECT: u16 = 1 << 1;
const CLEAR_LATCH: u16 = 1 << 4;
const RESET: u16 = 1 << 6;
const LATCH_ACK: u16 = 1 << 12;
const SECOND_SOCKET: u16 = 1 << 13;

const EIGHT_BITS_NO_PARITY: u16 = 0x000D;
/// About 250 kHz, the one rate that every device takes.
const CYCLES_PER_BIT: u16 = 0x88;
const RECEIVE_QUEUE_BYTES: usize = 8;

/// 60 µs. A real DualShock stays silent if it is addressed straight after being selected.
const WAKE_CYCLES: u32 = 2_032;
/// Twice the time that a byte takes.
const BYTE_TIMEOUT: u32 = 2 * 8 * CYCLES_PER_BIT as u32;
/// /ACK lasts 3 µs. While a mouse holds it low, these 20 µs pace the bytes in its stead.
const ACK_PULSE_TIMEOUT: u32 = 680;

/// The console's own [`Port`].
#[derive(Debug)]
pub struct Sio {
    control: u16,
}

impl Sio {
    pub(super) fn new() -> Self {
        CONTROL.write(RESET);
        delay(100);
        MODE.write(EIGHT_BITS_NO_PARITY);
        BAUD.write(CYCLES_PER_BIT);
        CONTROL.write(0);
        Self { control: 0 }
    }
}

fn status(bit: u16) -> bool {
    STATUS.read() & bit != 0
}

impl Port for Sio {
    fn select(&mut self, socket: Socket) {
        let socket = if socket == Socket::Second { SECOND_SOCKET } else { 0 };
        // The socket is chosen first, so that the other one sees no stray pulse.
        CONTROL.write(socket);
        self.control = socket | TRANSMIT | SELECT | LATCH_ACK;
        CONTROL.write(self.control);
        // At least one read: Beetle PSX receives nothing until there has been one.
        for _ in 0..RECEIVE_QUEUE_BYTES {
            DATA.read();
            if !status(RECEIVED) {
                break;
            }
        }
        delay(WAKE_CYCLES);
    }

    fn exchange(&mut self, byte: u8, patience: u32) -> Reply {
        CONTROL.write(self.control | CLEAR_LATCH);
        DATA.write(byte);
        if !wait_for(BYTE_TIMEOUT, || status(RECEIVED)) {
            return Reply { byte: 0xFF, acknowledged: false };
        }
        let byte = DATA.read();
        // The pulse is too short to poll for, so its latch is polled.
        let acknowledged = wait_for(patience, || status(ACK_LATCHED));
        // The latch cannot be cleared until the pulse is over.
        if status(ACK_LOW) {
            wait_for(ACK_PULSE_TIMEOUT, || !status(ACK_LOW));
        }
        Reply { byte, acknowledged }
    }

    fn release(&mut self) {
        CONTROL.write(self.control & SECOND_SOCKET);
    }
}
