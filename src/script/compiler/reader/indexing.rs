//! Gets and sets the parts of arrays and maps, by indexes that may depend on the cell.

use std::ops::Range;
use std::rc::Rc;

use rhai::{ASTFlags, BinaryExpr, Dynamic, Expr, Position};

use super::state::{ClosureReader, Evaluated};
use super::value::{ArrayItem, Partial};
use crate::rule::graph::{BinaryOp, NodeId};

const OUT_OF_RANGE: &str = "the index is beyond the end of the array";

impl ClosureReader<'_> {
    /// For each item, how many of those before it are present, and then how many are in all.
    pub fn positions(&mut self, items: &[ArrayItem]) -> Vec<NodeId> {
        let mut positions = vec![self.no];
        for (index, item) in items.iter().enumerate() {
            let count = item.presence.unwrap_or(self.yes);
            positions.push(self.builder.binary(BinaryOp::Add, positions[index], count));
        }
        positions
    }

    pub fn length(&mut self, items: &[ArrayItem]) -> NodeId {
        let certain = items.iter().filter(|item| item.presence.is_none()).count();
        let certain = self.builder.constant(certain as i64);
        let uncertain = items.iter().filter_map(|item| item.presence);
        uncertain.fold(certain, |sum, presence| self.builder.binary(BinaryOp::Add, sum, presence))
    }

    /// An index as counted from the start, since a negative one counts from the end, and whether
    /// it is within the array.
    pub fn position(&mut self, index: NodeId, length: NodeId) -> (NodeId, NodeId) {
        let is_negative = self.less(index, self.no);
        let from_end = self.builder.binary(BinaryOp::Add, index, length);
        let position = self.builder.select(is_negative, from_end, index);
        let (is_before, is_short) = (self.less(from_end, self.no), self.less(index, length));
        let is_after_start = self.builder.not(is_before);
        (position, self.and(is_after_start, is_short))
    }

    fn checked_position(&mut self, index: &Partial, length: NodeId) -> Evaluated<NodeId> {
        let index = self.integer(index)?;
        let (position, is_inside) = self.position(index, length);
        self.require(is_inside, OUT_OF_RANGE)?;
        Ok(position)
    }

    /// The item at a position, which must be within the array.
    pub fn item_at(&mut self, items: &[ArrayItem], position: NodeId) -> Evaluated {
        let is_dense = items.iter().all(|item| item.presence.is_none());
        let known = self.builder.range(position).single().filter(|_| is_dense);
        if let Some(item) = known.and_then(|position| items.get(position as usize)) {
            return Ok(item.value.clone());
        }
        self.spend(items.len() / 8)?;
        let Some((last, others)) = items.split_last() else { return self.raise(OUT_OF_RANGE) };
        if is_dense {
            let values: Vec<_> = items.iter().map(|item| item.value.clone()).collect();
            return Ok(self.pick(position, &values));
        }
        let (mut value, positions) = (last.value.clone(), self.positions(items));
        for (item, &after) in others.iter().zip(&positions[1..]).rev() {
            let is_reached = self.less(position, after);
            value = self.merge(is_reached, &item.value, &value);
        }
        Ok(value)
    }

    pub fn index(&mut self, value: &Partial, index: &Partial) -> Evaluated {
        match (value, index) {
            (Partial::Array(items), _) => {
                self.spend(items.len() / 256)?;
                let length = self.length(items);
                let position = self.checked_position(index, length)?;
                self.item_at(items, position)
            }
            (Partial::Map(map), _) => {
                let field = |key: &str| map.get(key).cloned().unwrap_or(Partial::UNIT);
                match self.by_key(index, field)? {
                    Some(value) => Ok(value),
                    None => self.each_option(index, &mut |reader, key| match key.known_text() {
                        Some(key) => Ok(field(&key)),
                        None => reader.raise("a key must be text"),
                    }),
                }
            }
            (Partial::Choice(row, rows), _) if let Some(width) = common_length(rows) => {
                self.index_rows(*row, rows, width, index)
            }
            (Partial::Choice(..), _) => {
                self.each_option(value, &mut |reader, value| reader.index(value, index))
            }
            _ => self.index_by_rhai(value, index),
        }
    }

    /// What `entry` gives for a map's key. `None` unless each possibility of the key is text.
    pub fn by_key(
        &mut self,
        key: &Partial,
        entry: impl Fn(&str) -> Partial,
    ) -> Evaluated<Option<Partial>> {
        self.spend(key.options().len())?;
        let entries = key.options().iter().map(|key| Some(entry(&key.known_text()?)));
        let index = if let Partial::Choice(index, _) = key { *index } else { self.no };
        Ok(entries.collect::<Option<Vec<_>>>().map(|entries| self.pick(index, &entries)))
    }

    /// Indexes a table of two dimensions with one look-up.
    fn index_rows(
        &mut self,
        row: NodeId,
        rows: &[Partial],
        width: usize,
        index: &Partial,
    ) -> Evaluated {
        let length = self.builder.constant(width as i64);
        let column = self.checked_position(index, length)?;
        let rows = rows.iter().filter_map(Partial::dense);
        if let Some(column) = self.builder.range(column).single() {
            let items = rows.map(|row| row[(column as usize).min(width - 1)].value.clone());
            return Ok(self.pick(row, &items.collect::<Vec<_>>()));
        }
        let start = self.builder.binary(BinaryOp::Multiply, row, length);
        let position = self.builder.binary(BinaryOp::Add, start, column);
        self.item_at(&rows.flatten().cloned().collect::<Vec<_>>(), position)
    }

    /// A character of a string, a bit of an integer or the like.
    fn index_by_rhai(&mut self, value: &Partial, index: &Partial) -> Evaluated {
        if let Some(bits) = index.known_range().filter(is_bit_field)
            && let Partial::Int(value) = *value
        {
            let shifted = self.with_constant(BinaryOp::ShiftRight, value, bits.start);
            let field = self.with_constant(BinaryOp::And, shifted, mask(&bits));
            return Ok(self.int(field));
        }
        let table = self.tabulate(&[value.clone(), index.clone()], |reader, values| {
            let constant =
                |value: &Dynamic| Expr::DynamicConstant(value.clone().into(), Position::NONE);
            let parts = BinaryExpr { lhs: constant(&values[0]), rhs: constant(&values[1]) };
            reader.evaluate(&Expr::Index(parts.into(), ASTFlags::BREAK, Position::NONE), None)
        })?;
        match table {
            Some(result) => Ok(result.value),
            None => self.operate("get_bit", [value.clone(), index.clone()]),
        }
    }

    /// An array, a map or an integer with one part replaced.
    pub fn with_part(&mut self, value: &Partial, key: &Partial, part: &Partial) -> Evaluated {
        self.each_option(value, &mut |reader, value| match value {
            Partial::Array(items) => reader.with_item(items, key, part),
            Partial::Map(map) => reader.each_option(key, &mut |reader, key| {
                let Some(key) = key.known_text() else { return reader.raise("a key must be text") };
                reader.spend(map.len() / 8)?;
                let mut map = (**map).clone();
                map.insert(key, part.clone());
                Ok(Partial::Map(Rc::new(map)))
            }),
            _ if reader.as_int(value).is_some() && key.known_range().is_none() => {
                let result =
                    reader.native("set_bit", &[value.clone(), key.clone(), part.clone()])?;
                Ok(result.receiver.unwrap_or_else(|| value.clone()))
            }
            _ if let Some(bits) = key.known_range().filter(is_bit_field) => {
                let (whole, part) = (reader.integer(value)?, reader.integer(part)?);
                let kept = reader.with_constant(BinaryOp::And, whole, !(mask(&bits) << bits.start));
                let field = reader.with_constant(BinaryOp::And, part, mask(&bits));
                let field = reader.with_constant(BinaryOp::ShiftLeft, field, bits.start);
                let node = reader.builder.binary(BinaryOp::Or, kept, field);
                Ok(reader.int(node))
            }
            _ => reader.cannot_follow("this rule can assign only to parts of arrays and maps"),
        })
    }

    fn with_item(&mut self, items: &[ArrayItem], index: &Partial, part: &Partial) -> Evaluated {
        self.spend(items.len() / 16)?;
        let length = self.length(items);
        let position = self.checked_position(index, length)?;
        let mut items = items.to_vec();
        let is_dense = items.iter().all(|item| item.presence.is_none());
        let known = self.builder.range(position).single().filter(|_| is_dense);
        if let Some(item) = known.and_then(|position| items.get_mut(position as usize)) {
            item.value = part.clone();
        } else {
            for (own, item) in self.positions(&items).into_iter().zip(&mut items) {
                let is_set = self.builder.binary(BinaryOp::Equal, position, own);
                item.value = self.merge(is_set, part, &item.value);
            }
        }
        Ok(Partial::Array(items.into()))
    }
}

/// Whether a range names some bits of an integer, below its sign.
fn is_bit_field(bits: &Range<i64>) -> bool {
    0 <= bits.start && bits.start < bits.end && bits.end < 63
}

/// As many ones as a bit field has bits.
fn mask(bits: &Range<i64>) -> i64 {
    (1 << (bits.end - bits.start)) - 1
}

/// The length of arrays that all have the same one, unless it is 0.
fn common_length(arrays: &[Partial]) -> Option<usize> {
    let length = arrays.first()?.dense()?.len();
    let is_common = arrays.iter().all(|array| array.dense().is_some_and(|it| it.len() == length));
    (is_common && length > 0).then_some(length)
}
