//! Sorts the files of the sound folder by what they are.

use super::{Named, words};
use crate::audio::EXTENSIONS;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Files that say who made the sounds, or that a file manager left.
const NOTES: [&str; 6] = ["readme", "license", "licence", "credits", "thumbs.db", "desktop.ini"];

#[derive(Default)]
pub struct Folder {
    pub recordings: Named<PathBuf>,
    pub sounds: Named<PathBuf>,
    pub songs: Named<PathBuf>,
    /// A line for each file that is skipped.
    pub warnings: Vec<String>,
}

impl Folder {
    pub fn read(folder: &Path) -> Result<Self> {
        ensure!(folder.is_dir(), "{}: no such folder", folder.display());
        let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        // Editors and file managers leave hidden files such as `._bark.wav` about.
        let visible = entries.filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        });
        let mut paths = visible.map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<_>>>()?;
        // Of one recording in several formats, the first of `EXTENSIONS` is used.
        paths.sort_by_key(|path| EXTENSIONS.iter().position(|it| *it == extension(path)));
        let mut sorted = Self::default();
        for path in paths.into_iter().filter(|path| path.is_file()) {
            sorted.add(&path).with_context(|| path.display().to_string())?;
        }
        Ok(sorted)
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        let mut skip = |cause| self.warnings.push(format!("{}: skipped: {cause}", path.display()));
        let file = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let files = match extension(path).as_str() {
            "sounds" => &mut self.sounds,
            "song" => &mut self.songs,
            other if EXTENSIONS.contains(&other) => &mut self.recordings,
            _ if NOTES.iter().any(|note| file.starts_with(note)) => return Ok(()),
            _ => {
                skip(format!(
                    "its name ends in none of .sounds, .song, .{}",
                    EXTENSIONS.join(", .")
                ));
                return Ok(());
            }
        };
        let name = words::name(&path.file_stem().unwrap_or_default().to_string_lossy())?;
        match files.get(&name) {
            None => _ = files.insert(name, path.to_owned()),
            Some(other) if extension(other) != extension(path) => {
                skip(format!("{} has the same name", other.display()));
            }
            Some(other) => bail!("{} has the same name: rename one", other.display()),
        }
        Ok(())
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
