//! A script's value, as far as it is known before the cell is.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Dynamic, ImmutableString};

use crate::rule::graph::NodeId;
use crate::script::embedding::unit::Unit;

#[derive(Clone)]
pub enum Partial {
    /// The same for every cell. Arrays, maps and functions have variants of their own.
    Known(Dynamic),
    Int(NodeId),
    Bool(NodeId),
    Float(NodeId),
    /// The option with this index. No option is itself a choice.
    Choice(NodeId, Rc<[Partial]>),
    Array(Rc<Vec<ArrayItem>>),
    Map(Rc<BTreeMap<ImmutableString, Partial>>),
    /// The integers from `start` up to `end`, which is one of them only if the range is inclusive.
    Range {
        start: NodeId,
        end: NodeId,
        step: i64,
        is_inclusive: bool,
    },
    Function(Rc<FunctionValue>),
    Cell,
}

#[derive(Clone)]
pub struct ArrayItem {
    pub value: Partial,
    /// For which cells the array has this item. `None` is for all.
    pub presence: Option<NodeId>,
}

/// A closure or a function pointer.
#[derive(Clone)]
pub struct FunctionValue {
    pub name: ImmutableString,
    pub unit: Rc<Unit>,
    pub curried: Vec<BoundArgument>,
}

/// What a function's parameter is bound to.
#[derive(Clone)]
pub enum BoundArgument {
    Value(Partial),
    /// A value from outside the rule. It is converted only when it is needed, since a closure may
    /// have captured itself.
    Outer(Dynamic),
    /// A variable of the rule, by its serial number, with the value that it had when captured.
    Captured(usize, Partial),
}

/// What a call gave, and its first argument or `this` if it changed that.
pub struct CallResult {
    pub value: Partial,
    pub receiver: Option<Partial>,
}

impl From<Partial> for CallResult {
    fn from(value: Partial) -> Self {
        Self { value, receiver: None }
    }
}

impl From<Partial> for ArrayItem {
    fn from(value: Partial) -> Self {
        Self { value, presence: None }
    }
}

impl Partial {
    pub const UNIT: Self = Self::Known(Dynamic::UNIT);

    pub fn known(integer: i64) -> Self {
        Self::Known(integer.into())
    }

    pub fn array(values: impl IntoIterator<Item = impl Into<ArrayItem>>) -> Self {
        Self::Array(Rc::new(values.into_iter().map(Into::into).collect()))
    }

    pub fn constant(&self) -> Option<&Dynamic> {
        if let Self::Known(value) = self { Some(value) } else { None }
    }

    pub fn known_int(&self) -> Option<i64> {
        self.constant()?.as_int().ok()
    }

    /// A known integer or float.
    pub fn known_number(&self) -> Option<f64> {
        self.constant()?.as_float().ok().or(self.known_int().map(|integer| integer as f64))
    }

    pub fn known_text(&self) -> Option<ImmutableString> {
        self.constant()?.as_immutable_string_ref().ok().map(|text| text.clone())
    }

    /// The integers in a known range.
    pub fn known_members(&self) -> Option<RangeInclusive<i64>> {
        if let Some(range) = self.constant()?.read_lock::<RangeInclusive<i64>>() {
            return Some(range.clone());
        }
        let Range { start, end } = self.known_range()?;
        Some(end.checked_sub(1).map_or(RangeInclusive::new(1, 0), |last| start..=last))
    }

    /// A known range of integers, cut short of the largest integer.
    pub fn known_range(&self) -> Option<Range<i64>> {
        let value = self.constant()?;
        let inclusive = value.read_lock::<RangeInclusive<i64>>();
        let inclusive = inclusive.map(|range| *range.start()..range.end().saturating_add(1));
        inclusive.or_else(|| value.read_lock::<Range<i64>>().map(|range| range.clone()))
    }

    pub fn is_unit(&self) -> bool {
        self.constant().is_some_and(Dynamic::is_unit)
    }

    /// The items of an array whose length is known.
    pub fn dense(&self) -> Option<&[ArrayItem]> {
        let Self::Array(items) = self else { return None };
        items.iter().all(|item| item.presence.is_none()).then_some(items)
    }

    /// What a choice is among, or else the value alone.
    pub fn options(&self) -> &[Self] {
        if let Self::Choice(_, options) = self { options } else { std::slice::from_ref(self) }
    }

    /// Text that only equal values share, for a known value of a simple type.
    pub fn key(&self) -> Option<String> {
        let value = self.constant()?;
        let is_number = value.is_int() || value.is_float() || value.is_bool();
        let is_simple = is_number || value.is_unit() || value.is_string() || value.is_char();
        is_simple.then(|| format!("{value:?}"))
    }

    /// Whether the two are plainly the same for every cell.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Known(a), Self::Known(b)) => match (a.as_int(), b.as_int()) {
                (Ok(a), Ok(b)) => a == b,
                _ if a.type_id() != b.type_id() => false,
                _ if let Some(range) = self.known_members() => other.known_members() == Some(range),
                _ => a.is_unit() || self.key().is_some_and(|key| Some(key) == other.key()),
            },
            (Self::Int(a), Self::Int(b))
            | (Self::Bool(a), Self::Bool(b))
            | (Self::Float(a), Self::Float(b)) => a == b,
            (Self::Choice(i, a), Self::Choice(j, b)) => i == j && Rc::ptr_eq(a, b),
            (Self::Array(a), Self::Array(b)) => Rc::ptr_eq(a, b),
            (Self::Map(a), Self::Map(b)) => Rc::ptr_eq(a, b),
            (Self::Function(a), Self::Function(b)) => Rc::ptr_eq(a, b),
            (
                Self::Range { start, end, step, is_inclusive },
                Self::Range { start: a, end: b, step: c, is_inclusive: d },
            ) => (start, end, step, is_inclusive) == (a, b, c, d),
            (Self::Cell, Self::Cell) => true,
            _ => false,
        }
    }
}
