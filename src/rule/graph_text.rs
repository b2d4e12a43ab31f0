//! A graph as one line of text.
//!
//! Parts are separated by `;`, and words by spaces. The first part is the number of states, and
//! then `cell` or `block`. Each further part is a node: its kind, the indices of its operands, and
//! its own numbers. Reading builds the graph anew, so it trusts nothing in the text.

use super::graph::{
    BinaryOp, Graph, GraphBuilder, GraphNode, MAX_NODES, NodeId, Offset, UnaryOp, Weighted,
};

// Saved games depend on these names, so none may ever change.
const UNARY: [(&str, UnaryOp); 7] = [
    ("float", UnaryOp::ToFloat),
    ("int", UnaryOp::ToInt),
    ("fabs", UnaryOp::FloatAbs),
    ("floor", UnaryOp::FloatFloor),
    ("ceil", UnaryOp::FloatCeil),
    ("round", UnaryOp::FloatRound),
    ("sqrt", UnaryOp::FloatSqrt),
];
const BINARY: [(&str, BinaryOp); 24] = [
    ("add", BinaryOp::Add),
    ("sub", BinaryOp::Subtract),
    ("mul", BinaryOp::Multiply),
    ("div", BinaryOp::Divide),
    ("rem", BinaryOp::Remainder),
    ("min", BinaryOp::Min),
    ("max", BinaryOp::Max),
    ("and", BinaryOp::And),
    ("or", BinaryOp::Or),
    ("xor", BinaryOp::Xor),
    ("shl", BinaryOp::ShiftLeft),
    ("shr", BinaryOp::ShiftRight),
    ("eq", BinaryOp::Equal),
    ("lt", BinaryOp::Less),
    ("scale", BinaryOp::Scale),
    ("fadd", BinaryOp::FloatAdd),
    ("fsub", BinaryOp::FloatSubtract),
    ("fmul", BinaryOp::FloatMultiply),
    ("fdiv", BinaryOp::FloatDivide),
    ("frem", BinaryOp::FloatRemainder),
    ("fmin", BinaryOp::FloatMin),
    ("fmax", BinaryOp::FloatMax),
    ("flt", BinaryOp::FloatLess),
    ("feq", BinaryOp::FloatEqual),
];

pub(super) fn print(graph: &Graph) -> String {
    let head = format!("{} {}", graph.states(), if graph.is_block() { "block" } else { "cell" });
    [head].into_iter().chain(graph.nodes().iter().map(print_node)).collect::<Vec<_>>().join(";")
}

fn name_of<Op: PartialEq>(names: &[(&'static str, Op)], op: &Op) -> &'static str {
    names.iter().find(|(_, known)| known == op).map_or("", |(name, _)| name)
}

fn named<Op: Copy>(names: &[(&str, Op)], name: &str) -> Option<Op> {
    names.iter().find(|(known, _)| *known == name).map(|&(_, op)| op)
}

fn print_node(node: &GraphNode) -> String {
    let cells = |shape: &[Weighted]| -> Vec<i64> {
        let numbers =
            |cell: &Weighted| [cell.offset.dx.into(), cell.offset.dy.into(), cell.weight.into()];
        shape.iter().flat_map(numbers).collect()
    };
    let (kind, numbers) = match node {
        GraphNode::Constant(value) => ("const", vec![*value]),
        GraphNode::Cell(offset) => ("cell", vec![offset.dx.into(), offset.dy.into()]),
        GraphNode::CellAt { .. } => ("at", Vec::new()),
        GraphNode::Sum(shape) => ("sum", cells(shape)),
        GraphNode::Count { shape, .. } => ("count", cells(shape)),
        GraphNode::X => ("x", Vec::new()),
        GraphNode::Y => ("y", Vec::new()),
        GraphNode::Generation => ("generation", Vec::new()),
        GraphNode::Draw(_) => ("draw", Vec::new()),
        GraphNode::Unary(op, _) => (name_of(&UNARY, op), Vec::new()),
        GraphNode::Binary(op, ..) => (name_of(&BINARY, op), Vec::new()),
        GraphNode::Select { .. } => ("select", Vec::new()),
        GraphNode::Lookup { table, .. } => ("lookup", table.to_vec()),
    };
    let numbers = node.operands().map(|id| id.index() as i64).chain(numbers);
    numbers.fold(kind.into(), |text: String, number| text + " " + number.to_string().as_str())
}

pub(super) fn parse(text: &str) -> Result<Graph, String> {
    let mut parts = text.split(';');
    let head = parts.next().and_then(|head| head.split_once(' '));
    let (mut builder, is_block) = match head.map(|(states, kind)| (states.parse(), kind)) {
        Some((Ok(states @ 2..=256), kind @ ("cell" | "block"))) => {
            (GraphBuilder::new(states), kind == "block")
        }
        _ => return Err("its graph does not begin with its states and its kind".into()),
    };
    if is_block {
        builder.block_cells();
    }
    let mut ids = Vec::new();
    for (index, part) in parts.enumerate() {
        if index >= MAX_NODES {
            return Err(format!("its graph has more than {MAX_NODES} nodes"));
        }
        let node = parse_node(part, &ids).ok_or_else(|| format!("node {index} makes no sense"))?;
        ids.push(builder.add(node));
    }
    Ok(builder.finish(*ids.last().ok_or("its graph has no nodes")?))
}

fn parse_node(text: &str, earlier: &[NodeId]) -> Option<GraphNode> {
    let mut words = text.split(' ');
    let kind = words.next()?;
    let numbers: Vec<i64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let id = |index: i64| earlier.get(usize::try_from(index).ok()?).copied();
    let shape = |numbers: &[i64]| {
        let (cells, []) = numbers.as_chunks() else { return None };
        let cell = |&[dx, dy, weight]: &[i64; 3]| {
            Some(Weighted { offset: Offset::new(dx, dy)?, weight: weight.try_into().ok()? })
        };
        cells.iter().map(cell).collect::<Option<Vec<_>>>().map(GraphBuilder::shape)
    };
    Some(match (kind, &numbers[..]) {
        ("const", &[value]) => GraphNode::Constant(value),
        ("cell", &[dx, dy]) => GraphNode::Cell(Offset::new(dx, dy)?),
        ("at", &[dx, dy]) => GraphNode::CellAt { dx: id(dx)?, dy: id(dy)? },
        ("sum", cells) => GraphNode::Sum(shape(cells)?),
        ("count", [state, cells @ ..]) => {
            GraphNode::Count { shape: shape(cells)?, state: id(*state)? }
        }
        ("x", []) => GraphNode::X,
        ("y", []) => GraphNode::Y,
        ("generation", []) => GraphNode::Generation,
        ("draw", &[index]) => GraphNode::Draw(id(index)?),
        ("select", &[condition, then, otherwise]) => GraphNode::Select {
            condition: id(condition)?,
            then: id(then)?,
            otherwise: id(otherwise)?,
        },
        ("lookup", [index, table @ ..]) if !table.is_empty() => {
            GraphNode::Lookup { table: table.into(), index: id(*index)? }
        }
        (_, &[a]) => GraphNode::Unary(named(&UNARY, kind)?, id(a)?),
        (_, &[a, b]) => GraphNode::Binary(named(&BINARY, kind)?, id(a)?, id(b)?),
        _ => return None,
    })
}
