//! What a check found, kept to a size that a person can read.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Result, bail};

/// How many findings of each topic are listed before the rest are only counted.
const MAX_LISTED: usize = 50;

/// Each topic has its own allowance, so a flood in one cannot hide a fault in another.
#[derive(Clone, Copy)]
pub enum Topic {
    Cue,
    Sectors,
    FileSystem,
    Boot,
    Code,
}

#[derive(Default)]
struct Findings {
    listed: Vec<String>,
    count: usize,
    last_place: String,
}

impl Findings {
    fn add(&mut self, place: impl Display, cause: impl Display) {
        self.count += 1;
        if self.listed.len() < MAX_LISTED {
            // Names come from the file under test, and may hold anything.
            self.listed.push(format!("{place}: {cause:#}").replace(char::is_control, "?"));
        } else {
            self.last_place = place.to_string();
        }
    }

    fn lines(&self) -> impl Iterator<Item = String> {
        let more = self.count - self.listed.len();
        let summary = format!("and {more} more, the last at {}", self.last_place);
        self.listed.iter().cloned().chain((more > 0).then_some(summary))
    }
}

#[derive(Default)]
pub struct Report {
    faults: [Findings; Topic::Code as usize + 1],
    warnings: Findings,
    checked: Vec<String>,
}

impl Report {
    pub fn fault(&mut self, topic: Topic, place: impl Display, cause: impl Display) {
        self.faults[topic as usize].add(place, cause);
    }

    /// Something doubtful, which does not fail the check.
    pub fn warn(&mut self, place: impl Display, cause: impl Display) {
        self.warnings.add(place, cause);
    }

    /// Records how much was looked at, such as 38 sectors.
    pub fn checked(&mut self, count: usize, thing: &str) {
        self.checked.push(counted(count, thing));
    }

    pub fn has_faults(&self) -> bool {
        self.faults.iter().any(|faults| faults.count > 0)
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.warnings.lines()
    }

    /// What was looked at, or an error that lists the faults.
    pub fn verdict(&self, path: &Path) -> Result<String> {
        if self.has_faults() {
            let count = self.faults.iter().map(|faults| faults.count).sum();
            let lines: Vec<_> = self.faults.iter().flat_map(Findings::lines).collect();
            bail!("{}: {}\n  {}", path.display(), counted(count, "fault"), lines.join("\n  "));
        }
        Ok(self.checked.join(", "))
    }
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
