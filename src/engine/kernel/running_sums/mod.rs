//! Larger than Life and HROT, without visiting every cell of every neighborhood.
//!
//! The cells around each cell are counted from running sums: by `square` in a square, and by
//! `filter` in any other shape. Then `next_states` applies the rule. All of it is done in the
//! narrowest `lanes` that hold a count, which for a square is 8 bits up to range 7, and 16 bits up
//! to range 127.

mod count_classes;
mod filter;
mod formula;
mod growth;
mod lanes;
mod next_states;
mod planning;
mod square;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::marker::PhantomData;

use filter::SumFilter;
use lanes::CHUNK;
use next_states::CountOutcomes;
use square::SquareSums;

use super::lane::Lane;
use super::{InstructionSet, Kernel, Patch, Vector};
use crate::rule::graph::Circumstances;
use crate::rule::{LargerThanLife, RangeShape};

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
    reach: usize,
    growth: usize,
    lane_bytes: usize,
    method: SumMethod,
    outcomes: CountOutcomes,
}

#[derive(Debug)]
enum SumMethod {
    Square(SquareSums),
    Filter(SumFilter),
}

/// What a live cell adds to its own sum here, beyond its weight. It fills the hole in a solid shape.
fn own_weight(rule: &LargerThanLife) -> i32 {
    use RangeShape::{Checkerboard, Custom, Gaussian, Hash, Weighted};
    (!matches!(rule.shape, Checkerboard | Hash | Gaussian | Custom(_) | Weighted(_))).into()
}

impl RunningSums {
    /// `phase` is one of [`LargerThanLife::phases`].
    pub fn new(phase: &LargerThanLife) -> Self {
        let (reach, own) = (phase.reach() as usize, own_weight(phase));
        let method = match phase.shape {
            RangeShape::Square => SumMethod::Square(SquareSums::new(2 * reach + 1)),
            _ => SumMethod::Filter(planning::plan(phase, own)),
        };
        let excess = own as u32 - u32::from(phase.counts_center);
        let lane_bytes = match phase.max_count() + excess + phase.max_deficit() {
            0..0xff => 1,
            0xff..0xffff => 2,
            _ => 4,
        };
        let outcomes = CountOutcomes::new(phase, excess);
        Self { reach, growth: growth::growth(phase), lane_bytes, method, outcomes }
    }

    pub fn reach(&self) -> usize {
        self.reach
    }

    /// See [`super::ByteRule::growth`].
    pub fn growth(&self) -> usize {
        self.growth
    }

    /// Roughly how many processor cycles a cell takes.
    pub fn cost(&self) -> usize {
        let reads = match &self.method {
            SumMethod::Square(square) => square.reads(),
            SumMethod::Filter(filter) => filter.reads(),
        };
        ((reads + self.outcomes.reads()) * self.lane_bytes).div_ceil(CHUNK)
    }

    /// The memory that stepping a patch of this width takes.
    pub fn scratch_bytes(&self, width: usize) -> usize {
        let width = width.min(self.strip_width());
        let lanes = match &self.method {
            SumMethod::Square(square) => square.scratch_lanes(width, self.lane_bytes),
            SumMethod::Filter(filter) => filter.scratch_lanes(width),
        };
        lanes * self.lane_bytes + CACHE_LINE
    }

    fn strip_width(&self) -> usize {
        STRIP_WIDTH.max(4 * self.reach)
    }

    /// Writes the patch's next generation to its target.
    pub fn step(&self, instructions: InstructionSet, patch: Patch) {
        let margins = 2 * self.reach;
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
            let corner = Circumstances { x: patch.corner.x + left as i64, ..patch.corner };
            let (patch, scratch) =
                (Patch { width, source, target, corner, ..patch }, &mut memory[unaligned..]);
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

impl<T: Lane> Kernel for StripSums<'_, T> {
    type Output = ();

    // These are plain loops, which the compiler vectorizes for the chosen instruction set.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self(sums, patch, scratch, _) = self;
        let (rule, scratch) = (sums.outcomes.narrowed::<T>(), bytemuck::cast_slice_mut(scratch));
        match &sums.method {
            SumMethod::Square(square) => square.step(rule, patch, scratch),
            SumMethod::Filter(filter) => filter.step(rule, patch, scratch),
        }
    }
}
