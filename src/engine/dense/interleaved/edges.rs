//! Shows each band, before a pass, what lies beyond it: other bands, and the board's joined edges.

use super::Interleaved;
use super::layout::{BitPosition, UpdateSeams};
use crate::pattern::{Board, Edges, Point};

/// A cell just off a twisted board, and the cell of the board that it stands for.
pub struct GhostCell {
    from: Address,
    to: Address,
}

struct Address {
    band: usize,
    /// Where the row starts in the band.
    row: usize,
    place: BitPosition,
}

impl Interleaved {
    /// The ghost cells of a board: first those above and below it, and then those at its sides.
    pub(super) fn find_ghosts(&self, board: &Board) -> Vec<GhostCell> {
        let (width, height) = (self.size.width as i64, self.size.height as i64);
        let ends = [-1, height].into_iter().flat_map(|y| (0..width).map(move |x| Point::new(x, y)));
        let sides = (-1..=height).flat_map(|y| [Point::new(-1, y), Point::new(width, y)]);
        let address = |Point { x, y }| {
            let (band, span) = self.locate(y);
            Address { band, row: span.start, place: self.plan.layout.place(x) }
        };
        let ghost =
            |point| Some(GhostCell { from: address(board.resolve(point)?), to: address(point) });
        ends.chain(sides).filter_map(ghost).collect()
    }

    pub(super) fn fill_ghosts(&mut self) {
        if self.ghosts.is_empty() {
            return;
        }
        let ends = 2 * self.size.width;
        self.copy_ghosts(0..ends);
        for y in [-1, self.size.height as i64] {
            let (band, span) = self.locate(y);
            self.plan
                .instructions
                .run(UpdateSeams(&self.plan.layout, &mut self.bands[band].cells[span]));
        }
        self.copy_ghosts(ends..self.ghosts.len());
    }

    fn copy_ghosts(&mut self, which: std::ops::Range<usize>) {
        for plane in 0..self.size.planes {
            let line = plane * self.plan.layout.line_len();
            for GhostCell { from, to } in &self.ghosts[which.clone()] {
                let cell = from.place.get(&self.bands[from.band].cells[from.row + line..]);
                to.place.set(&mut self.bands[to.band].cells[to.row + line..], cell);
            }
        }
    }

    /// Copies into each band's halos the `depth` rows above and below it.
    pub(super) fn fill_halos(&mut self, depth: usize) {
        let (depth, height) = (depth as i64, self.size.height as i64);
        for band in 0..self.bands.len() {
            let (top, bottom) =
                (self.bands[band].rows.start as i64, self.bands[band].rows.end as i64);
            for y in (top - depth..top).chain(bottom..bottom + depth) {
                if self.edges != Edges::TORUS && !(0..height).contains(&y) {
                    continue;
                }
                let ((owner, from), to) = (self.locate(y.rem_euclid(height)), self.span(band, y));
                match self.bands.get_disjoint_mut([owner, band]) {
                    Ok([owner, band]) => band.cells[to].copy_from_slice(&owner.cells[from]),
                    Err(_) => self.bands[band].cells.copy_within(from, to.start),
                }
            }
        }
    }
}
