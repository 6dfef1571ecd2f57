//! The flock, tuned: the rules of [`bestiary_brains::flock`] for thousands of boids.
//!
//! No boid looks at another. Every second tick a survey enters them all in two grids, and each
//! then steers by a fixed number of look-ups, so a dense clump costs no more than open sky:
//!
//! | Force | From |
//! |---|---|
//! | Separation | The 9x9 pixels round the boid, in a bitmap: a row's bits index their summed push |
//! | Alignment, cohesion, target, edges | The sums of the four districts round the nearest corner |
//! | Obstacles | The [`Course`], a map of the way out and the distance |
//! | Predator, speed | A table of directions and lengths |
//!
//! Two ticks are a round. The first has the survey and steers the *early* boids; the second steers
//! the *late* ones, of which there are more, so that both ticks cost the same. All move on both.
//!
//! # Range
//! [`Params`] count as at most: `speed` 1.5, `space` 6, `alarm` 32, `influence` 62, `margin` 64,
//! `sight` 64 (and at least 18); shares, `cohesion` and `pursuit` 0.25; other forces 1.

#![allow(unsafe_code)]

mod course;
mod currents;
mod gains;
mod memory;
#[cfg(target_os = "psx")]
mod mips;
mod nest;
mod packed;
mod portable;

pub use course::Course;

use bestiary_brains::flock::{Boid, Params};
use bestiary_brains::{Fixed, Rect, Vec2, whole};
use bestiary_console::gpu::Batch;
use core::ops::Range;
use currents::Lattice;
use gains::{Gains, ROUND, SLICES};
use memory::{Bird, Curves, EARLY, LATE, Memory};
#[cfg(target_os = "psx")]
use mips as loops;
use nest::Nest;
use packed::{FORCE_BITS, POINT, both, pack, unpack_force, unpack_position};
#[cfg(not(target_os = "psx"))]
use portable as loops;
use portable::{NOISE, Pass};

/// The first and last word of an 8x8 sprite, for 16 headings (from +x towards +y) with the wings
/// in one pose, then the same in the other.
pub type Looks = [u32; 64];
/// Where the sprites are written.
pub type Packets<'a> = Batch<'a, 3>;

/// The most boids that join in one round when the count is raised.
const HATCH: usize = 32;

/// What the flock flies by, this tick.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    /// The same as the plain mind's.
    pub params: &'a Params,
    /// The same from one restart to the next.
    pub course: &'a Course,
    /// How many boids there should be, up to [`Flock::MAX_COUNT`].
    pub count: usize,
    /// How many ticks' flying a step does: 1, or 1.2 on PAL.
    pub stride: Fixed,
    /// What to scatter from.
    pub predator: Option<Vec2>,
    /// What to make for.
    pub target: Option<Vec2>,
}

/// How the watched boid last steered. Forces are in px a step, each step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steering {
    /// Away from those too close.
    pub separation: Vec2,
    /// Alignment, cohesion, pursuit and containment, which it shares with those around it.
    pub current: Vec2,
    /// Round the nearest obstacle.
    pub avoidance: Vec2,
    /// Away from the predator.
    pub flight: Vec2,
    /// The last resort: its way was blocked, and it turned on the spot.
    pub turned_back: bool,
}

impl Steering {
    const NONE: Self = Self {
        separation: Vec2::ZERO,
        current: Vec2::ZERO,
        avoidance: Vec2::ZERO,
        flight: Vec2::ZERO,
        turned_back: false,
    };
}

/// A flock whose boids and tables are in [`WORDS`](Self::WORDS) words that the caller lends to
/// each call, and leaves alone from one [`restart`](Self::restart) on.
pub struct Flock {
    birds: Range<usize>,
    steps: u32,
    noise: u32,
    lattice: Lattice,
    tuning: (Params, Fixed),
    gains: Gains,
    stale_slices: usize,
    watched: usize,
    steering: Steering,
}

impl Flock {
    /// How much memory to lend.
    pub const WORDS: usize = Memory::WORDS;
    /// The most boids that it has room for.
    pub const MAX_COUNT: usize = 4000;

    /// How many fit in a frame on the console, with time to spare for a game.
    pub const COUNT: usize = 2300;
    /// A tuning for some thousands of boids on one screen.
    pub const PARAMS: Params = Params {
        speed: Fixed::ONE,
        thrust: Fixed::lit("0.2"),
        sight: whole(20),
        space: whole(5),
        separation: Fixed::lit("0.13"),
        alignment: Fixed::lit("0.14"),
        cohesion: Fixed::lit("0.02"),
        influence: whole(18),
        avoidance: Fixed::lit("0.5"),
        dip: Fixed::lit("0.06"),
        alarm: whole(32),
        flight: Fixed::lit("0.7"),
        pursuit: Fixed::lit("0.008"),
        margin: whole(20),
        ..Params::DEFAULT
    };

    /// No boids.
    pub const fn new() -> Self {
        Self {
            birds: EARLY..EARLY,
            steps: 0,
            noise: 1,
            lattice: Lattice::new(64, 0),
            tuning: (Params::DEFAULT, Fixed::ZERO),
            gains: Gains::NONE,
            stale_slices: 0,
            watched: EARLY,
            steering: Steering::NONE,
        }
    }

    /// Scatters the boids over the open parts of `area`. It costs about as much as a step.
    pub fn restart(&mut self, memory: &mut [u32], conditions: &Conditions, area: Rect, seed: u32) {
        let memory = Memory::of_mut(memory);
        *self = Self { noise: seed.wrapping_mul(0x9E37_79B9) << 1 | 1, ..Self::new() };
        self.tune(conditions);
        for slice in 0..SLICES {
            self.gains.tabulate(slice, memory);
        }
        self.stale_slices = 0;
        self.resize(memory, conditions, area, Self::MAX_COUNT);
    }

    /// Moves every boid, and steers about half of them. `scratchpad` is overwritten.
    pub fn step(&mut self, memory: &mut [u32], scratchpad: &mut [u32; 256], now: &Conditions) {
        let memory = Memory::of_mut(memory);
        self.steps = self.steps.wrapping_add(1);
        if self.tuning != (*now.params, now.stride) {
            self.tune(now);
        }
        if self.stale_slices > 0 {
            self.stale_slices -= 1;
            self.gains.tabulate(self.steps as usize % SLICES, memory);
        }
        let curves = Curves::of_mut(scratchpad);
        *curves = memory.curves;

        if self.steps % 2 == 1 {
            let [left, top, right, bottom] = now.course.edges;
            self.resize(memory, now, Rect::whole(left, top, right, bottom), HATCH);
            self.survey(memory, now);
            self.steer(memory, self.birds.start..EARLY, curves, now, 0);
        } else {
            loops::coast(&mut memory.birds[self.birds.start..EARLY]);
            self.steer(memory, EARLY..self.birds.end, curves, now, !0);
        }
    }

    /// Writes a sprite for each boid, as far as `packets` has room. `looks` is read twice for
    /// each, so it is best kept in the scratchpad.
    pub fn draw(&self, memory: &[u32], looks: &Looks, packets: &mut Packets) {
        let birds = &Memory::of(memory).birds[self.birds.clone()];
        loops::draw(&birds[..packets.count.min(birds.len())], looks, packets.words);
    }

    /// How many boids there are. After a change it takes some ticks to reach the count wanted.
    pub fn count(&self) -> usize {
        self.birds.len()
    }

    /// Every boid.
    pub fn boids(&self, memory: &[u32]) -> impl Iterator<Item = Boid> {
        Memory::of(memory).birds[self.birds.clone()].iter().map(unpack)
    }

    /// The words of [`boids`](Self::boids), for a hash.
    pub fn state<'a>(&self, memory: &'a [u32]) -> &'a [u32] {
        let birds = &memory[core::mem::offset_of!(Memory, birds) / 4..];
        let words = size_of::<Bird>() / 4;
        &birds[self.birds.start * words..self.birds.end * words]
    }

    /// The watched boid, and how it last steered.
    pub fn watched(&self, memory: &[u32]) -> Option<(Boid, Steering)> {
        let bird = &Memory::of(memory).birds[self.watched];
        self.birds.contains(&self.watched).then(|| (unpack(bird), self.steering))
    }

    /// Watches another boid; `number` wraps. It makes no difference to how any flies.
    pub fn watch(&mut self, number: usize) {
        let watched = EARLY + number.checked_rem(self.birds.end - EARLY).unwrap_or(0);
        if watched != self.watched {
            (self.watched, self.steering) = (watched, Steering::NONE);
        }
    }

    fn tune(&mut self, now: &Conditions) {
        self.tuning = (*now.params, now.stride);
        self.gains = Gains::new(now.params, now.stride);
        self.stale_slices = SLICES;
    }

    /// Drops boids, or adds up to `most` early and as many late ones.
    fn resize(&mut self, memory: &mut Memory, now: &Conditions, area: Rect, most: usize) {
        let count = now.count.min(Self::MAX_COUNT);
        let early = early_share(count);
        let start = (EARLY - early).max(self.birds.start.saturating_sub(most));
        let end = (EARLY + count - early).min(self.birds.end + most);
        for newcomers in [start..self.birds.start, self.birds.end..end] {
            if !newcomers.is_empty() {
                let units = &memory.curves.units;
                let nest = Nest { course: now.course, area, units, speed: self.gains.speed };
                nest.hatch(&mut memory.birds[newcomers], &mut self.noise);
            }
        }
        self.birds = start..end;
        if self.watched >= end {
            self.watched = EARLY;
        }
    }

    fn survey(&mut self, memory: &mut Memory, now: &Conditions) {
        self.noise = self.noise.wrapping_mul(NOISE);
        self.lattice = Lattice::new(self.gains.scale, self.noise);
        currents::clear(memory, self.lattice, now.course);
        loops::survey(memory, self.birds.start..EARLY, &self.pass(None, 0));
        loops::survey(memory, EARLY..self.birds.end, &self.pass(None, !0));
        let target = now.target.map(|target| SCREEN.clamp(target).round());
        currents::stir(memory, self.lattice, now.course, &self.gains, target);
    }

    fn pass(&self, predator: Option<Vec2>, lag: u32) -> Pass {
        const OUT_OF_SIGHT: u32 = both(400 << POINT);
        Pass {
            lattice: self.lattice,
            predator: predator.filter(|&at| SCREEN.contains(at)).map_or(OUT_OF_SIGHT, pack),
            lag,
            noise: self.noise,
            beat: self.steps.wrapping_mul(16),
        }
    }

    fn steer(
        &mut self,
        memory: &mut Memory,
        birds: Range<usize>,
        curves: &Curves,
        now: &Conditions,
        lag: u32,
    ) {
        let mut pass = self.pass(now.predator, lag);
        let mut rest = birds.clone();
        if birds.contains(&self.watched) {
            loops::steer(memory, birds.start..self.watched, curves, now.course, &mut pass);
            let forces = portable::steer_one(memory, self.watched, curves, now.course, &mut pass);
            let each_step = |force| unpack_force(force) / ROUND;
            self.steering = Steering {
                separation: each_step(forces.separation),
                current: each_step(forces.current),
                avoidance: each_step(forces.avoidance),
                flight: each_step(forces.flight),
                turned_back: forces.turned_back,
            };
            rest.start = self.watched + 1;
        }
        loops::steer(memory, rest, curves, now.course, &mut pass);
        self.noise = pass.noise;
    }
}

impl Default for Flock {
    fn default() -> Self {
        Self::new()
    }
}

const SCREEN: Rect = Rect::whole(0, 0, 320, 240);

/// How many of `count` boids steer on the tick that also has the survey.
const fn early_share(count: usize) -> usize {
    (count * 3 / 8).saturating_sub(110)
}

const _: () = assert!(early_share(Flock::MAX_COUNT) <= EARLY);
const _: () = assert!(Flock::MAX_COUNT - early_share(Flock::MAX_COUNT) <= LATE);

fn unpack(bird: &Bird) -> Boid {
    Boid::new(unpack_position(bird.position), unpack_force(bird.velocity) * (1 << FORCE_BITS))
}
