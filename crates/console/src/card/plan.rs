//! Which sectors a save writes, and in what order.

use super::directory::{self, Directory};
use super::file::SaveFile;
use super::record::{RECORD_SECTORS, Record};
use super::sector::{SECTOR_BYTES, Sector};

/// In the file's block, the two copies follow the title and room for three icon frames.
pub(super) const COPIES_AT: u16 = 4;
pub(super) const COPIES_SECTORS: u16 = 2 * RECORD_SECTORS;
const BLOCK_SECTORS_USED: u16 = COPIES_AT + COPIES_SECTORS;

/// The writes of one save. Stopping after any of them leaves the old save or the new one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub block: u16,
    /// The block's sectors to write, from `first` up to `end`.
    first: u16,
    end: u16,
    /// Whether the directory's entry follows them.
    enter: bool,
}

impl Plan {
    /// Replaces one copy, 0 or 1. The other stays whole meanwhile.
    pub fn replace_copy(block: u16, copy: u16) -> Self {
        let first = COPIES_AT + copy * RECORD_SECTORS;
        Self { block, first, end: first + RECORD_SECTORS, enter: false }
    }

    /// Writes all of a file that has nothing left worth keeping.
    pub fn repair(block: u16) -> Self {
        Self { block, first: 0, end: BLOCK_SECTORS_USED, enter: false }
    }

    /// Fills a free block, and only then enters it in the directory. Both copies are written, or
    /// one left by a deleted save could pass for the newer.
    pub fn create(block: u16) -> Self {
        Self { enter: true, ..Self::repair(block) }
    }

    pub fn writes(self) -> u16 {
        self.end - self.first + u16::from(self.enter)
    }

    /// The number and contents of the sector that is written at this place in the order.
    pub fn write(
        self,
        index: u16,
        directory: &Directory,
        file: &SaveFile,
        record: &Record,
    ) -> (u16, Sector) {
        let sector = self.first + index;
        let contents = match sector {
            0 => file.title_sector(),
            1..COPIES_AT => {
                *file.icon.frames.get(usize::from(sector) - 1).unwrap_or(&[0; SECTOR_BYTES])
            }
            COPIES_AT..BLOCK_SECTORS_USED => {
                record.0[usize::from((sector - COPIES_AT) % RECORD_SECTORS)]
            }
            // A block's entry is the sector of the same number.
            _ => return (self.block, directory::entry(file.name)),
        };
        (directory.locate(self.block, sector), contents)
    }
}
