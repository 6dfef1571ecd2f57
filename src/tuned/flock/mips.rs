//! The console's loops: the same functions as `portable`, done by `mips.s` but for the odd few.

use super::Packets;
use super::course::{BLOCKED, Course, GAP};
use super::memory::{Bin, Bird, Memory, Near, REACH};
use super::packed::{POLAR, Polar};
use super::portable::{self, ALARM_REACH, BEYOND_ALARM};
use super::turn::Turn;
use core::mem::offset_of;

/// Boids in a packet of each half, which is one turn of a loop.
const PAIR: usize = 2 * Packets::PER_PACKET;
/// The tables are reached by signed 16-bit offsets from this one.
const BASE: isize = offset_of!(Memory, shared_forces) as isize;

#[repr(C)]
struct Job<'a> {
    tables: *mut u8,
    course: &'a Course,
    polar: &'a [[Polar; 64]; 64],
}

core::arch::global_asm!(
    include_str!("mips.s"),
    TABLES = const offset_of!(Job, tables),
    COURSE = const offset_of!(Job, course),
    POLAR = const offset_of!(Job, polar),
    PUSHES = const offset_of!(Memory, pushes) as isize - BASE,
    BINS = const offset_of!(Memory, bins) as isize - BASE,
    PIXELS = const offset_of!(Memory, pixels) as isize - BASE + 2048,
    BEARINGS = const offset_of!(Course, bearings),
    KEEP = const offset_of!(Near, curves.keep),
    BELL = const offset_of!(Near, curves.bell),
    FEAR = const offset_of!(Near, curves.fear),
    UNITS = const offset_of!(Near, curves.units),
    LOOKS = const offset_of!(Near, looks),
    SCALE = const offset_of!(Near, corners.scale),
    CORNER_SHIFT = const offset_of!(Near, corners.shift),
    BIN_SHIFT = const offset_of!(Near, bin_shift),
    PREDATOR = const offset_of!(Near, predator),
    INFLUENCE = const offset_of!(Near, influence),
    NOISE = const offset_of!(Near, noise),
    END = const offset_of!(Near, end),
    COUNT_BITS = const Bin::COUNT_BITS,
    ALARM_REACH = const ALARM_REACH,
    BEYOND_ALARM = const BEYOND_ALARM,
    GAP = const GAP,
    BLOCKED = const BLOCKED,
);

// What the assembly takes for granted.
const _: () = assert!(BASE < 0x8000 && offset_of!(Memory, pixels) as isize - BASE < 0x7000);
const _: () = assert!(size_of::<Bird>() == 12 && Packets::STRIDE == 16 && REACH == 2);
const _: () = assert!(offset_of!(Course, lengths) == 0);

type Steer = unsafe extern "C" fn(*mut Bird, *mut u32, &mut Near, &Job);
type Coast = unsafe extern "C" fn(*const Bird, *mut u32, &Near, *const Bird);

// One for each turn. Each takes every second packet, and at least one.
unsafe extern "C" {
    fn bestiary_flock_steer_0(first: *mut Bird, packet: *mut u32, near: &mut Near, job: &Job);
    fn bestiary_flock_steer_1(first: *mut Bird, packet: *mut u32, near: &mut Near, job: &Job);
    fn bestiary_flock_steer_2(first: *mut Bird, packet: *mut u32, near: &mut Near, job: &Job);
    fn bestiary_flock_steer_3(first: *mut Bird, packet: *mut u32, near: &mut Near, job: &Job);
    fn bestiary_flock_coast_0(first: *const Bird, packet: *mut u32, near: &Near, end: *const Bird);
    fn bestiary_flock_coast_1(first: *const Bird, packet: *mut u32, near: &Near, end: *const Bird);
    fn bestiary_flock_coast_2(first: *const Bird, packet: *mut u32, near: &Near, end: *const Bird);
    fn bestiary_flock_coast_3(first: *const Bird, packet: *mut u32, near: &Near, end: *const Bird);
}

const STEER: [Steer; 4] = [
    bestiary_flock_steer_0,
    bestiary_flock_steer_1,
    bestiary_flock_steer_2,
    bestiary_flock_steer_3,
];
const COAST: [Coast; 4] = [
    bestiary_flock_coast_0,
    bestiary_flock_coast_1,
    bestiary_flock_coast_2,
    bestiary_flock_coast_3,
];

/// How many boids make whole pairs of packets.
fn paired(birds: &[Bird], packets: &Packets) -> usize {
    assert!(
        packets.count <= birds.len() && Packets::words_for(packets.count) <= packets.words.len()
    );
    packets.count / PAIR * PAIR
}

pub fn steer(
    turn: Turn,
    memory: &mut Memory,
    near: &mut Near,
    course: &Course,
    packets: &mut Packets,
) {
    let (count, half) = (paired(&memory.birds, packets), turn.0 as usize % 2);
    if count > 0 {
        let memory = (&raw mut *memory).cast::<u8>();
        let birds = memory.wrapping_add(offset_of!(Memory, birds)).cast::<Bird>();
        let first = birds.wrapping_add(half * Packets::PER_PACKET);
        let job = Job { tables: memory.wrapping_offset(BASE), course, polar: &POLAR };
        near.end = first.wrapping_add(count).addr() as u32;
        let packet = packets.words[half * Packets::STRIDE..].as_mut_ptr();
        // SAFETY: it writes these boids, their sprites, `near`, and the pixel and the bin of
        // each boid, which is on the course. It reads at masked indices, and round that pixel.
        unsafe { STEER[turn.0 as usize](first, packet, near, &job) };
    }
    portable::steer_from(count, turn, memory, near, course, packets);
}

pub fn coast(turn: Turn, birds: &[Bird], near: &Near, packets: &mut Packets) {
    let (count, half) = (paired(birds, packets), 1 - turn.0 as usize % 2);
    if count > 0 {
        let first = birds[half * Packets::PER_PACKET..].as_ptr();
        let packet = packets.words[half * Packets::STRIDE..].as_mut_ptr();
        // SAFETY: it writes these boids' sprites, and each look is within the looks.
        unsafe { COAST[turn.0 as usize](first, packet, near, first.wrapping_add(count)) };
    }
    portable::coast_from(count, turn, birds, near, packets);
}
