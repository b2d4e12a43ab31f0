//! Turns a rule's closure into a table, so that Rhai never runs for a cell.
//!
//! There are too many neighborhoods to try them all: 256^9. But a closure asks only a few
//! questions before it answers. We hand it a cell that gives the first possible answer to each new
//! question, and notes it. Then we run it again for every other answer to the last question, and
//! to the one before, and so on. The tree of questions is the table. WireWorld takes 12 calls.

use rhai::Dynamic;

use super::cell::{ProbedCell, SITE_NAMES};
use super::closure::{ClosureForm, RuleClosure};
use super::purity::{Captures, Purity};
use crate::rule::{Branch, Question, Rule, Site, TableBuilder};
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::interpreter::Interpreter;
use crate::script::embedding::values::describe;

/// Enough to look at all nine cells in each of four states, which takes a few seconds.
const MAX_CALLS: u32 = 300_000;
/// The most steps of Rhai in one call.
const MAX_STEPS: u64 = 2_000_000;
/// A closure that changes a captured variable is checked by at least this many further calls.
const MIN_CHECKING_CALLS: u32 = 2000;

/// Finds a rule's table by calling its closure.
pub fn probe(
    interpreter: &Interpreter,
    purity: &Purity,
    name: &str,
    source: &RuleClosure,
) -> ScriptResult<Rule> {
    let mut prober = RuleProber {
        interpreter,
        purity,
        name,
        source,
        cell: ProbedCell::new(source.states),
        table: TableBuilder::default(),
        calls: 0,
        captures: Captures::of(source.closure.curried()),
        resets_captures: false,
    };
    let rule = prober.rule()?;
    if prober.captures.compare() {
        prober.check_repeatable(&rule)?;
    }
    Ok(rule)
}

struct RuleProber<'a> {
    interpreter: &'a Interpreter,
    purity: &'a Purity,
    name: &'a str,
    source: &'a RuleClosure,
    cell: ProbedCell,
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
        let table = std::mem::take(&mut self.table).finish(self.source.states, root);
        Ok(Rule::from_table(self.name, table))
    }

    /// A closure may change a captured variable, to count its calls or keep a cache, only if that
    /// does not change its answers. So it must give `rule` when the variables never change, and
    /// again as they go on changing. They end as they were before this check.
    fn check_repeatable(&mut self, rule: &Rule) -> ScriptResult {
        let values = self.captures.values();
        let passes = MIN_CHECKING_CALLS.div_ceil(self.calls.max(1));
        self.purity.is_checking.set(true);
        let is_repeatable = (0..=passes).all(|pass| {
            self.resets_captures = pass == passes;
            self.rule().is_ok_and(|again| again == *rule)
        });
        self.purity.is_checking.set(false);
        self.captures.restore(Some(&values));
        if is_repeatable {
            return Ok(());
        }
        Err(self.source.closure.error(format!(
            "the rule \"{}\" must depend on its cell alone, not on a captured variable that it \
             changes",
            self.name
        )))
    }

    /// The part of the table for the neighborhoods that agree with the cell's assumptions, which it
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

    /// Takes back the last assumption, unless only the first `kept` are left.
    fn retract(&self, kept: usize) -> Option<(Question, u8)> {
        let known = &mut self.cell.0.borrow_mut().known;
        if known.len() > kept { known.pop() } else { None }
    }

    fn next_state(&mut self) -> ScriptResult<u8> {
        let RuleClosure { states, form, closure } = self.source;
        let ask = || match form {
            ClosureForm::Cell => {
                closure.call(self.interpreter, &mut [Dynamic::from(self.cell.clone())])
            }
            ClosureForm::Counted => {
                let alive = self.cell.ask(Question::State(Site::Center)) == 1;
                closure.call(
                    self.interpreter,
                    &mut [alive.into(), self.cell.ask(Question::Count(1)).into()],
                )
            }
        };
        if self.resets_captures {
            self.captures.restore(None);
        }
        let result =
            self.purity.watch(|| self.interpreter.watchdog.within_own_steps(MAX_STEPS, ask));
        if !self.purity.is_checking.get() {
            self.captures.compare_if_cheap();
        }
        let value = result.map_err(|error| error.with_detail(&self.situation()))?;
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
        Err(closure.error(format!("the rule \"{}\" {complaint}{}", self.name, self.situation())))
    }

    /// The neighborhood in question, to follow a message.
    fn situation(&self) -> String {
        let assumptions = self.cell.0.borrow();
        let said = assumptions.known.iter().map(|&(question, answer)| {
            match (self.source.form, question) {
                (ClosureForm::Counted, Question::State(_)) => format!("alive is {}", answer == 1),
                (ClosureForm::Counted, Question::Count(_)) => format!("neighbors is {answer}"),
                (ClosureForm::Cell, Question::State(site)) => {
                    format!("{} is {answer}", SITE_NAMES[site as usize])
                }
                (ClosureForm::Cell, Question::Count(state)) => {
                    format!("count({state}) is {answer}")
                }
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
