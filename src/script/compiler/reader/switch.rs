//! Reads a `switch`. Rhai keeps its cases only as hashes, so it is asked which case each value takes.

use std::collections::BTreeSet;

use rhai::{
    BinaryExpr, Dynamic, Expr, Position, RangeCase, Stmt, StmtBlock, SwitchCasesCollection,
};

use super::state::{ClosureReader, Evaluated};
use super::tabulation::MAX_COMBINATIONS;
use super::value::Partial;
use crate::rule::graph::{BinaryOp, NodeId};
use crate::script::compiler::switches::OPERATOR;
use crate::script::embedding::exception::RhaiResult;

const TOO_MANY: &str = "this value has too many possibilities for `switch`; use `if`";

/// Finds the case of a value.
struct CaseFinder {
    /// A switch on `this` with the same cases, which gives their numbers from 1, or else 0.
    switch: Expr,
    /// The number by which the rewriter knows the switch, if it has rewritten it.
    number: Option<i64>,
}

/// The different lists of arms that the cases lead to, in order. A case is numbered by its list,
/// since the hashes differ from run to run and the graph must not.
fn arm_lists(cases: &SwitchCasesCollection) -> Vec<&[usize]> {
    let lists: BTreeSet<_> = cases.cases.values().map(|case| &case.blocks[..]).collect();
    lists.into_iter().collect()
}

/// The words of a script that are integers of at least [`MAX_COMBINATIONS`], without their signs.
fn large_integers_in(text: &str) -> BTreeSet<i64> {
    let words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    let integers = words.filter_map(|word| {
        let word = word.replace('_', "").to_ascii_lowercase();
        let radixes = [("0x", 16), ("0o", 8), ("0b", 2), ("", 10)];
        let (digits, radix) = radixes
            .iter()
            .find_map(|&(prefix, radix)| Some((word.strip_prefix(prefix)?, radix)))?;
        i64::from_str_radix(digits, radix).ok()
    });
    integers.filter(|&integer| integer >= MAX_COMBINATIONS as i64).collect()
}

impl CaseFinder {
    fn new(cases: &SwitchCasesCollection, number: Option<i64>) -> Self {
        let arm = |number: usize| BinaryExpr {
            lhs: Expr::BoolConstant(true, Position::NONE),
            rhs: Expr::IntegerConstant(number as i64, Position::NONE),
        };
        let mut numbered = SwitchCasesCollection {
            expressions: (0..=cases.cases.len()).map(arm).collect(),
            cases: cases.cases.clone(),
            ranges: Default::default(),
            def_case: Some(0),
        };
        let lists = arm_lists(cases);
        for case in numbered.cases.values_mut() {
            let number = 1 + lists.partition_point(|list| *list < &case.blocks[..]);
            case.blocks = [number].into_iter().collect();
        }
        let switch = Stmt::Switch((Expr::ThisPtr(Position::NONE), numbered).into(), Position::NONE);
        let block = StmtBlock::new([switch], Position::NONE, Position::NONE);
        Self { switch: Expr::Stmt(block.into()), number }
    }

    /// The value with the type of the case that it equals.
    fn typed(&self, reader: &mut ClosureReader, value: &Dynamic) -> RhaiResult<Dynamic> {
        match self.number {
            Some(number) => reader.call_rhai(OPERATOR, &mut [number.into(), value.clone()]),
            None => Ok(value.clone()),
        }
    }

    fn find(&self, reader: &mut ClosureReader, value: &Dynamic) -> RhaiResult<Dynamic> {
        let mut value = self.typed(reader, value)?;
        reader.evaluate(&self.switch, Some(&mut value))
    }
}

impl ClosureReader<'_> {
    pub fn switch(&mut self, subject: &Expr, cases: &SwitchCasesCollection) -> Evaluated {
        let place = self.place.clone();
        let (number, value) = match subject {
            Expr::FnCall(call, _) if call.name == OPERATOR && call.args.len() == 2 => {
                (self.expression(&call.args[0])?.known_int(), self.expression(&call.args[1])?)
            }
            _ => (None, self.expression(subject)?),
        };
        self.place = place;
        let finder = CaseFinder::new(cases, number);
        let case = self.case_number(&finder, &value, cases)?;
        // Each arm that may be taken, with its condition, in the order in which Rhai tries them.
        let (mut arms, lists) = (Vec::new(), arm_lists(cases));
        for arm in 0..cases.expressions.len() {
            let has_arm = lists.iter().map(|list| list.contains(&arm));
            let table = std::iter::once(false).chain(has_arm);
            let table: Vec<_> = table.map(|has_arm| Partial::Known(has_arm.into())).collect();
            let is_taken = self.pick(case, &table);
            arms.push((self.truth(&is_taken)?, &cases.expressions[arm]));
        }
        for range in &cases.ranges {
            arms.push((
                self.is_in_range(&finder, &value, range)?,
                &cases.expressions[range.index()],
            ));
        }
        arms.retain(|(condition, _)| *condition != self.no);
        let has_guards =
            arms.iter().any(|(_, arm)| !matches!(arm.lhs, Expr::BoolConstant(true, _)));
        if let Some((last, _)) = arms.last_mut()
            && !has_guards
            && !self.builder.range(case).contains(0)
        {
            *last = self.yes;
        }
        self.first_arm(&arms, cases.def_case.map(|arm| &cases.expressions[arm].rhs))
    }

    fn first_arm(&mut self, arms: &[(NodeId, &BinaryExpr)], default: Option<&Expr>) -> Evaluated {
        let Some(((matches, arm), rest)) = arms.split_first() else {
            return default.map_or(Ok(Partial::UNIT), |default| self.expression(default));
        };
        let no = Partial::Known(false.into());
        let is_taken = self.only_if(Some(*matches), &no, |reader| reader.expression(&arm.lhs))?;
        let is_taken = self.truth(&is_taken)?;
        self.branch(is_taken, |reader, is_taken| match is_taken {
            true => reader.expression(&arm.rhs),
            false => reader.first_arm(rest, default),
        })
    }

    fn case_number(
        &mut self,
        finder: &CaseFinder,
        value: &Partial,
        cases: &SwitchCasesCollection,
    ) -> Evaluated<NodeId> {
        // A range is among the cases too, where only a value that is a range can meet it.
        let ranges = cases.ranges.iter().map(|range| match range {
            RangeCase::ExclusiveInt(range, _) => (range.start, range.end),
            RangeCase::InclusiveInt(range, _) => (*range.start(), *range.end()),
        });
        let count = cases.cases.len().saturating_sub(ranges.collect::<BTreeSet<_>>().len());
        let is_number = matches!(value, Partial::Int(_) | Partial::Float(_));
        if cases.cases.is_empty() || (count == 0 && is_number) {
            return Ok(self.no);
        }
        let find = |reader: &mut Self, values: &mut [Dynamic]| finder.find(reader, &values[0]);
        if let Some(result) = self.tabulate(std::slice::from_ref(value), find)? {
            return self.integer(&result.value);
        }
        // The value has too many possibilities, so the cases are looked for among small integers
        // and those that the script spells out.
        let (mut number, mut missing) = (self.no, count);
        if let Some(value) = self.as_int(value) {
            let unit = self.frame.unit.clone();
            let large = std::iter::once_with(|| large_integers_in(&unit.source.text)).flatten();
            let sizes = (1..MAX_COMBINATIONS as i64).chain(large);
            for candidate in std::iter::once(0).chain(sizes.flat_map(|size| [size, -size])) {
                self.spend(2)?;
                let found = finder.find(self, &candidate.into()).ok();
                let Some(found @ 1..) = found.and_then(|found| found.as_int().ok()) else {
                    continue;
                };
                let is_equal = self.with_constant(BinaryOp::Equal, value, candidate);
                let found = self.builder.constant(found);
                (number, missing) = (self.builder.select(is_equal, found, number), missing - 1);
                if missing == 0 {
                    return Ok(number);
                }
            }
        }
        match self.tabulate_large(std::slice::from_ref(value), find)? {
            Some(result) => self.integer(&result.value),
            None => self.cannot_follow(TOO_MANY),
        }
    }

    fn is_in_range(
        &mut self,
        finder: &CaseFinder,
        value: &Partial,
        range: &RangeCase,
    ) -> Evaluated<NodeId> {
        let (first, last) = match range {
            RangeCase::ExclusiveInt(range, _) => (range.start, range.end.saturating_sub(1)),
            RangeCase::InclusiveInt(range, _) => (*range.start(), *range.end()),
        };
        if let Some(value) = self.as_int(value) {
            return Ok(self.is_within(value, first, last));
        }
        let table = self.tabulate_large(std::slice::from_ref(value), |reader, values| {
            Ok(range.contains(&finder.typed(reader, &values[0])?).into())
        })?;
        match table {
            Some(result) => self.truth(&result.value),
            None => self.cannot_follow(TOO_MANY),
        }
    }
}
