//! File operations whose errors name the file, and which leave nothing half-written.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result};
use fs4::fs_std::FileExt;
use tempfile::NamedTempFile;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

pub(crate) fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

/// A hidden file beside `path`, which is deleted when dropped unless it is persisted.
pub(crate) fn draft_beside(path: &Path) -> Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    create_folder(folder)?;
    // `make_in`, because the files of `tempfile_in` are readable by their owner alone.
    tempfile::Builder::new()
        .prefix(&format!(".{}.draft", path.file_name().unwrap_or_default().to_string_lossy()))
        .make_in(folder, |draft| File::create_new(draft))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Moves `draft` to `path` in one step, unless they are equal. Returns whether it moved.
pub(crate) fn replace_if_changed(draft: &Path, path: &Path) -> Result<bool> {
    if same_bytes(draft, path).unwrap_or(false) {
        return Ok(false);
    }
    fs::rename(draft, path).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(true)
}

fn same_bytes(a: &Path, b: &Path) -> io::Result<bool> {
    let (mut a, mut b) = (BufReader::new(File::open(a)?), BufReader::new(File::open(b)?));
    loop {
        let (left, right) = (a.fill_buf()?, b.fill_buf()?);
        let length = left.len().min(right.len());
        if length == 0 || left[..length] != right[..length] {
            return Ok(left.is_empty() && right.is_empty());
        }
        a.consume(length);
        b.consume(length);
    }
}

/// Holds a lock until the result is dropped or the process dies, waiting for it if need be.
pub(crate) fn lock(path: &Path, work: &str) -> Result<File> {
    let failed = || format!("cannot lock {}", path.display());
    let file = File::create(path).with_context(failed)?;
    if !file.try_lock_exclusive().with_context(failed)? {
        eprintln!("Waiting for another {work} to finish");
        file.lock_exclusive().with_context(failed)?;
    }
    Ok(file)
}

/// Makes a finished draft the file at `path`.
pub(crate) fn persist(draft: NamedTempFile, path: &Path) -> Result<()> {
    Ok(draft.persist(path).map(drop).map_err(|failure| failure.error)?)
}
