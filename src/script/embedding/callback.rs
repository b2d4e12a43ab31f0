//! A closure that is called long after the script that made it has ended.

use std::cell::OnceCell;
use std::rc::Rc;

use rhai::{
    Dynamic, Engine, EvalAltResult, FnPtr, GlobalRuntimeState, Module, NativeCallContext, Position,
};

use super::engine::{environment_for, has_debugger};
use super::exception::{Exception, ScriptResult, in_script};
use super::interpreter::Interpreter;
use super::phase::Phase;
use super::saved_variables::SavedVariables;
use super::unit::Unit;
use super::values::describe;

/// A closure that can reach more values than this is not run again after a failure.
const MAX_SAVED_VALUES: usize = 100_000;

/// A closure or a function that a script has handed over, to be called later.
#[derive(Clone)]
pub struct Callback(Rc<BoundClosure>);

struct BoundClosure {
    function: FnPtr,
    /// The environment in which it was handed over, and the place.
    global: GlobalRuntimeState,
    position: Position,
    /// The script that defines it.
    owner: Option<Rc<Unit>>,
    /// The number of the command in which it was handed over.
    command: u64,
    /// Whether it can change variables that last from one call to the next.
    has_state: OnceCell<bool>,
}

/// Tells one closure in the scripts' text from all others: its script's number, and its name.
pub type CallbackId = (u64, String);

impl Callback {
    pub fn new(function: FnPtr, interpreter: &Interpreter, context: &NativeCallContext) -> Self {
        let mut global = context.global_runtime_state().clone();
        // The watchdog measures the real depth, across any number of callbacks.
        global.level = 0;
        let (links, name) = (&interpreter.linker.links(), function.fn_name());
        let here = global.source().and_then(|key| links.unit(key));
        let public = || links.public.iter().find(|((known, _), _)| known == name);
        let owner = links
            .owner(name)
            .or(here.filter(|unit| !unit.arities(name).is_empty()))
            .or_else(|| public().map(|(_, unit)| unit.clone()));
        let (position, command) = (context.call_position(), interpreter.command_number());
        let has_state = OnceCell::new();
        Self(Rc::new(BoundClosure { function, global, position, owner, command, has_state }))
    }

    /// Calls it. It may call any native function, so hold no borrow across this.
    pub fn call(
        &self,
        interpreter: &Interpreter,
        arguments: &mut [Dynamic],
    ) -> ScriptResult<Dynamic> {
        let is_play = matches!(interpreter.phase.get(), Phase::Playing | Phase::InHook);
        if !is_play || self.is_bundled() {
            self.call_once(interpreter, arguments)
        } else if self.has_state() {
            // Running the command again makes its own closures afresh, but no older ones.
            if self.0.command != interpreter.command_number() {
                interpreter.forbid_retry();
            }
            self.call_once(interpreter, arguments)
        } else {
            self.call_with_retry(interpreter, arguments, None)
        }
    }

    /// Calls it as the whole of a command, such as a menu item. That is rare enough to save its
    /// variables first, so that it can be run again if it fails.
    pub fn call_as_command(
        &self,
        interpreter: &Interpreter,
        arguments: &mut [Dynamic],
    ) -> ScriptResult<Dynamic> {
        let save = || interpreter.watchdog.uncharged(|| self.save_variables());
        match (!self.is_bundled() && self.has_state()).then(save).flatten() {
            Some(saved) => self.call_with_retry(interpreter, arguments, Some(saved)),
            None => self.call(interpreter, arguments),
        }
    }

    fn has_state(&self) -> bool {
        *self.0.has_state.get_or_init(|| self.save_variables().is_none_or(|it| !it.is_empty()))
    }

    /// `None` if there is too much to save.
    fn save_variables(&self) -> Option<SavedVariables> {
        let mut saved = SavedVariables::within(MAX_SAVED_VALUES);
        self.curried().iter().for_each(|value| saved.add(value));
        self.0.owner.iter().for_each(|owner| owner.save_variables(&mut saved));
        self.0.global.scan_imports_raw().for_each(|(_, module)| saved.add_module(module));
        saved.is_complete().then_some(saved)
    }

    fn call_with_retry(
        &self,
        interpreter: &Interpreter,
        arguments: &mut [Dynamic],
        saved: Option<SavedVariables>,
    ) -> ScriptResult<Dynamic> {
        // The call takes the arguments away.
        let copies = arguments.to_vec();
        let result = self.call_once(interpreter, arguments);
        if result.is_err() {
            let this = self.clone();
            interpreter.offer_retry(move |it| {
                saved.iter().for_each(SavedVariables::restore);
                this.call_once(it, &mut copies.clone()).map(drop)
            });
        }
        result
    }

    fn call_once(
        &self,
        interpreter: &Interpreter,
        arguments: &mut [Dynamic],
    ) -> ScriptResult<Dynamic> {
        let (engine, mut call) = (interpreter.engine(), |it: &Engine| self.call_in(it, arguments));
        match &self.0.owner {
            Some(owner) => interpreter.linker.debugger.within(owner, &engine, call),
            None => call(&engine),
        }
    }

    fn call_in(&self, engine: &Engine, arguments: &mut [Dynamic]) -> ScriptResult<Dynamic> {
        let BoundClosure { function, global, position, .. } = &*self.0;
        let copy = has_debugger(engine).then(|| environment_for(engine, global));
        let global = copy.as_ref().unwrap_or(global);
        let context =
            NativeCallContext::from((engine, function.fn_name(), None, global, *position));
        let result = function.call_raw(&context, None, arguments);
        result.map(Dynamic::flatten).map_err(|error| {
            Exception::Script(in_script(global.source().unwrap_or_default(), error))
        })
    }

    /// Does work as if in the call that handed it over, so as to read the values that it gave.
    pub fn in_place<T>(
        &self,
        interpreter: &Interpreter,
        work: impl FnOnce(&NativeCallContext) -> T,
    ) -> T {
        let (engine, BoundClosure { global, position, .. }) = (interpreter.engine(), &*self.0);
        work(&NativeCallContext::from((&*engine, "", None, global, *position)))
    }

    /// Calls a closure that takes nothing and must give true or false.
    pub fn test(&self, interpreter: &Interpreter) -> ScriptResult<bool> {
        self.truth_of(&self.call(interpreter, &mut [])?)
    }

    /// What the closure gave, which must be true or false.
    pub fn truth_of(&self, answer: &Dynamic) -> ScriptResult<bool> {
        answer.as_bool().map_err(|_| {
            self.error(format!("the closure must give true or false, not {}", describe(answer)))
        })
    }

    pub fn function(&self) -> &FnPtr {
        &self.0.function
    }

    /// The script that defines it.
    pub fn owner(&self) -> Option<Rc<Unit>> {
        self.0.owner.clone()
    }

    /// Where it was handed over: what Rhai knows the script by, and the position in it.
    pub fn place(&self) -> (&str, Position) {
        (self.0.global.source().unwrap_or_default(), self.0.position)
    }

    /// The module that had a name where it was handed over.
    pub fn import(&self, name: &str) -> Option<Rc<Module>> {
        self.0.global.get_shared_import(self.0.global.find_import(name)?)
    }

    /// Whether a bundled script defines it.
    pub fn is_bundled(&self) -> bool {
        self.0.owner.as_ref().is_some_and(|unit| unit.source.is_bundled())
    }

    pub fn id(&self) -> CallbackId {
        let script = self.0.owner.as_ref().map_or(0, |unit| unit.identity.serial);
        (script, self.0.function.fn_name().into())
    }

    /// An error that points to where the closure was handed over.
    pub fn error(&self, message: String) -> Exception {
        let error = EvalAltResult::ErrorRuntime(message.into(), self.0.position);
        Exception::Script(in_script(self.0.global.source().unwrap_or_default(), error.into()))
    }

    /// How many arguments it takes, if that can be told.
    pub fn arity(&self) -> Option<usize> {
        let BoundClosure { function, owner, .. } = &*self.0;
        let arities = owner.as_ref()?.arities(function.fn_name()).iter();
        arities.filter_map(|arity| arity.checked_sub(function.curry().len())).next()
    }

    /// The variables that it has captured, and any arguments that were curried.
    pub fn curried(&self) -> &[Dynamic] {
        self.0.function.curry()
    }
}
