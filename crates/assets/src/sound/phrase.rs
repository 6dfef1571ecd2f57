//! Reads the notes that one track plays in one pattern.

use super::words::{self, Words, whole};
use anyhow::{Context, Result, bail, ensure};

/// The ticks in a whole note: it divides into 32nds, and into triplets of them.
pub const WHOLE: u32 = 96;
pub const MOST_NOTES: usize = 50_000;
pub const MOST_BARS: u32 = 2_000;
const DYNAMICS: [(&str, f64); 6] =
    [("pp", 0.3), ("p", 0.42), ("mp", 0.56), ("mf", 0.7), ("f", 0.85), ("ff", 1.0)];
const ACCENT: f64 = 1.35;

#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub start: u32,
    pub ticks: u32,
    /// With none, the instrument's root.
    pub key: Option<i32>,
    pub force: f64,
    pub line: usize,
}

pub struct Phrase {
    pub notes: Vec<Note>,
    pub ticks: u32,
    /// The line that last added to it.
    pub line: usize,
    /// The length and the force that the next note has unless it says otherwise.
    length: u32,
    force: f64,
}

impl Phrase {
    pub fn new() -> Self {
        Self { notes: Vec::new(), ticks: 0, line: 0, length: WHOLE / 4, force: DYNAMICS[3].1 }
    }

    /// Adds a line's notes. A bar is `bar` ticks long.
    pub fn read(&mut self, words: &mut Words, line: usize, bar: u32) -> Result<()> {
        self.line = line;
        let mut group = None;
        while let Some(word) = words.take() {
            let word = word.strip_prefix('(').map_or(Ok(word), |rest| {
                ensure!(
                    group.replace((self.notes.len(), self.ticks)).is_none(),
                    "brackets do not nest"
                );
                Ok(rest)
            })?;
            let (word, closing) =
                word.split_once(')').map_or((word, None), |(word, rest)| (word, Some(rest)));
            self.read_word(word, bar)?;
            if let Some(closing) = closing {
                let times = closing.strip_prefix('*').context("`)` needs a count, as in `)*4`")?;
                let (first, start) = group.take().context("`)` has no `(` on this line")?;
                self.repeat(first, start, whole("the count", times, 1..=256)? as u32)?;
            }
            ensure!(self.ticks <= MOST_BARS * bar, "a song has at most {MOST_BARS} bars");
            ensure!(self.notes.len() <= MOST_NOTES, "a song has at most {MOST_NOTES} notes");
        }
        ensure!(group.is_none(), "`(` has no `)` on this line");
        Ok(())
    }

    fn read_word(&mut self, word: &str, bar: u32) -> Result<()> {
        if word == "|" {
            let (number, over) = (self.ticks / bar + 1, self.ticks % bar);
            let quarters = |ticks: u32| f64::from(ticks * 400 / WHOLE) / 100.0;
            ensure!(
                over == 0,
                "bar {number} has {} quarter notes, not {}",
                quarters(over),
                quarters(bar)
            );
        } else if let Some(&(_, force)) = DYNAMICS.iter().find(|(mark, _)| *mark == word) {
            self.force = force;
        } else if !word.is_empty() {
            self.read_chord(word)?;
        }
        Ok(())
    }

    fn read_chord(&mut self, word: &str) -> Result<()> {
        let force = if word.contains('!') { self.force * ACCENT } else { self.force };
        let plain = word.replace('!', "");
        let (keys, length) =
            plain.split_once(':').map_or((&*plain, None), |(keys, length)| (keys, Some(length)));
        if let Some(length) = length {
            self.length = ticks(length).with_context(|| {
                format!("`{word}` has no such length: use 1, 2, 4, 8, 16 or 32, or 3, 6, 12, 24 or 48 for triplets")
            })?;
        }
        let (start, ticks, line) = (self.ticks, self.length, self.line);
        match keys {
            "r" => {}
            "~" => {
                let held =
                    self.notes.iter_mut().rev().take_while(|note| note.start + note.ticks == start);
                ensure!(
                    held.map(|note| note.ticks += ticks).count() > 0,
                    "`~` has no note to hold"
                );
            }
            _ => {
                ensure!(keys.split(',').count() <= 16, "a chord has at most 16 notes");
                for name in keys.split(',') {
                    let key = words::key(name);
                    if key.is_none() && name != "x" {
                        bail!(
                            "`{word}` is not a note (such as `c#4:8`), `x`, `r`, `~` or a dynamic"
                        );
                    }
                    self.notes.push(Note { start, ticks, key, force, line });
                }
            }
        }
        self.ticks += ticks;
        Ok(())
    }

    /// Makes what follows note number `first`, at tick `start`, sound `times` in all.
    fn repeat(&mut self, first: usize, start: u32, times: u32) -> Result<()> {
        let (end, span) = (self.notes.len(), self.ticks - start);
        ensure!(
            (end - first) * times as usize <= MOST_NOTES,
            "a song has at most {MOST_NOTES} notes"
        );
        for pass in 1..times {
            let copies = self.notes.len();
            self.notes.extend_from_within(first..end);
            self.notes[copies..].iter_mut().for_each(|note| note.start += pass * span);
        }
        self.ticks = start + span * times;
        Ok(())
    }
}

/// `4` is a quarter note, and `4.` half as long again.
fn ticks(length: &str) -> Option<u32> {
    let (share, halves) = length.strip_suffix('.').map_or((length, 2), |share| (share, 3));
    let share = share
        .parse()
        .ok()
        .filter(|share| [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48].contains(share))?;
    Some(WHOLE / share * halves).filter(|twice: &u32| twice % 2 == 0).map(|twice| twice / 2)
}
