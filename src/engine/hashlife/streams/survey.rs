//! Samples a pattern, to tell whether much of it is streams of ships that fly in opposite ways.

use std::array::from_fn;

use super::ships::{Headings, SteppedWindow, WINDOW_LEVEL};
use crate::engine::hashlife::id::{EMPTY, Id, RootSquare};
use crate::engine::hashlife::measure::CountedTree;
use crate::engine::hashlife::store::Store;
use crate::engine::window::{WindowRule, mix};

const SAMPLES: usize = 32;
const WINDOWS_IN_A_SAMPLE: usize = 16;

/// Whether about a quarter of the live cells, or more, are in squares at `level` that are mostly
/// ships and have opposed ones.
pub fn has_opposed_streams(
    store: &mut Store,
    rule: &mut WindowRule,
    tree: &RootSquare,
    level: u32,
) -> bool {
    if tree.level <= level {
        return false;
    }
    // Counting leaves each branch's population in the store.
    CountedTree::new(store, tree.root);
    let is_opposed = |&sample: &usize| {
        let square = descend(store, tree.root, tree.level - level, sample);
        let (mut drifting, mut seen) = (0, Headings::NONE);
        for index in 1..=WINDOWS_IN_A_SAMPLE {
            let window = descend(store, square, level - WINDOW_LEVEL, SAMPLES * index + sample);
            let window = SteppedWindow::new(store, rule, window);
            let ships = window.ships(Headings::ALL).map(|(_, headings)| headings);
            let whole = window.headings();
            drifting += usize::from(ships.is_some() || whole != Headings::NONE);
            seen.0 |= ships.unwrap_or_default().0;
            seen.0 |= if whole.0.is_power_of_two() { whole.0 } else { 0 };
        }
        seen.has_opposites() && drifting >= WINDOWS_IN_A_SAMPLE / 4 * 3
    };
    (0..SAMPLES).filter(is_opposed).count() >= SAMPLES / 4
}

/// A branch so many levels below a counted one. `seed` picks each quarter on the way, with a chance
/// that follows its population.
fn descend(store: &Store, square: Id, levels: u32, seed: usize) -> Id {
    (0..levels).fold(square, |square, depth| {
        let (quarters, mut total) = (store.quarters(square), 0);
        let ends: [u32; 4] = from_fn(|i| {
            total += store.branches[quarters[i] as usize].population();
            total
        });
        let pick = (mix(mix(seed as u64, depth.into()), 0) >> 32) as u32 % total.max(1);
        ends.iter().position(|&end| pick < end).map_or(EMPTY, |i| quarters[i])
    })
}
