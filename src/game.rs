//! The whole disc: which chapter is open, and the buttons that work everywhere.

use crate::audio::{Cues, Music, Sound, Speaker};
use crate::controls::{Controls, Input};
use crate::exhibit::Scene;
use crate::gallery::Gallery;
use crate::hud::{self, Place};
use crate::memory::{Chapters, Frames, Memory};
use crate::options::Options;
use crate::probe::{Probe, Timing};
use crate::stage::Canvas;
use bestiary_console::gpu::Video;
use bestiary_console::pad::{Buttons, Pad, Rumble};
use bestiary_console::sound::Command;

/// The game's state. It depends on the pads' input alone.
pub struct Game {
    chapters: &'static mut Chapters,
    chapter: usize,
    exhibit: usize,
    scene: Scene,
    gallery: Gallery,
    controls: Controls,
    options: Options,
    shows_xray: bool,
    shows_meter: bool,
    has_begun: bool,
    dropped: u32,
}

impl Game {
    /// The game at power-on, in its first exhibit.
    pub fn new(memory: Memory, video: Video) -> Self {
        let mut game = Self {
            chapters: memory.chapters,
            chapter: 0,
            exhibit: 0,
            scene: Scene::new(memory.arena, memory.scratchpad),
            gallery: Gallery::default(),
            controls: Controls::default(),
            options: Options { video, ..Options::default() },
            shows_xray: false,
            shows_meter: false,
            has_begun: false,
            dropped: 0,
        };
        game.enter(0, 0);
        game
    }

    /// Takes in the pads. Call it at least once before each [`advance`](Self::advance).
    pub fn sense(&mut self, pads: [Pad; 2]) {
        self.controls.sense(pads);
    }

    /// Plays one frame's worth.
    pub fn advance(&mut self) {
        self.scene.effects.cues = Cues::default();
        let input = Input::merged(self.controls.take());
        if input.is_pressed(Buttons::SELECT) {
            // Held from power-on, it is the way out for a television that shows no picture.
            if self.has_begun {
                self.shows_meter ^= true;
                self.scene.effects.chime(Sound::Cursor);
            } else {
                self.options.video = self.options.video.other();
            }
        }
        self.has_begun = true;
        if input.is_pressed(Buttons::TRIANGLE) {
            self.shows_xray ^= true;
            self.scene.effects.chime(Sound::XRay);
        }

        let count = self.chapters.get(self.chapter).count();
        match (input.choice(Buttons::L2, Buttons::R2), input.choice(Buttons::L1, Buttons::R1)) {
            (0, 0) => {
                let exhibit = self.chapters.get_mut(self.chapter).get_mut(self.exhibit);
                self.gallery.advance(exhibit, &mut self.scene, &mut self.options, input);
            }
            (0, step) => {
                self.enter(self.chapter, hud::wrapped(self.exhibit, step, count));
                self.scene.effects.chime(Sound::Page);
            }
            (step, _) => {
                self.enter(hud::wrapped(self.chapter, step, Chapters::COUNT), 0);
                self.scene.effects.chime(Sound::Chapter);
            }
        }
    }

    fn enter(&mut self, chapter: usize, exhibit: usize) {
        (self.chapter, self.exhibit) = (chapter, exhibit);
        self.gallery.enter(self.chapters.get_mut(chapter).get_mut(exhibit), &mut self.scene);
    }

    /// Writes the frame's packets. `timing` is the last frame's, for the meter.
    pub fn draw(&mut self, frames: &mut Frames, timing: &Timing) {
        let cost = timing.cycles / (self.options.video.frame_cycles() / 100);
        let mut canvas = Canvas::new(frames.begin(), cost);
        let chapter = self.chapters.get(self.chapter);
        let place = Place { chapter: chapter.name(), index: self.exhibit, count: chapter.count() };
        let exhibit = chapter.get(self.exhibit);
        self.gallery.draw(
            exhibit,
            &self.scene,
            &self.options,
            &place,
            self.shows_xray,
            &mut canvas,
        );
        if self.shows_meter {
            hud::meter(&mut canvas, timing, exhibit.census().count);
        }
        if self.controls.connected() == [false; 2] {
            hud::notice(&mut canvas, "No pad. Plug one into either socket.");
        }
        self.dropped = canvas.dropped();
    }

    /// The music that should be playing. It starts when the answer changes.
    pub fn music(&self) -> Option<Music> {
        Some(Music::Gallery)
    }

    /// The sounds of the last [`advance`](Self::advance).
    pub fn cues(&self) -> &Cues {
        &self.scene.effects.cues
    }

    /// Plays a frame of the music and the last frame's sounds, as commands for the sound chip.
    #[inline]
    pub fn sound(&self, speaker: &mut Speaker, send: impl FnMut(Command)) {
        speaker.play(self.music(), self.cues(), self.options.volumes, self.options.video, send);
    }

    /// The television standard that the player wants.
    pub fn video(&self) -> Video {
        self.options.video
    }

    /// What each socket's motors should do.
    pub fn rumble(&self) -> [Rumble; 2] {
        [Rumble::default(); 2]
    }

    /// The state for the probe, with no timing.
    pub fn probe(&self) -> Probe {
        let census = self.chapters.get(self.chapter).get(self.exhibit).census();
        Probe {
            timing: Timing::default(),
            chapter: self.chapter as u32,
            exhibit: self.exhibit as u32,
            ticks: self.scene.tick,
            enemies: census.count,
            player: self.scene.player.position.round(),
            first_enemy: census.first.round(),
            hash: self.gallery.hash(),
            dropped: self.dropped,
        }
    }
}
