//! The wires between the console and its two sockets.

use bestiary_console::port::{Port, Reply, Socket};

pub const NTSC_FRAME: u32 = 566_120;
const BYTE_CYCLES: u32 = 8 * 0x88;
const SELECT_CYCLES: u32 = 2_032;

/// A device's side of one byte.
pub struct Response {
    pub byte: u8,
    /// Cycles until /ACK, if there is one.
    pub ack_after: Option<u32>,
}

pub const SILENCE: Response = Response { byte: 0xFF, ack_after: None };

pub trait Device {
    /// Answers the last of the bytes sent since the socket was selected.
    fn respond(&mut self, packet: &[u8]) -> Response;

    /// The socket was released after this packet.
    fn end(&mut self, _packet: &[u8]) {}
}

pub struct Bus<D> {
    pub sockets: [Option<D>; 2],
    /// The time spent on the wires.
    pub cycles: u32,
    /// Every finished packet, with its socket's index.
    pub packets: Vec<(usize, Vec<u8>)>,
    /// A plug drags the data line low in the packet of this index in `packets`, from this byte on.
    pub drag: Option<(usize, usize)>,
    open: Option<(usize, Vec<u8>)>,
}

impl<D: Device> Bus<D> {
    pub fn new(first: Option<D>, second: Option<D>) -> Self {
        Self { sockets: [first, second], cycles: 0, packets: Vec::new(), drag: None, open: None }
    }

    pub fn with(first: D) -> Self {
        Self::new(Some(first), None)
    }

    pub fn first(&mut self) -> &mut D {
        self.sockets[0].as_mut().unwrap()
    }

    pub fn is_released(&self) -> bool {
        self.open.is_none()
    }
}

impl<D: Device> Port for Bus<D> {
    fn select(&mut self, socket: Socket) {
        assert!(self.is_released(), "one packet began inside another");
        self.open = Some((usize::from(socket == Socket::Second), Vec::new()));
        self.cycles += SELECT_CYCLES;
    }

    fn exchange(&mut self, byte: u8, patience: u32) -> Reply {
        let (socket, packet) = self.open.as_mut().expect("a byte was sent with no socket selected");
        packet.push(byte);
        let response = self.sockets[*socket].as_mut().map_or(SILENCE, |it| it.respond(packet));
        let wait = response.ack_after.filter(|&wait| wait <= patience);
        self.cycles += BYTE_CYCLES + wait.unwrap_or(patience);
        let dragged =
            self.drag.is_some_and(|(at, from)| at == self.packets.len() && packet.len() > from);
        Reply { byte: if dragged { 0 } else { response.byte }, acknowledged: wait.is_some() }
    }

    fn release(&mut self) {
        let (socket, packet) = self.open.take().expect("no socket was selected");
        if let Some(device) = &mut self.sockets[socket] {
            device.end(&packet);
        }
        self.packets.push((socket, packet));
    }
}

/// Answers with these bytes and delays in turn, for ever, whatever it is sent.
pub struct Garbage(pub std::iter::Cycle<std::vec::IntoIter<(u8, Option<u32>)>>);

impl Device for Garbage {
    fn respond(&mut self, _: &[u8]) -> Response {
        self.0.next().map_or(SILENCE, |(byte, ack_after)| Response { byte, ack_after })
    }
}

/// The same cases on every run.
pub fn seeded() -> proptest::test_runner::TestRunner {
    proptest::test_runner::TestRunner::deterministic()
}
