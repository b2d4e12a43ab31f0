//! Takes a few interleaved rows one generation on. Nearly all of the engine's time is spent here.

use super::layout::RowLayout;
use super::{by_exceptions, by_shuffles};
use crate::engine::kernel::{
    AgingStepper, BATCH, Bits, Circuit, InstructionSet, Kernel, Lanes, Life, Pair, Registers,
    Stepper, Sum, Totalistic, Vector,
};

pub struct StepRows<'a> {
    pub layout: &'a RowLayout,
    pub stepper: &'a Stepper,
    /// The same rows as `target`, and one more above and below.
    pub source: &'a [Lanes],
    pub target: &'a mut [Lanes],
    pub instructions: InstructionSet,
    pub registers: &'a mut Registers,
}

/// Roughly how many processor cycles a vector takes.
pub fn cost(stepper: &Stepper) -> usize {
    match stepper {
        Stepper::Circuit(circuit) => 10 + circuit.cost() * 3 / 2,
        Stepper::Aging(aging) => aging.cost() + cost(&aging.two_state),
        Stepper::Shuffles(tables) => tables.cost(),
        Stepper::Exceptions(rule) => rule.cost(),
        Stepper::Counts(_) => 15,
        Stepper::Life => 6,
    }
}

impl Kernel for StepRows<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let StepRows { layout, stepper, source, target, instructions, registers } = self;
        match stepper {
            Stepper::Life => by_count::<V>(&Life, layout, source, target),
            Stepper::Counts(masks) => by_count::<V>(&**masks, layout, source, target),
            Stepper::Exceptions(rule) => by_exceptions::step::<V>(rule, layout, source, target),
            Stepper::Shuffles(tables) => by_shuffles::step::<V>(tables, layout, source, target),
            Stepper::Aging(aging) => {
                by_aging::<V>(aging, layout, source, target, instructions, registers)
            }
            Stepper::Circuit(circuit) if V::Wide::VECTORS > 1 && layout.vectors % 2 == 0 => {
                by_circuit::<V, V::Wide>(circuit, layout, source, target, registers)
            }
            Stepper::Circuit(circuit) => {
                by_circuit::<V, V>(circuit, layout, source, target, registers)
            }
        }
        layout.update_seams::<V>(target);
    }
}

/// Steps the live cells as a board of one plane, and then ages the others.
#[inline(always)]
fn by_aging<V: Vector>(
    aging: &AgingStepper,
    layout: &RowLayout,
    source: &[Lanes],
    target: &mut [Lanes],
    instructions: InstructionSet,
    registers: &mut Registers,
) {
    let (line_len, mut one_plane) = (layout.line_len(), *layout);
    one_plane.planes = 1;
    let (read, written) = (source.len() / layout.planes, target.len() / layout.planes);
    let mut spare = std::mem::take(&mut registers.spare);
    spare.resize(spare.len().max(read + written), Lanes::ZERO);
    let (live, lives) = spare[..read + written].split_at_mut(read);
    aging.find_live::<V>(source, line_len, live);
    instructions.run(StepRows {
        layout: &one_plane,
        stepper: &aging.two_state,
        source: live,
        target: lives,
        instructions,
        registers,
    });
    target.copy_from_slice(&source[layout.row_len()..][..target.len()]);
    aging.age::<V>(target, line_len, lives);
    registers.spare = spare;
}

/// Goes down the columns of vectors, so that a row's sum stays in registers for all three uses.
/// Two columns side by side share part of that sum.
#[inline(always)]
fn by_count<V: Vector>(
    rule: &impl Totalistic,
    layout: &RowLayout,
    source: &[Lanes],
    target: &mut [Lanes],
) {
    let stride = layout.line_len();
    let rows = target.len() / stride;
    let source = &source[..(rows + 2) * stride];
    let (wide, mut left) = (V::Wide::VECTORS, 0);
    while left + 2 * wide <= layout.vectors {
        ColumnWalk { source, target, stride, rows, left }.go::<V::Wide, 2>(rule);
        left += 2 * wide;
    }
    if wide > 1 && left + wide <= layout.vectors {
        ColumnWalk { source, target, stride, rows, left }.go::<V::Wide, 1>(rule);
        left += wide;
    }
    if left < layout.vectors {
        ColumnWalk { source, target, stride, rows, left }.go::<V, 1>(rule);
    }
}

/// A way down one or two columns of registers. Checking its indices would add a third to the
/// instructions in the hottest loop.
struct ColumnWalk<'a> {
    /// At least `rows + 2` lines.
    source: &'a [Lanes],
    /// At least `rows` lines.
    target: &'a mut [Lanes],
    stride: usize,
    rows: usize,
    /// The vector before the first. The one after the last is also within the line.
    left: usize,
}

/// The sums of a row and of the one below it, and the cells of that one.
type RowSums<R, const N: usize> = ([Sum<R>; N], [Sum<R>; N], [R; N]);

#[allow(unsafe_code)]
impl ColumnWalk<'_> {
    #[inline(always)]
    fn go<R: Bits, const N: usize>(mut self, rule: &impl Totalistic) {
        let mut known: RowSums<R, N> = (self.sums(0), self.sums(1), self.cells(1));
        let mut row = 0;
        // With registers enough for four rows, the sums need not move from one to another.
        while R::HAS_TERNARY && row + 3 < self.rows {
            known = self.two_rows(rule, row, known);
            known = self.two_rows(rule, row + 2, known);
            row += 4;
        }
        while row + 1 < self.rows {
            known = self.two_rows(rule, row, known);
            row += 2;
        }
        if row < self.rows {
            let ((above, level, _), below) = (known, self.sums::<R, N>(row + 2));
            for (i, center) in self.cells::<R, N>(row + 1).into_iter().enumerate() {
                self.write(row, i, rule.next([above[i], level[i], below[i]], center));
            }
        }
    }

    #[inline(always)]
    fn two_rows<R: Bits, const N: usize>(
        &mut self,
        rule: &impl Totalistic,
        row: usize,
        (above, level, upper): RowSums<R, N>,
    ) -> RowSums<R, N> {
        let (below, lower) = (self.sums::<R, N>(row + 2), self.cells::<R, N>(row + 2));
        // With few registers, it is better to fetch the cells again than to keep them.
        let upper = if R::HAS_TERNARY { upper } else { self.cells(row + 1) };
        let mut pairs = [Pair::of(level[0], below[0]); N];
        for i in 0..N {
            pairs[i] = Pair::of(level[i], below[i]);
            self.write(row, i, rule.decide(pairs[i], above[i], upper[i]));
        }
        let (lowest, next) = (self.sums::<R, N>(row + 3), self.cells::<R, N>(row + 3));
        let lower = if R::HAS_TERNARY { lower } else { self.cells(row + 2) };
        for i in 0..N {
            self.write(row + 1, i, rule.decide(pairs[i], lowest[i], lower[i]));
        }
        (below, lowest, next)
    }

    #[inline(always)]
    fn sums<R: Bits, const N: usize>(&self, row: usize) -> [Sum<R>; N] {
        let mut sums = [Sum::of(self.read(row, 1), self.read(row, 2), self.read(row, 0)); N];
        if N == 2 {
            let at = R::VECTORS;
            sums[N - 1] =
                Sum::of(self.read(row, at), self.read(row, at + 1), self.read(row, at + 2));
        }
        sums
    }

    #[inline(always)]
    fn cells<R: Bits, const N: usize>(&self, row: usize) -> [R; N] {
        let mut cells = [self.read(row, 1); N];
        cells[N - 1] = self.read(row, (N - 1) * R::VECTORS + 1);
        cells
    }

    #[inline(always)]
    fn read<R: Bits>(&self, row: usize, vector: usize) -> R {
        let index = row * self.stride + self.left + vector;
        // SAFETY: `go` keeps to the rows and columns that the fields promise.
        R::load_from(unsafe { self.source.get_unchecked(index..index + R::VECTORS) })
    }

    #[inline(always)]
    fn write<R: Bits>(&mut self, row: usize, column: usize, next: R) {
        let index = row * self.stride + self.left + 1 + column * R::VECTORS;
        // SAFETY: as for `read`.
        next.store_to(unsafe { self.target.get_unchecked_mut(index..index + R::VECTORS) });
    }
}

/// A line must be a whole number of `R`s.
#[inline(always)]
#[allow(unsafe_code)]
fn by_circuit<V: Vector, R: Bits>(
    circuit: &Circuit,
    layout: &RowLayout,
    source: &[Lanes],
    target: &mut [Lanes],
    registers: &mut Registers,
) {
    registers.fit(circuit);
    let (line_len, row_len, width) = (layout.line_len(), layout.row_len(), R::VECTORS);
    let (mut row, mut column) = (0, 0);
    while row < target.len() {
        // The top left of each register's neighborhood. A short last batch repeats its first.
        let (mut corners, mut reach) = ([row + column; BATCH], 0);
        let corners = &mut corners[..BATCH / width];
        for corner in &mut *corners {
            if row < target.len() {
                (*corner, reach) = (row + column, row + column + width);
                column += width;
                if column >= layout.vectors {
                    (row, column) = (row + row_len, 0);
                }
            }
        }
        for (index, tap) in circuit.taps().iter().enumerate() {
            let (dx, dy) = (tap.site as usize % 3, tap.site as usize / 3);
            let start = dy * row_len + usize::from(tap.plane) * line_len + dx;
            let (source, input) = (&source[start..][..reach], registers.input(index));
            for (i, &corner) in corners.iter().enumerate() {
                // SAFETY: no corner's vectors lie beyond `reach`.
                let vectors = unsafe { source.get_unchecked(corner..corner + width) };
                R::load_from(vectors).store_to(&mut input[i * width..]);
            }
        }
        circuit.run::<V>(registers);
        for plane in 0..layout.planes {
            let target = &mut target[plane * line_len + 1..];
            let output = circuit.output(registers, plane);
            for (i, &corner) in corners.iter().enumerate() {
                R::load_from(&output[i * width..]).store_to(&mut target[corner..]);
            }
        }
    }
}
