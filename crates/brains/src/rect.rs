//! The field in which an enemy moves.

use crate::{Fixed, Vec2};

/// An upright rectangle that includes its edges.
///
/// ```
/// use bestiary_brains::{Rect, Vec2};
/// let field = Rect::whole(0, 0, 320, 240);
/// assert_eq!(field.clamp(Vec2::whole(400, 20)), Vec2::whole(320, 20));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// A rectangle with these edges.
    pub const fn whole(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self { min: Vec2::whole(left, top), max: Vec2::whole(right, bottom) }
    }

    /// Drawn in by `margin` on every side: where the centre of a body of that radius can be.
    #[must_use]
    pub const fn inset(self, margin: Fixed) -> Self {
        Self {
            min: Vec2::new(self.min.x.saturating_add(margin), self.min.y.saturating_add(margin)),
            max: Vec2::new(self.max.x.saturating_sub(margin), self.max.y.saturating_sub(margin)),
        }
    }

    /// The middle.
    pub const fn centre(self) -> Vec2 {
        Vec2::new(self.min.x.mean(self.max.x), self.min.y.mean(self.max.y))
    }

    /// Whether the point is inside or on an edge.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// The nearest point of the rectangle. On an axis where `max` is below `min`, it is `min`.
    #[inline]
    #[must_use]
    pub fn clamp(self, point: Vec2) -> Vec2 {
        Vec2::new(point.x.min(self.max.x).max(self.min.x), point.y.min(self.max.y).max(self.min.y))
    }
}
