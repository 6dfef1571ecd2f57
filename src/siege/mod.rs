//! The third chapter: a defence game in which all the minds fight together.
//!
//! This file is the way in and out of a battle. `battle.rs` has the order of a tick, `world.rs`
//! the players' side and `horde.rs` the monsters'.

pub mod arena;
mod bats;
pub mod battle;
pub mod defender;
pub mod difficulty;
pub mod flyer;
pub mod ground;
pub mod horde;
pub mod loot;
pub mod mites;
pub mod monster;
mod pause;
pub mod shots;
pub mod species;
mod towers;
mod view;
pub mod waves;
pub mod works;
pub mod world;

use crate::audio::{Music, Sound};
use crate::controls::{Input, Repeater, Turn};
use crate::digest::Digest;
use crate::exhibit::Scene;
use crate::hud;
use crate::pace::Pace;
use crate::save::Record;
use battle::{Battle, Outcome};
use bestiary_brains::{Fixed, Vec2};
use bestiary_console::pad::{Buttons, Rumble};
use defender::Life;
use difficulty::Difficulty;
use pause::{Choice, Pause};
pub(crate) use view::Overlay;
use world::PLAYERS;

/// How long the end of a battle shows before the result does, and before a held button counts.
const AFTERMATH_FRAMES: u32 = 70;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Briefing,
    Fighting,
    Over(Outcome),
}

/// One frame's pads.
pub(crate) struct Pads {
    pub inputs: [Input; PLAYERS],
    pub connected: [bool; PLAYERS],
}

/// All of the chapter but the battle itself, which is too large to move about.
pub(crate) struct Siege {
    pub phase: Phase,
    pause: Option<Pause>,
    pace: Pace,
    digest: Digest,
    repeater: Repeater,
    frames_over: u32,
    is_best_score: bool,
    connected: [bool; PLAYERS],
}

impl Siege {
    pub fn new() -> Self {
        Self {
            phase: Phase::Briefing,
            pause: None,
            pace: Pace::default(),
            digest: Digest::default(),
            repeater: Repeater::default(),
            frames_over: 0,
            is_best_score: false,
            connected: [false; PLAYERS],
        }
    }

    /// Shows an arena's briefing.
    pub fn enter(&mut self, battle: &mut Battle, arena: usize, record: &Record, scene: &mut Scene) {
        *self = Self { connected: self.connected, ..Self::new() };
        scene.seed = Scene::SEED;
        scene.rewind();
        battle.restart(arena, record.difficulty);
    }

    /// Begins the battle afresh, with those who were in it and whoever pressed the button.
    fn start(&mut self, battle: &mut Battle, pads: &Pads, record: &Record, scene: &mut Scene) {
        let were_in = battle.world.defenders.each_ref().map(|player| player.life != Life::Absent);
        self.enter(battle, battle.world.arena_index, record, scene);
        self.phase = Phase::Fighting;
        for (index, input) in pads.inputs.iter().enumerate() {
            if (were_in[index] && pads.connected[index])
                || input.is_pressed(Buttons::CROSS | Buttons::SQUARE)
            {
                battle.world.join(index);
            }
        }
        scene.effects.chime(Sound::Confirm);
    }

    /// Plays one frame. Returns where to go if the player leaves this arena.
    pub fn advance(
        &mut self,
        battle: &mut Battle,
        pads: &Pads,
        record: &mut Record,
        scene: &mut Scene,
    ) -> Option<Turn> {
        let (input, is_fighting) = (Input::merged(pads.inputs), self.phase == Phase::Fighting);
        let (turn, step) = (Turn::of(&input), self.repeater.step(&input));
        self.connected = pads.connected;
        if turn.is_some() && !is_fighting {
            return turn;
        }

        let is_unplugged = is_fighting && self.unplugged(battle).is_some();
        match self
            .pause
            .as_mut()
            .map(|pause| pause.operate(&input, step, is_unplugged, &mut record.options, scene))
        {
            Some(Choice::Stay) => {
                self.digest.pass(|digest| battle.digest(scene, digest));
                return None;
            }
            Some(Choice::Leave(turn)) => return Some(turn),
            Some(Choice::Retry) => self.start(battle, pads, record, scene),
            Some(Choice::Resume) => self.resume(battle, pads),
            None if is_unplugged || input.is_pressed(Buttons::START) => {
                self.pause = Some(Pause::new(is_unplugged));
                scene.blend = Fixed::ONE;
                scene.effects.chime(Sound::Pause);
            }
            None => return self.go_on(battle, pads, step.0, record, scene),
        }
        None
    }

    /// A player who is in the battle and has no pad.
    fn unplugged(&self, battle: &Battle) -> Option<usize> {
        (0..PLAYERS).find(|&index| {
            battle.world.defenders[index].life != Life::Absent && !self.connected[index]
        })
    }

    /// Those who are still unplugged leave, and any other pad takes over.
    fn resume(&mut self, battle: &mut Battle, pads: &Pads) {
        (self.pause, self.digest) = (None, Digest::default());
        while let Some(index) = self.unplugged(battle).filter(|_| self.phase == Phase::Fighting) {
            battle.world.dismiss(index);
            (0..PLAYERS)
                .filter(|&other| pads.connected[other])
                .for_each(|other| battle.world.join(other));
        }
    }

    fn go_on(
        &mut self,
        battle: &mut Battle,
        pads: &Pads,
        clicks: i32,
        record: &mut Record,
        scene: &mut Scene,
    ) -> Option<Turn> {
        let input = Input::merged(pads.inputs);
        let wants_to_play = match self.phase {
            Phase::Briefing => {
                if clicks != 0 {
                    record.difficulty =
                        Difficulty::ALL[hud::wrapped(record.difficulty as usize, clicks, 3)];
                    scene.effects.chime(Sound::Cursor);
                }
                input.is_pressed(Buttons::CROSS)
            }
            Phase::Fighting => false,
            Phase::Over(outcome) => {
                self.frames_over = self.frames_over.saturating_add(1);
                let is_pressed = |button| self.shows_result() && input.is_pressed(button);
                match outcome {
                    Outcome::Won if is_pressed(Buttons::CROSS) => return Some(Turn::Page(1)),
                    Outcome::Lost if is_pressed(Buttons::SQUARE) => return Some(Turn::Page(0)),
                    _ => is_pressed(Buttons::CROSS | Buttons::SQUARE),
                }
            }
        };
        if wants_to_play {
            self.start(battle, pads, record, scene);
        } else {
            self.play(battle, pads.inputs, record, scene);
        }
        None
    }

    fn play(
        &mut self,
        battle: &mut Battle,
        mut inputs: [Input; PLAYERS],
        record: &mut Record,
        scene: &mut Scene,
    ) {
        let video = record.options.video;
        for tick in 0..self.pace.ticks_due(video, 0) {
            scene.pass_tick(Pace::stride(video, 0, tick));
            match self.phase {
                Phase::Briefing if tick == 0 => _ = battle.prepare(scene),
                Phase::Fighting => {
                    if let Some(outcome) = battle.step(&inputs, scene) {
                        let world = &battle.world;
                        self.is_best_score = record.note(
                            world.arena(),
                            world.difficulty,
                            world.score,
                            outcome == Outcome::Won,
                        );
                        self.phase = Phase::Over(outcome);
                    }
                }
                _ => {}
            }
            inputs = inputs.map(Input::continued);
        }
        scene.blend = if self.phase == Phase::Fighting { self.pace.blend() } else { Fixed::ONE };
    }

    fn shows_result(&self) -> bool {
        self.frames_over > AFTERMATH_FRAMES
    }

    /// The state's hash while paused; 0 otherwise, and until it is ready.
    pub fn hash(&self) -> u32 {
        self.digest.value()
    }

    pub fn music(&self, battle: &Battle) -> Music {
        match self.phase {
            Phase::Briefing => Music::Gallery,
            Phase::Fighting if battle.horde.boss().is_some() => Music::Boss,
            Phase::Fighting => Music::Siege,
            Phase::Over(Outcome::Won) => Music::Victory,
            Phase::Over(Outcome::Lost) => Music::Defeat,
        }
    }

    pub fn rumble(&self, battle: &Battle) -> [Rumble; PLAYERS] {
        battle.world.defenders.each_ref().map(|player| {
            let ticks = u32::from(player.rumble).saturating_sub(self.frames_over);
            match ticks {
                _ if self.pause.is_some() || player.life == Life::Absent => Rumble::default(),
                0 => Rumble::default(),
                1..=12 => Rumble { small: true, large: 128 },
                _ => Rumble { small: true, large: 255 },
            }
        })
    }
}

impl Battle {
    /// The first player who has joined, or else the shrine, where they will appear.
    pub(crate) fn focus(&self) -> Vec2 {
        let mut placed = self
            .world
            .defenders
            .iter()
            .filter(|player| player.life != Life::Absent && player.position != Vec2::ZERO);
        placed.next().map_or(self.world.shrine(), |player| player.position)
    }
}
