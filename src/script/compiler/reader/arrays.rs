//! The functions of arrays whose items, or even whose lengths, depend on the cell.

use rhai::Dynamic;

use super::state::{ClosureReader, Evaluated};
use super::value::{ArrayItem, CallResult, Partial};
use crate::rule::graph::{BinaryOp, NodeId};

/// Functions that only move items about. The last three take a new item as their last argument.
const REARRANGING: [&str; 12] = [
    "pop", "shift", "remove", "extract", "truncate", "chop", "split", "clear", "drain", "insert",
    "pad", "set",
];

/// The result of a function that gives nothing, and leaves these items in its array.
pub fn changed_to(items: impl IntoIterator<Item = impl Into<ArrayItem>>) -> CallResult {
    CallResult { value: Partial::UNIT, receiver: Some(Partial::array(items)) }
}

impl ClosureReader<'_> {
    /// `None` if the function is left to Rhai.
    pub fn array_function(
        &mut self,
        name: &str,
        items: &[ArrayItem],
        arguments: &[Partial],
    ) -> Evaluated<Option<CallResult>> {
        self.spend(items.len() / 32)?;
        if arguments.iter().any(|argument| matches!(argument, Partial::Function(_)))
            && let Some(result) = self.array_callback(name, items, arguments)?
        {
            return Ok(Some(result));
        }
        let own = items.iter().cloned();
        let value = match (name.trim_start_matches("get$"), arguments) {
            ("push", [item]) => return Ok(Some(changed_to(own.chain([item.clone().into()])))),
            ("append", [Partial::Array(more)]) => {
                return Ok(Some(changed_to(own.chain(more.iter().cloned()))));
            }
            ("reverse", []) => return Ok(Some(changed_to(own.rev()))),
            ("dedup", []) => return Ok(Some(changed_to(self.deduplicated(items)?))),
            ("sort" | "sort_desc", []) => {
                return Ok(self.sorted(items, name == "sort")?.map(changed_to));
            }
            ("order" | "order_desc", []) => {
                return Ok(self
                    .sorted(items, name == "order")?
                    .map(|it| Partial::array(it).into()));
            }
            ("sum" | "mean" | "median" | "stdev", []) if !name.starts_with("get$") => {
                return Ok(self.statistic(name, items)?.map(Into::into));
            }
            ("+", [Partial::Array(more)]) => Partial::array(own.chain(more.iter().cloned())),
            ("len", []) => {
                let length = self.length(items);
                self.int(length)
            }
            ("is_empty", []) => {
                let length = self.length(items);
                let is_empty = self.builder.not(length);
                self.bool(is_empty)
            }
            ("get", [index]) => {
                let (index, length) = (self.integer(index)?, self.length(items));
                let (position, is_inside) = self.position(index, length);
                self.only_if(Some(is_inside), &Partial::UNIT, |reader| {
                    reader.item_at(items, position)
                })?
            }
            ("contains", [sought]) => {
                let matches = self.matches(items, sought)?;
                let any = matches.into_iter().fold(self.no, |any, next| self.or(any, next));
                self.bool(any)
            }
            // With text, Rhai looks for a function of that name.
            ("index_of", [sought])
                if sought.options().iter().all(|it| it.known_text().is_none()) =>
            {
                let found = self.matches(items, sought)?.into_iter().zip(self.positions(items));
                let none = self.builder.constant(-1);
                let first = found.rfold(none, |later, (is, at)| self.builder.select(is, at, later));
                self.int(first)
            }
            ("==" | "!=", [Partial::Array(other)]) => {
                let is_equal = self.arrays_equal(items, other)?;
                let truth = if name == "==" { is_equal } else { self.builder.not(is_equal) };
                self.bool(truth)
            }
            _ if REARRANGING.contains(&name) => return self.rearrange(name, items, arguments),
            _ => return Ok(None),
        };
        Ok(Some(value.into()))
    }

    fn equal(&mut self, condition: NodeId, a: &Partial, b: &Partial) -> Evaluated<NodeId> {
        let compare = |reader: &mut Self| reader.operate("==", [a.clone(), b.clone()]);
        let is_equal = self.only_if(Some(condition), &Partial::Known(false.into()), compare)?;
        self.truth(&is_equal)
    }

    /// For each item, whether it is present and equals a value.
    fn matches(&mut self, items: &[ArrayItem], sought: &Partial) -> Evaluated<Vec<NodeId>> {
        let matches = items.iter();
        matches
            .map(|item| self.equal(item.presence.unwrap_or(self.yes), &item.value, sought))
            .collect()
    }

    /// The items, without each that equals the one before it.
    fn deduplicated(&mut self, items: &[ArrayItem]) -> Evaluated<Vec<ArrayItem>> {
        let Some(mut last) = items.first().map(|item| item.value.clone()) else {
            return Ok(Vec::new());
        };
        let (mut kept, mut has_last) = (Vec::new(), self.no);
        for item in items {
            let is_present = item.presence.unwrap_or(self.yes);
            let is_compared = self.and(has_last, is_present);
            let repeats = self.equal(is_compared, &last, &item.value)?;
            let is_new = self.builder.not(repeats);
            let presence = self.and(is_present, is_new);
            if presence != self.no {
                let presence = (presence != self.yes).then_some(presence);
                kept.push(ArrayItem { value: item.value.clone(), presence });
            }
            last = self.merge(is_present, &item.value, &last);
            has_last = self.or(has_last, is_present);
        }
        Ok(kept)
    }

    fn arrays_equal(&mut self, a: &[ArrayItem], b: &[ArrayItem]) -> Evaluated<NodeId> {
        let (length, other_length) = (self.length(a), self.length(b));
        let mut all = self.builder.binary(BinaryOp::Equal, length, other_length);
        for position in 0..a.len().min(b.len()) {
            let position = self.builder.constant(position as i64);
            let (left, right) = (self.item_at(a, position)?, self.item_at(b, position)?);
            let is_inside = self.less(position, length);
            let (is_equal, is_outside) =
                (self.equal(is_inside, &left, &right)?, self.builder.not(is_inside));
            let agrees = self.or(is_outside, is_equal);
            all = self.and(all, agrees);
        }
        Ok(all)
    }

    /// Has Rhai move the items' numbers about, and then puts each item in place of its number.
    fn rearrange(
        &mut self,
        name: &str,
        items: &[ArrayItem],
        arguments: &[Partial],
    ) -> Evaluated<Option<CallResult>> {
        let numbered = (0..).zip(items).map(|(number, item)| ArrayItem {
            value: Partial::known(number),
            presence: item.presence,
        });
        let mut values: Vec<_> = items.iter().map(|item| item.value.clone()).collect();
        let mut arguments = [&[Partial::array(numbered)], arguments].concat();
        if let ("insert" | "pad" | "set", [_, _, new]) = (name, &mut arguments[..]) {
            let number = Partial::known(values.len() as i64);
            values.push(std::mem::replace(new, number));
        }
        let by_rhai = |reader: &mut Self, values: &mut [Dynamic]| reader.call_rhai(name, values);
        let Some(result) = self.tabulate(&arguments, by_rhai)? else { return Ok(None) };
        let receiver = result.receiver.map(|it| self.with_items(&it, &values)).transpose()?;
        Ok(Some(CallResult { value: self.with_items(&result.value, &values)?, receiver }))
    }

    fn with_items(&mut self, numbers: &Partial, values: &[Partial]) -> Evaluated {
        self.each_option(numbers, &mut |reader, numbers| match numbers {
            Partial::Array(items) => {
                let items = items.iter().map(|item| {
                    Ok(ArrayItem { value: reader.with_items(&item.value, values)?, ..*item })
                });
                Ok(Partial::array(items.collect::<Evaluated<Vec<_>>>()?))
            }
            _ => Ok(reader.as_int(numbers).map_or(Partial::UNIT, |it| reader.pick(it, values))),
        })
    }
}
