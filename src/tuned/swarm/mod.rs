//! The swarm of [`bestiary_brains::swarm`], fast enough for ten thousand.
//!
//! | Plain | Here |
//! |---|---|
//! | A hunter is 28 bytes | One word, both axes moved by one addition (`word.rs`) |
//! | Each works out pull and push | Each cell does, once in four ticks (`cells.rs`) |
//! | Each steers every tick | Every second tick, by a double step that is drawn in two halves |
//! | Each keeps a whim | It borrows one from a table in the scratchpad (`tuning.rs`) |
//! | Each step is tested for walls | Only one that leaves a cell on a side where there is a wall |
//!
//! The lanes narrow the parameters: `speed` and `whim` go in eighths and add up to at most
//! 1.875 px a tick, `pressure` is at most 0.047, `agility` is the nearest of 1/2, 1/4, 1/8 and
//! 1/16, and a cell's count stops at 255. The grid is at most 38 by 21 cells of 8 px, on screen.

mod cells;
#[cfg(target_os = "psx")]
mod mips;
mod portable;
mod tuning;
mod word;

use bestiary_brains::flow::{Flow, FlowNode};
use bestiary_brains::grid::{Cell, Direction, Grid, GridNode, Layout, Tile};
use bestiary_brains::swarm::Params;
use bestiary_brains::{Fixed, Rng, Vec2};
use bestiary_console::gpu::{Batch, Cel, PacketList};
use cells::Cells;
use tuning::{Tuning, WHIMS};

type Sprites<'a> = Batch<'a, 4>;

/// Hunters that steer on the same tick. Odd and even blocks take turns.
const BLOCK: usize = 128;
/// Ticks in which every hunter is counted once and every cell is worked out once.
const ROUND: u32 = 4;
/// How often a hunter's picture is brought up to date with its velocity.
const POSE_TICKS: u32 = 8;
/// The words of memory before the hunters: the cells, then a list of one block's caught.
const HEAD: usize = cells::WORDS + BLOCK;
/// An untinted sprite with a size word. By DuckStation's rule it costs the GPU 34 ticks at 3x3,
/// where the 8x8 one, a word shorter, costs 144.
const SPRITE: u32 = 0x6500_0000;
const SIZE: u32 = word::both(3);

/// What a swarm moves in, for one tick.
pub struct World<'a, G, F> {
    /// The walls. Hunters on whom one is built are caught.
    pub grid: &'a Grid<G>,
    /// The way to the prey.
    pub flow: &'a Flow<F>,
    /// Cells in which hunters are caught, within two ticks.
    pub traps: &'a [Cell],
    /// Open cells at which the caught come back in. With none, they are gone.
    pub nests: &'a [Cell],
    /// How many ticks' worth to move: 1, or 1.2 for one step a frame on PAL.
    pub stride: Fixed,
}

/// One hunter, as the loops hold it. Vectors other than the position are in px a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hunter {
    /// Where it is drawn.
    pub position: Vec2,
    /// How it is moving.
    pub velocity: Vec2,
    /// Its own part of its wishes; [`Swarm::drive`] has its cell's part.
    pub whim: Vec2,
}

/// A swarm's bookkeeping. Its hunters and cells are in `memory`, which must be the same words on
/// every call since [`restart`](Self::restart), untouched by anyone else.
pub struct Swarm {
    layout: Layout,
    /// The revision of the walls that the cells know.
    surveyed: u32,
    count: usize,
    ticks: u32,
    rng: Rng,
    tuning: Tuning,
}

impl Swarm {
    /// The memory that holds so many hunters.
    pub const fn words_for(hunters: usize) -> usize {
        HEAD + hunters
    }

    /// The batch that draws so many.
    pub const fn batch_words_for(hunters: usize) -> usize {
        Sprites::words_for(hunters)
    }

    /// A swarm with no grid and no hunters.
    pub const fn new() -> Self {
        let (layout, tuning) = (Layout::new(0, 0), Tuning::new());
        Self { layout, surveyed: 0, count: 0, ticks: 0, rng: Rng::new(0), tuning }
    }

    /// Begins again on this grid, with no hunters.
    ///
    /// # Panics
    /// If the grid is too large, its cells are not 8 px, or `memory` is under `words_for(0)`.
    pub fn restart(&mut self, memory: &mut [u32], grid: &Grid<impl AsRef<[GridNode]>>, seed: u32) {
        let layout = *grid.layout();
        assert!(layout.columns() as usize <= cells::MAX_COLUMNS && layout.cell_size() == 8);
        assert!(layout.rows() as usize <= cells::MAX_ROWS && memory.len() >= HEAD);
        (self.layout, self.surveyed) = (layout, grid.revision());
        (self.count, self.ticks, self.rng) = (0, 0, Rng::new(seed));
        let (mut cells, _) = Cells::split(memory);
        cells.clear();
        cells.survey(grid, Cell::new(0, 0), cells::LAST);
    }

    /// Changes a tile of the swarm's grid. Changing it directly works too, but then the next step
    /// reads every wall again, which costs a tenth of a frame.
    pub fn set_tile(
        &mut self,
        memory: &mut [u32],
        grid: &mut Grid<impl AsRef<[GridNode]> + AsMut<[GridNode]>>,
        cell: Cell,
        tile: Tile,
    ) {
        let was_current = self.surveyed == grid.revision();
        grid.set(cell, tile);
        if was_current && self.surveyed != grid.revision() {
            self.surveyed = grid.revision();
            let (mut cells, _) = Cells::split(memory);
            cells.survey(grid, cell.step(Direction::UpLeft), cell.step(Direction::DownRight));
        }
    }

    /// How many hunters there are.
    pub const fn count(&self) -> usize {
        self.count
    }

    /// Scatters up to `count` more in a cell, and returns how many: none in a wall, and no more
    /// than `memory` holds.
    pub fn add(&mut self, memory: &mut [u32], cell: Cell, count: usize) -> usize {
        let (cells, rest) = Cells::split(memory);
        let Some(place) = self.open_place(&cells, cell) else { return 0 };
        let room = &mut rest[BLOCK + self.count..];
        let count = count.min(room.len());
        // Steps of 0.755 and 0.570 of a cell, wrapped, cover it evenly.
        let (home, mut spot) = (word::at_rest(place, 0), self.rng.roll() * 0x1_0001);
        for hunter in &mut room[..count] {
            spot = spot.wrapping_add(word::lanes(773, 583));
            *hunter = home | spot & word::INSIDE;
        }
        self.count += count;
        count
    }

    /// Drops all but the first `count`.
    pub fn truncate(&mut self, count: usize) {
        self.count = self.count.min(count);
    }

    /// Kills up to `most` of those within `reach` px of `centre`, and returns how many. It looks at
    /// every hunter, so ask [`crowd`](Self::crowd) first, or set a trap, which costs nothing.
    pub fn kill_near(&mut self, memory: &mut [u32], centre: Vec2, reach: u8, most: usize) -> usize {
        let (x, y) = (centre - self.corner()).round();
        let (reach, before) = (i32::from(reach), self.count);
        let hunters = &mut memory[HEAD..HEAD + before];
        for index in (0..before).rev() {
            let vertex = hunters[index] >> word::PIXEL_SHIFT & word::VERTEX;
            let (dx, dy) = ((vertex & 0xFFFF) as i32 - x, (vertex >> 16) as i32 - y);
            if dx.abs() <= reach && dy.abs() <= reach && dx * dx + dy * dy <= reach * reach {
                if before - self.count == most {
                    break;
                }
                self.count -= 1;
                hunters[index] = hunters[self.count];
            }
        }
        before - self.count
    }

    /// Moves every hunter for one tick, and returns how many were caught.
    pub fn step(
        &mut self,
        params: &Params,
        world: &World<impl AsRef<[GridNode]>, impl AsRef<[FlowNode]>>,
        memory: &mut [u32],
        scratch: &mut [u32; 256],
    ) -> usize {
        self.ticks = self.ticks.wrapping_add(1);
        self.tuning.follow(params, world.stride);
        let (mut cells, rest) = Cells::split(memory);
        if self.surveyed != world.grid.revision() {
            self.surveyed = world.grid.revision();
            cells.survey(world.grid, Cell::new(0, 0), cells::LAST);
        }
        let row = |turn: u32| (self.layout.rows() as u32 * turn / ROUND) as usize;
        for y in row(self.ticks % ROUND)..row(self.ticks % ROUND + 1) {
            if y == 0 {
                cells.take_count(1);
            }
            cells.take_count(y + 2);
            cells.work_out(y, &self.tuning, world.flow);
        }

        // A velocity is too coarse to close a small gap, so the rounding takes turns.
        let rounding =
            [0, 4, 2, 6, 1, 5, 3, 7][self.ticks as usize / 2 % 8] >> (3 - self.tuning.lag);
        for (near, whim) in scratch.iter_mut().zip(&self.tuning.whims) {
            *near = whim.wrapping_add(word::both(rounding));
        }
        self.set_traps(&mut cells, world.traps, true);
        let caught = self.steer(&mut cells, rest, scratch, world.nests);
        self.set_traps(&mut cells, world.traps, false);
        caught
    }

    /// Steers the blocks whose turn it is. It goes backwards, so that the hunter who fills a dead
    /// one's place has been dealt with.
    #[inline(never)]
    fn steer(
        &mut self,
        cells: &mut Cells,
        memory: &mut [u32],
        whims: &[u32; 256],
        nests: &[Cell],
    ) -> usize {
        let (caught, hunters) = memory.split_first_chunk_mut().expect("no room for the swarm");
        let (mut block, mut total) = (self.count.div_ceil(BLOCK), 0);
        while block > 0 {
            block -= 1;
            if !self.is_half_way(block) {
                continue;
            }
            let first = block * BLOCK;
            let some = &mut hunters[first..self.count.min(first + BLOCK)];
            let whims = whims[self.first_whim(block)..].first_chunk().expect("a run of whims");
            let count = if (block as u32).wrapping_sub(self.ticks) % ROUND == 0 {
                loops::steer::<true>(some, whims, cells.hot, self.tuning.lag, caught)
            } else {
                loops::steer::<false>(some, whims, cells.hot, self.tuning.lag, caught)
            };
            for &index in caught[..count].iter().rev() {
                hunters[first + index as usize] = self.reborn(cells, nests).unwrap_or_else(|| {
                    self.count -= 1;
                    hunters[self.count]
                });
            }
            total += count;
        }
        total
    }

    #[inline]
    fn reborn(&mut self, cells: &Cells, nests: &[Cell]) -> Option<u32> {
        let nest = nests.get((self.rng.roll() as usize * nests.len()) >> 15)?;
        Some(word::at_rest(self.open_place(cells, *nest)?, self.rng.state()))
    }

    fn set_traps(&self, cells: &mut Cells, traps: &[Cell], armed: bool) {
        for place in traps.iter().filter_map(|&trap| cells::place(&self.layout, trap)) {
            cells.set_trap(place, armed);
        }
    }

    #[inline]
    fn open_place(&self, cells: &Cells, cell: Cell) -> Option<usize> {
        cells::place(&self.layout, cell).filter(|&place| cells.flags(place) & cells::WALL == 0)
    }

    /// Where a block's run of whims starts. Each block changes it on a tick of its own.
    #[inline]
    fn first_whim(&self, block: usize) -> usize {
        let spell = self.ticks.wrapping_add(7 * block as u32) / self.tuning.whim_ticks.max(1);
        let mixed = (spell ^ (block as u32) << 8).wrapping_mul(0x9E37_79B9);
        ((mixed ^ mixed << 7) >> 24) as usize % (WHIMS - BLOCK)
    }

    /// Whether a block has just steered, and so is shown half way through its step.
    #[inline]
    fn is_half_way(&self, block: usize) -> bool {
        (block as u32 ^ self.ticks) & 1 == 0
    }

    /// The corner of the border, from which positions count.
    #[inline]
    fn corner(&self) -> Vec2 {
        self.layout.corner(Cell::new(-1, -1))
    }

    /// Draws each hunter as a 3x3 sprite, as the frame's batch. `atlas` is 8 by 8 pictures, 4 px
    /// apart, for velocities from -2 to 2 px a tick on each axis. A sprite's picture is up to eight
    /// ticks old, even if another hunter has taken its place in the list meanwhile.
    #[inline(never)]
    pub fn draw(&self, memory: &[u32], list: &mut PacketList, atlas: &Cel) {
        let sprites = list.batch::<4>(atlas.texel ^ SPRITE, atlas.page, self.count);
        if sprites.kept < sprites.count {
            let fresh = &mut sprites.words[sprites.kept / 4 * Sprites::STRIDE..];
            for packet in fresh.chunks_exact_mut(Sprites::STRIDE) {
                for sprite in [1, 5, 9, 13] {
                    (packet[sprite], packet[sprite + 2]) = (SPRITE, atlas.texel);
                    packet[sprite + 3] = SIZE;
                }
            }
        }
        let (x, y) = self.corner().round();
        let origin = word::lanes(x - 1, y - 1) << word::PIXEL_SHIFT;
        let (mut hunters, mut packets) = (&memory[HEAD..HEAD + sprites.count], sprites.words);
        let first_fresh = if self.ticks == 0 {
            0
        } else if sprites.kept < sprites.count {
            sprites.kept / BLOCK
        } else {
            usize::MAX
        };
        for block in 0.. {
            let (some, rest) = hunters.split_at(hunters.len().min(BLOCK));
            // Once as it steers and once after, so that both frames' packets get the same pose.
            let is_due = self.ticks.wrapping_sub(block as u32) % POSE_TICKS < 2;
            match (self.is_half_way(block), is_due || block >= first_fresh) {
                (false, false) => loops::draw::<false, false>(some, packets, origin, atlas.texel),
                (false, true) => loops::draw::<false, true>(some, packets, origin, atlas.texel),
                (true, false) => loops::draw::<true, false>(some, packets, origin, atlas.texel),
                (true, true) => loops::draw::<true, true>(some, packets, origin, atlas.texel),
            }
            if rest.is_empty() {
                break;
            }
            (hunters, packets) = (rest, &mut packets[Sprites::words_for(BLOCK)..]);
        }
    }

    /// One hunter, if there are that many.
    pub fn hunter(&self, memory: &[u32], index: usize) -> Option<Hunter> {
        let (hunter, block) = (*self.hunters(memory).get(index)?, index / BLOCK);
        let shown = if self.is_half_way(block) { word::half_way(hunter) } else { hunter };
        Some(Hunter {
            position: self.corner() + word::position(shown),
            velocity: word::per_tick((hunter & word::VELOCITY).wrapping_sub(word::REST)),
            whim: word::per_tick(self.tuning.whims[self.first_whim(block) + index % BLOCK]),
        })
    }

    /// Every hunter's word, to be hashed.
    pub fn hunters<'a>(&self, memory: &'a [u32]) -> &'a [u32] {
        &memory[HEAD..HEAD + self.count]
    }

    /// How many hunters were on a cell at its last count, which is under eight ticks old.
    #[inline]
    pub fn crowd(&self, memory: &[u32], cell: Cell) -> u32 {
        cells::place(&self.layout, cell)
            .map_or(0, |place| cells::heads(memory, place..place + 1).sum())
    }

    /// The same for each cell of a row, from the left.
    #[inline]
    pub fn crowds(&self, memory: &[u32], row: i32) -> impl Iterator<Item = u32> {
        let first = cells::place(&self.layout, Cell::new(0, row));
        let row = first.map_or(0..0, |first| first..first + self.layout.columns() as usize);
        cells::heads(memory, row)
    }

    /// The pull plus the push that a cell gives its hunters, in px a tick.
    #[inline]
    pub fn drive(&self, memory: &[u32], cell: Cell) -> Vec2 {
        let place = cells::place(&self.layout, cell);
        place.map_or(Vec2::ZERO, |place| word::per_tick(cells::drive(memory, place)))
    }
}

impl Default for Swarm {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(target_os = "psx")]
use mips as loops;
#[cfg(not(target_os = "psx"))]
use portable as loops;
