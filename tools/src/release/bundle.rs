//! Files gathered in memory, so that a zip or a folder is written whole or not at all.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use crate::files;

/// Each file's bytes, by its path with forward slashes.
#[derive(Clone, Default)]
pub(crate) struct Bundle(BTreeMap<String, Vec<u8>>);

impl Bundle {
    pub fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), bytes.into());
    }

    /// Adds `file` under its own name. A `prefix` is empty, or a folder that ends with a slash.
    pub fn add_file(&mut self, prefix: &str, file: &Path) -> Result<()> {
        self.add(format!("{prefix}{}", name(file)), files::read(file)?);
        Ok(())
    }

    /// Adds all that is in `folder`, but for hidden files.
    pub fn add_folder(&mut self, prefix: &str, folder: &Path) -> Result<()> {
        let failed = || format!("cannot read {}", folder.display());
        for entry in fs::read_dir(folder).with_context(failed)? {
            let path = entry.with_context(failed)?.path();
            match name(&path) {
                name if name.starts_with('.') => {}
                name if path.is_dir() => self.add_folder(&format!("{prefix}{name}/"), &path)?,
                _ => self.add_file(prefix, &path)?,
            }
        }
        Ok(())
    }

    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()))
    }

    /// The list that `sha256sum --check` reads.
    pub fn checksums(&self) -> String {
        let line = |(path, bytes)| format!("{}  {path}\n", sha256(bytes));
        self.files().map(line).collect::<Vec<_>>().concat()
    }

    /// A zip with everything in the folder `top`. It holds no trace of when it was made.
    pub fn zip(&self, top: &str) -> Result<Vec<u8>> {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::default())
            .unix_permissions(0o644);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in self.files() {
            zip.start_file(format!("{top}/{path}"), options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Makes `folder` hold these files and no others.
    pub fn replace_folder(&self, folder: &Path) -> Result<()> {
        let failed = || format!("cannot write {}", folder.display());
        let parent = folder.parent().with_context(failed)?;
        files::create_folder(parent)?;
        let drafts = tempfile::tempdir_in(parent).with_context(failed)?;
        let draft = drafts.path().join("new");
        for (path, bytes) in self.files() {
            let path = draft.join(path);
            files::create_folder(path.parent().unwrap_or(&draft))?;
            files::write(&path, bytes)?;
        }
        if folder.exists() {
            fs::rename(folder, drafts.path().join("old")).with_context(failed)?;
        }
        fs::rename(draft, folder).with_context(failed)
    }
}

pub(crate) fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}
