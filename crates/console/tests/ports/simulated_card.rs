//! Memory cards, as psx-spx describes them, and a game that uses one.

use crate::bus::{Bus, Device, NTSC_FRAME, Response, SILENCE};
use crate::card_image::{Image, SECTOR, xor};
use bestiary_console::card::{Card, Icon, Outcome, SaveFile};
use bestiary_console::port::Socket;

pub const NAME: &str = "BASLUS-99999SAMPLE";
static ICON: Icon = Icon {
    palette: [0, 0x8000, 0x001F, 0x03E0, 0x7C00, 0x7FFF, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x1234],
    frames: &[[0x21; 128], [0x43; 128]],
};
pub static FILE: SaveFile = SaveFile::new(NAME, "Az 09: it's (ok)!", &ICON);

const NEWLY_INSERTED: u8 = 1 << 3;
const WRITE_FAILED: u8 = 1 << 2;
const READ_BYTES: usize = 140;
const WRITE_BYTES: usize = 138;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Make {
    /// Pauses for 31,000 cycles in each read.
    Sony,
    /// Sets FLAG's bit 5, talks on after a read, and is deaf for two packets after a write.
    Clone,
}

/// How a worn sector takes a write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wear {
    /// Keeps nothing, and ends the packet with this byte.
    Answers(u8),
    /// Keeps half, and calls it good.
    Tears,
    /// Keeps it, but sets FLAG's bit 2 for the next command.
    Complains,
    /// Keeps nothing, and reads with a wrong checksum.
    Unreadable,
}

pub struct SimulatedCard {
    pub image: Image,
    /// The sectors written, in order.
    pub writes: Vec<usize>,
    /// A sector, its fault, and for how many more writes it has it.
    pub worn: Option<(usize, Wear, u32)>,
    make: Make,
    flag: u8,
    pub deaf_packets: u8,
}

impl SimulatedCard {
    /// A card that has just gone in.
    pub fn new(make: Make, image: Image) -> Self {
        Self { image, writes: Vec::new(), worn: None, make, flag: NEWLY_INSERTED, deaf_packets: 0 }
    }

    fn wear(&self, number: usize) -> Option<Wear> {
        self.worn.filter(|&(worn, _, left)| worn == number && left > 0).map(|(_, wear, _)| wear)
    }

    fn read_byte(&self, packet: &[u8], number: usize) -> u8 {
        match packet.len() - 1 {
            6 => 0x5C,
            7 => 0x5D,
            at @ (8 | 9) => packet[at - 4],
            at @ 10..138 => self.image.sector(number)[at - 10],
            138 => {
                let fault = u8::from(self.wear(number) == Some(Wear::Unreadable));
                xor(&packet[4..6]) ^ xor(self.image.sector(number)) ^ fault
            }
            139 => b'G',
            _ => 0x5C,
        }
    }

    fn write_byte(&mut self, packet: &[u8], number: usize) -> u8 {
        match packet.len() - 1 {
            135 => 0x5C,
            136 => 0x5D,
            137 if xor(&packet[4..135]) != 0 => b'N',
            137 => self.store(number, &packet[6..134]),
            at => packet[at - 1],
        }
    }

    fn store(&mut self, number: usize, data: &[u8]) -> u8 {
        let wear = self.wear(number);
        if let (Some(_), Some((_, _, left))) = (wear, &mut self.worn) {
            *left -= 1;
        }
        self.writes.push(number);
        self.flag = if wear == Some(Wear::Complains) { WRITE_FAILED } else { 0 };
        let kept = match wear {
            Some(Wear::Answers(verdict)) => return verdict,
            Some(Wear::Unreadable) => 0,
            Some(Wear::Tears) => SECTOR / 2,
            Some(Wear::Complains) | None => SECTOR,
        };
        let sector = self.image.sector_mut(number);
        sector.fill(0xEE);
        sector[..kept].copy_from_slice(&data[..kept]);
        b'G'
    }
}

impl Device for SimulatedCard {
    fn respond(&mut self, packet: &[u8]) -> Response {
        if packet[0] != 0x81 || self.deaf_packets > 0 {
            return SILENCE;
        }
        let writing = packet.get(1) == Some(&b'W');
        let byte = match packet.len() - 1 {
            0 => 0xFF,
            1 => {
                assert!(matches!(packet[1], b'R' | b'W'), "only Sony's cards know other commands");
                self.flag | if self.make == Make::Clone { 1 << 5 } else { 0 }
            }
            2 => 0x5A,
            3 => 0x5D,
            4 | 5 => 0,
            _ => {
                let number = usize::from(u16::from_be_bytes([packet[4], packet[5]]));
                assert!(number < 1024, "a clone would wrap sector {number} onto another");
                if writing {
                    self.write_byte(packet, number)
                } else {
                    self.read_byte(packet, number)
                }
            }
        };
        let ack_after = match (self.make, writing, packet.len()) {
            (_, true, WRITE_BYTES..) | (Make::Sony, false, READ_BYTES..) => None,
            (Make::Sony, false, 7) => Some(31_412),
            // 1,500 cycles from the byte's first bit.
            (Make::Sony, ..) => Some(412),
            (Make::Clone, ..) => Some(170),
        };
        Response { byte, ack_after }
    }

    fn end(&mut self, packet: &[u8]) {
        self.deaf_packets = self.deaf_packets.saturating_sub(1);
        if packet.len() == WRITE_BYTES && packet[1] == b'W' {
            self.deaf_packets = if self.make == Make::Clone { 2 } else { 0 };
        } else if packet.len() > 1 {
            self.flag &= !WRITE_FAILED;
        }
    }
}

/// A console that has just been switched on.
pub struct Game {
    pub card: Card,
    pub bus: Bus<SimulatedCard>,
}

impl Game {
    pub fn new(make: Make, image: &Image) -> Self {
        let bus = Bus::with(SimulatedCard::new(make, image.clone()));
        Self { card: Card::new(Socket::First, &FILE), bus }
    }

    pub fn poll(&mut self) -> Option<Outcome> {
        self.bus.cycles = 0;
        let before = self.bus.packets.len();
        let outcome = self.card.poll(&mut self.bus);
        assert!(self.bus.is_released() && self.bus.packets.len() <= before + 1);
        assert!(self.bus.cycles < NTSC_FRAME * 47 / 100, "a poll took {}", self.bus.cycles);
        outcome
    }

    /// Polls until the job ends, which is within five seconds.
    pub fn finish(&mut self) -> Outcome {
        let outcome = (0..300).find_map(|_| self.poll()).expect("the job never ended");
        assert!(!self.card.is_busy());
        outcome
    }

    pub fn load(&mut self) -> Outcome {
        self.card.load();
        self.finish()
    }

    pub fn save<const N: usize>(&mut self, payload: &[u8; N]) -> Outcome {
        self.card.save(payload);
        self.finish()
    }

    pub fn insert(&mut self, image: &Image) {
        self.bus.sockets[0] = Some(SimulatedCard::new(Make::Sony, image.clone()));
    }

    pub fn image(&mut self) -> Image {
        self.bus.first().image.clone()
    }
}

/// A payload that fills both of a copy's sectors.
pub fn payload(value: u8) -> [u8; 240] {
    [value; 240]
}

/// A card after these payloads were saved on it in turn.
pub fn after_saves(image: &Image, values: impl IntoIterator<Item = u8>) -> Image {
    let mut game = Game::new(Make::Sony, image);
    game.load();
    for value in values {
        assert_eq!(game.save(&payload(value)), Outcome::Saved);
    }
    game.image()
}

/// Which [`payload`] a console would load from a card at power-on.
pub fn loads(image: &Image) -> Result<u8, Outcome> {
    let mut game = Game::new(Make::Sony, image);
    let outcome = game.load();
    assert!(game.bus.first().writes.is_empty(), "a load writes nothing");
    if outcome != Outcome::Loaded {
        return Err(outcome);
    }
    assert_eq!(game.card.payload(), payload(game.card.payload()[0]), "two saves were mixed");
    Ok(game.card.payload()[0])
}
