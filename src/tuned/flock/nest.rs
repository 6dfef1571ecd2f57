//! Where new boids come from.

use super::course::{Course, TIGHT};
use super::memory::Bird;
use super::packed::{DIRECTIONS, POINT, UNIT, halves, pack, pair};
use bestiary_brains::Rect;

/// The multiplier of the dice, which stay odd and so never die.
pub const DICE: u32 = 40_693;
/// How many places a boid tries before it settles for the course's haven.
const TRIES: usize = 8;

pub struct Nest<'a> {
    pub course: &'a Course,
    pub area: Rect,
    pub units: &'a [u32; DIRECTIONS],
    /// In 1/128 px a step, and under 2 px.
    pub speed: i32,
}

impl Nest<'_> {
    /// Puts each boid in the open, where the two steps behind it are clear too.
    #[inline(never)]
    pub fn hatch(&self, birds: &mut [Bird], rolled: &mut u32) {
        let [corner, far] = [self.area.min, self.area.max].map(|at| pack(super::SCREEN.clamp(at)));
        let width = (far & 0xFFFF).saturating_sub(corner & 0xFFFF) >> POINT;
        let height = (far >> 16).saturating_sub(corner >> 16) >> POINT;
        let velocities = self.units.map(|unit| {
            let (x, y) = halves(unit);
            pair(x * self.speed / UNIT, y * self.speed / UNIT)
        });
        let (course, mut dice) = (self.course, *rolled);
        for bird in birds {
            bird.position = course.haven;
            for _ in 0..TRIES {
                dice = dice.wrapping_mul(DICE);
                let (x, y) = ((dice >> 21) * width, (dice >> 10 & 0x7FF) * height);
                let place = corner + (x >> (11 - POINT)) + (y >> (11 - POINT) << 16);
                if course.at(place).length & TIGHT == 0 {
                    bird.position = place;
                    break;
                }
            }
            let direction = dice >> 4 & 63;
            bird.velocity = velocities[direction as usize];
            bird.look = direction / 4 * 8;
        }
        *rolled = dice;
    }
}
