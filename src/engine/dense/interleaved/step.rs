//! Takes a few interleaved rows one generation on. Nearly all of the engine's time is spent here.

use super::layout::Layout;
use crate::engine::kernel::{
    BATCH, Bits, Circuit, Lanes, Life, Pair, Registers, Stepper, Sum, Task, Totalistic, Vector,
};

pub struct Step<'a> {
    pub layout: &'a Layout,
    pub stepper: &'a Stepper,
    /// The same rows as `target`, and one more above and below.
    pub source: &'a [Lanes],
    pub target: &'a mut [Lanes],
    pub registers: &'a mut Registers,
}

/// Roughly how many processor cycles a vector takes.
pub fn cost(stepper: &Stepper) -> usize {
    match stepper {
        Stepper::Circuit(circuit) => 10 + circuit.cost() * 3 / 2,
        Stepper::Counts(_) => 15,
        _ => 6,
    }
}

impl Task for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Step { layout, stepper, source, target, registers } = self;
        match stepper {
            Stepper::Life => by_count::<V>(&Life, layout, source, target),
            Stepper::Counts(masks) => by_count::<V>(&**masks, layout, source, target),
            Stepper::Circuit(circuit) => {
                by_circuit::<V>(circuit, layout, source, target, registers)
            }
            // Such a rule is given the grid of bytes instead of this one.
            Stepper::Bytes(_) => {}
        }
        layout.join::<V>(target);
    }
}

/// Goes down the columns of vectors, so that a row's sum stays in registers for all three uses.
/// Two columns side by side share part of that sum.
#[inline(always)]
fn by_count<V: Vector>(
    rule: &impl Totalistic,
    layout: &Layout,
    source: &[Lanes],
    target: &mut [Lanes],
) {
    let stride = layout.line_len();
    let rows = target.len() / stride;
    let source = &source[..(rows + 2) * stride];
    let (wide, mut left) = (V::Wide::VECTORS, 0);
    while left + 2 * wide <= layout.vectors {
        Walk { source, target, stride, rows, left }.go::<V::Wide, 2>(rule);
        left += 2 * wide;
    }
    if wide > 1 && left + wide <= layout.vectors {
        Walk { source, target, stride, rows, left }.go::<V::Wide, 1>(rule);
        left += wide;
    }
    if left < layout.vectors {
        Walk { source, target, stride, rows, left }.go::<V, 1>(rule);
    }
}

/// A way down one or two columns. Checking its indices would add a third to the instructions in
/// the hottest loop.
struct Walk<'a> {
    /// At least `rows + 2` lines.
    source: &'a [Lanes],
    /// At least `rows` lines.
    target: &'a mut [Lanes],
    stride: usize,
    rows: usize,
    /// The column before the first. The one after the last is also within the line.
    left: usize,
}

#[allow(unsafe_code)]
impl Walk<'_> {
    #[inline(always)]
    fn go<V: Bits, const N: usize>(mut self, rule: &impl Totalistic) {
        let (mut above, mut level) = (self.sums::<V, N>(0), self.sums::<V, N>(1));
        let mut row = 0;
        while row + 1 < self.rows {
            let below = self.sums::<V, N>(row + 2);
            let mut pairs = [Pair::of(level[0], below[0]); N];
            for i in 0..N {
                pairs[i] = Pair::of(level[i], below[i]);
                self.write(row, i * V::VECTORS, rule.decide(pairs[i], above[i], self.read(row + 1, i * V::VECTORS + 1)));
            }
            (above, level) = (below, self.sums::<V, N>(row + 3));
            for i in 0..N {
                self.write(row + 1, i * V::VECTORS, rule.decide(pairs[i], level[i], self.read(row + 2, i * V::VECTORS + 1)));
            }
            row += 2;
        }
        if row < self.rows {
            let below = self.sums::<V, N>(row + 2);
            for i in 0..N {
                let center = self.read(row + 1, i * V::VECTORS + 1);
                self.write(row, i * V::VECTORS, rule.next([above[i], level[i], below[i]], center));
            }
        }
    }

    #[inline(always)]
    fn sums<V: Bits, const N: usize>(&self, row: usize) -> [Sum<V>; N] {
        let mut sums = [Sum::of(self.read(row, 1), self.read(row, 2), self.read(row, 0)); N];
        if N == 2 {
            let at = V::VECTORS;
sums[N - 1] = Sum::of(self.read(row, at), self.read(row, at + 1), self.read(row, at + 2));
        }
        sums
    }

    #[inline(always)]
    fn read<V: Bits>(&self, row: usize, column: usize) -> V {
        let index = row * self.stride + self.left + column;
        // SAFETY: `go` keeps to the rows and columns that the fields promise.
        V::load_from(unsafe { self.source.get_unchecked(index..index + V::VECTORS) })
    }

    #[inline(always)]
    fn write<V: Bits>(&mut self, row: usize, column: usize, next: V) {
        let index = row * self.stride + self.left + 1 + column;
        // SAFETY: as for `read`.
        next.store_to(unsafe { self.target.get_unchecked_mut(index..index + V::VECTORS) });
    }
}

#[inline(always)]
fn by_circuit<V: Vector>(
    circuit: &Circuit,
    layout: &Layout,
    source: &[Lanes],
    target: &mut [Lanes],
    registers: &mut Registers,
) {
    registers.fit(circuit);
    let (line_len, row_len) = (layout.line_len(), layout.row_len());
    let (mut row, mut column) = (0, 0);
    while row < target.len() {
        // The top left of each vector's neighborhood. A short last batch repeats its first.
        let mut corners = [row + column; BATCH];
        for corner in &mut corners {
            if row < target.len() {
                *corner = row + column;
                column += 1;
                if column == layout.vectors {
                    (row, column) = (row + row_len, 0);
                }
            }
        }
        for (index, tap) in circuit.taps().iter().enumerate() {
            let (dx, dy) = (tap.site as usize % 3, tap.site as usize / 3);
            let source = &source[dy * row_len + usize::from(tap.plane) * line_len + dx..];
            for (input, corner) in registers.input(index).iter_mut().zip(&corners) {
                V::load(&source[*corner]).store(input);
            }
        }
        circuit.run::<V>(registers);
        for plane in 0..layout.planes {
            let target = &mut target[plane * line_len + 1..];
            for (output, corner) in circuit.output(registers, plane).iter().zip(&corners) {
                V::load(output).store(&mut target[*corner]);
            }
        }
    }
}
