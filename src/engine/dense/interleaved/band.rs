//! One thread's rows of the board, and the pass that takes them several generations on, in place.
//!
//! A pass goes down the band a chunk of rows at a time, and takes each chunk through all its
//! generations while it is in cache. Each generation lags a row behind the one before, so the rows
//! that it reads are ready and the rows that it overwrites are finished with. Even generations
//! live in the band itself, and odd ones in a small window that slides along.
//!
//! The band starts a pass with a halo: copies of as many rows above and below as there are
//! generations. They are computed too, one fewer each time, so bands need not meet until the end.
//!
//! ```text
//!    band 0          band 1
//!   upper halo
//!   rows 0..a  ---> upper halo     copies of the last rows of band 0
//!   lower halo <--- rows a..b      copies of the first rows of band 1
//!                   lower halo
//! ```

use std::ops::{Deref, DerefMut, Range};

use super::layout::RowLayout;
use super::step::StepRows;
use crate::engine::EngineError;
use crate::engine::dense::grid::GridSetup;
use crate::engine::kernel::{InstructionSet, Lanes, Registers, Stepper};
use crate::pattern::Edges;
use crate::sys::prefetch;

/// The window moves once for this many chunks.
const CHUNKS_IN_WINDOW: usize = 4;
/// A band of more than this is unlikely to stay in the cache from one pass to the next.
const CACHED_BYTES: usize = 8 << 20;

/// What all the bands of a board have in common.
pub struct BandPlan {
    pub layout: RowLayout,
    pub phases: [Stepper; 2],
    pub instructions: InstructionSet,
    /// The rows in a halo, and so the most generations in a pass. It is even.
    pub halo: usize,
    /// The rows in a chunk.
    pub chunk: usize,
}

/// One sweep down a band: how many generations it computes, and the parity of the first.
#[derive(Clone, Copy)]
pub struct Pass {
    pub generations: usize,
    pub phase: usize,
}

/// The consecutive rows of the board that one thread steps.
pub struct Band {
    /// Its rows of the board.
    pub rows: Range<usize>,
    /// The upper halo, those rows, and the lower halo.
    pub cells: AlignedVectors,
    window: AlignedVectors,
    registers: Registers,
    /// How many rows lie between it and a dead edge, above and below.
    edge_distance: [usize; 2],
}

/// Vectors placed so that the one after the first seam starts a line of the cache. If rows have an
/// even number, no wide register is then stored across two.
pub struct AlignedVectors {
    vectors: Vec<Lanes>,
    start: usize,
}

impl AlignedVectors {
    fn new(setup: &GridSetup, length: usize) -> Result<Self, EngineError> {
        let mut vectors: Vec<Lanes> = setup.allocate(length + 1)?;
        let start = (vectors.as_ptr().addr() / size_of::<Lanes>() + 1) % 2;
        vectors.truncate(start + length);
        Ok(Self { vectors, start })
    }
}

impl Deref for AlignedVectors {
    type Target = [Lanes];

    fn deref(&self) -> &[Lanes] {
        &self.vectors[self.start..]
    }
}

impl DerefMut for AlignedVectors {
    fn deref_mut(&mut self) -> &mut [Lanes] {
        &mut self.vectors[self.start..]
    }
}

impl BandPlan {
    fn window_rows(&self) -> usize {
        self.halo + 1 + CHUNKS_IN_WINDOW * self.chunk
    }

    /// The rows that a band holds besides its own.
    pub fn extra_rows(&self) -> usize {
        // Two more lines for each row of a chunk take no more room than a row with several planes.
        let for_aging =
            if matches!(self.phases[0], Stepper::Aging(_)) { self.chunk + 1 } else { 0 };
        2 * self.halo + self.window_rows() + for_aging
    }
}

impl Band {
    pub fn new(
        setup: &GridSetup,
        plan: &BandPlan,
        rows: Range<usize>,
    ) -> Result<Self, EngineError> {
        let (row_len, is_bounded) = (plan.layout.row_len(), setup.board.edges == Edges::Dead);
        Ok(Self {
            cells: AlignedVectors::new(setup, (rows.len() + 2 * plan.halo) * row_len)?,
            window: AlignedVectors::new(setup, plan.window_rows() * row_len)?,
            registers: Registers::default(),
            edge_distance: if is_bounded {
                [rows.start, setup.size.height - rows.end]
            } else {
                [usize::MAX; 2]
            },
            rows,
        })
    }

    /// Takes the band through one pass. Its halos must have been filled.
    pub fn step(&mut self, plan: &BandPlan, Pass { generations, phase }: Pass) {
        let (layout, row_len) = (&plan.layout, plan.layout.row_len());
        let (top, bottom) = (plan.halo, plan.halo + self.rows.len());
        // The rows just past dead edges, which no stage computes.
        let walls = [
            (top - 1).checked_sub(self.edge_distance[0]),
            bottom.checked_add(self.edge_distance[1]),
        ];
        // An odd pass ends in the window, and takes one more stage to copy the rows back.
        let stages = generations.next_multiple_of(2);

        let span = |rows: &Range<usize>| rows.start * row_len..rows.end * row_len;
        let is_beyond_cache = size_of_val(&*self.cells) > CACHED_BYTES;
        let share = (plan.chunk * row_len).div_ceil(stages);
        // How far down the window the front has come.
        let mut travel = 0;

        // Stage n computes the chunk of rows that starts at `front - n`.
        for front in (top + 2 - generations..bottom + stages).step_by(plan.chunk) {
            if travel == CHUNKS_IN_WINDOW * plan.chunk {
                self.window.copy_within(span(&(travel..travel + stages + 1)), 0);
                travel = 0;
            }
            let place = move |row: usize| row + travel + stages + 1 - front;
            let in_window = |rows: &Range<usize>| span(&(place(rows.start)..place(rows.end)));
            // Memory is too slow for a walk down the columns, so each stage fetches part of the
            // next chunk.
            let next = self.cells.len().min((front + plan.chunk) * row_len);
            for stage in 1..=stages {
                if is_beyond_cache {
                    let share = self.cells[next..].chunks(share).nth(stage - 1).unwrap_or_default();
                    share.iter().step_by(2).for_each(prefetch);
                }
                let spare = generations.saturating_sub(stage);
                let [above, below] =
                    self.edge_distance.map(|edge_distance| edge_distance.min(spare));
                let rows = front.saturating_sub(stage).max(top - above)
                    ..(front + plan.chunk).saturating_sub(stage).min(bottom + below);
                if rows.is_empty() {
                    continue;
                }
                if stage > generations {
                    self.cells[span(&rows)].copy_from_slice(&self.window[in_window(&rows)]);
                    continue;
                }
                let seen = rows.start - 1..rows.end + 1;
                let (source, target) = if stage % 2 == 1 {
                    (&self.cells[span(&seen)], &mut self.window[in_window(&rows)])
                } else {
                    for &wall in walls.iter().flatten().filter(|wall| seen.contains(wall)) {
                        self.window[in_window(&(wall..wall + 1))].fill(Lanes::ZERO);
                    }
                    (&self.window[in_window(&seen)], &mut self.cells[span(&rows)])
                };
                let (stepper, registers) =
                    (&plan.phases[(phase + stage - 1) % 2], &mut self.registers);
                let instructions = plan.instructions;
                instructions.run(StepRows {
                    layout,
                    stepper,
                    source,
                    target,
                    instructions,
                    registers,
                });
            }
            travel += plan.chunk;
        }
    }
}
