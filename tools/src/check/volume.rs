//! The volume descriptors and path tables, by which a reader finds the folders.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use super::report::{Report, Topic};
use super::sectors::Track;
use super::word_at;
use crate::disc::iso::{self, DESCRIPTOR_SECTOR, field};
use crate::disc::sector::DATA_BYTES;

const MAX_DESCRIPTORS: u32 = 16;
/// Enough for as many folders as a table can number, with the longest names.
const MAX_PATH_TABLE_BYTES: usize = 65_535 * 40;

pub struct Volume {
    pub sectors: u32,
    pub root_record: Vec<u8>,
    /// The first path table, if it could be read.
    pub folders: Option<Vec<ListedFolder>>,
    /// The sectors that the descriptors and tables take.
    pub used: Vec<(Range<u32>, &'static str)>,
}

/// An entry of a path table.
pub struct ListedFolder {
    pub name: Vec<u8>,
    pub start: u32,
    /// The parent's index in the table.
    pub parent: usize,
    /// The sector that holds this entry.
    pub listed_in: u32,
}

pub fn fault(report: &mut Report, sector: u32, cause: impl std::fmt::Display) {
    report.fault(Topic::FileSystem, format!("sector {sector}"), cause);
}

/// A number of `width` bytes that is stored little-endian and then big-endian.
pub fn both_orders(bytes: &[u8], at: usize, width: usize, what: &str) -> Result<u32> {
    let (little, big) = bytes[at..at + 2 * width].split_at(width);
    ensure!(
        little.iter().eq(big.iter().rev()),
        "the little- and big-endian copies of {what} differ"
    );
    Ok(big.iter().fold(0, |value, &byte| value << 8 | u32::from(byte)))
}

pub fn check(track: &mut Track, report: &mut Report) -> Option<Volume> {
    read(track, report).map_err(|cause| fault(report, DESCRIPTOR_SECTOR, cause)).ok()
}

fn read(track: &mut Track, report: &mut Report) -> Result<Volume> {
    let descriptor = track.read(DESCRIPTOR_SECTOR, DATA_BYTES).context("no volume descriptor")?;
    ensure!(
        descriptor.starts_with(iso::PRIMARY_DESCRIPTOR),
        "no primary volume descriptor (type 1, \"CD001\")"
    );
    let block = both_orders(&descriptor, field::BLOCK_BYTES, 2, "the block size")?;
    ensure!(block as usize == DATA_BYTES, "the block size is {block}, not {DATA_BYTES}");
    let sectors = both_orders(&descriptor, field::VOLUME_SECTORS, 4, "the volume's size")?;
    if sectors > track.sectors && !track.has_later_tracks {
        let cause = format!(
            "the volume has {sectors} sectors, but the image ends before sector {}",
            track.sectors
        );
        fault(report, DESCRIPTOR_SECTOR, cause);
    }
    if !descriptor[8..].starts_with(b"PLAYSTATION") {
        report.warn(
            format!("sector {DESCRIPTOR_SECTOR}"),
            "the system identifier is not PLAYSTATION",
        );
    }
    let mut volume = Volume {
        sectors,
        root_record: descriptor[field::ROOT_RECORD..][..34].to_vec(),
        folders: None,
        used: vec![(0..descriptors_end(track, report), "the licence and volume descriptors")],
    };
    volume.read_path_tables(&descriptor, track, report)?;
    Ok(volume)
}

fn descriptors_end(track: &mut Track, report: &mut Report) -> u32 {
    let mut sector = DESCRIPTOR_SECTOR + 1;
    loop {
        let start = track.read(sector, iso::TERMINATOR.len()).unwrap_or_default();
        if start == iso::TERMINATOR {
            return sector + 1;
        }
        if start.get(1..6) != Some(b"CD001") || sector == DESCRIPTOR_SECTOR + MAX_DESCRIPTORS {
            fault(report, sector, "the volume descriptors have no terminator");
            return sector;
        }
        sector += 1;
    }
}

impl Volume {
    fn read_path_tables(
        &mut self,
        descriptor: &[u8],
        track: &mut Track,
        report: &mut Report,
    ) -> Result<()> {
        let length =
            both_orders(descriptor, field::PATH_TABLE_BYTES, 4, "the path table's size")? as usize;
        ensure!(
            (10..=MAX_PATH_TABLE_BYTES).contains(&length),
            "a path table cannot be {length} bytes long"
        );
        let sectors = length.div_ceil(DATA_BYTES) as u32;
        let stored = [0, 1, 2, 3].map(|copy| word_at(descriptor, field::PATH_TABLES + 4 * copy));
        let mut starts = [stored[0], stored[1], stored[2].swap_bytes(), stored[3].swap_bytes()];
        if sectors > 1 && starts[1].checked_add(1) == Some(starts[2]) {
            let cause = "the big-endian path tables are not where the descriptor says, as happens with mkpsxiso 2.20; the BIOS does not use them";
            report.warn(format!("sector {DESCRIPTOR_SECTOR}"), cause);
            starts = [
                starts[0],
                starts[1],
                starts[1].saturating_add(sectors),
                starts[1].saturating_add(2 * sectors),
            ];
        }
        for (copy, start) in starts.into_iter().enumerate() {
            // The second of each pair is optional, and may be the first again.
            if copy % 2 == 1 && (start == 0 || start == starts[copy - 1]) {
                continue;
            }
            let bytes = match track.read(start, length) {
                Ok(bytes) => bytes,
                Err(cause) => {
                    fault(report, DESCRIPTOR_SECTOR, cause.context("cannot read a path table"));
                    continue;
                }
            };
            self.used.push((start..start + sectors, "a path table"));
            let Some(table) = parse_table(&bytes, start, copy >= 2, report) else { continue };
            match &self.folders {
                None => self.folders = Some(table),
                Some(first) => compare(first, &table, start, report),
            }
        }
        Ok(())
    }
}

fn compare(first: &[ListedFolder], copy: &[ListedFolder], start: u32, report: &mut Report) {
    let differs = |(a, b): &(&ListedFolder, &ListedFolder)| {
        (&a.name, a.start, a.parent) != (&b.name, b.start, b.parent)
    };
    let sectors = match first.iter().zip(copy).find(differs) {
        Some((first, copy)) => (first.listed_in, copy.listed_in),
        None if first.len() != copy.len() => (first[0].listed_in, start),
        None => return,
    };
    fault(
        report,
        sectors.1,
        format!("this path table differs from the one in sector {}", sectors.0),
    );
}

fn parse_table(
    bytes: &[u8],
    start: u32,
    big_endian: bool,
    report: &mut Report,
) -> Option<Vec<ListedFolder>> {
    let (mut folders, mut at) = (Vec::new(), 0);
    // Some tools round the table's size up, and pad it with zeros.
    let end = bytes.iter().rposition(|&byte| byte != 0).unwrap_or(0);
    while at <= end {
        let sector = start + (at / DATA_BYTES) as u32;
        let folder = parse_entry(&bytes[at..], sector, big_endian, folders.len());
        let folder = folder.map_err(|cause| fault(report, sector, cause)).ok()?;
        at += 8 + folder.name.len().next_multiple_of(2);
        folders.push(folder);
    }
    Some(folders)
}

fn parse_entry(
    bytes: &[u8],
    listed_in: u32,
    big_endian: bool,
    index: usize,
) -> Result<ListedFolder> {
    let number = index + 1;
    let Some(name) = bytes.get(8..8 + usize::from(bytes[0])).filter(|name| !name.is_empty()) else {
        bail!("entry {number} of the path table has no name, or is cut short");
    };
    let (mut start, mut parent) = (word_at(bytes, 2), u16::from_le_bytes([bytes[6], bytes[7]]));
    if big_endian {
        (start, parent) = (start.swap_bytes(), parent.swap_bytes());
    }
    let parent = usize::from(parent);
    ensure!(
        (1..=index.max(1)).contains(&parent),
        "entry {number} of the path table has parent {parent}, which does not come before it"
    );
    Ok(ListedFolder { name: name.to_vec(), start, parent: parent - 1, listed_in })
}
