//! Points and rectangles. `x` grows to the right and `y` downward.

use num_bigint::BigInt;

use super::Count;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const ORIGIN: Point = Point::new(0, 0);

    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The point so far from this one, stopping at the end of the 64-bit range.
    pub const fn offset(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }
}

/// A rectangle of at least one cell, given by its first and last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    /// The rectangle with a margin added on every side.
    pub fn widened(self, margin: i64) -> Self {
        Self { min: self.min.offset(-margin, -margin), max: self.max.offset(margin, margin) }
    }

    /// Every cell that a [`Point`] can name.
    pub const ALL: Rect =
        Rect { min: Point::new(i64::MIN, i64::MIN), max: Point::new(i64::MAX, i64::MAX) };

    /// The rectangle with these opposite corners, in either order.
    pub fn between(a: Point, b: Point) -> Self {
        Self {
            min: Point::new(a.x.min(b.x), a.y.min(b.y)),
            max: Point::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// The rectangle of this size at `min`. `None` if it is empty or passes the 64-bit range.
    pub fn sized(min: Point, width: u64, height: u64) -> Option<Self> {
        let x = min.x.checked_add_unsigned(width.checked_sub(1)?)?;
        let y = min.y.checked_add_unsigned(height.checked_sub(1)?)?;
        Some(Self { min, max: Point::new(x, y) })
    }

    pub fn width(&self) -> u64 {
        self.max.x.abs_diff(self.min.x).saturating_add(1)
    }

    pub fn height(&self) -> u64 {
        self.max.y.abs_diff(self.min.y).saturating_add(1)
    }

    pub fn center(&self) -> Point {
        Point::new(
            self.min.x.saturating_add_unsigned(self.width() / 2),
            self.min.y.saturating_add_unsigned(self.height() / 2),
        )
    }

    pub fn contains(&self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// The smallest rectangle around both.
    pub fn union(&self, other: &Rect) -> Rect {
        Rect {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// The cell of this rectangle that is closest to `point`.
    pub fn nearest(&self, point: Point) -> Point {
        Point::new(point.x.clamp(self.min.x, self.max.x), point.y.clamp(self.min.y, self.max.y))
    }

    pub fn intersection(&self, other: &Rect) -> Option<Rect> {
        let min = Point::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Point::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x <= max.x && min.y <= max.y).then_some(Rect { min, max })
    }
}

/// The smallest rectangle around some live cells, exact at any size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub x: BigInt,
    pub y: BigInt,
    pub width: Count,
    pub height: Count,
}

impl Bounds {
    /// The same rectangle, if all of it lies within the 64-bit range.
    pub fn rect(&self) -> Option<Rect> {
        let min = Point::new((&self.x).try_into().ok()?, (&self.y).try_into().ok()?);
        Rect::sized(min, (&self.width).try_into().ok()?, (&self.height).try_into().ok()?)
    }
}

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Self {
        Self {
            x: rect.min.x.into(),
            y: rect.min.y.into(),
            width: Count::from(rect.max.x.abs_diff(rect.min.x)) + 1u8,
            height: Count::from(rect.max.y.abs_diff(rect.min.y)) + 1u8,
        }
    }
}
