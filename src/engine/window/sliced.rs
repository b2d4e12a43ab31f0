//! Steps windows under a bit-sliced rule, all the cells of a window at once.

use std::ops::Range;

use super::two_state::{ByShuffles, TwoStateStep, next_by_count, row_above, row_below};
use super::{MAX_PLANES, Windows};
use crate::engine::kernel::{
    BATCH, Bits, Circuit, InstructionSet, Kernel, Lanes, Life, Registers, Stepper, Vector,
};

/// Conway's rule, in which a window never leaves the registers.
pub struct ConwayKernel<W> {
    pub windows: W,
    pub generations: u32,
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

/// How many windows are stepped together, which is as many as a circuit takes.
const GROUP: usize = BATCH / 4;

/// One bit plane of a group of windows, each of which has four vectors in turn.
type GroupPlane = [Lanes; BATCH];

/// Any bit-sliced rule, a group of windows at a time.
pub struct SlicedKernel<'a, W> {
    pub windows: W,
    pub phases: &'a [Stepper; 2],
    /// The generations to step from.
    pub span: Range<usize>,
    pub planes: usize,
    pub instructions: InstructionSet,
    pub registers: &'a mut Registers,
}

impl<W: Windows> Kernel for SlicedKernel<'_, W> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { mut windows, phases, span, planes, instructions, registers } = self;
        let mut all_planes = [[Lanes::ZERO; BATCH]; MAX_PLANES];
        let planes = &mut all_planes[..planes];
        for first in (0..windows.count()).step_by(GROUP) {
            let count = GROUP.min(windows.count() - first);
            for (plane, vectors) in planes.iter_mut().enumerate() {
                for (i, square) in squares(vectors, count).iter_mut().enumerate() {
                    store(windows.gather::<V>(first + i, plane), square);
                }
            }
            for generation in span.clone() {
                let stepper = &phases[generation % 2];
                instructions.run(StepGroup { stepper, planes, count, instructions, registers });
            }
            for (plane, vectors) in planes.iter_mut().enumerate() {
                for (i, square) in squares(vectors, count).iter().enumerate() {
                    windows.accept::<V>(first + i, plane, load(square));
                }
            }
        }
    }
}

/// The first `count` windows of a group.
#[inline(always)]
fn squares(plane: &mut GroupPlane, count: usize) -> &mut [[Lanes; 4]] {
    &mut plane.as_chunks_mut().0[..count]
}

#[inline(always)]
fn load<V: Vector>([a, b, c, d]: &[Lanes; 4]) -> [V; 4] {
    [V::load(a), V::load(b), V::load(c), V::load(d)]
}

#[inline(always)]
fn store<V: Vector>([a, b, c, d]: [V; 4], square: &mut [Lanes; 4]) {
    *square = [a.lanes(), b.lanes(), c.lanes(), d.lanes()];
}

/// Takes the first `count` windows of a group one generation on. It is a kernel of its own so that
/// it is compiled once, and not again for each kind of [`Windows`].
struct StepGroup<'a> {
    stepper: &'a Stepper,
    planes: &'a mut [GroupPlane],
    count: usize,
    instructions: InstructionSet,
    registers: &'a mut Registers,
}

impl Kernel for StepGroup<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { stepper, planes, count, instructions, registers } = self;
        let lowest = squares(&mut planes[0], count);
        match stepper {
            Stepper::Life => step_each::<V>(&Life, lowest),
            Stepper::Counts(masks) => step_each::<V>(&**masks, lowest),
            Stepper::Exceptions(rule) => step_each::<V>(&**rule, lowest),
            Stepper::Shuffles(tables) if tables.sees_corners() => {
                step_each::<V>(&ByShuffles::<true>(tables), lowest);
            }
            Stepper::Shuffles(tables) => step_each::<V>(&ByShuffles::<false>(tables), lowest),
            Stepper::Circuit(circuit) => step_by_circuit::<V>(circuit, registers, planes),
            Stepper::Aging(aging) => {
                let (cells, stepper) = (planes.as_flattened_mut(), &aging.two_state);
                let planes = &mut [[Lanes::ZERO; BATCH]];
                aging.find_live::<V>(cells, BATCH, &mut planes[0][..4 * count]);
                instructions.run(StepGroup { stepper, planes, count, instructions, registers });
                aging.age::<V>(cells, BATCH, &planes[0][..4 * count]);
            }
        }
    }
}

#[inline(always)]
fn step_each<V: Vector>(rule: &impl TwoStateStep, squares: &mut [[Lanes; 4]]) {
    for square in squares {
        store(rule.next_window::<V>(load(square)), square);
    }
}

#[inline(always)]
fn step_by_circuit<V: Vector>(
    circuit: &Circuit,
    registers: &mut Registers,
    planes: &mut [GroupPlane],
) {
    registers.fit(circuit);
    for (index, tap) in circuit.taps().iter().enumerate() {
        let (column, row) = (tap.site as usize % 3, tap.site as usize / 3);
        let (left, right) = (u32::from(column == 0), u32::from(column == 2));
        let input = registers.input(index);
        for (i, square) in squares(&mut planes[usize::from(tap.plane)], GROUP).iter().enumerate() {
            let [a, b, c, d] = load::<V>(square);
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
    for (plane, vectors) in planes.iter_mut().enumerate() {
        *vectors = *circuit.output(registers, plane);
    }
}
