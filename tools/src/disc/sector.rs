//! A raw CD sector: its header, and the checksum (EDC) and parity (ECC) of ECMA-130 and CD-XA.

use std::ops::Range;

use anyhow::{Result, bail};
use crc::{CRC_32_CD_ROM_EDC, Crc, Table};

pub const RAW_BYTES: usize = 2352;
/// The user's bytes in a Form 1 sector.
pub const DATA_BYTES: usize = 2048;
/// A sector without its sync, address and mode, as XA, STR and licence files hold it.
pub const XA_BYTES: usize = 2336;
pub type Sector = [u8; RAW_BYTES];

pub const SYNC: [u8; 12] = [0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0];
pub const ADDRESS: Range<usize> = 12..15;
pub const MODE: usize = 15;
/// File, channel, submode and coding, and then the same four again.
pub const SUBHEADER: Range<usize> = 16..24;
pub const DATA: Range<usize> = 24..24 + DATA_BYTES;
pub const FORM_1_EDC: Range<usize> = 2072..2076;
pub const FORM_2_EDC: Range<usize> = 2348..2352;
pub const ECC: Range<usize> = 2076..2352;
const Q_PARITY_START: usize = 2248;

/// Bits of the submode byte.
pub mod submode {
    pub const END_OF_RECORD: u8 = 0x01;
    pub const DATA: u8 = 0x08;
    pub const FORM_2: u8 = 0x20;
    pub const REAL_TIME: u8 = 0x40;
    pub const END_OF_FILE: u8 = 0x80;
}

pub const MAX_TRACKS: u32 = 99;
pub const PER_SECOND: u32 = 75;
pub const PER_MINUTE: u32 = 60 * PER_SECOND;
/// Sector 0 lies two seconds into the disc.
const LEAD_IN: u32 = 2 * PER_SECOND;
/// An address is two decimal digits of minutes.
pub const MAX_SECTORS: u32 = 100 * PER_MINUTE - LEAD_IN;

static EDC: Crc<u32, Table<16>> = Crc::<u32, Table<16>>::new(&CRC_32_CD_ROM_EDC);

/// The minute, second and frame of sector `lba`, in binary-coded decimal.
pub fn address(lba: u32) -> [u8; 3] {
    let time = lba + LEAD_IN;
    [time / PER_MINUTE, time / PER_SECOND % 60, time % PER_SECOND]
        .map(|part| (part / 10 * 16 + part % 10) as u8)
}

/// A number of sectors as a cue sheet spells it.
pub fn time(sectors: u32) -> String {
    let (minutes, seconds) = (sectors / PER_MINUTE, sectors / PER_SECOND % 60);
    format!("{minutes:02}:{seconds:02}:{:02}", sectors % PER_SECOND)
}

/// The reverse of [`time`].
pub fn at_time(time: &str) -> Result<u32> {
    let parts: Option<Vec<u32>> = time.split(':').map(|part| part.parse().ok()).collect();
    match parts.as_deref() {
        Some(&[minute @ ..100, second @ ..60, frame @ ..PER_SECOND]) => {
            Ok(minute * PER_MINUTE + second * PER_SECOND + frame)
        }
        _ => bail!(
            "\"{time:.40}\" is not a time of the form MM:SS:FF, with seconds below 60 and frames below 75"
        ),
    }
}

/// A Mode 2 sector of zeros, with no EDC or ECC yet.
pub fn blank(lba: u32, submode: u8) -> Sector {
    let mut sector = [0; RAW_BYTES];
    sector[..SYNC.len()].copy_from_slice(&SYNC);
    sector[ADDRESS].copy_from_slice(&address(lba));
    sector[MODE] = 2;
    sector[SUBHEADER].copy_from_slice(&[0, 0, submode, 0, 0, 0, submode, 0]);
    sector
}

pub fn edc(bytes: &[u8]) -> [u8; 4] {
    EDC.checksum(bytes).to_le_bytes()
}

/// Writes a Form 1 sector's EDC and ECC.
pub fn seal_form_1(sector: &mut Sector) {
    let edc = edc(&sector[SUBHEADER.start..FORM_1_EDC.start]);
    sector[FORM_1_EDC].copy_from_slice(&edc);
    // Mode 2 parity takes the address and mode as zero.
    let header = ADDRESS.start..SUBHEADER.start;
    let kept = [sector[12], sector[13], sector[14], sector[MODE]];
    sector[header.clone()].fill(0);
    write_ecc(sector);
    sector[header].copy_from_slice(&kept);
}

/// Writes a Form 2 sector's EDC.
pub fn seal_form_2(sector: &mut Sector) {
    let edc = edc(&sector[SUBHEADER.start..FORM_2_EDC.start]);
    sector[FORM_2_EDC].copy_from_slice(&edc);
}

/// Writes the parity of everything from the address to the EDC, as it stands.
///
/// The bytes are a matrix of 43 words a row. P protects its columns, and Q the diagonals of the
/// matrix with P's two rows below it.
pub fn write_ecc(sector: &mut Sector) {
    const ROW_BYTES: usize = 86;
    const ROWS: usize = 26;

    let mut columns = Parity::<11>::new();
    for row in 0..ROWS - 2 {
        columns.add(&sector[ADDRESS.start + row * ROW_BYTES..]);
    }
    columns.write(&mut sector[ECC.start..Q_PARITY_START]);

    let mut diagonals = Parity::<7>::new();
    for column in 0..ROW_BYTES / 2 {
        // Diagonal `d` crosses this column at row `d + column`, wrapping: a window on two copies.
        let mut twice = [0; 4 * ROWS + 8];
        for row in 0..ROWS {
            let at = ADDRESS.start + row * ROW_BYTES + 2 * column;
            twice[2 * row..2 * row + 2].copy_from_slice(&sector[at..at + 2]);
        }
        twice.copy_within(..2 * ROWS, 2 * ROWS);
        diagonals.add(&twice[2 * (column % ROWS)..]);
    }
    diagonals.write(&mut sector[Q_PARITY_START..]);
}

/// Reed-Solomon parity of many code words at once: one in each byte of `WORDS` 64-bit words.
struct Parity<const WORDS: usize> {
    sum: [u64; WORDS],
    weighted: [u64; WORDS],
}

impl<const WORDS: usize> Parity<WORDS> {
    fn new() -> Self {
        Self { sum: [0; WORDS], weighted: [0; WORDS] }
    }

    /// Takes the next symbol of every code word. Bytes past the last code word do no harm.
    fn add(&mut self, symbols: &[u8]) {
        for word in 0..WORDS {
            let mut bytes = [0; 8];
            bytes.copy_from_slice(&symbols[8 * word..8 * word + 8]);
            let symbols = u64::from_le_bytes(bytes);
            self.sum[word] ^= symbols;
            self.weighted[word] = double(self.weighted[word] ^ symbols);
        }
    }

    /// Writes every code word's first parity byte, and then every second one.
    fn write(&self, parity: &mut [u8]) {
        let count = parity.len() / 2;
        for lane in 0..count {
            let byte = |word: u64| (word >> (8 * (lane % 8))) as u8;
            let sum = byte(self.sum[lane / 8]);
            let first = THIRD[usize::from(byte(double(self.weighted[lane / 8])) ^ sum)];
            parity[lane] = first;
            parity[count + lane] = first ^ sum;
        }
    }
}

/// Multiplies each byte by 2 in the field of x^8 + x^4 + x^3 + x^2 + 1.
const fn double(bytes: u64) -> u64 {
    let carries = bytes & 0x8080_8080_8080_8080;
    ((bytes ^ carries) << 1) ^ (carries >> 7).wrapping_mul(0x1D)
}

/// Division by 3 in that field.
const THIRD: [u8; 256] = {
    let mut table = [0; 256];
    let mut value = 0;
    while value < 256 {
        table[(double(value) ^ value) as usize] = value as u8;
        value += 1;
    }
    table
};
