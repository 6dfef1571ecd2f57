//! Dijkstra's search, made cheap by two things that are true on a grid.
//!
//! There are only three step costs: straight, diagonal and breaking a wall. Cells reached by steps
//! of one cost are reached in order of distance, so three plain queues replace the heap.
//!
//! And most neighbours need no look. The wave goes on the way that it came, and turns only where
//! a wall has kept the cell behind it from getting there first.

use super::{DIAGONAL, Node, STRAIGHT, Source};
use crate::grid::{Direction, Slot};

/// A cell's distance above four bits for its direction, so that one comparison orders both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark(u32);

impl Mark {
    pub const ZERO: Self = Self(0);
    pub const UNREACHED: Self = Self(u32::MAX);
    const GOAL: Self = Self(8);
    const WAY: u32 = 15;

    #[inline]
    pub fn distance(self) -> u32 {
        self.0 >> 4
    }

    #[inline]
    pub fn direction(self) -> Option<Direction> {
        Direction::ALL.get((self.0 & Self::WAY) as usize).copied()
    }
}

/// A search in progress. The queues lie in the nodes: a cell joins each at most once, and never
/// both the straight and the breaking one, so those two share a row from opposite ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wave {
    /// How many goals head the straight queue.
    pub goals: usize,
    straight: Queue,
    diagonal: Queue,
    breaking: Queue,
    columns: usize,
    break_cost: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Queue {
    head: usize,
    tail: usize,
}

impl Wave {
    pub fn start(
        nodes: &mut [Node],
        copy: bool,
        source: &Source,
        goals: impl Iterator<Item = usize>,
    ) -> Self {
        let mut count = 0;
        for goal in goals {
            let mark = &mut nodes[goal].marks[usize::from(copy)];
            if core::mem::replace(mark, Mark::GOAL) != Mark::GOAL {
                nodes[count].queued[0] = goal as u32;
                count += 1;
            }
        }
        Self {
            goals: count,
            straight: Queue { head: 0, tail: count },
            diagonal: Queue::default(),
            breaking: Queue::default(),
            columns: source.layout.columns() as usize,
            break_cost: source.break_cost.map(|steps| (1 + u32::from(steps)) * STRAIGHT),
        }
    }

    /// Searches up to `budget` cells, and tells whether none is left.
    pub fn spread(
        &mut self,
        nodes: &mut [Node],
        copy: bool,
        slots: &[Slot],
        budget: usize,
    ) -> bool {
        let copy = usize::from(copy);
        let last = nodes.len().wrapping_sub(1);
        let Self { mut straight, mut diagonal, mut breaking, columns, .. } = *self;
        let neighbour = |cell: usize, way: Direction| {
            let (x, y) = way.offset();
            cell.wrapping_add_signed(y as isize * columns as isize + x as isize)
        };
        let mut finished = false;
        for _ in 0..budget {
            let (mut mark, mut cell, mut from) = (Mark::UNREACHED, 0, 0);
            let mut consider = |queue: usize, place: usize| {
                let head = nodes[place].queued[queue & 1] as usize;
                if nodes[head].marks[copy] < mark {
                    (mark, cell, from) = (nodes[head].marks[copy], head, queue);
                }
            };
            if straight.head < straight.tail {
                consider(0, straight.head);
            }
            if diagonal.head < diagonal.tail {
                consider(1, diagonal.head);
            }
            if breaking.head < breaking.tail {
                consider(2, last - breaking.head);
            }
            if mark == Mark::UNREACHED {
                finished = true;
                break;
            }
            match from {
                0 => straight.head += 1,
                1 => diagonal.head += 1,
                _ => breaking.head += 1,
            }
            let slot = slots[cell];
            let reach = |nodes: &mut [Node], way: Direction, cost: u32| {
                let next = neighbour(cell, way);
                let distance = (mark.0 & !Mark::WAY).saturating_add(cost << 4);
                let known = &mut nodes[next].marks[copy];
                (distance < known.0 & !Mark::WAY).then(|| {
                    *known = Mark(distance | way.turned(4) as u32);
                    next as u32
                })
            };
            let ways = onward(mark, slot.steps());
            for way in Direction::ALL.into_iter().filter(|way| ways & way.bit() != 0) {
                if way.is_diagonal() {
                    if let Some(next) = reach(nodes, way, DIAGONAL) {
                        nodes[diagonal.tail].queued[1] = next;
                        diagonal.tail += 1;
                    }
                } else if let Some(next) = reach(nodes, way, STRAIGHT) {
                    nodes[straight.tail].queued[0] = next;
                    straight.tail += 1;
                }
            }
            if let Some(cost) = self.break_cost.filter(|_| slot.breaches() != 0) {
                for way in Direction::ALL.into_iter().filter(|w| slot.breaches() & w.bit() != 0) {
                    if let Some(next) = reach(nodes, way, cost) {
                        nodes[last - breaking.tail].queued[0] = next;
                        breaking.tail += 1;
                    }
                }
            }
        }
        (self.straight, self.diagonal, self.breaking) = (straight, diagonal, breaking);
        finished
    }
}

/// Those of a cell's `steps` that can lead somewhere sooner than the cell behind it could.
fn onward(mark: Mark, steps: u8) -> u8 {
    let Some(back) = mark.direction() else { return steps };
    let ahead = back.turned(4);
    let mut ways = ahead.bit();
    for side in [-1, 1] {
        if ahead.is_diagonal() {
            ways |= ahead.turned(side).bit();
        } else if steps & ahead.turned(3 * side).bit() == 0 {
            ways |= ahead.turned(side).bit() | ahead.turned(2 * side).bit();
        }
    }
    ways & steps
}

/// Whether a finished search, which had `count` goals, had just these.
pub(super) fn began_at(
    nodes: &[Node],
    copy: bool,
    count: usize,
    goals: impl Iterator<Item = usize>,
) -> bool {
    let mut matched = 0;
    for goal in goals {
        if nodes[goal].marks[usize::from(copy)] != Mark::GOAL {
            return false;
        }
        matched += usize::from(matched < count && nodes[matched].queued[0] as usize == goal);
    }
    matched == count
}
