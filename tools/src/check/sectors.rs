//! A disc's data track, read sector by sector.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::report::{Report, Topic};
use crate::disc::progress::Progress;
use crate::disc::sector::{self, DATA_BYTES, MAX_SECTORS, RAW_BYTES, Sector, submode};

pub struct Track {
    file: File,
    name: String,
    /// Where sector 0 lies in the file.
    offset: u64,
    pub sectors: u32,
    /// The bytes of an incomplete sector at the end.
    leftover: u64,
    /// Whether other tracks follow, into which the file system may point.
    pub has_later_tracks: bool,
}

impl Track {
    pub fn whole_file(path: &Path) -> Result<Self> {
        Self::open(path, 0, None, false)
    }

    /// The file's sectors from `start` to `end`, or to its own end.
    pub fn open(path: &Path, start: u32, end: Option<u32>, has_later_tracks: bool) -> Result<Self> {
        let name = path.display().to_string();
        let file = File::open(path).context(name.clone())?;
        let raw = RAW_BYTES as u64;
        let offset = u64::from(start) * raw;
        let end = end.map_or(file.metadata()?.len(), |end| u64::from(end) * raw);
        let bytes = end.saturating_sub(offset);
        ensure!(
            bytes / raw <= u64::from(MAX_SECTORS),
            "{name}: longer than a CD's limit of {MAX_SECTORS} sectors"
        );
        Ok(Self {
            file,
            name,
            offset,
            sectors: (bytes / raw) as u32,
            leftover: bytes % raw,
            has_later_tracks,
        })
    }

    /// `length` bytes of the data in the Form 1 sectors from `start` on.
    pub fn read(&mut self, start: u32, length: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut sector = [0; RAW_BYTES];
        self.file.seek(SeekFrom::Start(self.offset + u64::from(start) * RAW_BYTES as u64))?;
        for lba in (u64::from(start)..).take(length.div_ceil(DATA_BYTES)) {
            ensure!(
                lba < u64::from(self.sectors),
                "sector {lba} is past the end of the track, which has {}",
                self.sectors
            );
            self.file.read_exact(&mut sector)?;
            ensure!(
                !is_form_2(&sector),
                "sector {lba} is Form 2, which the BIOS does not read as data"
            );
            bytes.extend(&sector[sector::DATA]);
        }
        bytes.truncate(length);
        Ok(bytes)
    }

    pub fn check_every_sector(&mut self, report: &mut Report) -> Result<()> {
        let mut progress = Progress::new(format!("Checking {}", self.name), self.sectors);
        self.file.seek(SeekFrom::Start(self.offset))?;
        let mut reader = BufReader::with_capacity(1 << 18, &self.file);
        let mut sector = [0; RAW_BYTES];
        // Neighbours with the same fault are reported as one.
        let (mut run_start, mut run_fault) = (0, None);
        for lba in 0..=self.sectors {
            let mut fault = None;
            if lba < self.sectors {
                reader
                    .read_exact(&mut sector)
                    .with_context(|| format!("cannot read sector {lba}"))?;
                fault = fault_in(&sector, lba);
                progress.reach(lba + 1);
            }
            if fault != run_fault {
                match (run_fault, lba - run_start) {
                    (None, _) => {}
                    (Some(cause), 1) => {
                        report.fault(Topic::Sectors, format!("sector {run_start}"), cause)
                    }
                    (Some(cause), _) => report.fault(
                        Topic::Sectors,
                        format!("sector {run_start} to sector {}", lba - 1),
                        cause,
                    ),
                }
                (run_start, run_fault) = (lba, fault);
            }
        }
        if self.leftover > 0 {
            let cause = format!(
                "the image is cut short: it ends after {} of this sector's {RAW_BYTES} bytes",
                self.leftover
            );
            report.fault(Topic::Sectors, format!("sector {}", self.sectors), cause);
        }
        report.checked(self.sectors as usize, "sector");
        Ok(())
    }
}

fn is_form_2(sector: &Sector) -> bool {
    sector[sector::SUBHEADER][2] & submode::FORM_2 != 0
}

/// The first thing that is wrong with a sector.
fn fault_in(sector: &Sector, lba: u32) -> Option<&'static str> {
    let (subheader, copy) = sector[sector::SUBHEADER].split_at(4);
    if !sector.starts_with(&sector::SYNC) {
        Some("bad sync pattern")
    } else if sector[sector::ADDRESS] != sector::address(lba) {
        Some("wrong address in the header")
    } else if sector[sector::MODE] != 2 {
        Some("the mode is not 2")
    } else if subheader != copy {
        Some("the subheader's two copies differ")
    } else if is_form_2(sector) {
        // Form 2 may do without its EDC.
        let (stored, covered) =
            (&sector[sector::FORM_2_EDC], sector::SUBHEADER.start..sector::FORM_2_EDC.start);
        (stored != [0; 4] && stored != sector::edc(&sector[covered])).then_some("bad EDC (Form 2)")
    } else {
        form_1_fault(sector)
    }
}

fn form_1_fault(sector: &Sector) -> Option<&'static str> {
    let mut sealed = *sector;
    sector::seal_form_1(&mut sealed);
    if sealed[sector::FORM_1_EDC] != sector[sector::FORM_1_EDC] {
        return Some("bad EDC: the data does not match its checksum");
    }
    // Some retail discs end in blank sectors whose parity covers the address, as in Mode 1.
    if sealed != *sector && sector[sector::DATA].iter().all(|&byte| byte == 0) {
        sector::write_ecc(&mut sealed);
    }
    (sealed != *sector).then_some("bad ECC: the parity does not match the data")
}
