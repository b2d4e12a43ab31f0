//! Coordinate compression, for a pattern that is far from the origin or spread very widely.
//!
//! Analysis lists cells with 64-bit coordinates. So such a pattern is cut into large squares, and
//! along each endless axis the long gaps between those are shortened. Nothing can cross even a
//! shortened gap while the pattern is run, so it evolves as the true one does. Whether a ship
//! meets something after that is worked out from the true distances.

use std::sync::Arc;

use num_bigint::BigInt;

use crate::pattern::{Bounds, Cells, Point, Position, Rect};

/// Cells that are all within this distance of the origin stay where they are.
const NEAR: i64 = 1 << 59;
/// The squares have a side of 2^40.
const SQUARE_LEVEL: u32 = 40;
/// The centers of successive squares end up at most this far apart.
const MAX_STEP: i64 = 4 << SQUARE_LEVEL;
/// With no more squares than this, the compressed pattern is near the origin.
const MAX_SQUARES: usize = (NEAR / MAX_STEP) as usize - 1;
/// In so many generations at the speed of light, a cell goes a small part of a shortened gap.
const MAX_GENERATIONS: u64 = 1 << (SQUARE_LEVEL - 2);

/// Maps compressed coordinates back to true ones. The default changes nothing.
#[derive(Clone, Default)]
pub struct Compression(Option<Arc<[AxisMap; 2]>>);

/// The true and the compressed coordinate of each square's center, in order. There are none along
/// a side of the board that has a length.
#[derive(Default)]
struct AxisMap(Vec<(BigInt, i64)>);

impl AxisMap {
    fn new(mut centers: Vec<BigInt>) -> Self {
        centers.sort_unstable();
        centers.dedup();
        let mut pairs: Vec<(BigInt, i64)> = Vec::new();
        for center in centers {
            let compressed = pairs.last().map_or(0, |(last, compressed)| {
                compressed
                    + i64::try_from(&center - last).map_or(MAX_STEP, |step| step.min(MAX_STEP))
            });
            pairs.push((center, compressed));
        }
        Self(pairs)
    }

    fn compress(&self, center: &BigInt) -> BigInt {
        let found = self.0.binary_search_by(|(one, _)| one.cmp(center));
        found.map_or_else(|_| center.clone(), |index| self.0[index].1.into())
    }

    /// What must be added to a compressed coordinate. It never falls as the coordinate rises.
    fn offset(&self, at: &BigInt) -> BigInt {
        let after = self.0.partition_point(|&(_, center)| BigInt::from(center) < *at);
        let neighbors = self.0.iter().skip(after.saturating_sub(1)).take(2);
        let nearest = neighbors.min_by_key(|(_, center)| (at - center).into_parts().1);
        nearest.map_or(BigInt::ZERO, |(center, compressed)| center - compressed)
    }
}

impl Compression {
    /// The position to analyze in place of this one, and the way back. Cells in too many squares
    /// are left as they are, and so are those under a rule that can tell one place from another.
    pub fn apply(position: &Position) -> (Self, Position) {
        let Position { board, cells, .. } = position;
        let near = Rect { min: Point::new(-NEAR, -NEAR), max: Point::new(NEAR, NEAR) };
        let is_near =
            cells.is_empty() || cells.rect().is_some_and(|rect| near.union(&rect) == near);
        let is_moved = !is_near && !position.rule.uses_place();
        let Some(squares) = is_moved.then(|| cells.squares(SQUARE_LEVEL, MAX_SQUARES)).flatten()
        else {
            return (Self::default(), position.clone());
        };
        let axes = [(0, board.width), (1, board.height)].map(|(axis, side)| match side {
            Some(_) => AxisMap::default(),
            None => AxisMap::new(squares.iter().map(|(center, _)| center[axis].clone()).collect()),
        });
        let cells = squares.iter().fold(Cells::default(), |all, ([x, y], square)| {
            all.overlaid(&square.translated(&axes[0].compress(x), &axes[1].compress(y)))
        });
        (Self(Some(Arc::new(axes))), Position { cells, ..position.clone() })
    }

    /// For how long the compressed pattern is sure to evolve as the true one does.
    pub fn max_generations(&self) -> u64 {
        if self.shortens(Rect::ALL) { MAX_GENERATIONS } else { u64::MAX }
    }

    /// Whether a rectangle in compressed coordinates is smaller than the true one.
    pub fn shortens(&self, Rect { min, max }: Rect) -> bool {
        self.0.as_deref().is_some_and(|[across, down]| {
            let differs =
                |axis: &AxisMap, a: i64, b: i64| axis.offset(&a.into()) != axis.offset(&b.into());
            differs(across, min.x, max.x) || differs(down, min.y, max.y)
        })
    }

    pub fn true_point(&self, Point { x, y }: Point) -> [BigInt; 2] {
        match self.0.as_deref() {
            Some([across, down]) => [across.offset(&x.into()) + x, down.offset(&y.into()) + y],
            None => [x.into(), y.into()],
        }
    }

    /// The true place of one object.
    pub fn true_bounds(&self, rect: Rect) -> Bounds {
        let [x, y] = self.true_point(rect.min);
        Bounds { x, y, ..rect.into() }
    }

    pub fn true_cells(&self, cells: Cells) -> Cells {
        let Some(axes) = self.0.as_deref() else { return cells };
        let squares = cells.squares(SQUARE_LEVEL, usize::MAX).into_iter().flatten();
        squares.fold(Cells::default(), |all, (center, square)| {
            let [x, y] = [0, 1].map(|axis| axes[axis].offset(&center[axis]) + &center[axis]);
            all.overlaid(&square.translated(&x, &y))
        })
    }
}
