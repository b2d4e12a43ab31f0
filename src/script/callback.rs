//! A closure that is called long after the script that made it has ended.

use std::rc::Rc;

use rhai::{Dynamic, EvalAltResult, FnPtr, GlobalRuntimeState, NativeCallContext, Position};

use super::error::{Fault, Outcome};
use super::linker::blame;
use super::runtime::Runtime;
use super::values::describe;

/// A closure or a function that a script has handed over, to be called later.
#[derive(Clone)]
pub struct Callback(Rc<(FnPtr, GlobalRuntimeState, Position)>);

impl Callback {
    pub fn new(function: FnPtr, context: &NativeCallContext) -> Self {
        let mut global = context.global_runtime_state().clone();
        // The watchdog measures the real depth, across any number of callbacks.
        global.level = 0;
        Self(Rc::new((function, global, context.call_position())))
    }

    /// Hold no borrow of the game or of the definitions across this.
    pub fn call(&self, runtime: &Runtime, arguments: &mut [Dynamic]) -> Outcome<Dynamic> {
        let (function, global, position) = &*self.0;
        let interpreter = runtime.interpreter();
        let context = NativeCallContext::from((
            &interpreter.engine,
            function.fn_name(),
            None,
            global,
            *position,
        ));
        let result = function.call_raw(&context, None, arguments);
        result
            .map(Dynamic::flatten)
            .map_err(|error| Fault(blame(global.source().unwrap_or_default(), error)))
    }

    /// Calls a closure that takes nothing and must give true or false.
    pub fn test(&self, runtime: &Runtime) -> Outcome<bool> {
        let answer = self.call(runtime, &mut [])?;
        answer.as_bool().map_err(|_| {
            self.fault(format!("the closure must give true or false, not {}", describe(&answer)))
        })
    }

    /// An error that points to where the closure was handed over.
    pub fn fault(&self, message: String) -> Fault {
        let (_, global, position) = &*self.0;
        let error = EvalAltResult::ErrorRuntime(message.into(), *position);
        Fault(blame(global.source().unwrap_or_default(), error.into()))
    }

    /// How many arguments it takes, if that can be told.
    pub fn arity(&self) -> Option<usize> {
        let (function, global, _) = &*self.0;
        let mut known = global.lib.iter().flat_map(|module| module.iter_script_fn_info());
        let (.., arity, _) = known.find(|(_, _, name, ..)| *name == function.fn_name())?;
        arity.checked_sub(function.curry().len())
    }
}
