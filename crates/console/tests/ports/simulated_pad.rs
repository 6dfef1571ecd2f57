//! Controllers, as psx-spx describes them.

use crate::bus::{Device, Response, SILENCE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// Has this ID, and falls silent at any command but the read.
    Simple(u8),
    /// A digital pad that takes every command for the read.
    Careless,
    DualShock,
}

#[derive(Clone, Debug)]
pub struct SimulatedPad {
    pub model: Model,
    /// In the wire's order, but 1 is held.
    pub held: u16,
    /// Right x and y, then left x and y.
    pub axes: [u8; 4],
    pub ack_after: u32,
    pub analogue: bool,
    pub config_mode: bool,
    pub locked: bool,
    /// The small motor's and the large one's.
    pub motors: (bool, u8),
    /// Behind a multitap, which answers at length after a third byte of 1.
    pub multitap: bool,
    pub multitap_long: bool,
    motor_map: [u8; 6],
    marker: u8,
}

impl SimulatedPad {
    /// A pad as it powers up.
    pub fn new(model: Model) -> Self {
        Self {
            model,
            held: 0,
            axes: [0x80; 4],
            ack_after: 400,
            analogue: false,
            config_mode: false,
            locked: false,
            motors: (false, 0),
            multitap: false,
            multitap_long: false,
            motor_map: [0xFF; 6],
            marker: 0x5A,
        }
    }

    pub fn holding(self, held: u16) -> Self {
        Self { held, ..self }
    }

    /// A second passes without a poll.
    pub fn watchdog_bites(&mut self) {
        *self = Self { held: self.held, axes: self.axes, ..Self::new(self.model) };
    }

    pub fn press_analog_button(&mut self) {
        if !self.locked {
            (self.analogue, self.marker) = (!self.analogue, 0x00);
            (self.motor_map, self.motors) = ([0xFF; 6], (false, 0));
        }
    }

    fn id(&self) -> u8 {
        match self.model {
            _ if self.multitap_long => 0x80,
            Model::Simple(id) => id,
            _ if self.config_mode => 0xF3,
            _ if self.analogue => 0x73,
            _ => 0x41,
        }
    }

    /// The whole answer to a command; it ends after the ID if the command is refused.
    fn answer(&self, command: u8) -> Vec<u8> {
        let mut answer = vec![0xFF, self.id()];
        let reads = command == 0x42
            || self.model == Model::Careless
            || (command, self.model, self.config_mode) == (0x43, Model::DualShock, false);
        if reads || self.config_mode {
            answer.push(self.marker);
            if reads {
                answer.extend((!self.held).to_le_bytes().into_iter().chain(self.axes));
            }
            let halfwords = if self.id() & 15 == 0 { 16 } else { usize::from(self.id() & 15) };
            answer.resize(3 + 2 * halfwords, 0);
        }
        answer
    }
}

impl Device for SimulatedPad {
    fn respond(&mut self, packet: &[u8]) -> Response {
        let answer = self.answer(packet.get(1).copied().unwrap_or(0x42));
        match answer.get(packet.len() - 1) {
            Some(&byte) if packet[0] == 0x01 => {
                let more = packet.len() < answer.len();
                Response { byte, ack_after: more.then_some(self.ack_after) }
            }
            _ => SILENCE,
        }
    }

    fn end(&mut self, packet: &[u8]) {
        let whole = packet.len() > 2 && packet.len() == self.answer(packet[1]).len();
        self.multitap_long = self.multitap && packet.get(2) == Some(&1);
        if self.model != Model::DualShock || !whole {
            return;
        }
        let parameters = &packet[3..];
        match (packet[1], self.config_mode) {
            (0x42, _) => {
                for (&byte, motor) in parameters.iter().zip(self.motor_map) {
                    match motor {
                        0 => self.motors.0 = byte & 1 == 1,
                        1 => self.motors.1 = byte,
                        _ => {}
                    }
                }
            }
            (0x43, _) => (self.config_mode, self.marker) = (parameters[0] == 1, 0x5A),
            (0x44, true) => {
                (self.analogue, self.locked) = (parameters[0] == 1, parameters[1] & 3 == 3);
            }
            (0x4D, true) => self.motor_map.copy_from_slice(parameters),
            _ => {}
        }
    }
}
