//! Recordings that people bring.

use super::recipe::MOST_SECONDS;
use crate::audio::{self, Audio, Direction, Loop};
use anyhow::{Result, ensure};
use std::path::Path;

/// A sound file, mixed down to one channel.
pub struct Recording {
    pub rate: f64,
    samples: Vec<f64>,
    /// The samples from here on repeat for ever.
    loop_start: Option<usize>,
}

impl Recording {
    /// With `may_loop`, a loop that the file marks is kept, and what follows it is dropped.
    pub fn read(path: &Path, may_loop: bool) -> Result<Self> {
        let mut audio = Audio::open(path)?;
        let channels = audio.channels;
        let mut recording = Self { rate: audio.rate.into(), samples: Vec::new(), loop_start: None };
        while let Some(frames) = audio.next_frames()? {
            let mono = |frame: &[f64]| frame.iter().sum::<f64>() / frame.len() as f64;
            recording.samples.extend(frames.chunks(channels).map(mono));
            ensure!(
                recording.seconds() <= MOST_SECONDS,
                "it lasts too long: the limit is {MOST_SECONDS} s"
            );
        }
        if let Some(sustain) = audio.sustain.filter(|_| may_loop) {
            recording.keep(sustain)?;
        }
        Ok(recording)
    }

    /// The chip only loops forwards, so the other directions are written out.
    fn keep(&mut self, Loop { first, last, direction }: Loop) -> Result<()> {
        let length = self.samples.len();
        // Some editors mark the frame after the last.
        ensure!(
            first < last.min(length) && last <= length,
            "its loop from frame {first} to {last} is no part of its {length} frames: \
             mark it again, or give the instrument a `loop` or a `length`"
        );
        self.samples.truncate(last + 1);
        let mut back: Vec<_> = self.samples[first..].iter().rev().skip(1).copied().collect();
        self.loop_start = Some(first);
        match direction {
            Direction::Forward => back.clear(),
            Direction::ToAndFro => _ = back.pop(),
            Direction::Backward => self.loop_start = Some(self.samples.len() - 1),
        }
        self.samples.extend(back);
        Ok(())
    }

    pub fn seconds(&self) -> f64 {
        self.samples.len() as f64 / self.rate
    }

    /// When its loop starts and how long it lasts, in seconds.
    pub fn own_loop(&self) -> Option<(f64, f64)> {
        let start = self.loop_start?;
        Some((start as f64 / self.rate, (self.samples.len() - start) as f64 / self.rate))
    }

    fn sample(&self, at: isize) -> f64 {
        let at = match (usize::try_from(at), self.loop_start) {
            (Err(_), _) => return 0.0,
            (Ok(at), Some(start)) if at > start => {
                start + (at - start) % (self.samples.len() - start)
            }
            (Ok(at), _) => at,
        };
        self.samples.get(at).copied().unwrap_or(0.0)
    }

    /// The first `count` samples at another rate.
    pub fn resampled(&self, rate: f64, count: usize) -> Vec<f64> {
        if rate == self.rate {
            return (0..count as isize).map(|at| self.sample(at)).collect();
        }
        let band = 0.9 * (rate / self.rate).min(1.0);
        let reach = 8.0 / band;
        let value = |index: usize| {
            let centre = index as f64 * self.rate / rate;
            let taps = (centre - reach).ceil() as isize..=(centre + reach).floor() as isize;
            taps.map(|at| self.sample(at) * audio::low_pass(at as f64 - centre, band, reach)).sum()
        };
        (0..count).map(value).collect()
    }
}
