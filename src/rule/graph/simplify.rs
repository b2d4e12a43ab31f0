//! Algebra that gives a node's value with fewer or cheaper nodes.

use super::builder::GraphBuilder;
use super::node::{GraphNode, NodeId, Offset, Weighted};
use super::operator::BinaryOp::{self, *};
use super::range::ValueRange;

/// A weighted sum over cells: of their states, or with a node, of whether they are in its state.
type CellSum = (Option<NodeId>, Vec<Weighted>);

impl GraphBuilder {
    /// A node with the same value as this one, which may be a simpler one or one added before.
    pub fn add(&mut self, node: GraphNode) -> NodeId {
        let simpler = match node {
            GraphNode::Unary(op, a) => self.known_value(a).map(|a| self.constant(op.apply(a))),
            GraphNode::Binary(op, a, b) => self.simpler_binary(op, a, b),
            GraphNode::Select { condition, then, otherwise } => {
                self.simpler_select(condition, then, otherwise)
            }
            GraphNode::CellAt { dx, dy } => (self.known_value(dx).zip(self.known_value(dy)))
                .and_then(|(dx, dy)| Offset::new(dx, dy))
                .map(|offset| self.intern(GraphNode::Cell(offset))),
            GraphNode::Lookup { ref table, index } => self.fused_lookup(table, index),
            _ => None,
        };
        simpler.unwrap_or_else(|| self.intern(node))
    }

    /// Like [`GraphBuilder::add`], but never joins sums over cells. Each joined sum has a copy of
    /// the shapes, so a graph that is built again with `add` can grow a thousandfold.
    pub fn add_without_fusing(&mut self, node: GraphNode) -> NodeId {
        let may_fuse = match node {
            GraphNode::Binary(Add, a, b) => [a, b].iter().all(|&x| self.known_value(x).is_none()),
            GraphNode::Select { condition, .. } => self.cell_sum(condition).is_some(),
            _ => false,
        };
        if may_fuse { self.intern(node) } else { self.add(node) }
    }

    fn known_value(&self, id: NodeId) -> Option<i64> {
        self.range(id).single()
    }

    fn is_boolean(&self, id: NodeId) -> bool {
        self.range(id).is_within(ValueRange::BOOLEAN)
    }

    /// The `x` of `x == 0`.
    fn negated(&self, id: NodeId) -> Option<NodeId> {
        let &GraphNode::Binary(Equal, x, zero) = self.node(id) else { return None };
        (self.known_value(zero) == Some(0)).then_some(x)
    }

    pub fn with_constant(&mut self, op: BinaryOp, a: NodeId, constant: i64) -> NodeId {
        let constant = self.constant(constant);
        self.binary(op, a, constant)
    }

    fn simpler_binary(&mut self, op: BinaryOp, a: NodeId, b: NodeId) -> Option<NodeId> {
        let commutes = matches!(op, Add | Multiply | Min | Max | And | Or | Xor | Equal | Scale);
        let (left, right) = (self.range(a), self.range(b));
        match (left.single(), right.single()) {
            (Some(a), Some(b)) => return Some(self.constant(op.apply(a, b))),
            // A constant goes second, and otherwise the earlier node goes first.
            (Some(_), None) if commutes => return Some(self.binary(op, b, a)),
            (None, None) if commutes && a > b => return Some(self.binary(op, b, a)),
            (None, Some(constant)) if let Some(simpler) = self.simpler_by(op, a, constant) => {
                return Some(simpler);
            }
            _ => {}
        }
        match op {
            Min | Max | And | Or if a == b => Some(a),
            Subtract | Xor | Less if a == b => Some(self.constant(0)),
            Equal if a == b => Some(self.constant(1)),
            Min | Max if left.max <= right.min => Some(if op == Min { a } else { b }),
            Min | Max if right.max <= left.min => Some(if op == Min { b } else { a }),
            And if self.excludes(a, b) || self.excludes(b, a) => Some(self.constant(0)),
            Less if self.is_reduced_by(a, b) => {
                let zero = self.constant(0);
                Some(self.binary(Less, zero, b))
            }
            Add => self.fused_sum(a, b).or_else(|| self.constant_last(a, b)),
            _ => None,
        }
    }

    /// Whether `a` is plainly 0 wherever `b` is not: it is `!b`, or has `!b` as an operand of `&`.
    fn excludes(&self, a: NodeId, b: NodeId) -> bool {
        let is_opposite = |id| self.negated(id) == Some(b) || self.negated(b) == Some(id);
        is_opposite(a)
            || matches!(*self.node(a), GraphNode::Binary(And, x, y) if is_opposite(x) || is_opposite(y))
    }

    /// Whether a value is `random(limit)` or `n % limit`, with nothing negative. Then it is below
    /// the limit, unless that is 0.
    fn is_reduced_by(&self, value: NodeId, limit: NodeId) -> bool {
        let is_draw = |id| matches!(self.node(id), GraphNode::Draw(_));
        self.range(limit).min >= 0
            && match *self.node(value) {
                GraphNode::Binary(Scale, a, b) => {
                    (is_draw(a) && b == limit) || (is_draw(b) && a == limit)
                }
                GraphNode::Binary(Remainder, a, b) => b == limit && self.range(a).min >= 0,
                _ => false,
            }
    }

    /// Makes one look-up of two, where the first gives the index of the second.
    fn fused_lookup(&mut self, outer: &[i64], index: NodeId) -> Option<NodeId> {
        let &GraphNode::Lookup { ref table, index } = self.node(index) else { return None };
        let entry = |&at: &i64| outer[at.clamp(0, outer.len() as i64 - 1) as usize];
        let table = table.iter().map(entry).collect();
        Some(self.intern(GraphNode::Lookup { table, index }))
    }

    /// Simplifies `a op constant`.
    fn simpler_by(&mut self, op: BinaryOp, a: NodeId, constant: i64) -> Option<NodeId> {
        let range = self.range(a);
        let is_power_of_two = constant > 0 && constant.count_ones() == 1;
        let bits = i64::from(constant.trailing_zeros());
        let is_mask = constant >= 0 && constant & constant.wrapping_add(1) == 0;
        Some(match (op, constant) {
            (Add | Or | Xor | ShiftLeft | ShiftRight, 0) | (Multiply | Divide, 1) => a,
            (Subtract, _) => self.with_constant(Add, a, constant.wrapping_neg()),
            (Add, _) if let Some((x, first)) = self.plus_constant(a) => {
                self.with_constant(Add, x, first.wrapping_add(constant))
            }
            // This also keeps `cell_sum` from recursing down a long chain of products.
            (Multiply, _)
                if let &GraphNode::Binary(Multiply, x, first) = self.node(a)
                    && let Some(first) = self.known_value(first) =>
            {
                self.with_constant(Multiply, x, first.wrapping_mul(constant))
            }
            (Equal, 1) if self.is_boolean(a) => a,
            (Equal, 0) => self.negated(a).filter(|&x| self.is_boolean(x))?,
            (Or, 1) if self.is_boolean(a) => self.constant(1),
            (And, _) if is_mask && range.min >= 0 && range.max <= constant => a,
            (Remainder, _) if range.min >= 0 && range.max < constant => a,
            (Remainder, _) if range.min >= 0 && is_power_of_two => {
                self.with_constant(And, a, constant - 1)
            }
            (Divide, _) if range.min >= 0 && is_power_of_two => {
                self.with_constant(ShiftRight, a, bits)
            }
            (Scale, _) if is_power_of_two && bits <= 32 => {
                self.with_constant(ShiftRight, a, 32 - bits)
            }
            _ => return None,
        })
    }

    /// The `x` and `c` of `x + c`, where `c` is a constant.
    fn plus_constant(&self, id: NodeId) -> Option<(NodeId, i64)> {
        let &GraphNode::Binary(Add, x, constant) = self.node(id) else { return None };
        Some((x, self.known_value(constant)?))
    }

    /// Turns `(x + c) + y` into `(x + y) + c`, so that `x` and `y` may fuse.
    fn constant_last(&mut self, a: NodeId, b: NodeId) -> Option<NodeId> {
        let with = |sum, other| Some((self.plus_constant(sum)?, other));
        let ((x, constant), y) = with(a, b).or(with(b, a))?;
        self.cell_sum(y)?;
        let sum = self.binary(Add, x, y);
        Some(self.with_constant(Add, sum, constant))
    }

    /// Joins two sums over cells into one, which is how a script's loop over offsets gets its speed.
    fn fused_sum(&mut self, a: NodeId, b: NodeId) -> Option<NodeId> {
        let ((state, mut cells), (other_state, others)) = (self.cell_sum(a)?, self.cell_sum(b)?);
        cells.extend(others);
        let is_light = |cell: &Weighted| cell.weight.unsigned_abs() < 1 << 30;
        if state != other_state || !cells.iter().all(is_light) {
            return None;
        }
        let shape = Self::shape(cells);
        Some(self.intern(match state {
            Some(state) => GraphNode::Count { shape, state },
            None => GraphNode::Sum(shape),
        }))
    }

    fn cell_sum(&self, id: NodeId) -> Option<CellSum> {
        let one = |offset| vec![Weighted { offset, weight: 1 }];
        match *self.node(id) {
            GraphNode::Cell(offset) => Some((None, one(offset))),
            GraphNode::Sum(ref shape) => Some((None, shape.to_vec())),
            GraphNode::Count { ref shape, state } => Some((Some(state), shape.to_vec())),
            GraphNode::Binary(Equal, a, b) => match (self.node(a), self.node(b)) {
                // In `cell.n == cell.state`, the neighbor is what is counted.
                (_, &GraphNode::Cell(offset)) if offset != Offset::CENTER => {
                    Some((Some(a), one(offset)))
                }
                (&GraphNode::Cell(offset), _) => Some((Some(b), one(offset))),
                _ => None,
            },
            GraphNode::Binary(Multiply, a, factor) => {
                let factor = i32::try_from(self.known_value(factor)?).ok()?;
                let (state, mut cells) = self.cell_sum(a)?;
                for cell in &mut cells {
                    cell.weight = cell.weight.checked_mul(factor)?;
                }
                Some((state, cells))
            }
            _ => None,
        }
    }

    fn simpler_select(
        &mut self,
        condition: NodeId,
        then: NodeId,
        otherwise: NodeId,
    ) -> Option<NodeId> {
        if then == otherwise || !self.range(condition).contains(0) {
            return Some(then);
        } else if self.known_value(condition) == Some(0) {
            return Some(otherwise);
        } else if !self.is_boolean(condition) {
            return None;
        }
        let (test, when_less, when_not) = match self.negated(condition) {
            Some(test) => (test, otherwise, then),
            None => (condition, then, otherwise),
        };
        match *self.node(test) {
            GraphNode::Binary(Less, a, b) if (a, b) == (when_less, when_not) => {
                return Some(self.binary(Min, a, b));
            }
            GraphNode::Binary(Less, a, b) if (b, a) == (when_less, when_not) => {
                return Some(self.binary(Max, a, b));
            }
            _ => {}
        }
        let [(then_base, then_added), (other_base, other_added)] =
            [then, otherwise].map(|arm| self.plus_constant(arm).unwrap_or((arm, 0)));
        let are_booleans = self.is_boolean(then) && self.is_boolean(otherwise);
        Some(match (self.known_value(then), self.known_value(otherwise)) {
            (Some(1), Some(0)) => condition,
            (Some(0), Some(1)) => self.not(condition),
            (_, Some(0)) if are_booleans => self.binary(And, condition, then),
            (Some(1), _) if are_booleans => self.binary(Or, condition, otherwise),
            // `if c { n + w } else { n }` is `n + c * w`, which may fuse.
            _ if then_base == other_base && self.cell_sum(condition).is_some() => {
                let added =
                    self.with_constant(Multiply, condition, then_added.wrapping_sub(other_added));
                self.binary(Add, otherwise, added)
            }
            _ => return None,
        })
    }
}
