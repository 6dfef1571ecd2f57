//! What the players build: buying, selling and losing it.

use super::arena::{Arena, block, middle};
use super::world::{PLAYERS, World};
use crate::audio::Sound;
use crate::controls::Input;
use crate::exhibit::Scene;
use crate::stage::palette::{GOLD, ORANGE};
use crate::stage::walls::LAYOUT;
use bestiary_brains::grid::{Cell, Tile};
use bestiary_brains::{Id, Rect, Vec2};
use bestiary_console::pad::Buttons;
use heapless::Vec;

pub const MOST_TOWERS: usize = 12;
const MOST_BARRICADES: usize = 96;
pub const TOP_RANK: u8 = 2;
pub const TOWER_RADIUS: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blueprint {
    Arrows,
    Cannon,
    Frost,
    Barricade,
    /// Not a thing of its own: it raises a tower's rank, and mends it.
    Upgrade,
}

impl Blueprint {
    pub const fn name(self) -> &'static str {
        ["arrows", "cannon", "frost", "wall", "upgrade"][self as usize]
    }

    pub const fn price(self) -> u32 {
        [30, 50, 35, 3, 45][self as usize]
    }

    pub const fn health(self) -> i16 {
        [40, 50, 60, 20, 0][self as usize]
    }

    /// How far it shoots, in pixels.
    pub const fn range(self) -> i32 {
        [60, 68, 34, 0, 0][self as usize]
    }

    const fn next(self) -> Self {
        [Self::Cannon, Self::Frost, Self::Barricade, Self::Upgrade, Self::Arrows][self as usize]
    }

    /// The cells that it covers from this top left one.
    pub fn cells(self, corner: Cell) -> impl Iterator<Item = Cell> {
        block(corner).into_iter().take(if self == Self::Barricade { 1 } else { 4 })
    }
}

pub struct Tower {
    pub id: Id,
    pub blueprint: Blueprint,
    pub corner: Cell,
    pub position: Vec2,
    pub health: i16,
    /// How often it has been upgraded.
    pub rank: u8,
    /// Ticks since it fired.
    pub idle: u8,
    /// Where its last shot was aimed.
    pub aim: Vec2,
}

pub struct Barricade {
    pub cell: Cell,
    pub health: i16,
}

pub struct Works {
    pub towers: [Option<Tower>; MOST_TOWERS],
    pub barricades: Vec<Barricade, MOST_BARRICADES>,
    /// The last id given out in each tower's slot.
    ids: [Id; MOST_TOWERS],
    /// How many of the arena's own barricades are on the grid yet.
    raised: usize,
}

/// What Circle would do for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    Build,
    Upgrade,
    /// For this much gold.
    Sell(u32),
    TooDear,
    NoRoom,
    TooMany,
}

/// An offer, and what it is about.
pub struct Site {
    pub offer: Offer,
    pub blueprint: Blueprint,
    pub corner: Cell,
}

impl Works {
    pub(crate) const fn new() -> Self {
        Self {
            towers: [const { None }; MOST_TOWERS],
            barricades: Vec::new(),
            ids: [Id::new(0); MOST_TOWERS],
            raised: 0,
        }
    }

    pub fn restart(&mut self, arena: &Arena) {
        *self = Self::new();
        self.ids = core::array::from_fn(|slot| Id::new((PLAYERS + slot) as u16));
        self.barricades.extend(
            arena
                .barricades
                .iter()
                .map(|&cell| Barricade { cell, health: Blueprint::Barricade.health() }),
        );
    }

    /// What stands on a cell: its kind, its top left cell and its health.
    fn at(&mut self, cell: Cell) -> Option<(Blueprint, Cell, &mut i16)> {
        let mut towers = self.towers.iter_mut().flatten();
        if let Some(tower) = towers.find(|tower| covers(tower.corner, cell, 0)) {
            return Some((tower.blueprint, tower.corner, &mut tower.health));
        }
        let barricade = self.barricades.iter_mut().find(|barricade| barricade.cell == cell)?;
        Some((Blueprint::Barricade, cell, &mut barricade.health))
    }
}

/// Whether a cell is in a 2x2 block, or within `margin` cells of it.
fn covers(corner: Cell, cell: Cell, margin: i32) -> bool {
    [cell.x - corner.x, cell.y - corner.y]
        .iter()
        .all(|offset| (-margin..2 + margin).contains(offset))
}

impl World {
    /// Puts some more of the arena's own barricades on the grid. Returns whether all are there.
    pub fn raise_barricades(&mut self) -> bool {
        let rest = self.arena().barricades.get(self.works.raised..).unwrap_or_default();
        for &cell in rest.iter().take(16) {
            self.ground.walls.set(cell, Tile::Breakable);
            self.works.raised += 1;
        }
        rest.is_empty()
    }

    /// What Circle would do, in front of this player.
    fn site(&mut self, index: usize) -> Site {
        let player = &self.defenders[index];
        let (blueprint, (x, y)) = (player.blueprint, player.facing);
        let ahead = LAYOUT.cell_at(player.position + Vec2::whole(x, y) * 11);
        if blueprint == Blueprint::Upgrade {
            return self.upgrade_site(ahead);
        }
        let corner = match blueprint {
            Blueprint::Barricade => ahead,
            _ => LAYOUT.cell_at(player.position + Vec2::whole(15 * x - 4, 15 * y - 4)),
        };
        if let Some((blueprint, corner, &mut health)) =
            self.ground.is_breakable(ahead).then(|| self.works.at(ahead)).flatten()
        {
            let refund = blueprint.price() * 2 * health as u32 / (3 * blueprint.health() as u32);
            return Site { offer: Offer::Sell(refund), blueprint, corner };
        }
        let is_full = match blueprint {
            Blueprint::Barricade => self.works.barricades.is_full(),
            _ => self.works.towers.iter().all(Option::is_some),
        };
        let offer = if is_full {
            Offer::TooMany
        } else if !self.has_room(blueprint, corner) {
            Offer::NoRoom
        } else if self.gold < blueprint.price() {
            Offer::TooDear
        } else {
            Offer::Build
        };
        Site { offer, blueprint, corner }
    }

    fn upgrade_site(&self, cell: Cell) -> Site {
        let (blueprint, mut towers) = (Blueprint::Upgrade, self.works.towers.iter().flatten());
        let Some(tower) = towers.find(|tower| covers(tower.corner, cell, 0)) else {
            return Site { offer: Offer::NoRoom, blueprint, corner: cell };
        };
        let offer = if tower.rank == TOP_RANK && tower.health == tower.blueprint.health() {
            Offer::TooMany
        } else if self.gold < blueprint.price() {
            Offer::TooDear
        } else {
            Offer::Upgrade
        };
        Site { offer, blueprint, corner: tower.corner }
    }

    fn upgrade(&mut self, corner: Cell, scene: &mut Scene) {
        self.gold -= Blueprint::Upgrade.price();
        for tower in self.works.towers.iter_mut().flatten().filter(|tower| tower.corner == corner) {
            (tower.rank, tower.health) = (TOP_RANK.min(tower.rank + 1), tower.blueprint.health());
        }
        scene.effects.crumbs(middle(corner), GOLD, 10);
        scene.effects.sound(Sound::PowerUp, middle(corner));
    }

    /// Whether the cells are free of walls and bodies, and clear of the shrine and the gates.
    pub fn has_room(&self, blueprint: Blueprint, corner: Cell) -> bool {
        let arena = self.arena();
        let is_free = |cell| {
            self.ground.walls.is_open(cell)
                && !covers(arena.shrine, cell, 0)
                && !arena.gates.iter().any(|&gate| covers(gate, cell, 1))
        };
        let (min, side) =
            (LAYOUT.corner(corner), if blueprint == Blueprint::Barricade { 8 } else { 16 });
        blueprint.cells(corner).all(is_free)
            && self
                .bodies
                .first_in(Rect { min, max: min + Vec2::whole(side, side) }, |_| true)
                .is_none()
    }

    pub fn use_blueprint(&mut self, index: usize, input: &Input, scene: &mut Scene) {
        let player = &mut self.defenders[index];
        let position = player.position;
        if input.is_pressed(Buttons::SQUARE) {
            player.blueprint = player.blueprint.next();
            scene.effects.sound(Sound::Cursor, position);
        }
        let Site { offer, blueprint, corner } = self.site(index);
        self.defenders[index].site = Site { offer, blueprint, corner };
        // Held, it lays a line of barricades as the player walks.
        let is_laying = input.is_held(Buttons::CIRCLE)
            && blueprint == Blueprint::Barricade
            && self.defenders[index].is_laying;
        let is_pressed = input.is_pressed(Buttons::CIRCLE);
        self.defenders[index].is_laying =
            if is_pressed { !matches!(offer, Offer::Sell(_)) } else { is_laying };
        match offer {
            Offer::Build if is_pressed || is_laying => self.build(blueprint, corner, scene),
            Offer::Upgrade if is_pressed => self.upgrade(corner, scene),
            Offer::Sell(refund) if is_pressed => {
                self.gold += refund;
                self.demolish(blueprint, corner);
                scene.effects.number(LAYOUT.centre(corner), refund as i16, GOLD);
                scene.effects.sound(Sound::Sell, position);
            }
            _ if is_pressed => scene.effects.sound(Sound::Deny, position),
            _ => {}
        }
    }

    fn build(&mut self, blueprint: Blueprint, corner: Cell, scene: &mut Scene) {
        let (health, position) = (blueprint.health(), middle(corner));
        if blueprint == Blueprint::Barricade {
            _ = self.works.barricades.push(Barricade { cell: corner, health });
        } else if let Some(slot) = self.works.towers.iter().position(Option::is_none) {
            let id = self.works.ids[slot].next();
            self.works.ids[slot] = id;
            self.works.towers[slot] = Some(Tower {
                id,
                blueprint,
                corner,
                position,
                health,
                rank: 0,
                idle: u8::MAX,
                aim: position,
            });
        }
        self.gold -= blueprint.price();
        for cell in blueprint.cells(corner) {
            self.ground.walls.set(cell, Tile::Breakable);
            scene.effects.puff(LAYOUT.centre(cell));
        }
        scene.effects.sound(Sound::Build, position);
    }

    fn demolish(&mut self, blueprint: Blueprint, corner: Cell) {
        blueprint.cells(corner).for_each(|cell| self.ground.walls.set(cell, Tile::Open));
        if let Some(index) =
            self.works.barricades.iter().position(|barricade| barricade.cell == corner)
        {
            self.works.barricades.swap_remove(index);
        }
        for slot in &mut self.works.towers {
            slot.take_if(|tower| tower.corner == corner);
        }
    }

    /// Harms whatever the players built on this cell.
    pub fn wreck(&mut self, cell: Cell, harm: i16, scene: &mut Scene) {
        let Some((blueprint, corner, health)) = self.works.at(cell) else { return };
        let at = LAYOUT.centre(cell);
        *health -= harm;
        if *health > 0 {
            scene.effects.crumbs(at, ORANGE, 2);
            return scene.effects.sound(Sound::Block, at);
        }
        self.demolish(blueprint, corner);
        scene.effects.crumbs(at, ORANGE, 6);
        scene.effects.sound(Sound::Crumble, at);
        if blueprint != Blueprint::Barricade {
            scene.effects.blast(middle(corner));
            self.quake(10, scene);
        }
    }
}
