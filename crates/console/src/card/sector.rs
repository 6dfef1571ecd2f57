//! Reading and writing one sector: a "frame" of 128 bytes, in Sony's terms.

use crate::port::{ACK_PATIENCE, Port, Socket};

pub(super) const SECTOR_BYTES: usize = 128;
pub(super) type Sector = [u8; SECTOR_BYTES];

const CARD_ADDRESS: u8 = 0x81;
const READ: u8 = b'R';
const WRITE: u8 = b'W';
const GOOD: u8 = b'G';
const CARD_ID: [u8; 2] = [0x5A, 0x5D];
const COMMAND_TAKEN: [u8; 2] = [0x5C, 0x5D];

/// Cycles allowed where a card fetches or stores the sector. Sony's pause for 31,000 in a read.
const PAUSE_PATIENCE: u32 = 64_000;

/// The FLAG byte, with which a card answers every command.
#[derive(Clone, Copy)]
pub(super) struct Flag(u8);

impl Flag {
    /// Set from when the card goes in until its first write.
    pub fn newly_inserted(self) -> bool {
        self.0 & 1 << 3 != 0
    }

    /// Speaks of the command before this one.
    pub fn write_failed(self) -> bool {
        self.0 & 1 << 2 != 0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    /// Nothing answered to a card's address.
    Absent,
    /// The answer broke off or was wrong.
    Garbled,
    /// The card is not the one that was there before.
    Swapped,
}

/// The card in one socket.
#[derive(Debug)]
pub(super) struct Slot {
    socket: Socket,
    /// The card's FLAG has been seen clear, so if it is ever set, a card has gone in since.
    pub watched: bool,
}

impl Slot {
    pub const fn new(socket: Socket) -> Self {
        Self { socket, watched: false }
    }

    pub fn read(&mut self, port: &mut impl Port, number: u16) -> Result<(Sector, Flag), Fault> {
        let mut packet = Packet::begin(port, self.socket);
        let flag = self.command(&mut packet, READ)?;
        let [high, low] = number.to_be_bytes();
        packet.exchange(high, ACK_PATIENCE)?;
        packet.exchange(low, PAUSE_PATIENCE)?;
        packet.expect(COMMAND_TAKEN, PAUSE_PATIENCE)?;
        packet.expect([high, low], ACK_PATIENCE)?;
        let mut sector = [0; SECTOR_BYTES];
        for byte in &mut sector {
            *byte = packet.exchange(0, ACK_PATIENCE)?;
        }
        packet.expect([high ^ low ^ xor(&sector)], ACK_PATIENCE)?;
        packet.finish()?;
        Ok((sector, flag))
    }

    pub fn write(&mut self, port: &mut impl Port, number: u16, data: &Sector) -> Result<(), Fault> {
        let mut packet = Packet::begin(port, self.socket);
        self.command(&mut packet, WRITE)?;
        let [high, low] = number.to_be_bytes();
        for &byte in [high, low].iter().chain(data) {
            packet.exchange(byte, ACK_PATIENCE)?;
        }
        packet.exchange(high ^ low ^ xor(data), PAUSE_PATIENCE)?;
        packet.expect(COMMAND_TAKEN, PAUSE_PATIENCE)?;
        packet.finish()?;
        self.watched = true;
        Ok(())
    }

    /// FLAG comes before the sector's number, so a write to a swapped card stops before it starts.
    fn command(&mut self, packet: &mut Packet<impl Port>, code: u8) -> Result<Flag, Fault> {
        packet.exchange(CARD_ADDRESS, ACK_PATIENCE).map_err(|_| Fault::Absent)?;
        let flag = Flag(packet.exchange(code, ACK_PATIENCE)?);
        packet.expect(CARD_ID, ACK_PATIENCE)?;
        if self.watched && flag.newly_inserted() {
            return Err(Fault::Swapped);
        }
        self.watched = !flag.newly_inserted();
        Ok(flag)
    }
}

pub(super) fn xor(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}

/// A selected socket, released however the exchange ends.
struct Packet<'a, P: Port>(&'a mut P);

impl<'a, P: Port> Packet<'a, P> {
    fn begin(port: &'a mut P, socket: Socket) -> Self {
        port.select(socket);
        Self(port)
    }

    fn exchange(&mut self, byte: u8, patience: u32) -> Result<u8, Fault> {
        let reply = self.0.exchange(byte, patience);
        if reply.acknowledged { Ok(reply.byte) } else { Err(Fault::Garbled) }
    }

    fn expect<const N: usize>(&mut self, bytes: [u8; N], patience: u32) -> Result<(), Fault> {
        for byte in bytes {
            if self.exchange(0, patience)? != byte {
                return Err(Fault::Garbled);
            }
        }
        Ok(())
    }

    /// Sony's cards send no /ACK after the verdict, and others do.
    fn finish(self) -> Result<(), Fault> {
        if self.0.exchange(0, ACK_PATIENCE).byte == GOOD { Ok(()) } else { Err(Fault::Garbled) }
    }
}

impl<P: Port> Drop for Packet<'_, P> {
    fn drop(&mut self) {
        self.0.release();
    }
}
