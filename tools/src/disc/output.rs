//! Puts images and cue sheets in place whole, or not at all.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fs4::fs_std::FileExt;
use tempfile::NamedTempFile;

use super::layout::Layout;
use super::project::Project;
use super::sector::time;
use super::tree::{Kind, Source};
use super::xml::Document;
use crate::files::resolved;
use crate::outputs::{self, Outputs};

/// A draft of `game.bin` is called `game.bin.XXXXXX.partial`.
const DRAFT_LETTERS: usize = 6;
const DRAFT_SUFFIX: &str = ".partial";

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
        let prefix = format!("{}.", destination.file_name().unwrap_or_default().to_string_lossy());
        remove_abandoned_drafts(folder, &prefix);
        // `make_in`, because the files of `tempfile_in` are readable by their owner alone.
        let mut file = tempfile::Builder::new()
            .prefix(&prefix)
            .rand_bytes(DRAFT_LETTERS)
            .suffix(DRAFT_SUFFIX)
            .make_in(folder, |path| File::create_new(path))?;
        // The lock tells another run that this draft is alive. Some file systems have no locks.
        file.as_file().try_lock_exclusive().ok();
        write(file.as_file_mut())?;
        anyhow::Ok(Staged { file, destination })
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// A run that is interrupted cannot remove its draft, which may be most of a gigabyte.
fn remove_abandoned_drafts(folder: &Path, prefix: &str) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        let letters =
            name.to_str().and_then(|name| name.strip_prefix(prefix)?.strip_suffix(DRAFT_SUFFIX));
        let is_unlocked = |file: File| file.try_lock_exclusive().unwrap_or(false);
        if letters.is_some_and(|letters| letters.len() == DRAFT_LETTERS)
            && File::open(entry.path()).is_ok_and(is_unlocked)
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

pub fn write_cue(file: &mut File, cue: &Path, project: &Project, layout: &Layout) -> Result<()> {
    let image = &project.image;
    let folder = |path: &Path| resolved(&Path::new(".").join(path.parent().unwrap_or(path)));
    let (from, to) = (folder(cue), folder(image));
    let shared = from.iter().zip(&to).take_while(|(from, to)| from == to).count();
    let up = from.iter().skip(shared).map(|_| "..".as_ref());
    let parts = up.chain(to.iter().skip(shared)).chain(image.file_name());
    let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
    // No relative path leads from one drive to another.
    let name = if shared == 0 { std::path::absolute(image)?.display().to_string() } else { name };
    let mut text =
        format!("FILE \"{name}\" BINARY\n  TRACK 01 MODE2/2352\n    INDEX 01 00:00:00\n");
    for (number, (track, &start)) in (2..).zip(project.audio.iter().zip(&layout.track_starts)) {
        text += &format!("  TRACK {number:02} AUDIO\n");
        if track.gap > 0 {
            text += &format!("    INDEX 00 {}\n", time(start - track.gap));
        }
        text += &format!("    INDEX 01 {}\n", time(start));
    }
    Ok(file.write_all(text.as_bytes())?)
}

/// Refuses an output that would replace an input, another output or a file of another kind.
pub fn refuse_clashes(projects: &[Project], document: &Document) -> Result<()> {
    let entries = projects.iter().flat_map(|project| &project.entries);
    let sources = entries.filter_map(|entry| match &entry.kind {
        Kind::File { source: Source::Path(path), .. } | Kind::Stream { path, .. } => Some(path),
        _ => None,
    });
    let others = projects.iter().flat_map(|project| &project.other_inputs);
    let mut outputs = Outputs::apart_from(sources.chain(others).chain([&document.path]));
    let mut claim = |project: &Project| {
        if let Some(cue) = &project.cue {
            outputs.claim(cue, outputs::Kind::Cue)?;
        }
        ensure!(
            !project.image.to_string_lossy().contains(['"', '\n']),
            "the output {} has a character that a cue sheet cannot hold",
            project.image.display()
        );
        outputs.claim(&project.image, outputs::Kind::Image)
    };
    projects.iter().try_for_each(|it| claim(it).map_err(|cause| document.error(it.line, cause)))
}
