//! The swarm of [`bestiary_brains::swarm`], fast enough for over ten thousand.
//!
//! | Plain | Here |
//! |---|---|
//! | A hunter is 28 bytes | One word, both axes moved by one addition (`word.rs`) |
//! | Each works out pull and push | Each cell does, once in eight ticks (`cells.rs`) |
//! | Each steers every tick | Every second tick, by a double step that is drawn in two halves |
//! | Drawing is a second pass | A step writes the sprites as it goes |
//! | Each keeps a wander offset | It borrows one from a table in the scratchpad (`tuning.rs`) |
//! | Each step is tested for walls | Only one that ends in a wall, or beside the corner of one |
//!
//! The lanes narrow the parameters: `speed` and `whim` go in eighths and add up to at most
//! 1.875 px a tick, `pressure` is at most 0.0625, `agility` is the nearest of 1/2, 1/4, 1/8 and
//! 1/16, and a cell's count stops at 255. The grid is at most 38 by 21 cells of 8 px, on screen.

mod cells;
#[cfg(target_os = "psx")]
mod mips;
mod portable;
mod squad;
mod tuning;
mod word;

use bestiary_brains::flow::{Flow, FlowNode};
use bestiary_brains::grid::{Cell, Direction, Grid, GridNode, Layout, Tile};
use bestiary_brains::swarm::Params;
use bestiary_brains::{Fixed, Rng, Vec2};
use bestiary_console::gpu::{Batch, BatchMemory, Cel, PacketList};
use cells::Cells;
use portable::{NOBODY, Steering};
use squad::{SQUADS, Squad};
use tuning::Tuning;

type Sprites<'a> = Batch<'a, 4>;

/// The words of memory before the hunters.
const HEAD: usize = cells::WORDS;
/// Steps of 0.755 and 0.570 of a cell, wrapped, cover it evenly.
const SCATTER: u32 = word::lanes(773, 583);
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
    /// Where its last step ended. On the tick of that step it is drawn half way there.
    pub position: Vec2,
    /// How it is moving.
    pub velocity: Vec2,
    /// Its own part of its wishes; [`Swarm::drive`] has its cell's part.
    pub wander: Vec2,
}

/// A swarm's bookkeeping. Its hunters and cells are in `memory`, which must be the same words on
/// every call since [`restart`](Self::restart), untouched by anyone else.
pub struct Swarm {
    layout: Layout,
    /// The revision of the walls that the cells know.
    surveyed: u32,
    count: usize,
    ticks: u32,
    restarts: u32,
    rng: Rng,
    tuning: Tuning,
}

impl Swarm {
    /// Rows of cells that are worked out on one tick.
    pub const BAND: usize = 3;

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
        Self { layout, surveyed: 0, count: 0, ticks: 0, restarts: 0, rng: Rng::new(0), tuning }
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
        cells.clear(&layout);
        self.restarts = self.restarts.wrapping_add(1);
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
        let room = &mut rest[self.count..];
        let count = count.min(room.len());
        let mut spot = self.rng.roll() * 0x1_0001;
        for hunter in &mut room[..count] {
            spot = spot.wrapping_add(SCATTER);
            *hunter = word::at_rest(place, spot);
        }
        self.count += count;
        count
    }

    /// Drops all but the first `count`.
    pub fn truncate(&mut self, count: usize) {
        self.count = self.count.min(count);
    }

    /// Moves every hunter for one tick, and returns how many were caught. Given the `sprites` of
    /// the coming frame, it writes them in the same pass, for [`show`](Self::show).
    pub fn step(
        &mut self,
        params: &Params,
        world: &World<impl AsRef<[GridNode]>, impl AsRef<[FlowNode]>>,
        memory: &mut [u32],
        scratch: &mut [u32; 256],
        sprites: Option<(BatchMemory, &Cel)>,
    ) -> usize {
        let (packets, atlas) = match sprites {
            Some((batch, atlas)) => (self.lay_out(memory, batch, atlas).words, atlas.texel),
            None => (&mut [][..], 0),
        };
        self.ticks = self.ticks.wrapping_add(1);
        self.tuning.follow(params, world.stride);
        let (mut cells, hunters) = Cells::split(memory);
        if self.surveyed != world.grid.revision() {
            self.surveyed = world.grid.revision();
            cells.survey(world.grid, Cell::new(0, 0), cells::LAST);
        }
        let first_row = self.ticks as usize % SQUADS * Self::BAND;
        for y in first_row..(first_row + Self::BAND).min(self.layout.rows() as usize) {
            if y == 0 {
                cells.take_count(1);
            }
            cells.take_count(y + 2);
            cells.work_out(y, &self.tuning, world.flow);
        }

        // A velocity is too coarse to close a small gap, so it is rounded at random. In a fixed
        // order, the rounding would keep time with the wandering, and the swarm would drift.
        let (lag, dice) = (self.tuning.lag, self.rng.roll() * 0x401);
        let rounding = |index: u32| (dice + word::lanes(1, 3) * index) & word::both((1 << lag) - 1);
        let biases = [0, 1, 2, 3, 4, 5, 6, 7].map(|index| portable::bias(lag) + rounding(index));
        for (near, wanders) in scratch.chunks_exact_mut(8).zip(self.tuning.wanders.chunks_exact(8))
        {
            (0..8).for_each(|index| near[index] = wanders[index].wrapping_add(biases[index]));
        }

        self.set_traps(&mut cells, world.traps, true);
        let mut caught = 0;
        for squad in Squad::all(self.ticks).filter(|squad| squad.is_half_way) {
            let runs = squad.wander_runs(self.ticks, self.tuning.wander_ticks);
            let (steering, living) =
                (Steering { wanders: scratch, runs, lag }, &mut hunters[..self.count]);
            let chain = loops::steer(living, squad, &mut cells, &steering, packets, atlas);
            if chain != NOBODY {
                let nest = world.nests.get((self.rng.roll() as usize * world.nests.len()) >> 15);
                let home = nest.and_then(|&nest| self.open_place(&cells, nest));
                caught += self.replace(chain, home, hunters, squad, packets, atlas);
            }
        }
        self.set_traps(&mut cells, world.traps, false);
        self.write(hunters, packets, atlas, |squad| !squad.is_half_way);
        caught
    }

    /// Puts each hunter of a chain back in at `home`, or else drops it. Returns how many.
    #[inline(never)]
    fn replace(
        &mut self,
        mut chain: u32,
        home: Option<usize>,
        hunters: &mut [u32],
        squad: Squad,
        packets: &mut [u32],
        atlas: u32,
    ) -> usize {
        let (mut spot, mut caught) = (self.rng.state(), 0);
        while let Some(&next) = hunters.get(chain as usize) {
            spot = spot.wrapping_add(SCATTER);
            // The chain runs backwards, so whoever fills a dead one's place is alive.
            let hunter = home.map_or_else(
                || {
                    self.count -= 1;
                    hunters[self.count]
                },
                |home| word::at_rest(home, spot),
            );
            hunters[chain as usize] = hunter;
            portable::draw_one(chain as usize, hunter, squad, packets, atlas);
            (chain, caught) = (next, caught + 1);
        }
        caught
    }

    fn set_traps(&self, cells: &mut Cells, traps: &[Cell], armed: bool) {
        for place in traps.iter().filter_map(|&trap| cells::place(&self.layout, trap)) {
            cells.set_trap(place, armed);
        }
    }

    #[inline]
    fn open_place(&self, cells: &Cells, cell: Cell) -> Option<usize> {
        cells::place(&self.layout, cell).filter(|&place| !cells.is_wall(place))
    }

    /// The corner of the border, from which positions count.
    #[inline]
    fn corner(&self) -> Vec2 {
        self.layout.corner(Cell::new(-1, -1))
    }

    /// Writes the coming frame's sprites with no step, for [`show`](Self::show).
    ///
    /// Each hunter is a 3x3 sprite. `atlas` is 8 by 8 pictures, 4 px apart, for velocities from -2
    /// to 2 px a tick on each axis. A sprite's picture is up to eight ticks old, even if another
    /// hunter has taken its place in the list meanwhile.
    pub fn hold(&self, memory: &[u32], batch: BatchMemory, atlas: &Cel) {
        let packets = self.lay_out(memory, batch, atlas).words;
        self.write(&memory[HEAD..], packets, atlas.texel, |_| true);
    }

    /// Draws the sprites that the last [`step`](Self::step) or [`hold`](Self::hold) wrote.
    pub fn show(&self, list: &mut PacketList, atlas: &Cel) {
        self.link(list, atlas);
    }

    /// Writes and draws the sprites at once, after a step that had none to write.
    pub fn draw(&self, memory: &[u32], list: &mut PacketList, atlas: &Cel) {
        let mut sprites = self.link(list, atlas);
        self.dress(memory, &mut sprites, atlas);
        self.write(&memory[HEAD..], sprites.words, atlas.texel, |_| true);
    }

    fn link<'a>(&self, list: &mut PacketList<'a>, atlas: &Cel) -> Sprites<'a> {
        // From the setback to the sprite's corner.
        let (x, y) = (self.corner() + Vec2::whole(3, 3)).round();
        list.shift_by((x, y));
        let sprites = list.batch(self.key(atlas), atlas.page, self.count);
        list.shift_by((-x, -y));
        sprites
    }

    fn lay_out<'a>(&self, memory: &[u32], batch: BatchMemory<'a>, atlas: &Cel) -> Sprites<'a> {
        let mut sprites = batch.lay_out(self.key(atlas), self.count);
        self.dress(memory, &mut sprites, atlas);
        sprites
    }

    /// Names the sprites of this hunt, so that those of the last are not taken for them.
    fn key(&self, atlas: &Cel) -> u32 {
        atlas.texel ^ SPRITE ^ self.restarts << 16
    }

    /// Writes the words that new sprites have yet to get, and that a step may leave alone.
    #[inline(never)]
    fn dress(&self, memory: &[u32], sprites: &mut Sprites, atlas: &Cel) {
        if sprites.kept == sprites.count {
            return;
        }
        let first = sprites.kept / 4;
        let packets = sprites.words[first * Sprites::STRIDE..].chunks_exact_mut(Sprites::STRIDE);
        for (packet, hunters) in packets.zip(memory[HEAD + 4 * first..].chunks(4)) {
            for (sprite, &hunter) in packet[1..].chunks_exact_mut(4).zip(hunters) {
                (sprite[0], sprite[2], sprite[3]) =
                    (SPRITE, atlas.texel + word::pose(hunter), SIZE);
            }
        }
    }

    /// Brings the sprites of some squads up to date, as far as `packets` has room.
    fn write(
        &self,
        hunters: &[u32],
        packets: &mut [u32],
        atlas: u32,
        is_wanted: fn(&Squad) -> bool,
    ) {
        let hunters = &hunters[..self.count.min(packets.len() / Sprites::STRIDE * 4)];
        for squad in Squad::all(self.ticks).filter(is_wanted) {
            loops::draw(hunters, squad, packets, atlas);
        }
    }

    /// One hunter, if there are that many.
    pub fn hunter(&self, memory: &[u32], index: usize) -> Option<Hunter> {
        let (hunter, squad) = (*self.hunters(memory).get(index)?, Squad::of(index, self.ticks));
        let wander =
            squad::wander_of(index, squad.wander_runs(self.ticks, self.tuning.wander_ticks));
        Some(Hunter {
            position: self.corner() + word::position(hunter),
            velocity: word::per_tick((hunter & word::VELOCITY).wrapping_sub(word::REST)),
            wander: word::per_tick(self.tuning.wanders[wander]),
        })
    }

    /// Every hunter's word, to be hashed.
    pub fn hunters<'a>(&self, memory: &'a [u32]) -> &'a [u32] {
        &memory[HEAD..HEAD + self.count]
    }

    /// How many hunters were on a cell at its last count, which is under 16 ticks old.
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

    /// Whether the next step has no cells to work out, and so leaves time for something else.
    pub fn is_next_step_light(&self) -> bool {
        self.ticks.wrapping_add(1) as usize % SQUADS * Self::BAND >= self.layout.rows() as usize
    }

    /// Changes whenever the counts of a row, or the ways of the row above it, may have.
    pub fn revision(&self, row: usize) -> u32 {
        let turn = row.saturating_sub(1) / Self::BAND;
        self.ticks.wrapping_add((SQUADS - turn) as u32) / SQUADS as u32
    }

    /// The field's way, as a cell last took it in.
    #[inline]
    pub fn way(&self, memory: &[u32], cell: Cell) -> Option<Direction> {
        cells::way(memory, cells::place(&self.layout, cell)?)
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
