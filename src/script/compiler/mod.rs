//! Turns a rule's closure into a table. It needs an interpreter and nothing else.

pub mod cell;
pub mod closure;
mod comparisons;
mod probed_cell;
mod prober;
pub mod purity;
mod sampled_cell;
mod switches;

use std::cell::RefCell;
use std::rc::Rc;

use rhai::Engine;

use self::closure::RuleClosure;
use self::purity::Purity;
use self::switches::Switches;
use super::embedding::exception::ScriptResult;
use super::embedding::interpreter::Interpreter;
use super::embedding::linker::Rewriter;
use super::embedding::phase::Phase;
use crate::rule::Rule;

/// Compiles the rules of one interpreter's scripts.
pub struct RuleCompiler {
    pub interpreter: Rc<Interpreter>,
    pub purity: Rc<Purity>,
    switches: Rc<RefCell<Switches>>,
}

impl RuleCompiler {
    /// `interpreter` makes the interpreter, with the rewriter that readies scripts for compiling.
    pub fn new(interpreter: impl FnOnce(Rc<dyn Rewriter>) -> Interpreter) -> Self {
        let switches = Rc::<RefCell<Switches>>::default();
        let interpreter = Rc::new(interpreter(switches.clone()));
        Self { purity: Purity::new(interpreter.phase.clone()).into(), interpreter, switches }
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
        warn: impl FnOnce(&str),
    ) -> ScriptResult<Rule> {
        let probe = || {
            prober::probe(&self.interpreter, &self.purity, name, source, prober::MAX_CALLS).map_err(
                |failure| match failure {
                    prober::ProbeFailure::Faulty(error) => error,
                    prober::ProbeFailure::GaveUp => {
                        source.closure.error(format!("the rule \"{name}\" asks too much"))
                    }
                },
            )
        };
        let rule = self.interpreter.phase.during(Phase::CompilingRule, probe);
        if let Some(warning) = self.purity.warning.take() {
            warn(&format!("in the rule \"{name}\", {warning}"));
        }
        rule
    }
}
