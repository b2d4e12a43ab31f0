//! The instructions of the vector machine.

use std::sync::Arc;

use super::shape::ColumnStep;
use super::width::Width;
use crate::rule::graph::{BinaryOp, Offset, UnaryOp};

/// Where an instruction finds the lanes of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// The same in every lane.
    Constant(u64),
    /// The states at an offset from the batch's cells, which are read where they lie.
    Cell(Offset),
    /// Until registers are allocated, the number of the instruction that fills it. Afterward, how
    /// many bytes of each lane's storage come before it.
    Register(usize),
}

/// An operation on two unsigned lanes of one width, which wraps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneOp {
    Add,
    Subtract,
    Multiply,
    /// The high half of the product.
    MultiplyHigh,
    Min,
    Max,
    And,
    Or,
    Xor,
}

/// A test of the first of two unsigned lanes against the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Less,
    Greater,
}

/// What an instruction does. Its inputs have the width of its output, unless this says otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opcode {
    /// Gives every lane one value.
    Fill(u64),
    /// Drops the high bits of an input of this width, or adds zeros.
    Resize(Width),
    /// The second input may be a constant.
    Arithmetic(LaneOp),
    /// Shifts an input of this width, which is no narrower than the output, by so many bits.
    ShiftRight(Width, u32),
    /// Gives 0 or 1 for two inputs of this width. The second may be a constant.
    Compare(Relation, Width),
    /// Takes the second input where the first, of 8 bits, is not 0, and otherwise the third. Those
    /// two may be constants.
    Select,
    /// Divides numbers up to [`MAX_QUICK_DIVIDEND`], in 32 bits. Dividing by 0 gives 0.
    Quotient,
    /// The graph's own operation, on whole values of 64 bits.
    Unary(UnaryOp),
    /// The graph's own operation, on whole values of 64 bits.
    Binary(BinaryOp),
    /// The entry of a table. The index has 8 or 32 bits, and the entries are packed as lanes are.
    Lookup {
        index: Width,
        packed: Arc<[u64]>,
    },
    /// The state at offsets that are the low 8 bits of two inputs.
    CellAt,
    /// Adds up the states of some cells, or with an input of 8 bits, counts those that equal it.
    Total(Box<[Offset]>),
    /// The same by running sums of columns. Its input, if it has one, is a constant.
    TotalByColumns(Box<[ColumnStep]>),
    X,
    Y,
    Generation,
    /// The cell's random number, after as many as the input says, which may be a constant.
    Draw,
}

/// The largest operand of [`Opcode::Quotient`].
pub const MAX_QUICK_DIVIDEND: i64 = 1 << 20;

/// One loop over a batch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LaneInstruction {
    pub opcode: Opcode,
    pub inputs: Vec<Operand>,
    /// The width of the output.
    pub width: Width,
}

/// The instructions that compute the next states of a batch.
#[derive(Debug)]
pub struct Program {
    /// Each instruction, with the register that it fills.
    pub steps: Vec<(LaneInstruction, usize)>,
    /// Where the next states are in the end, in lanes of 8 bits.
    pub result: Operand,
    /// How many bytes a lane takes in all the registers together.
    pub bytes_for_a_lane: usize,
}

impl Program {
    /// Roughly how many processor cycles a cell takes.
    pub fn cycles_for_a_cell(&self) -> usize {
        // In sixteenths of a cycle, which is about what a pass over lanes of 8 bits costs.
        let cost = |(instruction, _): &(LaneInstruction, usize)| match &instruction.opcode {
            Opcode::Binary(_) | Opcode::Unary(_) => 40,
            Opcode::Lookup { .. } | Opcode::CellAt => 16,
            Opcode::Draw | Opcode::Quotient => 12,
            Opcode::Total(cells) => instruction.width.bytes() * cells.len().div_ceil(2),
            Opcode::TotalByColumns(steps) => {
                instruction.width.bytes() * steps.iter().map(ColumnStep::terms).sum::<usize>()
            }
            _ => instruction.width.bytes(),
        };
        self.steps.iter().map(cost).sum::<usize>().div_ceil(16).max(1)
    }
}
