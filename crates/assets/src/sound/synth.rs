//! Renders a recipe's layers. Only `libm` and basic arithmetic are used, so every platform gives
//! the same bytes.
//!
//! A loop has no seam because all that it holds is periodic: sweeps stop where it starts, each
//! frequency is rounded to a whole number of cycles, and the noise repeats.

use super::Named;
use super::adpcm::BLOCK_SAMPLES;
use super::recipe::{Filter, Layer, Recipe, Source, Sweep};
use super::recording::Recording;
use super::words::hertz;
use anyhow::{Context, Result, ensure};
use std::f64::consts::{PI, SQRT_2, TAU};

/// Leaves room for the encoder's error and the chip's interpolation.
const PEAK: f64 = 0.92 * 32_767.0;
const TABLE_SIZE: usize = 1024;
const DEFAULT_RATE: f64 = 22_050.0;
/// A recording's loop is stored often enough to be this long, so that the rate need give little.
const SHORTEST_OWN_LOOP: f64 = 8.0 * BLOCK_SAMPLES as f64;

/// A sample's rate and size, in whole blocks.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub rate: f64,
    /// How many samples play once, and how many after them repeat.
    pub head: usize,
    pub repeat: usize,
}

impl Plan {
    pub fn new(recipe: &Recipe, recordings: &Named<Recording>) -> Result<Self> {
        ensure!(!recipe.layers.is_empty(), "`{}` has no layer, such as `sine`", recipe.name);
        let first = recipe.layers.iter().find_map(|layer| recordings.get(layer.recording()?));
        let own_rate = first.map(|first| first.rate.clamp(2_000.0, 44_100.0));
        let rate = recipe.rate.or(own_rate).unwrap_or(DEFAULT_RATE);
        let length = recipe.length.or(first.map(Recording::seconds));
        let length = length.with_context(|| format!("`{}` needs a `length`", recipe.name))?;
        let blocks = |samples: f64| {
            ((samples / BLOCK_SAMPLES as f64).round() as usize).max(1) * BLOCK_SAMPLES
        };
        if let Some((start, seconds)) = first.and_then(Recording::own_loop) {
            let seconds = seconds * (SHORTEST_OWN_LOOP / (seconds * rate)).ceil();
            let repeat = blocks(seconds * rate);
            let rate = repeat as f64 / seconds;
            // Any stretch of that length repeats well, once every layer and the loop have begun.
            let latest = recipe.layers.iter().fold(0.0, |latest, layer| layer.start.max(latest));
            return Ok(Self {
                rate,
                head: blocks((latest + start) * rate) + BLOCK_SAMPLES,
                repeat,
            });
        }
        let Some(seconds) = recipe.repeat else {
            return Ok(Self { rate, head: blocks(length * rate), repeat: 0 });
        };
        ensure!(seconds <= length, "`{}` has a loop that is longer than its length", recipe.name);
        // The rate gives a little, so that whole cycles of the root fill whole blocks.
        let root = hertz(recipe.root);
        let seconds = (seconds * root).round().max(1.0) / root;
        let repeat = blocks(seconds * rate);
        let rate = repeat as f64 / seconds;
        ensure!(rate <= 88_200.0, "`{}` has too short a loop for so high a root", recipe.name);
        Ok(Self { rate, head: blocks((length - seconds) * rate), repeat })
    }

    /// Cycles a sample for this frequency, rounded to fit the loop.
    fn step(&self, hertz: f64) -> f64 {
        let (step, period) = (hertz / self.rate, self.repeat as f64);
        if self.repeat == 0 { step } else { (step * period).round() / period }
    }
}

pub fn render(recipe: &Recipe, plan: Plan, recordings: &Named<Recording>) -> Result<Vec<i16>> {
    let Plan { rate, head, repeat } = plan;
    // The loop runs twice, and the second pass is kept: by then the filters have settled.
    let mut mix = vec![0.0; head + 2 * repeat];
    for (index, layer) in recipe.layers.iter().enumerate() {
        let start = (layer.start * rate) as usize;
        ensure!(start < head, "a layer of `{}` starts after the end, or in the loop", recipe.name);
        let recording = layer.recording().and_then(|name| recordings.get(name));
        let plan = Plan { head: head - start, ..plan };
        let mut wave = match (&layer.source, recording) {
            (Source::Harmonics(strengths), _) => oscillate(layer, strengths, plan, index),
            (_, Some(recording)) => replay(recording, plan),
            (_, None) => noise(plan, index),
        };
        for &(filter, cutoff) in &layer.filters {
            apply(filter, cutoff, plan, &mut wave);
        }
        shape(layer, plan, &mut wave);
        mix[start..].iter_mut().zip(wave).for_each(|(sum, value)| *sum += value);
    }
    if recipe.drive > 0.0 {
        let gain = recipe.drive / peak(&mix).max(f64::MIN_POSITIVE);
        mix.iter_mut().for_each(|value| *value = libm::tanh(*value * gain));
    }
    let rumble = Sweep { from: 18.0, to: 18.0, half_life: 1.0 };
    apply(Filter::High, rumble, plan, &mut mix);
    mix.drain(head..head + repeat);
    if repeat == 0 {
        // A recording ends as its maker left it, but for the click.
        let is_recorded = recipe.length.is_none();
        let fade = if is_recorded { BLOCK_SAMPLES } else { head / 4 };
        for (left, value) in mix.iter_mut().rev().take(fade).enumerate() {
            *value *= left as f64 / fade as f64;
        }
    }
    let peak = peak(&mix);
    ensure!(peak > 1e-9, "`{}` is silent", recipe.name);
    Ok(mix.iter().map(|value| (value / peak * PEAK).round() as i16).collect())
}

fn peak(wave: &[f64]) -> f64 {
    wave.iter().fold(0.0, |peak, value| value.abs().max(peak))
}

/// A sweep's value at each sample.
fn follow(sweep: Sweep, plan: Plan) -> impl Iterator<Item = f64> {
    let keep = libm::exp2(-1.0 / (sweep.half_life * plan.rate));
    let mut gap = sweep.from - sweep.to;
    (0..).map(move |at: usize| {
        if at < plan.head {
            gap *= keep;
        }
        sweep.to + gap
    })
}

/// From -1 to 1, and the same for the same arguments.
fn random(seed: usize, index: usize) -> f64 {
    let mut bits = ((seed as u64 + 1) << 32 | index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    f64::from((bits >> 32) as i32) / f64::from(i32::MAX)
}

fn oscillate(layer: &Layer, strengths: &[f64], plan: Plan, seed: usize) -> Vec<f64> {
    // Harmonics that the rate cannot carry are left out. The rest get scattered phases, so that
    // detuned layers shimmer instead of all beating at once.
    let room = (0.48 * plan.rate / layer.pitch.from.max(layer.pitch.to)) as usize;
    let mut table = vec![0.0; TABLE_SIZE + 1];
    let sine: Vec<_> =
        (0..TABLE_SIZE).map(|at| libm::sin(TAU * at as f64 / TABLE_SIZE as f64)).collect();
    for (harmonic, strength) in (1..=room).zip(strengths) {
        let scatter = if seed == 0 && harmonic == 1 { 0.0 } else { random(seed, harmonic).abs() };
        let offset = (scatter * TABLE_SIZE as f64) as usize;
        for (at, value) in table.iter_mut().enumerate() {
            *value += strength * sine[(at * harmonic + offset) % TABLE_SIZE];
        }
    }
    let (ratio, depth) = layer.fm.unwrap_or((0.0, layer.level));
    let (mut phase, mut modulator) = (0.0, 0.0);
    let sweeps = follow(layer.pitch, plan).zip(follow(depth, plan));
    let samples =
        sweeps.take(plan.head + 2 * plan.repeat).enumerate().map(|(at, (pitch, depth))| {
            let bend =
                if layer.fm.is_some() { depth / TAU * libm::sin(TAU * modulator) } else { 0.0 };
            let place = (phase + bend).rem_euclid(1.0) * TABLE_SIZE as f64;
            let index = (place as usize).min(TABLE_SIZE - 1);
            let wobble = layer.vibrato.map_or(0.0, |(speed, cents)| {
                cents / 1731.0 * libm::sin(TAU * plan.step(speed) * at as f64)
            });
            phase += plan.step(pitch) * (1.0 + wobble);
            modulator += plan.step(pitch * ratio);
            table[index] + (table[index + 1] - table[index]) * (place - index as f64)
        });
    samples.collect()
}

fn noise(plan: Plan, seed: usize) -> Vec<f64> {
    let value = |at: usize| random(seed, at.checked_rem(plan.repeat).unwrap_or(at));
    (0..plan.head + 2 * plan.repeat).map(value).collect()
}

/// A recording, whose loop fades at its end into what led up to its start, unless it is its own.
fn replay(recording: &Recording, Plan { rate, head, repeat }: Plan) -> Vec<f64> {
    let mut wave = recording.resampled(rate, head + repeat);
    let fade = if recording.own_loop().is_some() { 0 } else { head.min(repeat / 2) };
    for left in 1..=fade {
        let (end, lead) = (wave[head + repeat - left], wave[head - left]);
        wave[head + repeat - left] = lead + (end - lead) * (left - 1) as f64 / fade as f64;
    }
    wave.extend_from_within(head..);
    wave
}

/// A two-pole state-variable filter, which stays stable as its cutoff moves.
fn apply(filter: Filter, cutoff: Sweep, plan: Plan, wave: &mut [f64]) {
    let damping = if let Filter::Band(q) = filter { 1.0 / q } else { SQRT_2 };
    let (mut first, mut second, mut tuned_to, mut g) = (0.0, 0.0, 0.0, 0.0);
    for (value, cutoff) in wave.iter_mut().zip(follow(cutoff, plan)) {
        if cutoff != tuned_to {
            (tuned_to, g) = (cutoff, libm::tan(PI * (cutoff / plan.rate).min(0.49)));
        }
        let high = (*value - (damping + g) * first - second) / (1.0 + g * (damping + g));
        let band = g * high + first;
        let low = g * band + second;
        (first, second) = (g * high + band, g * band + low);
        *value = match filter {
            Filter::Low => low,
            Filter::High => high,
            Filter::Band(_) => band * damping,
        };
    }
}

fn shape(layer: &Layer, plan: Plan, wave: &mut [f64]) {
    let rise = (layer.rise * plan.rate).clamp(1.0, plan.head as f64);
    for (at, (value, level)) in wave.iter_mut().zip(follow(layer.level, plan)).enumerate() {
        let dip = layer.tremolo.map_or(0.0, |(speed, depth)| {
            depth * (0.5 - 0.5 * libm::cos(TAU * plan.step(speed) * at as f64))
        });
        *value *= level * (at as f64 / rise).min(1.0) * (1.0 - dip);
    }
}
