//! Lines of sight: a walk through exactly the cells that a segment crosses.

use super::{Cell, Grid, GridNode};
use crate::{Fixed, Vec2};

/// Where a ray met a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RayHit {
    /// The wall, which is outside the grid if the ray left it.
    pub cell: Cell,
    /// The point on the wall's edge, to a 4,000th of the ray's length; the ray's start if that
    /// is itself in a wall.
    pub position: Vec2,
}

impl<S: AsRef<[GridNode]>> Grid<S> {
    /// Whether no wall lies between two points. It is the same both ways round.
    #[inline]
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.first_wall(from, to).is_none()
    }

    /// The first wall on the way from one point to another. The test is exact; a ray through the
    /// very corner of a wall is blocked, so none slips between two that touch diagonally.
    pub fn ray(&self, from: Vec2, to: Vec2) -> Option<RayHit> {
        let (cell, face) = self.first_wall(from, to)?;
        let near = self.layout.corner(cell);
        let far = near + Vec2::new(self.layout.cell_size(), self.layout.cell_size());
        let position = match face {
            Face::Inside => from,
            Face::Side => {
                let x = if to.x > from.x { near.x } else { far.x };
                Vec2::new(x, cross(from.x, to.x, x, from.y, to.y).clamp(near.y, far.y))
            }
            Face::TopOrBottom => {
                let y = if to.y > from.y { near.y } else { far.y };
                Vec2::new(cross(from.y, to.y, y, from.x, to.x).clamp(near.x, far.x), y)
            }
        };
        Some(RayHit { cell, position })
    }

    fn first_wall(&self, from: Vec2, to: Vec2) -> Option<(Cell, Face)> {
        let (mut cell, last) = (self.layout.cell_at(from), self.layout.cell_at(to));
        if !self.is_open(cell) {
            return Some((cell, Face::Inside));
        }
        let size = self.layout.cell_size().to_bits() as u32;
        let inside = from - self.layout.corner(cell);
        let axis = |from: Fixed, to: Fixed, inside: Fixed| {
            let (length, inside) = (from.abs_diff(to).to_bits(), inside.to_bits() as u32);
            if to > from { (1, length, size.saturating_sub(inside)) } else { (-1, length, inside) }
        };
        let (step_x, width, to_side) = axis(from.x, to.x, inside.x);
        let (step_y, height, to_top) = axis(from.y, to.y, inside.y);
        let product = |a: u32, b: u32| (u64::from(a) * u64::from(b)) as i64;

        // Which edge comes first, to_side / width or to_top / height, with no division.
        let mut lead = product(to_side, height) - product(to_top, width);
        let (per_column, per_row) = (product(size, height), product(size, width));
        while cell != last {
            let face = if cell.y == last.y || (cell.x != last.x && lead <= 0) {
                let below = Cell::new(cell.x, cell.y + step_y);
                if lead == 0 && cell.y != last.y && !self.is_open(below) {
                    return Some((below, Face::TopOrBottom));
                }
                cell.x += step_x;
                lead += per_column;
                Face::Side
            } else {
                cell.y += step_y;
                lead -= per_row;
                Face::TopOrBottom
            };
            if !self.is_open(cell) {
                return Some((cell, face));
            }
        }
        None
    }
}

#[derive(Clone, Copy)]
enum Face {
    Inside,
    Side,
    TopOrBottom,
}

/// Where one coordinate has got to between `start` and `end` when the other, on its way between
/// `from` and `to`, reaches `edge`. Lengths are cut to 16 bits to keep the division short.
fn cross(from: Fixed, to: Fixed, edge: Fixed, start: Fixed, end: Fixed) -> Fixed {
    let length = from.abs_diff(to).to_bits();
    let gone = from.abs_diff(edge).to_bits().min(length);
    let excess = 16u32.saturating_sub(length.leading_zeros());
    let share = ((gone >> excess) << 16).checked_div(length >> excess).unwrap_or(0);
    let (start, end) = (i64::from(start.to_bits()), i64::from(end.to_bits()));
    Fixed::from_bits((start + (((end - start) * i64::from(share)) >> 16)) as i32)
}
