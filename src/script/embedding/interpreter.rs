//! Builds the Rhai engine, with our limits and verbs, and loads the scripts of every start.

use std::collections::HashMap;
use std::rc::Rc;

use rhai::{Dynamic, Engine, OptimizationLevel, Scope};

use super::callback::CallbackId;
use super::error::{ScriptError, ScriptResult, until_exit};
use super::linker::{Unit, link};
use super::links::Links;
use super::nesting::limit_nesting;
use super::registry::{Entry, Verbs};
use super::sources::{Listing, Source};
use crate::script::compiler::switches;
use crate::script::runtime::{Phase, Runtime};
use crate::script::verbs;
use crate::script::verbs::definitions::interface::ScreenDefinitions;
use crate::script::verbs::definitions::menus::Controls;
use crate::script::verbs::definitions::rules::Rules;

/// Enough for a flood fill of the classic board, one call for each cell.
const MAX_CALL_DEPTH: usize = 5000;
const MAX_EXPRESSION_DEPTH: usize = 500;
/// For a script of every start, whose endless loop would keep foxlife from ever opening.
const MAX_LOADING_STEPS: u64 = 10_000_000;

pub struct Interpreter {
    pub engine: Engine,
    pub verbs: Vec<Entry>,
}

/// What scripts have defined. A reload builds it afresh.
#[derive(Default)]
pub struct Definitions {
    pub links: Links,
    pub controls: Controls,
    /// Those of them that no script of every start has defined.
    pub late_controls: Controls,
    pub rules: Rules,
    pub screen: ScreenDefinitions,
    /// The closures that the screen has given up on, each with the message that says why.
    pub dropped_callbacks: HashMap<CallbackId, String>,
}

impl Definitions {
    fn inherit(&mut self, old: Definitions) {
        self.controls.extend(old.late_controls.clone());
        self.late_controls = old.late_controls;
        self.rules.inherit(old.rules);
        self.screen.inherit(old.screen);
    }
}

/// An engine that can parse any script, but knows no functions.
pub fn parser() -> Engine {
    configured(Engine::new_raw())
}

fn configured(mut engine: Engine) -> Engine {
    engine.set_max_call_levels(MAX_CALL_DEPTH);
    engine.set_max_expr_depths(MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_DEPTH);
    // Either shortcut would decide that `alive == 1` is false before our own `==` is asked.
    engine.set_fast_operators(false);
    engine.set_optimization_level(OptimizationLevel::None);
    // This is the lowest precedence that parses, so the operator takes the whole of a switch's value.
    let _ = engine.register_custom_operator(switches::OPERATOR, 2);
    engine
}

impl Runtime {
    /// Loads the bundled scripts and the user's, and gives the errors of those that are broken.
    /// Without this call they load when first needed, and the host is warned instead.
    pub fn load(&self) -> Vec<ScriptError> {
        self.install().1
    }

    /// Loads the scripts again. If one is broken, all stay as they were. The Command window's
    /// variables last, and so does whatever it or a program defined. A game whose rule has changed
    /// goes on under the new one.
    pub fn reload(&self) -> Result<(), Vec<ScriptError>> {
        let (old_interpreter, rule) = (self.interpreter(), self.name_of_rule_in_use());
        let old = std::mem::take(&mut *self.definitions());
        // Closures that outlive the reload must still find the scripts that made them.
        self.definitions().links = old.links.clone();
        self.definitions().links.public.clear();
        let load = || Some(self.load()).filter(|errors| !errors.is_empty()).map_or(Ok(()), Err);
        if let Err(errors) = self.document().hooks.reload(load) {
            self.interpreter.replace(Some(old_interpreter));
            *self.definitions() = old;
            return Err(errors);
        }
        self.definitions().inherit(old);
        if let Some(Err(error)) = rule.map(|name| self.enter(|| self.follow_rule(&name))) {
            self.host().warn(&format!("The game goes on under its old rule: {error}"));
        }
        Ok(())
    }

    /// Whether the user's scripts were changed, added or removed since they were last loaded.
    pub fn scripts_changed(&self) -> bool {
        *self.listing.borrow() != Listing::of(self.folders())
    }

    pub(in crate::script) fn interpreter(&self) -> Rc<Interpreter> {
        let loaded = self.interpreter.borrow().clone();
        loaded.unwrap_or_else(|| {
            let (interpreter, errors) = self.install();
            errors.iter().for_each(|error| self.host().warn(&error.to_string()));
            interpreter
        })
    }

    fn install(&self) -> (Rc<Interpreter>, Vec<ScriptError>) {
        let mut engine = configured(Engine::new());
        let listing = Listing::of(self.folders());
        let (mut errors, mut units, mut scripts) = (Vec::new(), Vec::new(), Vec::new());
        for path in listing.startup() {
            let compile = |source| Unit::compile(self, &engine, source, None);
            let own = self.enter(|| {
                compile(Source::installed(&path, self.folders()).ok_or("a script has vanished")??)
            });
            let own = own.map_err(|error| errors.push(error)).ok();
            // A broken copy of a bundled script must not leave the user without keys or menus.
            let is_other =
                |bundled: &Source| own.as_ref().is_none_or(|own| own.source.name != bundled.name);
            let bundled =
                Source::bundled(&path).filter(is_other).and_then(|source| compile(source).ok());
            let candidates: Vec<_> = own.into_iter().chain(bundled).collect();
            units.extend(candidates.iter().cloned());
            scripts.push(candidates);
        }
        self.listing.replace(listing);

        let mut registry = Verbs::new(&mut engine, self);
        verbs::register(&mut registry);
        let verbs = registry.finish();
        link(&mut engine, self, &units);
        self.attach(&mut engine);
        let interpreter = Rc::new(Interpreter { engine, verbs });
        self.interpreter.replace(Some(interpreter.clone()));

        for candidates in scripts {
            let attempts =
                candidates.iter().map(|unit| self.enter(|| self.define(unit, &interpreter.engine)));
            errors.extend(attempts.map_while(Result::err));
        }
        (interpreter, errors)
    }

    fn define(&self, unit: &Rc<Unit>, engine: &Engine) -> ScriptResult {
        for function in unit.functions().filter(|function| function.is_public) {
            self.definitions()
                .links
                .public
                .insert((function.name, function.parameters.len()), unit.clone());
        }
        let phase = Phase::Loading { is_bundled: unit.source.is_bundled() };
        let run = || until_exit(unit.run(engine, &mut Scope::new())).map(drop);
        self.during(phase, || self.watchdog.within_steps(MAX_LOADING_STEPS, run))
    }

    /// Connects the engine to the host and the watchdog.
    fn attach(&self, engine: &mut Engine) {
        let weak = self.downgrade();
        engine.on_print(move |text| {
            if let Ok(runtime) = weak.upgrade()
                && !runtime.purity.is_checking.get()
            {
                runtime.host().print(text);
            }
        });
        let weak = self.downgrade();
        engine.on_debug(move |text, source, position| {
            let Ok(runtime) = weak.upgrade() else { return };
            let unit = source.and_then(|key| runtime.definitions().links.unit(key));
            let (name, line) = unit.as_ref().map_or(("", 1), |unit| {
                (unit.source.name.as_str(), unit.positions.original(position).0)
            });
            runtime.host().say(&format!("{name}:{line}: {text}"));
        });
        switches::register(engine, self.downgrade());
        limit_nesting(engine, self.downgrade());
        let weak = self.downgrade();
        engine.on_progress(move |operations| {
            let runtime = weak.upgrade().ok()?;
            if operations % 4096 == 0 {
                runtime.pulse();
            }
            runtime.watchdog.check().map(|_| Dynamic::UNIT)
        });
    }
}
