//! Sorts the cells of a small square into layers. Any split is exact, so a mistake only costs time.

use std::array::from_fn;

use super::layers::Layers;
use super::notes::{BranchNotes, BudgetShare};
use super::ships::{Headings, SteppedWindow, WINDOW_LEVEL};
use super::squares::{nine_parts, partition, union};
use crate::engine::hashlife::id::{EMPTY, Id};
use crate::engine::hashlife::store::Store;
use crate::engine::window::WindowRule;

/// Remembers the backward ships that it has found in each square.
#[derive(Default)]
pub struct ShipSorter {
    found: BranchNotes,
    pub share: BudgetShare,
}

impl ShipSorter {
    pub fn bytes(&self) -> usize {
        self.found.bytes()
    }

    /// Splits a square. A ship near its edge cannot be recognized, so `expected` tells where those
    /// that were recognized earlier should be by now.
    pub fn split(
        &mut self,
        store: &mut Store,
        rule: &mut WindowRule,
        (square, level): (Id, u32),
        expected: Id,
    ) -> Layers {
        let [known, rest] = partition(store, square, expected);
        let ships = self.backward_ships(store, rule, rest, level);
        self.share.grow_to(self.bytes(), store);
        let [new, forward] = partition(store, rest, ships);
        Layers { forward, backward: union(store, known, new) }
    }

    /// The cells of backward ships that are at least 8 cells from the edge of a square.
    fn backward_ships(
        &mut self,
        store: &mut Store,
        rule: &mut WindowRule,
        square: Id,
        level: u32,
    ) -> Id {
        if square == EMPTY {
            return EMPTY;
        } else if let Some(ships) = self.found.get(square) {
            return ships;
        }
        let quarters = if level == WINDOW_LEVEL {
            let ships = SteppedWindow::new(store, rule, square).ships(Headings::BACKWARD);
            ships.map_or([EMPTY; 4], |(leaves, _)| leaves.map(|leaf| store.add_leaf(&[leaf])))
        } else {
            let parts = nine_parts(store, square);
            let parts = parts.map(|part| self.backward_ships(store, rule, part, level - 1));
            overlaid(store, parts)
        };
        let ships = store.join(quarters);
        self.found.set(square, ships);
        ships
    }
}

/// The quarters of the square that has the cells of all its nine parts.
fn overlaid(store: &mut Store, parts: [Id; 9]) -> [Id; 4] {
    let mut grid = [[EMPTY; 4]; 4];
    for (at, part) in parts.into_iter().enumerate().filter(|&(_, part)| part != EMPTY) {
        for (i, quarter) in store.quarters(part).into_iter().enumerate() {
            let place = &mut grid[at / 3 + i / 2][at % 3 + i % 2];
            *place = union(store, *place, quarter);
        }
    }
    from_fn(|i| store.join(from_fn(|j| grid[i / 2 * 2 + j / 2][i % 2 * 2 + j % 2])))
}
