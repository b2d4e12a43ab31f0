//! The functions of arrays that call a closure for each item.

use super::arrays::changed_to;
use super::state::{ClosureReader, Evaluated};
use super::value::{ArrayItem, CallResult, Partial};
use crate::rule::graph::NodeId;

impl ClosureReader<'_> {
    /// `None` for any other function.
    pub fn array_callback(
        &mut self,
        name: &str,
        items: &[ArrayItem],
        arguments: &[Partial],
    ) -> Evaluated<Option<CallResult>> {
        let positions = self.positions(items);
        let numbered = items.iter().zip(positions);
        let value = match (name, arguments) {
            ("map", [function]) => {
                let mut results = Vec::new();
                for (item, position) in numbered {
                    let answer = self.answer_for(function, item, position)?;
                    results.extend(answer.map(|value| ArrayItem { value, ..*item }));
                }
                results.retain(|item| item.presence != Some(self.no));
                Partial::array(results)
            }
            ("filter" | "retain" | "drain", [function]) => {
                let kept = numbered.map(|(item, position)| self.filtered(function, item, position));
                let mut results = kept.collect::<Evaluated<Vec<_>>>()?;
                let others =
                    matches!(name, "retain" | "drain").then(|| self.without(items, &results));
                results.retain(|item| item.presence != Some(self.no));
                let results = Partial::array(results);
                let (value, receiver) = match others {
                    Some(others) if name == "retain" => (others, Some(results)),
                    others => (results, others),
                };
                return Ok(Some(CallResult { value, receiver }));
            }
            ("reduce" | "reduce_rev", [function] | [function, _]) => {
                let mut numbered: Vec<_> = numbered.collect();
                if name == "reduce_rev" {
                    numbered.reverse();
                }
                let initial = arguments.get(1).cloned().unwrap_or(Partial::UNIT);
                numbered.into_iter().try_fold(initial, |so_far, (item, position)| {
                    self.only_if(item.presence, &so_far, |reader| {
                        reader.call_back(function, Some(&so_far), item, position)
                    })
                })?
            }
            ("some" | "all" | "find" | "index_of" | "find_map", [function]) => {
                self.search(name, function, numbered)?
            }
            ("for_each", [function]) => return self.for_each(function, numbered).map(Some),
            ("zip", [other, function]) if let Some(other) = other.dense() => {
                return self.zip(items, other, function);
            }
            ("sort" | "sort_by", [function]) => {
                return Ok(Some(changed_to(self.sorted_by(items, function)?)));
            }
            ("order" | "order_by", [function]) => Partial::array(self.sorted_by(items, function)?),
            _ => return Ok(None),
        };
        Ok(Some(value.into()))
    }

    /// Whether a function is a script's that takes so many arguments.
    fn takes(function: &Partial, count: usize) -> bool {
        let Partial::Function(function) = function else { return false };
        function.unit.arities(&function.name).contains(&(function.curried.len() + count))
    }

    /// Gives the function the item as `this`, or as an argument, or with its position too,
    /// whichever it takes first.
    fn call_back(
        &mut self,
        function: &Partial,
        so_far: Option<&Partial>,
        item: &ArrayItem,
        position: NodeId,
    ) -> Evaluated {
        let mut arguments: Vec<_> = so_far.cloned().into_iter().collect();
        if Self::takes(function, arguments.len()) {
            let result = self.call_value(function, Some(&item.value), arguments)?;
            return match result.receiver {
                Some(_) => self.cannot_follow("this rule can change `this` only with for_each"),
                None => Ok(result.value),
            };
        }
        arguments.push(item.value.clone());
        if !Self::takes(function, arguments.len()) && Self::takes(function, arguments.len() + 1) {
            arguments.push(self.int(position));
        }
        Ok(self.call_value(function, None, arguments)?.value)
    }

    /// Whether the function gave true. Rhai takes any other value for false.
    fn is_true(&mut self, answer: &Partial) -> Evaluated<NodeId> {
        let truth = self.each_option(answer, &mut |reader, answer| {
            Ok(reader.bool(reader.as_bool(answer).unwrap_or(reader.no)))
        })?;
        self.truth(&truth)
    }

    /// What the function gives for an item. `None` if no cell has the item.
    fn answer_for(
        &mut self,
        function: &Partial,
        item: &ArrayItem,
        position: NodeId,
    ) -> Evaluated<Option<Partial>> {
        let mut answer = None;
        self.only_if(item.presence, &Partial::UNIT, |reader| {
            answer = Some(reader.call_back(function, None, item, position)?);
            Ok(Partial::UNIT)
        })?;
        Ok(answer)
    }

    /// The item, present only where the function gives true for it.
    fn filtered(
        &mut self,
        function: &Partial,
        item: &ArrayItem,
        position: NodeId,
    ) -> Evaluated<ArrayItem> {
        let answer = self.answer_for(function, item, position)?;
        let is_kept = self.is_true(&answer.unwrap_or(Partial::UNIT))?;
        let presence = self.and(item.presence.unwrap_or(self.yes), is_kept);
        let presence = (presence != self.yes).then_some(presence);
        Ok(ArrayItem { value: item.value.clone(), presence })
    }

    /// The items that were present before, and are not after.
    fn without(&mut self, before: &[ArrayItem], after: &[ArrayItem]) -> Partial {
        Partial::array(before.iter().zip(after).filter_map(|(before, after)| {
            let is_gone = self.builder.not(after.presence?);
            let presence = self.and(before.presence.unwrap_or(self.yes), is_gone);
            Some(ArrayItem { value: before.value.clone(), presence: Some(presence) })
        }))
    }

    /// Calls the function for one item after another, until its answer ends the search.
    fn search<'a>(
        &mut self,
        name: &str,
        function: &Partial,
        items: impl Iterator<Item = (&'a ArrayItem, NodeId)>,
    ) -> Evaluated {
        let (mut is_over, mut finds) = (self.no, Vec::new());
        for (item, position) in items {
            let goes_on = self.builder.not(is_over);
            let is_asked = self.and(goes_on, item.presence.unwrap_or(self.yes));
            let mut answer = Partial::UNIT;
            let ends = self.only_if(Some(is_asked), &Partial::Known(false.into()), |reader| {
                answer = reader.call_back(function, None, item, position)?;
                let is_true = reader.is_true(&answer)?;
                match name {
                    "all" => reader.operate("!", [reader.bool(is_true)]),
                    "find_map" => reader.each_option(&answer, &mut |_, answer| {
                        Ok(Partial::Known((!answer.is_unit()).into()))
                    }),
                    _ => Ok(reader.bool(is_true)),
                }
            })?;
            let ends = self.truth(&ends)?;
            is_over = self.or(is_over, ends);
            finds.push(match name {
                "index_of" => (ends, self.int(position)),
                "find" => (ends, item.value.clone()),
                _ => (ends, answer),
            });
        }
        let nothing = match name {
            "some" => return Ok(self.bool(is_over)),
            "all" => return self.operate("!", [self.bool(is_over)]),
            "index_of" => Partial::known(-1),
            _ => Partial::UNIT,
        };
        Ok(finds.iter().rfold(nothing, |later, (ends, value)| self.merge(*ends, value, &later)))
    }

    fn for_each<'a>(
        &mut self,
        function: &Partial,
        items: impl Iterator<Item = (&'a ArrayItem, NodeId)>,
    ) -> Evaluated<CallResult> {
        let (mut results, mut has_changed) = (Vec::new(), false);
        for (item, position) in items {
            let value = self.only_if(item.presence, &item.value, |reader| {
                let takes_position = !Self::takes(function, 0) && Self::takes(function, 1);
                let arguments = takes_position.then(|| reader.int(position)).into_iter().collect();
                let after = reader.call_value(function, Some(&item.value), arguments)?.receiver;
                has_changed |= after.is_some();
                Ok(after.unwrap_or_else(|| item.value.clone()))
            })?;
            results.push(ArrayItem { value, ..*item });
        }
        Ok(if has_changed { changed_to(results) } else { Partial::UNIT.into() })
    }

    fn zip(
        &mut self,
        items: &[ArrayItem],
        others: &[ArrayItem],
        function: &Partial,
    ) -> Evaluated<Option<CallResult>> {
        if items.iter().any(|item| item.presence.is_some()) {
            return Ok(None);
        }
        let values = (0..).zip(items.iter().zip(others)).map(|(position, (a, b))| {
            let mut arguments = vec![a.value.clone(), b.value.clone()];
            arguments.extend(Self::takes(function, 3).then(|| Partial::known(position)));
            Ok(self.call_value(function, None, arguments)?.value)
        });
        Ok(Some(Partial::array(values.collect::<Evaluated<Vec<_>>>()?).into()))
    }
}
