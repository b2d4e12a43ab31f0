//! `chance` and `random`. Where the probability has few possibilities, the draw is compared with
//! an integer, which keeps floats out of the graph.

use super::state::{ClosureReader, Evaluated};
use super::value::Partial;
use crate::rule::graph::{BinaryOp, GraphNode, NodeId, UnaryOp};

/// How many different draws there are.
const DRAWS: i64 = 1 << 32;

/// How many draws make a fraction that is less than a number.
fn draws_below(number: f64) -> i64 {
    ((number * DRAWS as f64).ceil() as i64).clamp(0, DRAWS)
}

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
        mut entry: impl FnMut(&mut Self, f64) -> Evaluated<i64>,
    ) -> Evaluated<Option<NodeId>> {
        self.spend(number.options().len() / 4)?;
        let numbers: Option<Vec<_>> = number.options().iter().map(Partial::known_number).collect();
        let Some(numbers) = numbers else { return Ok(None) };
        let table = numbers.into_iter().map(|number| entry(self, number));
        let table: Vec<_> = table.collect::<Evaluated<_>>()?;
        Ok(Some(match number {
            Partial::Choice(index, _) => self.look_up(*index, table),
            _ => self.builder.constant(table[0]),
        }))
    }

    pub fn chance(&mut self, probability: &Partial) -> Evaluated {
        if let Some(percent @ 2.0..=100.0) = probability.known_number() {
            let fraction = percent / 100.0;
            self.warning = Some(format!(
                "chance({percent}) is always true; for {percent}%, write chance({fraction})"
            ));
        }
        if let Some(threshold) = self.thresholds(probability, |_, p| Ok(draws_below(p)))? {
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

    /// `random() < p` and its kin. `None` for any other call.
    pub fn compare_fraction(
        &mut self,
        operator: &str,
        a: &Partial,
        b: &Partial,
    ) -> Evaluated<Option<Partial>> {
        let Some(operator) = ["<", "<=", ">", ">="].into_iter().find(|it| *it == operator) else {
            return Ok(None);
        };
        let (fraction, number, is_first) = match (a, b) {
            (Partial::Float(fraction), number) => (fraction, number, true),
            (number, Partial::Float(fraction)) => (fraction, number, false),
            _ => return Ok(None),
        };
        let Some(&draw) = self.fractions.get(fraction) else { return Ok(None) };
        let holds_below = operator.starts_with('<') == is_first;
        let threshold = self.thresholds(number, |reader, number| {
            reader.turning_draw(holds_below, operator, number)
        })?;
        Ok(threshold.map(|threshold| {
            let is_below = self.less(draw, threshold);
            let truth = if holds_below { is_below } else { self.builder.not(is_below) };
            self.bool(truth)
        }))
    }

    /// Asks Rhai at which draw the comparison of a fraction with a number changes its answer.
    fn turning_draw(
        &mut self,
        holds_below: bool,
        operator: &'static str,
        number: f64,
    ) -> Evaluated<i64> {
        let key = (holds_below, operator, number.to_bits());
        if let Some(&draw) = self.turning_draws.get(&key) {
            return Ok(draw);
        }
        // Rhai allows an epsilon, which is far less than the gap between two fractions.
        let (exact, margin) = (draws_below(number), if number.is_finite() { 1 } else { DRAWS });
        let (mut low, mut high) = ((exact - margin).max(0), (exact + margin).min(DRAWS));
        while low < high {
            self.spend(4)?;
            let middle = low.midpoint(high);
            let mut operands = [(middle as f64 / DRAWS as f64).into(), number.into()];
            operands.rotate_left(usize::from(operator.starts_with('<') != holds_below));
            let holds = self.call_rhai(operator, &mut operands);
            match holds.is_ok_and(|holds| holds.as_bool() == Ok(holds_below)) {
                true => low = middle + 1,
                false => high = middle,
            }
        }
        self.turning_draws.insert(key, low);
        Ok(low)
    }
}
