//! A board at a byte a cell, for large tables, Larger than Life and graphs.
//!
//! These rules are slow enough that one generation can outlast a slice. So the next generation
//! grows in a second buffer, some rows at a time, and the present one stays whole meanwhile.
//!
//! ```text
//! m m m m m m    m  the margin, as wide as the rule's reach. Before each generation it is
//! m c c c c m       filled with the cells that lie across the board's edges.
//! m c c c c m    c  the board
//! m m m m m m
//! ```

use super::grid::{Grid, GridSetup, GridSize};
use crate::engine::EngineError;
use crate::engine::kernel::{ByteRule, Patch, pack, unpack};
use crate::engine::tiles::sleep_delay;
use crate::pattern::{Count, Edges, Point};
use crate::rule::graph::Circumstances;
use crate::rule::{Family, Rule};
use crate::sys::ThreadPool;

/// A few milliseconds of work for one thread.
const CYCLES_IN_A_STRIP: usize = 10_000_000;

/// The least work, in processor cycles, that is worth handing to another thread.
const CYCLES_WORTH_A_THREAD: usize = 600_000;

/// A finite board at a byte a cell.
pub struct Bytes {
    setup: GridSetup,
    /// The step from an even generation, and from an odd one. They have the same reach and cost.
    phases: [ByteRule; 2],
    source: Rule,
    /// Those of the top left cell, in the present generation.
    circumstances: Circumstances,
    /// From one row to the next, including a margin of the rule's reach on either side.
    stride: usize,
    present: Vec<u8>,
    next: Vec<u8>,
    /// How many rows of `next` are ready.
    rows_done: usize,
}

impl Bytes {
    pub fn new(
        setup: GridSetup,
        source: &Rule,
        phases: [ByteRule; 2],
    ) -> Result<Self, EngineError> {
        let rule = &phases[0];
        let (stride, rows) =
            (setup.size.width + 2 * rule.reach(), setup.size.height + 2 * rule.reach());
        let threads = threads_for(&setup, rule, setup.size.height) as u128;
        let scratch = threads * rule.scratch_bytes(setup.size.width) as u128;
        setup.check_budget(2 * stride as u128 * rows as u128 + scratch)?;
        let length = stride * rows + Patch::SLACK;
        let (present, next) = (setup.allocate(length)?, setup.allocate(length)?);
        let circumstances = setup.board.circumstances(source, &Count::ZERO);
        Ok(Self {
            setup,
            phases,
            source: source.clone(),
            circumstances,
            stride,
            present,
            next,
            rows_done: 0,
        })
    }

    fn index(&self, x: i64, y: i64) -> usize {
        let reach = self.phases[0].reach() as i64;
        (y + reach) as usize * self.stride + (x + reach) as usize
    }

    fn row(&self, y: usize) -> &[u8] {
        &self.present[self.index(0, y as i64)..][..self.setup.size.width]
    }

    /// Copies into the margin the cells that lie across the board's edges.
    fn fill_margin(&mut self) {
        let (GridSize { width, height, .. }, reach) = (self.setup.size, self.phases[0].reach());
        match self.setup.board.edges {
            Edges::Dead => {}
            Edges::TORUS => {
                for row in self.present.chunks_mut(self.stride).skip(reach).take(height) {
                    if reach <= width {
                        row.copy_within(width..width + reach, 0);
                        row.copy_within(reach..2 * reach, reach + width);
                        continue;
                    }
                    for depth in 0..reach {
                        row[reach - 1 - depth] = row[reach - 1 - depth + width];
                        row[reach + width + depth] = row[reach + depth];
                    }
                }
                for depth in 0..reach {
                    let (above, below) = (reach - 1 - depth, reach + height + depth);
                    for (from, to) in [(above + height, above), (below - height, below)] {
                        let from = from * self.stride;
                        self.present.copy_within(from..from + self.stride, to * self.stride);
                    }
                }
            }
            _ => {
                let (width, height, reach) = (width as i64, height as i64, reach as i64);
                for y in -reach..height + reach {
                    let gap = if (0..height).contains(&y) { width } else { 0 };
                    for x in (-reach..0).chain(gap..width + reach) {
                        if let Some(cell) = self.setup.board.resolve(Point::new(x, y)) {
                            let (from, to) = (self.index(cell.x, cell.y), self.index(x, y));
                            self.present[to] = self.present[from];
                        }
                    }
                }
            }
        }
    }

    /// Computes the next rows, a strip on each thread.
    fn step_strips(&mut self, phase: usize) {
        let (GridSize { width, height, .. }, reach) = (self.setup.size, self.phases[0].reach());
        let left = height - self.rows_done;
        let (threads, cost) =
            (threads_for(&self.setup, &self.phases[0], left), self.phases[0].cost());
        // A strip also reads its margin, which a thin one would spend most of its time on.
        let thinnest = (2 * reach).min((8 * reach).div_ceil(cost));
        let strip = (CYCLES_IN_A_STRIP / cost / width).max(thinnest).min(left.div_ceil(threads));
        let rows = left.min(strip * threads);

        let (start, stride) = (self.index(0, self.rows_done as i64), self.stride);
        let targets = self.next[start..].chunks_mut(strip * stride);
        let patches = (0..rows).step_by(strip).zip(targets).map(|(top, target)| Patch {
            width,
            height: strip.min(rows - top),
            source: &self.present[(self.rows_done + top) * stride..],
            source_stride: stride,
            target,
            target_stride: stride,
            corner: self.circumstances.at(Point::new(0, (self.rows_done + top) as i64)),
        });
        let (rule, instructions) = (&self.phases[phase], self.setup.instructions);
        ThreadPool::shared().for_each(patches, |patch| rule.step(instructions, patch));
        self.rows_done += rows;
    }
}

/// How many threads are worth using on this many rows.
fn threads_for(setup: &GridSetup, rule: &ByteRule, rows: usize) -> usize {
    let cycles = (rows * setup.size.width).saturating_mul(rule.cost());
    setup.resources.threads.min(rows).min(cycles / CYCLES_WORTH_A_THREAD).max(1)
}

impl Grid for Bytes {
    fn clear(&mut self) {
        self.present.fill(0);
        self.rows_done = 0;
    }

    fn set_generation(&mut self, generation: &Count) {
        self.circumstances = self.setup.board.circumstances(&self.source, generation);
    }

    fn get(&self, x: usize, y: usize) -> u8 {
        self.row(y)[x]
    }

    fn set(&mut self, x: usize, y: usize, state: u8) {
        let index = self.index(x as i64, y as i64);
        self.present[index] = state;
        self.rows_done = 0;
    }

    fn write_row(&mut self, y: usize, row: &[u64]) {
        let start = self.index(0, y as i64);
        let cells = &mut self.present[start..][..self.setup.size.width];
        for (plane, words) in row.chunks(self.setup.size.words()).enumerate() {
            for (cells, &word) in cells.chunks_mut(64).zip(words).filter(|(_, word)| **word != 0) {
                unpack(word, plane, cells);
            }
        }
    }

    fn read_row(&self, y: usize, row: &mut [u64]) {
        for (plane, words) in row.chunks_mut(self.setup.size.words()).enumerate() {
            pack(self.row(y), words, |eight| eight >> plane);
        }
    }

    fn occupied(&self, y: usize, marks: &mut [u64]) {
        pack(self.row(y), marks, |eight| [4, 2, 1].iter().fold(eight, |any, by| any | any >> by));
    }

    fn population(&self) -> u64 {
        // Counting in bytes lets the compiler take many cells at once.
        let count = |cells: &[u8]| cells.iter().fold(0u8, |n, &cell| n + u8::from(cell != 0));
        let pieces = (0..self.setup.size.height).flat_map(|y| self.row(y).chunks(128));
        pieces.map(|cells| u64::from(count(cells))).sum()
    }

    fn busy_share(&self) -> Option<f64> {
        const SIDE: usize = 64;
        // Under the other rules, tiles have another kernel, or only a trial can tell.
        let Family::Graph(_) = self.source.family() else { return None };
        let GridSize { width, height, .. } = self.setup.size;
        let may_sleep = sleep_delay(&self.source).is_some();
        let is_busy = |left: usize, y: usize| {
            let start = self.index(left as i64, y as i64);
            let cells = start..start + SIDE.min(width - left);
            // A row of `next` is from the generation before or the one after.
            self.present[cells.clone()] != self.next[cells.clone()]
                || !may_sleep && self.present[cells].iter().any(|&state| state != 0)
        };
        let busy_in_band = |top: usize| {
            let has_busy_row =
                |&left: &usize| (top..height.min(top + SIDE)).any(|y| is_busy(left, y));
            (0..width).step_by(SIDE).filter(has_busy_row).count()
        };
        let busy: usize = (0..height).step_by(SIDE).map(busy_in_band).sum();
        Some(busy as f64 / (width.div_ceil(SIDE) * height.div_ceil(SIDE)) as f64)
    }

    fn advance(&mut self, _generations: u64, phase: usize) -> u64 {
        if self.rows_done == 0 {
            self.fill_margin();
        }
        self.step_strips(phase);
        if self.rows_done < self.setup.size.height {
            return 0;
        }
        std::mem::swap(&mut self.present, &mut self.next);
        self.circumstances = self.circumstances.later(1);
        self.rows_done = 0;
        1
    }
}
