//! What goes into the drive.

use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use memchr::memmem;

use super::plain_cue;
use crate::build::{DEFAULT_SYSTEM_CNF, DEFAULT_XML};
use crate::disc::xml::Document;
use crate::disc::{self, Overrides};
use crate::{Region, check};

pub const EXE_MAGIC: &[u8] = b"PS-X EXE";

/// The cue sheet by which to play `game`, and its faults, in spite of which a core may take it.
///
/// Beetle loads an EXE by patching Sony's BIOS, which OpenBIOS is not. So an EXE is put on a disc
/// in `folder`, of the region that its header names.
pub fn cue(game: &Path, folder: &Path) -> Result<(PathBuf, Option<Error>)> {
    let mut header = Vec::new();
    let read = File::open(game).and_then(|file| file.take(2048).read_to_end(&mut header));
    read.with_context(|| format!("cannot read {}", game.display()))?;
    if !header.starts_with(EXE_MAGIC) {
        let is_cue = game.extension().is_some_and(|it| it.eq_ignore_ascii_case("cue"));
        let is_cue = is_cue || check::cue::looks_like_one(&header);
        ensure!(is_cue, "{} is neither a .cue nor a PS-X EXE", game.display());
        return match check::cue::read(game) {
            Ok(sheet) => Ok((plain_cue::write(&sheet, game, folder)?, None)),
            Err(faults) => Ok((path::absolute(game)?, Some(faults))),
        };
    }
    let is_named = |region: &Region| memmem::find(&header, region.area().as_bytes()).is_some();
    let region = [Region::Eu, Region::Jp].into_iter().find(is_named).unwrap_or_default();
    let overrides = Overrides {
        image: Some(folder.join("game.bin")),
        boot_name: Some(format!("{}_999.99", region.boot_prefix())),
        boot_source: Some(path::absolute(game)?),
        system_cnf: Some(DEFAULT_SYSTEM_CNF.into()),
        ..Overrides::default()
    };
    disc::master_document(Document::new(&folder.join("mkpsxiso.xml"), DEFAULT_XML)?, &overrides)?;
    Ok((folder.join("game.cue"), None))
}
