//! The four ways along the axes.

use crate::{Fixed, Rect, Vec2};

/// One of the four sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Side {
    /// Towards -x.
    Left,
    /// Towards +x.
    #[default]
    Right,
    /// Towards -y.
    Up,
    /// Towards +y.
    Down,
}

impl Side {
    /// All four, in the order above.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The way that `offset` mostly points. Left and right win a tie, and zero is on the right.
    #[inline]
    pub fn of(offset: Vec2) -> Self {
        if offset.x.unsigned_abs() >= offset.y.unsigned_abs() {
            if offset.x >= Fixed::ZERO { Self::Right } else { Self::Left }
        } else if offset.y >= Fixed::ZERO {
            Self::Down
        } else {
            Self::Up
        }
    }

    /// The vector of length 1 that points this way.
    #[inline]
    pub const fn unit(self) -> Vec2 {
        match self {
            Self::Left => Vec2::whole(-1, 0),
            Self::Right => Vec2::whole(1, 0),
            Self::Up => Vec2::whole(0, -1),
            Self::Down => Vec2::whole(0, 1),
        }
    }

    /// Whether `position` is at the field's edge on this side. Being exactly on it counts: a
    /// position that was clamped to the field never gets past the edge.
    #[inline]
    pub(crate) fn is_reached(self, position: Vec2, field: Rect) -> bool {
        match self {
            Self::Left => position.x <= field.min.x,
            Self::Right => position.x >= field.max.x,
            Self::Up => position.y <= field.min.y,
            Self::Down => position.y >= field.max.y,
        }
    }
}
