//! A closure that is called long after the script that made it has ended.

use std::rc::Rc;

use rhai::{
    Dynamic, Engine, EvalAltResult, FnPtr, GlobalRuntimeState, Module, NativeCallContext, Position,
};

use super::engine::{environment_for, has_debugger};
use super::exception::{Exception, ScriptResult, in_script};
use super::interpreter::Interpreter;
use super::phase::Phase;
use super::unit::Unit;
use super::values::describe;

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
        Self(Rc::new(BoundClosure { function, global, position: context.call_position(), owner }))
    }

    /// Calls it. It may call any native function, so hold no borrow across this.
    pub fn call(
        &self,
        interpreter: &Interpreter,
        arguments: &mut [Dynamic],
    ) -> ScriptResult<Dynamic> {
        let is_play = matches!(interpreter.phase.get(), Phase::Playing | Phase::InHook);
        // The call takes the arguments away.
        let copies = (is_play && !self.is_bundled()).then(|| arguments.to_vec());
        let (engine, mut call) = (interpreter.engine(), |it: &Engine| self.call_in(it, arguments));
        let result = match &self.0.owner {
            Some(owner) => interpreter.linker.debugger.within(owner, &engine, call),
            None => call(&engine),
        };
        if let (Err(_), Some(copies)) = (&result, copies) {
            let this = self.clone();
            interpreter.offer_retry(move |it| this.call(it, &mut copies.clone()).map(drop));
        }
        result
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
