//! The loops that run once for each boid, in Rust. `mips.s` does the same, bit for bit.

use super::Packets;
use super::course::{BLOCKED, Course, GAP, TIGHT};
use super::lattice::Lattice;
use super::memory::{Bin, Bird, Memory, Near, REACH};
use super::packed::{FORCE_BITS, POINT, Polar, both, halves};
use super::turn::Turn;

/// The noise is as big as this, and rounding is part of it.
pub const JITTER: u32 = both(127);
/// What makes a sum of forces positive for the shift, less the noise's mean, plus a half. Each
/// shared force has it added.
pub const LIFT: u32 = both(0x4000 - 64 + 16);
/// A velocity is looked up in steps of 1/8 px.
pub const SPEED_STEP_BITS: u32 = POINT - 3;
/// How far a boid can be from the predator on each axis, and still look it up.
pub const ALARM_REACH: u32 = both(32 << POINT);
/// None of these bits is set in an offset within that reach, once the reach is added.
pub const BEYOND_ALARM: u32 = !both((64 << POINT) - 1);

/// The forces on one boid.
#[derive(Clone, Copy, Default)]
pub struct Forces {
    pub separation: u32,
    /// With [`LIFT`].
    pub shared: u32,
    pub avoidance: u32,
    pub flight: u32,
}

/// The column of [`Memory::pixels`] that a position is in, its row, and how many pixels into it.
#[inline(always)]
fn pixel_of(position: u32) -> (usize, usize, u32) {
    let (x, y) = (position >> POINT & 0x1FF, position >> (16 + POINT) & 0xFF);
    (x as usize / 16 + 1, y as usize, x % 16)
}

/// What steers a boid on this turn.
#[inline]
pub fn forces(bird: &Bird, turn: Turn, memory: &Memory, near: &Near, course: &Course) -> Forces {
    let (Bird { position, velocity, .. }, curves) = (*bird, &near.curves);
    let along = |way: Polar, size: i16| curves.units[way.direction()].wrapping_mul(size as u32);

    let (column, y, pixel) = pixel_of(position.wrapping_add(velocity));
    let rows = &memory.pixels[column][turn.plane()][y - REACH..];
    let pushes = memory.pushes.iter().zip(rows);
    let pushes = pushes.map(|(row, bits)| row[(bits >> pixel >> 2) as usize % row.len()]);

    // Half way from the heading to the way out, the short way round.
    let (heading, ground) = (Polar::of(velocity, SPEED_STEP_BITS), course.at(position));
    let swerve = ground.bearing.wrapping_sub(heading.bearing) as i8 >> 1;
    let average = Polar { bearing: heading.bearing.wrapping_add(swerve as u8), ..heading };

    let is_close = u32::from(ground.length & GAP) < near.influence;

    let from_predator = position.wrapping_sub(near.predator);
    let away = Polar::of(from_predator.wrapping_sub(ALARM_REACH), POINT);
    let is_alarmed = from_predator & BEYOND_ALARM == 0;
    Forces {
        separation: pushes.fold(0, u32::wrapping_add),
        shared: memory.shared_forces[Lattice::index(near.corners.place(position))],
        avoidance: if is_close {
            along(average, curves.bell[usize::from(ground.length & GAP)])
        } else {
            0
        },
        flight: if is_alarmed { along(away, curves.fear[away.steps()]) } else { 0 },
    }
}

/// Steers each boid from `start` on whose turn it is, moves it two steps, marks it for the next
/// round, and draws it.
#[inline(never)]
pub fn steer_from(
    start: usize,
    turn: Turn,
    memory: &mut Memory,
    near: &mut Near,
    course: &Course,
    packets: &mut Packets,
) {
    for index in (start..packets.count).filter(|&index| turn.steers(index)) {
        let mut bird = memory.birds[index];
        let Bird { position, velocity, .. } = bird;
        let Forces { separation, shared, avoidance, flight } =
            forces(&bird, turn, memory, near, course);
        let heading = Polar::of(velocity, SPEED_STEP_BITS);
        let kept = velocity.wrapping_mul(near.curves.keep[heading.steps()] as u32);
        // The noise parts boids that are on one spot, and lets forces too small to round up act.
        near.noise = near.noise.wrapping_add(position);
        let sum = [separation, shared, avoidance, flight, kept]
            .into_iter()
            .fold(near.noise & JITTER, u32::wrapping_add);
        let mut steered = (sum >> FORCE_BITS & both(0x3FF)).wrapping_sub(both(0x200));

        // If the way is blocked, go back over the last two steps, which are known to be clear.
        let ahead = |velocity: u32, steps| position.wrapping_add(velocity.wrapping_mul(steps));
        let is_blocked = |steps| course.at(ahead(steered, steps)).length & BLOCKED != 0;
        if course.at(position).length & TIGHT != 0 && (is_blocked(1) || is_blocked(2)) {
            steered = velocity.wrapping_neg();
        }
        (bird.position, bird.velocity) = (ahead(steered, 2), steered);

        // Pushing by where the others will be, and not where they were, keeps the flock still.
        let (column, y, pixel) = pixel_of(ahead(steered, 3).wrapping_add((REACH as u32) << POINT));
        memory.pixels[column][turn.plane() ^ 1][y] |= 4 << pixel;
        memory.pixels[column - 1][turn.plane() ^ 1][y] |= 4 << pixel << 16;

        if turn.surveys() {
            let lattice = Lattice { shift: near.bin_shift, ..near.corners };
            let bin = &mut memory.bins[Lattice::index(lattice.place(position))];
            let (across, down) = halves(velocity);
            let entry = (across << Bin::COUNT_BITS) as u32 + 1;
            bin.across_and_count = bin.across_and_count.wrapping_add(entry);
            bin.down = bin.down.wrapping_add(down as u32);
        } else {
            let wings = near.noise & 0x80;
            bird.look = (u32::from(heading.bearing) + 6) >> 1 & 0x78 | wings;
        }
        memory.birds[index] = bird;
        draw_one(&bird, index, turn, !turn.surveys(), near, packets);
    }
}

/// Draws each boid from `start` on whose turn it is not.
#[inline(never)]
pub fn coast_from(start: usize, turn: Turn, birds: &[Bird], near: &Near, packets: &mut Packets) {
    for index in (start..packets.count).filter(|&index| !turn.steers(index)) {
        draw_one(&birds[index], index, turn, turn.poses_the_others(), near, packets);
    }
}

/// Writes a boid's place into its sprite, and if it `is_posed` its picture and tint.
#[inline(always)]
pub fn draw_one(
    bird: &Bird,
    index: usize,
    turn: Turn,
    is_posed: bool,
    near: &Near,
    packets: &mut Packets,
) {
    let (sprite, look) = (packets.primitive(index), bird.look as usize / 4 % 64);
    sprite[1] = turn.shown(bird, index) >> POINT & both(0x1FF);
    if is_posed {
        (sprite[0], sprite[2]) = (near.looks[look & !1], near.looks[look | 1]);
    }
}

/// [`steer_from`] the first boid.
#[cfg(not(target_os = "psx"))]
pub fn steer(
    turn: Turn,
    memory: &mut Memory,
    near: &mut Near,
    course: &Course,
    packets: &mut Packets,
) {
    steer_from(0, turn, memory, near, course, packets);
}

/// [`coast_from`] the first boid.
#[cfg(not(target_os = "psx"))]
pub fn coast(turn: Turn, birds: &[Bird], near: &Near, packets: &mut Packets) {
    coast_from(0, turn, birds, near, packets);
}
