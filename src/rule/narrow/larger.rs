//! Proves that a graph is a Larger than Life rule, by computing it symbolically.
//!
//! With the center's state fixed, each node is put in a closed form, as far as one can be found.
//! It does not matter whether the cells were counted by one node, by several, or one by one in a
//! loop: all come to the same linear form. The result must be a function of one count.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::fold::fold;
use crate::rule::graph::{BinaryOp, Graph, GraphNode, MAX_REACH, NodeId, Offset, Weighted};
use crate::rule::{LargerThanLife, RangeShape};

/// The same rule as Larger than Life, if it is one. The graph must depend on states alone. Birth on
/// 0 neighbors fills the board, as it does under the graph.
pub fn larger_than_life(graph: &Graph) -> Option<LargerThanLife> {
    let states = graph.states();
    let older = |state: u16| i64::from((state + 1) % states);
    let ages =
        |state: u16| result(graph, state, Sight::CenterOnly).constant() == Some(older(state));
    if !(2..states).all(ages) {
        return None;
    }
    let [dead, live] = [0, 1].map(|state| result(graph, state, Sight::Everything).by_count());
    let (dead, live) = (dead?, live?);
    let cells = if dead.0.is_empty() { live.0.clone() } else { dead.0.clone() };
    let total = cells.len() as u32;
    // The counts of neighbors that lead to state 1. The inner `None` stands for no count at all.
    let span = |(own_cells, values): &(Rc<[Offset]>, Vec<i64>), otherwise: i64| {
        let next = |count: u32| values[if own_cells.is_empty() { 0 } else { count as usize }];
        (own_cells.is_empty() || *own_cells == cells).then_some(())?;
        let mut living = (0..=total).filter(|&count| next(count) == 1);
        let span = living.next().map(|low| low..=living.next_back().unwrap_or(low));
        let lives = |count| span.as_ref().is_some_and(|span| span.contains(&count));
        (0..=total)
            .all(|count| next(count) == if lives(count) { 1 } else { otherwise })
            .then_some(span)
    };
    // A cell counts itself, so a dead one never counts `total + 1`, and a live one never 0.
    let with_center = |span: RangeInclusive<u32>| span.start() + 1..=span.end() + 1;
    let birth = span(&dead, 0)?.unwrap_or(total + 1..=total + 1);
    let survival = span(&live, older(1))?.map_or(0..=0, with_center);
    let range = cells.iter().map(|cell| cell.reach()).max()?;
    let is_literal = states == 2 && birth.contains(&0);
    let candidates = [RangeShape::Square, RangeShape::Diamond, RangeShape::Circle].map(|shape| {
        let (birth, survival) = (birth.clone().into(), survival.clone().into());
        LargerThanLife { range, states, counts_center: true, survival, birth, shape, is_literal }
    });
    candidates.into_iter().find(|rule| {
        let is_counted = |cell: &Offset| rule.weight(cell.dx.into(), cell.dy.into()) == 1;
        rule.max_count() == total + 1 && cells.iter().all(is_counted)
    })
}

/// Which cells are given a closed form. Leaving out the neighbors is much quicker.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sight {
    CenterOnly,
    Everything,
}

/// A node's value, for any states of the cells other than the center.
#[derive(Clone)]
enum ClosedForm {
    Constant(i64),
    /// A value for each value of a variable, from 0 up.
    Function(FormVariable, Vec<i64>),
    Linear(LinearForm),
    Unknown,
}

#[derive(Clone, PartialEq, Eq)]
enum FormVariable {
    State(Offset),
    /// How many of these cells, which are in order, are in state 1.
    LiveCount(Rc<[Offset]>),
}

/// A constant, plus the weights of the cells that are in state 1. It wraps as a graph's values do.
#[derive(Clone)]
struct LinearForm {
    base: i64,
    /// In order, without repeats or weights of 0.
    weights: Vec<(Offset, i64)>,
}

impl LinearForm {
    fn constant(base: i64) -> Self {
        Self { base, weights: Vec::new() }
    }

    /// This, plus `factor` times the other.
    fn plus(mut self, factor: i64, other: &Self) -> Self {
        self.base = self.base.wrapping_add(other.base.wrapping_mul(factor));
        for &(cell, weight) in &other.weights {
            let added = weight.wrapping_mul(factor);
            match self.weights.binary_search_by_key(&cell, |&(cell, _)| cell) {
                Ok(at) => self.weights[at].1 = self.weights[at].1.wrapping_add(added),
                Err(at) => self.weights.insert(at, (cell, added)),
            }
        }
        self.weights.retain(|&(_, weight)| weight != 0);
        self
    }
}

impl ClosedForm {
    fn constant(&self) -> Option<i64> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Function(_, values) => values.iter().all(|v| *v == values[0]).then(|| values[0]),
            Self::Linear(form) => form.weights.is_empty().then_some(form.base),
            Self::Unknown => None,
        }
    }

    fn linear(&self) -> Option<LinearForm> {
        let (variable, values) = match self {
            Self::Constant(value) => return Some(LinearForm::constant(*value)),
            Self::Function(variable, values) => (variable, values),
            Self::Linear(form) => return Some(form.clone()),
            Self::Unknown => return None,
        };
        let slope = values[1].wrapping_sub(values[0]);
        let (cells, is_linear) = match variable {
            FormVariable::State(cell) => {
                (std::slice::from_ref(cell), values[2..].iter().all(|&value| value == values[0]))
            }
            FormVariable::LiveCount(cells) => {
                (&cells[..], values.windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) == slope))
            }
        };
        let weights = cells.iter().filter(|_| slope != 0).map(|&cell| (cell, slope));
        is_linear.then(|| LinearForm { base: values[0], weights: weights.collect() })
    }

    /// Some cells, and the value for each number of them that are in state 1.
    fn by_count(&self) -> Option<(Rc<[Offset]>, Vec<i64>)> {
        if let (Self::Function(FormVariable::LiveCount(cells), values), None) =
            (self, self.constant())
        {
            return Some((cells.clone(), values.clone()));
        }
        let LinearForm { base, weights } = self.linear()?;
        let slope = weights.first().map_or(0, |&(_, weight)| weight);
        let values = (0..=weights.len() as i64).map(|n| base.wrapping_add(slope.wrapping_mul(n)));
        let is_even = weights.iter().all(|&(_, weight)| weight == slope);
        is_even.then(|| (weights.iter().map(|&(cell, _)| cell).collect(), values.collect()))
    }

    /// The form as a function of one variable, unless it is a constant.
    fn function(&self) -> Option<(FormVariable, Vec<i64>)> {
        match self {
            Self::Function(variable, values) => Some((variable.clone(), values.clone())),
            _ => self.by_count().map(|(cells, values)| (FormVariable::LiveCount(cells), values)),
        }
    }
}

/// The next state of a cell that is in the state `center`.
fn result(graph: &Graph, center: u16, sight: Sight) -> ClosedForm {
    let mut solver = FormSolver { graph, center: center.into(), sight, forms: Vec::new() };
    for node in graph.nodes() {
        let form = solver.form(node).unwrap_or(ClosedForm::Unknown);
        solver.forms.push(form.constant().map_or(form, ClosedForm::Constant));
    }
    solver.forms.pop().unwrap_or(ClosedForm::Unknown)
}

struct FormSolver<'a> {
    graph: &'a Graph,
    center: i64,
    sight: Sight,
    forms: Vec<ClosedForm>,
}

impl FormSolver<'_> {
    fn constant(&self, id: NodeId) -> Option<i64> {
        self.forms[id.index()].constant()
    }

    fn form(&self, node: &GraphNode) -> Option<ClosedForm> {
        match *node {
            GraphNode::Cell(offset) => self.cell(offset),
            GraphNode::CellAt { dx, dy } => {
                let part = |id| Some(self.constant(id)?.clamp(-MAX_REACH, MAX_REACH));
                self.cell(Offset::new(part(dx)?, part(dy)?)?)
            }
            GraphNode::Sum(ref shape) => self.total(shape, |state| state),
            GraphNode::Count { ref shape, state } => {
                let counted = self.constant(state)?;
                self.total(shape, |state| (state == counted).into())
            }
            GraphNode::Select { condition, then, otherwise }
                if let Some(value) = self.constant(condition) =>
            {
                Some(self.forms[if value != 0 { then } else { otherwise }.index()].clone())
            }
            _ => (fold(self.graph, node, |id| self.constant(id)).map(ClosedForm::Constant))
                .or_else(|| self.pointwise(node))
                .or_else(|| self.linear(node).map(ClosedForm::Linear)),
        }
    }

    fn cell(&self, offset: Offset) -> Option<ClosedForm> {
        if offset == Offset::CENTER {
            return Some(ClosedForm::Constant(self.center));
        }
        let states = 0..self.graph.states().into();
        (self.sight == Sight::Everything)
            .then(|| ClosedForm::Function(FormVariable::State(offset), states.collect()))
    }

    /// The weighted sum over a shape of a term that depends on each cell's state.
    fn total(&self, shape: &[Weighted], term: impl Fn(i64) -> i64) -> Option<ClosedForm> {
        let sees_only_live = (2..self.graph.states().into()).all(|state| term(state) == term(0));
        (sees_only_live && self.sight == Sight::Everything).then_some(())?;
        let (mut total, slope) = (LinearForm::constant(0), term(1) - term(0));
        for &Weighted { offset, weight } in shape {
            let is_center = offset == Offset::CENTER;
            total.base += i64::from(weight) * term(if is_center { self.center } else { 0 });
            if !is_center && slope * i64::from(weight) != 0 {
                total.weights.push((offset, slope * i64::from(weight)));
            }
        }
        Some(ClosedForm::Linear(total))
    }

    /// The form of a node whose operands are constants, or functions of one and the same variable.
    fn pointwise(&self, node: &GraphNode) -> Option<ClosedForm> {
        let varying = node.operands().filter(|&id| self.constant(id).is_none());
        let functions: Vec<_> = varying
            .map(|id| Some((id, self.forms[id.index()].function()?)))
            .collect::<Option<_>>()?;
        let (_, (variable, first)) = functions.first()?;
        functions.iter().all(|(_, (other, _))| other == variable).then_some(())?;
        let value = |at: usize| {
            fold(self.graph, node, |id| match functions.iter().find(|(own, _)| *own == id) {
                Some((_, (_, values))) => Some(values[at]),
                None => self.constant(id),
            })
        };
        let values = (0..first.len()).map(value).collect::<Option<_>>()?;
        Some(ClosedForm::Function(variable.clone(), values))
    }

    fn linear(&self, node: &GraphNode) -> Option<LinearForm> {
        let of = |id: NodeId| self.forms[id.index()].linear();
        match *node {
            GraphNode::Binary(BinaryOp::Add, a, b) => Some(of(a)?.plus(1, &of(b)?)),
            GraphNode::Binary(BinaryOp::Subtract, a, b) => Some(of(a)?.plus(-1, &of(b)?)),
            GraphNode::Binary(BinaryOp::Multiply, a, b) => {
                let scaled = |a, b| Some(LinearForm::constant(0).plus(self.constant(a)?, &of(b)?));
                scaled(a, b).or_else(|| scaled(b, a))
            }
            // This is `if condition { count += step }`.
            GraphNode::Select { condition, then, otherwise } => {
                let step = ClosedForm::Linear(of(then)?.plus(-1, &of(otherwise)?)).constant()?;
                let (variable, values) = self.forms[condition.index()].function()?;
                let holds = values.iter().map(|&value| (value != 0).into()).collect();
                Some(of(otherwise)?.plus(step, &ClosedForm::Function(variable, holds).linear()?))
            }
            _ => None,
        }
    }
}
