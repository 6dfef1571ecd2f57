//! Streams a laid-out project as raw sectors, first to last.

use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Write};

use anyhow::{Context, Result, ensure};

use super::iso::{self, DESCRIPTOR_SECTOR};
use super::layout::Layout;
use super::progress::Progress;
use super::project::{LICENCE_SECTOR_BYTES, Project};
use super::sector::{self, DATA_BYTES, Sector, submode};
use super::tree::{Kind, Source};

const BUFFER_BYTES: usize = 1 << 18;
/// The submode of a file's last sector.
const LAST: u8 = submode::DATA | submode::END_OF_RECORD | submode::END_OF_FILE;

pub fn write(project: &Project, layout: &Layout, file: &mut File) -> Result<()> {
    let mut track = Track {
        out: BufWriter::with_capacity(BUFFER_BYTES, file),
        next: 0,
        form_2_edc: project.form_2_edc,
        progress: Progress::new(format!("Writing {}", project.image.display()), layout.sectors),
    };
    track.system_area(project)?;

    // Sony's later tool marks the end of the whole file system, not of each part.
    let end_of_part = if project.new_type { submode::DATA } else { LAST };
    let descriptor_end = end_of_part & !submode::END_OF_FILE;
    track.bytes(&iso::volume_descriptor(project, layout), descriptor_end)?;
    track.bytes(iso::TERMINATOR, end_of_part)?;
    for big_endian in [false, false, true, true] {
        track.bytes(&iso::path_table(project, layout, big_endian), end_of_part)?;
    }

    let last_folder = project.entries.iter().rposition(|entry| matches!(entry.kind, Kind::Folder));
    for &index in &layout.disc_order {
        let extent = &layout.extents[index];
        track.blanks_until(extent.start, 0, false)?;
        match project.entries[index].kind {
            Kind::Folder => {
                let end = if Some(index) == last_folder { LAST } else { end_of_part };
                track.bytes(&iso::listing(project, layout, index), end)?;
            }
            Kind::File { source: Source::Text(ref text), .. } => {
                track.bytes(text.as_bytes(), LAST)?
            }
            Kind::File { source: Source::Path(ref path), bytes } => {
                let name = || path.display().to_string();
                let capacity = BUFFER_BYTES.min(bytes as usize);
                let mut source =
                    BufReader::with_capacity(capacity, File::open(path).with_context(name)?);
                track.data(bytes as usize, LAST, |data| {
                    source.read_exact(data).with_context(name)
                })?;
                let has_grown = source.read(&mut [0]).with_context(name)? > 0;
                ensure!(!has_grown, "{} grew while it was being read", name());
            }
            Kind::Dummy { submode, ecc_covers_address, .. } => {
                track.blanks_until(extent.end, submode, ecc_covers_address)?;
            }
        }
    }
    Ok(track.out.flush()?)
}

struct Track<'a> {
    out: BufWriter<&'a mut File>,
    next: u32,
    form_2_edc: bool,
    progress: Progress,
}

impl Track<'_> {
    /// The 16 sectors before the file system, where the licence goes.
    fn system_area(&mut self, project: &Project) -> Result<()> {
        for bytes in project.licence.iter().flat_map(|licence| licence.chunks(LICENCE_SECTOR_BYTES))
        {
            let mut sector = sector::blank(self.next, 0);
            sector[sector::SUBHEADER.start..].copy_from_slice(bytes);
            sector::seal_form_1(&mut sector);
            self.put(&sector)?;
        }
        let is_form_1 = project.ps2 && project.licence.is_some();
        self.blanks_until(
            DESCRIPTOR_SECTOR,
            if is_form_1 { submode::DATA } else { submode::FORM_2 },
            false,
        )
    }

    fn bytes(&mut self, mut bytes: &[u8], last_submode: u8) -> Result<()> {
        self.data(bytes.len(), last_submode, |data| Ok(bytes.read_exact(data)?))
    }

    /// Form 1 sectors, one at least, that hold `length` bytes from `fill`.
    fn data(
        &mut self,
        mut length: usize,
        last_submode: u8,
        mut fill: impl FnMut(&mut [u8]) -> Result<()>,
    ) -> Result<()> {
        loop {
            let taken = length.min(DATA_BYTES);
            length -= taken;
            let mut sector =
                sector::blank(self.next, if length == 0 { last_submode } else { submode::DATA });
            fill(&mut sector[sector::DATA][..taken])?;
            sector::seal_form_1(&mut sector);
            self.put(&sector)?;
            if length == 0 {
                return Ok(());
            }
        }
    }

    fn blanks_until(&mut self, end: u32, submode: u8, ecc_covers_address: bool) -> Result<()> {
        while self.next < end {
            let mut sector = sector::blank(self.next, submode);
            if submode & submode::FORM_2 == 0 {
                sector::seal_form_1(&mut sector);
                if ecc_covers_address {
                    sector::write_ecc(&mut sector);
                }
            } else if self.form_2_edc {
                sector::seal_form_2(&mut sector);
            }
            self.put(&sector)?;
        }
        Ok(())
    }

    fn put(&mut self, sector: &Sector) -> Result<()> {
        self.out.write_all(sector)?;
        self.next += 1;
        self.progress.reach(self.next);
        Ok(())
    }
}
