//! Turns any function of values that have few possibilities into a table, by calling Rhai on each.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{Dynamic, Map};

use super::state::{ClosureReader, Evaluated, Halt};
use super::value::{CallResult, Partial};
use crate::rule::graph::{BinaryOp, NodeId};
use crate::script::embedding::exception::{Exception, RhaiResult};

/// The most entries in a table for a function that may have nodes of its own instead.
pub const MAX_COMBINATIONS: usize = 4096;
/// The most entries in a table that is the last resort.
const MAX_LARGE_COMBINATIONS: usize = 1 << 16;
/// The most nodes between such a table's index and the function's arguments.
const MAX_DERIVED: usize = 64;

/// A value for each node that some values depend on.
type NodeValues = BTreeMap<NodeId, i64>;

/// One such node, as a digit of the table's index.
struct IndexDigit {
    node: NodeId,
    min: i64,
    count: usize,
}

impl ClosureReader<'_> {
    /// What `function` gives for the arguments, or `None` if they have too many possibilities.
    pub fn tabulate(
        &mut self,
        arguments: &[Partial],
        function: impl FnMut(&mut Self, &mut [Dynamic]) -> RhaiResult<Dynamic>,
    ) -> Evaluated<Option<CallResult>> {
        self.tabulate_within((MAX_COMBINATIONS, 0), arguments, function)
    }

    /// Like [`Self::tabulate`], for a call that can be compiled in no other way. The table may be
    /// larger, and its index may be made of what the arguments were computed from.
    pub fn tabulate_large(
        &mut self,
        arguments: &[Partial],
        function: impl FnMut(&mut Self, &mut [Dynamic]) -> RhaiResult<Dynamic>,
    ) -> Evaluated<Option<CallResult>> {
        self.tabulate_within((MAX_LARGE_COMBINATIONS, MAX_DERIVED), arguments, function)
    }

    fn tabulate_within(
        &mut self,
        limits: (usize, usize),
        arguments: &[Partial],
        mut function: impl FnMut(&mut Self, &mut [Dynamic]) -> RhaiResult<Dynamic>,
    ) -> Evaluated<Option<CallResult>> {
        let (mut nodes, mut size) = (NodeValues::new(), 0);
        let is_plain = arguments.iter().all(|value| collect_nodes(value, &mut nodes, &mut size));
        let Some((digits, derived)) = self.sources(&nodes, limits).filter(|_| is_plain) else {
            return Ok(None);
        };
        let (mut rows, mut mistake, mut has_changed) = (Vec::new(), None, false);
        for mut number in 0..digits.iter().map(|digit| digit.count).product() {
            for digit in digits.iter().rev() {
                nodes.insert(digit.node, digit.min + (number % digit.count) as i64);
                number /= digit.count;
            }
            for &node in &derived {
                let value = self.builder.value_given(node, |operand| nodes[&operand]);
                nodes.insert(node, value.unwrap_or_default());
            }
            let mut values: Vec<_> =
                arguments.iter().map(|value| concrete(value, &nodes)).collect();
            let before = values.first().map(fingerprint);
            let result = function(self, &mut values);
            self.spend(4 + (size + derived.len()) / 4)?;
            rows.push(match result {
                Ok(value) => {
                    has_changed |= values.first().map(fingerprint) != before;
                    Some((value, values.into_iter().next().unwrap_or_default()))
                }
                Err(error) => {
                    mistake.get_or_insert_with(|| Exception::Script(error).message());
                    None
                }
            });
        }
        let index = self.table_index(&digits);
        if let Some(mistake) = mistake {
            let fails = self.look_up(index, rows.iter().map(|row| row.is_none().into()).collect());
            self.forbid(fails, &mistake)?;
        }
        let filler = rows.iter().flatten().next().cloned().ok_or(Halt::Unreachable)?;
        let (values, receivers): (Vec<_>, Vec<_>) =
            rows.into_iter().map(|row| row.unwrap_or_else(|| filler.clone())).unzip();
        let mut column = |values: Vec<Dynamic>| {
            let values: Vec<_> = values.into_iter().map(|value| self.partial(value)).collect();
            self.pick(index, &values)
        };
        Ok(Some(CallResult {
            value: column(values),
            receiver: has_changed.then(|| column(receivers)),
        }))
    }

    /// The digits from which these nodes follow, and the nodes that are then computed from them.
    /// While there are too many combinations, the widest node is replaced by its operands.
    fn sources(
        &self,
        nodes: &NodeValues,
        (max_combinations, max_derived): (usize, usize),
    ) -> Option<(Vec<IndexDigit>, BTreeSet<NodeId>)> {
        let (mut sources, mut derived) = (nodes.keys().copied().collect(), BTreeSet::new());
        loop {
            if let Some(digits) = self.digits(&sources, max_combinations) {
                return Some((digits, derived));
            }
            let width = |node: &NodeId| {
                let range = self.builder.range(*node);
                range.max.abs_diff(range.min)
            };
            let widest = sources.iter().copied().max_by_key(width)?;
            let node = self.builder.node(widest);
            (node.is_computed() && derived.len() < max_derived).then_some(())?;
            sources.remove(&widest);
            derived.insert(widest);
            sources.extend(node.operands().filter(|operand| !derived.contains(operand)));
        }
    }

    fn digits(&self, nodes: &BTreeSet<NodeId>, limit: usize) -> Option<Vec<IndexDigit>> {
        let mut combinations: usize = 1;
        let digits = nodes.iter().map(|&node| {
            let range = self.builder.range(node);
            let count = usize::try_from(range.max.abs_diff(range.min)).ok()?.checked_add(1)?;
            combinations = combinations.checked_mul(count).filter(|&all| all <= limit)?;
            Some(IndexDigit { node, min: range.min, count })
        });
        digits.collect()
    }

    fn table_index(&mut self, digits: &[IndexDigit]) -> NodeId {
        digits.iter().filter(|digit| digit.count > 1).fold(self.no, |index, digit| {
            let own = match digit.min {
                0 => digit.node,
                min => self.with_constant(BinaryOp::Subtract, digit.node, min),
            };
            if index == self.no {
                return own;
            }
            let shifted = self.with_constant(BinaryOp::Multiply, index, digit.count as i64);
            self.builder.binary(BinaryOp::Add, shifted, own)
        })
    }
}

/// Notes the nodes that a value depends on, and counts its parts. Returns false if Rhai cannot be
/// given such a value.
fn collect_nodes(value: &Partial, nodes: &mut NodeValues, size: &mut usize) -> bool {
    *size += 1;
    match value {
        Partial::Known(_) => true,
        Partial::Int(node) | Partial::Bool(node) | Partial::Float(node) => {
            nodes.insert(*node, 0);
            true
        }
        Partial::Choice(index, options) => {
            nodes.insert(*index, 0);
            let mut total = 0;
            let is_plain = options.iter().all(|option| collect_nodes(option, nodes, &mut total));
            *size += total / options.len();
            is_plain
        }
        Partial::Array(items) => items.iter().all(|item| {
            nodes.extend(item.presence.map(|presence| (presence, 0)));
            collect_nodes(&item.value, nodes, size)
        }),
        Partial::Map(map) => map.values().all(|value| collect_nodes(value, nodes, size)),
        Partial::Range { start, end, step: 1, .. } => {
            nodes.extend([(*start, 0), (*end, 0)]);
            true
        }
        Partial::Range { .. } | Partial::Function(_) | Partial::Cell => false,
    }
}

/// What a value is when its nodes have these values.
fn concrete(value: &Partial, nodes: &NodeValues) -> Dynamic {
    match value {
        Partial::Known(value) => value.clone(),
        Partial::Int(node) => nodes[node].into(),
        Partial::Bool(node) => (nodes[node] != 0).into(),
        Partial::Float(node) => f64::from_bits(nodes[node] as u64).into(),
        Partial::Choice(index, options) => {
            concrete(&options[(nodes[index] as usize).min(options.len() - 1)], nodes)
        }
        Partial::Array(items) => {
            let present =
                items.iter().filter(|item| item.presence.is_none_or(|it| nodes[&it] != 0));
            Dynamic::from_array(present.map(|item| concrete(&item.value, nodes)).collect())
        }
        Partial::Map(map) => {
            let fields =
                map.iter().map(|(key, value)| (key.as_str().into(), concrete(value, nodes)));
            fields.collect::<Map>().into()
        }
        Partial::Range { start, end, is_inclusive: true, .. } => (nodes[start]..=nodes[end]).into(),
        Partial::Range { start, end, .. } => (nodes[start]..nodes[end]).into(),
        Partial::Function(_) | Partial::Cell => Dynamic::UNIT,
    }
}

/// What tells whether a call has changed a value. The text is slow to make, so numbers have none.
fn fingerprint(value: &Dynamic) -> Result<i64, String> {
    if let Ok(text) = value.as_immutable_string_ref() {
        return Err(text.to_string());
    }
    let bits = value.as_float().map(|float| float.to_bits() as i64);
    value.as_int().or(bits).map_err(|_| format!("{value:?}"))
}
