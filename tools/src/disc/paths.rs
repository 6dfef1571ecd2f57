//! Finds the file that a path means, though it was typed on another system.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};
use unicode_normalization::UnicodeNormalization;

/// A path as typed in a project or cue sheet, where either slash separates folders.
pub fn typed(path: &str) -> PathBuf {
    path.replace('\\', "/").into()
}

/// The file `typed`, in the first of `folders` that has it.
pub fn find(folders: &[&Path], typed: &str) -> Result<PathBuf> {
    let mut path = PathBuf::new();
    for folder in folders {
        path = folder.join(self::typed(typed));
        if let Some(found) = Finder::default().find(&path)? {
            return Ok(found);
        }
    }
    bail!("file not found: {}", path.display())
}

/// Remembers each folder's listing, so that many look-ups cost one reading of it.
#[derive(Default)]
pub struct Finder {
    listings: HashMap<PathBuf, HashMap<String, Vec<OsString>>>,
}

impl Finder {
    /// `path` itself if it exists; else the one path that differs from it only in letter case or
    /// in how accents are encoded. Several such paths are an error.
    pub fn find(&mut self, path: &Path) -> Result<Option<PathBuf>> {
        if path.exists() {
            return Ok(Some(path.to_owned()));
        }
        let mut found = PathBuf::new();
        for component in path.components() {
            let name = match component {
                Component::Normal(name) if !found.join(name).exists() => name,
                _ => {
                    found.push(component);
                    continue;
                }
            };
            match self.listing(&found).get(&fold(&name.to_string_lossy())).map(Vec::as_slice) {
                Some([only]) => found.push(only),
                Some([first, second, ..]) => bail!(
                    "{} could mean {} or {}: spell it as the one you want",
                    path.display(),
                    found.join(first).display(),
                    found.join(second).display()
                ),
                _ => return Ok(None),
            }
        }
        Ok(found.exists().then_some(found))
    }

    fn listing(&mut self, folder: &Path) -> &HashMap<String, Vec<OsString>> {
        self.listings.entry(folder.to_owned()).or_insert_with(|| {
            let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
            let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
            names.sort();
            let mut listing = HashMap::<_, Vec<_>>::new();
            for name in names {
                listing.entry(fold(&name.to_string_lossy())).or_default().push(name);
            }
            listing
        })
    }
}

fn fold(name: &str) -> String {
    name.to_lowercase().nfd().collect()
}
