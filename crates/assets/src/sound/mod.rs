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
//! | `bark.wav`, `.aiff`, `.flac`, `.ogg` or `.mp3`, if no `.sounds` file uses it | `sound::effects::BARK` |
//! | All of them | `sound::SAMPLES`, to send to sound RAM at boot |
//!
//! The project's `docs/sound.md` describes the two text formats.

mod adpcm;
mod arrange;
mod bank;
mod emit;
mod folder;
mod phrase;
mod recipe;
mod recording;
mod song;
mod synth;
#[cfg(test)]
mod tests;
mod words;

use anyhow::{Context, Result, bail};
use bank::Bank;
use folder::Folder;
use recipe::Recipe;
use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

/// Compiles the sources under `folder` into `$OUT_DIR/sound.rs`, and has Cargo run the build
/// script again when anything there changes. A file that is skipped gets a warning.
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
    let one_line = |cause| anyhow::anyhow!("{cause:#}");
    let folder = Folder::read(folder.as_ref()).map_err(one_line)?;
    folder.warnings.iter().for_each(|warning| println!("cargo:warning={warning}"));
    let (bank, songs) = load(folder).map_err(one_line)?;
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

fn load(
    Folder { recordings, sounds, songs: song_files, .. }: Folder,
) -> Result<(Bank, Named<arrange::Score>)> {
    let named = |path: &Path| path.display().to_string();
    let mut recipes = Vec::new();
    for path in sounds.into_values() {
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
    for (name, path) in song_files {
        let text = crate::text::read(&path)?;
        let score = song::parse(&text, &bank).and_then(|song| arrange::arrange(&song));
        songs.insert(name, score.with_context(|| named(&path))?);
    }
    Ok((bank, songs))
}
