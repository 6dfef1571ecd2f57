//! Puts images and cue sheets in place whole, or not at all.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::project::Project;
use super::tree::{Kind, Source};
use super::xml::Document;

/// A finished file beside its destination. Dropping it removes it.
pub struct Staged {
    file: NamedTempFile,
    destination: PathBuf,
}

impl Staged {
    pub fn commit(self) -> Result<()> {
        let placed = self.file.persist(&self.destination).map_err(|failure| failure.error);
        placed.map(drop).with_context(|| format!("cannot replace {}", self.destination.display()))
    }
}

pub fn stage(path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<Staged> {
    let attempt = || {
        let destination = resolved(path);
        let folder = destination.parent().context("it has no folder")?;
        fs::create_dir_all(folder)?;
        // Made as any other file is, since a temporary file would be readable by its owner alone.
        let mut file = tempfile::Builder::new()
            .prefix("disc-")
            .suffix(".partial")
            .make_in(folder, |path| File::create_new(path))?;
        write(file.as_file_mut())?;
        anyhow::Ok(Staged { file, destination })
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

pub fn write_cue(file: &mut File, cue: &Path, image: &Path) -> Result<()> {
    let folder = |path: &Path| resolved(&Path::new(".").join(path.parent().unwrap_or(path)));
    let (from, to) = (folder(cue), folder(image));
    let shared = from.iter().zip(&to).take_while(|(from, to)| from == to).count();
    let up = from.iter().skip(shared).map(|_| "..".as_ref());
    let parts = up.chain(to.iter().skip(shared)).chain(image.file_name());
    let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
    let text = format!("FILE \"{name}\" BINARY\n  TRACK 01 MODE2/2352\n    INDEX 01 00:00:00\n");
    Ok(file.write_all(text.as_bytes())?)
}

/// Refuses an output that would replace an input, another output, a folder or a device.
pub fn refuse_clashes(projects: &[Project], document: &Document) -> Result<()> {
    let mut outputs = HashMap::new();
    for project in projects {
        for path in [&project.image].into_iter().chain(&project.cue) {
            let cause = if path.file_name().is_none() || (path.exists() && !path.is_file()) {
                "is a folder or a device"
            } else if path.to_string_lossy().contains(['"', '\n']) {
                "has a character that a cue sheet cannot hold"
            } else if outputs.insert(resolved(path), project.line).is_some() {
                "is named twice"
            } else {
                continue;
            };
            return Err(
                document.error(project.line, format!("the output {} {cause}", path.display()))
            );
        }
    }
    let entries = projects.iter().flat_map(|project| &project.entries);
    let sources = entries.filter_map(|entry| match &entry.kind {
        Kind::File { source: Source::Path(path), .. } => Some(path),
        _ => None,
    });
    let others = projects.iter().flat_map(|project| &project.other_inputs);
    for input in sources.chain(others).chain([&document.path]) {
        if let Some(&line) = outputs.get(&resolved(input)) {
            let cause = format!(
                "the output would replace {}, which the disc is made from",
                input.display()
            );
            return Err(document.error(line, cause));
        }
    }
    Ok(())
}

/// The absolute path, with links followed as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let real = |part: &Path| Some((part.canonicalize().ok()?, path.strip_prefix(part).ok()?));
    match path.ancestors().find_map(real) {
        Some((real, rest)) => real.iter().chain(rest).collect(),
        None => path.clone(),
    }
}
