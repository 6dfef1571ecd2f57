//! Gives every entry its sectors, by mkpsxiso's rules.
//!
//! After the volume descriptors come four path tables, then the root's listing, and then each
//! entry in the order of the XML: a folder's listing lies where the folder is first opened. The
//! audio tracks come last.

use std::ops::Range;

use anyhow::Result;

use super::iso::{self, BIOS_MAX_ENTRIES, BIOS_MAX_FOLDERS, PATH_TABLE_SECTOR};
use super::project::Project;
use super::sector::{DATA_BYTES, MAX_SECTORS, PER_MINUTE};
use super::tree::{Kind, ROOT};
use super::xml::Document;

/// What an ordinary CD-R holds.
const CD_R_SECTORS: u32 = 80 * PER_MINUTE;
/// The most data that Sony's rules allow.
const PRESSED_DATA_SECTORS: u32 = 71 * PER_MINUTE;

pub struct Layout {
    /// For each entry, the files and folders in it, in the order of its listing.
    pub children: Vec<Vec<usize>>,
    /// Each entry's sectors.
    pub extents: Vec<Range<u32>>,
    /// The entries of the data track, by their first sector.
    pub disc_order: Vec<usize>,
    pub path_table_bytes: u32,
    pub data_sectors: u32,
    /// Where each audio track starts, after its gap.
    pub track_starts: Vec<u32>,
    pub sectors: u32,
}

impl Layout {
    pub fn plan(project: &Project, min_sectors: u32, document: &Document) -> Result<Self> {
        let count = project.entries.len();
        let mut layout = Self {
            children: sorted_children(project),
            extents: vec![0..0; count],
            disc_order: Vec::new(),
            path_table_bytes: 0,
            data_sectors: 0,
            track_starts: Vec::new(),
            sectors: 0,
        };
        // The sizes of tables and listings do not depend on the sector numbers in them.
        layout.path_table_bytes = iso::path_table(project, &layout, false).len() as u32;
        let extent = |start: u32, sectors: u64, line| {
            match u64::from(start) + sectors {
            end if end <= u64::from(MAX_SECTORS) => Ok(start..end as u32),
            end => Err(document.error(line, format!(
                "the disc is too large: this ends at sector {end}, past a CD's limit of {MAX_SECTORS} sectors (100 minutes)"
            ))),
        }
        };
        let mut next = layout.tables_end();
        for (index, entry) in project.entries.iter().enumerate() {
            let sectors = match entry.kind {
                Kind::Folder => (iso::listing(project, &layout, index).len() / DATA_BYTES) as u64,
                Kind::File { bytes, .. } => bytes.div_ceil(DATA_BYTES as u64),
                Kind::Stream { sectors, .. } => sectors,
                Kind::Audio => continue,
                Kind::Dummy { sectors, .. } => sectors.into(),
            };
            let forced = entry.attributes.forced_sector;
            // Even an empty file takes a sector.
            layout.extents[index] =
                extent(if forced == 0 { next } else { forced }, sectors.max(1), entry.line)?;
            layout.disc_order.push(index);
            next = next.max(layout.extents[index].end);
        }
        let audio: u32 = project.audio.iter().map(|track| track.gap + track.sectors).sum();
        let padding = min_sectors.saturating_sub(next + audio);
        next = extent(next, padding.into(), project.line)?.end;
        layout.data_sectors = next;
        for track in &project.audio {
            let sectors = extent(next + track.gap, track.sectors.into(), track.line)?;
            track.files.iter().for_each(|&index| layout.extents[index] = sectors.clone());
            layout.track_starts.push(sectors.start);
            next = sectors.end;
        }
        layout.sectors = next;
        layout.disc_order.sort_by_key(|&index| layout.extents[index].start);
        layout.refuse_overlaps(project, document)?;
        layout.warn_of_limits(project, document);
        Ok(layout)
    }

    pub fn path_table_sectors(&self) -> u32 {
        self.path_table_bytes.div_ceil(DATA_BYTES as u32)
    }

    fn tables_end(&self) -> u32 {
        PATH_TABLE_SECTOR + 4 * self.path_table_sectors()
    }

    fn refuse_overlaps(&self, project: &Project, document: &Document) -> Result<()> {
        let (mut end, mut previous) = (self.tables_end(), None);
        for &index in &self.disc_order {
            let (line, extent) = (project.entries[index].line, &self.extents[index]);
            if extent.start < end {
                let other = previous.map_or("the disc's own tables".into(), |line| {
                    format!("the entry on line {line}")
                });
                let cause = format!("sector {} is taken by {other}: change `offs`", extent.start);
                return Err(document.error(line, cause));
            }
            (end, previous) = (extent.end, Some(line));
        }
        Ok(())
    }

    fn warn_of_limits(&self, project: &Project, document: &Document) {
        let entries = &project.entries;
        let listed = self.children[ROOT].iter().map(|&index| &entries[index]);
        if let Some(entry) =
            listed.filter(|entry| entry.attributes.hidden < 2).nth(BIOS_MAX_ENTRIES)
        {
            let cause = format!(
                "the BIOS is sure to see only {BIOS_MAX_ENTRIES} entries of the root folder, so it may miss {} and those after it",
                entry.name
            );
            document.warn(entry.line, cause);
        }
        let mut folders = entries.iter().filter(|entry| matches!(entry.kind, Kind::Folder));
        if let Some(entry) = folders.nth(BIOS_MAX_FOLDERS) {
            let cause = format!(
                "the BIOS sees only {BIOS_MAX_FOLDERS} folders, the root included, and the disc has more"
            );
            document.warn(entry.line, cause);
        }
        if self.sectors > CD_R_SECTORS {
            let cause = format!(
                "{} sectors will not fit on an 80-minute CD-R, which holds {CD_R_SECTORS}",
                self.sectors
            );
            document.warn(project.line, cause);
        } else if self.data_sectors > PRESSED_DATA_SECTORS {
            document
                .warn(project.line, "the data track is longer than a pressed disc's 71 minutes");
        }
    }
}

fn sorted_children(project: &Project) -> Vec<Vec<usize>> {
    let entries = &project.entries;
    let mut children = vec![Vec::new(); entries.len()];
    for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| !entry.name.is_empty()) {
        children[entry.parent].push(index);
    }
    for listing in &mut children {
        if project.new_type {
            listing.sort_by_key(|&index| entries[index].attributes.order);
        } else {
            listing.sort_by_key(|&index| &entries[index].name);
        }
    }
    children
}
