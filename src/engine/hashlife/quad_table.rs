//! Looks up the middle four cells of a 4x4 square in a rule table.
//!
//! A walk through a table is a chain of loads, each waiting for the last, and its length cannot be
//! predicted. So four walks go side by side, for as many steps as the longest could need. A walk
//! that has reached a state stays there.

use std::sync::Arc;

use super::lazy_table::LazyTable;
use super::leaf::ByteSquare;
use crate::rule::{Branch, Question, Table};

/// The byte of a [`ByteSquare`] that holds a cell.
const fn byte_at(x: usize, y: usize) -> usize {
    y / 2 * 8 + x / 2 * 4 + y % 2 * 2 + x % 2
}

/// The bits of a link that name a site.
const SITE_BITS: u32 = 4;
/// The site that a state asks about, whose answer is always 0.
const NO_SITE: u32 = 9;

/// A table, in the form that is quickest to walk. It is cheap to clone while it is new.
#[derive(Clone)]
pub enum QuadTable {
    /// For a table that asks only about sites. A link has the index of its first answer, above the
    /// site that it asks about. The first links are the states, and each is its own answer.
    Links { links: Arc<[u32]>, root: u32, depth: u32 },
    /// For one that counts neighbors.
    Counting(Table),
    /// For a graph.
    Lazy(LazyTable),
}

impl QuadTable {
    pub fn new(table: &Table) -> Self {
        let of_state = |state: u8| u32::from(state) << SITE_BITS | NO_SITE;
        let mut links: Vec<u32> = (0..=u8::MAX).map(of_state).collect();
        // The link to each decision, and the length of the longest walk from it.
        let mut decisions: Vec<(u32, u32)> = Vec::with_capacity(table.decisions().len());
        let follow = |decisions: &[(u32, u32)], branch: Branch| match branch {
            Branch::State(state) => (of_state(state), 0),
            Branch::Ask(index) => decisions[index as usize],
        };
        links.reserve(table.decisions().len() * usize::from(table.states()));
        for decision in table.decisions() {
            let first = links.len();
            let (Question::State(site), 0) = (decision.question, first >> (32 - SITE_BITS)) else {
                return Self::Counting(table.clone());
            };
            let mut deepest: u32 = 0;
            links.extend(decision.answers.iter().map(|&answer| {
                let (link, depth) = follow(&decisions, answer);
                deepest = deepest.max(depth);
                link
            }));
            decisions.push(((first as u32) << SITE_BITS | site as u32, deepest + 1));
        }
        let (root, depth) = follow(&decisions, table.root());
        Self::Links { links: links.into(), root, depth }
    }

    /// The quad at the middle of `square`, one generation on.
    #[inline(always)]
    pub fn next(&mut self, [upper, lower]: ByteSquare) -> u32 {
        let bytes = (u128::from(lower) << 64 | u128::from(upper)).to_le_bytes();
        let mut sites = [[0; 1 << SITE_BITS]; 4];
        for (cell, sites) in sites.iter_mut().enumerate() {
            for (site, state) in sites[..9].iter_mut().enumerate() {
                *state = bytes[byte_at(cell % 2 + site % 3, cell / 2 + site / 3)];
            }
        }
        u32::from_le_bytes(match self {
            Self::Links { links, root, depth } => {
                let mut walks = [*root; 4];
                for _ in 0..*depth {
                    for (link, sites) in walks.iter_mut().zip(&sites) {
                        let answer = sites[*link as usize % (1 << SITE_BITS)];
                        *link = links[(*link >> SITE_BITS) as usize + usize::from(answer)];
                    }
                }
                walks.map(|link| (link >> SITE_BITS) as u8)
            }
            Self::Counting(table) => {
                sites.map(|sites| table.next(&std::array::from_fn(|i| sites[i])))
            }
            Self::Lazy(table) => {
                let mut quad = [0; 4];
                for (next, sites) in quad.iter_mut().zip(&sites) {
                    *next = table.next(&std::array::from_fn(|i| sites[i]));
                }
                quad
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::samples::TestRng;
    use crate::rule::Family;

    #[test]
    fn four_walks_side_by_side_end_where_each_would_alone() {
        let mut deep_tables = 0;
        for seed in 0..300 {
            let mut rng = TestRng::new(seed);
            let rule = rng.table_rule();
            let Family::Table(table) = rule.family() else { continue };
            let mut quads = QuadTable::new(table);
            deep_tables += usize::from(matches!(quads, QuadTable::Links { depth: 3.., .. }));
            for _ in 0..20 {
                let bytes = [(); 16].map(|()| rng.below(table.states().into()) as u8);
                let word = u128::from_le_bytes(bytes);
                let expected = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| {
                    table.next(&std::array::from_fn(|i| bytes[byte_at(x + i % 3, y + i / 3)]))
                });
                let next = quads.next([word as u64, (word >> 64) as u64]);
                assert_eq!(next.to_le_bytes(), expected, "seed {seed}");
            }
        }
        assert!(deep_tables > 3, "{deep_tables}");
    }
}
