//! Block 0 of a card: which blocks are whose, and which sectors are worn out.

use super::Outcome;
use super::sector::{SECTOR_BYTES, Sector, xor};

/// The header, an entry for each of blocks 1 to 15, and the list of bad sectors.
pub(super) const DIRECTORY_SECTORS: u16 = 36;
/// Holds nothing, and is written to clear a card's FLAG.
pub(super) const WRITE_TEST_SECTOR: u16 = 63;
pub(super) const NAME_BYTES: usize = 20;

const BLOCKS: usize = 16;
const SECTORS_PER_BLOCK: u16 = 64;
const BLOCK_BYTES: u32 = 0x2000;
const BAD_LIST_LENGTH: usize = 20;
const NAME_AT: usize = 0x0A;
const NO_NEXT_BLOCK: u16 = 0xFFFF;

// The states of a block.
const FIRST: u32 = 0x51;
const MIDDLE: u32 = 0x52;
const LAST: u32 = 0x53;
const UNUSED: u32 = 0xA0;
const DELETED_FIRST: u32 = 0xA1;
const DELETED_LAST: u32 = 0xA3;

#[derive(Clone, Copy, Debug)]
struct Entry {
    state: u32,
    size: u32,
    /// The next block's number, less one.
    next: u16,
    /// Whether its checksum is right and its state a known one.
    is_sound: bool,
}

/// What the directory says, gathered a sector at a time.
#[derive(Debug)]
pub(super) struct Directory {
    /// By block. Block 0 is the directory itself, and has no state.
    entries: [Entry; BLOCKS],
    bad_sectors: [u32; BAD_LIST_LENGTH],
    /// The block of the file that is sought.
    pub own_block: Option<u16>,
    is_complete: bool,
}

impl Directory {
    pub const fn new() -> Self {
        Self {
            entries: [Entry { state: 0, size: 0, next: 0, is_sound: false }; BLOCKS],
            bad_sectors: [0; BAD_LIST_LENGTH],
            own_block: None,
            is_complete: false,
        }
    }

    /// Takes in the next of the [`DIRECTORY_SECTORS`]. As in the BIOS, a card is formatted if it
    /// starts with `MC`; a fault in one entry puts only some blocks in doubt.
    pub fn take(&mut self, number: u16, sector: &Sector, name: &str) -> Result<(), Outcome> {
        let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| sector[at + byte]));
        let index = usize::from(number);
        match index {
            0 if !sector.starts_with(b"MC") => return Err(Outcome::Unformatted),
            0 => self.own_block = None,
            1..BLOCKS => {
                let (state, size, next) = (word(0), word(4), word(8) as u16);
                let is_sound =
                    xor(sector) == 0 && matches!(state, FIRST..=LAST | UNUSED..=DELETED_LAST);
                self.entries[index] = Entry { state, size, next, is_sound };
                let named = sector[NAME_AT..].strip_prefix(name.as_bytes());
                if state == FIRST && named.is_some_and(|rest| rest[0] == 0) {
                    self.own_block.get_or_insert(number);
                }
            }
            _ => self.bad_sectors[index - BLOCKS] = word(0),
        }
        self.is_complete = number + 1 == DIRECTORY_SECTORS;
        Ok(())
    }

    /// The file's block, if the next save can find all of it from its entry alone.
    pub fn settled_block(&self) -> Option<u16> {
        let has_stand_in =
            |block| self.bad_sectors.iter().any(|bad| bad / u32::from(SECTORS_PER_BLOCK) == block);
        self.own_block.filter(|&block| self.is_complete && !has_stand_in(block.into()))
    }

    /// Whether a block might be another file's, whatever its entry says.
    pub fn is_in_doubt(&self, block: u16) -> bool {
        let leads_here = |entry: &Entry| {
            (!entry.is_sound || matches!(entry.state, FIRST..=LAST)) && entry.next == block - 1
        };
        !self.entries[usize::from(block)].is_sound || self.entries[1..].iter().any(leads_here)
    }

    /// Whether every entry is sound, and each file has as many blocks as its size says.
    fn is_sound(&self) -> bool {
        let follow = |entry: &Entry| {
            self.entries
                .get(usize::from(entry.next) + 1)
                .filter(|it| matches!(it.state, MIDDLE | LAST))
                .copied()
        };
        let is_whole = |first: &Entry| {
            let blocks = core::iter::successors(Some(*first), follow).take(BLOCKS).count();
            blocks as u32 * BLOCK_BYTES == first.size
        };
        self.entries[1..].iter().all(|it| it.is_sound && (it.state != FIRST || is_whole(it)))
    }

    /// A block for a new file. A deleted save can still be brought back, so those go last, and
    /// never where they might be the lost end of a broken file.
    pub fn free_block(&self) -> Option<u16> {
        let find = |states: core::ops::RangeInclusive<u32>| {
            (1..BLOCKS as u16).find(|&block| {
                // A block's entry is the sector of the same number.
                states.contains(&self.entries[usize::from(block)].state)
                    && !self.bad_sectors.contains(&block.into())
                    && !self.is_in_doubt(block)
            })
        };
        find(UNUSED..=UNUSED)
            .or_else(|| find(DELETED_FIRST..=DELETED_LAST).filter(|_| self.is_sound()))
    }

    /// Where a block's sector really is: a worn-out one has a stand-in just after the directory.
    pub fn locate(&self, block: u16, sector: u16) -> u16 {
        let number = block * SECTORS_PER_BLOCK + sector;
        let listed = self.bad_sectors.iter().position(|&bad| bad == number.into());
        listed.map_or(number, |place| DIRECTORY_SECTORS + place as u16)
    }
}

/// The entry of a file of one block.
pub(super) fn entry(name: &str) -> Sector {
    let mut sector = [0; SECTOR_BYTES];
    sector[0..4].copy_from_slice(&FIRST.to_le_bytes());
    sector[4..8].copy_from_slice(&BLOCK_BYTES.to_le_bytes());
    sector[8..10].copy_from_slice(&NO_NEXT_BLOCK.to_le_bytes());
    sector[NAME_AT..][..name.len()].copy_from_slice(name.as_bytes());
    with_checksum(sector)
}

/// What the write-test sector holds by custom: a copy of the header.
pub(super) fn write_test() -> Sector {
    let mut sector = [0; SECTOR_BYTES];
    sector[..2].copy_from_slice(b"MC");
    with_checksum(sector)
}

fn with_checksum(mut sector: Sector) -> Sector {
    sector[SECTOR_BYTES - 1] = xor(&sector);
    sector
}
