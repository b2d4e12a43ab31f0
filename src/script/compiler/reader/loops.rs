//! Unrolls loops.

use rhai::{Array, Dynamic, Expr, FlowControl, Ident, Scope};

use super::state::{ClosureReader, Evaluated, JumpKind, VariableStorage};
use super::value::{ArrayItem, Partial};
use crate::rule::graph::{BinaryOp, NodeId, Possibility};

/// The most rounds after which some cells leave a loop and others go on. It is enough to look at
/// every cell within reach.
const MAX_UNCERTAIN_ROUNDS: usize = 1100;
/// The most steps that Rhai may take to list what a `for` goes over.
const MAX_LISTING_STEPS: u64 = 1_000_000;

/// The places in the stack of a `for` loop's variable and counter.
type LoopSlots = (usize, Option<usize>);

/// The end of a round in which some cells left a loop.
struct RoundEnd {
    /// Which cells go on.
    condition: NodeId,
    /// How many jumps and hazards there were by then.
    jumps: usize,
    hazards: usize,
}

impl ClosureReader<'_> {
    pub fn while_loop(&mut self, flow: &FlowControl) -> Evaluated {
        self.repeat(|reader, _| {
            // `loop` has no condition.
            if !matches!(flow.expr, Expr::Unit(_)) {
                let condition = reader.loop_condition(flow)?;
                reader.break_unless(condition)?;
            }
            reader.round(flow)
        })
    }

    pub fn do_loop(&mut self, flow: &FlowControl, is_until: bool) -> Evaluated {
        self.repeat(|reader, _| {
            // In Rhai, `continue` starts the next round without testing the condition.
            reader.landing(JumpKind::Continue, |reader| {
                reader.block(flow.body.statements())?;
                let condition = reader.loop_condition(flow)?;
                let goes_on = if is_until { reader.builder.not(condition) } else { condition };
                reader.break_unless(goes_on)
            })
        })
    }

    /// A `break` or `continue` in a loop's condition would belong to the loop around it.
    fn loop_condition(&mut self, flow: &FlowControl) -> Evaluated<NodeId> {
        let jumps = self.jumps.len();
        let condition = self.condition(&flow.expr);
        match self.jumps[jumps..].iter().all(|jump| jump.kind == JumpKind::Return) {
            true => condition,
            false => self.cannot_follow("move `break` and `continue` out of the loop's condition"),
        }
    }

    pub fn for_loop(
        &mut self,
        name: &Ident,
        counter: Option<&Ident>,
        flow: &FlowControl,
    ) -> Evaluated {
        let (sequence, height) = (self.expression(&flow.expr)?, self.path.variables.len());
        let mut declare =
            |name: &Ident| self.declare(name.name.clone(), Partial::UNIT, VariableStorage::Own);
        let slots = (declare(name), counter.map(declare));
        let value = self
            .each_option(&sequence, &mut |reader, sequence| reader.iterate(sequence, slots, flow));
        self.path.variables.truncate(height);
        value
    }

    fn iterate(&mut self, sequence: &Partial, slots: LoopSlots, flow: &FlowControl) -> Evaluated {
        match sequence {
            Partial::Array(items) => self.iterate_items(items, slots, flow),
            &Partial::Range { start, end, step, is_inclusive } => self.repeat(|reader, round| {
                let offset = round.saturating_mul(step);
                let value = reader.with_constant(BinaryOp::Add, start, offset);
                let (low, high) = if step > 0 { (value, end) } else { (end, value) };
                let mut goes_on = reader.is_before_end(low, high, is_inclusive);
                if !reader.builder.is_unbounded(start) {
                    // A range ends where its next value would pass the limits of an integer.
                    let (min, max) = (i64::MIN - offset.min(0), i64::MAX - offset.max(0));
                    let fits = reader.is_within(start, min, max);
                    goes_on = reader.and(goes_on, fits);
                }
                reader.break_unless(goes_on)?;
                reader.round_with(slots, reader.int(value), Partial::known(round), flow)
            }),
            _ if let Some(range) = sequence.known_members() => {
                self.landing(JumpKind::Break, |reader| {
                    for (round, value) in (0..).zip(range) {
                        reader.round_with(
                            slots,
                            Partial::known(value),
                            Partial::known(round),
                            flow,
                        )?;
                    }
                    Ok(Partial::UNIT)
                })
            }
            Partial::Known(value) => {
                let items = self.list(value.clone())?;
                self.iterate(&items, slots, flow)
            }
            _ => self.raise("`for` cannot go over this"),
        }
    }

    fn iterate_items(
        &mut self,
        items: &[ArrayItem],
        slots: LoopSlots,
        flow: &FlowControl,
    ) -> Evaluated {
        let positions = self.positions(items);
        self.landing(JumpKind::Break, |reader| {
            for (item, position) in items.iter().zip(positions) {
                reader.only_if(item.presence, &Partial::UNIT, |reader| {
                    reader.round_with(slots, item.value.clone(), reader.int(position), flow)
                })?;
            }
            Ok(Partial::UNIT)
        })
    }

    /// Has Rhai list the items of a string, a range with a step or the like.
    fn list(&mut self, sequence: Dynamic) -> Evaluated {
        const SCRIPT: &str = "let items = []; for item in sequence { items.push(item) } items";
        let (engine, mut scope) = (self.interpreter.engine(), Scope::new());
        scope.push_dynamic("sequence", sequence);
        let list = || engine.eval_with_scope::<Array>(&mut scope, SCRIPT);
        let items = self.interpreter.watchdog.within_own_steps(MAX_LISTING_STEPS, list);
        self.spend(items.as_ref().map_or(0, Vec::len))?;
        match items {
            Ok(items) => Ok(self.partial(items.into())),
            Err(_) => self.raise("`for` cannot go over this"),
        }
    }

    /// Reads one round after another, until no cell is left in the loop.
    fn repeat(&mut self, mut round: impl FnMut(&mut Self, i64) -> Evaluated) -> Evaluated {
        let place = self.place.clone();
        self.landing(JumpKind::Break, |reader| {
            let (mut uncertain, draws) = (Vec::new(), reader.path.draws);
            for number in 0.. {
                let before = reader.path.condition;
                round(reader, number)?;
                reader.place = place.clone();
                reader.spend(1)?;
                if reader.path.condition == before {
                    continue;
                }
                let (jumps, hazards) = (reader.jumps.len(), reader.hazards.len());
                uncertain.push(RoundEnd { condition: reader.path.condition, jumps, hazards });
                if uncertain.len() == MAX_UNCERTAIN_ROUNDS {
                    break;
                } else if uncertain.len() >= 4 && (uncertain.len() - 1).is_power_of_two() {
                    reader.prune()?;
                }
            }
            let rounds = match reader.path.draws == draws {
                true => MAX_UNCERTAIN_ROUNDS,
                false => reader.drop_unlikely_rounds(&uncertain),
            };
            reader.raise(&format!(
                "this loop has not ended after {rounds} rounds, which is the limit for it; give \
                 it a bound, as in `for i in 0..100`"
            ))
        })
    }

    /// Shortens a loop that draws until it is lucky, and gives the number of rounds that are left.
    /// That is eight times as many as any sample needs, so that hardly a cell in 10^15 needs more.
    fn drop_unlikely_rounds(&mut self, rounds: &[RoundEnd]) -> usize {
        for count in (2..).map(|power| 1 << power).take_while(|count| 8 * count <= rounds.len()) {
            let goes_on = self.and(self.frame.condition, rounds[count - 1].condition);
            if !matches!(self.builder.can_hold(goes_on), Possibility::Example(_)) {
                let last = &rounds[8 * count - 1];
                self.path.condition = last.condition;
                self.jumps.truncate(last.jumps);
                self.hazards.truncate(last.hazards);
                return 8 * count;
            }
        }
        rounds.len()
    }

    fn break_unless(&mut self, condition: NodeId) -> Evaluated {
        self.branch(condition, |reader, holds| match holds {
            true => Ok(Partial::UNIT),
            false => reader.jump(JumpKind::Break, Partial::UNIT),
        })
    }

    fn round_with(
        &mut self,
        (variable, counter): LoopSlots,
        value: Partial,
        count: Partial,
        flow: &FlowControl,
    ) -> Evaluated {
        self.store(variable, value)?;
        counter.map_or(Ok(()), |counter| self.store(counter, count))?;
        self.round(flow)
    }

    fn round(&mut self, flow: &FlowControl) -> Evaluated {
        self.spend(1)?;
        self.landing(JumpKind::Continue, |reader| {
            reader.block(flow.body.statements()).map(|_| Partial::UNIT)
        })
    }
}
