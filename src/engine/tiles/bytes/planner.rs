//! Covers the cells that must be stepped with rectangles that are cheap to step.
//!
//! Stepping a cell needlessly, or twice, does no harm. A rectangle has a fixed cost and a margin to
//! read, so two are joined whenever their bounding box costs less than both. A few are compared in
//! pairs. Many are first reduced to one for each tile, and then compared only with their neighbors.

use rustc_hash::FxHashMap;

use super::tiling::Tiling;
use crate::engine::kernel::ByteRule;
use crate::pattern::{Edges, Point, Rect};

/// The most areas that are compared in pairs.
const MAX_PAIRED: usize = 16;
/// The processor cycles that an area takes, whatever its size.
const CYCLES_FOR_AN_AREA: f64 = 600.0;
/// A row costs about as much as this many more cells.
const ROW_OVERHEAD: f64 = 24.0;
/// The cycles to copy a cell of an area or of its margin, and to add it to the sums.
const CYCLES_TO_READ: f64 = 0.4;
/// A few milliseconds of work.
const MAX_CYCLES: u64 = 10_000_000;

/// Plans the areas to step, under one rule on one board.
pub struct AreaPlanner {
    tiling: Tiling,
    reach: i64,
    cycles_for_a_cell: f64,
    /// A larger area is cut up, so that it stays in cache and is soon done.
    max_cells: u64,
}

impl AreaPlanner {
    pub fn new(tiling: Tiling, rule: &ByteRule, budget: u64) -> Self {
        let (tile, cost) = (tiling.side.pow(2) as u64, rule.cost().max(1) as u64);
        let max_cells = (MAX_CYCLES / cost).clamp(tile / 16, 16 * tile).min(tile.max(budget / 64));
        Self { tiling, reach: rule.reach() as i64, cycles_for_a_cell: cost as f64, max_cells }
    }

    /// Roughly how many processor cycles it takes to step `area`.
    pub fn cycles(&self, Rect { min, max }: Rect) -> f64 {
        let length = |min: i64, max: i64| max.saturating_sub(min) as f64 + 1.0;
        let (width, height) = (length(min.x, max.x) + ROW_OVERHEAD, length(min.y, max.y));
        let margins = 2.0 * self.reach as f64;
        CYCLES_FOR_AN_AREA
            + self.cycles_for_a_cell * width * height
            + CYCLES_TO_READ * (width + margins) * (height + margins)
    }

    /// The bounding box of two areas, if it is cheaper to step than both.
    fn joined(&self, one: Rect, other: Rect) -> Option<Rect> {
        let both = one.union(&other);
        (self.cycles(both) <= self.cycles(one) + self.cycles(other)).then_some(both)
    }

    /// Adds to `areas` every cell that can see into `changed`.
    pub fn wake(&self, areas: &mut Vec<Rect>, changed: Rect) {
        let mut add = |area: Rect| {
            let joined = areas.last().and_then(|&last| self.joined(last, area));
            areas.truncate(areas.len() - usize::from(joined.is_some()));
            areas.push(joined.unwrap_or(area));
        };
        let (outer, board) = (changed.widened(self.reach), self.tiling.board);
        match outer.intersection(&board.area()) {
            Some(within) if within == outer || board.edges == Edges::Dead => add(within),
            _ => self.tiling.for_each_piece(outer, &mut |piece, cell| {
                if let Some((first, last)) = cell.zip(board.resolve(piece.max)) {
                    add(Rect::between(first, last));
                }
            }),
        }
    }

    /// Replaces `areas`, which lie on the board, by others that cover them.
    pub fn join(&self, areas: &mut Vec<Rect>) {
        if areas.len() > MAX_PAIRED {
            self.join_by_tiles(areas);
        }
        if areas.len() <= MAX_PAIRED {
            self.join_in_pairs(areas);
        }
    }

    /// Halves each of `areas` until it is small enough to step at once.
    pub fn cut_up(&self, areas: &mut Vec<Rect>) {
        let mut index = 0;
        while let Some(area) = areas.get_mut(index) {
            if area.width().saturating_mul(area.height()) <= self.max_cells {
                index += 1;
                continue;
            }
            let (mut half, middle) = (*area, area.center());
            match area.width() > area.height() {
                true => (area.max.x, half.min.x) = (middle.x - 1, middle.x),
                false => (area.max.y, half.min.y) = (middle.y - 1, middle.y),
            }
            areas.push(half);
        }
    }

    fn join_in_pairs(&self, areas: &mut Vec<Rect>) {
        // No two of the areas before this one are worth joining.
        let mut index = 1;
        while let Some(&area) = areas.get(index) {
            let with = |other: usize| Some((other, self.joined(areas[other], area)?));
            match (0..index).find_map(with) {
                Some((other, both)) => {
                    areas[index] = both;
                    areas.remove(other);
                    index -= 1;
                }
                None => index += 1,
            }
        }
    }

    fn join_by_tiles(&self, areas: &mut Vec<Rect>) {
        let tile_of = |area: &Rect| self.tiling.locate(area.min).0;
        let mut by_tile = FxHashMap::<Point, Rect>::default();
        for area in areas.drain(..) {
            self.tiling.for_each_piece(area, &mut |piece, _| {
                let known = by_tile.entry(tile_of(&piece)).or_insert(piece);
                *known = known.union(&piece);
            });
        }
        areas.extend(by_tile.into_values());
        let mut join = |next: &mut Rect, kept: &mut Rect| {
            self.joined(*kept, *next).map(|both| *kept = both).is_some()
        };
        areas.sort_unstable_by_key(|area| (tile_of(area).y, area.min.x));
        areas.dedup_by(&mut join);
        areas.sort_unstable_by_key(|area| (tile_of(area).x, area.min.y));
        areas.dedup_by(&mut join);
    }
}
