//! Takes a few interleaved rows one generation on. Nearly all of the engine's time is spent here.

use super::layout::Layout;
use crate::engine::kernel::{
    BATCH, Circuit, Lanes, Life, Registers, Stepper, Sum, Task, Totalistic, Vector,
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

/// Goes down each column of vectors, so that a row's sum stays in registers for all three uses.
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
    for column in 1..stride - 1 {
        let mut walk = Walk { source, target: &mut *target, stride, read: column, written: column };
        let (_, above) = walk.read::<V>();
        let (mut center, level) = walk.read::<V>();
        let mut sums = [above, level];
        for _ in 0..rows / 2 {
            let ((second, below), (third, further)) = (walk.read::<V>(), walk.read::<V>());
            let next = rule.next_two([sums[0], sums[1], below, further], [center, second]);
            walk.write(next[0]);
            walk.write(next[1]);
            (center, sums) = (third, [below, further]);
        }
        if rows % 2 == 1 {
            let (_, below) = walk.read::<V>();
            walk.write(rule.next([sums[0], sums[1], below], center));
        }
    }
}

/// A way down one column, for [`by_count`] alone. Checking its indices would add a third to the
/// instructions in the hottest loop.
struct Walk<'a> {
    source: &'a [Lanes],
    target: &'a mut [Lanes],
    stride: usize,
    read: usize,
    written: usize,
}

#[allow(unsafe_code)]
impl Walk<'_> {
    /// The next row's vector, and its sum with those on either side.
    #[inline(always)]
    fn read<V: Vector>(&mut self) -> (V, Sum<V>) {
        // SAFETY: `by_count` cuts the source to `rows + 2` whole lines, reads each once, and
        // keeps to columns that have a vector on both sides.
        let three = unsafe { self.source.get_unchecked(self.read - 1..self.read + 2) };
        self.read += self.stride;
        let center = V::load(&three[1]);
        (center, Sum::of(V::load(&three[0]), center, V::load(&three[2])))
    }

    #[inline(always)]
    fn write<V: Vector>(&mut self, next: V) {
        // SAFETY: `by_count` writes `rows` times, and the target has that many whole lines.
        next.store(unsafe { self.target.get_unchecked_mut(self.written) });
        self.written += self.stride;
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
