//! Turns a rule's closure into a table by calling it, which works for any Rhai that asks little.
//!
//! There are too many neighborhoods to try them all: 256^9. But a closure asks only a few
//! questions before it answers. We hand it a cell that gives the first possible answer to each new
//! question, and notes it. Then we run it again for every other answer to the last question, and
//! to the one before, and so on. The tree of questions is the table. WireWorld takes 12 calls.

use std::rc::Rc;

use rhai::Dynamic;

use super::cell::{MAX_CALL_STEPS, ScriptCell};
use super::closure::RuleClosure;
use super::probed_cell::ProbedCell;
use super::purity::{Captures, Purity};
use super::trial::RuleTrial;
use crate::rule::graph::Sample;
use crate::rule::{Branch, Question, Rule, TableBuilder};
use crate::script::embedding::exception::{Exception, ScriptResult};
use crate::script::embedding::interpreter::Interpreter;
use crate::script::embedding::watchdog::Stop;

/// Enough to look at all nine cells in each of four states, which takes a few seconds.
const MAX_CALLS: u32 = 300_000;
/// The most steps of Rhai in all, for a closure that uses `at`, `sum` or a shape. Any other has no
/// such limit, since released scripts may rely on that.
const MAX_TOTAL_STEPS: u64 = 5_000_000;
/// After so many calls, the prober estimates whether it can finish.
const CALLS_BEFORE_ESTIMATE: u32 = 600;
/// It makes a quick estimate sooner, once a slow closure has taken so many steps.
const STEPS_BEFORE_ESTIMATE: u64 = 200_000;
/// How many random neighborhoods that estimate tries.
const ESTIMATE_CALLS: u64 = 100;
/// The chance that the estimate turns away a closure that the prober could have finished.
const ESTIMATE_RISK: f64 = 1e-12;
/// A closure that changes a captured variable is checked by at least this many further calls.
const MIN_CHECKING_CALLS: u32 = 2000;

/// Why the prober has no table.
pub enum ProbeFailure {
    /// The closure is wrong, however it is compiled.
    Faulty(Exception),
    /// It asks more than the prober can answer.
    GaveUp,
}

/// Finds a rule's table by calling its closure.
pub fn probe(trial: RuleTrial) -> Result<Rule, ProbeFailure> {
    let RuleTrial { interpreter, purity, name, source, .. } = trial;
    let mut prober = RuleProber {
        interpreter,
        purity,
        name,
        source,
        cell: ProbedCell::new(source.states),
        table: TableBuilder::default(),
        calls: 0,
        steps: 0,
        captures: Captures::of(source.closure.curried()),
        resets_captures: false,
    };
    purity.has_given_up.set(false);
    let rule = prober.rule().and_then(|rule| match prober.captures.compare() {
        true => prober.check_repeatable(&rule).map(|()| rule),
        false => Ok(rule),
    });
    rule.map_err(|error| match purity.has_given_up.take() {
        true => ProbeFailure::GaveUp,
        false => ProbeFailure::Faulty(error),
    })
}

struct RuleProber<'a> {
    interpreter: &'a Interpreter,
    purity: &'a Rc<Purity>,
    name: &'a str,
    source: &'a RuleClosure,
    cell: ProbedCell,
    table: TableBuilder,
    calls: u32,
    steps: u64,
    captures: Captures,
    /// Whether each call starts with the captured variables as they first were.
    resets_captures: bool,
}

impl RuleProber<'_> {
    fn rule(&mut self) -> ScriptResult<Rule> {
        (self.calls, self.steps) = (0, 0);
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
        let is_checking = self.purity.is_checking.get();
        let is_estimate_due = self.calls == CALLS_BEFORE_ESTIMATE && !is_checking;
        if self.calls >= MAX_CALLS || is_estimate_due && self.cannot_finish() {
            return Err(self.give_up());
        }
        if self.resets_captures {
            self.captures.restore(None);
        }
        let was_quick = self.steps < STEPS_BEFORE_ESTIMATE;
        let result = self.call(&self.cell.clone());
        let is_too_slow =
            self.steps > MAX_TOTAL_STEPS || self.interpreter.watchdog.stop() == Some(Stop::Endless);
        if is_too_slow && self.cell.0.borrow().has_step_limit {
            return Err(self.give_up());
        }
        if !is_checking {
            self.captures.compare_if_cheap();
        }
        self.calls += 1;
        let situation = || {
            let assumptions = self.cell.0.borrow();
            if !is_checking && !self.purity.has_given_up.get() {
                self.purity.failing_sample.set(assumptions.example().map(Sample::of_neighborhood));
            }
            assumptions.situation(self.source.form)
        };
        let value = result.map_err(|error| error.with_detail(&situation()))?;
        let state = self.source.state_of(&value).map_err(|complaint| {
            self.source.closure.error(format!(
                "the rule \"{}\" {complaint}{}",
                self.name,
                situation()
            ))
        })?;
        let has_become_slow = was_quick && self.steps >= STEPS_BEFORE_ESTIMATE && !is_checking;
        if has_become_slow && self.calls < CALLS_BEFORE_ESTIMATE && self.plainly_cannot_finish() {
            return Err(self.give_up());
        }
        Ok(state)
    }

    fn give_up(&self) -> Exception {
        self.purity.has_given_up.set(true);
        "the closure tells too many neighborhoods apart".into()
    }

    fn call(&mut self, cell: &ProbedCell) -> ScriptResult<Dynamic> {
        let cell = ScriptCell::Probed(cell.clone(), self.purity.clone());
        let ask = || cell.pass_to(self.source, self.interpreter);
        let watchdog = &self.interpreter.watchdog;
        let (result, steps) =
            watchdog.counting_own_steps(MAX_CALL_STEPS, || self.purity.watch(ask));
        self.steps += steps;
        result
    }

    /// Whether random paths down the tree of questions show that it has too many leaves.
    ///
    /// A path whose numbers of possible answers multiply to `choices` is taken with a chance of
    /// `1 / choices`. So in a tree with at most `MAX_CALLS` leaves, the chance of a path with that
    /// many choices or more is at most `MAX_CALLS / choices`. Many such paths rule that tree out.
    fn cannot_finish(&mut self) -> bool {
        let mut choices: Vec<f64> = self.leaving_no_trace(|prober| {
            (0..ESTIMATE_CALLS).map(|seed| prober.random_path(seed)).collect()
        });
        choices.sort_by(|a, b| b.total_cmp(a));
        let mut subsets = 1.0;
        let is_too_large = (1..).zip(choices).any(|(paths, choices): (i32, f64)| {
            subsets *= (ESTIMATE_CALLS as f64 + 1.0 - f64::from(paths)) / f64::from(paths);
            subsets * (f64::from(MAX_CALLS) / choices).powi(paths) < ESTIMATE_RISK
        });
        is_too_large || self.purity.has_given_up.get()
    }

    /// Like [`Self::cannot_finish`], but it stops as soon as the paths give no sign of that.
    ///
    /// On average, a path has as many choices as the tree has leaves. So with at most `MAX_CALLS`
    /// leaves, the product of `choices / MAX_CALLS` ever reaches `k` at most one time in `k`.
    fn plainly_cannot_finish(&mut self) -> bool {
        let mut product = 1.0;
        self.leaving_no_trace(|prober| {
            for seed in 0..ESTIMATE_CALLS {
                product *= prober.random_path(seed) / f64::from(MAX_CALLS);
                if product <= 1.0 || product * ESTIMATE_RISK >= 1.0 {
                    break;
                }
            }
        });
        product * ESTIMATE_RISK >= 1.0 || self.purity.has_given_up.get()
    }

    /// Calls the closure with random answers, and gives the product of the numbers of possible ones.
    fn random_path(&mut self, seed: u64) -> f64 {
        let cell = ProbedCell::answering_at_random(self.source.states, seed);
        // The search itself reports a faulty closure.
        let _ = self.call(&cell);
        cell.0.borrow().choices
    }

    /// Makes calls that print nothing, and leave the captured variables as they were.
    fn leaving_no_trace<T>(&mut self, calls: impl FnOnce(&mut Self) -> T) -> T {
        self.captures.compare();
        let values = self.captures.values();
        self.purity.is_checking.set(true);
        let result = calls(self);
        self.purity.is_checking.set(false);
        self.captures.restore(Some(&values));
        result
    }
}
