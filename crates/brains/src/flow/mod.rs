//! One flow field shared by all: every cell points along a shortest way to the nearest goal.
//!
//! A wave spreads outwards from the goals, nearest cells first (Dijkstra's search), and each cell
//! that it reaches notes where the wave came from. After that any number of monsters find their
//! way by reading the cell that they stand on. The wave advances a few cells a tick in a second
//! copy of the field, so the last finished one stays in use meanwhile.
//!
//! The weakness: it visits the whole map for each set of goals, and is a few ticks behind. For one
//! traveller with a goal of its own on a large map, A* does far less work.
//!
//! ```
//! use bestiary_brains::flow::{ArrayFlow, Params};
//! use bestiary_brains::grid::{ArrayGrid, Cell, Direction, Layout, Tile};
//!
//! let mut grid = ArrayGrid::<9>::new(Layout::new(3, 3));
//! grid.set(Cell::new(1, 0), Tile::Wall);
//! let mut flow = ArrayFlow::<9>::new();
//!
//! // Once a tick, however many monsters there are:
//! flow.think(&Params::DEFAULT, &grid, &[Cell::new(2, 0)]);
//!
//! assert_eq!(flow.direction(Cell::new(0, 0)), Some(Direction::Down));
//! assert_eq!(flow.distance(Cell::new(0, 0)), Some(4 * 70));
//! assert_eq!(flow.distance(Cell::new(1, 0)), None);
//! ```
//!
//! # Cost
//! 16 bytes a cell, for both copies and the wave's queues. A rebuild takes about 160 cycles for
//! each open cell, and a look-up 110.
//!
//! # Range
//! Any [`Grid`] that fits the storage. The search stops at a cost of 250 million, which only a long
//! row of very dear breakable walls can reach.

mod wave;

use crate::grid::{Cell, Direction, Grid, GridNode, Layout, Tile};
use wave::{Mark, Wave};

/// The cost of a straight step, and so the unit of [`Flow::distance`].
pub const STRAIGHT: u32 = 70;
/// The cost of a diagonal step. 99/70 is within 0.006% of √2; 14/10 picks some wrong ways.
pub const DIAGONAL: u32 = 99;

/// Wiping a cell is this many times cheaper than searching it.
const WIPES_PER_CELL: usize = 16;

/// How a field is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Params {
    /// Cells searched a tick; 0 counts as 1. A rebuild needs about 1.1 for each open cell.
    /// Default: 100.
    pub budget: u16,
    /// What a [`Tile::Breakable`] costs on top of its step, in straight steps: the detour that a
    /// monster would sooner take than break it. With `None` it is a wall like any other.
    /// Default: `None`.
    pub break_cost: Option<u16>,
}

impl Params {
    /// The defaults.
    pub const DEFAULT: Self = Self { budget: 100, break_cost: None };
}

impl Default for Params {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// What a tick's work came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// The field already fits the walls and the goals, so nothing was done.
    #[default]
    Current,
    /// A new field is under way, and the old one is still in use.
    Building,
    /// A new field came into use on this tick.
    Finished,
    /// The storage has fewer nodes than the grid has cells, so no cell has a way.
    TooSmall,
}

/// A flow field's storage for one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FlowNode {
    /// This cell in each copy of the field.
    marks: [Mark; 2],
    /// A place in each of the wave's queues, which has nothing to do with this cell.
    queued: [u32; 2],
}

impl FlowNode {
    /// What new storage is filled with.
    pub const EMPTY: Self = Self { marks: [Mark::ZERO; 2], queued: [0; 2] };
}

/// A flow field, kept in storage `S`: an array, a slice or a `Vec` of [`FlowNode`]s.
#[derive(Clone, Debug)]
pub struct Flow<S> {
    /// The cells of the field in use: none, until the first is finished.
    layout: Layout,
    /// Which of each node's marks is in use.
    front: bool,
    /// What the newest field, finished or not, is made from.
    source: Option<Source>,
    stage: Stage,
    nodes: S,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Source {
    layout: Layout,
    revision: u32,
    break_cost: Option<u16>,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Wiping { done: usize },
    Spreading(Wave),
    Finished { goals: usize },
}

/// A flow field that holds its own `CELLS` cells.
pub type ArrayFlow<const CELLS: usize> = Flow<[FlowNode; CELLS]>;

impl<const CELLS: usize> ArrayFlow<CELLS> {
    /// A field with no way from anywhere yet.
    pub const fn new() -> Self {
        Self::with_storage([FlowNode::EMPTY; CELLS])
    }
}

impl<const CELLS: usize> Default for ArrayFlow<CELLS> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S> Flow<S> {
    /// A field in storage of your own, which needs a node for each of the grid's cells. With
    /// fewer, [`think`](Self::think) gives [`Decision::TooSmall`].
    pub const fn with_storage(nodes: S) -> Self {
        let stage = Stage::Wiping { done: 0 };
        Self { layout: Layout::new(0, 0), front: false, source: None, stage, nodes }
    }

    /// Forgets the field and any rebuild. Call it before changing to another grid.
    pub fn clear(&mut self) {
        (self.layout, self.source) = (Layout::new(0, 0), None);
    }

    /// Whether any field has been finished. Until then, no cell has a way.
    pub const fn is_ready(&self) -> bool {
        self.layout.area() > 0
    }
}

impl<S: AsRef<[FlowNode]>> Flow<S> {
    /// The first step of a shortest way from `cell`; `None` on a goal and where there is no way.
    /// If the step leads into a [`Tile::Breakable`], that is the wall to break.
    #[inline]
    pub fn direction(&self, cell: Cell) -> Option<Direction> {
        self.mark(cell).direction()
    }

    /// The [`direction`](Self::direction) of each cell in a row, from the left, and then `None`
    /// without end. It costs a fraction of asking for each.
    #[inline]
    pub fn directions_in_row(&self, y: i32) -> impl Iterator<Item = Option<Direction>> {
        let (first, columns) = (self.layout.index(Cell::new(0, y)), self.layout.columns() as usize);
        let row = first.and_then(|first| self.nodes.as_ref().get(first..first + columns));
        let (mut row, front) = (row.unwrap_or_default().iter(), usize::from(self.front));
        core::iter::repeat_with(move || row.next().and_then(|node| node.marks[front].direction()))
    }

    /// The cost of the way to the nearest goal, or `None` if the cell is a wall or walled off.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<u32> {
        Some(self.mark(cell)).filter(|&mark| mark != Mark::UNREACHED).map(Mark::distance)
    }

    #[inline]
    fn mark(&self, cell: Cell) -> Mark {
        let node = self.layout.index(cell).and_then(|index| self.nodes.as_ref().get(index));
        node.map_or(Mark::UNREACHED, |node| node.marks[usize::from(self.front)])
    }
}

impl<S: AsRef<[FlowNode]> + AsMut<[FlowNode]>> Flow<S> {
    /// Does one tick's share of keeping the field true to the walls and the goals.
    ///
    /// Goals may move every tick: a rebuild keeps those that it began with, and the next follows
    /// at once. A change of walls begins the rebuild again. Goals in a [`Tile::Wall`] are ignored.
    pub fn think(
        &mut self,
        params: &Params,
        grid: &Grid<impl AsRef<[GridNode]>>,
        goals: &[Cell],
    ) -> Decision {
        let layout = *grid.layout();
        let source = Source { layout, revision: grid.revision(), break_cost: params.break_cost };
        let goals = goals.iter().filter(|&&goal| grid.tile(goal) != Tile::Wall);
        let goals = goals.filter_map(|&goal| layout.index(goal));
        let Some(nodes) = self.nodes.as_mut().get_mut(..layout.area()) else {
            self.clear();
            return Decision::TooSmall;
        };
        let (front, back) = (self.front, !self.front);

        if self.source != Some(source) {
            (self.source, self.stage) = (Some(source), Stage::Wiping { done: 0 });
        }
        if let Stage::Finished { goals: count } = self.stage {
            if wave::began_at(nodes, front, count, goals.clone()) {
                return Decision::Current;
            }
            self.stage = Stage::Wiping { done: 0 };
        }

        let mut budget = usize::from(params.budget.max(1));
        if let Stage::Wiping { done } = &mut self.stage {
            let end = nodes.len().min(*done + budget * WIPES_PER_CELL);
            wave::wipe(&mut nodes[*done..end], back);
            budget -= (end - *done) / WIPES_PER_CELL;
            *done = end;
            if end == nodes.len() {
                self.stage = Stage::Spreading(Wave::start(nodes, back, &layout, params, goals));
            }
        }
        if let Stage::Spreading(wave) = &mut self.stage {
            if wave.spread(nodes, back, grid.nodes(), budget) == Mark::UNREACHED {
                self.stage = Stage::Finished { goals: wave.goals };
                (self.layout, self.front) = (layout, back);
                return Decision::Finished;
            }
        }
        Decision::Building
    }

    /// Brings the field up to date now, whatever the budget: for the start of a level.
    pub fn finish(&mut self, params: &Params, grid: &Grid<impl AsRef<[GridNode]>>, goals: &[Cell]) {
        let unhurried = Params { budget: u16::MAX, ..*params };
        let is_working = |it| matches!(it, Decision::Building | Decision::Finished);
        while is_working(self.think(&unhurried, grid, goals)) {}
    }

    /// The steps of a shortest way for one traveller, found now and searching no further than
    /// `start`. The field in use is kept, but the next [`think`](Self::think) rebuilds it.
    #[must_use]
    pub fn route(
        &mut self,
        params: &Params,
        grid: &Grid<impl AsRef<[GridNode]>>,
        start: Cell,
        goal: Cell,
    ) -> Option<impl Iterator<Item = Direction>> {
        const CELLS_BETWEEN_LOOKS: usize = 256;
        let (layout, back) = (*grid.layout(), !self.front);
        let nodes = self.nodes.as_mut().get_mut(..layout.area())?;
        let first = layout.index(start).filter(|_| grid.tile(start) != Tile::Wall)?;
        let last = layout.index(goal).filter(|_| grid.tile(goal) != Tile::Wall)?;
        let mark = move |nodes: &[FlowNode], index: usize| nodes[index].marks[usize::from(back)];

        self.source = None;
        wave::wipe(nodes, back);
        let mut wave = Wave::start(nodes, back, &layout, params, [last].into_iter());
        while wave.spread(nodes, back, grid.nodes(), CELLS_BETWEEN_LOOKS) < mark(nodes, first) {}

        let mut cell = start;
        (mark(nodes, first) != Mark::UNREACHED).then_some(core::iter::from_fn(move || {
            let way = mark(nodes, layout.index(cell)?).direction()?;
            cell = cell.step(way);
            Some(way)
        }))
    }
}
