//! What monsters drop, which both sides want.

use super::defender::FULL_HEALTH;
use super::world::{World, is_near};
use crate::audio::Sound;
use crate::exhibit::Scene;
use crate::stage::palette::{CYAN, GOLD};
use crate::stage::{Emote, FIELD};
use bestiary_brains::{Id, Vec2, whole};
use heapless::Vec;

const LIFE_TICKS: u16 = 900;
const POWER_TICKS: u16 = 600;
const MAGNET_REACH: i32 = 28;
const GRASP: i32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    Volley,
    Haste,
    Shield,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prize {
    Health,
    Gold(u16),
    Power(Power),
}

#[derive(Clone, Copy)]
pub struct Item {
    pub id: Id,
    pub prize: Prize,
    pub position: Vec2,
    pub ticks_left: u16,
}

pub struct Loot {
    pub items: Vec<Item, 24>,
    last_id: Id,
}

impl Loot {
    pub(crate) const fn new() -> Self {
        Self { items: Vec::new(), last_id: Id::new(0) }
    }

    pub fn clear(&mut self) {
        *self = Self::new();
    }

    /// Gold joins any pile nearby, or with no room left any pile at all, so that none is lost.
    pub fn drop(&mut self, prize: Prize, position: Vec2) {
        let is_full = self.items.is_full();
        for item in
            self.items.iter_mut().filter(|item| is_full || is_near(item.position, position, 10))
        {
            if let (Prize::Gold(pile), Prize::Gold(more)) = (&mut item.prize, prize) {
                (*pile, item.ticks_left) = (pile.saturating_add(more), LIFE_TICKS);
                return;
            }
        }
        self.last_id = self.last_id.next();
        let position = FIELD.inset(whole(4)).clamp(position);
        _ = self.items.push(Item { id: self.last_id, prize, position, ticks_left: LIFE_TICKS });
    }

    /// Drops a monster's gold, and now and then something better.
    pub fn spill(&mut self, gold: u16, position: Vec2, scene: &mut Scene) {
        self.drop(Prize::Gold(gold), position);
        let prize = match scene.rng.below(90) {
            0..5 => Prize::Health,
            5 | 6 => Prize::Power(Power::Volley),
            7 => Prize::Power(Power::Haste),
            8 => Prize::Power(Power::Shield),
            _ => return,
        };
        self.drop(prize, position + Vec2::whole(5, 2));
    }

    pub fn take(&mut self, id: Id) -> Option<Prize> {
        let index = self.items.iter().position(|item| item.id == id)?;
        Some(self.items.swap_remove(index).prize)
    }
}

impl World {
    /// Between waves, gold flies to the players from anywhere.
    pub fn step_loot(&mut self, is_lull: bool, scene: &mut Scene) {
        for index in (0..self.loot.items.len()).rev() {
            let Item { prize, position, .. } = self.loot.items[index];
            let reach = if is_lull && matches!(prize, Prize::Gold(_)) { 400 } else { MAGNET_REACH };
            let taker = self
                .nearest_player(position, reach)
                .map(|player| (usize::from(player.id.slot()), player.position));
            let item = &mut self.loot.items[index];
            item.ticks_left -= 1;
            match taker {
                Some((player, at)) if is_near(at, position, GRASP) => {
                    self.loot.items.swap_remove(index);
                    self.award(player, prize, scene);
                }
                _ if item.ticks_left == 0 => _ = self.loot.items.swap_remove(index),
                Some((_, at)) => {
                    let pull = |from, to| whole(3).min(to - from).max(whole(-3));
                    item.position += Vec2::new(pull(position.x, at.x), pull(position.y, at.y));
                }
                None => {}
            }
        }
    }

    fn award(&mut self, index: usize, prize: Prize, scene: &mut Scene) {
        let player = &mut self.defenders[index];
        let overhead = player.position - Vec2::whole(0, 10);
        let sound = match prize {
            Prize::Gold(gold) => {
                self.gold += u32::from(gold);
                scene.effects.number(overhead, gold.min(9999) as i16, GOLD);
                Sound::Coin
            }
            Prize::Health => {
                player.health = FULL_HEALTH.min(player.health + 4);
                scene.effects.emote(overhead, Emote::Heart);
                Sound::Heal
            }
            Prize::Power(power) => {
                player.power = Some((power, POWER_TICKS));
                scene.effects.crumbs(player.position, CYAN, 10);
                Sound::PowerUp
            }
        };
        scene.effects.sound(sound, overhead);
    }
}
