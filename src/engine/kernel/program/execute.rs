//! Runs a program over a patch, a batch at a time.

use std::cell::Cell;

use bytemuck::{cast_slice, cast_slice_mut};

use super::batch::CellBatch;
use super::instruction::{LaneInstruction, Opcode, Operand, Program};
use super::loops::{self, LaneInput};
use super::width::Width;
use crate::engine::kernel::lane::Lane;
use crate::engine::kernel::{Kernel, Patch, Vector};
use crate::rule::graph::{BinaryOp, MAX_REACH, UnaryOp};

/// Enough lanes that starting a loop costs little, and few enough to stay in the fastest cache.
const MAX_LANES: usize = 2048;
/// A program with very many registers gets shorter batches, so that they fit in this many bytes.
const REGISTER_BYTES: usize = 1 << 18;
/// The size of a cache line, at which each register starts.
const LINE: usize = 64;

thread_local! {
    /// The registers' memory, which is kept since a tile takes less time than clearing it would.
    static MEMORY: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// Calls a generic function with the type of a width's lanes.
macro_rules! for_width {
    ($width:expr, $lane:ident => $body:expr) => {
        match $width {
            Width::U8 => for_width!(u8 as $lane => $body),
            Width::U16 => for_width!(u16 as $lane => $body),
            Width::U32 => for_width!(u32 as $lane => $body),
            Width::U64 => for_width!(u64 as $lane => $body),
        }
    };
    ($type:ty as $lane:ident => $body:expr) => {{
        type $lane = $type;
        $body
    }};
}

/// Steps a patch by a program.
pub struct Execution<'a> {
    pub program: &'a Program,
    pub reach: usize,
    pub is_block: bool,
    pub patch: Patch<'a>,
}

impl Kernel for Execution<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { program, reach, is_block, patch } = self;
        let Patch { width, height, source, source_stride: stride, corner, .. } = patch;
        let fitting = REGISTER_BYTES / program.bytes_for_a_lane.max(1);
        let capacity = fitting.clamp(LINE, MAX_LANES) / LINE * LINE;
        let running_bytes = (capacity + 2 * MAX_REACH as usize) * Width::U64.bytes();
        let mut memory = MEMORY.take();
        let needed = LINE + running_bytes + capacity * program.bytes_for_a_lane;
        memory.resize(memory.len().max(needed), 0);
        let padding = memory.as_ptr().addr().wrapping_neg() % LINE;
        let (running, registers) = memory[padding..].split_at_mut(running_bytes);

        // Rows are taken as one run of bytes unless that would mostly compute what lies between.
        let rows_in_a_run = if stride <= 2 * (width + reach) { height.max(1) } else { 1 };
        for top in (0..height).step_by(rows_in_a_run) {
            let end = (top + rows_in_a_run - 1) * stride + width;
            for start in (top * stride..end).step_by(capacity) {
                let lanes = capacity.min(end - start);
                let batch = CellBatch { source, stride, reach, start, lanes, corner, is_block };
                for (instruction, register) in &program.steps {
                    let bytes = instruction.width.bytes();
                    let (below, rest) = registers.split_at_mut(register * capacity);
                    let (out, above) = rest.split_at_mut(bytes * capacity);
                    let above_start = register + bytes;
                    let inputs = Inputs { batch: &batch, below, above, above_start, capacity };
                    execute::<V>(instruction, &inputs, &mut out[..bytes * lanes], running);
                }
                let (below, above_start) = (&*registers, program.bytes_for_a_lane);
                let inputs = Inputs { batch: &batch, below, above: &[], above_start, capacity };
                let states: &[u8] = inputs.lanes(program.result);
                for part in batch.row_parts().filter(|part| part.column < width) {
                    let length = part.lanes.len().min(width - part.column);
                    patch.target[part.row * patch.target_stride + part.column..][..length]
                        .copy_from_slice(&states[part.lanes][..length]);
                }
            }
        }
        MEMORY.set(memory);
    }
}

/// All that an instruction can read: the batch's cells, and the registers on both sides of its own.
struct Inputs<'a> {
    batch: &'a CellBatch<'a>,
    below: &'a [u8],
    above: &'a [u8],
    /// The register at which `above` starts.
    above_start: usize,
    /// How many lanes a register has room for.
    capacity: usize,
}

impl<'a> Inputs<'a> {
    #[inline(always)]
    fn input<T: Lane>(&self, operand: Operand) -> LaneInput<'a, T> {
        let bytes = match operand {
            Operand::Constant(value) => return LaneInput::Same(T::from_low_bits(value)),
            Operand::Cell(offset) => self.batch.cells(offset),
            Operand::Register(register) => match register.checked_sub(self.above_start) {
                Some(past) => &self.above[past * self.capacity..],
                None => &self.below[register * self.capacity..],
            },
        };
        LaneInput::Each(cast_slice(&bytes[..self.batch.lanes * size_of::<T>()]))
    }

    /// The lanes of an input that [`Opcode`] does not allow to be a constant.
    #[inline(always)]
    fn lanes<T: Lane>(&self, operand: Operand) -> &'a [T] {
        match self.input(operand) {
            LaneInput::Each(lanes) => lanes,
            LaneInput::Same(_) => unreachable!("the assembler puts such a constant in a register"),
        }
    }

    #[inline(always)]
    fn pair<T: Lane>(&self, operands: &[Operand]) -> (&'a [T], LaneInput<'a, T>) {
        (self.lanes(operands[0]), self.input(operands[1]))
    }
}

/// Runs one instruction. `running` is spare memory for running sums.
#[inline(always)]
fn execute<V: Vector>(
    instruction: &LaneInstruction,
    inputs: &Inputs,
    out: &mut [u8],
    running: &mut [u8],
) {
    let (operands, batch) = (&instruction.inputs[..], inputs.batch);
    match instruction.opcode {
        Opcode::Compare(relation, width) => {
            for_width!(width, T => loops::compare::<T>(relation, out, inputs.pair(operands)))
        }
        Opcode::Quotient => {
            loops::map_pairs(cast_slice_mut(out), inputs.pair(operands), loops::quotient)
        }
        Opcode::Unary(op) => unary(op, cast_slice_mut(out), inputs.lanes(operands[0])),
        Opcode::Binary(op) => binary(op, cast_slice_mut(out), inputs.pair(operands)),
        Opcode::CellAt => {
            loops::cells_at(out, batch, [inputs.lanes(operands[0]), inputs.lanes(operands[1])])
        }
        Opcode::Draw => loops::draws(cast_slice_mut(out), batch, inputs.input(operands[0])),
        Opcode::Lookup { index: Width::U8, ref packed } if instruction.width == Width::U8 => {
            V::look_up_bytes(out, inputs.lanes(operands[0]), cast_slice(packed))
        }
        Opcode::Lookup { index, ref packed } => for_width!(instruction.width, T => {
            let (out, table) = (cast_slice_mut::<u8, T>(out), cast_slice(packed));
            match index {
                Width::U8 => loops::look_up(out, inputs.lanes::<u8>(operands[0]), table),
                _ => loops::look_up(out, inputs.lanes::<u32>(operands[0]), table),
            }
        }),
        Opcode::Fill(value) => {
            for_width!(instruction.width, T => cast_slice_mut(out).fill(T::from_low_bits(value)))
        }
        Opcode::Resize(from) => for_width!(from, S => for_width!(instruction.width, T => {
            let lanes = inputs.lanes::<S>(operands[0]);
            loops::map(cast_slice_mut(out), lanes, resize::<S, T>)
        })),
        Opcode::Arithmetic(op) => for_width!(instruction.width, T => {
            loops::arithmetic::<T>(op, cast_slice_mut(out), inputs.pair(operands))
        }),
        Opcode::ShiftRight(from, bits) => {
            for_width!(from, S => for_width!(instruction.width, T => {
                let (lanes, bits) = (inputs.lanes::<S>(operands[0]), bits % S::BITS);
                loops::map(cast_slice_mut(out), lanes, |lane| resize::<S, T>(lane >> bits))
            }))
        }
        Opcode::Select => for_width!(instruction.width, T => {
            let arms = [inputs.input(operands[1]), inputs.input(operands[2])];
            loops::select::<T>(cast_slice_mut(out), inputs.lanes(operands[0]), arms)
        }),
        Opcode::Total(ref cells) => for_width!(instruction.width, T => {
            let state = operands.first().map(|&state| inputs.input(state));
            loops::total::<T>(cast_slice_mut(out), batch, cells, state)
        }),
        Opcode::TotalByColumns(ref steps) => for_width!(instruction.width, T => {
            let (out, running) = (cast_slice_mut::<u8, T>(out), cast_slice_mut(running));
            match operands {
                &[Operand::Constant(state)] => {
                    let is_counted = |found: u8| u8::from(found == state as u8);
                    loops::total_by_columns(out, running, batch, steps, is_counted)
                }
                _ => loops::total_by_columns(out, running, batch, steps, |found| found),
            }
        }),
        Opcode::X | Opcode::Y | Opcode::Generation => for_width!(instruction.width, T => {
            circumstance::<T>(&instruction.opcode, cast_slice_mut(out), batch)
        }),
    }
}

#[inline(always)]
fn resize<S: Lane, T: Lane>(lane: S) -> T {
    T::from_low_bits(lane.into())
}

/// Writes each cell's `X`, its `Y`, or the generation.
#[inline(always)]
fn circumstance<T: Lane>(opcode: &Opcode, out: &mut [T], batch: &CellBatch) {
    for part in batch.row_parts() {
        let (x, y) = batch.place_of(&part);
        let (first, step) = match opcode {
            Opcode::X => (x, 1),
            Opcode::Y => (y, 0),
            _ => (batch.corner.generation, 0),
        };
        let mut value = T::from_low_bits(first as u64);
        for out in &mut out[part.lanes] {
            (*out, value) = (value, value.plus(step.into()));
        }
    }
}

/// Gives each of the listed operations a loop of its own, which the compiler can vectorize.
macro_rules! own_loops {
    ($op:ident in $($known:path),+ => $body:expr) => {
        match $op {
            $($known => {
                let $op = $known;
                $body
            })+
            _ => $body,
        }
    };
}

#[inline(always)]
fn unary(op: UnaryOp, out: &mut [u64], lanes: &[u64]) {
    use UnaryOp::*;
    own_loops!(op in ToFloat, ToInt, FloatAbs, FloatFloor, FloatCeil, FloatRound => {
        loops::map(out, lanes, |a| op.apply(a as i64) as u64)
    })
}

#[inline(always)]
fn binary(op: BinaryOp, out: &mut [u64], inputs: (&[u64], LaneInput<u64>)) {
    use BinaryOp::*;
    own_loops!(op in ShiftLeft, ShiftRight, FloatAdd, FloatSubtract, FloatMultiply, FloatDivide,
        FloatMin, FloatMax, FloatLess, FloatEqual => {
        loops::map_pairs(out, inputs, |a, b| op.apply(a as i64, b as i64) as u64)
    })
}
