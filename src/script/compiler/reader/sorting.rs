//! Sorts arrays whose items depend on the cell.
//!
//! Rhai uses Rust's stable sort. For a short array that is an insertion sort, which is followed here
//! comparison by comparison. For a long one, the result is known only if the order is consistent.

use std::rc::Rc;

use super::state::{ClosureReader, Evaluated};
use super::value::{ArrayItem, Partial};
use crate::rule::graph::{BinaryOp, GraphNode, NodeId};

/// Rust sorts up to so many items by insertion.
const MAX_SHORT: usize = 20;

impl ClosureReader<'_> {
    /// Sorts integers or floats. `None` if that is left to Rhai.
    pub fn sorted(
        &mut self,
        items: &[ArrayItem],
        ascends: bool,
    ) -> Evaluated<Option<Vec<ArrayItem>>> {
        if items.iter().all(|item| item.presence.is_none() && item.value.constant().is_some()) {
            return Ok(None);
        } else if let Some(values) = items.iter().map(|item| self.as_int(&item.value)).collect() {
            return self.sorted_integers(values, items, ascends).map(Some);
        }
        // NaN has no place in an order, so a long array's floats must have bounds.
        let is_sortable = |item: &ArrayItem| {
            let float = self.as_float(&item.value);
            float.is_some_and(|it| {
                items.len() <= MAX_SHORT || self.builder.float_bounds(it).is_some()
            })
        };
        if !items.iter().all(is_sortable) {
            return Ok(None);
        }
        let sorted = self.insertion_sort(items, |reader, a, b| {
            let (a, b) = if ascends { (a, b) } else { (b, a) };
            match reader.as_float(a).zip(reader.as_float(b)) {
                Some((a, b)) => Ok(reader.builder.binary(BinaryOp::FloatLess, a, b)),
                None => reader.cannot_follow("this rule cannot sort these floats; sort integers"),
            }
        });
        sorted.map(Some)
    }

    fn sorted_integers(
        &mut self,
        mut values: Vec<NodeId>,
        items: &[ArrayItem],
        ascends: bool,
    ) -> Evaluated<Vec<ArrayItem>> {
        // An absent item gets a value that sorts it to the end.
        let ranges = values.iter().map(|&value| self.builder.range(value));
        let last =
            if ascends { ranges.map(|it| it.max).max() } else { ranges.map(|it| it.min).min() };
        let last = self.builder.constant(last.unwrap_or(0));
        for (value, item) in values.iter_mut().zip(items) {
            *value = self.builder.select(item.presence.unwrap_or(self.yes), *value, last);
        }
        let ops =
            if ascends { [BinaryOp::Min, BinaryOp::Max] } else { [BinaryOp::Max, BinaryOp::Min] };
        for at in (1..values.len()).flat_map(|end| (0..end).rev()) {
            self.spend(1)?;
            let (a, b) = (values[at], values[at + 1]);
            [values[at], values[at + 1]] = ops.map(|op| self.builder.binary(op, a, b));
        }
        let values: Vec<_> = values.into_iter().map(|value| self.int(value)).collect();
        Ok(self.first_of(values, items))
    }

    /// Sorts with a script's comparer.
    pub fn sorted_by(
        &mut self,
        items: &[ArrayItem],
        comparer: &Partial,
    ) -> Evaluated<Vec<ArrayItem>> {
        if items.len() > MAX_SHORT && !self.is_consistent(items, comparer)? {
            return self.cannot_follow(&format!(
                "to sort more than {MAX_SHORT} items, a comparer must do no more than compare \
                 one small integer of each, as `|a, b| a[0] - b[0]` does"
            ));
        }
        self.insertion_sort(items, |reader, a, b| reader.comes_before(comparer, a, b))
    }

    /// Whether the comparer puts `a` before `b`, by giving true or a negative integer.
    fn comes_before(&mut self, comparer: &Partial, a: &Partial, b: &Partial) -> Evaluated<NodeId> {
        let answer = self.call_value(comparer, None, vec![a.clone(), b.clone()])?.value;
        let truth =
            self.each_option(&answer, &mut |reader, answer| match reader.as_int(answer) {
                Some(order) => {
                    let is_negative = reader.less(order, reader.no);
                    Ok(reader.bool(is_negative))
                }
                None if reader.as_bool(answer).is_some() => Ok(answer.clone()),
                None => reader.cannot_follow("a comparer must give an integer, or true or false"),
            })?;
        self.truth(&truth)
    }

    /// Moves each item toward the start for as long as it comes before its neighbor.
    fn insertion_sort(
        &mut self,
        items: &[ArrayItem],
        mut comes_before: impl FnMut(&mut Self, &Partial, &Partial) -> Evaluated<NodeId>,
    ) -> Evaluated<Vec<ArrayItem>> {
        let mut values = Vec::new();
        for position in 0..items.len() {
            let position = self.builder.constant(position as i64);
            values.push(self.item_at(items, position)?);
        }
        let (mut items, stays) = (self.first_of(values, items), Partial::Known(false.into()));
        for end in 1..items.len() {
            let ArrayItem { value: new, presence: mut is_moving } = items[end].clone();
            for at in (0..end).rev() {
                let neighbor = items[at].value.clone();
                self.spend(1 + neighbor.options().len() / 8)?;
                let moves = self.only_if(is_moving, &stays, |reader| {
                    comes_before(reader, &new, &neighbor).map(|truth| reader.bool(truth))
                })?;
                let moves = self.truth(&moves)?;
                items[at + 1].value = self.merge(moves, &neighbor, &items[at + 1].value);
                items[at].value = self.merge(moves, &new, &neighbor);
                // In a consistent order, an item that has stopped passes none further on.
                if items.len() <= MAX_SHORT {
                    is_moving = Some(moves);
                }
            }
        }
        Ok(items)
    }

    /// Whether it can be proved that every stable sort gives the same result with this comparer,
    /// which must also change nothing, draw nothing and never fail.
    fn is_consistent(&mut self, items: &[ArrayItem], comparer: &Partial) -> Evaluated<bool> {
        let values: Vec<_> = items.iter().map(|item| item.value.clone()).collect();
        let (before, hazards) = (self.path.clone(), self.hazards.len());
        let is_order = self.orders_by_one_integer(&values, comparer)?
            || self.has_known_order(&values, comparer)?;
        let mut variables = before.variables.iter().zip(&self.path.variables);
        let is_pure =
            before.draws == self.path.draws && variables.all(|(a, b)| a.value.is_same(&b.value));
        let mut errors = self.hazards.drain(hazards..);
        Ok(is_order && is_pure && errors.all(|it| self.builder.never_holds(it.condition)))
    }

    /// Whether, for any two of the values, the comparer is `<` or `>` on the same part of each.
    fn orders_by_one_integer(&mut self, values: &[Partial], comparer: &Partial) -> Evaluated<bool> {
        let mut unknowns = 0;
        let [(a, parts_of_a), (b, parts_of_b)] = [(); 2].map(|()| {
            let (index, mut parts) = (self.unknown(&mut unknowns), Vec::new());
            let any = self.pick_by_halves(index, 0, values);
            (self.with_unknown_integers(&any, &mut unknowns, &mut parts), parts)
        });
        let answer = self.comes_before(comparer, &a, &b)?;
        let mut pairs = parts_of_a.into_iter().zip(parts_of_b).flat_map(|(a, b)| [(a, b), (b, a)]);
        Ok(pairs.any(|(a, b)| {
            let is_less = self.less(a, b);
            let differs = self.builder.binary(BinaryOp::Xor, answer, is_less);
            self.builder.never_holds(differs)
        }))
    }

    /// A number below 2^32 of which nothing more is known: a draw with a number that no cell uses.
    fn unknown(&mut self, unknowns: &mut i64) -> NodeId {
        *unknowns += 1;
        let number = self.builder.constant(-*unknowns);
        self.builder.add(GraphNode::Draw(number))
    }

    /// The value with an unknown of the same range for each integer. They are added to `parts`.
    fn with_unknown_integers(
        &mut self,
        value: &Partial,
        unknowns: &mut i64,
        parts: &mut Vec<NodeId>,
    ) -> Partial {
        match value {
            Partial::Int(node)
                if let range = self.builder.range(*node)
                    && let Ok(width) = u32::try_from(range.max.abs_diff(range.min)) =>
            {
                let unknown = self.unknown(unknowns);
                let bounded = self.with_constant(BinaryOp::Min, unknown, width.into());
                let part = self.with_constant(BinaryOp::Add, bounded, range.min);
                parts.push(part);
                Partial::Int(part)
            }
            Partial::Array(items) => Partial::array(items.iter().map(|item| ArrayItem {
                value: self.with_unknown_integers(&item.value, unknowns, parts),
                ..*item
            })),
            Partial::Map(map) => {
                let fields = map.iter().map(|(key, value)| {
                    (key.clone(), self.with_unknown_integers(value, unknowns, parts))
                });
                Partial::Map(Rc::new(fields.collect()))
            }
            _ => value.clone(),
        }
    }

    /// Whether the comparer's answers are the same for every cell, and follow from a rank for each
    /// value, which is how many others come before it.
    fn has_known_order(&mut self, values: &[Partial], comparer: &Partial) -> Evaluated<bool> {
        let (mut answers, mut ranks) = (Vec::new(), vec![0; values.len()]);
        for (i, j) in (0..values.len()).flat_map(|i| (0..values.len()).map(move |j| (i, j))) {
            let answer = self.comes_before(comparer, &values[i], &values[j])?;
            let Some(answer) = self.builder.range(answer).single() else { return Ok(false) };
            ranks[j] += answer;
            answers.push((i, j, answer != 0));
        }
        Ok(answers.into_iter().all(|(i, j, is_before)| is_before == (ranks[i] < ranks[j])))
    }

    /// As many of the values as there are items present.
    fn first_of(&mut self, values: Vec<Partial>, items: &[ArrayItem]) -> Vec<ArrayItem> {
        let length = self.length(items);
        let items = (0..).zip(values).map(|(position, value)| {
            let position = self.builder.constant(position);
            let presence = self.less(position, length);
            ArrayItem { value, presence: (presence != self.yes).then_some(presence) }
        });
        items.collect()
    }
}
