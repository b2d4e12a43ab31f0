//! Makes one value of several, of which the cell decides.

use std::collections::HashMap;
use std::rc::Rc;

use super::state::ClosureReader;
use super::value::{ArrayItem, Partial};
use crate::rule::graph::{BinaryOp, GraphNode, NodeId};

/// A choice among more floats than this becomes a float node.
const MAX_FLOAT_OPTIONS: usize = 4096;

impl ClosureReader<'_> {
    /// A node as an integer, which is known if the node is a constant.
    pub fn int(&self, node: NodeId) -> Partial {
        self.builder.range(node).single().map_or(Partial::Int(node), Partial::known)
    }

    pub fn bool(&self, node: NodeId) -> Partial {
        let known = self.builder.range(node).single();
        known.map_or(Partial::Bool(node), |truth| Partial::Known((truth != 0).into()))
    }

    pub fn as_int(&mut self, value: &Partial) -> Option<NodeId> {
        match value {
            Partial::Int(node) => Some(*node),
            _ => Some(self.builder.constant(value.known_int()?)),
        }
    }

    pub fn as_bool(&self, value: &Partial) -> Option<NodeId> {
        match value {
            Partial::Bool(node) => Some(*node),
            _ => Some(if value.constant()?.as_bool().ok()? { self.yes } else { self.no }),
        }
    }

    pub fn as_float(&mut self, value: &Partial) -> Option<NodeId> {
        let bits = |value: &Partial| Some(value.constant()?.as_float().ok()?.to_bits() as i64);
        match value {
            Partial::Float(node) => Some(*node),
            Partial::Choice(index, options) => {
                let table = options.iter().map(bits).collect::<Option<_>>()?;
                Some(self.look_up(*index, table))
            }
            _ => Some(self.builder.constant(bits(value)?)),
        }
    }

    pub fn look_up(&mut self, index: NodeId, table: Vec<i64>) -> NodeId {
        let range = self.builder.range(index);
        let is_inside = range.min >= 0 && range.max < table.len() as i64;
        if is_inside && table.iter().copied().eq(0..table.len() as i64) {
            return index;
        }
        self.builder.add(GraphNode::Lookup { table: table.into(), index })
    }

    pub fn merge_truths(&mut self, condition: NodeId, a: NodeId, b: NodeId) -> NodeId {
        match () {
            () if a == b => a,
            () if b == self.no => self.and(condition, a),
            () if a == self.yes => self.or(condition, b),
            () => self.builder.select(condition, a, b),
        }
    }

    /// `a` where the condition holds, and otherwise `b`.
    pub fn merge(&mut self, condition: NodeId, a: &Partial, b: &Partial) -> Partial {
        if condition == self.yes || a.is_same(b) {
            return a.clone();
        } else if condition == self.no {
            return b.clone();
        } else if let Some((a, b)) = self.as_bool(a).zip(self.as_bool(b)) {
            let node = self.merge_truths(condition, a, b);
            return self.bool(node);
        } else if let Some((a, b)) = self.as_int(a).zip(self.as_int(b)) {
            let node = self.builder.select(condition, a, b);
            return self.int(node);
        }
        let is_float_node = matches!(a, Partial::Float(_)) || matches!(b, Partial::Float(_));
        if (is_float_node || a.options().len() + b.options().len() > MAX_FLOAT_OPTIONS)
            && let Some((a, b)) = self.as_float(a).zip(self.as_float(b))
        {
            return Partial::Float(self.builder.select(condition, a, b));
        }
        match (a, b) {
            (Partial::Array(a), Partial::Array(b)) => self.merge_arrays(condition, a, b),
            (Partial::Map(a), Partial::Map(b)) if a.keys().eq(b.keys()) => {
                let fields = a.iter().zip(b.values());
                let fields = fields.map(|((key, a), b)| (key.clone(), self.merge(condition, a, b)));
                Partial::Map(Rc::new(fields.collect()))
            }
            _ => {
                let [first, second] = [a, b].map(|value| match value {
                    Partial::Choice(index, _) => *index,
                    _ => self.no,
                });
                let second = self.with_constant(BinaryOp::Add, second, a.options().len() as i64);
                let index = self.builder.select(condition, first, second);
                self.choice(index, &[a.options(), b.options()].concat())
            }
        }
    }

    fn merge_arrays(&mut self, condition: NodeId, a: &[ArrayItem], b: &[ArrayItem]) -> Partial {
        Partial::array((0..a.len().max(b.len())).map(|index| {
            let items = [a.get(index), b.get(index)];
            let [in_a, in_b] =
                items.map(|item| item.map_or(self.no, |item| item.presence.unwrap_or(self.yes)));
            let presence = self.merge_truths(condition, in_a, in_b);
            let value = match items {
                [Some(a), Some(b)] => self.merge(condition, &a.value, &b.value),
                [a, b] => a.or(b).map_or(Partial::UNIT, |item| item.value.clone()),
            };
            ArrayItem { value, presence: (presence != self.yes).then_some(presence) }
        }))
    }

    /// The option with an index, which is clamped to them. There must be at least one.
    pub fn pick(&mut self, index: NodeId, options: &[Partial]) -> Partial {
        let (range, last) = (self.builder.range(index), options.len() as i64 - 1);
        let options = &options[..=range.max.clamp(0, last) as usize];
        let possible = &options[range.min.clamp(0, last) as usize..];
        let table = |entry: fn(&Partial) -> Option<i64>| -> Option<Vec<i64>> {
            let skipped = vec![entry(&possible[0]); options.len() - possible.len()];
            skipped.into_iter().chain(possible.iter().map(entry)).collect()
        };
        if let [only] = possible {
            only.clone()
        } else if let Some(table) = table(Partial::known_int) {
            let node = self.look_up(index, table);
            self.int(node)
        } else if let Some(table) = table(|value| Some(value.constant()?.as_bool().ok()?.into())) {
            let node = self.look_up(index, table);
            self.bool(node)
        } else if possible.iter().any(|option| {
            use Partial::{Bool, Choice, Float, Int};
            matches!(option, Int(_) | Bool(_) | Float(_) | Choice(..))
        }) {
            self.pick_by_halves(index, options.len() - possible.len(), possible)
        } else {
            self.choice(index, options)
        }
    }

    /// Picks among options of which the first has the index `first`.
    pub fn pick_by_halves(&mut self, index: NodeId, first: usize, options: &[Partial]) -> Partial {
        if let [only] = options {
            return only.clone();
        }
        let (low, high) = options.split_at(options.len() / 2);
        let middle = first + low.len();
        let is_low = self.with_constant(BinaryOp::Less, index, middle as i64);
        let (low, high) =
            (self.pick_by_halves(index, first, low), self.pick_by_halves(index, middle, high));
        self.merge(is_low, &low, &high)
    }

    /// A choice without repeats.
    fn choice(&mut self, index: NodeId, options: &[Partial]) -> Partial {
        let (mut distinct, mut numbers) = (Vec::new(), HashMap::new());
        let table = options.iter().map(|option| {
            let next = distinct.len();
            let number = option.key().map_or(next, |key| *numbers.entry(key).or_insert(next));
            distinct.extend((number == next).then(|| option.clone()));
            number as i64
        });
        let index = self.look_up(index, table.collect());
        match self.builder.range(index).single() {
            Some(only) => distinct.swap_remove(only as usize),
            None => Partial::Choice(index, distinct.into()),
        }
    }
}
