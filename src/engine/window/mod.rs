//! Steps 32x32 windows of cells: the base case of HashLife, and a visit to a tile.
//!
//! A window knows nothing of what lies around it, so each generation spoils one more ring of its
//! cells, and the caller keeps only the middle. One bit plane of a window is four vectors: row y
//! is lane y / 4 of vector y % 4. The rows above and below a vector are then simply the vectors
//! before and after it, and only the first and last need a shuffle.
//!
//! ```text
//!             lane 0   lane 1   ...   lane 7      A lane is one row of 32 cells,
//! vector 0    row 0    row 4          row 28      with its leftmost cell in the
//! vector 1    row 1    row 5          row 29      lowest bit.
//! vector 2    row 2    row 6          row 30
//! vector 3    row 3    row 7          row 31
//! ```

mod by_bytes;
mod memo;
mod sparse;

use std::sync::Arc;

pub use by_bytes::refusal_of_graph;
pub use memo::{Memo, mix};

use super::kernel::{
    BATCH, Bits, ByteRule, Circuit, CompiledRule, InstructionSet, Kernel, Lanes, Life, Registers,
    Stepper, Sum, Totalistic, Vector, planes_for,
};
use super::{EngineError, EngineKind};
use crate::pattern::Point;
use crate::rule::graph::Circumstances;
use crate::rule::{Family, Rule, Table};

/// The width and height of a window, in cells.
pub const SIDE: usize = 32;
/// The bit planes that hold the most states a rule can have, which is 256.
pub const MAX_PLANES: usize = 8;

/// Past this cost of a table's circuit, it is quicker to look up only the cells that may change.
const MAX_CIRCUIT_COST: usize = 250;

/// One bit plane of a 32x32 window, in memory. Row y is lane y / 4 of vector y % 4.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Square(pub [Lanes; 4]);

impl Square {
    pub fn row(&self, y: usize) -> u32 {
        self.0[y % 4].u32_at(y / 4)
    }

    /// Flips the cells of row `y` that `bits` marks.
    pub fn flip(&mut self, y: usize, bits: u32) {
        self.0[y % 4].0[y / 8] ^= u64::from(bits) << ((y & 4) * 8);
    }

    #[inline(always)]
    pub fn load<V: Vector>(&self) -> [V; 4] {
        [V::load(&self.0[0]), V::load(&self.0[1]), V::load(&self.0[2]), V::load(&self.0[3])]
    }

    #[inline(always)]
    pub fn of<V: Vector>(rows: [V; 4]) -> Self {
        Self([rows[0].lanes(), rows[1].lanes(), rows[2].lanes(), rows[3].lanes()])
    }
}

/// Where windows come from, and where they go once stepped. Mark the methods `#[inline(always)]`.
pub trait Windows {
    fn count(&self) -> usize;
    /// One bit plane of window `index`, with its margin filled in.
    fn gather<V: Vector>(&self, index: usize, plane: usize) -> [V; 4];
    /// Receives one bit plane of window `index`, after the step.
    fn accept<V: Vector>(&mut self, index: usize, plane: usize, rows: [V; 4]);
}

/// How the cells of a window are computed.
enum WindowMethod {
    /// All at once, by the steppers for even generations and for odd ones.
    Sliced([Stepper; 2]),
    /// One at a time, and only next to a change.
    Sparse(Table),
    /// At a byte a cell, for a graph.
    Bytes(ByteRule),
}

/// A rule, ready to step windows. A clone shares the rule, and has working space of its own.
#[derive(Clone)]
pub struct WindowRule {
    source: Rule,
    method: Arc<WindowMethod>,
    instructions: InstructionSet,
    planes: usize,
    alternates: bool,
    /// The parity of the coordinates of every window's top left cell, if the rule asks for it.
    parity: Point,
    registers: Registers,
}

impl WindowRule {
    /// Fails, with an error that names `engine`, if the rule cannot be stepped in windows.
    pub fn new(rule: &Rule, engine: EngineKind) -> Result<Self, EngineError> {
        let unsuited = |reason: &str| Err(EngineError::Unsuited { engine, reason: reason.into() });
        let method = match rule.family() {
            Family::LargerThanLife(_) => return unsuited(SEES_FAR),
            Family::Graph(_) if let Some(reason) = refusal_of_graph(rule) => {
                return unsuited(reason);
            }
            Family::Graph(_) => match CompiledRule::new(rule) {
                CompiledRule::Sliced(phases) => WindowMethod::Sliced(phases),
                CompiledRule::Bytes([rule, _]) => WindowMethod::Bytes(rule),
            },
            Family::Table(table) if table.next(&[0; 9]) != 0 => return unsuited(FROM_NOTHING),
            Family::Table(table) => match Stepper::phases_of_table(table, MAX_CIRCUIT_COST) {
                Some(phases) => WindowMethod::Sliced(phases),
                None => WindowMethod::Sparse(table.clone()),
            },
            Family::Generations { transitions, states } => {
                WindowMethod::Sliced(Stepper::phases(transitions, *states))
            }
        };
        Ok(Self {
            source: rule.clone(),
            method: Arc::new(method),
            instructions: InstructionSet::best(),
            planes: planes_for(rule.states()),
            alternates: rule.alternates() || rule.time_period() == Some(2),
            parity: Point::ORIGIN,
            registers: Registers::default(),
        })
    }

    #[cfg(test)]
    pub fn using(self, instructions: InstructionSet) -> Self {
        Self { instructions, ..self }
    }

    pub fn instructions(&self) -> InstructionSet {
        self.instructions
    }

    pub fn source(&self) -> &Rule {
        &self.source
    }

    /// Whether it computes all the cells of a window at once.
    pub fn is_sliced(&self) -> bool {
        matches!(*self.method, WindowMethod::Sliced(_))
    }

    /// Whether a step takes much longer than finding it in a [`Memo`].
    pub fn is_costly(&self) -> bool {
        !matches!(*self.method, WindowMethod::Sliced([Stepper::Life | Stepper::Counts(_), _]))
    }

    pub fn planes(&self) -> usize {
        self.planes
    }

    /// Whether odd generations obey another rule than even ones.
    pub fn alternates(&self) -> bool {
        self.alternates
    }

    /// Notes that windows start an even distance from `point`. Returns whether that changes their
    /// futures, so that any that were remembered are wrong.
    pub fn align_with(&mut self, point: Point) -> bool {
        let parity = Point::new(point.x & 1, point.y & 1);
        self.source.uses_place() && std::mem::replace(&mut self.parity, parity) != parity
    }

    /// Advances all the windows. `phase` is 1 if the first of the generations is odd.
    #[inline(always)]
    pub fn step(&mut self, windows: impl Windows, generations: u32, phase: usize) {
        let (instructions, planes) = (self.instructions, self.planes);
        match &*self.method {
            WindowMethod::Sliced([Stepper::Life, Stepper::Life]) => {
                instructions.run(ConwayKernel { windows, generations });
            }
            WindowMethod::Sliced(phases) => {
                let registers = &mut self.registers;
                let span = phase..phase + generations as usize;
                instructions.run(SlicedKernel { windows, phases, span, planes, registers });
            }
            WindowMethod::Sparse(table) => {
                let step = &|planes: &mut [Square], count| sparse::step(table, planes, count);
                instructions.run(sparse::OneByOne { windows, step, generations, planes });
            }
            WindowMethod::Bytes(rule) => {
                let corner = Circumstances::default().at(self.parity).later(phase as u64);
                let step = &|planes: &mut [Square], count| {
                    by_bytes::step(rule, instructions, corner, planes, count);
                };
                instructions.run(sparse::OneByOne { windows, step, generations, planes });
            }
        }
    }
}

const SEES_FAR: &str = "it looks only at the nearest neighbors";

/// The reason for refusing a rule that gives birth in empty space, which windows never look at.
pub const FROM_NOTHING: &str = "the rule makes cells out of nothing, so it needs the dense engine, on a finite board of ordinary size";

/// The rows above those of a window's first vector, given its last. A wide register holds two
/// windows side by side.
#[inline(always)]
fn row_above<V: Bits>(last: V) -> V {
    let sources = [[7, 0, 1, 2, 3, 4, 5, 6], [15, 8, 9, 10, 11, 12, 13, 14]];
    last.permute32(V::load_from(&[Lanes::from_u32s(sources[0]), Lanes::from_u32s(sources[1])]))
}

/// The rows below those of a window's last vector, given its first.
#[inline(always)]
fn row_below<V: Bits>(first: V) -> V {
    let sources = [[1, 2, 3, 4, 5, 6, 7, 0], [9, 10, 11, 12, 13, 14, 15, 8]];
    first.permute32(V::load_from(&[Lanes::from_u32s(sources[0]), Lanes::from_u32s(sources[1])]))
}

/// For each cell, how many of it and its left and right neighbors are alive.
#[inline(always)]
fn sum<V: Bits>(row: V) -> Sum<V> {
    Sum::of(row, row.shr32(1), row.shl32(1))
}

/// Takes a window one generation on, under a two-state rule that only counts neighbors.
#[inline(always)]
fn next_by_count<V: Bits>(rule: &impl Totalistic, rows: [V; 4]) -> [V; 4] {
    let [a, b, c, d] = [sum(rows[0]), sum(rows[1]), sum(rows[2]), sum(rows[3])];
    let above = Sum { ones: row_above(d.ones), twos: row_above(d.twos) };
    let below = Sum { ones: row_below(a.ones), twos: row_below(a.twos) };
    let [first, second] = rule.next_two([above, a, b, c], [rows[0], rows[1]]);
    let [third, fourth] = rule.next_two([b, c, d, below], [rows[2], rows[3]]);
    [first, second, third, fourth]
}

/// Conway's rule, in which a window never leaves the registers.
struct ConwayKernel<W> {
    windows: W,
    generations: u32,
}

impl<W: Windows> Kernel for ConwayKernel<W> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let count = self.windows.count();
        // Two at a time, which fills a wide register, or the waits between the steps of one.
        for index in (1..count).step_by(2) {
            let mut first = self.windows.gather::<V>(index - 1, 0);
            let mut second = self.windows.gather::<V>(index, 0);
            if V::Wide::VECTORS == 2 {
                let mut both = [V::Wide::zero(); 4];
                for j in 0..4 {
                    both[j] = V::widen([first[j], second[j]]);
                }
                for _ in 0..self.generations {
                    both = next_by_count(&Life, both);
                }
                for j in 0..4 {
                    [first[j], second[j]] = V::narrow(both[j]);
                }
            } else {
                for _ in 0..self.generations {
                    first = next_by_count(&Life, first);
                    second = next_by_count(&Life, second);
                }
            }
            self.windows.accept(index - 1, 0, first);
            self.windows.accept(index, 0, second);
        }
        if count % 2 == 1 {
            let mut rows = self.windows.gather::<V>(count - 1, 0);
            for _ in 0..self.generations {
                rows = next_by_count(&Life, rows);
            }
            self.windows.accept(count - 1, 0, rows);
        }
    }
}

/// How many windows go through a circuit together.
const GROUP: usize = BATCH / 4;

/// Any bit-sliced rule, a group of windows at a time.
struct SlicedKernel<'a, W> {
    windows: W,
    phases: &'a [Stepper; 2],
    /// The generations to step from.
    span: std::ops::Range<usize>,
    planes: usize,
    registers: &'a mut Registers,
}

impl<W: Windows> Kernel for SlicedKernel<'_, W> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let mut all_planes = [[Square::default(); GROUP]; MAX_PLANES];
        let planes = &mut all_planes[..self.planes];
        for first in (0..self.windows.count()).step_by(GROUP) {
            let count = GROUP.min(self.windows.count() - first);
            for (plane, squares) in planes.iter_mut().enumerate() {
                for (i, square) in squares[..count].iter_mut().enumerate() {
                    *square = Square::of(self.windows.gather::<V>(first + i, plane));
                }
            }
            for generation in self.span.clone() {
                match &self.phases[generation % 2] {
                    Stepper::Life => step_by_count::<V>(&Life, &mut planes[0][..count]),
                    Stepper::Counts(masks) => step_by_count::<V>(&**masks, &mut planes[0][..count]),
                    Stepper::Circuit(circuit) => step_circuit::<V>(circuit, self.registers, planes),
                }
            }
            for (plane, squares) in planes.iter().enumerate() {
                for (i, square) in squares[..count].iter().enumerate() {
                    self.windows.accept::<V>(first + i, plane, square.load());
                }
            }
        }
    }
}

#[inline(always)]
fn step_by_count<V: Vector>(rule: &impl Totalistic, squares: &mut [Square]) {
    for square in squares {
        *square = Square::of(next_by_count::<V>(rule, square.load()));
    }
}

#[inline(always)]
fn step_circuit<V: Vector>(
    circuit: &Circuit,
    registers: &mut Registers,
    planes: &mut [[Square; GROUP]],
) {
    registers.fit(circuit);
    for (index, tap) in circuit.taps().iter().enumerate() {
        let (column, row) = (tap.site as usize % 3, tap.site as usize / 3);
        let (left, right) = (u32::from(column == 0), u32::from(column == 2));
        let input = registers.input(index);
        for (i, square) in planes[usize::from(tap.plane)].iter().enumerate() {
            let [a, b, c, d] = square.load::<V>();
            let rows = match row {
                0 => [row_above(d), a, b, c],
                1 => [a, b, c, d],
                _ => [b, c, d, row_below(a)],
            };
            for j in (0..4 / V::Wide::VECTORS).map(|turn| turn * V::Wide::VECTORS) {
                let wide = V::widen([rows[j], rows[(j + 1) % 4]]);
                wide.shl32(left).shr32(right).store_to(&mut input[4 * i + j..]);
            }
        }
    }
    circuit.run::<V>(registers);
    for (plane, squares) in planes.iter_mut().enumerate() {
        let (outputs, _) = circuit.output(registers, plane).as_chunks();
        for (square, output) in squares.iter_mut().zip(outputs) {
            square.0 = *output;
        }
    }
}

/// The indices of the set bits, the lowest first.
#[inline(always)]
pub fn set_bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
