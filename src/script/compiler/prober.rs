//! Turns a rule's closure into a table, so that Rhai never runs for a cell.
//!
//! There are too many neighborhoods to try them all: 256^9. But a closure asks only a few
//! questions before it answers. We hand it a cell that gives the first possible answer to each new
//! question, and notes it. Then we run it again for every other answer to the last question, and
//! to the one before, and so on. The tree of questions is the table. WireWorld takes 12 calls.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::Dynamic;

use super::purity::Captures;
use crate::rule::{Branch, Neighborhood, Question, Rule, Site, TableBuilder};
use crate::script::embedding::callback::Callback;
use crate::script::embedding::error::ScriptResult;
use crate::script::embedding::values::describe;
use crate::script::runtime::{Phase, Runtime};

/// Enough to look at all nine cells in each of four states, which takes a few seconds.
const MAX_CALLS: u32 = 300_000;
/// For one call.
const MAX_STEPS: u64 = 2_000_000;
/// A closure that changes a captured variable is checked by at least this many further calls.
const MIN_CHECKING_CALLS: u32 = 2000;

/// How the closure takes its cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// `|alive, neighbors|`
    Counted,
    /// `|cell|`
    Cell,
}

/// A rule as a script gave it.
#[derive(Clone)]
pub struct Recipe {
    pub states: u16,
    pub form: Form,
    pub closure: Callback,
}

/// The questions that were asked so far, with their answers.
#[derive(Clone)]
struct Assumptions {
    states: u16,
    known: Vec<(Question, u8)>,
}

impl Assumptions {
    fn answer(&self, question: Question) -> Option<u8> {
        self.known.iter().find(|(asked, _)| *asked == question).map(|&(_, answer)| answer)
    }

    /// A neighborhood of which all the facts are true, if there is one.
    fn example(&self) -> Option<Neighborhood> {
        let mut cells = Site::ALL.map(|site| self.answer(Question::State(site)));
        cells[Site::Center as usize].get_or_insert(0);
        for &(question, count) in &self.known {
            let Question::Count(state) = question else { continue };
            let neighbors = Site::ALL.into_iter().filter(|&site| site != Site::Center);
            let placed = neighbors.filter(|&site| cells[site as usize] == Some(state)).count();
            for _ in 0..usize::from(count).checked_sub(placed)? {
                *cells.iter_mut().find(|cell| cell.is_none())? = Some(state);
            }
        }
        let uncounted = (0..self.states)
            .map(|state| state as u8)
            .find(|&state| self.answer(Question::Count(state)).is_none());
        let mut example = [0; 9];
        for (cell, known) in example.iter_mut().zip(cells) {
            *cell = known.or(uncounted)?;
        }
        Some(example)
    }

    fn all_answers(&self, question: Question) -> impl Iterator<Item = u8> + use<> {
        let count = if let Question::State(_) = question { self.states } else { 9 };
        (0..count).map(|answer| answer as u8)
    }

    /// Adds a fact, unless it cannot be true along with the others.
    fn assume(&mut self, question: Question, answer: u8) -> bool {
        self.known.push((question, answer));
        self.example().is_some() || self.known.pop().is_none()
    }
}

/// What the closure sees as `cell`.
#[derive(Clone)]
pub struct Cell(Rc<RefCell<Assumptions>>);

impl Cell {
    pub fn ask(&self, question: Question) -> i64 {
        let assumptions = &mut *self.0.borrow_mut();
        let known = assumptions.answer(question);
        known
            .or_else(|| {
                assumptions
                    .all_answers(question)
                    .find(|&answer| assumptions.assume(question, answer))
            })
            .map_or(0, i64::from)
    }

    pub fn count(&self, state: i64) -> Result<i64, String> {
        let states = self.0.borrow().states;
        match u8::try_from(state) {
            Ok(state) if u16::from(state) < states => Ok(self.ask(Question::Count(state))),
            _ => Err(format!(
                "count({state}) asks about a state that the rule lacks: it has 0 to {}",
                states - 1
            )),
        }
    }
}

struct RuleProber<'a> {
    runtime: &'a Runtime,
    name: &'a str,
    recipe: &'a Recipe,
    cell: Cell,
    table: TableBuilder,
    calls: u32,
    captures: Captures,
    /// Whether each call starts with the captured variables as they first were.
    resets_captures: bool,
}

impl RuleProber<'_> {
    fn rule(&mut self) -> ScriptResult<Rule> {
        self.calls = 0;
        let root = self.explore()?;
        let table = std::mem::take(&mut self.table).finish(self.recipe.states, root);
        Ok(Rule::from_table(self.name, table))
    }

    /// A closure may change a captured variable, to count its calls or keep a cache, only if that
    /// does not change its answers. So it must give `rule` when the variables never change, and
    /// again as they go on changing. They end as they were before this check.
    fn check_repeatable(&mut self, rule: &Rule) -> ScriptResult {
        let values = self.captures.values();
        let passes = MIN_CHECKING_CALLS.div_ceil(self.calls.max(1));
        self.runtime.purity.is_checking.set(true);
        let is_repeatable = (0..=passes).all(|pass| {
            self.resets_captures = pass == passes;
            self.rule().is_ok_and(|again| again == *rule)
        });
        self.runtime.purity.is_checking.set(false);
        self.captures.restore(Some(&values));
        if is_repeatable {
            return Ok(());
        }
        Err(self.recipe.closure.fault(format!(
            "the rule \"{}\" must depend on its cell alone, not on a captured variable that it \
             changes",
            self.name
        )))
    }

    /// The part of the table for the neighborhoods that agree with the cell's facts, which it
    /// leaves as they were.
    fn explore(&mut self) -> ScriptResult<Branch> {
        let given = self.cell.0.borrow().known.len();
        let mut branch = Branch::State(self.next_state()?);
        while let Some((question, first)) = self.retract(given) {
            // An answer that cannot occur gets the first one's branch, which keeps the table small.
            let mut branches = Vec::new();
            let answers = self.cell.0.borrow().all_answers(question);
            for answer in answers {
                let is_new = answer > first && self.cell.0.borrow_mut().assume(question, answer);
                branches.push(if is_new { self.explore()? } else { branch });
                self.cell.0.borrow_mut().known.pop_if(|_| is_new);
            }
            branch = self.table.ask(question, branches);
        }
        Ok(branch)
    }

    /// Takes back the last fact, unless only the first `kept` are left.
    fn retract(&self, kept: usize) -> Option<(Question, u8)> {
        let known = &mut self.cell.0.borrow_mut().known;
        if known.len() > kept { known.pop() } else { None }
    }

    fn next_state(&mut self) -> ScriptResult<u8> {
        let Recipe { states, form, closure } = self.recipe;
        let ask = || match form {
            Form::Cell => closure.call(self.runtime, &mut [Dynamic::from(self.cell.clone())]),
            Form::Counted => {
                let alive = self.cell.ask(Question::State(Site::Center)) == 1;
                closure.call(
                    self.runtime,
                    &mut [alive.into(), self.cell.ask(Question::Count(1)).into()],
                )
            }
        };
        if self.resets_captures {
            self.captures.restore(None);
        }
        let result =
            self.runtime.purity.watch(|| self.runtime.watchdog.within_own_steps(MAX_STEPS, ask));
        if !self.runtime.purity.is_checking.get() {
            self.captures.compare_if_cheap();
        }
        let value = result.map_err(|fault| fault.with_detail(&self.situation()))?;
        self.calls += 1;
        let complaint = match value
            .as_bool()
            .ok()
            .filter(|_| *states == 2)
            .map(i64::from)
            .or(value.as_int().ok())
        {
            _ if self.calls > MAX_CALLS => {
                format!(
                    "asks too much: it tells more than {MAX_CALLS} neighborhoods apart. Look at \
                     fewer neighbors, or use count"
                )
            }
            Some(state) if (0..i64::from(*states)).contains(&state) => return Ok(state as u8),
            _ if *states == 2 => format!("must give true, false, 0 or 1, not {}", describe(&value)),
            _ => format!("must give a state from 0 to {}, not {}", states - 1, describe(&value)),
        };
        Err(closure.fault(format!("the rule \"{}\" {complaint}{}", self.name, self.situation())))
    }

    /// The neighborhood in question, to follow a message.
    fn situation(&self) -> String {
        let assumptions = self.cell.0.borrow();
        let said = assumptions.known.iter().map(|&(question, answer)| {
            match (self.recipe.form, question) {
                (Form::Counted, Question::State(_)) => format!("alive is {}", answer == 1),
                (Form::Counted, Question::Count(_)) => format!("neighbors is {answer}"),
                (Form::Cell, Question::State(site)) => {
                    format!("{} is {answer}", SITE_NAMES[site as usize])
                }
                (Form::Cell, Question::Count(state)) => format!("count({state}) is {answer}"),
            }
        });
        let Some(said) = said.reduce(|all, next| format!("{all}, {next}")) else {
            return "\nThis is for any neighborhood.".into();
        };
        let example = assumptions.example().unwrap_or_default();
        let rows =
            example.chunks(3).map(|row| format!("\n  {:>3} {:>3} {:>3}", row[0], row[1], row[2]));
        format!("\nThis is where {said}, as in the neighborhood{}", rows.collect::<String>())
    }
}

/// What a script calls each of [`Site::ALL`].
pub const SITE_NAMES: [&str; 9] = ["nw", "n", "ne", "w", "state", "e", "sw", "s", "se"];

impl Recipe {
    pub fn compile(&self, runtime: &Runtime, name: &str) -> ScriptResult<Rule> {
        let cell = Cell(Rc::new(Assumptions { states: self.states, known: Vec::new() }.into()));
        let mut prober = RuleProber {
            runtime,
            name,
            recipe: self,
            cell,
            table: TableBuilder::default(),
            calls: 0,
            captures: Captures::of(self.closure.curried()),
            resets_captures: false,
        };
        let rule = runtime.during(Phase::CompilingRule, || {
            let rule = prober.rule()?;
            if prober.captures.compare() {
                prober.check_repeatable(&rule)?;
            }
            Ok(rule)
        });
        if let Some(warning) = runtime.purity.warning.take() {
            runtime.host().warn(&format!("in the rule \"{name}\", {warning}"));
        }
        rule
    }
}
