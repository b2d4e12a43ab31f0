//! Keeps a box around all live cells, so that the space where nothing can be born is not stepped.
//!
//! A birth under Larger than Life usually needs many live cells. Far outside the box, a cell that
//! can see into it cannot see that many. Under Bosco's rule a cell sees 5 cells far, but none is
//! born more than 2 from the box.

use crate::engine::kernel::ByteRule;
use crate::pattern::{Board, Edges, Rect};

/// A box that holds every live cell, though it may be larger than it need be.
pub struct LiveBounds {
    board: Board,
    reach: i64,
    growth: i64,
    bounds: Option<Rect>,
    /// Whether this generation steps the whole box, and so can find the next one exactly.
    is_measuring: bool,
    /// The bounds of the live cells that it has found so far.
    found: Option<Rect>,
}

fn include(bounds: &mut Option<Rect>, area: Rect) {
    *bounds = Some(bounds.map_or(area, |bounds| bounds.union(&area)));
}

impl LiveBounds {
    pub fn new(board: Board, [even, odd]: &[ByteRule; 2], bounds: Option<Rect>) -> Self {
        let (reach, growth) = (even.reach() as i64, even.growth().max(odd.growth()) as i64);
        Self { board, reach, growth, bounds, is_measuring: false, found: None }
    }

    /// Notes that cells have been set in `area`, by an edit or by a generation.
    pub fn include(&mut self, area: Rect) {
        include(&mut self.bounds, area);
    }

    /// Notes the live cells of a piece that has been stepped. They are searched for only if needed.
    pub fn measure(&mut self, search: impl FnOnce() -> Option<Rect>) {
        if let Some(live) = self.is_measuring.then(search).flatten() {
            include(&mut self.found, live);
        }
    }

    /// Call this once every area of a generation has been stepped, and its changes included.
    pub fn finish_generation(&mut self) {
        if self.is_measuring {
            self.bounds = self.found;
        }
    }

    /// Starts a generation, and cuts from its `areas` the cells that are sure to stay dead.
    pub fn trim(&mut self, areas: &mut Vec<Rect>) {
        (self.is_measuring, self.found) = (false, None);
        let Some(bounds) = self.bounds.filter(|_| self.growth < self.reach) else { return };
        let holds =
            |outer: &Rect, inner: Rect| outer.contains(inner.min) && outer.contains(inner.max);
        self.is_measuring = areas.iter().any(|area| holds(area, bounds));
        // Across a joined edge, a cell that seems far from the box may be next to it.
        if self.board.edges == Edges::Dead || holds(&self.board.area(), bounds.widened(self.reach))
        {
            let fertile = bounds.widened(self.growth);
            areas.retain_mut(|area| area.intersection(&fertile).map(|part| *area = part).is_some());
        }
    }
}
