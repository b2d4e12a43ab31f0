//! The instructions for a graph's arithmetic, and for moving values between widths.

use rustc_hash::FxHashMap;

use super::instruction::{LaneInstruction, LaneOp, MAX_QUICK_DIVIDEND, Opcode, Operand, Relation};
use super::width::Width;
use crate::rule::graph::{BinaryOp, ValueRange};

/// A node's value, as far as it has been computed: modulo the width of its lanes.
#[derive(Clone, Copy, Debug)]
pub struct LaneValue {
    pub operand: Operand,
    pub width: Width,
    pub range: ValueRange,
}

/// A list of instructions under construction.
#[derive(Default)]
pub struct Assembler {
    pub instructions: Vec<LaneInstruction>,
    resized: FxHashMap<(Operand, Width), Operand>,
}

fn constant(value: i64, width: Width) -> Operand {
    Operand::Constant(value as u64 & width.largest())
}

fn union(a: LaneValue, b: LaneValue) -> ValueRange {
    ValueRange { min: a.range.min.min(b.range.min), max: a.range.max.max(b.range.max) }
}

impl Assembler {
    pub fn emit(&mut self, opcode: Opcode, inputs: &[Operand], width: Width) -> Operand {
        self.instructions.push(LaneInstruction { opcode, inputs: inputs.into(), width });
        Operand::Register(self.instructions.len() - 1)
    }

    /// The same lanes, for an instruction that cannot take a constant.
    pub fn filled(&mut self, operand: Operand, width: Width) -> Operand {
        match operand {
            Operand::Constant(value) => self.emit(Opcode::Fill(value), &[], width),
            Operand::Cell(_) | Operand::Register(_) => operand,
        }
    }

    /// Drops the high bits of some lanes, or adds zeros.
    pub fn resize(&mut self, operand: Operand, from: Width, to: Width) -> Operand {
        match operand {
            Operand::Constant(value) => Operand::Constant(value & to.largest()),
            _ if from == to => operand,
            _ if let Some(&resized) = self.resized.get(&(operand, to)) => resized,
            _ => {
                let resized = self.emit(Opcode::Resize(from), &[operand], to);
                self.resized.insert((operand, to), resized);
                resized
            }
        }
    }

    /// A value modulo a width, which may be wider than its own if that tells its values apart.
    pub fn in_width(&mut self, value: LaneValue, width: Width) -> Operand {
        if let Some(single) = value.range.single() {
            return constant(single, width);
        }
        let bias = if width > value.width { value.width.bias_for(value.range) } else { 0 };
        let from_zero = self.plus(value.operand, bias.wrapping_neg(), value.width);
        let resized = self.resize(from_zero, value.width, width);
        self.plus(resized, bias, width)
    }

    /// The same, but never a constant.
    pub fn lanes_in_width(&mut self, value: LaneValue, width: Width) -> Operand {
        let operand = self.in_width(value, width);
        self.filled(operand, width)
    }

    fn plus(&mut self, a: Operand, addend: i64, width: Width) -> Operand {
        self.arithmetic(LaneOp::Add, a, constant(addend, width), width)
    }

    pub fn arithmetic(&mut self, op: LaneOp, a: Operand, b: Operand, width: Width) -> Operand {
        use {LaneOp::*, Operand::Constant};
        match (op, a, b) {
            (Add, Constant(a), Constant(b)) => Constant(a.wrapping_add(b) & width.largest()),
            (Add | Subtract | Or | Xor, _, Constant(0)) | (Multiply, _, Constant(1)) => a,
            (Add, Constant(0), _) => b,
            (And, _, Constant(mask)) if mask == width.largest() => a,
            _ => {
                let a = self.filled(a, width);
                self.emit(Opcode::Arithmetic(op), &[a, b], width)
            }
        }
    }

    /// Lanes of 8 bits that are 0 exactly where the value is 0.
    pub fn truth(&mut self, value: LaneValue) -> Operand {
        if value.range.is_within(ValueRange { min: -255, max: 255 }) {
            return self.lanes_in_width(value, Width::U8);
        }
        let lanes = self.lanes_in_width(value, Width::U64);
        let is_not_zero = Opcode::Compare(Relation::Greater, Width::U64);
        self.emit(is_not_zero, &[lanes, Operand::Constant(0)], Width::U8)
    }

    /// An operation of the graph, and the width that it came in, which suffices if `width` does.
    pub fn binary(
        &mut self,
        op: BinaryOp,
        [a, b]: [LaneValue; 2],
        width: Width,
    ) -> (Operand, Width) {
        let mut wrapping = |op: LaneOp, b: LaneValue| {
            let [a, b] = [a, b].map(|value| self.in_width(value, width));
            (self.arithmetic(op, a, b, width), width)
        };
        let is_unsigned = |value: LaneValue, largest: i64| {
            value.range.is_within(ValueRange { min: 0, max: largest })
        };
        match (op, b.range.single()) {
            (BinaryOp::Add, _) => wrapping(LaneOp::Add, b),
            (BinaryOp::Subtract, _) => wrapping(LaneOp::Subtract, b),
            (BinaryOp::Multiply, _) => wrapping(LaneOp::Multiply, b),
            (BinaryOp::And, _) => wrapping(LaneOp::And, b),
            (BinaryOp::Or, _) => wrapping(LaneOp::Or, b),
            (BinaryOp::Xor, _) => wrapping(LaneOp::Xor, b),
            (BinaryOp::ShiftLeft, Some(bits)) => {
                let factor = 1 << bits.clamp(0, 63);
                let range = ValueRange { min: factor, max: factor };
                wrapping(LaneOp::Multiply, LaneValue { range, ..b })
            }
            (BinaryOp::ShiftRight, Some(bits)) => {
                self.shift_right(a, bits.clamp(0, 63) as u32, width)
            }
            (BinaryOp::Equal, _) => (self.compare(Relation::Equal, a, b), Width::U8),
            (BinaryOp::Less, _) if a.range.single().is_some() => {
                (self.compare(Relation::Greater, b, a), Width::U8)
            }
            (BinaryOp::Less, _) => (self.compare(Relation::Less, a, b), Width::U8),
            (BinaryOp::Min, _) => self.extreme(LaneOp::Min, a, b),
            (BinaryOp::Max, _) => self.extreme(LaneOp::Max, a, b),
            (BinaryOp::Scale, _) if [a, b].iter().all(|&x| is_unsigned(x, u32::MAX.into())) => {
                let [a, b] = [a, b].map(|value| self.in_width(value, Width::U32));
                (self.arithmetic(LaneOp::MultiplyHigh, a, b, Width::U32), Width::U32)
            }
            (BinaryOp::Remainder, Some(divisor @ 1..=0xffff_ffff))
                if is_unsigned(a, 2 * divisor - 1) =>
            {
                // Below the divisor, the difference wraps round to more than the dividend.
                let width = Width::holding(a.range.max.max(divisor) as u64);
                let a = self.in_width(a, width);
                let reduced = self.plus(a, -divisor, width);
                (self.arithmetic(LaneOp::Min, a, reduced, width), width)
            }
            (BinaryOp::Divide, _) if let Some(quotient) = self.quotient(a, b) => {
                (quotient.operand, quotient.width)
            }
            (BinaryOp::Remainder, _)
                if b.range.min > 0
                    && let Some(quotient) = self.quotient(a, b) =>
            {
                let [a, b, quotient] = [a, b, quotient].map(|value| self.in_width(value, width));
                let product = self.arithmetic(LaneOp::Multiply, quotient, b, width);
                (self.arithmetic(LaneOp::Subtract, a, product, width), width)
            }
            _ => {
                let whole = [a, b].map(|value| self.lanes_in_width(value, Width::U64));
                (self.emit(Opcode::Binary(op), &whole, Width::U64), Width::U64)
            }
        }
    }

    /// Two values less a common bias, which makes their lanes compare as they do.
    fn in_order(&mut self, a: LaneValue, b: LaneValue) -> ([Operand; 2], Width, i64) {
        let width = Width::spanning(union(a, b));
        let bias = width.bias_for(union(a, b));
        let operands = [a, b].map(|value| {
            let operand = self.in_width(value, width);
            self.plus(operand, bias.wrapping_neg(), width)
        });
        (operands, width, bias)
    }

    fn compare(&mut self, relation: Relation, a: LaneValue, b: LaneValue) -> Operand {
        let width = Width::spanning(union(a, b));
        let [a, b] = match relation {
            Relation::Equal => [a, b].map(|value| self.in_width(value, width)),
            Relation::Less | Relation::Greater => self.in_order(a, b).0,
        };
        let a = self.filled(a, width);
        self.emit(Opcode::Compare(relation, width), &[a, b], Width::U8)
    }

    fn extreme(&mut self, op: LaneOp, a: LaneValue, b: LaneValue) -> (Operand, Width) {
        let ([a, b], width, bias) = self.in_order(a, b);
        let extreme = self.arithmetic(op, a, b, width);
        (self.plus(extreme, bias, width), width)
    }

    fn shift_right(&mut self, a: LaneValue, bits: u32, needed: Width) -> (Operand, Width) {
        // A bias whose low bits are 0 can be shifted by itself, and added afterward.
        let bias = a.range.min.min(0) >> bits << bits;
        let from = Width::holding(a.range.max.abs_diff(bias));
        let (lanes, width) = (self.lanes_in_width(a, from), from.min(needed));
        let from_zero = self.plus(lanes, bias.wrapping_neg(), from);
        let shifted = match bits < from.bits() {
            true => self.emit(Opcode::ShiftRight(from, bits), &[from_zero], width),
            false => Operand::Constant(0),
        };
        (self.plus(shifted, bias >> bits, width), width)
    }

    /// `None` if vectors have no quick way to divide such numbers.
    fn quotient(&mut self, a: LaneValue, b: LaneValue) -> Option<LaneValue> {
        let largest = u64::try_from(a.range.max).ok().filter(|_| a.range.min >= 0)?;
        let range = ValueRange { min: 0, ..a.range };
        if let Some(divisor @ 2..) = b.range.single() {
            for width in [Width::U16, Width::U32] {
                // The reciprocal is rounded up. The quotient is right while that error, times the
                // dividend, stays below one step of the high half.
                let (one, divisor) = (width.largest() + 1, divisor as u64);
                let reciprocal = one.div_ceil(divisor);
                if largest < one && largest.saturating_mul(reciprocal * divisor - one) < one {
                    let (a, reciprocal) = (self.in_width(a, width), Operand::Constant(reciprocal));
                    let operand = self.arithmetic(LaneOp::MultiplyHigh, a, reciprocal, width);
                    return Some(LaneValue { operand, width, range });
                }
            }
        }
        union(a, b).is_within(ValueRange { min: 0, max: MAX_QUICK_DIVIDEND }).then(|| {
            let inputs = [a, b].map(|value| self.lanes_in_width(value, Width::U32));
            let operand = self.emit(Opcode::Quotient, &inputs, Width::U32);
            LaneValue { operand, width: Width::U32, range }
        })
    }
}
