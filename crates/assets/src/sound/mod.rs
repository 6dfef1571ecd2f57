//! A folder of instruments, effects and songs into samples and scores for the sound chip.
//!
//! In `build.rs`:
//!
//! ```no_run
//! fn main() -> bestiary_assets::Result<()> {
//!     bestiary_assets::sound::compile("assets/sound")
//! }
//! ```
//!
//! In the game, which must depend on `bestiary-console`:
//!
//! ```text
//! mod sound {
//!     include!(concat!(env!("OUT_DIR"), "/sound.rs"));
//! }
//! ```
//!
//! | Source | Becomes |
//! |---|---|
//! | `effect coin` in any `.sounds` file | `sound::effects::COIN`, an `Effect` |
//! | `instrument harp` in any `.sounds` file | An instrument for the songs |
//! | `title.song` | `sound::songs::TITLE`, a `Song` |
//! | `bark.wav`, if no `.sounds` file uses it | `sound::effects::BARK` |
//! | All of them | `sound::SAMPLES`, to send to sound RAM at boot |
//!
//! The project's `docs/sound.md` describes the two text formats.

mod adpcm;
mod arrange;
mod bank;
mod emit;
mod phrase;
mod recipe;
mod song;
mod synth;
#[cfg(test)]
mod tests;
mod wav;
mod words;

use anyhow::{Context, Result, bail, ensure};
use bank::Bank;
use recipe::Recipe;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};
use walkdir::WalkDir;

/// Compiles the sources under `folder` into `$OUT_DIR/sound.rs`, and has Cargo run the build
/// script again when anything there changes.
///
/// # Errors
/// If a source is faulty, or the samples do not fit in sound RAM. The error names the file, the
/// line and the cause, and the previous output stays as it was.
pub fn compile(folder: impl AsRef<Path>) -> Result<()> {
    let output =
        env::var_os("OUT_DIR").context("OUT_DIR is not set: call this from a build script")?;
    println!("cargo:rerun-if-changed={}", folder.as_ref().display());
    compile_to(folder, Path::new(&output).join("sound.rs"))
}

/// As [`compile`], outside a build script: writes the Rust to the file `output`.
///
/// # Errors
/// As [`compile`].
#[doc(hidden)]
pub fn compile_to(folder: impl AsRef<Path>, output: impl AsRef<Path>) -> Result<()> {
    // One line reads better than a chain of causes in a build's log.
    let (bank, songs) = load(folder.as_ref()).map_err(|cause| anyhow::anyhow!("{cause:#}"))?;
    let output = output.as_ref();
    let draft = output.with_extension("draft");
    let written =
        fs::write(&draft, emit::emit(&bank, &songs)).and_then(|()| fs::rename(&draft, output));
    written.or_else(|cause| {
        // There may be no draft to remove.
        let _ = fs::remove_file(&draft);
        bail!("{}: cannot write: {cause}", output.display())
    })
}

type Named<T> = BTreeMap<String, T>;

fn load(folder: &Path) -> Result<(Bank, Named<arrange::Score>)> {
    let named = |path: &Path| path.display().to_string();
    let recordings = find(folder, "wav")?;
    let mut recipes = Vec::new();
    for path in find(folder, "sounds")?.into_values() {
        let parsed = recipe::parse(&crate::text::read(&path)?).with_context(|| named(&path))?;
        let place = |recipe: &Recipe| format!("{}: line {}", path.display(), recipe.line);
        recipes.extend(parsed.into_iter().map(|recipe| (place(&recipe), recipe)));
    }
    for (name, path) in &recordings {
        if !recipes.iter().any(|(_, recipe)| recipe.plays(name)) {
            recipes.push((named(path), Recipe::of_recording(name)));
        }
    }
    let mut bank = Bank::new();
    for (place, recipe) in recipes {
        bank.add(recipe, &recordings).context(place)?;
    }
    let mut songs = Named::new();
    for (name, path) in find(folder, "song")? {
        let text = crate::text::read(&path)?;
        let score = song::parse(&text, &bank).and_then(|song| arrange::arrange(&song));
        songs.insert(name, score.with_context(|| named(&path))?);
    }
    Ok((bank, songs))
}

/// The files under `folder` that have this extension, by name.
fn find(folder: &Path, extension: &str) -> Result<Named<PathBuf>> {
    ensure!(folder.is_dir(), "{}: no such folder", folder.display());
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    // Editors and file managers leave hidden files such as `._bark.wav` about.
    let visible = entries.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    });
    let mut found = Named::new();
    for entry in visible {
        let path = entry?.into_path();
        if path.is_file() && path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
        {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let name = words::name(&stem).with_context(|| path.display().to_string())?;
            if let Some(other) = found.insert(name, path.clone()) {
                bail!("{}: {} has the same name: rename one", path.display(), other.display());
            }
        }
    }
    Ok(found)
}
