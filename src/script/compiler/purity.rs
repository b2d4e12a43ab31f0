//! Notices when a rule's closure depends on anything but its cell, since its table would then be
//! some other rule.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use rhai::Dynamic;

use crate::rule::graph::{Circumstances, Sample};
use crate::script::embedding::exception::{Exception, ScriptResult};
use crate::script::embedding::nesting::{shared_address, visit_children};
use crate::script::embedding::phase::{CurrentPhase, Phase};

/// Captured variables are compared after every call until this much text has been compared.
const MAX_COMPARED_BYTES: usize = 8 << 20;

/// What the closure that is being compiled has done.
pub struct Purity {
    phase: CurrentPhase,
    /// What the closure did that a rule may not. It is kept here since the closure may catch the error.
    violation: RefCell<Option<String>>,
    /// Something that is probably a mistake, to be reported once when the rule is compiled.
    pub warning: Cell<Option<String>>,
    /// Whether this call of the closure has called `seedRandom`, after which `random` is no chance.
    is_seeded: Cell<bool>,
    /// Whether the closure is being called a second time, only to check it. It then prints nothing.
    pub is_checking: Cell<bool>,
    /// Whether the closure has asked what the prober cannot answer.
    pub has_given_up: Cell<bool>,
    /// The source of random numbers, while the closure is run on a sample.
    pub draws: Cell<Option<SampleDraws>>,
    /// The last cell for which the closure has failed.
    pub failing_sample: Cell<Option<Sample>>,
}

/// The random numbers of one cell or block.
#[derive(Clone, Copy)]
pub struct SampleDraws {
    pub circumstances: Circumstances,
    pub is_block: bool,
    /// How many have been drawn.
    pub count: u32,
}

impl Purity {
    pub fn new(phase: CurrentPhase) -> Self {
        let (violation, warning, is_seeded, is_checking, has_given_up, draws) = Default::default();
        let failing_sample = Cell::new(None);
        Self {
            phase,
            violation,
            warning,
            is_seeded,
            is_checking,
            has_given_up,
            draws,
            failing_sample,
        }
    }

    /// Does other work in the middle of a call of the closure, as while that is suspended.
    pub fn setting_aside<T>(&self, work: impl FnOnce() -> T) -> T {
        let call = (self.violation.take(), self.is_seeded.take(), self.draws.take());
        let result = work();
        self.violation.replace(call.0);
        self.is_seeded.set(call.1);
        self.draws.set(call.2);
        result
    }

    /// Whether a rule's closure is running.
    pub fn is_compiling(&self) -> bool {
        self.phase.get() == Phase::CompilingRule
    }

    /// Runs one call of the closure, which fails if it did something that a rule may not.
    pub fn watch<T>(&self, call: impl FnOnce() -> ScriptResult<T>) -> ScriptResult<T> {
        self.is_seeded.set(false);
        let result = call();
        match self.violation.take() {
            Some(violation) if result.is_ok() => Err(violation.into()),
            _ => result,
        }
    }

    /// Fails if a rule's closure is running and the function of this name would make it impure.
    pub fn check_call(&self, function: &str) -> ScriptResult {
        if !self.is_compiling() {
            return Ok(());
        }
        let cause = match function {
            "seedRandom" => {
                self.is_seeded.set(true);
                return Ok(());
            }
            "random" | "chance" if self.is_seeded.get() || self.draws.get().is_some() => {
                return Ok(());
            }
            "random" | "chance" => return Err(self.give_up("chance")),
            "randomSeed" => "the chance of a random fill",
            "timestamp" | "elapsed" => "the time",
            "readText" | "writeText" | "fileExists" | "fileGeneration" | "readPattern"
            | "runScript" | "makeFolder" | "recentFiles" | "keptGames" | "readCsv" | "writeCsv"
            | "appendText" | "archiveOf" => "files",
            "plot" | "histogram" => "charts",
            _ => return Ok(()),
        };
        Err(self.fail_rule(format!(
            "a rule must depend on its cell alone, not on {cause}, so it cannot call {function}"
        )))
    }

    /// The next random number of the sample that the closure is running on. `None` outside a rule,
    /// and after the closure has called `seedRandom`.
    pub fn draw(&self) -> Option<u32> {
        let draws = self.draws.get().filter(|_| !self.is_seeded.get())?;
        self.draws.set(Some(SampleDraws { count: draws.count + 1, ..draws }));
        Some(draws.circumstances.draw(draws.count, draws.is_block))
    }

    /// Whether the last call of the closure called `seedRandom`.
    pub fn is_seeded(&self) -> bool {
        self.is_seeded.get()
    }

    /// The error with which the prober gives up on a closure that depends on `what`.
    pub fn give_up(&self, what: &str) -> Exception {
        self.has_given_up.set(true);
        self.fail_rule(format!("this closure cannot be compiled, since it depends on {what}"))
    }

    /// An error that fails the rule even if its closure catches it.
    pub fn fail_rule(&self, message: String) -> Exception {
        self.violation.replace(Some(message.clone()));
        message.into()
    }
}

/// The variables that a closure has captured, directly or through other closures.
pub struct Captures {
    variables: Vec<Captured>,
    compared_bytes: usize,
}

struct Captured {
    shared: Dynamic,
    first_value: Dynamic,
    first_text: String,
    has_changed: bool,
}

impl Captures {
    pub fn of(curried: &[Dynamic]) -> Self {
        let mut captures = Self { variables: Vec::new(), compared_bytes: 0 };
        let mut seen = HashSet::new();
        curried.iter().for_each(|value| captures.collect(value, &mut seen));
        captures
    }

    fn collect(&mut self, value: &Dynamic, seen: &mut HashSet<usize>) {
        if let Some(address) = shared_address(value) {
            if !seen.insert(address) {
                return;
            }
            self.variables.push(Captured {
                shared: value.clone(),
                first_value: value.flatten_clone(),
                first_text: format!("{value:?}"),
                has_changed: false,
            });
        }
        visit_children(value, &mut |child| self.collect(child, seen));
    }

    /// Looks for changes, unless that has grown too costly. One may be undone by a later call.
    pub fn compare_if_cheap(&mut self) {
        if self.compared_bytes < MAX_COMPARED_BYTES {
            self.compare();
        }
    }

    /// Whether any variable has been seen to differ from its first value.
    pub fn compare(&mut self) -> bool {
        for variable in self.variables.iter_mut().filter(|variable| !variable.has_changed) {
            self.compared_bytes += variable.first_text.len();
            variable.has_changed = format!("{:?}", variable.shared) != variable.first_text;
        }
        self.variables.iter().any(|variable| variable.has_changed)
    }

    /// The present values of the variables that have changed.
    pub fn values(&self) -> Vec<Dynamic> {
        let changed = self.variables.iter().filter(|variable| variable.has_changed);
        changed.map(|variable| variable.shared.flatten_clone()).collect()
    }

    /// Puts back what [`Captures::values`] gave, or with `None` the first values.
    pub fn restore(&mut self, values: Option<&[Dynamic]>) {
        let changed = self.variables.iter_mut().filter(|variable| variable.has_changed);
        for (index, variable) in changed.enumerate() {
            if let Some(mut content) = variable.shared.write_lock::<Dynamic>() {
                *content = values.map_or(&variable.first_value, |values| &values[index]).clone();
            }
        }
    }
}
