//! Rhai's operations on integers, booleans and ranges, as nodes.

use super::state::{ClosureReader, Evaluated};
use super::value::{CallResult, Partial};
use crate::rule::graph::{BinaryOp, NodeId};

const OVERFLOW: &str = "the result is too large for an integer";

impl ClosureReader<'_> {
    /// The comparison, which is a constant if the ranges settle it.
    pub fn less(&mut self, a: NodeId, b: NodeId) -> NodeId {
        let (left, right) = (self.builder.range(a), self.builder.range(b));
        match () {
            () if left.max < right.min => self.yes,
            () if left.min >= right.max => self.no,
            () => self.builder.binary(BinaryOp::Less, a, b),
        }
    }

    /// `None` unless the function is one of integers, booleans or ranges that has nodes.
    pub fn integer_function(
        &mut self,
        name: &str,
        arguments: &[Partial],
    ) -> Evaluated<Option<Partial>> {
        let truths: Option<Vec<_>> = arguments.iter().map(|it| self.as_bool(it)).collect();
        let integers: Option<Vec<_>> = arguments.iter().map(|it| self.as_int(it)).collect();
        let either = arguments.iter().map(|it| self.as_bool(it).or_else(|| self.as_int(it)));
        let either: Option<Vec<_>> = either.collect();
        let truth = match (name, truths.as_deref(), either.as_deref()) {
            ("!", Some(&[a]), _) => Some(self.builder.not(a)),
            ("&", Some(&[a, b]), _) => Some(self.and(a, b)),
            ("|", Some(&[a, b]), _) => Some(self.or(a, b)),
            ("^", Some(&[a, b]), _) => self.compare("!=", a, b),
            (_, _, Some(&[a, b])) => self.compare(name, a, b),
            ("contains", ..) if let [range, value] = arguments => self.range_contains(range, value),
            _ => None,
        };
        if let Some(truth) = truth {
            return Ok(Some(self.bool(truth)));
        }
        let node = match (name, integers.as_deref().unwrap_or_default()) {
            (".." | "..=" | "range", &[start, end]) => {
                let is_inclusive = name == "..=";
                return Ok(Some(Partial::Range { start, end, step: 1, is_inclusive }));
            }
            ("range", &[start, end, _]) => {
                let step = arguments[2].known_int().filter(|&step| step != 0);
                return Ok(step.map(|step| Partial::Range {
                    start,
                    end,
                    step,
                    is_inclusive: false,
                }));
            }
            ("+" | "to_int", &[a]) => Some(a),
            ("-", &[a]) => Some(self.checked(BinaryOp::Subtract, self.no, a)?),
            ("abs", &[a]) => Some(self.magnitude(a)?),
            ("sign", &[a]) => {
                let at_most_one = self.with_constant(BinaryOp::Min, a, 1);
                Some(self.with_constant(BinaryOp::Max, at_most_one, -1))
            }
            (_, &[a, b]) => self.integer_operator(name, a, b)?,
            _ => None,
        };
        Ok(node.map(|node| self.int(node)))
    }

    /// The functions that have nodes only for when a table would be too large.
    pub fn wide_integer_function(
        &mut self,
        name: &str,
        arguments: &[Partial],
    ) -> Evaluated<Option<CallResult>> {
        let Some(a) = arguments.first().and_then(|first| self.as_int(first)) else {
            return Ok(None);
        };
        let value = match (name.trim_start_matches("get$"), &arguments[1..]) {
            ("is_zero", []) => Partial::Bool(self.builder.not(a)),
            (name @ ("is_odd" | "is_even"), []) => {
                let bit = self.with_constant(BinaryOp::And, a, 1);
                Partial::Bool(if name == "is_odd" { bit } else { self.builder.not(bit) })
            }
            ("**", [exponent]) if let Some(exponent @ 0..64) = exponent.known_int() => {
                let mut factors = 0..exponent;
                let power = factors
                    .try_fold(self.yes, |power, _| self.checked(BinaryOp::Multiply, power, a))?;
                self.int(power)
            }
            ("get_bit", [bit]) => {
                let bit = self.bit_number(bit)?;
                let shifted = self.builder.binary(BinaryOp::ShiftRight, a, bit);
                Partial::Bool(self.with_constant(BinaryOp::And, shifted, 1))
            }
            ("set_bit", [bit, truth]) => {
                let (bit, truth) = (self.bit_number(bit)?, self.truth(truth)?);
                let mask = self.builder.binary(BinaryOp::ShiftLeft, self.yes, bit);
                let set = self.builder.binary(BinaryOp::Or, a, mask);
                let cleared = self.builder.binary(BinaryOp::Xor, set, mask);
                let receiver = Some(Partial::Int(self.builder.select(truth, set, cleared)));
                return Ok(Some(CallResult { value: Partial::UNIT, receiver }));
            }
            _ => return Ok(None),
        };
        Ok(Some(value.into()))
    }

    fn bit_number(&mut self, bit: &Partial) -> Evaluated<NodeId> {
        if self.as_int(bit).is_none() {
            return self
                .cannot_follow("this rule cannot take such a part of an integer; use shifts");
        }
        let (bit, bits) = (self.integer(bit)?, self.builder.constant(64));
        let (bit, is_inside) = self.position(bit, bits);
        self.require(is_inside, "an integer has only 64 bits").and(Ok(bit))
    }

    fn compare(&mut self, operator: &str, a: NodeId, b: NodeId) -> Option<NodeId> {
        let truth = match operator {
            "==" | "!=" => self.builder.binary(BinaryOp::Equal, a, b),
            "<" | ">=" => self.less(a, b),
            ">" | "<=" => self.less(b, a),
            _ => return None,
        };
        Some(if matches!(operator, "!=" | ">=" | "<=") { self.builder.not(truth) } else { truth })
    }

    fn range_contains(&mut self, range: &Partial, value: &Partial) -> Option<NodeId> {
        let value = self.as_int(value)?;
        let &Partial::Range { start, end, step: 1, is_inclusive } = range else {
            let range = range.known_members()?;
            return Some(self.is_within(value, *range.start(), *range.end()));
        };
        let has_started = self.compare(">=", value, start)?;
        let is_short = self.is_before_end(value, end, is_inclusive);
        Some(self.and(has_started, is_short))
    }

    /// Whether a value has not passed the end of a range.
    pub fn is_before_end(&mut self, value: NodeId, end: NodeId, is_inclusive: bool) -> NodeId {
        if !is_inclusive {
            return self.less(value, end);
        }
        let is_past = self.less(end, value);
        self.builder.not(is_past)
    }

    fn integer_operator(&mut self, name: &str, a: NodeId, b: NodeId) -> Evaluated<Option<NodeId>> {
        let op = match name {
            "+" => return self.checked(BinaryOp::Add, a, b).map(Some),
            "-" => return self.checked(BinaryOp::Subtract, a, b).map(Some),
            "*" => return self.checked(BinaryOp::Multiply, a, b).map(Some),
            "<<" | ">>" => return Ok(Some(self.shift(name == "<<", a, b))),
            "/" => BinaryOp::Divide,
            "%" => BinaryOp::Remainder,
            "&" => BinaryOp::And,
            "|" => BinaryOp::Or,
            "^" => BinaryOp::Xor,
            "min" => BinaryOp::Min,
            "max" => BinaryOp::Max,
            _ => return Ok(None),
        };
        if matches!(name, "/" | "%") && self.builder.range(b).contains(0) {
            let is_zero = self.builder.not(b);
            self.forbid(is_zero, "this divides by zero")?;
        }
        if matches!(name, "/" | "%") && !self.builder.is_unbounded(a) {
            let (is_least, is_minus_one) =
                (self.is_within(a, i64::MIN, i64::MIN), self.is_within(b, -1, -1));
            let overflows = self.and(is_least, is_minus_one);
            self.forbid(overflows, OVERFLOW)?;
        }
        Ok(Some(self.builder.binary(op, a, b)))
    }

    fn magnitude(&mut self, a: NodeId) -> Evaluated<NodeId> {
        let negated = self.checked(BinaryOp::Subtract, self.no, a)?;
        let larger = self.builder.binary(BinaryOp::Max, a, negated);
        // This changes no value, but tells the range.
        Ok(self.builder.binary(BinaryOp::Max, larger, self.no))
    }

    /// A negative count shifts the other way, and a count beyond 63 shifts out every bit.
    fn shift(&mut self, is_left: bool, a: NodeId, count: NodeId) -> NodeId {
        let opposite = self.builder.binary(BinaryOp::Subtract, self.no, count);
        let (left, right) = if is_left { (count, opposite) } else { (opposite, count) };
        let (limit, is_negative) = (self.builder.constant(64), self.less(count, self.no));
        let (shifted, keeps_bits) =
            (self.builder.binary(BinaryOp::ShiftLeft, a, left), self.less(left, limit));
        let left = self.builder.select(keeps_bits, shifted, self.no);
        let right = self.builder.binary(BinaryOp::ShiftRight, a, right);
        let (usual, reversed) = if is_left { (left, right) } else { (right, left) };
        self.builder.select(is_negative, reversed, usual)
    }

    /// A sum, a difference or a product, whose overflow is an error. But it wraps if an operand
    /// grows with the place or the generation, since no such overflow could be ruled out.
    fn checked(&mut self, op: BinaryOp, a: NodeId, b: NodeId) -> Evaluated<NodeId> {
        let result = self.builder.binary(op, a, b);
        let ranges = [a, b].map(|node| self.builder.range(node));
        let sizes = ranges.map(|range| range.min.unsigned_abs().max(range.max.unsigned_abs()));
        let is_unbounded = self.builder.is_unbounded(a) || self.builder.is_unbounded(b);
        let largest = match op {
            BinaryOp::Multiply => sizes[0].saturating_mul(sizes[1]),
            _ => sizes[0].saturating_add(sizes[1]),
        };
        if is_unbounded || i64::try_from(largest).is_ok() {
            return Ok(result);
        }
        let overflows = if op == BinaryOp::Multiply {
            let quotient = self.builder.binary(BinaryOp::Divide, result, a);
            let (is_zero, is_exact) =
                (self.builder.not(a), self.builder.binary(BinaryOp::Equal, quotient, b));
            let fits = self.or(is_zero, is_exact);
            self.builder.not(fits)
        } else {
            // As limits on `a`, which the prover can settle by ranges alone.
            let (undo, lowering, raising) = match op {
                BinaryOp::Add => (BinaryOp::Subtract, BinaryOp::Min, BinaryOp::Max),
                _ => (BinaryOp::Add, BinaryOp::Max, BinaryOp::Min),
            };
            let [least, most] = [(i64::MIN, lowering), (i64::MAX, raising)].map(|(limit, part)| {
                let (limit, part) = (self.builder.constant(limit), self.with_constant(part, b, 0));
                self.builder.binary(undo, limit, part)
            });
            let (is_below, is_above) = (self.less(a, least), self.less(most, a));
            self.or(is_below, is_above)
        };
        self.forbid(overflows, OVERFLOW).and(Ok(result))
    }
}
