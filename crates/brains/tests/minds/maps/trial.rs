//! Walks a scan from cell to cell, by the same rules as the shortest way that it is held to.

use bestiary_brains::Vec2;
use bestiary_brains::grid::{Cell, Direction, Grid, GridNode};
use bestiary_brains::scan::{Action, Decision};

pub const STEP_LIMIT: usize = 2000;

/// The length of the route, or what the scan was doing when it stopped or ran out of steps.
pub fn walk(
    map: &Grid<Vec<GridNode>>,
    (mut cell, goal): (Cell, Cell),
    mut scan: impl FnMut(Vec2, Vec2) -> Decision,
) -> Result<f64, Action> {
    let centre = |cell| map.layout().centre(cell);
    let (mut length, mut action) = (0.0, Action::Straight);
    for _ in 0..STEP_LIMIT {
        if cell == goal {
            break;
        }
        let decision = scan(centre(cell), centre(goal));
        action = decision.action;
        if matches!(action, Action::Trapped | Action::WalledOff) {
            break;
        }
        let heading = decision.waypoint - centre(cell);
        let ways = Direction::ALL.into_iter().filter(|&way| map.can_step(cell, way));
        let way = ways.max_by_key(|way| way.unit().dot(heading)).unwrap();
        length += if way.is_diagonal() { 2f64.sqrt() } else { 1.0 };
        cell = cell.step(way);
    }
    if cell == goal { Ok(length) } else { Err(action) }
}

/// Each route's length over the shortest; infinite where the scan did not arrive.
#[derive(Default)]
pub struct Tally(pub Vec<f64>);

impl Tally {
    pub fn add(&mut self, route: Result<f64, Action>, shortest: f64) {
        let ratio = |length| if shortest > 0.0 { length / shortest } else { 1.0 };
        self.0.push(route.map_or(f64::INFINITY, ratio));
    }

    pub fn arrival_rate(&self) -> f64 {
        self.0.iter().filter(|ratio| ratio.is_finite()).count() as f64 / self.0.len() as f64
    }

    /// The median of the routes that arrived.
    pub fn median(&self) -> f64 {
        let mut ratios: Vec<_> = self.0.iter().copied().filter(|r| r.is_finite()).collect();
        ratios.sort_by(f64::total_cmp);
        ratios.get(ratios.len() / 2).copied().unwrap_or(f64::NAN)
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:5.1}% arrive, median {:.2}x", 100.0 * self.arrival_rate(), self.median())
    }
}
