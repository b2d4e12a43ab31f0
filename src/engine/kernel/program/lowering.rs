//! Turns each node of a specialized graph into instructions.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::arithmetic::{Assembler, LaneValue};
use super::instruction::{LaneInstruction, LaneOp, Opcode, Operand};
use super::shape::column_steps;
use super::width::{Width, widths};
use crate::rule::graph::{Graph, GraphNode, NodeId, Offset, ValueRange, Weighted};

/// The instructions for a graph, and where they leave the next states.
pub fn lower(graph: &Graph) -> (Vec<LaneInstruction>, Operand) {
    let mut lowering = Lowering {
        assembler: Assembler::default(),
        values: Vec::new(),
        last_state: u64::from(graph.states()) - 1,
        packed_tables: FxHashMap::default(),
    };
    for ((node, &range), width) in graph.nodes().iter().zip(graph.ranges()).zip(widths(graph)) {
        let (operand, width) = lowering.node(node, width);
        lowering.values.push(LaneValue { operand, width, range });
    }
    let result = lowering.lanes(graph.result(), Width::U8);
    (lowering.assembler.instructions, result)
}

struct Lowering {
    assembler: Assembler,
    /// Those of the nodes so far.
    values: Vec<LaneValue>,
    last_state: u64,
    /// By the address of the graph's table, so that a table which many nodes share stays shared.
    packed_tables: FxHashMap<(*const i64, Width), Arc<[u64]>>,
}

impl Lowering {
    fn value(&self, id: NodeId) -> LaneValue {
        self.values[id.index()]
    }

    fn operand(&mut self, id: NodeId, width: Width) -> Operand {
        self.assembler.in_width(self.value(id), width)
    }

    /// An operand that is never a constant.
    fn lanes(&mut self, id: NodeId, width: Width) -> Operand {
        self.assembler.lanes_in_width(self.value(id), width)
    }

    /// A node's value, and the width that it came in, which suffices if `width` does.
    fn node(&mut self, node: &GraphNode, width: Width) -> (Operand, Width) {
        let (opcode, inputs, width) = match *node {
            GraphNode::Constant(value) => return (Operand::Constant(value as u64), Width::U64),
            // A graph that was put on no board runs as on the infinite plane.
            GraphNode::Board(_) => return (Operand::Constant(0), Width::U64),
            GraphNode::Cell(offset) => return (Operand::Cell(offset), Width::U8),
            GraphNode::Sum(ref shape) => return (self.total(shape, None, width), width),
            GraphNode::Count { ref shape, state } => {
                return (self.count(shape, state, width), width);
            }
            GraphNode::Binary(op, a, b) => {
                return self.assembler.binary(op, [self.value(a), self.value(b)], width);
            }
            GraphNode::CellAt { dx, dy } => {
                let offsets = [dx, dy].map(|part| self.lanes(part, Width::U8));
                (Opcode::CellAt, offsets.into(), Width::U8)
            }
            GraphNode::X => (Opcode::X, Vec::new(), width),
            GraphNode::Y => (Opcode::Y, Vec::new(), width),
            GraphNode::Generation => (Opcode::Generation, Vec::new(), width),
            GraphNode::Draw(index) => {
                (Opcode::Draw, vec![self.operand(index, Width::U32)], Width::U32)
            }
            GraphNode::Unary(op, a) => {
                (Opcode::Unary(op), vec![self.lanes(a, Width::U64)], Width::U64)
            }
            GraphNode::Select { condition, then, otherwise } => {
                let condition = self.assembler.truth(self.value(condition));
                let [then, otherwise] = [then, otherwise].map(|arm| self.operand(arm, width));
                (Opcode::Select, vec![condition, then, otherwise], width)
            }
            GraphNode::Lookup { ref table, index } => {
                let is_short = self.value(index).range.max <= u8::MAX.into();
                let index_width = if is_short { Width::U8 } else { Width::U32 };
                let packed = self.packed(table, width);
                let index = self.lanes(index, index_width);
                (Opcode::Lookup { index: index_width, packed }, vec![index], width)
            }
        };
        (self.assembler.emit(opcode, &inputs, width), width)
    }

    /// The low bits of a table's entries, laid out as lanes and padded to whole words.
    fn packed(&mut self, table: &[i64], width: Width) -> Arc<[u64]> {
        let pack = || {
            let mut words = vec![0u64; (table.len() * width.bytes()).div_ceil(8)];
            for (index, &entry) in table.iter().enumerate() {
                match width {
                    Width::U8 => bytemuck::cast_slice_mut(&mut words)[index] = entry as u8,
                    Width::U16 => bytemuck::cast_slice_mut(&mut words)[index] = entry as u16,
                    Width::U32 => bytemuck::cast_slice_mut(&mut words)[index] = entry as u32,
                    Width::U64 => words[index] = entry as u64,
                }
            }
            words.into()
        };
        self.packed_tables.entry((table.as_ptr(), width)).or_insert_with(pack).clone()
    }

    fn count(&mut self, shape: &[Weighted], state: NodeId, width: Width) -> Operand {
        let low_bits = self.operand(state, Width::U8);
        let state = self.value(state);
        // With two states, the live cells are counted by adding up the states.
        let is_sum = self.last_state == 1 && state.range.single() == Some(1);
        let count = self.total(shape, (!is_sum).then_some(low_bits), width);
        if state.range.is_within(ValueRange { min: 0, max: u8::MAX.into() }) {
            return count;
        }
        // No cell is in a state that has more than 8 bits.
        let whole = self.assembler.lanes_in_width(state, Width::U64);
        let operand = self.assembler.emit(Opcode::ShiftRight(Width::U64, 8), &[whole], Width::U64);
        let high_bits = LaneValue { operand, width: Width::U64, range: ValueRange::ANY };
        let inputs = [self.assembler.truth(high_bits), Operand::Constant(0), count];
        self.assembler.emit(Opcode::Select, &inputs, width)
    }

    /// The weighted sum of the states in a shape, or of the cells there that are in a state.
    fn total(&mut self, shape: &[Weighted], state: Option<Operand>, width: Width) -> Operand {
        let mut cells_by_weight = BTreeMap::<i32, Vec<Offset>>::new();
        for cell in shape {
            cells_by_weight.entry(cell.weight).or_default().push(cell.offset);
        }
        let largest_term = if state.is_some() { 1 } else { self.last_state };
        let mut total = Operand::Constant(0);
        for (weight, cells) in cells_by_weight {
            let own_width = width.min(Width::holding(largest_term * cells.len() as u64));
            let is_separable = matches!(state, None | Some(Operand::Constant(_)));
            let opcode = match column_steps(&cells).filter(|_| is_separable) {
                Some(steps) => Opcode::TotalByColumns(steps),
                None => Opcode::Total(cells.into()),
            };
            let assembler = &mut self.assembler;
            let part = assembler.emit(opcode, state.as_slice(), own_width);
            let part = assembler.resize(part, own_width, width);
            let weight = Operand::Constant(i64::from(weight) as u64 & width.largest());
            let part = assembler.arithmetic(LaneOp::Multiply, part, weight, width);
            total = assembler.arithmetic(LaneOp::Add, total, part, width);
        }
        total
    }
}
