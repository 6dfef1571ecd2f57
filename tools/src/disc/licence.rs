//! The user's own dump of the licence sectors.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::paths;
use super::sector::{RAW_BYTES, SUBHEADER, SYNC, XA_BYTES};
use super::xml::{Document, Element};
use crate::files;

const SECTORS: usize = 12;
const BYTES: usize = SECTORS * XA_BYTES;
const FORM: &str = "a licence file is 12 sectors of 2336 bytes, 28032 in all";

/// The sectors of `chosen`, or else of the track's `<license>`, without their sync and address.
pub fn read(
    document: &Document,
    track: &Element,
    chosen: Option<&Path>,
    inputs: &mut Vec<PathBuf>,
) -> Result<Option<Vec<u8>>> {
    if let Some(path) = chosen {
        inputs.push(path.to_owned());
        let bytes = sectors_of(path)?;
        ensure!(
            bytes.len() == BYTES,
            "{}: {FORM}, but this has only {}",
            path.display(),
            bytes.len()
        );
        return Ok(Some(bytes));
    }
    let Some(element) = document.first_child(track, "license") else { return Ok(None) };
    let mut read = || {
        let typed = element.text("file").context("<license> needs a `file`")?;
        let path = paths::find(&[document.folder()], typed)?;
        let (bytes, length) = (sectors_of(&path)?, path.metadata()?.len());
        let is_whole = bytes.len() == BYTES;
        if !is_whole || length != BYTES as u64 {
            let outcome = if is_whole { "its first 12 sectors are used" } else { "it is left out" };
            let cause = format!("{FORM}, but {} has {length}: {outcome}", path.display());
            document.warn(element.line, cause);
        }
        inputs.push(path);
        anyhow::Ok(is_whole.then_some(bytes))
    };
    read().map_err(|cause| document.error(element.line, cause))
}

fn sectors_of(path: &Path) -> Result<Vec<u8>> {
    let start = files::read_start(path, SECTORS * RAW_BYTES);
    let mut bytes = start.with_context(|| path.display().to_string())?;
    if bytes.starts_with(&SYNC) {
        let raw = bytes.chunks_exact(RAW_BYTES);
        bytes = raw.flat_map(|sector| &sector[SUBHEADER.start..]).copied().collect();
    }
    bytes.truncate(BYTES);
    Ok(bytes)
}
