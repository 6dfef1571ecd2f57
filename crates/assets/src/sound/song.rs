//! Reads a `.song` file: tracks, patterns, and the order in which they play.

use super::Named;
use super::bank::{Bank, Sample, Tone};
use super::phrase::{MOST_BARS, MOST_NOTES, Phrase, WHOLE};
use super::words::{self, Words, each_line, whole};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;

const KEYWORDS: [&str; 6] = ["tempo", "metre", "track", "pattern", "play", "loop"];
const MOST_TRACKS: usize = 64;

/// A song with its patterns written out.
pub struct Song<'a> {
    /// Quarter notes a minute.
    pub tempo: f64,
    /// The ticks in a bar, and in the whole song.
    pub bar: u32,
    pub ticks: u32,
    pub loop_start: Option<u32>,
    pub notes: Vec<Played<'a>>,
}

pub struct Played<'a> {
    pub start: u32,
    pub ticks: u32,
    pub instrument: &'a Sample,
    pub tone: Tone,
    pub line: usize,
}

struct Track<'a> {
    instrument: &'a Sample,
    volume: f64,
    pan: f64,
    transpose: i32,
    /// The share of its length for which a note is held.
    gate: f64,
}

struct Reader<'a> {
    bank: &'a Bank,
    song: Song<'a>,
    tracks: Named<Track<'a>>,
    /// Each phrase is listed under the tracks that play it.
    patterns: Named<BTreeMap<Vec<String>, Phrase>>,
    open_pattern: Option<String>,
    /// How many notes the patterns hold.
    written: usize,
}

pub fn parse<'a>(text: &str, bank: &'a Bank) -> Result<Song<'a>> {
    let song = Song { tempo: 120.0, bar: WHOLE, ticks: 0, loop_start: None, notes: Vec::new() };
    let (tracks, patterns) = Default::default();
    let mut reader = Reader { bank, song, tracks, patterns, open_pattern: None, written: 0 };
    each_line(text, "song", |line, first, words| reader.read(line, first, words))?;
    let (song, end) = (reader.song, text.lines().count());
    ensure!(!song.notes.is_empty(), "line {end}: the song needs a `play` of a pattern with notes");
    ensure!(song.loop_start != Some(song.ticks), "line {end}: `loop` needs a `play` after it");
    Ok(song)
}

impl Reader<'_> {
    fn read(&mut self, line: usize, first: &str, words: &mut Words) -> Result<()> {
        if KEYWORDS.contains(&first) {
            self.open_pattern = None;
        }
        match first {
            "tempo" | "metre" if !self.patterns.is_empty() => {
                bail!("`{first}` must come before the patterns")
            }
            "tempo" => self.song.tempo = words.number(first, 30.0..=400.0)?,
            "metre" => {
                let (beats, beat) =
                    words.value(first)?.split_once('/').context("a metre is like `3/4`")?;
                let beat = whole("the beat", beat, 1..=16)? as u32;
                ensure!(beat.is_power_of_two(), "the beat must be 1, 2, 4, 8 or 16");
                self.song.bar = whole("the number of beats", beats, 1..=32)? as u32 * WHOLE / beat;
            }
            "track" => self.add_track(words)?,
            "pattern" => {
                let name = words::name(words.value(first)?)?;
                let earlier = self.patterns.insert(name.clone(), BTreeMap::new());
                ensure!(earlier.is_none(), "there is already a pattern named `{name}`");
                self.open_pattern = Some(name);
            }
            "play" => self.play(words)?,
            "loop" => {
                let earlier = self.song.loop_start.replace(self.song.ticks);
                ensure!(earlier.is_none(), "a song has only one `loop`");
            }
            _ => self.add_notes(line, first, words)?,
        }
        Ok(())
    }

    fn add_track(&mut self, words: &mut Words) -> Result<()> {
        let name = words::name(words.value("track")?)?;
        ensure!(!KEYWORDS.contains(&&*name), "a track cannot be named `{name}`");
        ensure!(self.tracks.len() < MOST_TRACKS, "a song has at most {MOST_TRACKS} tracks");
        let wanted =
            words::name(words.take().context("a track needs an instrument after its name")?)?;
        let instrument = self.bank.instruments.get(&wanted);
        let instrument = instrument
            .with_context(|| format!("no `.sounds` file has an instrument `{wanted}`"))?;
        let mut track = Track { instrument, volume: 0.1, pan: 0.0, transpose: 0, gate: 1.0 };
        while let Some(key) = words.take() {
            match key {
                "volume" => track.volume = words.number(key, 0.0..=50.0)? / 100.0,
                "pan" => track.pan = words.number(key, -100.0..=100.0)? / 100.0,
                "transpose" => track.transpose = words.whole(key, -48..=48)?,
                "gate" => track.gate = words.number(key, 1.0..=100.0)? / 100.0,
                _ => bail!("`{key}` is not a setting of a track (volume, pan, transpose, gate)"),
            }
        }
        ensure!(
            self.tracks.insert(name.clone(), track).is_none(),
            "there is already a track named `{name}`"
        );
        Ok(())
    }

    fn add_notes(&mut self, line: usize, tracks: &str, words: &mut Words) -> Result<()> {
        let tracks = tracks.split(',').map(words::name).collect::<Result<Vec<_>>>()?;
        if let Some(stranger) = tracks.iter().find(|name| !self.tracks.contains_key(*name)) {
            bail!("`{stranger}` is neither a track named above nor one of {}", KEYWORDS.join(", "));
        }
        let pattern = self.open_pattern.as_ref().and_then(|name| self.patterns.get_mut(name));
        let phrase = pattern
            .context("notes belong under a `pattern`")?
            .entry(tracks)
            .or_insert_with(Phrase::new);
        self.written -= phrase.notes.len();
        phrase.read(words, line, self.song.bar)?;
        self.written += phrase.notes.len();
        ensure!(self.written <= MOST_NOTES, "a song has at most {MOST_NOTES} notes");
        Ok(())
    }

    /// Plays a line's patterns together. Shorter phrases repeat until the longest ends.
    fn play(&mut self, words: &mut Words) -> Result<()> {
        let (mut phrases, mut transpose) = (Vec::new(), 0);
        while let Some(word) = words.take() {
            if word == "transpose" {
                transpose = words.whole(word, -48..=48)?;
            } else {
                let pattern = self.patterns.get(&words::name(word)?);
                phrases.extend(
                    pattern.with_context(|| format!("there is no pattern `{word}` above"))?,
                );
                ensure!(phrases.len() <= 4 * MOST_TRACKS, "too many patterns play at once");
            }
        }
        let song = &mut self.song;
        let ticks = phrases.iter().map(|(_, phrase)| phrase.ticks).max().unwrap_or(0);
        ensure!(ticks > 0, "`play` needs a pattern with something in it");
        ensure!(song.ticks + ticks <= MOST_BARS * song.bar, "a song has at most {MOST_BARS} bars");
        for (names, phrase) in phrases {
            let bars = |ticks: u32| f64::from(ticks * 100 / song.bar) / 100.0;
            ensure!(
                ticks.checked_rem(phrase.ticks) == Some(0),
                "the phrase that ends on line {} has {} bars, which do not go into the {} played here",
                phrase.line,
                bars(phrase.ticks),
                bars(ticks),
            );
            let passes = (song.ticks..song.ticks + ticks).step_by(phrase.ticks as usize);
            for (note, offset) in
                phrase.notes.iter().flat_map(|note| passes.clone().map(move |at| (note, at)))
            {
                for track in names.iter().map(|name| &self.tracks[name]) {
                    ensure!(song.notes.len() < MOST_NOTES, "a song has at most {MOST_NOTES} notes");
                    let Track { instrument, volume, pan, gate, .. } = *track;
                    // An `x` is a drum, which stays put when the key changes.
                    let above = note.key.map_or(0, |key| key + transpose - instrument.recipe.root);
                    let sides =
                        [1.0 - pan, 1.0 + pan].map(|side| volume * note.force * libm::sqrt(side));
                    let tone = instrument.tone(above + track.transpose, sides);
                    song.notes.push(Played {
                        start: offset + note.start,
                        ticks: ((f64::from(note.ticks) * gate).round() as u32).max(1),
                        instrument,
                        tone: tone.with_context(|| format!("from line {}", note.line))?,
                        line: note.line,
                    });
                }
            }
        }
        song.ticks += ticks;
        Ok(())
    }
}
