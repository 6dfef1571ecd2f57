//! The console's loops: the same functions as `portable`, done by `mips.s` but for the odd few.

#![allow(unsafe_code)]

use super::Sprites;
use super::cells::{Cells, TABLE, TRAP, WALL};
use super::portable::{self, HIGH, NOBODY, Steering};
use super::squad::{BLOCK, SQUADS, Squad, WANDER_STARTS};
use super::word::{CELL, COLUMN, POSE, ROW, SETBACK, VELOCITY, VERTEX};
use core::mem::{MaybeUninit, offset_of};
use core::ptr::{null, null_mut};

/// What the bias of a velocity adds to half a step.
const TWO_PIXELS: u32 = SETBACK / 2;
/// Hunters in one turn of a loop.
const UNROLLED: usize = 16;
/// Hunters between one of a squad's blocks and its next.
const SKIP: usize = (SQUADS - 1) * BLOCK;

#[repr(C)]
struct Job {
    hunters: *const u32,
    first: *const u32,
    last: *const u32,
    sprites: *mut u32,
    /// In bytes, for each turn of a loop.
    sprites_step: usize,
    /// In bytes, between blocks.
    sprites_skip: usize,
    atlas: u32,
    cells: *mut u32,
    wanders: *const u32,
    wander: usize,
    wander_step: usize,
    lag: u32,
    chain: u32,
}

core::arch::global_asm!(
    include_str!("mips.s"),
    HUNTERS = const offset_of!(Job, hunters),
    FIRST = const offset_of!(Job, first),
    LAST = const offset_of!(Job, last),
    SPRITES = const offset_of!(Job, sprites),
    SPRITES_STEP = const offset_of!(Job, sprites_step),
    SPRITES_SKIP = const offset_of!(Job, sprites_skip),
    ATLAS = const offset_of!(Job, atlas),
    CELLS = const offset_of!(Job, cells),
    WANDERS = const offset_of!(Job, wanders),
    WANDER = const offset_of!(Job, wander),
    WANDER_STEP = const offset_of!(Job, wander_step),
    LAG = const offset_of!(Job, lag),
    CHAIN = const offset_of!(Job, chain),
    TALLY = const 4 * TABLE,
    BLOCK = const BLOCK,
    SKIP = const SKIP,
    WANDER_STARTS = const WANDER_STARTS,
    VELOCITY = const VELOCITY,
    VERTEX = const VERTEX,
    POSE = const POSE,
    CELL = const CELL,
    TWO_PIXELS = const TWO_PIXELS,
    HIGH = const HIGH,
    DIAGONAL = const COLUMN | ROW,
    WALL = const WALL,
    TRAP = const TRAP,
);

// Each takes at least one turn's hunters. It reads one word past the last, which is harmless where
// there is no memory protection, and makes no use of it.
unsafe extern "C" {
    fn bestiary_swarm_draw(job: &Job);
    fn bestiary_swarm_draw_posed(job: &Job);
    fn bestiary_swarm_draw_half_way(job: &Job);
    fn bestiary_swarm_draw_half_way_posed(job: &Job);
    fn bestiary_swarm_steer(job: &mut Job);
    fn bestiary_swarm_steer_counted(job: &mut Job);
}

impl Job {
    /// For a squad's hunters among the first `count`, if it has any. `packets` has their sprites.
    #[inline]
    fn new(
        hunters: *const u32,
        count: usize,
        squad: Squad,
        packets: &mut [u32],
        atlas: u32,
    ) -> Option<Self> {
        let first = squad.number * BLOCK;
        (first < count).then(|| Self {
            hunters,
            first: hunters.wrapping_add(first),
            last: hunters.wrapping_add(count),
            sprites: packets.as_mut_ptr().wrapping_add(Sprites::words_for(first)),
            sprites_step: 4 * Sprites::words_for(UNROLLED),
            sprites_skip: 4 * Sprites::words_for(SKIP),
            atlas,
            cells: null_mut(),
            wanders: null(),
            wander: 0,
            wander_step: 0,
            lag: 0,
            chain: NOBODY,
        })
    }
}

pub fn steer(
    hunters: &mut [u32],
    squad: Squad,
    cells: &mut Cells,
    steering: &Steering,
    packets: &mut [u32],
    atlas: u32,
) -> u32 {
    let (end, mut chain) = (hunters.len() / UNROLLED * UNROLLED, NOBODY);
    let mut unseen = MaybeUninit::<[u32; Sprites::words_for(UNROLLED)]>::uninit();
    if let Some(mut job) = Job::new(hunters.as_mut_ptr(), end, squad, packets, atlas) {
        if packets.len() < Sprites::words_for(end) {
            (job.sprites, job.sprites_step, job.sprites_skip) = (unseen.as_mut_ptr().cast(), 0, 0);
        }
        (job.cells, job.wanders, job.lag) =
            (cells.as_mut_ptr(), steering.wanders.as_ptr(), steering.lag);
        (job.wander, job.wander_step) = steering.runs;
        // SAFETY: it writes the first `end` hunters, and their sprites where there is room for
        // them. A run of wanders starts at a masked index. A cell's place is under 2,048, so it is
        // read within the tables; a tally is written only for a hunter, which never leaves them.
        unsafe {
            if squad.is_due {
                bestiary_swarm_steer_counted(&mut job);
            } else {
                bestiary_swarm_steer(&mut job);
            }
        }
        chain = job.chain;
    }
    if end == hunters.len() || Squad::number_of(end) != squad.number {
        return chain;
    }
    portable::steer_from((end, chain), hunters, squad, cells, steering, packets, atlas)
}

pub fn draw(hunters: &[u32], squad: Squad, packets: &mut [u32], atlas: u32) {
    let end = hunters.len() / UNROLLED * UNROLLED;
    assert!(Sprites::words_for(end) <= packets.len());
    if let Some(job) = Job::new(hunters.as_ptr(), end, squad, packets, atlas) {
        // SAFETY: it writes within the first `end` sprites, which `packets` holds.
        unsafe {
            match (squad.is_half_way, squad.is_due) {
                (false, false) => bestiary_swarm_draw(&job),
                (false, true) => bestiary_swarm_draw_posed(&job),
                (true, false) => bestiary_swarm_draw_half_way(&job),
                (true, true) => bestiary_swarm_draw_half_way_posed(&job),
            }
        }
    }
    if end < hunters.len() && Squad::number_of(end) == squad.number {
        portable::draw_from(end, hunters, squad, packets, atlas);
    }
}
