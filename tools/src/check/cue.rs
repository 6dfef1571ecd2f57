//! A cue sheet, which says where in which files the disc's tracks lie.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bestiary_assets::audio::Audio;
use bestiary_assets::text;

use super::report::{Report, Topic};
use super::sectors::Track;
use crate::disc::paths::{self, Finder};
use crate::disc::sector::{MAX_TRACKS, RAW_BYTES, at_time};

/// Commands that say nothing of where the tracks lie.
const REMARKS: [&str; 8] =
    ["REM", "CATALOG", "CDTEXTFILE", "FLAGS", "ISRC", "PERFORMER", "SONGWRITER", "TITLE"];

pub fn looks_like_one(start: &[u8]) -> bool {
    let text = text::decode(&start[..start.len() & !1]).unwrap_or_default();
    let mut commands = text.lines().map(|line| first_word(line).0);
    let command = commands.find(|command| !is_comment(command)).unwrap_or_default();
    command.eq_ignore_ascii_case("FILE") || REMARKS.contains(&command.to_ascii_uppercase().as_str())
}

/// The files that a sheet names, as far as it can be read.
pub fn files_of(path: &Path) -> Vec<PathBuf> {
    let files = Sheet::read(path, &mut Report::default()).map(|sheet| sheet.files);
    files.unwrap_or_default().into_iter().map(|file| file.path).collect()
}

/// The sheet, or an error that lists its faults.
pub fn read(path: &Path) -> Result<Sheet> {
    let mut report = Report::default();
    let sheet = Sheet::read(path, &mut report)?;
    report.verdict(path).map(|_| sheet)
}

/// Checks the sheet, and opens its data track if the sheet is sound.
pub(super) fn check(path: &Path, report: &mut Report) -> Result<Option<Track>> {
    let sheet = Sheet::read(path, report)?;
    for file in sheet.files.iter().filter(|file| file.raw_bytes.is_none()) {
        if let Err(cause) = Audio::open(&file.path).and_then(|it| it.write_for_cd(io::sink())) {
            let cause = cause.context(file.path.display().to_string());
            report.fault(Topic::Cue, format!("line {}", file.line), cause);
        }
    }
    if report.has_faults() {
        return Ok(None);
    }
    let (first, file) = (&sheet.tracks[0], &sheet.files[sheet.tracks[0].file]);
    let next = sheet.tracks.get(1);
    let end = next.filter(|next| next.file == first.file).and_then(|next| next.indexes.first());
    let start = first.start().unwrap_or(0);
    Track::open(&file.path, start, end.map(|&(_, sector)| sector), next.is_some()).map(Some)
}

pub struct Sheet {
    folder: PathBuf,
    pub files: Vec<TrackFile>,
    pub tracks: Vec<ListedTrack>,
}

pub struct TrackFile {
    line: u32,
    pub path: PathBuf,
    /// Its length, if it holds raw sectors and not some format of sound.
    pub raw_bytes: Option<u64>,
    pub is_big_endian: bool,
}

pub struct ListedTrack {
    line: u32,
    pub mode: String,
    /// The file that holds its `INDEX 01`.
    pub file: usize,
    /// Each index's number and its sector in that file.
    pub indexes: Vec<(u32, u32)>,
    /// The sectors before it and after it that are in no file.
    pub gaps: [u32; 2],
}

impl ListedTrack {
    fn start(&self) -> Option<u32> {
        self.indexes.iter().find(|&&(number, _)| number == 1).map(|&(_, sector)| sector)
    }
}

impl Sheet {
    fn read(path: &Path, report: &mut Report) -> Result<Self> {
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        let mut sheet = Self { folder, files: Vec::new(), tracks: Vec::new() };
        for (line, text) in (1..).zip(text::read(path)?.lines()) {
            // What follows a broken line would only be misread.
            if let Err(cause) = sheet.read_line(line, text, report) {
                report.fault(Topic::Cue, format!("line {line}"), cause);
                return Ok(sheet);
            }
        }
        sheet.check_tracks(report);
        Ok(sheet)
    }

    fn read_line(&mut self, line: u32, text: &str, report: &mut Report) -> Result<()> {
        let (command, rest) = first_word(text);
        let words: Vec<_> = rest.split_whitespace().take(3).collect();
        match (command.to_ascii_uppercase().as_str(), &words[..]) {
            ("FILE", _) => self.file(line, rest, report),
            ("TRACK", [number, mode]) => {
                self.track(line, number, &mode.to_ascii_uppercase(), report)
            }
            ("TRACK", _) => bail!("TRACK takes a number and a mode, as in TRACK 01 MODE2/2352"),
            ("INDEX", [number, time]) => self.index(number, at_time(time)?),
            ("INDEX", _) => bail!("INDEX takes a number and a time, as in INDEX 01 00:00:00"),
            (gap @ ("PREGAP" | "POSTGAP"), _) => {
                let track = self.tracks.last_mut().context("a gap comes before any TRACK")?;
                track.gaps[usize::from(gap == "POSTGAP")] = at_time(rest)?;
                Ok(())
            }
            (command, _) if is_comment(command) || REMARKS.contains(&command) => Ok(()),
            _ => bail!("{command:.40} is not a cue sheet command"),
        }
    }

    fn file(&mut self, line: u32, rest: &str, report: &mut Report) -> Result<()> {
        ensure!(
            self.files.len() < MAX_TRACKS as usize,
            "more files than a CD's {MAX_TRACKS} tracks"
        );
        let parts = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"'),
            None => rest.rsplit_once(char::is_whitespace),
        };
        let form =
            "FILE takes a name in straight quotes and a type, as in FILE \"game.bin\" BINARY";
        let (name, kind) = parts.filter(|_| !rest.starts_with(['“', '‘'])).context(form)?;
        let kind = kind.trim().to_ascii_uppercase();
        let is_raw = match kind.as_str() {
            "BINARY" | "MOTOROLA" => true,
            "WAVE" | "AIFF" | "MP3" | "FLAC" | "OGG" => false,
            _ => bail!(form),
        };
        let typed = self.folder.join(paths::typed(name.trim()));
        let found = Finder::default().find(&typed)?.filter(|path| path.is_file());
        let path = found.with_context(|| format!("file not found: {}", typed.display()))?;
        if path != typed {
            let cause = format!(
                "the file is spelt {}, so emulators on Linux may not find it",
                path.display()
            );
            report.warn(format!("line {line}"), cause);
        }
        let bytes = path.metadata()?.len();
        self.files.push(TrackFile {
            line,
            path,
            raw_bytes: is_raw.then_some(bytes),
            is_big_endian: kind == "MOTOROLA",
        });
        Ok(())
    }

    fn track(&mut self, line: u32, number: &str, mode: &str, report: &mut Report) -> Result<()> {
        let file = self.files.len().checked_sub(1).context("TRACK comes before any FILE")?;
        let expected = self.tracks.len() as u32 + 1;
        ensure!(expected <= MAX_TRACKS, "more than a CD's {MAX_TRACKS} tracks");
        ensure!(number.parse() == Ok(expected), "this should be track {expected:02}, not {number}");
        match (expected, mode) {
            (1, "MODE2/2352") => ensure!(
                self.files[file].raw_bytes.is_some(),
                "the data track's FILE must be BINARY"
            ),
            (1, _) => bail!("a PlayStation disc's first track is MODE2/2352, not {mode}"),
            (_, "AUDIO") => {}
            (_, "MODE1/2352" | "MODE2/2352") => {
                report.warn(format!("line {line}"), "only the first data track is checked")
            }
            _ => bail!("a later track is AUDIO, not {mode}"),
        }
        self.tracks.push(ListedTrack {
            line,
            mode: mode.into(),
            file,
            indexes: Vec::new(),
            gaps: [0; 2],
        });
        Ok(())
    }

    fn index(&mut self, number: &str, sector: u32) -> Result<()> {
        let mut earlier =
            self.tracks.iter().rev().filter(|track| track.file + 1 == self.files.len());
        let previous = earlier.find_map(|track| track.indexes.last().copied());
        let track = self.tracks.last_mut().context("INDEX comes before any TRACK")?;
        let allowed =
            track.indexes.last().map_or(0..=1, |&(last, _)| last + 1..=(last + 1).min(99));
        let parsed = number.parse().ok().filter(|number| allowed.contains(number));
        let number = parsed.with_context(|| {
            format!("index {number} is out of order: a track's indexes count up from 00 or 01")
        })?;
        // A track's gap may lie at the end of the file before its own.
        if number == 1 && track.file + 1 != self.files.len() {
            track.indexes.clear();
            track.file = self.files.len() - 1;
        }
        ensure!(
            previous.is_none_or(|(_, before)| before <= sector),
            "this index lies before the last one"
        );
        let file = &self.files[self.files.len() - 1];
        let is_inside =
            file.raw_bytes.is_none_or(|bytes| u64::from(sector) * (RAW_BYTES as u64) < bytes);
        ensure!(is_inside, "sector {sector} is past the end of {}", file.path.display());
        track.indexes.push((number, sector));
        Ok(())
    }

    fn check_tracks(&self, report: &mut Report) {
        let mut fault = |line, cause| report.fault(Topic::Cue, format!("line {line}"), cause);
        if self.files.is_empty() {
            fault(1, "the cue sheet has no FILE and no TRACK");
        }
        for (index, file) in self.files.iter().enumerate() {
            if !self.tracks.iter().any(|track| track.file == index) {
                fault(file.line, "this FILE has no TRACK");
            }
        }
        for track in self.tracks.iter().filter(|track| track.start().is_none()) {
            fault(track.line, "this TRACK has no INDEX 01");
        }
    }
}

fn is_comment(command: &str) -> bool {
    command.is_empty() || command.starts_with(';') || command.starts_with("//")
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim())
}
