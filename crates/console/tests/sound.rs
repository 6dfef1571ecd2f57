//! The mixer, by the commands that it gives.

use bestiary_console::gpu::Video;
use bestiary_console::sound::{Command, Effect, Mixer, Song, Tone};

const SECOND: u32 = 33_868_800;
const RELEASE: u32 = 0xFFFF << 16;
const TONE: Tone = Tone { volume: [0x1000; 2], ..Tone::SILENT };

/// A beat every half second on voice 3, released after a 50th.
static METRONOME: Song = Song {
    tick_cycles: SECOND / 50,
    tones: &[TONE],
    events: &[3 << 8 | 1, RELEASE | 3 << 8 | 24],
    loop_start: Some(0),
};
static EFFECTS: [Effect; 12] = [const { Effect { tone: TONE, millis: 500, spread: 100 } }; 12];

/// What the commands have left in the chip.
#[derive(Default)]
struct Chip {
    mixer: Mixer,
    video: Video,
    volumes: [[u16; 2]; 24],
    pitches: [u16; 24],
}

impl Chip {
    /// Runs a frame, and returns the voices that it started and released.
    fn frame(&mut self, effects: &[(usize, i32)]) -> (u32, u32) {
        let mut keys = None;
        let effects = effects.iter().map(|&(index, pan)| (&EFFECTS[index], pan));
        self.mixer.advance(self.video.frame_cycles(), effects, |command| {
            assert_eq!(keys, None, "the keys come last");
            match command {
                Command::Tone { voice, pitch, .. } => self.pitches[voice] = pitch,
                Command::Volume { voice, left, right } => self.volumes[voice] = [left, right],
                Command::Keys { start, release, .. } => keys = Some((start, release)),
                other => panic!("{other:?}"),
            }
        });
        keys.inspect(|(start, release)| assert_eq!(start & release, 0)).unwrap_or_default()
    }

    fn start(&mut self, effect: usize) -> u32 {
        self.frame(&[(effect, 0)]).0
    }

    fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| _ = self.frame(&[]));
    }
}

#[test]
fn an_hours_beats_each_fall_in_the_frame_that_is_due_on_both_standards() {
    for video in [Video::Ntsc, Video::Pal] {
        let mut chip = Chip { video, ..Chip::default() };
        chip.mixer.play(Some(&METRONOME));
        let period = f64::from(video.frame_cycles()) / f64::from(SECOND);
        let beats = (1..).filter(|_| chip.frame(&[]).0 == 1 << 3);
        for (frame, beat) in beats.zip(0..7200) {
            let late = f64::from(frame) * period - (0.25 + 0.5 * f64::from(beat));
            assert!((-1e-9..period).contains(&late), "{video:?}, beat {beat}: {late}");
        }
    }
}

#[test]
fn a_note_shorter_than_a_frame_is_released_in_the_next_and_a_song_with_no_loop_ends() {
    static BLIP: Song =
        Song { tick_cycles: 1, tones: &[TONE], events: &[0, RELEASE], loop_start: None };
    let mut chip = Chip::default();
    chip.mixer.play(Some(&BLIP));
    let keys: Vec<_> = (0..200).map(|_| chip.frame(&[])).filter(|&keys| keys != (0, 0)).collect();
    assert_eq!(keys, [(0, 0xFFFF), (1, 0), (0, 1)]);
}

#[test]
fn effects_take_free_voices_then_the_oldest_and_never_the_musics() {
    let mut chip = Chip::default();
    let voices: Vec<_> = (0..10).map(|effect| chip.start(effect).ilog2()).collect();
    assert_eq!(voices, [16, 17, 18, 19, 20, 21, 22, 23, 16, 17]);
    chip.wait(40);
    assert_eq!(chip.start(11), 1 << 16);
}

#[test]
fn an_effect_asked_for_without_pause_restarts_every_third_frame_at_a_varied_pitch() {
    let (mut chip, mut pitches) = (Chip::default(), Vec::new());
    for frame in 0..300 {
        assert_eq!(chip.frame(&[(0, 0); 5]).0, u32::from(frame % 3 == 0) << 16);
        pitches.push(i32::from(chip.pitches[16]) - 0x1000);
    }
    pitches.sort();
    assert!((-100..-80).contains(&pitches[0]) && (80..=100).contains(&pitches[299]));
}

#[test]
fn effects_together_never_pass_half_of_full_scale_and_one_alone_is_not_turned_down() {
    let mut chip = Chip::default();
    for effect in 0..12 {
        chip.start(effect);
        let sum: u16 = chip.volumes.iter().map(|sides| sides[0]).sum();
        assert!(
            if effect == 0 { sum == 0x1000 } else { (0x1FE0..=0x2000).contains(&sum) },
            "{sum:#x}"
        );
    }
}

#[test]
fn effects_asked_for_together_start_on_successive_frames() {
    let mut chip = Chip::default();
    let first = chip.frame(&[(0, 0), (1, 0), (2, 0), (3, 0)]).0;
    let later = [(); 3].map(|()| chip.frame(&[]).0);
    assert_eq!((first, later), (1 << 16, [1 << 17, 1 << 18, 0]));
}

#[test]
fn an_effect_fades_on_the_side_that_it_is_away_from() {
    for (pan, sides) in [(i32::MIN, [0x1000, 0]), (0, [0x1000; 2]), (64, [0x800, 0x1000])] {
        let mut chip = Chip::default();
        chip.frame(&[(0, pan)]);
        assert_eq!(chip.volumes[16], sides);
    }
}

#[test]
fn each_volume_acts_on_its_own_voices_and_on_notes_that_are_already_held() {
    let mut chip = Chip::default();
    chip.mixer.play(Some(&METRONOME));
    chip.wait(20);
    for ((music, effects), expected) in [((50, 255), (0x400, 0x1000)), ((100, 0), (0x1000, 0))] {
        chip.mixer.set_volumes(music, effects);
        chip.wait(3);
        chip.start(0);
        assert_eq!((chip.volumes[3][0], chip.volumes[16][0]), expected);
    }
}
