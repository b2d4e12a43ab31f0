//! A board of up to 32 rows, turned on its side so that a column is one 32-bit lane.
//!
//! The classic board is then ten vectors. With k of them, column x is lane x / k of vector x % k,
//! so the columns to its left and right are the same lane of the vectors before and after.
//! Lanes beyond the board's width are held dead on a bounded board. On a torus they repeat the
//! first columns, and stay true copies because they have the same neighbors.
//!
//! The columns of a torus 13 wide, for which k is 2. Bit y of a lane is the cell in row y:
//!
//! ```text
//!             lane 0   1   2   3   4   5   6   7
//! vector 0         0   2   4   6   8  10  12  (1)     (n) is a copy of column n
//! vector 1         1   3   5   7   9  11  (0) (2)
//! ```

use super::grid::{CYCLES_BETWEEN_CLOCKS, Grid, GridSetup};
use crate::engine::EngineError;
use crate::engine::kernel::{
    CountMasks, InstructionSet, Kernel, Lanes, Life, Stepper, Sum, Totalistic, Vector,
};
use crate::pattern::Edges;

const LANES: usize = 8;

/// A board of up to 32 rows, with a column in each 32-bit lane.
pub struct Sideways {
    width: usize,
    height: u32,
    wraps: bool,
    /// The board's vectors, and a last one for the columns to the right of those.
    columns: Vec<Lanes>,
    /// The bits of each vector that may come alive.
    masks: Vec<Lanes>,
    /// The columns to the left of the first vector, and to the right of the last.
    seams: [Seam; 2],
    phases: [CountingStepper; 2],
    instructions: InstructionSet,
}

/// A [`Stepper`] that only counts neighbors, and so is the same on a board turned on its side.
pub enum CountingStepper {
    Life,
    Counts(Box<CountMasks>),
}

impl CountingStepper {
    fn new(stepper: &Stepper) -> Option<Self> {
        match stepper {
            Stepper::Life => Some(Self::Life),
            Stepper::Counts(masks) => Some(Self::Counts(masks.clone())),
            _ => None,
        }
    }
}

/// The vector from the far end moved by a lane, and one lane more from across the board's edge.
struct Seam {
    inner: LaneShuffle,
    edge: LaneShuffle,
}

/// A permutation of the lanes of one vector, in which the lanes that have no source are zero.
struct LaneShuffle {
    vector: usize,
    sources: Lanes,
    mask: Lanes,
}

impl LaneShuffle {
    fn new(vector: usize, source: impl Fn(usize) -> Option<usize>) -> Self {
        let lanes = |value: fn(usize) -> u32| {
            Lanes::from_u32s(std::array::from_fn(|lane| source(lane).map_or(0, value)))
        };
        Self { vector, sources: lanes(|source| source as u32), mask: lanes(|_| u32::MAX) }
    }

    #[inline(always)]
    fn take<V: Vector>(&self, columns: &[Lanes]) -> V {
        V::load(&columns[self.vector]).permute32(V::load(&self.sources)) & V::load(&self.mask)
    }
}

impl Sideways {
    /// The phases for [`Sideways::new`], if this grid suits both the board and the rule.
    pub fn phases_for(
        setup: &GridSetup,
        [even, odd]: &[Stepper; 2],
    ) -> Option<[CountingStepper; 2]> {
        if setup.size.height > 32 || ![Edges::TORUS, Edges::Dead].contains(&setup.board.edges) {
            return None;
        }
        Some([CountingStepper::new(even)?, CountingStepper::new(odd)?])
    }

    pub fn new(setup: GridSetup, phases: [CountingStepper; 2]) -> Result<Self, EngineError> {
        let (width, height) = (setup.size.width, setup.size.height as u32);
        let wraps = setup.board.edges == Edges::TORUS;
        // Vectors are stepped in twos.
        let k = width.div_ceil(LANES).next_multiple_of(2);
        setup.check_budget(2 * (k * size_of::<Lanes>()) as u128)?;
        let mut masks = setup.allocate(k)?;
        for (vector, mask) in masks.iter_mut().enumerate() {
            *mask = Lanes::from_u32s(std::array::from_fn(|lane| {
                if wraps || lane * k + vector < width { u32::MAX >> (32 - height) } else { 0 }
            }));
        }
        let edge = |lane: usize, column: usize| {
            LaneShuffle::new(column % k, |at| (wraps && at == lane).then_some(column / k))
        };
        let left = Seam {
            inner: LaneShuffle::new(k - 1, |lane| lane.checked_sub(1)),
            edge: edge(0, width - 1),
        };
        let right = Seam {
            inner: LaneShuffle::new(0, |lane| Some(lane + 1).filter(|&next| next < LANES)),
            edge: edge(LANES - 1, LANES * k % width),
        };
        let (columns, instructions) = (setup.allocate(k + 1)?, setup.instructions);
        Ok(Self {
            width,
            height,
            wraps,
            columns,
            masks,
            seams: [left, right],
            phases,
            instructions,
        })
    }

    /// The vector and lane of each column, from the left, and then of the spare ones.
    fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let k = self.masks.len();
        (0..LANES).flat_map(move |lane| (0..k).map(move |vector| (vector, lane)))
    }

    #[inline(always)]
    fn step<V: Vector>(columns: &mut [Lanes], board: &StepContext, rule: &impl Totalistic) {
        let [left, right] = board.seams;
        let before: V = left.inner.take::<V>(columns) | left.edge.take(columns);
        let after: V = right.inner.take::<V>(columns) | right.edge.take(columns);
        let k = board.masks.len();
        let columns = &mut columns[..=k];
        after.store(&mut columns[k]);

        let mut first = V::load(&columns[0]);
        let mut sums = [board.sum(before), board.sum(first)];
        for pair in 0..k / 2 {
            let at = 2 * pair;
            let (second, third) = (V::load(&columns[at + 1]), V::load(&columns[at + 2]));
            let lines = [sums[0], sums[1], board.sum(second), board.sum(third)];
            let next = rule.next_two(lines, [first, second]);
            (next[0] & V::load(&board.masks[at])).store(&mut columns[at]);
            (next[1] & V::load(&board.masks[at + 1])).store(&mut columns[at + 1]);
            (first, sums) = (third, [lines[2], lines[3]]);
        }
    }
}

/// What a step needs besides the cells.
struct StepContext<'a> {
    masks: &'a [Lanes],
    seams: &'a [Seam; 2],
    /// The shift between the top row and the bottom one, or 32 if they are not joined.
    wrap: u32,
}

impl StepContext<'_> {
    #[inline(always)]
    fn sum<V: Vector>(&self, columns: V) -> Sum<V> {
        let above = columns.shl32(1) | columns.shr32(self.wrap);
        let below = columns.shr32(1) | columns.shl32(self.wrap);
        Sum::of(columns, below, above)
    }
}

struct Steps<'a> {
    grid: &'a mut Sideways,
    generations: usize,
    phase: usize,
}

impl Kernel for Steps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Sideways { columns, masks, seams, phases, height, wraps, .. } = self.grid;
        let context = StepContext { masks, seams, wrap: if *wraps { *height - 1 } else { 32 } };
        for generation in self.phase..self.phase + self.generations {
            match &phases[generation % 2] {
                CountingStepper::Counts(masks) => Sideways::step::<V>(columns, &context, &**masks),
                CountingStepper::Life => Sideways::step::<V>(columns, &context, &Life),
            }
        }
    }
}

impl Grid for Sideways {
    fn clear(&mut self) {
        self.columns.fill(Lanes::ZERO);
    }

    fn get(&self, x: usize, y: usize) -> u8 {
        let k = self.masks.len();
        (self.columns[x % k].u32_at(x / k) >> y & 1) as u8
    }

    fn set(&mut self, x: usize, y: usize, state: u8) {
        let k = self.masks.len();
        // On a torus, the spare lanes hold copies of the column.
        let end = if self.wraps { LANES * k } else { self.width };
        for column in (x..end).step_by(self.width) {
            let (vector, lane) = (column % k, column / k);
            let (word, bit) = (&mut self.columns[vector].0[lane / 2], lane % 2 * 32 + y);
            *word = *word & !(1 << bit) | u64::from(state) << bit;
        }
    }

    fn write_row(&mut self, y: usize, row: &[u64]) {
        let columns_to_fill = if self.wraps { usize::MAX } else { self.width };
        for (x, (vector, lane)) in (0..self.width).cycle().take(columns_to_fill).zip(self.places())
        {
            let cell = row[x / 64] >> (x % 64) & 1;
            self.columns[vector].0[lane / 2] |= cell << (lane % 2 * 32 + y);
        }
    }

    fn read_row(&self, y: usize, row: &mut [u64]) {
        for (x, (vector, lane)) in (0..self.width).zip(self.places()) {
            row[x / 64] |= u64::from(self.columns[vector].u32_at(lane) >> y & 1) << (x % 64);
        }
    }

    fn occupied(&self, y: usize, marks: &mut [u64]) {
        self.read_row(y, marks);
    }

    fn population(&self) -> u64 {
        let columns = self.places().take(self.width);
        columns
            .map(|(vector, lane)| u64::from(self.columns[vector].u32_at(lane).count_ones()))
            .sum()
    }

    fn advance(&mut self, generations: u64, phase: usize) -> u64 {
        const CYCLES_A_VECTOR: usize = 8;
        let batch = CYCLES_BETWEEN_CLOCKS.div_ceil(CYCLES_A_VECTOR * self.columns.len());
        let generations = generations.min(batch as u64);
        self.instructions.run(Steps { grid: self, generations: generations as usize, phase });
        generations
    }
}
