//! Flock: steering among friends and round obstacles.
//!
//! Nobody leads. Each [`Boid`] looks at those near it and adds up a few small forces: away from
//! any that are too close (separation), towards their mean velocity (alignment), towards their
//! middle (cohesion), and round the nearest obstacle ([`Avoidance`]). The flock is what that
//! looks like from outside.
//!
//! The weakness is that forces only suggest. A boid plans nothing, so it can be crowded into a
//! corner, and a last resort has to keep it out of what it failed to steer round.
//!
//! ```
//! use bestiary_brains::flock::{self, Boid, Obstacle, Params, Surroundings};
//! use bestiary_brains::{Rect, Rng, Vec2, whole};
//!
//! let rock = Obstacle { centre: Vec2::whole(160, 120), radius: whole(20) };
//! let field = Rect::whole(0, 0, 320, 240);
//! let around = Surroundings { field, obstacles: &[rock], predator: None, target: None };
//! let mut boids = [110, 120, 130].map(|y| Boid::new(Vec2::whole(60, y), Vec2::whole(1, 0)));
//! let (params, mut rng) = (Params::default(), Rng::default());
//! for _ in 0..200 {
//!     flock::think_all(&mut boids, &params, &around, &mut rng, |_, decision| {
//!         assert!(!decision.pushed_out);
//!     });
//! }
//! ```
//!
//! # Cost
//! 16 bytes a boid. Each looks at every other that it is shown, so a flock's time grows with the
//! square of its size. To halve it, let each boid [`think`](Boid::think) on one tick and
//! [`coast`](Boid::coast) on the next.
//!
//! # Range
//! Positions may be anywhere. Neighbours are placed to 1/16 px; `sight` and `space` count as at
//! most 1,024 px and `speed` as at most 64. Means are right for up to 4,000 neighbours.

mod neighbours;
mod obstacle;
mod params;

pub use obstacle::{Avoidance, Obstacle, bell};
pub use params::Params;

use crate::{Fixed, Rect, Rng, Vec2, whole};
use neighbours::Neighbours;

const MAX_SPEED: Fixed = whole(64);

/// Everything but the flock itself.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings<'a> {
    /// Where a boid's centre may be.
    pub field: Rect,
    /// Where it may not. They may overlap each other and the field's edges.
    pub obstacles: &'a [Obstacle],
    /// What to scatter from.
    pub predator: Option<Vec2>,
    /// What to make for.
    pub target: Option<Vec2>,
}

/// Why a boid turned. Forces are in px a tick, each tick; one that is switched off is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decision {
    /// How many others were in sight.
    pub neighbours: u16,
    /// Away from those within `space`.
    pub separation: Vec2,
    /// Towards the neighbours' mean velocity.
    pub alignment: Vec2,
    /// Towards the neighbours' middle.
    pub cohesion: Vec2,
    /// Round the nearest obstacle, if the boid is in its sphere of influence.
    pub avoidance: Option<Avoidance>,
    /// Away from the predator.
    pub flight: Vec2,
    /// Towards the target.
    pub pursuit: Vec2,
    /// Back from the field's edges.
    pub containment: Vec2,
    /// Along the heading, back towards the cruising speed.
    pub thrust: Vec2,
    /// Steering was not enough, and the last resort kept the boid out of an obstacle.
    pub pushed_out: bool,
}

impl Decision {
    /// All the forces together.
    pub fn total(&self) -> Vec2 {
        let flocking = self.separation + self.alignment + self.cohesion;
        let avoidance = self.avoidance.map_or(Vec2::ZERO, |avoidance| avoidance.force);
        flocking + avoidance + self.flight + self.pursuit + self.containment + self.thrust
    }
}

/// One creature of a flock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Boid {
    /// Its centre.
    pub position: Vec2,
    /// In px a tick.
    pub velocity: Vec2,
}

impl Boid {
    /// A boid here, flying that way.
    pub const fn new(position: Vec2, velocity: Vec2) -> Self {
        Self { position, velocity }
    }

    /// Steers, then flies for one tick. `others` is the rest of the flock, without this boid.
    /// `rng` is used only to part boids that are on the same spot.
    pub fn think<'a>(
        &mut self,
        params: &Params,
        others: impl IntoIterator<Item = &'a Boid>,
        around: &Surroundings,
        rng: &mut Rng,
    ) -> Decision {
        let neighbours = Neighbours::of(self.position, others, params, rng);
        let mut decision = self.weigh(params, &neighbours, around);
        let top_speed = params.speed.min(MAX_SPEED).saturating_mul_int(2);
        self.velocity = (self.velocity + decision.total()).limited(top_speed);
        decision.pushed_out = self.coast(around);
        decision
    }

    /// Flies for one tick without steering, and returns whether the last resort had to keep the
    /// boid out of an obstacle. It ends in the field and outside every obstacle, even one just
    /// placed on top of it, unless obstacles leave next to no room.
    pub fn coast(&mut self, around: &Surroundings) -> bool {
        let wanted = self.position + self.velocity;
        let allowed = around.field.clamp(wanted);
        if allowed.x != wanted.x {
            self.velocity.x = self.velocity.x.saturating_neg();
        }
        if allowed.y != wanted.y {
            self.velocity.y = self.velocity.y.saturating_neg();
        }
        let struck = around.obstacles.iter().find(|obstacle| obstacle.contains(allowed));
        match struck {
            Some(obstacle) => obstacle.push_out(self, allowed, around),
            None => self.position = allowed,
        }
        struck.is_some()
    }

    fn weigh(&self, params: &Params, neighbours: &Neighbours, around: &Surroundings) -> Decision {
        let (heading, speed) = direction_and_length(self.velocity);
        let mut decision = Decision { neighbours: neighbours.count(), ..Decision::default() };
        if params.separates {
            decision.separation = neighbours.crowding * params.separation;
        }
        if params.aligns && decision.neighbours > 0 {
            decision.alignment = (neighbours.mean_velocity() - self.velocity) * params.alignment;
        }
        if params.coheres {
            decision.cohesion = neighbours.middle_in_sights() * params.cohesion;
        }
        if params.avoids {
            decision.avoidance = Avoidance::of(self.position, heading, around.obstacles, params);
        }
        if let Some(predator) = around.predator {
            decision.flight = repulsion(self.position - predator, params.alarm) * params.flight;
        }
        if let Some(target) = around.target {
            decision.pursuit = (target - self.position).with_length(params.pursuit);
        }
        let inside = around.field.inset(params.margin).clamp(self.position);
        if inside != self.position {
            decision.containment =
                (inside - self.position) * share(params.containment, params.margin);
        }
        let shortfall = params.speed.min(MAX_SPEED).saturating_sub(speed);
        decision.thrust = heading * shortfall * params.thrust;
        decision
    }
}

/// Lets every boid [`think`](Boid::think) in turn, and tells `report` its index and decision.
pub fn think_all(
    boids: &mut [Boid],
    params: &Params,
    around: &Surroundings,
    rng: &mut Rng,
    mut report: impl FnMut(usize, &Decision),
) {
    for index in 0..boids.len() {
        // With the thinker at the front, the others are one plain slice.
        boids.swap(0, index);
        if let [boid, others @ ..] = boids {
            report(index, &boid.think(params, &*others, around, rng));
        }
        boids.swap(0, index);
    }
}

/// Along `away`, with a length that falls from 1 at no distance to 0 at `reach`.
fn repulsion(away: Vec2, reach: Fixed) -> Vec2 {
    if !away.is_within(reach) {
        return Vec2::ZERO;
    }
    let (direction, distance) = direction_and_length(away);
    direction * (Fixed::ONE - share(distance, reach))
}

/// A vector of length 1 and a length, for one root. The zero vector points along +x.
fn direction_and_length(vector: Vec2) -> (Vec2, Fixed) {
    let length = vector.length();
    if length == Fixed::ZERO {
        return (Vec2::whole(1, 0), length);
    }
    (Vec2::new(share(vector.x, length), share(vector.y, length)), length)
}

/// `part / all` by a 32-bit division, which is several times cheaper than [`Fixed`]'s own.
/// It is 0 unless `all` is positive.
#[inline]
fn share(part: Fixed, all: Fixed) -> Fixed {
    let (mut part, mut all) = (part.to_bits(), all.to_bits());
    while part.unsigned_abs() >= 1 << (31 - Fixed::FRAC_NBITS) {
        (part, all) = (part >> 2, all >> 2);
    }
    if all > 0 { Fixed::from_bits((part << Fixed::FRAC_NBITS) / all) } else { Fixed::ZERO }
}
