//! Turns a rule's closure into a rule, so that Rhai never runs for a cell. It needs an interpreter
//! and nothing else.
//!
//! The reader turns the closure's syntax into a graph, which is then checked against the
//! interpreter. A closure that the reader cannot follow goes to the prober, which calls it for
//! every neighborhood that it tells apart. If that fails too, the error is the reader's.

pub mod base_rules;
mod block_prober;
pub mod cell;
pub(super) mod checked_graph;
pub mod closure;
mod comparisons;
pub mod compiled_closures;
pub mod complaints;
mod probed_cell;
pub(super) mod prober;
pub mod purity;
pub(super) mod reader;
mod sampled_cell;
mod switches;
pub(super) mod trial;

use std::cell::RefCell;
use std::rc::Rc;

use rhai::Engine;

use self::base_rules::BaseRules;
use self::block_prober::probe_blocks;
use self::checked_graph::{CheckedGraph, GraphFailure, checked_graph};
use self::closure::{ClosureForm, RuleClosure};
use self::compiled_closures::{CompiledClosures, NamedClosure};
use self::prober::{ProbeFailure, probe};
use self::purity::Purity;
use self::reader::ReadFailure::{CannotFollow, PastLimit, Script};
use self::switches::Switches;
use self::trial::RuleTrial;
use super::embedding::error::ScriptError;
use super::embedding::exception::{Exception, ScriptResult};
use super::embedding::interpreter::Interpreter;
use super::embedding::linker::Rewriter;
use super::embedding::phase::Phase;
use super::embedding::watchdog::Stop;
use crate::rule::Rule;

/// Compiles the rules of one interpreter's scripts.
pub struct RuleCompiler {
    pub interpreter: Rc<Interpreter>,
    pub purity: Rc<Purity>,
    pub bases: BaseRules,
    pub closures: RefCell<CompiledClosures>,
    switches: Rc<RefCell<Switches>>,
}

impl RuleCompiler {
    /// `interpreter` makes the interpreter, with the rewriter that readies scripts for compiling.
    pub fn new(interpreter: impl FnOnce(Rc<dyn Rewriter>) -> Interpreter) -> Self {
        let switches = Rc::<RefCell<Switches>>::default();
        let interpreter = Rc::new(interpreter(switches.clone()));
        let purity = Purity::new(interpreter.phase.clone()).into();
        Self {
            purity,
            interpreter,
            bases: BaseRules::default(),
            closures: RefCell::default(),
            switches,
        }
    }

    /// Adds the operators that rules need to an engine, which must not have compiled a script yet.
    pub fn register(&self, engine: &mut Engine) {
        switches::register(engine, self.switches.clone(), self.purity.clone());
        comparisons::register(engine, &self.purity);
    }

    /// Compiles a rule. `warn` hears of what is probably a mistake in it, even if it fails.
    pub fn compile(
        &self,
        name: &str,
        source: &RuleClosure,
        mut warn: impl FnMut(&str),
    ) -> ScriptResult<Rule> {
        let trial = self.trial(name, source);
        self.bases.forget();
        self.purity.failing_sample.take();
        let result = self.interpreter.phase.during(Phase::CompilingRule, || self.rule_of(trial));
        if let Some(warning) = self.purity.warning.take() {
            warn(&format!("in the rule \"{name}\", {warning}"));
        }
        let closure = NamedClosure { name: name.into(), source: source.clone() };
        if let (Err(error), Some(sample)) = (&result, self.purity.failing_sample.take()) {
            let message = self.interpreter.explain(error, None).message;
            self.closures.borrow_mut().add_failure(message, closure.clone(), sample);
        }
        let (rule, unsettled) = result?;
        self.closures.borrow_mut().add(closure, rule.clone());
        if let Some(hazard) = unsettled {
            let ScriptError { message, location, .. } = self.interpreter.explain(&hazard, None);
            let place = location.map(|at| format!("{}:{}:{}: ", at.file, at.line, at.column));
            warn(&format!(
                "{}in the rule \"{name}\", this error could not be ruled out: {message}. A cell \
                 that meets it keeps its state",
                place.unwrap_or_default()
            ));
        }
        Ok(rule)
    }

    /// A way to run a closure on made-up cells.
    pub fn trial<'a>(&'a self, name: &'a str, source: &'a RuleClosure) -> RuleTrial<'a> {
        RuleTrial {
            interpreter: &self.interpreter,
            purity: &self.purity,
            bases: &self.bases,
            name,
            source,
        }
    }

    /// The rule, and any error in it that was neither ruled out nor found.
    fn rule_of(&self, trial: RuleTrial) -> ScriptResult<(Rule, Option<Exception>)> {
        let graph = match checked_graph(trial) {
            Ok(CheckedGraph { graph, unsettled: None }) => {
                return Ok((Rule::from_graph(trial.name, graph), None));
            }
            Err(GraphFailure::Faulty(error)) if error.is_stop() => return Err(error),
            // If the prober can try every neighborhood, it settles a hazard, and shows an error in
            // the simplest neighborhood that has it.
            other => other,
        };
        self.clear_own_stop()?;
        let graph_warning = self.purity.warning.take();
        let is_block = trial.source.form == ClosureForm::Block;
        match if is_block { probe_blocks(trial) } else { probe(trial) } {
            Ok(rule) => return Ok((rule, None)),
            // The reader's error says where the closure runs on, and the interpreter's cannot.
            Err(ProbeFailure::Faulty(error))
                if error.is_stop() && matches!(graph, Err(GraphFailure::Unread(_))) =>
            {
                self.clear_own_stop()?
            }
            Err(ProbeFailure::Faulty(error)) => return Err(error),
            Err(ProbeFailure::GaveUp) => self.clear_own_stop()?,
        }
        self.purity.warning.set(graph_warning);
        match graph {
            Ok(CheckedGraph { graph, unsettled }) => {
                Ok((Rule::from_graph(trial.name, graph), unsettled))
            }
            Err(GraphFailure::Faulty(error) | GraphFailure::Unread(PastLimit(error))) => Err(error),
            Err(GraphFailure::Unread(CannotFollow(error) | Script(error))) => {
                // A mistake that the interpreter meets is the one to mend first.
                self.purity.is_checking.set(true);
                let mistake = trial.run_samples().err();
                self.purity.is_checking.set(false);
                let mistake = mistake.filter(|mistake| !mistake.is_stop());
                self.clear_own_stop()?;
                Err(mistake.unwrap_or(error))
            }
        }
    }

    /// Lets the script go on after an attempt that ran out of its own steps or stack. It fails if
    /// the script was stopped for any other reason.
    fn clear_own_stop(&self) -> ScriptResult {
        let watchdog = &self.interpreter.watchdog;
        match watchdog.stop() {
            None | Some(Stop::Endless | Stop::TooDeep) => {
                watchdog.take_stop();
                Ok(())
            }
            Some(stop) => Err(stop.into()),
        }
    }
}
