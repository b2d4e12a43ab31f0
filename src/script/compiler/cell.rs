//! The `cell` that a rule's closure is given when the interpreter runs it.

use std::rc::Rc;

use rhai::Dynamic;

use super::base_rules::BaseRule;
use super::closure::{ClosureForm, RuleClosure};
use super::complaints::{missing_state, too_far};
use super::probed_cell::ProbedCell;
pub use super::probed_cell::SITE_NAMES;
use super::purity::Purity;
use super::sampled_cell::SampledCell;
use crate::rule::graph::{Circumstances, Offset, Weighted};
use crate::rule::{Question, Site};
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::interpreter::Interpreter;

/// The most steps of Rhai in one call of a rule's closure.
pub const MAX_CALL_STEPS: u64 = 2_000_000;
/// With up to this many states, the prober finds the neighbors' sum from a count of each state,
/// which has far fewer outcomes than a look at each neighbor.
const MAX_STATES_TO_COUNT: u16 = 8;

/// What the closure sees as `cell`.
#[derive(Clone)]
pub enum ScriptCell {
    /// It knows only the nine nearest cells. Any other question makes the prober give up.
    Probed(ProbedCell, Rc<Purity>),
    Sampled(Rc<SampledCell>),
}

impl ScriptCell {
    /// Calls a closure that takes `|cell|` or `|alive, neighbors|`.
    pub fn pass_to(
        &self,
        source: &RuleClosure,
        interpreter: &Interpreter,
    ) -> ScriptResult<Dynamic> {
        if source.form != ClosureForm::Counted {
            return source.closure.call(interpreter, &mut [Dynamic::from(self.clone())]);
        }
        let alive = self.ask(Question::State(Site::Center)) == 1;
        source.closure.call(interpreter, &mut [alive.into(), self.ask(Question::Count(1)).into()])
    }

    pub fn ask(&self, question: Question) -> i64 {
        match self {
            Self::Probed(cell, _) => cell.ask(question),
            Self::Sampled(cell) => cell.ask(question),
        }
    }

    /// The state of the cell so far right and down.
    pub fn at(&self, dx: i64, dy: i64) -> ScriptResult<i64> {
        let offset = Offset::new(dx, dy).ok_or_else(|| too_far(format!("at({dx}, {dy})")))?;
        Ok(self.noted(self.state_at(offset)?, || format!("at({dx}, {dy})")))
    }

    /// The sum of the weights of the cells in a state. Without a shape, they are the neighbors.
    pub fn count(&self, state: i64, shape: Option<&[Weighted]>) -> ScriptResult<i64> {
        let top = i64::from(self.states()) - 1;
        if !(0..=top).contains(&state) {
            return Err(missing_state(format!("count({state})"), top).into());
        }
        let Some(shape) = shape else { return Ok(self.ask(Question::Count(state as u8))) };
        let count = self.total(shape, |found| (found == state).into())?;
        Ok(self.noted(count, || format!("count({state}, shape)")))
    }

    /// The weighted sum of the states in a shape, or else of the neighbors' states.
    pub fn sum(&self, shape: Option<&[Weighted]>) -> ScriptResult<i64> {
        let neighbors = Site::ALL.into_iter().filter(|&site| site != Site::Center);
        if let Self::Probed(cell, _) = self {
            cell.0.borrow_mut().has_step_limit = true;
        }
        Ok(match (shape, self) {
            (Some(shape), _) => {
                self.noted(self.total(shape, |state| state)?, || "sum(shape)".into())
            }
            (None, Self::Sampled(cell)) => {
                let offsets =
                    neighbors.filter_map(|site| Offset::new(site.offset().0, site.offset().1));
                self.noted(offsets.map(|offset| cell.state_at(offset)).sum(), || "sum()".into())
            }
            (None, Self::Probed(..)) if self.states() <= MAX_STATES_TO_COUNT => (1..self.states())
                .map(|state| i64::from(state) * self.ask(Question::Count(state as u8)))
                .sum(),
            (None, Self::Probed(..)) => neighbors.map(|site| self.ask(Question::State(site))).sum(),
        })
    }

    /// The cell's place or time, which a script calls `name`.
    pub fn circumstance(&self, name: &str, read: fn(&Circumstances) -> i64) -> ScriptResult<i64> {
        match self {
            Self::Probed(_, purity) => Err(purity.give_up(&format!("cell.{name}"))),
            Self::Sampled(cell) => Ok(self.noted(read(&cell.sample.circumstances), || name.into())),
        }
    }

    /// The state that another rule gives this cell.
    pub fn next_under(&self, base: &BaseRule) -> ScriptResult<i64> {
        let next = match self {
            Self::Sampled(cell) => base.next(&cell.sample, &cell.sample.circumstances),
            Self::Probed(cell, _)
                if base.rule().sees_only_neighborhood() && !base.rule().alternates() =>
            {
                cell.0.borrow_mut().has_step_limit = true;
                let cells = Site::ALL.map(|site| cell.ask(Question::State(site)) as u8);
                base.next(&cells, &Circumstances::default())
            }
            Self::Probed(_, purity) => {
                return Err(purity.give_up(&format!("the rule {}", base.rule())));
            }
        };
        Ok(self.noted(next.into(), || format!("nextUnder(\"{}\")", base.rule())))
    }

    pub fn states(&self) -> u16 {
        match self {
            Self::Probed(cell, _) => cell.0.borrow().states,
            Self::Sampled(cell) => cell.states(),
        }
    }

    fn state_at(&self, offset: Offset) -> ScriptResult<i64> {
        match self {
            Self::Sampled(cell) => Ok(cell.state_at(offset)),
            Self::Probed(cell, purity) => {
                cell.0.borrow_mut().has_step_limit = true;
                let offset = (offset.dx.into(), offset.dy.into());
                let site = Site::ALL.into_iter().find(|site| site.offset() == offset);
                let site = site.ok_or_else(|| purity.give_up("a cell beyond its neighbors"))?;
                Ok(cell.ask(Question::State(site)))
            }
        }
    }

    fn total(&self, shape: &[Weighted], term: impl Fn(i64) -> i64) -> ScriptResult<i64> {
        let weighted = |cell: &Weighted| -> ScriptResult<i64> {
            Ok(i64::from(cell.weight) * term(self.state_at(cell.offset)?))
        };
        shape.iter().map(weighted).sum()
    }

    /// Gives `answer`, which an error may later quote.
    fn noted(&self, answer: i64, question: impl FnOnce() -> String) -> i64 {
        if let Self::Sampled(cell) = self {
            cell.note(|| format!("{} is {answer}", question()));
        }
        answer
    }
}
