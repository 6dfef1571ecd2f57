//! Following a wall with one hand, from the spot where a monster was trapped.

use super::{Action, Decision, place, squared_distance};
use crate::grid::{Cell, Direction, Grid, GridNode};

/// A monster jostled more than this many cells off its way, or whose target has moved that far,
/// starts afresh.
const SLACK: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Detour {
    /// Where it was trapped, and what it was after.
    pub trap: Cell,
    goal: Cell,
    /// The cell that it is walking to, and the step that leads there.
    next: Cell,
    heading: Direction,
    /// 1 if it turns clockwise away from the wall, -1 if anticlockwise.
    turn: i8,
    /// Its first step along the walls as they are now. To take it again is to come full circle.
    first_step: Option<(Cell, Direction)>,
    revision: u32,
    circled: bool,
    /// A circle proves nothing if the walls or the goal changed on the way.
    disturbed: bool,
}

impl Detour {
    /// Puts a hand on the wall that stands between `cell` and `goal`.
    pub fn begin(grid: &Grid<impl AsRef<[GridNode]>>, cell: Cell, goal: Cell) -> Option<Self> {
        let sides = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
        let hand = sides.into_iter().min_by_key(|&way| squared_distance(cell.step(way), goal))?;
        // Of the two ways along the wall, take the one that first leads less far from the goal.
        let cost = |turn: i32| {
            let way = (1..8).map(|n| hand.turned(n * turn)).find(|&way| grid.can_step(cell, way));
            way.map(|way| squared_distance(cell.step(way), goal))
        };
        let turn = if cost(1) <= cost(-1) { 1 } else { -1 };
        (cell != goal).then(|| Self {
            trap: cell,
            goal,
            next: cell,
            heading: hand.turned(2 * turn),
            turn: turn as i8,
            first_step: None,
            revision: grid.revision(),
            circled: false,
            disturbed: false,
        })
    }

    /// Takes note of what has changed, and tells whether the detour still makes sense.
    pub fn review(&mut self, grid: &Grid<impl AsRef<[GridNode]>>, cell: Cell, goal: Cell) -> bool {
        self.disturbed |= goal != self.goal;
        if self.revision != grid.revision() {
            (self.revision, self.first_step, self.disturbed) = (grid.revision(), None, true);
            let wall_is_gone = grid.node(self.next).steps() == u8::MAX;
            if wall_is_gone || !grid.is_open(self.next) {
                return false;
            }
        }
        if self.circled {
            return !self.disturbed;
        }
        let apart = |a: Cell, b: Cell| a.x.abs_diff(b.x).max(a.y.abs_diff(b.y));
        let centre = |cell| grid.layout().centre(cell);
        apart(goal, self.goal) <= SLACK
            && apart(cell, self.next) <= SLACK
            && (cell == self.next
                || cell.step(self.heading) == self.next
                || grid.sees(centre(cell), centre(self.next)))
    }

    /// Takes over a scan's decision.
    pub fn follow(&mut self, grid: &Grid<impl AsRef<[GridNode]>>, decision: &mut Decision) {
        if decision.cell == self.next && !self.circled {
            self.advance(grid);
        }
        if self.circled && !self.disturbed {
            (decision.action, decision.waypoint) = (Action::WalledOff, decision.probe_start);
            return;
        }
        (decision.action, decision.waypoint) = (Action::Follow, grid.layout().centre(self.next));
        decision.cell = self.next.step(self.heading.turned(4));
        decision.scores = [None; 9];
        let steps = grid.node(decision.cell).steps();
        for turns in 0..8 {
            let way = self.heading.turned(turns * i32::from(self.turn));
            decision.scores[place(way)] = (steps & way.bit() != 0).then_some(turns as u32);
        }
    }

    /// Turns towards the wall if it has fallen away, and otherwise from it, as little as will do.
    fn advance(&mut self, grid: &Grid<impl AsRef<[GridNode]>>) {
        let (from, turn) = (self.next, i32::from(self.turn));
        let mut ways = [-2, 0, 2, 4].into_iter().map(|turns| self.heading.turned(turns * turn));
        let way = ways.find(|&way| grid.can_step(from, way));
        self.circled = way.is_none_or(|way| self.first_step == Some((from, way)));
        if let Some(way) = way {
            self.first_step = self.first_step.or(Some((from, way)));
            (self.next, self.heading) = (from.step(way), way);
        }
    }
}
