//! A monster's choice of what to do: by threat, by the yells that it hears, and else the shrine.

use super::{Intent, Monster, PLAN_EVERY, WIDTH};
use crate::audio::Sound;
use crate::exhibit::Scene;
use crate::siege::loot::Prize;
use crate::siege::species::Kind;
use crate::siege::world::{PLAYERS, World, is_near, nearest};
use crate::stage::Emote;
use crate::stage::walls::LAYOUT;
use bestiary_brains::threat::{self, Goal, Lure};
use bestiary_brains::yell::{self, Event, Feats, Plight, Situation, Yell};
use bestiary_brains::{Fixed, Rect, Vec2, scan, whole};

/// Harm is a few points a hit here, so lures are worth less than in the exhibit.
const THREAT: threat::Params = threat::Params {
    half_life: 240,
    reach: whole(16),
    item: whole(12),
    power_up: whole(10),
    ..threat::Params::DEFAULT
};
/// A blocked way holds everyone up, so here it is the most urgent.
const SITUATIONS: &[Situation] =
    &[Situation { urgency: 40, ..Situation::BREAK_THIS }, Situation::HEAL_ME, Situation::HELP];
const SCAN: scan::Params = scan::Params { body_width: WIDTH, probe_widths: 5, sight: Fixed::ZERO };

impl Monster {
    /// `answerable` is what the living monsters can do: there is no point yelling for more.
    pub fn plan(&mut self, world: &mut World, answerable: Feats, scene: &mut Scene) {
        self.look(world);
        let choice = self.weigh(world);
        let yells =
            yell::Params { situations: SITUATIONS, lifetime: 300, earshot: world.rules().earshot };
        if answerable != Feats::NONE {
            self.cry_out(&yells, answerable, world);
        }
        self.groping = self.groping.saturating_sub(1);

        (self.intent, self.waypoint) = match (self.listen(&yells, world, scene), choice) {
            (Some(yell), _) => {
                (Intent::Errand(yell.situation.event), self.feel_towards(yell.position, world))
            }
            (None, Some((Goal::Fight(foe), _))) => (Intent::Fight(foe), self.waypoint),
            (None, Some((Goal::Visit(_, item), position))) => (Intent::Fetch(item), position),
            _ if self.groping > 0 => (Intent::Grope, self.feel_towards(world.shrine(), world)),
            _ => (Intent::March, self.position),
        };
    }

    fn look(&mut self, world: &World) {
        let leash = self.kind.species().leash;
        if let Some(player) = world.nearest_player(self.position, leash) {
            self.threat.see(&THREAT, player.id);
        }
        if world.rules().spots_towers || self.kind == Kind::Breaker {
            let towers =
                world.works.towers.iter().flatten().map(|tower| (tower.position, tower.id));
            if let Some(tower) = nearest(self.position, leash, towers) {
                self.threat.see(&THREAT, tower);
            }
        }
    }

    /// The goal of its threat list and where that is, unless there is nothing to weigh.
    fn weigh(&mut self, world: &World) -> Option<(Goal, Vec2)> {
        let (position, leash, lure) = (self.position, self.kind.species().leash, self.lure(world));
        if self.threat.foes().is_empty() && lure.is_none() {
            return None;
        }
        let is_reachable = |place: &Vec2| {
            is_near(position, *place, leash) && world.ground.stone.sees(position, *place)
        };
        let locate = |id| world.locate(id).map(|foe| foe.position).filter(is_reachable);
        let decision = self.threat.think(&THREAT, PLAN_EVERY as u16, position, locate, lure);
        Some((decision.goal, decision.position))
    }

    /// The nearest item that it can walk straight to, and how much it needs it.
    fn lure(&self, world: &World) -> Option<Lure> {
        let items = world.loot.items.iter().map(|item| (item.position, item));
        let item = nearest(self.position, world.rules().loot_range, items)?;
        let (kind, need) = match item.prize {
            Prize::Health => (
                threat::LureKind::Item,
                whole((self.full_health - self.health).into()) / i32::from(self.full_health),
            ),
            Prize::Gold(_) if self.kind != Kind::Zombie => (threat::LureKind::Item, Fixed::ONE / 8),
            Prize::Power(_) if !self.is_enraged => (threat::LureKind::PowerUp, Fixed::ONE),
            _ => return None,
        };
        (need > 0 && world.ground.walls.sees(self.position, item.position)).then_some(Lure {
            kind,
            id: item.id,
            position: item.position,
            need,
        })
    }

    fn cry_out(&self, yells: &yell::Params, answerable: Feats, world: &mut World) {
        let obstacle = world.ground.obstacle_ahead(LAYOUT.cell_at(self.position));
        let foes =
            if answerable.contains(Feats::GUARD) { self.threat.foes().len() as u16 } else { 0 };
        let plight = Plight {
            health: if answerable.contains(Feats::HEALER) { self.health } else { self.full_health }
                as u16,
            full_health: self.full_health as u16,
            friends: if foes > 1 { self.friends_beside(world) } else { 0 },
            foes,
            is_walled_off: obstacle.is_some() && answerable.contains(Feats::BREAKER),
        };
        for (event, holds) in plight.events() {
            let place = obstacle
                .filter(|_| event == Event::WALLED_OFF)
                .map_or(self.position, |cell| LAYOUT.centre(cell));
            if holds {
                // On a full board it goes unheard, and yells again later.
                _ = world.board.yell(yells, self.id, event, place);
            } else {
                world.board.withdraw(self.id, event);
            }
        }
    }

    fn friends_beside(&self, world: &World) -> u16 {
        let (mut friends, beside) =
            (0, Rect { min: self.position, max: self.position }.inset(whole(-6)));
        world.bodies.first_in(beside, |body| {
            friends += u16::from(body >= PLAYERS && body != self.body());
            false
        });
        friends
    }

    fn listen(&self, yells: &yell::Params, world: &mut World, scene: &mut Scene) -> Option<Yell> {
        let feats = self.kind.species().feats;
        if feats == Feats::NONE {
            return None;
        }
        let decision = world.board.think(yells, self.id, feats, self.position);
        if let Some(yell) = decision.goal.filter(|_| decision.has_accepted) {
            let emote = match self.kind {
                Kind::Healer => Emote::Heart,
                Kind::Guard => Emote::Shield,
                _ => Emote::Hammer,
            };
            scene.effects.emote(yell.position - Vec2::whole(0, 12), emote);
            scene.effects.sound(Sound::Yell, yell.position);
        }
        decision.goal
    }

    /// The next place on the way to somewhere that the flow field does not lead.
    fn feel_towards(&mut self, target: Vec2, world: &World) -> Vec2 {
        // A breaker goes for walls, so it must not steer round them.
        let walls =
            if self.kind == Kind::Breaker { &world.ground.stone } else { &world.ground.walls };
        let decision = self.scan.think(&SCAN, walls, self.position, target);
        if decision.action == scan::Action::WalledOff {
            self.groping = 0;
        }
        decision.waypoint
    }
}
