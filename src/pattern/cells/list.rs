//! Lists cells block by block, run by run or one by one.
//!
//! These visit every occurrence of a square, so check the population first: a pattern can have
//! more cells than could ever be listed. Cells beyond 64-bit coordinates are left out.

use num_bigint::BigInt;

use super::{Cells, Node};
use crate::pattern::{Block, Point, Rect};

/// Cells in one state, side by side in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub start: Point,
    pub length: u64,
    pub state: u8,
}

impl Cells {
    /// Every leaf that has a live cell, with its top left, in reading order. They start at
    /// multiples of 64 from the tree's center, which [`Cells::centered_on`] can move. If a leaf
    /// might then lie across an end of the 64-bit range, they start at multiples of 64 instead.
    pub fn leaves(&self) -> Vec<(Point, Node)> {
        fn collect(node: &Node, level: u32, x: i128, y: i128, leaves: &mut Vec<(Point, Node)>) {
            if node.is_empty() {
                return;
            }
            if level > Block::LEVEL {
                for (i, child) in (0..).zip(node.children()) {
                    let half = 1 << (level - 1);
                    collect(child, level - 1, x + i % 2 * half, y + i / 2 * half, leaves);
                }
            } else if let (Ok(x), Ok(y)) = (x.try_into(), y.try_into()) {
                leaves.push((Point::new(x, y), node.clone()));
            }
        }
        if (self.center.x | self.center.y) & 63 != 0 && self.is_near_end_of_range() {
            return self.centered_on(Point::ORIGIN).leaves();
        }
        let (root, level) = self.near();
        let corner = |center: i64| i128::from(center) - (1 << (level - 1));
        let mut leaves = Vec::new();
        collect(&root, level, corner(self.center.x), corner(self.center.y), &mut leaves);
        leaves.sort_unstable_by_key(|(at, _)| (at.y, at.x));
        leaves
    }

    /// Cuts the cells, at any distance, into squares of side at most 2^`level`. Each is given with
    /// its center, and moved so that this is at the origin. `None` if there are more than `limit`.
    pub fn squares(&self, level: u32, limit: usize) -> Option<Vec<([BigInt; 2], Cells)>> {
        let mut squares = Vec::new();
        let center = [self.center.x, self.center.y].map(BigInt::from);
        let mut pending = vec![(&self.root, self.level, center)];
        while let Some((node, own_level, [x, y])) = pending.pop() {
            if node.is_empty() {
                continue;
            } else if own_level > level.max(Self::MIN_LEVEL) {
                let towards = |sign: i8| BigInt::from(sign) << (own_level - 2);
                for (child, (dx, dy)) in
                    node.children().iter().zip([(-1, -1), (1, -1), (-1, 1), (1, 1)])
                {
                    pending.push((child, own_level - 1, [&x + towards(dx), &y + towards(dy)]));
                }
            } else if squares.len() == limit {
                return None;
            } else {
                squares.push(([x, y], Cells::from_tree(node.clone(), own_level, Point::ORIGIN)));
            }
        }
        Some(squares)
    }

    /// Whether some cell is within a leaf's width of an end of the 64-bit range, or beyond it.
    fn is_near_end_of_range(&self) -> bool {
        let distance = |at: Point| at.x.unsigned_abs().max(at.y.unsigned_abs());
        let is_inside = |rect: Rect| distance(rect.min).max(distance(rect.max)) < (1 << 63) - 64;
        let is_small_tree = self.level <= 62 && distance(self.center) <= 1 << 62;
        !is_small_tree && !self.rect().is_some_and(is_inside)
    }

    /// Visits the live cells in reading order, as runs that are as long as they can be.
    pub fn try_for_each_run<E>(
        &self,
        mut visit: impl FnMut(Run) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut open: Option<Run> = None;
        for band in self.leaves().chunk_by(|(a, _), (b, _)| a.y == b.y) {
            for y in 0..Block::SIDE {
                for run in band.iter().flat_map(|(at, leaf)| row_runs(*at, leaf.block(), y)) {
                    match &mut open {
                        Some(open) if open.is_continued_by(&run) => open.length += run.length,
                        _ => open.replace(run).map_or(Ok(()), &mut visit)?,
                    }
                }
            }
        }
        open.map_or(Ok(()), visit)
    }

    /// The live cells and their states, in reading order.
    pub fn live(&self) -> Vec<(Point, u8)> {
        let mut cells = Vec::new();
        let Ok(()) = self.try_for_each_run(|run| {
            cells.extend((0..run.length as i64).map(|dx| (run.start.offset(dx, 0), run.state)));
            Ok::<(), std::convert::Infallible>(())
        });
        cells
    }
}

impl Run {
    fn is_continued_by(&self, next: &Run) -> bool {
        self.state == next.state && self.start.offset(self.length as i64, 0) == next.start
    }
}

fn row_runs(top_left: Point, block: &Block, y: usize) -> impl Iterator<Item = Run> {
    let mut remaining = block.occupied(y);
    std::iter::from_fn(move || {
        let x = std::num::NonZeroU64::new(remaining)?.trailing_zeros();
        let state = block.get(x as usize, y);
        let same = remaining & block.in_state(y, state);
        let length = (same >> x).trailing_ones();
        remaining &= u64::MAX.checked_shl(x + length).unwrap_or(0);
        Some(Run { start: top_left.offset(x.into(), y as i64), length: length.into(), state })
    })
}
