//! Recordings that people bring.

use super::recipe::MOST_SECONDS;
use anyhow::{Context, Result, ensure};
use hound::{SampleFormat, WavReader};
use std::f64::consts::PI;
use std::path::Path;

/// A WAV file, mixed down to one channel.
pub struct Recording {
    pub rate: f64,
    samples: Vec<f64>,
}

impl Recording {
    pub fn read(path: &Path) -> Result<Self> {
        let mut reader = WavReader::open(path).context("not a WAV file of PCM or float samples")?;
        let spec = reader.spec();
        let rate = f64::from(spec.sample_rate);
        ensure!(
            (1_000.0..=192_000.0).contains(&rate),
            "its rate of {rate} Hz is not from 1000 to 192000"
        );
        ensure!(spec.channels <= 8, "it has more than 8 channels");
        let seconds = f64::from(reader.duration()) / rate;
        ensure!(
            seconds <= MOST_SECONDS,
            "it lasts {seconds:.1} s, and the limit is {MOST_SECONDS}"
        );
        ensure!(seconds > 0.0, "it holds no sound");
        let scale = libm::exp2(1.0 - f64::from(spec.bits_per_sample));
        let values: Result<Vec<f64>, _> = match spec.sample_format {
            SampleFormat::Float => {
                reader.samples::<f32>().map(|value| value.map(f64::from)).collect()
            }
            SampleFormat::Int => reader
                .samples::<i32>()
                .map(|value| value.map(|value| f64::from(value) * scale))
                .collect(),
        };
        let values = values.context("its samples are damaged or cut short")?;
        ensure!(
            values.iter().all(|value| value.is_finite()),
            "it holds a sample that is not a number"
        );
        let mono = |frame: &[f64]| frame.iter().sum::<f64>() / frame.len() as f64;
        Ok(Self { rate, samples: values.chunks(spec.channels.into()).map(mono).collect() })
    }

    pub fn seconds(&self) -> f64 {
        self.samples.len() as f64 / self.rate
    }

    /// The first `count` samples at another rate, through a windowed sinc.
    pub fn resampled(&self, rate: f64, count: usize) -> Vec<f64> {
        let sample = |at: isize| self.samples.get(at as usize).copied().unwrap_or(0.0);
        if rate == self.rate {
            return (0..count as isize).map(sample).collect();
        }
        let band = 0.9 * (rate / self.rate).min(1.0);
        let reach = 8.0 / band;
        let value = |index: usize| {
            let centre = index as f64 * self.rate / rate;
            let taps = (centre - reach).ceil() as isize..=(centre + reach).floor() as isize;
            let weighed = taps.map(|at| {
                let offset = at as f64 - centre;
                let sinc = if offset == 0.0 {
                    band
                } else {
                    libm::sin(PI * offset * band) / (PI * offset)
                };
                sample(at) * sinc * (0.5 + 0.5 * libm::cos(PI * offset / reach))
            });
            weighed.sum()
        };
        (0..count).map(value).collect()
    }
}
