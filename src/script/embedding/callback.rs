//! A closure that is called long after the script that made it has ended.

use std::rc::Rc;
use std::time::Duration;

use rhai::{Dynamic, EvalAltResult, FnPtr, GlobalRuntimeState, NativeCallContext, Position};

use super::error::{Fault, ScriptResult};
use super::linker::{Unit, blame};
use super::values::describe;
use super::watchdog::Stop;
use crate::script::runtime::{Phase, Runtime};

/// Far more than a label or a tick needs, and over in well under a second.
const MAX_UNBIDDEN_STEPS: u64 = 2_000_000;
/// For a closure that spends its time in verbs such as `sleep`, and so takes few steps.
const MAX_UNBIDDEN_TIME: Duration = Duration::from_secs(3);

/// A closure or a function that a script has handed over, to be called later.
#[derive(Clone)]
pub struct Callback(Rc<Registered>);

struct Registered {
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
    pub fn new(function: FnPtr, runtime: &Runtime, context: &NativeCallContext) -> Self {
        let mut global = context.global_runtime_state().clone();
        // The watchdog measures the real depth, across any number of callbacks.
        global.level = 0;
        let (links, name) = (&runtime.definitions().links, function.fn_name());
        let here = global.source().and_then(|key| links.unit(key));
        let public = || links.public.iter().find(|((known, _), _)| known == name);
        let owner = links
            .owner(name)
            .or(here.filter(|unit| !unit.arities(name).is_empty()))
            .or_else(|| public().map(|(_, unit)| unit.clone()));
        Self(Rc::new(Registered { function, global, position: context.call_position(), owner }))
    }

    /// Hold no borrow of the game or of the definitions across this.
    pub fn call(&self, runtime: &Runtime, arguments: &mut [Dynamic]) -> ScriptResult<Dynamic> {
        let Registered { function, global, position, .. } = &*self.0;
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
    pub fn test(&self, runtime: &Runtime) -> ScriptResult<bool> {
        self.truth_of(&self.call(runtime, &mut [])?)
    }

    /// What the closure gave, which must be true or false.
    pub fn truth_of(&self, answer: &Dynamic) -> ScriptResult<bool> {
        answer.as_bool().map_err(|_| {
            self.fault(format!("the closure must give true or false, not {}", describe(answer)))
        })
    }

    /// Calls a closure that the screen asks for without the user's bidding. One that meets a limit
    /// would jam the screen, so it fails at once from then on. `role` and `label` name it.
    pub fn call_unbidden(
        &self,
        runtime: &Runtime,
        role: &str,
        label: &str,
    ) -> ScriptResult<Dynamic> {
        let dropped = runtime.definitions().dropped_callbacks.get(&self.id()).cloned();
        if let Some(message) = dropped {
            return Err(self.fault(message));
        }
        // A bundled closure ends, though on a huge game it may take its time.
        let is_bundled = self.0.owner.as_ref().is_some_and(|unit| unit.source.is_bundled());
        let time = (!is_bundled).then_some(MAX_UNBIDDEN_TIME);
        let watchdog = &runtime.watchdog;
        let call = || runtime.during(Phase::DescribingScreen, || self.call(runtime, &mut []));
        let result =
            watchdog.within_time(time, || watchdog.within_own_steps(MAX_UNBIDDEN_STEPS, call));
        let is_too_deep = result.as_ref().is_err_and(Fault::is_stop);
        match watchdog.take_stop().or(is_too_deep.then_some(Stop::TooDeep)) {
            Some(Stop::Interrupted) => runtime.check_interrupt().and(result),
            Some(stop) => Err(self.give_up(runtime, role, label, &stop.to_string())),
            None => result,
        }
    }

    /// Makes [`Callback::call_unbidden`] fail until the scripts are reloaded, and gives the error.
    pub fn give_up(&self, runtime: &Runtime, role: &str, label: &str, cause: &str) -> Fault {
        let message = format!("the closure of the {role} \"{label}\" was dropped: {cause}");
        runtime.definitions().dropped_callbacks.insert(self.id(), message.clone());
        self.fault(message)
    }

    fn id(&self) -> CallbackId {
        let script = self.0.owner.as_ref().map_or(0, |unit| unit.identity.serial);
        (script, self.0.function.fn_name().into())
    }

    /// An error that points to where the closure was handed over.
    pub fn fault(&self, message: String) -> Fault {
        let error = EvalAltResult::ErrorRuntime(message.into(), self.0.position);
        Fault(blame(self.0.global.source().unwrap_or_default(), error.into()))
    }

    /// How many arguments it takes, if that can be told.
    pub fn arity(&self) -> Option<usize> {
        let Registered { function, owner, .. } = &*self.0;
        let arities = owner.as_ref()?.arities(function.fn_name()).iter();
        arities.filter_map(|arity| arity.checked_sub(function.curry().len())).next()
    }

    /// The variables that it has captured, and any arguments that were curried.
    pub fn curried(&self) -> &[Dynamic] {
        self.0.function.curry()
    }
}
