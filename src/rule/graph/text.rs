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
//! | `width`, `height`, `wraps` | the board's size, and whether its edges are joined |
//! | `if,A,B,C` and `table,A,ENTRY,...` | a select and a look-up |
//! | an operator's name, with one or two nodes | arithmetic |

use std::sync::Arc;

use super::circumstances::BoardFact;
use super::compiled::Graph;
use super::node::{
    GraphNode, MAX_ENTRIES, MAX_NODES, MAX_REACH, MAX_SHAPE_ENTRIES, NodeId, Offset, Weighted,
};
use super::operator::{BinaryOp, UnaryOp};

// Saved games depend on these names, so none may ever change.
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
    #[error("its graph does not start with a number of states from 2 to 256")]
    States,
    #[error("node {0} of its graph {1}")]
    Node(usize, NodeTextError),
    #[error("its graph must have from 1 to {MAX_NODES} nodes")]
    NodeCount,
    #[error("its graph may give a state that the rule lacks")]
    Result,
}

/// Why a word is not a node.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NodeTextError {
    #[error("has an unknown name, or the wrong count of numbers for its name")]
    Kind,
    #[error("has a part that is not a 64-bit integer")]
    Number,
    #[error("uses node {0}, which does not come before it")]
    Operand(i64),
    #[error("looks more than {MAX_REACH} cells away")]
    Offset,
    #[error("has a weight that is 0, or too large for 32 bits")]
    Weight,
    #[error("has a shape whose cells repeat, or are not in reading order")]
    Shape,
    #[error("takes the graph's tables and shapes past {MAX_ENTRIES} entries")]
    Size,
    #[error("takes the graph's shapes past {MAX_SHAPE_ENTRIES} cells")]
    ShapeSize,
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
        if !(1..=MAX_NODES).contains(&words.clone().take(MAX_NODES + 1).count()) {
            return Err(GraphTextError::NodeCount);
        }
        let (mut nodes, mut room, mut shape_room) = (Vec::new(), MAX_ENTRIES, MAX_SHAPE_ENTRIES);
        for (index, word) in words.enumerate() {
            let at_node = |error| GraphTextError::Node(index, error);
            let node = parse(word, index).map_err(at_node)?;
            room = room.checked_sub(node.entries()).ok_or(at_node(NodeTextError::Size))?;
            shape_room = (shape_room.checked_sub(node.shape_entries()))
                .ok_or(at_node(NodeTextError::ShapeSize))?;
            nodes.push(node);
        }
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
        GraphNode::Board(BoardFact::Width) => ("width", Vec::new()),
        GraphNode::Board(BoardFact::Height) => ("height", Vec::new()),
        GraphNode::Board(BoardFact::Wraps) => ("wraps", Vec::new()),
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
fn parse(word: &str, index: usize) -> Result<GraphNode, NodeTextError> {
    let mut parts = word.split(',');
    let name = parts.next().unwrap_or_default();
    let numbers = parts.by_ref().take(MAX_ENTRIES + 1).map(str::parse);
    let numbers: Vec<i64> = numbers.collect::<Result<_, _>>().or(Err(NodeTextError::Number))?;
    if parts.next().is_some() {
        return Err(NodeTextError::Size);
    }
    let id = |number: i64| match (0..index as i64).contains(&number) {
        true => Ok(NodeId(number as u32)),
        false => Err(NodeTextError::Operand(number)),
    };
    Ok(match (name, &numbers[..]) {
        ("is", &[value]) => GraphNode::Constant(value),
        ("cell", &[dx, dy]) => GraphNode::Cell(Offset::new(dx, dy).ok_or(NodeTextError::Offset)?),
        ("at", &[dx, dy]) => GraphNode::CellAt { dx: id(dx)?, dy: id(dy)? },
        ("sum", shape) => GraphNode::Sum(parse_shape(shape)?),
        ("count", &[state, ref shape @ ..]) => {
            GraphNode::Count { shape: parse_shape(shape)?, state: id(state)? }
        }
        ("x", []) => GraphNode::X,
        ("y", []) => GraphNode::Y,
        ("generation", []) => GraphNode::Generation,
        ("width", []) => GraphNode::Board(BoardFact::Width),
        ("height", []) => GraphNode::Board(BoardFact::Height),
        ("wraps", []) => GraphNode::Board(BoardFact::Wraps),
        ("draw", &[number]) => GraphNode::Draw(id(number)?),
        ("if", &[a, b, c]) => {
            GraphNode::Select { condition: id(a)?, then: id(b)?, otherwise: id(c)? }
        }
        ("table", &[index, ref table @ ..]) if !table.is_empty() => {
            GraphNode::Lookup { table: table.into(), index: id(index)? }
        }
        (_, &[a]) => GraphNode::Unary(operator(&UNARY_NAMES, name)?, id(a)?),
        (_, &[a, b]) => GraphNode::Binary(operator(&BINARY_NAMES, name)?, id(a)?, id(b)?),
        _ => return Err(NodeTextError::Kind),
    })
}

fn operator<Op: Copy>(names: &[(Op, &str)], name: &str) -> Result<Op, NodeTextError> {
    names.iter().find(|(_, known)| *known == name).map(|&(op, _)| op).ok_or(NodeTextError::Kind)
}

fn parse_shape(numbers: &[i64]) -> Result<Arc<[Weighted]>, NodeTextError> {
    let (cells @ [_, ..], []) = numbers.as_chunks() else { return Err(NodeTextError::Kind) };
    let cell = |&[dx, dy, weight]: &[i64; 3]| {
        let offset = Offset::new(dx, dy).ok_or(NodeTextError::Offset)?;
        let weight = i32::try_from(weight).ok().filter(|&weight| weight != 0);
        Ok(Weighted { offset, weight: weight.ok_or(NodeTextError::Weight)? })
    };
    let shape: Arc<[Weighted]> = cells.iter().map(cell).collect::<Result<_, _>>()?;
    shape.is_sorted_by(|a, b| a.offset < b.offset).then_some(shape).ok_or(NodeTextError::Shape)
}
