//! A bit-sliced board of any size and shape, in bands of rows that threads step side by side.

mod band;
mod by_exceptions;
mod by_shuffles;
mod edges;
mod layout;
mod step;
mod transpose;

use std::ops::Range;

use band::{Band, BandPlan, Pass};
use edges::GhostCell;
use layout::{RowLayout, UpdateSeams};
use transpose::{Deinterleave, Interleave};

use super::grid::{CYCLES_BETWEEN_CLOCKS, Grid, GridSetup, GridSize};
use crate::engine::EngineError;
use crate::engine::kernel::{Kernel, Lanes, Stepper, Vector};
use crate::pattern::Edges;
use crate::sys::ThreadPool;

/// The most generations in a pass.
const MAX_HALO: usize = 32;

/// A band has this many rows for each one of its halo, which is work done twice.
const ROWS_FOR_EACH_OF_HALO: usize = 24;

/// A pass cannot be interrupted, so it is kept to little more than a slice.
const CYCLES_IN_A_PASS: usize = 52_000_000;

/// Less work than this is done sooner than a thread wakes up. The tests use threads on boards
/// that are small enough to check.
const CYCLES_WORTH_A_THREAD: usize = if cfg!(test) { 500 } else { 600_000 };

/// The size of a chunk. Two of them fit in the fastest cache.
const CHUNK_VECTORS: usize = 384;
const MIN_CHUNK_ROWS: usize = 16;

/// A bit-sliced board whose rows are laid out as [`RowLayout`] says.
pub struct Interleaved {
    size: GridSize,
    edges: Edges,
    plan: BandPlan,
    bands: Vec<Band>,
    /// The rows in each band but the last.
    band_rows: usize,
    /// The cycles that one band takes over a generation.
    band_cost: usize,
    /// The bits of each vector in a line that are cells of the board.
    masks: Vec<Lanes>,
    /// The cells just off a twisted board. Empty on any other.
    ghosts: Vec<GhostCell>,
}

impl Interleaved {
    pub fn new(setup: GridSetup, phases: [Stepper; 2]) -> Result<Self, EngineError> {
        let (size, edges) = (setup.size, setup.board.edges);
        let layout = RowLayout::new(size, edges == Edges::TORUS);
        let is_twisted = ![Edges::TORUS, Edges::Dead].contains(&edges);
        let row_cost = (layout.vectors + 1) * step::cost(&phases[0]);

        let max_generations = if is_twisted { 1 } else { MAX_HALO };
        let pass_cost = row_cost.saturating_mul(size.height).saturating_mul(max_generations);
        let worthwhile = (pass_cost / CYCLES_WORTH_A_THREAD).min(size.height / MAX_HALO);
        let band_rows = size.height.div_ceil(setup.resources.threads.min(worthwhile).max(1));
        let band_cost = row_cost.saturating_mul(band_rows);

        let halo = (band_rows / ROWS_FOR_EACH_OF_HALO).min(CYCLES_IN_A_PASS / band_cost);
        let halo = halo.min(max_generations).max(2) & !1;
        // Each chunk starts by summing two rows again, so it is never very short.
        let chunk = (CHUNK_VECTORS / layout.row_len()).max(MIN_CHUNK_ROWS) & !3;
        let chunk = chunk.min(band_rows + 2 * halo);
        let plan = BandPlan { layout, phases, instructions: setup.instructions, halo, chunk };

        let rows = size.height + size.height.div_ceil(band_rows) * plan.extra_rows();
        let ghosts = if is_twisted { 2 * (size.width + size.height + 2) } else { 0 };
        let row_bytes = layout.row_len() * size_of::<Lanes>();
        setup.check_budget(
            rows as u128 * row_bytes as u128 + (ghosts * size_of::<GhostCell>()) as u128,
        )?;

        let band = |top: usize| Band::new(&setup, &plan, top..size.height.min(top + band_rows));
        let bands = (0..size.height).step_by(band_rows).map(band).collect::<Result<_, _>>()?;
        let (masks, ghosts) = (layout.masks(), Vec::new());
        let mut grid = Self { size, edges, plan, bands, band_rows, band_cost, masks, ghosts };
        if is_twisted {
            grid.ghosts = grid.find_ghosts(&setup.board);
        }
        Ok(grid)
    }

    /// The band that holds a row, and the row's vectors in it. The rows just off the board are in
    /// the halos of the first and last bands.
    fn locate(&self, y: i64) -> (usize, Range<usize>) {
        let band = (y.max(0) as usize / self.band_rows).min(self.bands.len() - 1);
        (band, self.span(band, y))
    }

    /// Where a band keeps a row, which may be in its halo.
    fn span(&self, band: usize, y: i64) -> Range<usize> {
        let row = (y + self.plan.halo as i64) as usize - self.bands[band].rows.start;
        row * self.plan.layout.row_len()..(row + 1) * self.plan.layout.row_len()
    }

    /// A row's vectors in each bit plane.
    fn lines(&self, y: usize) -> impl Iterator<Item = &[Lanes]> {
        let (band, span) = self.locate(y as i64);
        self.bands[band].cells[span].chunks(self.plan.layout.line_len()).map(|line| &line[1..])
    }

    /// Adds the cells of a line to `words`, without the bits beyond the board.
    fn add_line(&self, line: &[Lanes], words: &mut [u64]) {
        let (words, _) = words.as_chunks_mut::<4>();
        for ((words, vector), mask) in words.iter_mut().zip(line).zip(&self.masks) {
            *words = std::array::from_fn(|lane| words[lane] | vector.0[lane] & mask.0[lane]);
        }
    }

    fn pass(&mut self, pass: Pass) {
        self.fill_ghosts();
        self.fill_halos(pass.generations);
        let step = |band: &mut Band| band.step(&self.plan, pass);
        if self.band_cost.saturating_mul(pass.generations) >= CYCLES_WORTH_A_THREAD {
            ThreadPool::shared().for_each(&mut self.bands, step);
        } else {
            self.bands.iter_mut().for_each(step);
        }
    }
}

impl Grid for Interleaved {
    fn clear(&mut self) {
        self.bands.iter_mut().for_each(|band| band.cells.fill(Lanes::ZERO));
    }

    fn get(&self, x: usize, y: usize) -> u8 {
        let (layout, (band, span)) = (&self.plan.layout, self.locate(y as i64));
        let (place, lines) =
            (layout.place(x as i64), self.bands[band].cells[span].chunks(layout.line_len()));
        lines.rev().fold(0, |state, line| state << 1 | place.get(line) as u8)
    }

    fn set(&mut self, x: usize, y: usize, state: u8) {
        let (layout, (band, span)) = (&self.plan.layout, self.locate(y as i64));
        let (place, lines) = (layout.place(x as i64), &mut self.bands[band].cells[span]);
        for (plane, line) in lines.chunks_mut(layout.line_len()).enumerate() {
            place.set(line, u64::from(state >> plane & 1));
        }
        self.plan.instructions.run(UpdateSeams(layout, lines));
    }

    fn write_row(&mut self, y: usize, row: &[u64]) {
        let (BandPlan { layout, instructions, .. }, (band, span)) =
            (&self.plan, self.locate(y as i64));
        let lines = &mut self.bands[band].cells[span];
        for (line, plain) in lines.chunks_mut(layout.line_len()).zip(row.chunks(self.size.words()))
        {
            instructions.run(Interleave { plain, vectors: &mut line[1..=layout.vectors] });
        }
        instructions.run(UpdateSeams(layout, lines));
    }

    fn read_row(&self, y: usize, row: &mut [u64]) {
        for (line, words) in self.lines(y).zip(row.chunks_mut(self.size.words())) {
            self.add_line(line, words);
            self.deinterleave(words);
        }
    }

    fn occupied(&self, y: usize, marks: &mut [u64]) {
        self.lines(y).for_each(|line| self.add_line(line, marks));
    }

    fn deinterleave(&self, marks: &mut [u64]) {
        self.plan.instructions.run(Deinterleave { words: marks });
    }

    fn population(&self) -> u64 {
        self.plan.instructions.run(Population(self))
    }

    fn advance(&mut self, generations: u64, phase: usize) -> u64 {
        let is_slow = self.band_cost > CYCLES_IN_A_PASS / 2;
        let per_pass = if is_slow || !self.ghosts.is_empty() { 1 } else { self.plan.halo };
        let batch = CYCLES_BETWEEN_CLOCKS.div_ceil(self.band_cost).next_multiple_of(per_pass);
        let batch = generations.min(batch as u64) as usize;
        for done in (0..batch).step_by(per_pass) {
            self.pass(Pass { generations: per_pass.min(batch - done), phase: (phase + done) % 2 });
        }
        batch as u64
    }
}

struct Population<'a>(&'a Interleaved);

impl Kernel for Population<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self) -> u64 {
        let Interleaved { plan, bands, masks, .. } = self.0;
        let (line_len, row_len) = (plan.layout.line_len(), plan.layout.row_len());
        let (mut live, mut population) = (masks.clone(), 0);
        for band in bands {
            for row in band.cells[plan.halo * row_len..].chunks(row_len).take(band.rows.len()) {
                let mut vectors = &row[1..];
                if plan.layout.planes > 1 {
                    live.fill(Lanes::ZERO);
                    for line in row.chunks(line_len) {
                        for (live, vector) in live.iter_mut().zip(&line[1..]) {
                            (V::load(live) | V::load(vector)).store(live);
                        }
                    }
                    vectors = &live;
                }
                for (vector, mask) in vectors.iter().zip(masks) {
                    population += u64::from((V::load(vector) & V::load(mask)).lanes().count_ones());
                }
            }
        }
        population
    }
}
