//! What the range of a node's value says about its operands. Proofs are built on it.

use std::collections::{BTreeMap, BTreeSet};

use super::node::{GraphNode, NodeId};
use super::operator::BinaryOp;
use super::range::ValueRange;

pub(super) const FALSE: ValueRange = ValueRange { min: 0, max: 0 };
const TRUE: ValueRange = ValueRange { min: 1, max: 1 };

/// Narrows the ranges of the operands of the node at `index`. `None` if one becomes empty.
pub(super) fn narrow_operands(
    node: &GraphNode,
    index: usize,
    case: &mut [ValueRange],
) -> Option<()> {
    let result = case[index];
    match *node {
        GraphNode::Binary(op, a, b) => {
            let (left, right) = binary_operands(op, result, case[a.index()], case[b.index()])?;
            narrow(case, a, left)?;
            narrow(case, b, right)
        }
        GraphNode::Select { condition, then, otherwise } => {
            let fits = |arm: NodeId| case[arm.index()].intersection(result).is_some();
            let truth = case[condition.index()];
            if truth == FALSE || !fits(then) {
                narrow(case, condition, FALSE)?;
                narrow(case, otherwise, result)
            } else if truth.is_within(ValueRange::BOOLEAN) && (truth == TRUE || !fits(otherwise)) {
                narrow(case, condition, TRUE)?;
                narrow(case, then, result)
            } else {
                Some(())
            }
        }
        GraphNode::Lookup { ref table, index } => {
            let ValueRange { min, max } = case[index.index()];
            if min < 0 || max >= table.len() as i64 {
                return Some(());
            }
            let mut fitting = (min..=max).filter(|&at| result.contains(table[at as usize]));
            let min = fitting.next()?;
            narrow(case, index, ValueRange { min, max: fitting.next_back().unwrap_or(min) })
        }
        _ => Some(()),
    }
}

fn narrow(case: &mut [ValueRange], id: NodeId, range: ValueRange) -> Option<()> {
    case[id.index()] = case[id.index()].intersection(range)?;
    Some(())
}

/// Ranges that the operands must lie within. `None` if there are none.
fn binary_operands(
    op: BinaryOp,
    result: ValueRange,
    left: ValueRange,
    right: ValueRange,
) -> Option<(ValueRange, ValueRange)> {
    let at_least = |min| ValueRange { min, ..ValueRange::ANY };
    let at_most = |max| ValueRange { max, ..ValueRange::ANY };
    let are_booleans = [left, right].iter().all(|range| range.is_within(ValueRange::BOOLEAN));
    let rest = |known| ValueRange::of_binary(BinaryOp::Subtract, result, known);
    Some(match (op, result) {
        (BinaryOp::And, TRUE) if are_booleans => (TRUE, TRUE),
        (BinaryOp::And, FALSE) if are_booleans && left == TRUE => (left, FALSE),
        (BinaryOp::And, FALSE) if are_booleans && right == TRUE => (FALSE, right),
        (BinaryOp::Or, FALSE) => (FALSE, FALSE),
        (BinaryOp::Or, _) if left == FALSE => (left, result),
        (BinaryOp::Or, _) if right == FALSE => (result, right),
        (BinaryOp::Add, _) => (rest(right), rest(left)),
        (BinaryOp::Equal, TRUE) => (right, left),
        (BinaryOp::Equal, FALSE) if right.single() == Some(left.min) => {
            (at_least(left.min.checked_add(1)?), right)
        }
        (BinaryOp::Equal, FALSE) if right.single() == Some(left.max) => {
            (at_most(left.max.checked_sub(1)?), right)
        }
        (BinaryOp::Less, TRUE) => {
            (at_most(right.max.checked_sub(1)?), at_least(left.min.checked_add(1)?))
        }
        (BinaryOp::Less, FALSE) => (at_least(right.min), at_most(left.max)),
        _ => (left, right),
    })
}

/// Groups of comparisons of which at least one holds: the greatest or least of some values equals
/// one of them.
pub(super) fn certain_equalities(nodes: &[GraphNode]) -> Vec<Vec<usize>> {
    let mut compared = BTreeMap::<NodeId, BTreeMap<NodeId, usize>>::new();
    for (index, node) in nodes.iter().enumerate() {
        if let GraphNode::Binary(BinaryOp::Equal, a, b) = *node {
            compared.entry(a.max(b)).or_default().insert(a.min(b), index);
        }
    }
    let group = |(&extreme, others): (&NodeId, &BTreeMap<NodeId, usize>)| {
        let (mut pending, mut seen, mut group) = (vec![extreme], BTreeSet::new(), Vec::new());
        while let Some(id) = pending.pop() {
            match (others.get(&id), &nodes[id.index()]) {
                (Some(&comparison), _) => group.push(comparison),
                (_, &GraphNode::Binary(BinaryOp::Min | BinaryOp::Max, a, b)) => {
                    pending.extend([a, b].into_iter().filter(|&operand| seen.insert(operand)));
                }
                _ => return None,
            }
        }
        Some(group)
    };
    compared.iter().filter(|(_, others)| others.len() > 1).filter_map(group).collect()
}
