//! The loops of the vector machine. They are plain ones, which the compiler vectorizes for the
//! instruction set of the kernel into which they are inlined.

use super::batch::CellBatch;
use super::instruction::{LaneOp, Relation};
use super::shape::ColumnStep;
use crate::engine::kernel::lane::Lane;
use crate::rule::graph::{Offset, draw};

/// The lanes of an input, or one value for all of them.
#[derive(Clone, Copy)]
pub enum LaneInput<'a, T> {
    Each(&'a [T]),
    Same(T),
}

#[inline(always)]
pub fn map<A: Copy, T>(out: &mut [T], a: &[A], function: impl Fn(A) -> T) {
    for (out, &a) in out.iter_mut().zip(a) {
        *out = function(a);
    }
}

#[inline(always)]
pub fn map_pairs<A: Copy, B: Copy, T>(
    out: &mut [T],
    (a, b): (&[A], LaneInput<B>),
    function: impl Fn(A, B) -> T,
) {
    match b {
        LaneInput::Same(b) => map(out, a, |a| function(a, b)),
        LaneInput::Each(b) => {
            for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
                *out = function(a, b);
            }
        }
    }
}

#[inline(always)]
pub fn arithmetic<T: Lane>(op: LaneOp, out: &mut [T], inputs: (&[T], LaneInput<T>)) {
    match op {
        LaneOp::Add => map_pairs(out, inputs, T::plus),
        LaneOp::Subtract => map_pairs(out, inputs, T::minus),
        LaneOp::Multiply => map_pairs(out, inputs, T::times),
        LaneOp::MultiplyHigh => map_pairs(out, inputs, T::times_high),
        LaneOp::Min => map_pairs(out, inputs, T::min),
        LaneOp::Max => map_pairs(out, inputs, T::max),
        LaneOp::And => map_pairs(out, inputs, T::bitand),
        LaneOp::Or => map_pairs(out, inputs, T::bitor),
        LaneOp::Xor => map_pairs(out, inputs, T::bitxor),
    }
}

#[inline(always)]
pub fn compare<T: Lane>(relation: Relation, out: &mut [u8], inputs: (&[T], LaneInput<T>)) {
    match relation {
        Relation::Equal => map_pairs(out, inputs, |a, b| u8::from(a == b)),
        Relation::Less => map_pairs(out, inputs, |a, b| u8::from(a < b)),
        Relation::Greater => map_pairs(out, inputs, |a, b| u8::from(a > b)),
    }
}

#[inline(always)]
pub fn select<T: Lane>(out: &mut [T], conditions: &[u8], arms: [LaneInput<T>; 2]) {
    // Written with a mask, since an `if` between two loads becomes a choice of address instead.
    let choose = |condition: u8, then: T, otherwise: T| {
        let mask = T::from(0).minus(u8::from(condition != 0).into());
        (then ^ otherwise) & mask ^ otherwise
    };
    match arms {
        [then, LaneInput::Same(otherwise)] => {
            map_pairs(out, (conditions, then), |condition, then| choose(condition, then, otherwise))
        }
        [LaneInput::Same(then), otherwise] => {
            map_pairs(out, (conditions, otherwise), |condition, other| {
                choose(condition, then, other)
            })
        }
        [LaneInput::Each(then), LaneInput::Each(otherwise)] => {
            let lanes = out.iter_mut().zip(conditions).zip(then).zip(otherwise);
            for (((out, &condition), &then), &otherwise) in lanes {
                *out = choose(condition, then, otherwise);
            }
        }
    }
}

/// Divides numbers up to 2^20 as floats, for which processors have a vector instruction.
#[inline(always)]
pub fn quotient(dividend: u32, divisor: u32) -> u32 {
    // Adding this leaves the nearest whole number in a float's low bits.
    const ROUNDER: f32 = 12_582_912.0;
    // The halves keep the result further from a rounding boundary than a float's error reaches.
    let centered = (dividend as i32 as f32 + 0.5) / divisor as i32 as f32 - 0.5;
    let whole = (centered + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits());
    if divisor == 0 { 0 } else { whole }
}

/// Lanes in a margin can hold any index, so an index past the table takes its last entry.
#[inline(always)]
pub fn look_up<I: Lane, T: Copy>(out: &mut [T], indices: &[I], table: &[T]) {
    let Some(last) = table.len().checked_sub(1) else { return };
    map(out, indices, |index| table[(index.into() as usize).min(last)]);
}

#[inline(always)]
pub fn cells_at(out: &mut [u8], batch: &CellBatch, [columns, rows]: [&[u8]; 2]) {
    let (reach, side) = (batch.reach as u8, 2 * batch.reach as u8);
    let source = &batch.source[batch.start..];
    let from_corner = |offset: u8| usize::from(offset.wrapping_add(reach).min(side));
    for (lane, ((out, &dx), &dy)) in out.iter_mut().zip(columns).zip(rows).enumerate() {
        *out = source[lane + from_corner(dy) * batch.stride + from_corner(dx)];
    }
}

/// Adds `term` of the values in some runs to `sums`, in one pass. With `IS_FIRST`, it replaces them.
#[inline(always)]
fn add_runs<const RUNS: usize, const IS_FIRST: bool, S: Copy, T: Lane>(
    sums: &mut [T],
    mut runs: [&[S]; RUNS],
    term: &impl Fn(S, usize) -> T,
) {
    let length = sums.len();
    for run in &mut runs {
        *run = &run[..length];
    }
    for (lane, sum) in sums.iter_mut().enumerate() {
        let mut total = if IS_FIRST { T::from(0) } else { *sum };
        for run in runs {
            total = total.plus(term(run[lane], lane));
        }
        *sum = total;
    }
}

/// Adds `term` of the values in the run of each key to `sums`.
#[inline(always)]
fn accumulate<'a, K, S: Copy + 'a, T: Lane>(
    sums: &mut [T],
    keys: &[K],
    run: impl Fn(&K) -> &'a [S],
    term: impl Fn(S, usize) -> T,
) {
    let (fours, rest) = keys.as_chunks::<4>();
    for [a, b, c, d] in fours {
        add_runs::<4, false, S, T>(sums, [run(a), run(b), run(c), run(d)], &term);
    }
    for key in rest {
        add_runs::<1, false, S, T>(sums, [run(key)], &term);
    }
}

/// Like [`accumulate`], but from zero. The usual shapes, of four or eight cells, take one pass.
#[inline(always)]
fn sum_runs<'a, K, S: Copy + 'a, T: Lane>(
    sums: &mut [T],
    keys: &[K],
    run: impl Fn(&K) -> &'a [S],
    term: impl Fn(S, usize) -> T,
) {
    let rest = match keys {
        [a, b, c, d, e, f, g, h, rest @ ..] => {
            let runs = [run(a), run(b), run(c), run(d), run(e), run(f), run(g), run(h)];
            add_runs::<8, true, S, T>(sums, runs, &term);
            rest
        }
        [a, b, c, d, rest @ ..] => {
            add_runs::<4, true, S, T>(sums, [run(a), run(b), run(c), run(d)], &term);
            rest
        }
        _ => {
            sums.fill(T::from(0));
            keys
        }
    };
    accumulate(sums, rest, run, term);
}

/// Adds up the states of some cells, or counts those that are in a state.
#[inline(always)]
pub fn total<T: Lane>(
    out: &mut [T],
    batch: &CellBatch,
    cells: &[Offset],
    state: Option<LaneInput<u8>>,
) {
    let run = |offset: &Offset| batch.source_from(*offset);
    match state {
        None => sum_runs(out, cells, run, |found, _| found.into()),
        Some(LaneInput::Same(state)) => {
            sum_runs(out, cells, run, |found, _| u8::from(found == state).into());
        }
        Some(LaneInput::Each(states)) => {
            let states = &states[..out.len()];
            sum_runs(out, cells, run, |found, lane| u8::from(found == states[lane]).into());
        }
    }
}

/// Adds up `term` of the states in a shape. `running` has room for the batch and both margins.
#[inline(always)]
pub fn total_by_columns<T: Lane>(
    out: &mut [T],
    running: &mut [T],
    batch: &CellBatch,
    steps: &[ColumnStep],
    term: impl Fn(u8) -> u8,
) {
    let row = |&dy: &i8| batch.source_from(Offset { dx: -(batch.reach as i8), dy });
    let running = &mut running[..out.len() + 2 * batch.reach];
    running.fill(T::from(0));
    out.fill(T::from(0));
    for step in steps {
        accumulate(running, &step.added_rows, row, |found, _| term(found).into());
        for dy in &step.subtracted_rows {
            for (sum, &found) in running.iter_mut().zip(row(dy)) {
                *sum = sum.minus(term(found).into());
            }
        }
        let column = |&dx: &i8| &running[batch.reach.wrapping_add_signed(dx.into())..];
        accumulate(out, &step.columns, column, |sum, _| sum);
    }
}

/// Each cell's random number, after as many others as `indices` says.
#[inline(always)]
pub fn draws(out: &mut [u32], batch: &CellBatch, indices: LaneInput<u32>) {
    let corner = &batch.corner;
    // A block's cells draw at its first column, which is a step back from the second. From column
    // 0 of a board that wraps, that step leads to the last column.
    let (step_back, parity) = (u32::from(batch.is_block), corner.generation as u32);
    let before_zero = corner.wrap[0].map_or(u32::MAX, |width| (width - 1) as u32);
    for part in batch.row_parts() {
        let (x, y) = batch.place_of(&part);
        let y = if batch.is_block { corner.block_start(1, y) } else { y };
        let key = corner.seed.row_key(corner.generation, y);
        let draw_at = |x: u32, index: u32| {
            let start = x.wrapping_sub((x ^ parity) & step_back);
            draw(key, if start == u32::MAX { before_zero } else { start }, index)
        };
        let (out, mut x) = (&mut out[part.lanes.clone()], x as u32);
        match indices {
            LaneInput::Same(index) if !batch.is_block => {
                for out in out {
                    (*out, x) = (draw(key, x, index), x.wrapping_add(1));
                }
            }
            LaneInput::Same(index) => {
                for out in out {
                    (*out, x) = (draw_at(x, index), x.wrapping_add(1));
                }
            }
            LaneInput::Each(indices) => {
                for (out, &index) in out.iter_mut().zip(&indices[part.lanes]) {
                    (*out, x) = (draw_at(x, index), x.wrapping_add(1));
                }
            }
        }
    }
}
