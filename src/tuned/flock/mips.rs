//! The console's loops: the same functions as `portable`, done by `mips.s`.

use super::course::{BLOCKED, Course, GAP, TIGHT};
use super::currents::Lattice;
use super::memory::{Bird, Curves, District, Memory, PITCH, REACH};
use super::packed::{POINT, POLAR, Polar};
use super::portable::{self, BEAT, LIFT, NOISE, Pass, SPEED_STEP_BITS};
use super::{Looks, Packets};
use core::mem::offset_of;
use core::ops::Range;

/// What does not fit in the argument registers.
#[repr(C)]
struct Job<'a> {
    pass: Pass,
    course: &'a Course,
    curves: &'a Curves,
    polar: &'a [[Polar; 64]; 64],
}

core::arch::global_asm!(
    include_str!("mips.s"),
    SCALE = const offset_of!(Pass, lattice.scale),
    SHIFT = const offset_of!(Pass, lattice.shift),
    PREDATOR = const offset_of!(Pass, predator),
    LAG = const offset_of!(Pass, lag),
    NOISE = const offset_of!(Pass, noise),
    BEAT = const offset_of!(Pass, beat),
    COURSE = const offset_of!(Job, course),
    CURVES = const offset_of!(Job, curves),
    POLAR = const offset_of!(Job, polar),
    PIXELS = const offset_of!(Memory, pixels),
    CURRENTS = const offset_of!(Memory, currents),
    DISTRICTS = const offset_of!(Memory, districts),
    KEEP = const offset_of!(Curves, keep),
    BELL = const offset_of!(Curves, bell),
    FEAR = const offset_of!(Curves, fear),
    UNITS = const offset_of!(Curves, units),
    COUNT_BITS = const District::COUNT_BITS,
    HALF = const Lattice::HALF,
    PREDATOR_BIAS = const Polar::bias(POINT),
    SPEED_BIAS = const Polar::bias(SPEED_STEP_BITS),
    NOISE_FACTOR = const NOISE,
    BEAT_STEP = const BEAT,
    LIFT = const LIFT,
    GAP = const GAP,
    TIGHT = const TIGHT,
    BLOCKED = const BLOCKED,
);

// What the assembly takes for granted. Its offsets are signed 16-bit numbers.
const _: () = assert!(offset_of!(Memory, pixels) + 4 * REACH * PITCH < 0x8000);
const _: () = assert!(offset_of!(Memory, pushes) == 0 && offset_of!(Course, cells) == 0);
const _: () =
    assert!(size_of::<Bird>() == 12 && Packets::STRIDE == 16 && REACH == 4 && PITCH == 32);

// Each takes at least one boid.
unsafe extern "C" {
    fn bestiary_flock_coast(first: *mut Bird, end: *mut Bird);
    fn bestiary_flock_survey(first: *mut Bird, end: *mut Bird, memory: *mut Memory, pass: &Pass);
    fn bestiary_flock_steer(first: *mut Bird, end: *mut Bird, memory: *mut Memory, job: &mut Job);
    fn bestiary_flock_draw(first: *const Bird, end: *const Bird, looks: &Looks, words: *mut u32);
}

/// Pointers to a run of boids and to all of `memory` that may be used together.
fn pointers(
    memory: &mut Memory,
    birds: Range<usize>,
) -> Option<(*mut Bird, *mut Bird, *mut Memory)> {
    memory.birds[birds.clone()].first()?;
    let memory = &raw mut *memory;
    let all = memory.wrapping_byte_add(offset_of!(Memory, birds)).cast::<Bird>();
    Some((all.wrapping_add(birds.start), all.wrapping_add(birds.end), memory))
}

pub fn coast(birds: &mut [Bird]) {
    if !birds.is_empty() {
        let Range { start, end } = birds.as_mut_ptr_range();
        // SAFETY: it touches these boids alone.
        unsafe { bestiary_flock_coast(start, end) }
    }
}

pub fn survey(memory: &mut Memory, birds: Range<usize>, pass: &Pass) {
    if let Some((first, end, memory)) = pointers(memory, birds) {
        // SAFETY: every index is masked to the size of its table in `memory`.
        unsafe { bestiary_flock_survey(first, end, memory, pass) }
    }
}

pub fn steer(
    memory: &mut Memory,
    birds: Range<usize>,
    curves: &Curves,
    course: &Course,
    pass: &mut Pass,
) {
    if let Some((first, end, memory)) = pointers(memory, birds) {
        let mut job = Job { pass: *pass, course, curves, polar: &POLAR };
        // SAFETY: it writes these boids and `job` alone. It reads at masked indices, but for the
        // pixels round each boid, which is on the course.
        unsafe { bestiary_flock_steer(first, end, memory, &mut job) };
        *pass = job.pass;
    }
}

pub fn draw(birds: &[Bird], looks: &Looks, words: &mut [u32]) {
    let packets = birds.len() / Packets::PER_PACKET;
    let (birds, last_birds) = birds.split_at(packets * Packets::PER_PACKET);
    let (words, last_words) = words.split_at_mut(packets * Packets::STRIDE);
    if packets > 0 {
        let Range { start, end } = birds.as_ptr_range();
        // SAFETY: `words` has a packet for every five boids, and each look is within `looks`.
        unsafe { bestiary_flock_draw(start, end, looks, words.as_mut_ptr()) }
    }
    portable::draw(last_birds, looks, last_words);
}
