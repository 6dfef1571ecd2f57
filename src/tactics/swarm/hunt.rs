//! The hunt: a swarm pours from four gates after the player, whose lantern sends it back there.

use super::maps::Map;
use super::walls::{COLUMNS, GATES, ROWS, Walls, rows_of, square, underfoot};
use crate::exhibit::prelude::*;
use crate::stage::walls::{FlowField, LAYOUT, corner_of};
use crate::tuned::swarm::{Swarm, World};
use bestiary_brains::flow;
use bestiary_brains::grid::Cell;
use bestiary_brains::swarm;

/// The swarm begins in this many columns at each side.
const WING: usize = 6;
/// The walls go up over this many ticks, before anything moves: one frame has no time for it all.
pub const RAISING_TICKS: usize = 2;

/// Every cell of every gate.
const NESTS: [[Cell; 4]; 4] =
    [square(GATES[0]), square(GATES[1]), square(GATES[2]), square(GATES[3])];

pub struct Params {
    pub hunters: usize,
    pub map: Map,
    /// Whether hunters who reach the player go back to the gates.
    pub lantern: bool,
    pub mind: swarm::Params,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            hunters: super::HUNTERS,
            map: Map::Keep,
            lantern: true,
            mind: swarm::Params::default(),
        }
    }
}

pub struct Hunt {
    pub(super) swarm: Swarm,
    pub(super) walls: Walls,
    pub(super) flow: FlowField,
    first: Vec2,
    /// How fast hunters have lately met the lantern: 8 for each one a tick.
    blaze: u32,
    /// Whose trail this is.
    pub(super) followed: usize,
    pub(super) trail: Trail<12>,
}

impl Hunt {
    pub const fn new() -> Self {
        Self {
            swarm: Swarm::new(),
            walls: Walls::NONE,
            flow: FlowField::new(),
            first: Vec2::ZERO,
            blaze: 0,
            followed: 0,
            trail: Trail::new(),
        }
    }

    pub fn start(&mut self, params: &Params, scene: &mut Scene) {
        scene.player.place(FIELD.centre());
        self.walls.lay_out(params.map.plan());
        self.flow.clear();
        self.swarm.restart(scene.arena, &self.walls.grid, scene.rng.roll());
        (self.blaze, self.trail) = (0, Trail::new());

        let wings = || (0..WING).chain(COLUMNS - WING..COLUMNS);
        let floor = |x: usize| !params.map.plan()[x] & ((1 << ROWS) - 1);
        let homes = wings().map(|x| floor(x).count_ones() as usize).sum::<usize>();
        let (each, mut spare) = (params.hunters / homes, params.hunters % homes);
        for x in wings() {
            for y in rows_of(floor(x)) {
                self.swarm.add(scene.arena, Cell::new(x as i32, y), each + spare.min(1));
                spare = spare.saturating_sub(1);
            }
        }
        self.note_places(scene);
    }

    pub fn step(&mut self, params: &Params, scene: &mut Scene) {
        if let tick @ 1..=RAISING_TICKS = scene.tick as usize {
            let column = |tick: usize| COLUMNS * tick / RAISING_TICKS;
            return self.walls.raise(column(tick - 1)..column(tick), &mut self.swarm, scene.arena);
        }
        self.walls.stop(&mut scene.player);
        if scene.input.is_pressed(Buttons::CROSS) {
            self.walls.act(&mut self.swarm, scene);
        }
        let prey = LAYOUT.cell_at(scene.player.position);
        self.flow.think(&flow::Params::default(), &self.walls.grid, &[prey]);
        if scene.stride == Fixed::ZERO {
            return;
        }

        let world = World {
            grid: &self.walls.grid,
            flow: &self.flow,
            traps: if params.lantern { &underfoot(scene.player.position) } else { &[] },
            nests: NESTS.as_flattened(),
            stride: scene.stride,
        };
        let caught = self.swarm.step(&params.mind, &world, scene.arena, scene.scratchpad);
        self.blaze = self.blaze * 7 / 8 + caught as u32;
        if caught > 4 && scene.tick % 2 == 0 {
            scene.effects.crumbs(scene.player.position, CYAN, 1);
        }
        self.note_places(scene);
    }

    fn note_places(&mut self, scene: &Scene) {
        let place = |index| self.swarm.hunter(scene.arena, index).map(|hunter| hunter.position);
        self.first = place(0).unwrap_or_default();
        let watched = self.watched(scene);
        if watched != self.followed {
            (self.followed, self.trail) = (watched, Trail::default());
        }
        if scene.tick % 8 == 0 {
            self.trail.note(place(watched).unwrap_or_default());
        }
    }

    /// Neighbours in the list begin side by side, so Circle takes long strides through it.
    pub(super) fn watched(&self, scene: &Scene) -> usize {
        (scene.watched(1 << 16) * 3823 + 2500) % self.swarm.count().max(1)
    }

    pub fn draw(&self, params: &Params, scene: &Scene, canvas: &mut Canvas) {
        self.swarm.draw(scene.arena, canvas, art::HUNTERS.frame(0));
        self.walls.draw(canvas);
        for gate in GATES {
            let cel = art::GATE.frame(1 + scene.animate(3, 8));
            canvas.sprite(cel, corner_of(gate), Colour::WHITE);
        }
        self.walls.work(&scene.player).preview(canvas, scene.tick);

        // A pool of dark, so that the player shows against the thickest crowd.
        let player = scene.between(scene.player.before, scene.player.position);
        for _ in 0..2 {
            canvas.tinted(art::GLOW.frame(0), player, WHITE.blended(Blend::Subtract));
        }
        if params.lantern {
            let light = CYAN.dimmed((110 + self.blaze / 2).min(255) as u8);
            canvas.glow(player, light.dimmed(110));
            canvas.ring(player, whole(11), light);
        }
    }

    pub fn census(&self) -> Census {
        Census { count: self.swarm.count() as u32, first: self.first }
    }

    pub fn digest(&self, scene: &Scene, digest: &mut Digest) {
        digest.words(self.walls.plan());
        digest.words(self.swarm.hunters(scene.arena));
    }
}
