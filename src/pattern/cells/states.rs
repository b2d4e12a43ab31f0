//! Counts the cells in each state, at a cost that follows the tree and not the cells.

use rustc_hash::FxHashMap;

use super::{Cells, Node};
use crate::pattern::{Block, Count};

impl Cells {
    /// How many live cells are in each state, up to the highest that occurs. The first is 0.
    pub fn state_counts(&self) -> Vec<Count> {
        // The distinct squares of one level, each with the number of places where it stands.
        let mut squares: Vec<(&Node, Count)> = vec![(&self.root, 1u8.into())];
        for _ in Block::LEVEL..self.level {
            let mut quarters = FxHashMap::<usize, (&Node, Count)>::default();
            for (square, places) in &squares {
                for quarter in square.children().iter().filter(|quarter| !quarter.is_empty()) {
                    quarters.entry(quarter.id()).or_insert((quarter, Count::ZERO)).1 += places;
                }
            }
            squares = quarters.into_values().collect();
        }
        let states = usize::from(self.max_state()) + 1;
        let (mut counts, mut in_leaf) = (vec![Count::ZERO; states], vec![0; states]);
        for (leaf, places) in squares {
            let block = leaf.block();
            for y in 0..Block::SIDE {
                count_row(block, y, block.occupied(y), 0, 0, &mut in_leaf);
            }
            for (count, found) in counts.iter_mut().zip(&mut in_leaf).filter(|(_, n)| **n > 0) {
                *count += &places * std::mem::take(found);
            }
        }
        counts
    }
}

/// Counts some `columns` of a row, whose states all have `low_bits` below `plane`, by splitting
/// them at each further bit.
fn count_row(
    block: &Block,
    y: usize,
    columns: u64,
    plane: usize,
    low_bits: usize,
    counts: &mut [u32],
) {
    if columns == 0 {
    } else if plane == block.planes().len() {
        counts[low_bits] += columns.count_ones();
    } else {
        let set = block.row(plane, y);
        count_row(block, y, columns & !set, plane + 1, low_bits, counts);
        count_row(block, y, columns & set, plane + 1, low_bits | 1 << plane, counts);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::Point;

    #[test]
    fn each_state_is_counted_wherever_its_cells_lie() {
        let state = |index: i64| [1, 2, 2, 7, 200][index as usize % 5];
        let cells: Cells = (0..500).map(|i| (Point::new(i * i - 900, i % 7), state(i))).collect();
        let counts = cells.state_counts();
        let found = counts.iter().enumerate().filter(|(_, count)| **count != Count::ZERO);
        let found: Vec<_> = found.map(|(state, count)| format!("{state}: {count}")).collect();
        assert_eq!(found, ["1: 100", "2: 200", "7: 100", "200: 100"]);
        assert_eq!(Cells::default().state_counts(), [Count::ZERO]);
    }
}
