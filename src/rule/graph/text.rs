//! A graph as one line of text, which is how a session keeps it.
//!
//! Words are separated by spaces. The first is the number of states, with `b` after it for a block
//! rule. Each of the others is a node, numbered from 0: a name, and then numbers after commas.
//!
//! | Word | Node |
//! |---|---|
//! | `is,VALUE` | a constant |
//! | `cell,DX,DY` and `at,A,B` | a state at a fixed offset, and at one that nodes A and B give |
//! | `sum,DX,DY,WEIGHT,...` and `count,A,DX,DY,WEIGHT,...` | a sum, and a count of state A |
//! | `x`, `y`, `generation`, `draw,A` | the place, the time and a random number |
//! | `if,A,B,C` and `table,A,ENTRY,...` | a select and a look-up |
//! | an operator's name, with one or two nodes | arithmetic |

use std::sync::Arc;

use super::compiled::Graph;
use super::node::{GraphNode, MAX_NODES, NodeId, Offset, Weighted};
use super::operator::{BinaryOp, UnaryOp};

const MAX_TEXT_BYTES: usize = 64 << 20;

pub(super) const UNARY_NAMES: [(UnaryOp, &str); 7] = [
    (UnaryOp::ToFloat, "float"),
    (UnaryOp::ToInt, "int"),
    (UnaryOp::FloatAbs, "fabs"),
    (UnaryOp::FloatFloor, "ffloor"),
    (UnaryOp::FloatCeil, "fceil"),
    (UnaryOp::FloatRound, "fround"),
    (UnaryOp::FloatSqrt, "fsqrt"),
];

pub(super) const BINARY_NAMES: [(BinaryOp, &str); 24] = [
    (BinaryOp::Add, "add"),
    (BinaryOp::Subtract, "sub"),
    (BinaryOp::Multiply, "mul"),
    (BinaryOp::Divide, "div"),
    (BinaryOp::Remainder, "rem"),
    (BinaryOp::Min, "min"),
    (BinaryOp::Max, "max"),
    (BinaryOp::And, "and"),
    (BinaryOp::Or, "or"),
    (BinaryOp::Xor, "xor"),
    (BinaryOp::ShiftLeft, "shl"),
    (BinaryOp::ShiftRight, "shr"),
    (BinaryOp::Equal, "eq"),
    (BinaryOp::Less, "lt"),
    (BinaryOp::Scale, "scale"),
    (BinaryOp::FloatAdd, "fadd"),
    (BinaryOp::FloatSubtract, "fsub"),
    (BinaryOp::FloatMultiply, "fmul"),
    (BinaryOp::FloatDivide, "fdiv"),
    (BinaryOp::FloatRemainder, "frem"),
    (BinaryOp::FloatMin, "fmin"),
    (BinaryOp::FloatMax, "fmax"),
    (BinaryOp::FloatLess, "flt"),
    (BinaryOp::FloatEqual, "feq"),
];

/// Why some text is not a graph.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GraphTextError {
    #[error("it does not start with a number of states from 2 to 256")]
    States,
    #[error("its node {0} cannot be read")]
    Node(usize),
    #[error("it must have from 1 to {MAX_NODES} nodes, in at most {} MiB", MAX_TEXT_BYTES >> 20)]
    Size,
    #[error("it may give a state that the rule lacks")]
    Result,
}

impl Graph {
    pub fn to_text(&self) -> String {
        let head = format!("{}{}", self.states(), if self.is_block() { "b" } else { "" });
        Vec::from_iter([head].into_iter().chain(self.nodes().iter().map(print))).join(" ")
    }

    /// The graph whose [`Graph::to_text`] this is, node for node.
    pub fn from_text(text: &str) -> Result<Self, GraphTextError> {
        let mut words = text.split_whitespace();
        let head = words.next().unwrap_or_default();
        let states = head.strip_suffix('b').unwrap_or(head).parse::<u16>().ok();
        let states = states.filter(|n| (2..=256).contains(n)).ok_or(GraphTextError::States)?;
        if text.len() > MAX_TEXT_BYTES || !(1..=MAX_NODES).contains(&words.clone().count()) {
            return Err(GraphTextError::Size);
        }
        let read = |(index, word)| parse(word, index).ok_or(GraphTextError::Node(index));
        let nodes = words.enumerate().map(read).collect::<Result<_, _>>()?;
        let graph = Self::from_sound(states, head.ends_with('b'), nodes);
        let result = graph.range(graph.result());
        let is_state = result.min >= 0 && result.max < states.into();
        is_state.then_some(graph).ok_or(GraphTextError::Result)
    }
}

fn print(node: &GraphNode) -> String {
    fn name_of<Op: PartialEq>(names: &[(Op, &'static str)], op: &Op) -> &'static str {
        names.iter().find(|(known, _)| known == op).map_or("?", |(_, name)| name)
    }
    let flat = |shape: &[Weighted]| -> Vec<i64> {
        let parts =
            |&Weighted { offset, weight }| [offset.dx.into(), offset.dy.into(), weight.into()];
        shape.iter().flat_map(parts).collect()
    };
    let (name, numbers) = match node {
        GraphNode::Constant(value) => ("is", vec![*value]),
        GraphNode::Cell(offset) => ("cell", vec![offset.dx.into(), offset.dy.into()]),
        GraphNode::CellAt { .. } => ("at", Vec::new()),
        GraphNode::Sum(shape) => ("sum", flat(shape)),
        GraphNode::Count { shape, .. } => ("count", flat(shape)),
        GraphNode::X => ("x", Vec::new()),
        GraphNode::Y => ("y", Vec::new()),
        GraphNode::Generation => ("generation", Vec::new()),
        GraphNode::Draw(_) => ("draw", Vec::new()),
        GraphNode::Unary(op, _) => (name_of(&UNARY_NAMES, op), Vec::new()),
        GraphNode::Binary(op, ..) => (name_of(&BINARY_NAMES, op), Vec::new()),
        GraphNode::Select { .. } => ("if", Vec::new()),
        GraphNode::Lookup { table, .. } => ("table", table.to_vec()),
    };
    let operands = node.operands().map(|operand| operand.index() as i64);
    operands.chain(numbers).fold(name.into(), |word: String, number| word + &*format!(",{number}"))
}

/// Reads the node that has `index` others before it.
fn parse(word: &str, index: usize) -> Option<GraphNode> {
    let mut parts = word.split(',');
    let name = parts.next()?;
    let numbers: Vec<i64> = parts.map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let id = |number: i64| (0..index as i64).contains(&number).then_some(NodeId(number as u32));
    Some(match (name, &numbers[..]) {
        ("is", &[value]) => GraphNode::Constant(value),
        ("cell", &[dx, dy]) => GraphNode::Cell(Offset::new(dx, dy)?),
        ("at", &[dx, dy]) => GraphNode::CellAt { dx: id(dx)?, dy: id(dy)? },
        ("sum", shape) => GraphNode::Sum(parse_shape(shape)?),
        ("count", &[state, ref shape @ ..]) => {
            GraphNode::Count { shape: parse_shape(shape)?, state: id(state)? }
        }
        ("x", []) => GraphNode::X,
        ("y", []) => GraphNode::Y,
        ("generation", []) => GraphNode::Generation,
        ("draw", &[number]) => GraphNode::Draw(id(number)?),
        ("if", &[a, b, c]) => {
            GraphNode::Select { condition: id(a)?, then: id(b)?, otherwise: id(c)? }
        }
        ("table", &[index, ref table @ ..]) if !table.is_empty() => {
            GraphNode::Lookup { table: table.into(), index: id(index)? }
        }
        (_, &[a]) => GraphNode::Unary(UNARY_NAMES.iter().find(|op| op.1 == name)?.0, id(a)?),
        (_, &[a, b]) => {
            GraphNode::Binary(BINARY_NAMES.iter().find(|op| op.1 == name)?.0, id(a)?, id(b)?)
        }
        _ => return None,
    })
}

fn parse_shape(numbers: &[i64]) -> Option<Arc<[Weighted]>> {
    let (cells, []) = numbers.as_chunks() else { return None };
    let cell = |&[dx, dy, weight]: &[i64; 3]| {
        let weight = i32::try_from(weight).ok().filter(|&weight| weight != 0)?;
        Some(Weighted { offset: Offset::new(dx, dy)?, weight })
    };
    let shape: Arc<[Weighted]> = cells.iter().map(cell).collect::<Option<_>>()?;
    (!shape.is_empty() && shape.is_sorted_by(|a, b| a.offset < b.offset)).then_some(shape)
}
