//! One of a save's two copies: a payload with its counter and CRC, in two sectors.

use super::MAX_PAYLOAD;
use super::sector::{SECTOR_BYTES, Sector};
use crc::{CRC_32_ISO_HDLC, Crc};

pub(super) const RECORD_SECTORS: u16 = 2;

const MAGIC: &[u8; 4] = b"SAVE";
const VERSION: u16 = 1;
const VERSION_AT: usize = 4;
const LENGTH_AT: usize = 6;
const COUNTER_AT: usize = 8;
const PAYLOAD_AT: usize = 12;
const CRC_AT: usize = PAYLOAD_AT + MAX_PAYLOAD;

static CRC_32: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

#[derive(Clone, Debug)]
pub(super) struct Record(pub [Sector; RECORD_SECTORS as usize]);

impl Record {
    pub const BLANK: Self = Self([[0; SECTOR_BYTES]; RECORD_SECTORS as usize]);

    /// A record that still has to be sealed.
    pub fn new(payload: &[u8]) -> Self {
        let mut record = Self::BLANK;
        record.put(0, MAGIC);
        record.put(VERSION_AT, &VERSION.to_le_bytes());
        record.put(LENGTH_AT, &(payload.len() as u16).to_le_bytes());
        record.put(PAYLOAD_AT, payload);
        record
    }

    pub fn seal(&mut self, counter: u32, name: &str) {
        self.put(COUNTER_AT, &counter.to_le_bytes());
        self.put(CRC_AT, &self.checksum(name).to_le_bytes());
    }

    /// Whether all of this was written in one go, for the file of this name.
    pub fn is_intact(&self, name: &str) -> bool {
        self.get(0) == *MAGIC && self.crc() == self.checksum(name)
    }

    /// Whether this is the layout written here, and not a later one.
    pub fn is_understood(&self) -> bool {
        u16::from_le_bytes(self.get(VERSION_AT)) == VERSION && self.length() <= MAX_PAYLOAD
    }

    pub fn is_newer_than(&self, other: &Self) -> bool {
        self.counter().wrapping_sub(other.counter()) as i32 > 0
    }

    pub fn counter(&self) -> u32 {
        u32::from_le_bytes(self.get(COUNTER_AT))
    }

    pub fn crc(&self) -> u32 {
        u32::from_le_bytes(self.get(CRC_AT))
    }

    pub fn payload(&self) -> &[u8] {
        &self.0.as_flattened()[PAYLOAD_AT..][..self.length()]
    }

    fn length(&self) -> usize {
        u16::from_le_bytes(self.get(LENGTH_AT)).into()
    }

    /// The name is covered too, so that another game's record never passes for this one's.
    fn checksum(&self, name: &str) -> u32 {
        let mut digest = CRC_32.digest();
        digest.update(name.as_bytes());
        digest.update(&self.0.as_flattened()[..CRC_AT]);
        digest.finalize()
    }

    fn get<const N: usize>(&self, at: usize) -> [u8; N] {
        core::array::from_fn(|index| self.0.as_flattened()[at + index])
    }

    fn put(&mut self, at: usize, bytes: &[u8]) {
        self.0.as_flattened_mut()[at..][..bytes.len()].copy_from_slice(bytes);
    }
}
