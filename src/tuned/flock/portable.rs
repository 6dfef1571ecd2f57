//! The loops that run once for each boid, in Rust. `mips.s` does the same, bit for bit.

#![cfg_attr(target_os = "psx", allow(dead_code))]

use super::course::{BLOCKED, Course, GAP, TIGHT};
use super::currents::Lattice;
use super::memory::{Bird, Curves, District, Memory, PITCH, REACH};
use super::packed::{FORCE_BITS, POINT, Polar, both, halves};
use super::{Looks, Packets};
use core::ops::Range;

/// The multiplier of the noise, which stays odd and so never dies.
pub const NOISE: u32 = 40_693;
/// The noise is as big as this, and rounding is part of it.
pub const JITTER: u32 = both(127);
/// What makes a sum of forces positive for the shift, less the noise's mean, plus a half.
pub const LIFT: u32 = both(0x4000 - 64 + 16);
/// A velocity is looked up in steps of 1/8 px.
pub const SPEED_STEP_BITS: u32 = POINT - 3;

/// What a run of boids steers by.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Pass {
    pub lattice: Lattice,
    /// A position.
    pub predator: u32,
    /// All ones for late boids, which move once between being surveyed and being steered.
    pub lag: u32,
    pub noise: u32,
    /// Moves on with each boid; its bit 7 is the wings' pose.
    pub beat: u32,
}

/// What [`Pass::beat`] moves on by.
pub const BEAT: u32 = 40;

/// The forces on one boid.
#[derive(Clone, Copy, Default)]
pub struct Forces {
    pub separation: u32,
    pub current: u32,
    pub avoidance: u32,
    pub flight: u32,
    pub turned_back: bool,
}

/// The word of [`Memory::pixels`] that a position is in, and how many pixels into it.
#[inline(always)]
fn word_of(position: u32) -> (usize, u32) {
    let (x, y) = (position >> POINT & 0x1FF, position >> (16 + POINT) & 0xFF);
    (y as usize * PITCH + x as usize / 16, x % 16)
}

/// Marks each boid's pixel and district, and moves it if it is a late one.
///
/// All are marked a step ahead. Pushing by where the others were, rather than where they will be,
/// makes a flock that steers on every second tick shake.
pub fn survey(memory: &mut Memory, birds: Range<usize>, pass: &Pass) {
    for bird in &mut memory.birds[birds] {
        let ahead = bird.position.wrapping_add(bird.velocity);
        let (word, pixel) = word_of(ahead.wrapping_add((REACH as u32) << POINT));
        memory.pixels[word] |= 4 << pixel;
        memory.pixels[word - 1] |= 4 << pixel << 16;

        let district = &mut memory.districts[Lattice::index(pass.lattice.place(ahead))];
        let (across, down) = halves(bird.velocity);
        let entry = (across << District::COUNT_BITS) as u32 + 1;
        district.across_and_count = district.across_and_count.wrapping_add(entry);
        district.down = district.down.wrapping_add(down as u32);
        bird.position = bird.position.wrapping_add(bird.velocity & pass.lag);
    }
}

/// Moves each boid on.
pub fn coast(birds: &mut [Bird]) {
    for bird in birds {
        bird.position = bird.position.wrapping_add(bird.velocity);
    }
}

/// Steers and moves each boid.
pub fn steer(
    memory: &mut Memory,
    birds: Range<usize>,
    curves: &Curves,
    course: &Course,
    pass: &mut Pass,
) {
    for index in birds {
        steer_one(memory, index, curves, course, pass);
    }
}

/// Steers and moves one boid. The console uses it too, for the boid that the X-ray watches.
pub fn steer_one(
    memory: &mut Memory,
    index: usize,
    curves: &Curves,
    course: &Course,
    pass: &mut Pass,
) -> Forces {
    let Bird { position, velocity, .. } = memory.birds[index];
    let surveyed = position.wrapping_add(velocity & !pass.lag);
    let heading = Polar::of(velocity, SPEED_STEP_BITS);
    let ground = course.at(position);
    let along = |way: Polar, size: u32| curves.units[way.direction()].wrapping_mul(size);

    // Half way from the heading to the way out, the short way round.
    let turn = ground.bearing.wrapping_sub(heading.bearing) as i8 >> 1;
    let average = Polar { bearing: heading.bearing.wrapping_add(turn as u8), ..heading };
    let from_predator = position.wrapping_sub(pass.predator);
    let alarmed = from_predator.wrapping_add(Polar::bias(POINT)) & !both((64 << POINT) - 1) == 0;
    let away = Polar::of(from_predator, POINT);
    let mut forces = Forces {
        separation: separation(memory, surveyed),
        current: memory.currents[Lattice::index(pass.lattice.place(surveyed) + Lattice::HALF)],
        avoidance: along(average, curves.bell[usize::from(ground.length & GAP)]),
        flight: if alarmed { along(away, curves.fear[usize::from(away.length)]) } else { 0 },
        turned_back: false,
    };

    // The noise parts boids that are on one spot, and lets forces too small to round up act.
    pass.noise = pass.noise.wrapping_mul(NOISE);
    let kept = velocity.wrapping_mul(curves.keep[usize::from(heading.length)]);
    let sum = [forces.separation, forces.current, forces.avoidance, forces.flight, kept]
        .into_iter()
        .fold(LIFT.wrapping_add(pass.noise >> 9 & JITTER), u32::wrapping_add);
    let mut steered = (sum >> FORCE_BITS & both(0x3FF)).wrapping_sub(both(0x200));

    // Two steps of under 2 px end in the next cell at most. Otherwise look; and if the way is
    // blocked, go back over the last two steps, which are known to be clear.
    let fast = steered.wrapping_add(both(0x100)) & !both(0x1FF) != 0;
    if fast || ground.length & TIGHT != 0 {
        let next = position.wrapping_add(steered);
        if (course.at(next).length | course.at(next.wrapping_add(steered)).length) & BLOCKED != 0 {
            (steered, forces.turned_back) = (velocity.wrapping_neg(), true);
        }
    }
    pass.beat = pass.beat.wrapping_add(BEAT);
    let look = (u32::from(heading.bearing) + 6) >> 1 & 0x78 | pass.beat & 0x80;
    memory.birds[index] =
        Bird { position: position.wrapping_add(steered), velocity: steered, look };
    forces
}

/// The push from every boid in the window round a position, a row at a time.
#[inline(always)]
fn separation(memory: &Memory, position: u32) -> u32 {
    let (word, pixel) = word_of(position);
    let rows = memory.pixels[word - REACH * PITCH..].iter().step_by(PITCH);
    let pushes = memory.pushes.iter().zip(rows);
    pushes.fold(0, |sum, (row, bits)| {
        sum.wrapping_add(row[(bits >> pixel >> 2) as usize % row.len()])
    })
}

/// Writes a sprite for each boid.
pub fn draw(birds: &[Bird], looks: &Looks, words: &mut [u32]) {
    let packets = words.chunks_exact_mut(Packets::STRIDE);
    for (bird, sprite) in birds.iter().zip(packets.flat_map(|packet| packet[1..].chunks_mut(3))) {
        let (command, texel) = (looks[bird.look as usize / 4], looks[bird.look as usize / 4 + 1]);
        let corner = (bird.position >> POINT & both(0x1FF)).wrapping_sub(both(4));
        sprite.copy_from_slice(&[command, corner, texel]);
    }
}
