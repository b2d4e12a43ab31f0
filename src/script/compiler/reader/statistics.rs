//! The sum, mean, median and standard deviation of an array whose items depend on the cell. The
//! arithmetic is that of `verbs::statistics`, in the same order.

use super::state::{ClosureReader, Evaluated};
use super::value::{ArrayItem, Partial};
use crate::rule::graph::{BinaryOp, NodeId, UnaryOp};
use crate::script::compiler::complaints::too_few_numbers;

impl ClosureReader<'_> {
    /// `None` if it is left to Rhai.
    pub fn statistic(&mut self, name: &str, items: &[ArrayItem]) -> Evaluated<Option<Partial>> {
        let is_known =
            |item: &ArrayItem| item.presence.is_none() && item.value.constant().is_some();
        let floats: Option<Vec<_>> = items.iter().map(|it| self.as_number(&it.value)).collect();
        let Some(floats) = floats.filter(|_| !items.iter().all(is_known)) else { return Ok(None) };
        if name == "sum" {
            return self.sum(items).map(Some);
        }
        let (length, least) = (self.length(items), if name == "stdev" { 2 } else { 1 });
        let least_node = self.builder.constant(least as i64);
        let is_short = self.less(length, least_node);
        self.forbid(is_short, &too_few_numbers(name, least))?;
        let float = match name {
            "mean" => Some(self.sum_divided(items, &floats, length)),
            "median" => self.median(items, length)?,
            _ => Some(self.standard_deviation(items, &floats, length)),
        };
        Ok(float.map(Partial::Float))
    }

    fn sum(&mut self, items: &[ArrayItem]) -> Evaluated {
        items.iter().try_fold(Partial::known(0), |total, item| {
            self.only_if(item.presence, &total, |reader| {
                reader.operate("+", [total.clone(), item.value.clone()])
            })
        })
    }

    /// The sum of the floats whose items are present, over an integer.
    fn sum_divided(&mut self, items: &[ArrayItem], floats: &[NodeId], divisor: NodeId) -> NodeId {
        let zero = self.builder.float(0.0);
        let sum = items.iter().zip(floats).fold(zero, |sum, (item, &float)| {
            let term = self.builder.select(item.presence.unwrap_or(self.yes), float, zero);
            self.builder.binary(BinaryOp::FloatAdd, sum, term)
        });
        // A smaller divisor is an error already, and this keeps the quotient's bounds finite.
        let divisor = self.with_constant(BinaryOp::Max, divisor, 1);
        let divisor = self.builder.unary(UnaryOp::ToFloat, divisor);
        self.builder.binary(BinaryOp::FloatDivide, sum, divisor)
    }

    fn median(&mut self, items: &[ArrayItem], length: NodeId) -> Evaluated<Option<NodeId>> {
        let Some(sorted) = self.sorted(items, true)? else { return Ok(None) };
        let (last, mut middle) = (self.with_constant(BinaryOp::Subtract, length, 1), Vec::new());
        for end in [last, length] {
            let end = self.with_constant(BinaryOp::Max, end, 0);
            let position = self.with_constant(BinaryOp::Divide, end, 2);
            let item = self.item_at(&sorted, position)?;
            middle.extend(self.as_number(&item));
        }
        let [low, high] = middle[..] else { return Ok(None) };
        let (sum, two) =
            (self.builder.binary(BinaryOp::FloatAdd, low, high), self.builder.float(2.0));
        Ok(Some(self.builder.binary(BinaryOp::FloatDivide, sum, two)))
    }

    fn standard_deviation(
        &mut self,
        items: &[ArrayItem],
        floats: &[NodeId],
        length: NodeId,
    ) -> NodeId {
        let mean = self.sum_divided(items, floats, length);
        let squares = Vec::from_iter(floats.iter().map(|&float| {
            let deviation = self.builder.binary(BinaryOp::FloatSubtract, float, mean);
            self.builder.binary(BinaryOp::FloatMultiply, deviation, deviation)
        }));
        let one_less = self.with_constant(BinaryOp::Subtract, length, 1);
        let variance = self.sum_divided(items, &squares, one_less);
        self.builder.unary(UnaryOp::FloatSqrt, variance)
    }
}
