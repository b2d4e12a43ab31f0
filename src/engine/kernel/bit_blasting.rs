//! Compiles an expression graph into a [`Circuit`], which is known as bit blasting.
//!
//! A number could be a wire for each of its bits, and each operation the usual adder or comparator.
//! But most of a rule's nodes depend on one small number, such as a neighbor's state or a count.
//! So a node is kept as a sum of *terms*, each a table that a few wires index. An operation on one
//! term only rewrites its table, and terms with the same index merge when they are added. Gates are
//! made when a node's bits are needed. Thus `count(1) + count(3) + count(5)` comes to one count of
//! the neighbors' lowest bits.

use super::gates::{Gates, Tap, Wire};
use super::{Circuit, planes_for};
use crate::rule::Site;
use crate::rule::graph::{BinaryOp, Graph, GraphNode, NodeId, Offset, Weighted};

/// The most wires that index a table.
const MAX_INDEX_BITS: usize = 9;
/// The most bits in a number.
const MAX_BITS: usize = 32;

/// The entry of `values` that `index` picks, lowest bit first. It never points past the end.
#[derive(Clone)]
struct Term {
    index: Vec<Wire>,
    values: Vec<i64>,
}

impl Term {
    fn constant(value: i64) -> Self {
        Self { index: Vec::new(), values: vec![value] }
    }

    fn map(&self, change: impl Fn(i64) -> i64) -> Self {
        Self {
            index: self.index.clone(),
            values: self.values.iter().copied().map(change).collect(),
        }
    }
}

/// The circuit for a step from `generation`, or `None` if the graph has what is not worth making of
/// gates, or would take more than `max_cost`. The graph must see only the 3x3 neighborhood.
pub fn from_graph(graph: &Graph, generation: i64, max_cost: usize) -> Option<Circuit> {
    let mut blaster = BitBlaster { graph, generation, gates: Gates::new(), sums: Vec::new() };
    for node in graph.nodes() {
        let sum = blaster.node(node)?;
        blaster.sums.push(sum);
        if blaster.gates.sources().len() > 8 * max_cost {
            return None;
        }
    }
    let mut outputs = blaster.bits(graph.result())?;
    outputs.resize(planes_for(graph.states()), Wire::OFF);
    Some(Circuit::new(&blaster.gates, &outputs)).filter(|circuit| circuit.cost() <= max_cost)
}

struct BitBlaster<'a> {
    graph: &'a Graph,
    generation: i64,
    gates: Gates,
    /// The terms of each node so far.
    sums: Vec<Vec<Term>>,
}

/// The terms of a number that has these bits.
fn terms_of(bits: Vec<Wire>) -> Vec<Term> {
    let term =
        |(place, wire): (usize, Wire)| Term { index: vec![wire], values: vec![0, 1i64 << place] };
    bits.into_iter().enumerate().map(term).collect()
}

/// The same sum, with one term for each index.
fn merged(terms: impl IntoIterator<Item = Term>) -> Vec<Term> {
    let mut sum: Vec<Term> = Vec::new();
    for term in terms {
        match sum.iter_mut().find(|it| it.index == term.index) {
            Some(it) => {
                let pairs = it.values.iter().zip(term.values);
                it.values = pairs.map(|(a, b)| a.wrapping_add(b)).collect();
            }
            None => sum.push(term),
        }
    }
    sum
}

impl BitBlaster<'_> {
    fn node(&mut self, node: &GraphNode) -> Option<Vec<Term>> {
        match *node {
            GraphNode::Constant(value) => Some(vec![Term::constant(value)]),
            GraphNode::Generation => Some(vec![Term::constant(self.generation)]),
            GraphNode::Cell(offset) => Some(vec![self.cell(offset)?]),
            GraphNode::Sum(ref shape) => self.total(shape, |state| state),
            GraphNode::Count { ref shape, state } => {
                let counted = self.constant(state)?;
                self.total(shape, |state| (state == counted).into())
            }
            GraphNode::Unary(op, a) => Some(vec![self.table(a)?.map(|a| op.apply(a))]),
            GraphNode::Binary(op, a, b) => self.binary(op, a, b),
            GraphNode::Lookup { ref table, index } => {
                let entry = |index: i64| table[index.clamp(0, table.len() as i64 - 1) as usize];
                Some(vec![self.table(index)?.map(entry)])
            }
            GraphNode::Select { condition, then, otherwise } => {
                self.select(condition, then, otherwise)
            }
            GraphNode::CellAt { .. } | GraphNode::Draw(_) => None,
            GraphNode::X | GraphNode::Y | GraphNode::Board(_) => None,
        }
    }

    fn cell(&mut self, offset: Offset) -> Option<Term> {
        let site = Site::ALL.into_iter().find(|&site| Offset::of(site) == offset)?;
        let planes = 0..planes_for(self.graph.states()) as u8;
        let index = planes.map(|plane| self.gates.input(Tap { site, plane })).collect();
        Some(Term { index, values: (0..self.graph.states().into()).collect() })
    }

    fn total(&mut self, shape: &[Weighted], value: impl Fn(i64) -> i64) -> Option<Vec<Term>> {
        let term = |cell: &Weighted| {
            Some(self.cell(cell.offset)?.map(|state| value(state) * i64::from(cell.weight)))
        };
        shape.iter().map(term).collect()
    }

    fn constant(&self, id: NodeId) -> Option<i64> {
        match &self.sums[id.index()][..] {
            [term] if term.index.is_empty() => Some(term.values[0]),
            _ => None,
        }
    }

    /// The results of `combine` on some nodes, if each is one term and all have the same index.
    fn entrywise<const N: usize>(
        &self,
        ids: [NodeId; N],
        combine: impl Fn([i64; N]) -> i64,
    ) -> Option<Vec<Term>> {
        let terms = ids.map(|id| Some(&self.sums[id.index()]).filter(|sum| sum.len() == 1));
        let terms: Vec<&Term> =
            terms.iter().map(|sum| sum.map(|it| &it[0])).collect::<Option<_>>()?;
        let index = &terms.iter().max_by_key(|term| term.index.len())?.index;
        let is_alike = terms.iter().all(|term| term.index.is_empty() || term.index == *index);
        let length =
            terms.iter().filter(|term| term.index == *index).map(|it| it.values.len()).min()?;
        let entry =
            |term: &Term, at: usize| term.values[if term.index.is_empty() { 0 } else { at }];
        let value = |at| combine(std::array::from_fn(|operand| entry(terms[operand], at)));
        is_alike
            .then(|| vec![Term { index: index.clone(), values: (0..length).map(value).collect() }])
    }

    fn select(&mut self, condition: NodeId, then: NodeId, otherwise: NodeId) -> Option<Vec<Term>> {
        let choose = |[condition, a, b]: [i64; 3]| if condition != 0 { a } else { b };
        if let Some(known) = self.constant(condition) {
            return Some(self.sums[if known != 0 { then } else { otherwise }.index()].clone());
        } else if let Some(sum) = self.entrywise([condition, then, otherwise], choose) {
            return Some(sum);
        }
        let bits = self.bits(condition)?;
        let condition =
            bits.into_iter().fold(Wire::OFF, |any, bit| self.gates.select(bit, Wire::ON, any));
        let pairs = self.paired_bits(then, otherwise)?;
        Some(terms_of(pairs.iter().map(|&(a, b)| self.gates.select(condition, a, b)).collect()))
    }

    fn binary(&mut self, op: BinaryOp, a: NodeId, b: NodeId) -> Option<Vec<Term>> {
        use BinaryOp::*;
        if let Some(sum) = self.entrywise([a, b], |[a, b]| op.apply(a, b)) {
            return Some(sum);
        }
        let scaled = |id: NodeId, factor: i64| {
            self.sums[id.index()].iter().map(move |term| term.map(|it| it.wrapping_mul(factor)))
        };
        match (op, self.constant(a), self.constant(b)) {
            (Add, ..) => return Some(merged(scaled(a, 1).chain(scaled(b, 1)))),
            (Subtract, ..) => return Some(merged(scaled(a, 1).chain(scaled(b, -1)))),
            (Multiply, _, Some(factor)) => return Some(scaled(a, factor).collect()),
            (_, _, Some(b)) if let Some(a) = self.table(a) => {
                return Some(vec![a.map(|a| op.apply(a, b))]);
            }
            (_, Some(a), _) if let Some(b) = self.table(b) => {
                return Some(vec![b.map(|b| op.apply(a, b))]);
            }
            _ => {}
        }
        let (pairs, gates) = (self.paired_bits(a, b)?, &mut self.gates);
        let is_less = |gates: &mut Gates| {
            pairs.iter().fold(Wire::OFF, |below, &(a, b)| {
                let differs = gates.xor(a, b);
                gates.select(differs, b, below)
            })
        };
        let bits = pairs.iter().copied();
        Some(terms_of(match op {
            And => bits.map(|(a, b)| gates.select(a, b, Wire::OFF)).collect(),
            Or => bits.map(|(a, b)| gates.select(a, Wire::ON, b)).collect(),
            Xor => bits.map(|(a, b)| gates.xor(a, b)).collect(),
            Less => vec![is_less(gates)],
            Equal => vec![bits.fold(Wire::ON, |same, (a, b)| {
                let differs = gates.xor(a, b);
                gates.select(differs, Wire::OFF, same)
            })],
            Min | Max => {
                let is_less = is_less(gates);
                let ordered = bits.map(|(a, b)| if op == Min { (a, b) } else { (b, a) });
                ordered.map(|(a, b)| gates.select(is_less, a, b)).collect()
            }
            _ => return None,
        }))
    }

    /// A node as one term, unless it has too many values.
    fn table(&mut self, id: NodeId) -> Option<Term> {
        if let [term] = &self.sums[id.index()][..] {
            return Some(term.clone());
        }
        let max = self.max(id).filter(|&max| max < 1 << MAX_INDEX_BITS)?;
        Some(Term { index: self.bits(id)?, values: (0..=max).collect() })
    }

    /// The greatest value of a node, unless it may be negative.
    fn max(&self, id: NodeId) -> Option<i64> {
        let terms = &self.sums[id.index()];
        let total = |pick: fn(&Term) -> Option<&i64>| {
            terms.iter().try_fold(0i64, |total, term| total.checked_add(*pick(term)?))
        };
        let range = self.graph.range(id);
        let min = total(|term| term.values.iter().min())?.max(range.min);
        let max = total(|term| term.values.iter().max())?.min(range.max);
        (min >= 0).then_some(max.max(0))
    }

    /// The bits of a node, the lowest first. The terms are added a column at a time, and a negative
    /// one as its two's complement.
    fn bits(&mut self, id: NodeId) -> Option<Vec<Wire>> {
        let width = (i64::BITS - self.max(id)?.leading_zeros()) as usize;
        let mut columns = vec![Vec::new(); Some(width).filter(|&width| width <= MAX_BITS)?];
        for term in &self.sums[id.index()] {
            for (place, column) in columns.iter_mut().enumerate() {
                let bit = |value: &i64| Wire::constant(value >> place & 1 == 1);
                let values: Vec<Wire> = term.values.iter().map(bit).collect();
                column.push(self.gates.pick(&term.index, &values));
            }
        }
        let mut bits = Vec::new();
        for place in 0..width {
            let mut column = std::mem::take(&mut columns[place]);
            column.retain(|&wire| wire != Wire::OFF);
            let digits = self.gates.count(column);
            bits.push(digits.first().copied().unwrap_or(Wire::OFF));
            for (column, &digit) in columns[place..].iter_mut().zip(&digits).skip(1) {
                column.push(digit);
            }
        }
        Some(bits)
    }

    /// The bits of two nodes side by side, the lowest first.
    fn paired_bits(&mut self, a: NodeId, b: NodeId) -> Option<Vec<(Wire, Wire)>> {
        let (a, b) = (self.bits(a)?, self.bits(b)?);
        let bit = |bits: &[Wire], place: usize| bits.get(place).copied().unwrap_or(Wire::OFF);
        Some(
            (0..a.len().max(b.len()).max(1))
                .map(|place| (bit(&a, place), bit(&b, place)))
                .collect(),
        )
    }
}
