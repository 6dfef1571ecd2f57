//! Any sound as a CD's: 16-bit stereo at 44,100 Hz.

use super::{Audio, low_pass};
use anyhow::{Result, ensure};
use std::io::Write;

const RATE: u64 = 44_100;
const MOST_MINUTES: u64 = 100;
/// The share of the frequencies that a change of rate keeps, and its filter's lobes on each side.
const BAND: f64 = 0.93;
const LOBES: f64 = 32.0;

type Frame = [f64; 2];

impl Audio {
    /// Whether it is lossless stereo of at most 16 bits at 44,100 Hz, which a CD holds as it is.
    pub fn suits_a_cd(&self) -> bool {
        let is_narrow = self.decoder.codec_params().bits_per_sample.is_some_and(|bits| bits <= 16);
        is_narrow && !self.is_lossy && (u64::from(self.rate), self.channels) == (RATE, 2)
    }

    /// Writes it as little-endian 16-bit stereo at 44,100 Hz, and returns the number of bytes.
    /// Memory does not grow with its length.
    pub fn write_for_cd(mut self, mut out: impl Write) -> Result<u64> {
        let (rate, channels) = (u64::from(self.rate), self.channels);
        let mut resampler = (rate != RATE).then(|| Resampler::new(rate));
        let mut written = 0;
        let mut write = |frames: Vec<Frame>| {
            // The cast clips.
            let sample = |value: &f64| ((value * 32_768.0).round() as i16).to_le_bytes();
            let samples: Vec<_> = frames.as_flattened().iter().map(sample).collect();
            written += 2 * samples.len() as u64;
            ensure!(
                written <= MOST_MINUTES * 60 * RATE * 4,
                "it lasts over {MOST_MINUTES} minutes"
            );
            Ok(out.write_all(samples.as_flattened())?)
        };
        while let Some(samples) = self.next_frames()? {
            let frames = samples.chunks(channels).map(stereo);
            write(match &mut resampler {
                Some(resampler) => resampler.add(frames),
                None => frames.collect(),
            })?;
        }
        write(resampler.map(Resampler::finish).unwrap_or_default())?;
        out.flush()?;
        Ok(written)
    }
}

/// Channels past the first two are shared between the sides.
fn stereo(frame: &[f64]) -> Frame {
    let [left, right, others @ ..] = frame else { return [frame[0]; 2] };
    let shared = others.iter().sum::<f64>() / 2.0;
    [left, right].map(|side| (side + shared) * 2.0 / frame.len() as f64)
}

struct Resampler {
    rate: u64,
    /// How many frames on each side of a moment count.
    reach: usize,
    /// Their weights, for each place between two frames. Most places never occur, and stay empty.
    weights: Vec<Vec<f64>>,
    band: f64,
    /// The frames still needed, from `reach` before the next moment.
    pending: Vec<Frame>,
    /// How far that moment is past a frame, in 44,100ths of one.
    place: u64,
}

impl Resampler {
    fn new(rate: u64) -> Self {
        let band = BAND * (RATE as f64 / rate as f64).min(1.0);
        let reach = (LOBES / band) as usize;
        let weights = vec![Vec::new(); RATE as usize];
        Self { rate, reach, weights, band, pending: vec![[0.0; 2]; reach], place: 0 }
    }

    fn add(&mut self, frames: impl Iterator<Item = Frame>) -> Vec<Frame> {
        self.pending.extend(frames);
        let (mut start, mut made) = (0, Vec::new());
        while let Some(near) = self.pending.get(start..=start + 2 * self.reach) {
            let weights = &mut self.weights[self.place as usize];
            if weights.is_empty() {
                let centre = self.reach as f64 + self.place as f64 / RATE as f64;
                let weight = |at| low_pass(at as f64 - centre, self.band, self.reach as f64 + 1.0);
                weights.extend((0..near.len()).map(weight));
            }
            let mut sum = [0.0; 2];
            for ([left, right], weight) in near.iter().zip(weights.iter()) {
                sum = [sum[0] + left * weight, sum[1] + right * weight];
            }
            made.push(sum);
            start += ((self.place + self.rate) / RATE) as usize;
            self.place = (self.place + self.rate) % RATE;
        }
        self.pending.drain(..start);
        made
    }

    fn finish(mut self) -> Vec<Frame> {
        self.add(std::iter::repeat_n([0.0; 2], self.reach))
    }
}
