//! The whole disc: which chapter is open, and the buttons that work everywhere.

use crate::audio::{Cues, Music, Sound, Speaker};
use crate::controls::{Controls, Input, Turn};
use crate::exhibit::{Census, Scene};
use crate::gallery::Gallery;
use crate::hud::{self, Place};
use crate::memory::{Chapters, Frames, Memory};
use crate::probe::{Probe, Timing};
use crate::save::{Autosave, Record};
use crate::siege::arena::ARENAS;
use crate::siege::battle::Battle;
use crate::siege::{Overlay, Pads, Phase, Siege};
use crate::stage::Canvas;
use bestiary_console::gpu::Video;
use bestiary_console::pad::{Buttons, Pad, Rumble};
use bestiary_console::port::Port;
use bestiary_console::sound::Command;

const SIEGE: usize = Chapters::GALLERIES;

/// The game's state. It depends on the pads' input alone, on the difficulty that a memory card may
/// hold, and on a machine too slow for a crowd, on the frames that it misses.
pub struct Game {
    chapters: &'static mut Chapters,
    chapter: usize,
    /// The exhibit or the arena.
    page: usize,
    scene: Scene,
    gallery: Gallery,
    siege: Siege,
    controls: Controls,
    record: Record,
    autosave: Autosave,
    shows_xray: bool,
    shows_meter: bool,
    has_begun: bool,
    dropped: u32,
    missed: u32,
    frames_on_page: u32,
}

impl Game {
    /// The game at power-on, in its first exhibit.
    pub fn new(memory: Memory, video: Video) -> Self {
        let mut record = Record::default();
        record.options.video = video;
        let mut game = Self {
            chapters: memory.chapters,
            chapter: 0,
            page: 0,
            scene: Scene::new(memory.workspace, memory.scratchpad),
            gallery: Gallery::default(),
            siege: Siege::new(),
            controls: Controls::default(),
            autosave: Autosave::new(&record),
            record,
            shows_xray: false,
            shows_meter: false,
            has_begun: false,
            dropped: 0,
            missed: 0,
            frames_on_page: 0,
        };
        game.enter(0, 0);
        game
    }

    /// Takes in the pads. Call it at least once before each [`advance`](Self::advance).
    pub fn sense(&mut self, pads: [Pad; 2]) {
        self.controls.sense(pads);
    }

    /// Plays one frame's worth, but for [a crowd's move](Self::move_crowd). `timing` is the last
    /// frame's.
    pub fn advance(&mut self, timing: &Timing) {
        let has_missed = core::mem::replace(&mut self.missed, timing.missed) != timing.missed;
        self.frames_on_page = self.frames_on_page.saturating_add(1);
        self.scene.effects.cues = Cues::default();
        let pads = Pads { inputs: self.controls.take(), connected: self.controls.connected() };
        let input = Input::merged(pads.inputs);
        self.switch_views(&input);

        let turn = if self.chapter == SIEGE {
            self.siege.advance(&mut self.chapters.battle, &pads, &mut self.record, &mut self.scene)
        } else {
            Turn::of(&input).or_else(|| {
                let exhibit = self.chapters.get_mut(self.chapter).get_mut(self.page);
                self.gallery.advance(
                    exhibit,
                    &mut self.scene,
                    &mut self.record.options,
                    input,
                    has_missed,
                );
                None
            })
        };
        match turn {
            Some(Turn::Page(step)) => {
                self.enter(self.chapter, hud::wrapped(self.page, step, self.place().count));
                self.scene.effects.chime(Sound::Page);
            }
            Some(Turn::Chapter(step)) => {
                self.enter(hud::wrapped(self.chapter, step, SIEGE + 1), 0);
                self.scene.effects.chime(Sound::Chapter);
            }
            None => {}
        }
        self.autosave.watch(&self.record);
    }

    /// Moves the crowd, if there is one, and writes its sprites for the next [`draw`](Self::draw).
    pub fn move_crowd(&mut self, frames: &mut Frames) {
        if self.chapter != SIEGE {
            let exhibit = self.chapters.get_mut(self.chapter).get_mut(self.page);
            self.gallery.move_crowd(exhibit, &mut self.scene, frames.next_batch());
        }
    }

    /// Whether this page needs all of a frame's time, so that the GPU must draw it in the next.
    pub fn is_heavy(&self) -> bool {
        self.chapter != SIEGE
            && self.chapters.get(self.chapter).get(self.page).crowd_dial().is_some()
    }

    /// How many frames have passed since the one in which this page was opened.
    pub fn frames_on_page(&self) -> u32 {
        self.frames_on_page
    }

    fn switch_views(&mut self, input: &Input) {
        if input.is_pressed(Buttons::SELECT) {
            // Held from power-on, it is the way out for a television that shows no picture.
            if self.has_begun {
                self.shows_meter ^= true;
                self.scene.effects.chime(Sound::Cursor);
            } else {
                self.record.options.video = self.video().other();
            }
        }
        self.has_begun = true;
        if input.is_pressed(Buttons::TRIANGLE) {
            self.shows_xray ^= true;
            self.scene.effects.chime(Sound::XRay);
        }
    }

    fn enter(&mut self, chapter: usize, page: usize) {
        (self.chapter, self.page, self.frames_on_page) = (chapter, page, 0);
        if chapter == SIEGE {
            self.gallery = Gallery::default();
            self.siege.enter(&mut self.chapters.battle, page, &self.record, &mut self.scene);
        } else {
            self.gallery.enter(self.chapters.get_mut(chapter).get_mut(page), &mut self.scene);
        }
    }

    fn place(&self) -> Place {
        let (chapter, count) = match self.chapter {
            SIEGE => ("Siege", ARENAS.len()),
            index => (self.chapters.get(index).name(), self.chapters.get(index).count()),
        };
        Place { chapter, index: self.page, count }
    }

    fn census(&self) -> Census {
        match self.chapter {
            SIEGE => self.battle().census(),
            index => self.chapters.get(index).get(self.page).census(),
        }
    }

    /// Writes the frame's packets. `timing` is the last frame's, for the meter.
    pub fn draw(&mut self, frames: &mut Frames, timing: &Timing) {
        let cost = timing.cycles / (self.video().frame_cycles() / 100);
        let mut canvas = Canvas::new(frames.begin(), cost, self.scene.starts);
        let (place, news, shows_xray) = (&self.place(), self.autosave.news(), self.shows_xray);
        if self.chapter == SIEGE {
            let overlay =
                Overlay { place, record: &self.record, card: self.autosave.message(), shows_xray };
            self.siege.draw(self.battle(), &self.scene, &overlay, &mut canvas);
        } else {
            let exhibit = self.chapters.get(self.chapter).get(self.page);
            self.gallery.draw(
                exhibit,
                &self.scene,
                &self.record.options,
                place,
                shows_xray,
                &mut canvas,
            );
            news.inspect(|news| hud::footnote(&mut canvas, news));
        }
        if self.shows_meter {
            hud::meter(&mut canvas, timing, self.census().count);
        }
        if self.controls.connected() == [false; 2] {
            hud::notice(&mut canvas, "No pad. Plug one into either socket.");
        } else if self.controls.is_pulled()
            && (self.chapter, self.phase()) != (SIEGE, Phase::Fighting)
        {
            // A battle says so in its own pause menu.
            hud::notice(&mut canvas, "Your pad is out. Plug it in, or use the other.");
        }
        self.dropped = canvas.dropped();
    }

    /// Goes on with loading or saving, within the cycles that `time_left` gives.
    pub fn use_card(&mut self, port: &mut impl Port, time_left: impl FnMut() -> u32) {
        self.autosave.poll(port, &mut self.record, time_left);
    }

    /// Whether the pads can be read, and the card has not left a sector half exchanged.
    pub fn is_bus_free(&self) -> bool {
        !self.autosave.holds_the_bus()
    }

    /// Plays a frame of the music and the last frame's sounds, as commands for the sound chip.
    #[inline]
    pub fn sound(&self, speaker: &mut Speaker, send: impl FnMut(Command)) {
        let options = &self.record.options;
        speaker.play(self.music(), self.cues(), options.volumes, options.video, send);
    }

    /// The music that should be playing. It starts when the answer changes.
    pub fn music(&self) -> Option<Music> {
        Some(if self.chapter == SIEGE { self.siege.music(self.battle()) } else { Music::Gallery })
    }

    /// The sounds of the last [`advance`](Self::advance).
    pub fn cues(&self) -> &Cues {
        &self.scene.effects.cues
    }

    /// The television standard that the player wants.
    pub fn video(&self) -> Video {
        self.record.options.video
    }

    /// What each socket's motors should do.
    pub fn rumble(&self) -> [Rumble; 2] {
        if self.chapter == SIEGE && self.record.options.rumbles {
            self.siege.rumble(self.battle())
        } else {
            Default::default()
        }
    }

    /// The best scores and the options.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The Siege's battle, for a bot to watch.
    pub fn battle(&self) -> &Battle {
        &self.chapters.battle
    }

    /// How far the Siege's battle has got.
    pub fn phase(&self) -> Phase {
        self.siege.phase
    }

    /// The state for the probe, with no timing.
    pub fn probe(&self) -> Probe {
        let census = self.census();
        let (player, hash) = match self.chapter {
            SIEGE => (self.battle().focus(), self.siege.hash()),
            _ => (self.scene.player.position, self.gallery.hash()),
        };
        Probe {
            timing: Timing::default(),
            chapter: self.chapter as u32,
            exhibit: self.page as u32,
            ticks: self.scene.tick,
            enemies: census.count,
            player: player.round(),
            first_enemy: census.first.round(),
            hash,
            dropped: self.dropped,
        }
    }
}
