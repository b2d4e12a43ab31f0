//! Finds where small patterns stand among some cells, at a cost that follows the tree.
//!
//! Choose a square at least as large as every template. A match whose top left corner lies in one
//! such square then lies wholly in the 2x2 group that the square heads. So the matches that start
//! in any square of the tree depend only on it and on its neighbors to the east, south and
//! south-east, and are remembered by those four. A group that occurs a million times is searched
//! once. The smallest groups are searched 64 places at a time, one to each bit of a word.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cells, Node};
use crate::pattern::block::columns;
use crate::pattern::{Block, Point};
use crate::sys::{Interrupted, Progress, Task};

/// Live cells, and the ring of dead ones around them.
pub struct Template {
    /// Each cell's offset from the ring's top left, and its state. The live ones come first.
    probes: Vec<(Point, u8)>,
}

impl Template {
    /// `live` has at least one cell, and its bounds start at the origin.
    pub fn new(live: &[(Point, u8)]) -> Self {
        let mut probes = Vec::from_iter(live.iter().map(|&(at, state)| (at.offset(1, 1), state)));
        let mut known: FxHashSet<Point> = probes.iter().map(|&(at, _)| at).collect();
        let around = live.iter().flat_map(|&(at, _)| (0..9).map(move |i| at.offset(i % 3, i / 3)));
        probes.extend(around.filter(|&at| known.insert(at)).map(|at| (at, 0)));
        Self { probes }
    }

    /// The greater of its width and height, with the ring.
    pub fn side(&self) -> i64 {
        self.probes.iter().map(|(at, _)| at.x.max(at.y) + 1).max().unwrap_or(0)
    }
}

/// Every match, held as compactly as the cells themselves.
pub struct TreeMatches {
    root: Option<Rc<SquareMatches>>,
    level: u32,
    center: Point,
}

/// The matches that start in one square.
struct SquareMatches {
    count: u64,
    /// In a smallest square: the offset of each ring's top left, and the index of its template.
    corners: Vec<(Point, usize)>,
    quarters: [Option<Rc<SquareMatches>>; 4],
}

impl TreeMatches {
    /// It saturates at `u64::MAX`.
    pub fn count(&self) -> u64 {
        self.root.as_ref().map_or(0, |root| root.count)
    }

    /// The top left of each match's live cells and the index of its template, in reading order.
    /// Check the count first.
    pub fn list(&self) -> Vec<(Point, usize)> {
        fn collect(
            square: &SquareMatches,
            level: u32,
            at: [i128; 2],
            all: &mut Vec<(Point, usize)>,
        ) {
            let [x, y] = at;
            all.extend(square.corners.iter().filter_map(|&(ring, index)| {
                let inside =
                    |start: i128, ring: i64| (start + i128::from(ring) + 1).try_into().ok();
                Some((Point::new(inside(x, ring.x)?, inside(y, ring.y)?), index))
            }));
            for (i, quarter) in (0..).zip(&square.quarters) {
                let at = [x + ((i % 2) << (level - 1)), y + ((i / 2) << (level - 1))];
                quarter.iter().for_each(|quarter| collect(quarter, level - 1, at, all));
            }
        }
        let mut all = Vec::new();
        let at = [self.center.x, self.center.y].map(|it| i128::from(it) - (1 << (self.level - 1)));
        self.root.iter().for_each(|root| collect(root, self.level, at, &mut all));
        all.sort_unstable_by_key(|&(at, index)| (at.y, at.x, index));
        all
    }
}

impl Cells {
    /// Where the templates stand, among the cells that have 64-bit coordinates.
    pub fn occurrences(
        &self,
        templates: &[Template],
        task: &Task,
    ) -> Result<TreeMatches, Interrupted> {
        let side = templates.iter().map(Template::side).max().unwrap_or(1).unsigned_abs();
        let base_level = side.next_power_of_two().ilog2().max(Block::LEVEL);
        let (root, level) = self.near();
        let mut cells = Cells { root, level, center: self.center };
        // A ring may start outside the root, so the root gets an empty border.
        cells.grow_to(level.max(base_level + 1) + 1);
        let mut matcher = Matcher { templates, base_level, task, done: FxHashMap::default() };
        let empty = &Node::EMPTY;
        let root = matcher.search([&cells.root, empty, empty, empty], cells.level)?;
        Ok(TreeMatches { root, level: cells.level, center: cells.center })
    }
}

struct Matcher<'a> {
    templates: &'a [Template],
    /// The level of the smallest squares.
    base_level: u32,
    task: &'a Task,
    done: FxHashMap<[usize; 4], Option<Rc<SquareMatches>>>,
}

impl Matcher<'_> {
    /// The matches that start in the first of four squares.
    fn search(
        &mut self,
        group: [&Node; 4],
        level: u32,
    ) -> Result<Option<Rc<SquareMatches>>, Interrupted> {
        if group.iter().all(|node| node.is_empty()) {
            return Ok(None);
        }
        let key = group.map(Node::id);
        if let Some(known) = self.done.get(&key) {
            return Ok(known.clone());
        }
        let mut found =
            SquareMatches { count: 0, corners: Vec::new(), quarters: Default::default() };
        if level == self.base_level {
            found.corners = self.scan(&LeafGrid::new(group, level))?;
            found.count = found.corners.len() as u64;
        } else {
            let part = |x: usize, y: usize| &group[y / 2 * 2 + x / 2].children()[y % 2 * 2 + x % 2];
            for (i, quarter) in found.quarters.iter_mut().enumerate() {
                let parts = std::array::from_fn(|j| part(i % 2 + j % 2, i / 2 + j / 2));
                *quarter = self.search(parts, level - 1)?;
                found.count = found.count.saturating_add(quarter.as_ref().map_or(0, |it| it.count));
            }
        }
        let found = (found.count > 0).then(|| Rc::new(found));
        self.done.insert(key, found.clone());
        Ok(found)
    }

    /// Each live cell is tried as the first cell of each template.
    fn scan(&self, grid: &LeafGrid) -> Result<Vec<(Point, usize)>, Interrupted> {
        let (mut corners, side) = (Vec::new(), 1i64 << self.base_level);
        for (origin, block) in grid.live_leaves() {
            self.task.report(|| Progress::new("Finding", None))?;
            let rows = (0..Block::SIDE).filter(|&y| block.occupied(y) != 0);
            let rows = Vec::from_iter(rows.map(|y| origin.y + y as i64));
            for (index, Template { probes }) in self.templates.iter().enumerate() {
                let Some(&(first, _)) = probes.first() else { continue };
                // Bit i of a word stands for a ring that starts at `left + i`.
                let left = origin.x - first.x;
                let (lowest, highest) = ((-left).max(0), (side - 1 - left).min(63));
                if lowest > highest {
                    continue;
                }
                let within = columns(lowest as usize, highest as usize);
                for top in rows.iter().map(|y| y - first.y).filter(|top| (0..side).contains(top)) {
                    let narrowed = |bits: u64, &(at, state): &(Point, u8)| {
                        Some(bits & grid.in_state(at.offset(left, top), state))
                            .filter(|&it| it != 0)
                    };
                    let mut bits = probes.iter().try_fold(within, narrowed).unwrap_or(0);
                    while bits != 0 {
                        let x = left + i64::from(bits.trailing_zeros());
                        corners.push((Point::new(x, top), index));
                        bits &= bits - 1;
                    }
                }
            }
        }
        Ok(corners)
    }
}

/// The leaves of a 2x2 group of squares, in reading order.
struct LeafGrid<'a> {
    leaves: Vec<Option<&'a Block>>,
    /// How many leaves make a row.
    width: i64,
}

impl<'a> LeafGrid<'a> {
    fn new(group: [&'a Node; 4], level: u32) -> Self {
        let width = 2 << (level - Block::LEVEL);
        let mut grid = Self { leaves: vec![None; (width * width) as usize], width };
        grid.fill(group, 0, width / 2);
        grid
    }

    /// Enters four squares of `side` leaves each, from the index of the first one's top left.
    fn fill(&mut self, group: [&'a Node; 4], first: i64, side: i64) {
        for (i, node) in (0..).zip(group).filter(|(_, node)| !node.is_empty()) {
            let index = first + (i % 2 + i / 2 * self.width) * side;
            match side {
                1 => self.leaves[index as usize] = Some(node.block()),
                _ => self.fill(node.children().each_ref(), index, side / 2),
            }
        }
    }

    /// Each leaf that has cells, with its top left.
    fn live_leaves(&self) -> impl Iterator<Item = (Point, &'a Block)> {
        let origin = |index: i64| Point::new(index % self.width * 64, index / self.width * 64);
        (0..).zip(&self.leaves).filter_map(move |(index, leaf)| Some((origin(index), (*leaf)?)))
    }

    /// Which of 64 cells from `start` rightward are in a state. Those beyond the grid are dead.
    fn in_state(&self, start: Point, state: u8) -> u64 {
        let word = |column: i64| {
            let index = (start.y >> 6) * self.width + column;
            let leaf = (0..self.width).contains(&column).then(|| self.leaves.get(index as usize));
            match leaf.flatten().copied().flatten() {
                Some(block) => block.in_state((start.y & 63) as usize, state),
                None if state == 0 => u64::MAX,
                None => 0,
            }
        };
        let (left, right) = (word(start.x >> 6), word((start.x >> 6) + 1));
        ((u128::from(right) << 64 | u128::from(left)) >> (start.x & 63)) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sys::test_rng::TestRng;

    #[test]
    fn the_tree_search_agrees_with_trying_every_place() {
        let mut rng = TestRng(7);
        // The last template is wider than a leaf.
        let shapes = [
            vec![(0, 0, 1)],
            vec![(1, 0, 2), (0, 1, 1)],
            vec![(0, 0, 1), (1, 0, 1)],
            vec![(70, 0, 1), (0, 3, 2)],
        ];
        let templates = shapes.map(|shape| {
            Template::new(&Vec::from_iter(shape.iter().map(|&(x, y, it)| (Point::new(x, y), it))))
        });
        for count in [3, 4] {
            let mut coordinate = || rng.below(200) as i64 - 130;
            let scattered =
                (0..5000).map(|i| (Point::new(coordinate(), coordinate()), 1 + (i % 2) as u8));
            let cells = Cells::from_iter(scattered).shifted(5, -3).unwrap();
            let mut expected = Vec::new();
            for at in (-140..80).flat_map(|y| (-140..80).map(move |x| Point::new(x, y))) {
                for (index, Template { probes }) in templates[..count].iter().enumerate() {
                    if probes.iter().all(|&(by, it)| cells.get(at.offset(by.x - 1, by.y - 1)) == it)
                    {
                        expected.push((at, index));
                    }
                }
            }
            assert!((0..count).all(|index| expected.iter().any(|found| found.1 == index)));
            let found = cells.occurrences(&templates[..count], &Task::default()).unwrap();
            assert_eq!((found.count(), found.list()), (expected.len() as u64, expected));
        }
    }
}
