//! Streams a laid-out project as raw sectors, first to last.

use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::iso::{self, DESCRIPTOR_SECTOR};
use super::layout::Layout;
use super::progress::Progress;
use super::project::Project;
use super::sector::{self, DATA_BYTES, RAW_BYTES, Sector, XA_BYTES, submode};
use super::tree::{Kind, Source};

const BUFFER_BYTES: usize = 1 << 18;
/// The submode of a file's last sector.
const LAST: u8 = submode::DATA | submode::END_OF_RECORD | submode::END_OF_FILE;
/// The channel and the submode of the sectors before it: a file's, and a video's with no sound.
const PLAIN: (u8, u8) = (0, submode::DATA);
const VIDEO: (u8, u8) = (1, submode::DATA | submode::REAL_TIME);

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
                read_whole(path, |source| track.data(source, bytes as usize, PLAIN, LAST))?;
            }
            Kind::Stream { ref path, has_subheaders: false, .. } => {
                read_whole(path, |source| {
                    track.data(source, extent.len() * DATA_BYTES, VIDEO, LAST)
                })?;
            }
            Kind::Stream { ref path, .. } => {
                read_whole(path, |source| track.stream(source, extent.end))?;
            }
            Kind::Audio => {}
            Kind::Dummy { submode, ecc_covers_address, .. } => {
                track.blanks_until(extent.end, submode, ecc_covers_address)?;
            }
        }
    }
    track.blanks_until(layout.data_sectors, 0, false)?;

    for audio in &project.audio {
        (0..audio.gap).try_for_each(|_| track.put(&[0; RAW_BYTES]))?;
        let (mut samples, mut sector) = (BufReader::new(&audio.samples), [0; RAW_BYTES]);
        samples.rewind()?;
        for _ in 0..audio.sectors {
            samples.read_exact(&mut sector)?;
            track.put(&sector)?;
        }
    }
    Ok(track.out.flush()?)
}

/// Lends `copy` a file, all of which it is to read.
fn read_whole(path: &Path, copy: impl FnOnce(&mut BufReader<File>) -> Result<()>) -> Result<()> {
    let read = || {
        let file = File::open(path)?;
        let capacity = file.metadata()?.len().min(BUFFER_BYTES as u64) as usize;
        let mut source = BufReader::with_capacity(capacity, file);
        copy(&mut source)?;
        ensure!(source.read(&mut [0])? == 0, "it grew while it was being read");
        Ok(())
    };
    read().with_context(|| format!("copying {}", path.display()))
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
        for bytes in project.licence.iter().flat_map(|licence| licence.chunks(XA_BYTES)) {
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
        let length = bytes.len();
        self.data(&mut bytes, length, PLAIN, last_submode)
    }

    /// Form 1 sectors, one at least, that hold `length` bytes from `source`.
    fn data(
        &mut self,
        source: &mut impl Read,
        mut length: usize,
        body: (u8, u8),
        last_submode: u8,
    ) -> Result<()> {
        loop {
            let taken = length.min(DATA_BYTES);
            length -= taken;
            let (channel, submode) = if length == 0 { (0, last_submode) } else { body };
            let mut sector = sector::blank(self.next, submode);
            sector[sector::SUBHEADER].copy_from_slice([[0, channel, submode, 0]; 2].as_flattened());
            source.read_exact(&mut sector[sector::DATA][..taken])?;
            sector::seal_form_1(&mut sector);
            self.put(&sector)?;
            if length == 0 {
                return Ok(());
            }
        }
    }

    /// Sectors that bring their own subheaders, and so their form.
    fn stream(&mut self, source: &mut impl Read, end: u32) -> Result<()> {
        while self.next < end {
            let mut sector = sector::blank(self.next, 0);
            source.read_exact(&mut sector[sector::SUBHEADER.start..])?;
            self.seal(&mut sector);
            self.put(&sector)?;
        }
        Ok(())
    }

    fn seal(&self, sector: &mut Sector) {
        if sector[sector::SUBHEADER][2] & submode::FORM_2 == 0 {
            sector::seal_form_1(sector);
        } else if self.form_2_edc {
            sector::seal_form_2(sector);
        } else {
            sector[sector::FORM_2_EDC].fill(0);
        }
    }

    fn blanks_until(&mut self, end: u32, submode: u8, ecc_covers_address: bool) -> Result<()> {
        while self.next < end {
            let mut sector = sector::blank(self.next, submode);
            self.seal(&mut sector);
            if ecc_covers_address && submode & submode::FORM_2 == 0 {
                sector::write_ecc(&mut sector);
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
