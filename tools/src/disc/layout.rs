//! Gives every entry its sectors, by mkpsxiso's rules.
//!
//! After the volume descriptors come four path tables, then the root's listing, and then each
//! entry in the order of the XML: a folder's listing lies where the folder is first opened.

use std::ops::Range;

use anyhow::Result;

use super::iso::{self, BIOS_MAX_ENTRIES, BIOS_MAX_FOLDERS, PATH_TABLE_SECTOR};
use super::project::Project;
use super::sector::{DATA_BYTES, MAX_SECTORS, PER_MINUTE};
use super::tree::{Kind, ROOT};
use super::xml::Document;

/// What an ordinary CD-R holds.
const CD_R_SECTORS: u32 = 80 * PER_MINUTE;

pub struct Layout {
    /// For each entry, the files and folders in it, in the order of its listing.
    pub children: Vec<Vec<usize>>,
    /// Each entry's sectors.
    pub extents: Vec<Range<u32>>,
    /// The entries by their first sector.
    pub disc_order: Vec<usize>,
    pub path_table_bytes: u32,
    pub sectors: u32,
}

impl Layout {
    pub fn plan(project: &Project, document: &Document) -> Result<Self> {
        let count = project.entries.len();
        let mut layout = Self {
            children: sorted_children(project),
            extents: vec![0..0; count],
            disc_order: (0..count).collect(),
            path_table_bytes: 0,
            sectors: 0,
        };
        // The sizes of tables and listings do not depend on the sector numbers in them.
        layout.path_table_bytes = iso::path_table(project, &layout, false).len() as u32;
        let mut next = u64::from(layout.tables_end());
        for (index, entry) in project.entries.iter().enumerate() {
            let sectors = match entry.kind {
                Kind::Folder => (iso::listing(project, &layout, index).len() / DATA_BYTES) as u64,
                Kind::File { bytes, .. } => bytes.div_ceil(DATA_BYTES as u64),
                Kind::Dummy { sectors, .. } => sectors.into(),
            };
            // Even an empty file takes a sector.
            let sectors = sectors.max(1);
            let forced = entry.attributes.forced_sector;
            let start = if forced == 0 { next } else { forced.into() };
            let end = start + sectors;
            if end > u64::from(MAX_SECTORS) {
                let cause = format!(
                    "the disc is too large: this entry ends at sector {end}, past a CD's limit of {MAX_SECTORS} sectors (100 minutes)"
                );
                return Err(document.error(entry.line, cause));
            }
            layout.extents[index] = start as u32..end as u32;
            layout.sectors = layout.sectors.max(end as u32);
            next += sectors;
        }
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
