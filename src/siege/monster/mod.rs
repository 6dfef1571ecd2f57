//! A monster on foot: a solid body with a threat list, an ear for yells and a way of fighting.
//!
//! It plans a few times a second (`plan.rs`) and acts on every other tick (`act.rs`). Neighbouring
//! slots take different ticks, so that the cost is level.

mod act;
mod plan;

use super::species::Kind;
use super::world::PLAYERS;
use bestiary_brains::brawler::Brawler;
use bestiary_brains::threat::ThreatList;
use bestiary_brains::yell::Event;
use bestiary_brains::{Fixed, Id, Vec2, scan, whole};

pub use act::BRAWL;

pub const WIDTH: Fixed = whole(6);
pub const PLAN_EVERY: u32 = 16;
pub const ACT_EVERY: u32 = 2;

/// What a monster has set out to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// Follow the flow field to the shrine.
    March,
    /// Feel its way there.
    Grope,
    Fight(Id),
    /// Pick up this item.
    Fetch(Id),
    /// Answer a yell.
    Errand(Event),
}

/// What its body is doing, which is what a player reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Walk,
    Guard,
    WindUp,
    Strike,
    Aim,
    Shoot,
}

/// Help for another monster, which only the horde can pass on.
pub enum Aid {
    Heal(Id),
    Avenge(Id),
}

pub struct Monster {
    pub id: Id,
    pub kind: Kind,
    pub position: Vec2,
    /// Where it was before it last acted.
    pub before: Vec2,
    pub health: i16,
    pub full_health: i16,
    pub threat: ThreatList<3>,
    pub intent: Intent,
    /// Where the intent takes it next, or where its shot will go.
    pub waypoint: Vec2,
    pub stance: Stance,
    pub faces_left: bool,
    /// Acts for which frost halves its speed.
    pub chilled: u8,
    /// Acts for which it shows a hit.
    pub flash: u8,
    /// It has eaten a power-up: faster, and twice as hard a bite.
    pub is_enraged: bool,
    /// Gold that it has stolen.
    pub purse: u16,
    scan: scan::Scanner,
    brawler: Brawler,
    /// Acts spent on the attack under way.
    prepared: u8,
    /// Plans for which it goes on groping before it finds the way.
    groping: u8,
}

impl Monster {
    pub fn new(id: Id, kind: Kind, position: Vec2, health: i16, knows_the_way: bool) -> Self {
        Self {
            id,
            kind,
            position,
            before: position,
            health,
            full_health: health,
            threat: ThreatList::new(),
            intent: Intent::March,
            waypoint: position,
            stance: Stance::Walk,
            faces_left: false,
            chilled: 0,
            flash: 0,
            is_enraged: false,
            purse: 0,
            scan: scan::Scanner::new(),
            brawler: Brawler::new(),
            prepared: 0,
            groping: if knows_the_way || kind != Kind::Zombie { 0 } else { 80 },
        }
    }

    /// Its slot among the bodies.
    pub fn body(&self) -> usize {
        PLAYERS + usize::from(self.id.slot())
    }

    /// In pixels a tick.
    pub fn velocity(&self) -> Vec2 {
        let step = self.position - self.before;
        Vec2::new(step.x >> 1, step.y >> 1)
    }

    pub fn heal(&mut self) {
        self.health = self.full_health;
    }
}
