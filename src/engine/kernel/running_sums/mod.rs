//! Larger than Life, without visiting every cell of every neighborhood.
//!
//! The live cells around each cell are counted from running sums: by `square` in a square, and by
//! `outline` in any other shape. Then `next_states` applies the rule. All of it is done in the
//! narrowest `lanes` that hold a count, which for a square is 8 bits up to range 7, and 16 bits up
//! to range 127.

mod lanes;
mod next_states;
mod outline;
mod square;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::marker::PhantomData;

use lanes::{CHUNK, CountLane};
use next_states::NextStates;
use outline::{ColumnRun, OutlineSums};
use square::SquareSums;

use super::{InstructionSet, Kernel, Patch, Vector};
use crate::rule::{LargerPhase, RangeShape};

/// A patch is stepped in strips of this many columns, or of four times the range if that is more.
/// That bounds the memory for sums.
const STRIP_WIDTH: usize = 2048;
/// A thread keeps its memory for sums from one patch to the next, up to this size.
const MAX_KEPT_BYTES: usize = 1 << 20;
const CACHE_LINE: usize = 64;

thread_local! {
    static SCRATCH: Cell<Vec<u32>> = const { Cell::new(Vec::new()) };
}

/// One generation's step under a Larger than Life rule.
#[derive(Debug)]
pub struct RunningSums {
    range: usize,
    growth: usize,
    lane_bytes: usize,
    method: SumMethod,
    next_states: NextStates<u32>,
}

#[derive(Debug)]
enum SumMethod {
    Square(SquareSums),
    Outline(OutlineSums),
}

impl RunningSums {
    pub fn new(phase: &LargerPhase) -> Self {
        let range = phase.rule.range as usize;
        let side = 2 * range + 1;
        // Each shape is the same with its rows and columns exchanged.
        let run = |x: usize| {
            let half = phase.rule.half_width(x.abs_diff(range) as u32) as usize;
            ColumnRun { x, top: range - half, bottom: range + half }
        };
        let runs: Vec<_> = (0..side).map(run).collect();
        let cells_in = |runs: &[ColumnRun]| {
            runs.iter().map(|run| (run.bottom - run.top + 1) as u32).sum::<u32>()
        };
        let max_count = cells_in(&runs);
        // A cell that is d to the right of all live cells sees them in `range + 1 - d` columns.
        let min_birth = if phase.is_negated { 0 } else { *phase.rule.birth.start() };
        let growth = (1..=range).filter(|&columns| cells_in(&runs[..columns]) >= min_birth).count();
        let method = match phase.rule.shape {
            RangeShape::Square => SumMethod::Square(SquareSums::new(side)),
            _ => SumMethod::Outline(OutlineSums::new(side, &runs)),
        };
        let lane_bytes = match max_count {
            0..0xff => 1,
            0xff..0xffff => 2,
            _ => 4,
        };
        Self { range, growth, lane_bytes, method, next_states: NextStates::new(phase, max_count) }
    }

    pub fn range(&self) -> usize {
        self.range
    }

    /// See [`super::ByteRule::growth`].
    pub fn growth(&self) -> usize {
        self.growth
    }

    /// Roughly how many processor cycles a cell takes.
    pub fn cost(&self) -> usize {
        let reads = match &self.method {
            SumMethod::Square(square) => square.reads(),
            SumMethod::Outline(outline) => outline.reads(),
        };
        (reads * self.lane_bytes).div_ceil(CHUNK)
    }

    /// The memory that stepping a patch of this width takes.
    pub fn scratch_bytes(&self, width: usize) -> usize {
        let width = width.min(self.strip_width());
        let lanes = match &self.method {
            SumMethod::Square(square) => square.scratch_lanes(width, self.lane_bytes),
            SumMethod::Outline(outline) => outline.scratch_lanes(width),
        };
        lanes * self.lane_bytes + CACHE_LINE
    }

    fn strip_width(&self) -> usize {
        STRIP_WIDTH.max(4 * self.range)
    }

    /// Writes the patch's next generation to its target.
    pub fn step(&self, instructions: InstructionSet, patch: Patch) {
        let margins = 2 * self.range;
        let length = (patch.height + margins - 1) * patch.source_stride + patch.width + margins;
        let padded;
        let source = if patch.source.len() < length + Patch::SLACK {
            padded = [&patch.source[..length], &[0; Patch::SLACK]].concat();
            &padded
        } else {
            patch.source
        };
        let (mut memory, words) = (SCRATCH.take(), self.scratch_bytes(patch.width).div_ceil(4));
        if memory.len() < words {
            memory = vec![0; words];
        }
        let unaligned = memory.as_ptr().addr().wrapping_neg() % CACHE_LINE / 4;
        let mut left = 0;
        while left < patch.width {
            let width = self.strip_width().min(patch.width - left);
            let (source, target) = (&source[left..], &mut patch.target[left..]);
            let (patch, scratch) =
                (Patch { width, source, target, ..patch }, &mut memory[unaligned..]);
            match self.lane_bytes {
                1 => instructions.run(StripSums::<u8>(self, patch, scratch, PhantomData)),
                2 => instructions.run(StripSums::<u16>(self, patch, scratch, PhantomData)),
                _ => instructions.run(StripSums::<u32>(self, patch, scratch, PhantomData)),
            }
            left += width;
        }
        if 4 * memory.len() <= MAX_KEPT_BYTES {
            SCRATCH.set(memory);
        }
    }
}

/// Steps one strip in lanes of `T`, with the given memory for its sums.
struct StripSums<'a, T>(&'a RunningSums, Patch<'a>, &'a mut [u32], PhantomData<T>);

impl<T: CountLane> Kernel for StripSums<'_, T> {
    type Output = ();

    // These are plain loops, which the compiler vectorizes for the chosen instruction set.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self(sums, patch, scratch, _) = self;
        let (rule, scratch) = (sums.next_states.narrowed::<T>(), bytemuck::cast_slice_mut(scratch));
        match &sums.method {
            SumMethod::Square(square) => square.step(rule, patch, scratch),
            SumMethod::Outline(outline) => outline.step(rule, patch, scratch),
        }
    }
}
