//! A disc's cue sheet in the one spelling that every core reads, beside links to its files.

use std::fmt::Write;
use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use bestiary_assets::audio::Audio;

use crate::check::cue::{Sheet, TrackFile};
use crate::disc::sector::{RAW_BYTES, time};
use crate::files;

/// Writes `sheet`, which was read from `original`, into `folder`.
pub fn write(sheet: &Sheet, original: &Path, folder: &Path) -> Result<PathBuf> {
    let (mut text, mut last_file) = (String::new(), None);
    for (number, track) in (1..).zip(&sheet.tracks) {
        if last_file.replace(track.file) != Some(track.file) {
            let (file, name) = (&sheet.files[track.file], format!("track{number}.bin"));
            let placed = place(file, track.mode == "AUDIO", &folder.join(&name));
            placed.with_context(|| file.path.display().to_string())?;
            writeln!(text, "FILE \"{name}\" BINARY")?;
        }
        writeln!(text, "TRACK {number:02} {}", track.mode)?;
        let gap = |name, sectors| (sectors > 0).then(|| format!("{name} {}\n", time(sectors)));
        text.extend(gap("PREGAP", track.gaps[0]));
        for &(index, sector) in &track.indexes {
            writeln!(text, "INDEX {index:02} {}", time(sector))?;
        }
        text.extend(gap("POSTGAP", track.gaps[1]));
    }
    let cue = folder.join("game.cue");
    files::write(&cue, text)?;
    // A protected disc's subchannel data, which cores look for under the sheet's name.
    let subchannel = original.with_extension("sbi");
    if subchannel.is_file() {
        link(&subchannel, &cue.with_extension("sbi"))?;
    }
    Ok(cue)
}

/// Makes `path` the raw sectors of `file`.
fn place(file: &TrackFile, is_audio: bool, path: &Path) -> Result<()> {
    if file.raw_bytes.is_none() {
        let out = File::create(path)?;
        let bytes = Audio::open(&file.path)?.write_for_cd(BufWriter::new(&out))?;
        Ok(out.set_len(bytes.next_multiple_of(RAW_BYTES as u64))?)
    } else if file.is_big_endian && is_audio {
        let mut samples = fs::read(&file.path)?;
        samples.chunks_mut(2).for_each(<[u8]>::reverse);
        files::write(path, samples)
    } else {
        Ok(link(&file.path, path)?)
    }
}

fn link(original: &Path, path: &Path) -> io::Result<()> {
    let original = path::absolute(original)?;
    #[cfg(unix)]
    let linked = std::os::unix::fs::symlink(&original, path);
    #[cfg(not(unix))]
    let linked = fs::hard_link(&original, path);
    linked.or_else(|_| fs::copy(&original, path).map(drop))
}
