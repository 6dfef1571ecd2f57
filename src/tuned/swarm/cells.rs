//! Steering, worked out once a cell and not once a hunter.

use super::tuning::{Tuning, coarse};
use super::word::{COLUMN, FLIP, PITCH, REST, ROW, both, lanes};
use bestiary_brains::flow::{Flow, FlowNode};
use bestiary_brains::grid::{Cell, Direction, Grid, GridNode, Layout};

/// The largest grid.
pub const MAX_COLUMNS: usize = 38;
pub const MAX_ROWS: usize = 21;
/// The far corner of the largest grid.
pub const LAST: Cell = Cell::new(MAX_COLUMNS as i32 - 1, MAX_ROWS as i32 - 1);
/// Words in each table: the grid and its border.
pub const TABLE: usize = PITCH * (MAX_ROWS + 2);
/// Words in all three.
pub const WORDS: usize = 3 * TABLE;

/// Added to a drive, so that taking a velocity from it leaves a lane positive.
pub const HEADROOM: u32 = both(32);
/// A cell's alarms are the bits of a hunter that must not change unchecked while it leaves there:
/// those of its column or row if a wall lies that way, and `FLIP` if any step needs a look.
pub const ALARMS: u32 = (3 * COLUMN) | (3 * ROW) | FLIP;
pub const WALL: u32 = 1 << 30;
const FLAGS: u32 = ALARMS | WALL;
const HEADS: u32 = 0xFF;

/// Three tables of cells, in lent memory.
pub struct Cells<'a> {
    /// Two tables, so that one address reaches both. First the drives: pull plus push in lanes,
    /// with the flags. Then the tallies: heads counted since the cell was last worked out.
    pub hot: &'a mut [u32; 2 * TABLE],
    /// The last full count, with the flags.
    crowd: &'a mut [u32; TABLE],
}

/// A cell's place in a table, if it is in the grid.
#[inline]
pub fn place(layout: &Layout, cell: Cell) -> Option<usize> {
    layout.index(cell).map(|_| (cell.y as usize + 1) * PITCH + cell.x as usize + 1)
}

/// The last full count of each of these cells.
#[inline]
pub fn heads(memory: &[u32], places: core::ops::Range<usize>) -> impl Iterator<Item = u32> {
    memory[2 * TABLE..][places].iter().map(|cell| cell & HEADS)
}

/// A cell's pull plus push, in signed lanes.
#[inline]
pub fn drive(memory: &[u32], place: usize) -> u32 {
    (memory[place] & !FLAGS).wrapping_sub(REST + HEADROOM)
}

impl<'a> Cells<'a> {
    /// The tables at the start of `memory`, and the rest of it.
    #[inline]
    pub fn split(memory: &'a mut [u32]) -> (Self, &'a mut [u32]) {
        let (hot, rest) = memory.split_first_chunk_mut().expect("no room for the swarm's cells");
        let (crowd, rest) = rest.split_first_chunk_mut().expect("no room for the swarm's cells");
        (Self { hot, crowd }, rest)
    }

    /// Empty, still, and all wall.
    pub fn clear(&mut self) {
        for row in (0..TABLE).step_by(PITCH) {
            for place in row..row + MAX_COLUMNS + 2 {
                self.hot[place] = (REST + HEADROOM) | WALL | FLIP;
                self.hot[TABLE + place] = 0;
                self.crowd[place] = WALL | FLIP;
            }
        }
    }

    #[inline(always)]
    pub fn flags(&self, place: usize) -> u32 {
        self.hot[place]
    }

    /// Makes every step from a cell raise the alarm, or ends that.
    #[inline]
    pub fn set_trap(&mut self, place: usize, armed: bool) {
        let flip = if armed { FLIP } else { self.crowd[place] & FLIP };
        self.hot[place] = self.hot[place] & !FLIP | flip;
    }

    /// Reads the walls of the cells from `first` to `last`.
    #[inline(never)]
    pub fn survey(&mut self, grid: &Grid<impl AsRef<[GridNode]>>, first: Cell, last: Cell) {
        let layout = grid.layout();
        for y in first.y.max(0)..(last.y + 1).min(layout.rows()).min(MAX_ROWS as i32) {
            for x in first.x.max(0)..(last.x + 1).min(layout.columns()).min(MAX_COLUMNS as i32) {
                let place = (y as usize + 1) * PITCH + x as usize + 1;
                let flags = flags_of(grid, Cell::new(x, y));
                if self.crowd[place] & FLAGS != flags {
                    self.crowd[place] = self.crowd[place] & HEADS | flags;
                    self.hot[place] = self.hot[place] & !FLAGS | flags;
                }
            }
        }
    }

    /// Takes the count of a row of the table, and starts its next.
    #[inline(never)]
    pub fn take_count(&mut self, row: usize) {
        let tallies = &mut self.hot[TABLE + row * PITCH..][..=MAX_COLUMNS];
        let crowd = &mut self.crowd[row * PITCH..][..=MAX_COLUMNS];
        for column in 1..=MAX_COLUMNS {
            let (flags, heads) = (crowd[column] & FLAGS, core::mem::take(&mut tallies[column]));
            crowd[column] = flags | heads.min(HEADS);
        }
    }

    /// Works out the drives of a row of the grid.
    #[inline(never)]
    pub fn work_out(&mut self, y: usize, tuning: &Tuning, flow: &Flow<impl AsRef<[FlowNode]>>) {
        let Tuning { room, pressure, limit, .. } = *tuning;
        let rows = &self.crowd[y * PITCH..][..3 * PITCH];
        let drives = &mut self.hot[(y + 1) * PITCH..][..PITCH];
        let (mut own, mut right) = (rows[PITCH], rows[PITCH + 1]);
        for column in 1..MAX_COLUMNS + 1 {
            let left = own;
            (own, right) = (right, rows[PITCH + column + 1]);
            if is_wall(own) {
                continue;
            }
            let (above, below) = (rows[column], rows[2 * PITCH + column]);
            let way = flow.direction(Cell::new(column as i32 - 1, y as i32));
            let pull = &tuning.pulls[way.map_or(8, |way| way as usize)];
            let drive = if (own | left | right | above | below) & HEADS == 0 {
                pull.coarse
            } else {
                let here = own & HEADS;
                let side = |cell: u32| (if is_wall(cell) { here } else { cell & HEADS }) as i32;
                let slope = lanes(side(left) - side(right), side(above) - side(below));
                let sum = (pull.alone)
                    .wrapping_add(here.min(room).wrapping_mul(pull.each))
                    .wrapping_add(pressure.wrapping_mul(slope));
                coarse(sum, limit)
            };
            drives[column] = drive.wrapping_add(REST + HEADROOM) | own & FLAGS;
        }
    }
}

/// Of a word of the crowd's table, where no trap is ever set.
#[inline(always)]
fn is_wall(crowd: u32) -> bool {
    crowd & FLIP != 0
}

#[inline(always)]
fn flags_of(grid: &Grid<impl AsRef<[GridNode]>>, cell: Cell) -> u32 {
    use Direction::*;
    let barred = |way| !grid.can_step(cell, way);
    if !grid.is_open(cell) {
        return WALL | FLIP;
    }
    if !(barred(UpLeft) | barred(UpRight) | barred(DownLeft) | barred(DownRight)) {
        return 0;
    }
    // A step into a wall that touches at a corner changes column, so that alarm covers it.
    let (up, down) = (barred(Up), barred(Down));
    let left = barred(Left) | barred(UpLeft) & !up | barred(DownLeft) & !down;
    let right = barred(Right) | barred(UpRight) & !up | barred(DownRight) & !down;
    alarm(COLUMN, cell.x, left, right) | alarm(ROW, cell.y, up, down)
}

/// Any change of cell flips the lowest bit of its number, but only one of the two ways flips the
/// next bit too. Where the wall lies that way, that bit makes for half the false alarms.
#[inline(always)]
fn alarm(lowest: u32, number: i32, back: bool, ahead: bool) -> u32 {
    let (carries, other) = if number & 1 == 0 { (ahead, back) } else { (back, ahead) };
    if other { lowest } else { u32::from(carries) * 2 * lowest }
}
