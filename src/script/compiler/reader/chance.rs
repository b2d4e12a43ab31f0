//! `chance` and `random`. Where the probability has few possibilities, the draw is compared with
//! an integer, which keeps floats out of the graph.

use super::state::{ClosureReader, Evaluated};
use super::value::Partial;
use crate::rule::graph::{BinaryOp, GraphNode, NodeId, UnaryOp};

/// How many different draws there are.
const DRAWS: i64 = 1 << 32;

impl ClosureReader<'_> {
    fn draw(&mut self) -> NodeId {
        let draw = self.builder.add(GraphNode::Draw(self.path.draws));
        self.path.draws = self.with_constant(BinaryOp::Add, self.path.draws, 1);
        draw
    }

    fn fraction(&mut self, draw: NodeId) -> NodeId {
        let (float, scale) =
            (self.builder.unary(UnaryOp::ToFloat, draw), self.builder.float(1.0 / DRAWS as f64));
        self.builder.binary(BinaryOp::FloatMultiply, float, scale)
    }

    /// A table of what `entry` gives for each possibility of a number, if they are all known.
    fn thresholds(
        &mut self,
        number: &Partial,
        mut entry: impl FnMut(&mut Self, f64) -> i64,
    ) -> Option<NodeId> {
        let options = number.options().iter();
        let table = options.map(|option| Some(entry(self, option.known_number()?)));
        let table: Vec<_> = table.collect::<Option<_>>()?;
        Some(match number {
            Partial::Choice(index, _) => self.look_up(*index, table),
            _ => self.builder.constant(table[0]),
        })
    }

    pub fn chance(&mut self, probability: &Partial) -> Evaluated {
        let threshold = |_: &mut Self, p: f64| ((p * DRAWS as f64).ceil() as i64).clamp(0, DRAWS);
        if let Some(threshold) = self.thresholds(probability, threshold) {
            let draw = self.draw();
            let happens = self.less(draw, threshold);
            return Ok(self.bool(happens));
        }
        self.each_option(probability, &mut |reader, probability| {
            let Some(probability) = reader.as_number(probability) else {
                return reader.raise("chance takes a number");
            };
            let draw = reader.draw();
            let fraction = reader.fraction(draw);
            Ok(Partial::Bool(reader.builder.binary(BinaryOp::FloatLess, fraction, probability)))
        })
    }

    pub fn random_fraction(&mut self) -> Partial {
        let draw = self.draw();
        let fraction = self.fraction(draw);
        self.fractions.insert(fraction, draw);
        Partial::Float(fraction)
    }

    pub fn random_below(&mut self, limit: &Partial) -> Evaluated {
        let limit = self.integer(limit)?;
        let is_empty = self.less(limit, self.yes);
        self.forbid(is_empty, "random: the limit must be at least 1")?;
        let draw = self.draw();
        let number = self.builder.binary(BinaryOp::Scale, draw, limit);
        Ok(self.int(number))
    }

    /// `random() < p` and its kin. Rhai is asked at which draw the answer changes.
    pub fn compare_fraction(
        &mut self,
        operator: &str,
        a: &Partial,
        b: &Partial,
    ) -> Option<Partial> {
        let is_less = match operator {
            "<" | "<=" => true,
            ">" | ">=" => false,
            _ => return None,
        };
        let (fraction, number, is_first) = match (a, b) {
            (Partial::Float(fraction), number) => (fraction, number, true),
            (number, Partial::Float(fraction)) => (fraction, number, false),
            _ => return None,
        };
        let (draw, holds_below) = (*self.fractions.get(fraction)?, is_less == is_first);
        let threshold = self.thresholds(number, |reader, number| {
            let (mut low, mut high) = (0, DRAWS);
            while low < high {
                let middle = low.midpoint(high);
                let mut operands = [(middle as f64 / DRAWS as f64).into(), number.into()];
                operands.rotate_left(usize::from(!is_first));
                let holds = reader.call_rhai(operator, &mut operands);
                match holds.is_ok_and(|holds| holds.as_bool() == Ok(holds_below)) {
                    true => low = middle + 1,
                    false => high = middle,
                }
            }
            low
        })?;
        let is_below = self.less(draw, threshold);
        let truth = if holds_below { is_below } else { self.builder.not(is_below) };
        Some(self.bool(truth))
    }
}
