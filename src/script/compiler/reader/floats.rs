//! Rhai's operations on floats as nodes, for those that have too many possibilities for a table.

use super::state::{ClosureReader, Evaluated};
use super::value::Partial;
use crate::rule::graph::{BinaryOp, GraphNode, NodeId, UnaryOp};
use crate::script::embedding::rounding::{WHOLE_FLOATS_FROM, power_of_ten};

impl ClosureReader<'_> {
    /// An integer or a float, as a float.
    pub fn as_number(&mut self, value: &Partial) -> Option<NodeId> {
        match self.as_int(value) {
            Some(integer) => Some(self.builder.unary(UnaryOp::ToFloat, integer)),
            None => self.as_float(value),
        }
    }

    /// `None` unless the function is one of floats that has nodes.
    pub fn float_function(
        &mut self,
        name: &str,
        arguments: &[Partial],
    ) -> Evaluated<Option<Partial>> {
        let has_float = arguments.iter().any(|argument| self.as_float(argument).is_some());
        let numbers: Option<Vec<_>> = arguments.iter().map(|it| self.as_number(it)).collect();
        let is_rounding = matches!(name, "round" | "floor" | "ceiling" | "int");
        let name = name.trim_start_matches("get$");
        Ok(match numbers.as_deref() {
            Some(&[a]) if name == "to_float" => Some(Partial::Float(a)),
            Some(&[a]) if name == "sqrt" => self.float_unary(name, a).map(Partial::Float),
            Some(&[_]) if is_rounding && !has_float => Some(arguments[0].clone()),
            Some(&[a, b]) if name == "hypot" && !has_float => {
                let [a, b] = [a, b].map(|it| self.builder.binary(BinaryOp::FloatMultiply, it, it));
                let sum = self.builder.binary(BinaryOp::FloatAdd, a, b);
                self.float_unary("sqrt", sum).map(Partial::Float)
            }
            Some(&[a, _]) if name == "round" => match arguments[1].known_int() {
                Some(places) if has_float => Some(Partial::Float(self.round_to_places(a, places))),
                Some(0..) => Some(arguments[0].clone()),
                _ => None,
            },
            _ if !has_float => None,
            Some(&[a]) if name == "to_int" => Some(self.truncate(a)?),
            Some(&[a]) => self.float_unary(name, a).map(Partial::Float),
            Some(&[a, b]) => self.float_binary(name, a, b),
            _ => None,
        })
    }

    /// A float rounded to so many decimal places.
    fn round_to_places(&mut self, a: NodeId, places: i64) -> NodeId {
        let builder = &mut self.builder;
        let scale = builder.float(power_of_ten(places.unsigned_abs()));
        let (there, back) = match places {
            0.. => (BinaryOp::FloatMultiply, BinaryOp::FloatDivide),
            _ => (BinaryOp::FloatDivide, BinaryOp::FloatMultiply),
        };
        let scaled = builder.binary(there, a, scale);
        let whole = builder.unary(UnaryOp::FloatRound, scaled);
        let rounded = builder.binary(back, whole, scale);
        if places < 0 {
            return rounded;
        }
        let (size, limit) =
            (builder.unary(UnaryOp::FloatAbs, scaled), builder.float(WHOLE_FLOATS_FROM));
        let has_fraction = builder.binary(BinaryOp::FloatLess, size, limit);
        builder.select(has_fraction, rounded, a)
    }

    fn truncate(&mut self, a: NodeId) -> Evaluated {
        let integer = self.builder.unary(UnaryOp::ToInt, a);
        let limit = i64::MAX as f64;
        let bounds = self.builder.float_bounds(a);
        if let Some([min, max]) = bounds.filter(|it| it.iter().all(|end| end.abs() <= limit)) {
            // This changes no value, but tells the range.
            let floored = self.with_constant(BinaryOp::Max, integer, min as i64);
            let integer = self.with_constant(BinaryOp::Min, floored, max as i64);
            return Ok(self.int(integer));
        }
        // As with integers, overflow is not looked for in what grows with the place or time.
        if !self.builder.is_unbounded(a) {
            let (size, limit) =
                (self.builder.unary(UnaryOp::FloatAbs, a), self.builder.float(limit));
            let is_too_large = self.builder.binary(BinaryOp::FloatLess, limit, size);
            self.forbid(is_too_large, "the float is too large for an integer")?;
        }
        let is_root = matches!(self.builder.node(a), GraphNode::Unary(UnaryOp::FloatSqrt, _));
        let integer =
            self.with_constant(BinaryOp::Max, integer, if is_root { 0 } else { i64::MIN });
        Ok(self.int(integer))
    }

    fn float_unary(&mut self, name: &str, a: NodeId) -> Option<NodeId> {
        let op = match name {
            "+" => return Some(a),
            "-" => {
                let minus_one = self.builder.float(-1.0);
                return Some(self.builder.binary(BinaryOp::FloatMultiply, a, minus_one));
            }
            "abs" => UnaryOp::FloatAbs,
            "floor" => UnaryOp::FloatFloor,
            "ceiling" => UnaryOp::FloatCeil,
            "round" => UnaryOp::FloatRound,
            "sqrt" => UnaryOp::FloatSqrt,
            _ => return None,
        };
        Some(self.builder.unary(op, a))
    }

    fn float_binary(&mut self, name: &str, a: NodeId, b: NodeId) -> Option<Partial> {
        let op = match name {
            "+" => BinaryOp::FloatAdd,
            "-" => BinaryOp::FloatSubtract,
            "*" => BinaryOp::FloatMultiply,
            "/" => BinaryOp::FloatDivide,
            "%" => BinaryOp::FloatRemainder,
            "min" => BinaryOp::FloatMin,
            "max" => BinaryOp::FloatMax,
            "**" if b == self.builder.float(2.0) => return self.float_binary("*", a, a),
            _ => return self.compare_floats(name, a, b).map(|truth| self.bool(truth)),
        };
        Some(Partial::Float(self.builder.binary(op, a, b)))
    }

    /// Rhai compares the difference, relative to the larger value, with an epsilon.
    fn compare_floats(&mut self, operator: &str, a: NodeId, b: NodeId) -> Option<NodeId> {
        let (a, b) = match operator {
            ">" | ">=" | "==" | "!=" => (a, b),
            "<" | "<=" => (b, a),
            _ => return None,
        };
        let builder = &mut self.builder;
        let [zero, one, epsilon, minus_epsilon] =
            [0.0, 1.0, f64::EPSILON, -f64::EPSILON].map(|value| builder.float(value));
        let product = builder.binary(BinaryOp::FloatMultiply, a, b);
        let has_zero = builder.binary(BinaryOp::FloatEqual, product, zero);
        let [size_a, size_b] = [a, b].map(|value| builder.unary(UnaryOp::FloatAbs, value));
        let larger = builder.binary(BinaryOp::FloatMax, size_a, size_b);
        let scale = builder.select(has_zero, one, larger);
        let difference = builder.binary(BinaryOp::FloatSubtract, a, b);
        let relative = builder.binary(BinaryOp::FloatDivide, difference, scale);
        let distance = builder.unary(UnaryOp::FloatAbs, relative);
        let (low, high) = match operator {
            ">" | "<" => (epsilon, relative),
            ">=" | "<=" => (minus_epsilon, relative),
            "!=" => (epsilon, distance),
            _ => (distance, builder.float(f64::EPSILON.next_up())),
        };
        Some(builder.binary(BinaryOp::FloatLess, low, high))
    }
}
