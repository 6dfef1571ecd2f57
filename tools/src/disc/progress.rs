//! Progress through a disc's sectors, on standard error.

use std::io::IsTerminal;

/// About 40 MB. A smaller disc is done before anyone could read about it.
const LONG_WORK_SECTORS: u32 = 20_000;

pub struct Progress {
    label: String,
    total: u32,
    shown_percent: u32,
    on_terminal: bool,
}

impl Progress {
    pub fn new(label: String, total: u32) -> Self {
        Self { label, total, shown_percent: 0, on_terminal: std::io::stderr().is_terminal() }
    }

    pub fn reach(&mut self, done: u32) {
        // A terminal rewrites one line; a log gets a few.
        let step = if self.on_terminal { 1 } else { 20 };
        let percent = done * 100 / self.total.max(1);
        if self.total >= LONG_WORK_SECTORS && percent >= self.shown_percent + step {
            self.shown_percent = percent;
            let end = if self.on_terminal { '\r' } else { '\n' };
            eprint!("{}: {percent}%{end}", self.label);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.on_terminal && self.shown_percent > 0 {
            eprintln!();
        }
    }
}
