//! Shares eight voices among the sound effects.

use super::{Command, Effect, Keys, MUSIC_VOICES, Tone, UNITY, volume};
use core::ptr;

const VOICES: usize = 8;
const CYCLES_A_MILLISECOND: u32 = 33_869;
/// An effect that starts again sooner than this is a buzz, not two sounds.
const LEAST_GAP_MILLIS: u32 = 48;
/// What the effects' volumes may add up to: half of full scale. The other half is the music's.
const HEADROOM: u32 = 0x2000;

static NOTHING: Effect = Effect { tone: Tone::SILENT, millis: 0, spread: 0 };

#[derive(Clone, Copy)]
struct Voice {
    effect: &'static Effect,
    started: u32,
    volume: [u16; 2],
}

pub(super) struct Effects {
    pub gain: u32,
    /// Milliseconds, rounded down each frame, so that a sound is never thought over too soon.
    now: u32,
    dice: u32,
    /// A bit for each voice that may still be sounding.
    busy: u32,
    voices: [Voice; VOICES],
}

impl Effects {
    pub const fn new() -> Self {
        let voices = [Voice { effect: &NOTHING, started: 0, volume: [0; 2] }; VOICES];
        Self { gain: UNITY, now: 0, dice: 1, busy: 0, voices }
    }

    #[inline]
    pub fn advance(
        &mut self,
        cycles: u32,
        effects: impl IntoIterator<Item = (&'static Effect, i32)>,
        keys: &mut Keys,
        send: &mut impl FnMut(Command),
    ) {
        self.now = self.now.wrapping_add(cycles / CYCLES_A_MILLISECOND);
        let mut effects = effects.into_iter().peekable();
        if effects.peek().is_none() {
            return;
        }
        let mut load = self.retire();
        for (effect, pan) in effects {
            let Some(index) = self.voice_for(effect) else { continue };
            let voice = &mut self.voices[index % VOICES];
            let level = effect.tone.volume[0];
            load = load + u32::from(level) - u32::from(voice.effect.tone.volume[0]);
            // The near side stays as it is, and the far side fades.
            let side = |away: i32| ((i32::from(level) * (128 - away.clamp(0, 128))) >> 7) as u16;
            let volume = [side(pan), side(pan.saturating_neg())];
            *voice = Voice { effect, started: self.now, volume };
            self.busy |= 1 << index;
            keys.strike(MUSIC_VOICES + index, &effect.tone, self.pitch(effect), send);
        }
        let gain = self.gain.min(HEADROOM * UNITY / load.max(1));
        for (index, voice) in self.voices.iter().enumerate() {
            if self.busy & 1 << index != 0 {
                send(volume(MUSIC_VOICES + index, voice.volume, gain));
            }
        }
    }

    /// Frees the voices that have finished, and returns the sum of the others' volumes.
    fn retire(&mut self) -> u32 {
        let mut load = 0;
        for (index, voice) in self.voices.iter_mut().enumerate() {
            if self.now.wrapping_sub(voice.started) < voice.effect.millis.into() {
                load += u32::from(voice.effect.tone.volume[0]);
            } else {
                voice.effect = &NOTHING;
                self.busy &= !(1 << index);
            }
        }
        load
    }

    /// The effect's own voice if it has one, or else a free one, or else the oldest.
    fn voice_for(&self, effect: &Effect) -> Option<usize> {
        let age = |index: usize| self.now.wrapping_sub(self.voices[index % VOICES].started);
        if let Some(own) = self.voices.iter().position(|voice| ptr::eq(voice.effect, effect)) {
            return (age(own) >= LEAST_GAP_MILLIS).then_some(own);
        }
        let free = (0..VOICES).find(|index| self.busy & 1 << index == 0);
        free.or_else(|| (0..VOICES).max_by_key(|&index| age(index)))
    }

    fn pitch(&mut self, effect: &Effect) -> u16 {
        self.dice = self.dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let stray = ((self.dice as i32 >> 24) * i32::from(effect.spread)) >> 7;
        effect.tone.pitch.saturating_add_signed(stray as i16)
    }
}
